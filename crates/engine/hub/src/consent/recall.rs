//! "Always allow". A remembered choice becomes a grant with no question, when its client asks for
//! it or simply uses it.

use std::collections::BTreeSet;
use std::time::Duration;

use inkgate_access::{
    Choice, ClientId, Consent, Identity, NewSelection, Origin, Parts, Permission, ProjectId,
    Remembered, TabId,
};
use inkgate_catalogue::{Route, Tool};

use crate::calls::{Admission, CallState, Caller, named_board};
use crate::grants::Grants;
use crate::{Effect, Hub};

/// The browser names the tab in front at once; this only bounds a lost answer.
const LOOKUP_PATIENCE: Duration = Duration::from_secs(10);

/// A client can invent chats, and each would get a grant of its own with no question.
const MOST_GRANTS_PER_CONNECTION: usize = 64;

/// A board shows more of its marks to a client that sees the page, so that comes with it.
const BOARD: Parts = Parts { board: true, page: true, tools: false };
const PAGE: Parts = Parts { board: false, page: true, tools: false };
const TOOLS: Parts = Parts { board: false, page: false, tools: true };

impl<'a> Grants<'a> {
    /// Whose memory a client's choices in a tab go to. A private window has none.
    pub(crate) fn identity_to_remember(self, client: &ClientId, tab: TabId) -> Option<Identity> {
        self.access.identity(client).filter(|_| !self.tabs.is_private(tab))
    }

    /// The choices that are remembered for a client and some `parts` of a tab, stopped or not.
    fn remembered_in(self, client: &ClientId, tab: TabId, parts: Parts) -> Vec<&'a Remembered> {
        let identity = self.identity_to_remember(client, tab).filter(|_| !client.is_page());
        let parts = Parts { tools: parts.tools && self.is_shared(tab), ..parts };
        let found = identity.zip(self.tabs.scope(tab));
        found.map_or_else(Vec::new, |(who, scope)| self.memory.in_scope(&who, &scope, parts))
    }

    /// What a client holds in a tab, with what `remembered` adds to that.
    fn held_with(self, client: &ClientId, tab: TabId, remembered: &[&Remembered]) -> Choice {
        let held = self.access.grant(client, tab);
        let mut choice = held.map(|grant| grant.choice.clone()).unwrap_or_default();
        for remembered in remembered {
            choice.fill_from(&remembered.choice);
        }
        choice
    }

    /// The form for a client before the person or a request ticks anything.
    pub(crate) fn existing(self, client: &ClientId, tab: TabId) -> Consent {
        let remembered = self.remembered_in(client, tab, Parts::ALL);
        let remember = Parts {
            board: remembered.iter().any(|it| it.project.is_some()),
            page: remembered.iter().any(|it| it.choice.permissions.has_page()),
            tools: remembered.iter().any(|it| !it.choice.tools.is_empty()),
        };
        Consent { remember, ..self.held_with(client, tab, &remembered).into() }
    }

    /// The grant that memory would give a client in a tab, if that is more than it holds.
    fn recalled(self, client: &ClientId, tab: TabId, parts: Parts) -> Option<Choice> {
        let mut remembered = self.remembered_in(client, tab, parts);
        remembered.retain(|remembered| !remembered.stopped);
        let choice = (!remembered.is_empty()).then(|| self.held_with(client, tab, &remembered))?;
        let others = self.access.grants().iter().filter(|grant| grant.client.belongs_to(client));
        let adds = match self.access.grant(client, tab) {
            Some(held) => held.choice != choice,
            None => others.count() < MOST_GRANTS_PER_CONNECTION,
        };
        adds.then_some(choice)
    }

    /// What a client asked for on a tab's project and did not get, when it was always allowed there.
    pub(super) fn left_off(self, client: &ClientId, tab: TabId) -> BTreeSet<Permission> {
        let remembered = self.remembered_in(client, tab, BOARD);
        let projects = remembered.iter().filter_map(|it| it.project.as_ref());
        projects.flat_map(|project| &project.left_off).copied().collect()
    }

    /// The projects that a client is allowed without a question, latest first, each with the origin
    /// that it was allowed on.
    pub(super) fn remembered_projects(
        self,
        client: &ClientId,
    ) -> impl Iterator<Item = (&'a ProjectId, &'a Origin)> + use<'a> {
        self.remembered_by(client).filter_map(|it| Some((&it.project.as_ref()?.id, &it.origin)))
    }

    /// All that a client is allowed without a question, latest first.
    fn remembered_by(self, client: &ClientId) -> impl Iterator<Item = &'a Remembered> + use<'a> {
        let identity = self.access.identity(client);
        let all = self.memory.remembered().iter().rev();
        all.filter(move |it| !it.stopped && Some(&it.identity) == identity.as_ref())
    }

    /// The tabs in which memory would give a client a board, latest first.
    fn boards_to_recall(self, client: &ClientId) -> Vec<TabId> {
        let open = self.remembered_projects(client).filter_map(|(id, _)| self.tabs.holder_of(id));
        open.filter(|tab| self.recalled(client, *tab, BOARD).is_some()).collect()
    }

    /// With another project in front the person may mean that one, which has to be asked for. With
    /// several behind, a guess could put an edit on the wrong one.
    fn board_to_recall(self, client: &ClientId, front: Option<TabId>) -> Option<TabId> {
        let in_front = front.filter(|tab| self.tabs.edits_a_board(*tab));
        let behind =
            || <[TabId; 1]>::try_from(self.boards_to_recall(client)).ok().map(|[only]| only);
        let tab = in_front.or_else(behind);
        tab.filter(|_| !self.has_board(client))
    }

    /// Whether a call must wait to learn which tab is in front, since a remembered choice may serve
    /// it there.
    pub(crate) fn may_recall_in_front(self, caller: &Caller, arguments: &str) -> bool {
        let client = &caller.client;
        let may_add_tools =
            || self.tabs.ids().any(|tab| self.recalled(client, tab, TOOLS).is_some());
        match Tool::from_name(&caller.tool) {
            _ if self.memory.remembered().is_empty() => false,
            Some(Tool::PageToolsList) => may_add_tools(),
            Some(Tool::PageToolCall) => {
                may_add_tools() && !self.holds_named_tool(client, arguments)
            }
            Some(_) if self.lacks_remembered_page(caller, arguments) => true,
            Some(tool) if may_mean_a_board(tool) => {
                !self.has_board(client)
                    && !self.boards_to_recall(client).is_empty()
                    && named_board(arguments).is_none()
            }
            _ => false,
        }
    }

    fn lacks_remembered_page(self, caller: &Caller, arguments: &str) -> bool {
        let needed = match Tool::from_name(&caller.tool) {
            Some(tool) if tool.is_for_notes() => Permission::Notes,
            Some(tool) if tool.route() == Route::Page => Permission::PageRead,
            _ if caller.asks_for_page_view(arguments) => Permission::PageRead,
            _ => return false,
        };
        self.access.grants_of(&caller.client, None).all(|it| !it.choice.has(needed))
            && self.remembered_by(&caller.client).any(|it| it.choice.has(needed))
    }

    pub(crate) fn has_board(self, client: &ClientId) -> bool {
        self.access.grants_of(client, None).any(|grant| grant.scope.project.is_some())
    }
}

/// `page_outline` needs no board, but takes a `canvasId`.
fn may_mean_a_board(tool: Tool) -> bool {
    tool.route() == Route::Board || matches!(tool, Tool::PageOutline | Tool::FileExport)
}

impl Hub {
    /// Grants what is remembered for a client in a tab.
    pub(super) fn recall(&mut self, client: &ClientId, tab: TabId, parts: Parts) {
        let Some(choice) = self.grants().recalled(client, tab, parts) else { return };
        self.outbox.reconcile_now();
        if let Some(grant) = self.grant(tab, client, choice, NewSelection::default()) {
            let grant = grant.id.clone();
            self.session.requests.note_recall(grant);
        }
    }

    /// Grants a tab's notes to the client that may always get them, if just one is connected.
    pub(crate) fn recall_note_reader(&mut self, tab: TabId) {
        let mut clients = self.prompts().outside_clients();
        clients.retain(|client| {
            self.grants().recalled(client, tab, PAGE).is_some_and(|it| it.permissions.notes)
        });
        if let [only] = clients.as_slice() {
            self.recall(only, tab, PAGE);
        }
    }

    /// A call that names a remembered project gets it wherever it is open.
    pub(crate) fn recall_named_board(&mut self, caller: &Caller, arguments: &str) {
        let is_for_board = Tool::from_name(&caller.tool).is_some_and(may_mean_a_board);
        if is_for_board
            && !self.grants().boards_to_recall(&caller.client).is_empty()
            && let Some(tab) =
                named_board(arguments).and_then(|it| self.session.tabs.holder_of(&it))
        {
            self.recall(&caller.client, tab, BOARD);
        }
    }

    /// Holds a call until it is known which tab is in front.
    pub(crate) fn await_recall(&mut self, arguments: String) -> Admission {
        self.outbox.push(Effect::FindFrontTab);
        Admission::Wait(CallState::Recalling { arguments }, LOOKUP_PATIENCE)
    }

    pub(super) fn recall_for_calls(&mut self, front: Option<TabId>) {
        for (id, call) in self.calls.take(|call| matches!(call.state, CallState::Recalling { .. }))
        {
            let (caller, CallState::Recalling { arguments }) = (call.caller, call.state) else {
                continue;
            };
            let (client, Some(tool)) = (&caller.client, Tool::from_name(&caller.tool)) else {
                continue;
            };
            if may_mean_a_board(tool) {
                if let Some(tab) = self.grants().board_to_recall(client, front) {
                    self.recall(client, tab, BOARD);
                }
            } else if let Some(tab) =
                front.filter(|_| tool.route() != Route::Page && !tool.is_for_notes())
            {
                self.recall(client, tab, TOOLS);
            }
            if let Some(tab) =
                front.filter(|_| self.grants().lacks_remembered_page(&caller, &arguments))
            {
                self.recall(client, tab, PAGE);
            }
            self.route(id, caller, arguments);
        }
    }
}
