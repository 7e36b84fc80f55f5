//! `request_access`: finding the tab to ask in, and whether there is anything to ask.

use inkgate_access::{CellAccess, ClientId, Grant, Permission, ProjectId, TabId};
use inkgate_catalogue::read_arguments;
use inkgate_protocol::ToolResult;
use inkgate_protocol::page::StartMode;
use inkgate_store::Job;

use super::PERSON_PATIENCE;
use super::requests::{Request, Stage};
use crate::calls::{Admission, CallState};
use crate::grants::Grants;
use crate::store::Purpose;
use crate::{Effect, Hub, TabInfo};

/// Where a request goes.
enum Destination {
    Tab(TabId),
    /// A tab of its own, for a project that the client is always allowed.
    Remembered(ProjectId),
    NewBoard,
}

impl<'a> Grants<'a> {
    fn destination(self, request: &Request, front: Option<TabId>) -> Destination {
        if request.asked.open.is_some() {
            return Destination::NewBoard;
        }
        if let Some(tab) = self.meant_tab(request, front) {
            return Destination::Tab(tab);
        }
        let remembered: Vec<_> = self.remembered_projects(&request.client).collect();
        let had_board = |tab: &TabId| {
            let is_remembered = |site| remembered.iter().any(|(_, origin)| *origin == site);
            self.tabs.board(*tab).is_none() && self.tabs.site(*tab).is_some_and(is_remembered)
        };
        let is_of_use = |tab: &TabId| {
            self.tabs.edits_a_board(*tab)
                || self.is_shared(*tab)
                || (request.asked.parts().page && self.tabs.site(*tab).is_some())
                || request.asked.needs_no_board()
        };
        let in_front = front.filter(|tab| is_of_use(tab) || had_board(tab)).map(Destination::Tab);
        let open = remembered.iter().find_map(|(project, _)| self.tabs.holder_of(project));
        let closed = remembered.iter().find(|(_, origin)| *origin == self.tabs.own_origin());
        let closed = closed.map(|(project, _)| Destination::Remembered((*project).clone()));
        let open = open.map(Destination::Tab);
        // A project that needs no question comes first, unless the request is about the page.
        let found = if request.asked.is_about_the_page() {
            in_front.or(open).or(closed)
        } else {
            open.or(front.filter(had_board).map(Destination::Tab)).or(closed).or(in_front)
        };
        found.unwrap_or(Destination::NewBoard)
    }

    /// The tab in front, if it can serve a request as it is. A client that holds one board or site
    /// may then be asking for the other that the person has turned to. A site that is not shared
    /// counts, since the question there offers to share it.
    fn meant_tab(self, request: &Request, front: Option<TabId>) -> Option<TabId> {
        let wants = request.asked.parts();
        front.filter(|tab| match (wants.board, wants.tools) {
            _ if request.asked.open.is_some() => false,
            (true, tools) => self.tabs.edits_a_board(*tab) && (!tools || self.is_shared(*tab)),
            (false, _) => !self.tabs.is_own_page(*tab),
        })
    }

    fn covering_grant(self, request: &'a Request, tab: Option<TabId>) -> Option<&'a Grant> {
        let (client, asked) = (&request.client, &request.asked);
        self.access.grants_of(client, tab).find(|grant| {
            let is_its_new_board = |kind| {
                let board = self.tabs.board(grant.scope.tab);
                board.is_some_and(|it| it.kind == kind && it.opened_for.as_ref() == Some(client))
            };
            asked.permissions.iter().all(|permission| self.covers(grant, *permission))
                && asked.open.is_none_or(is_its_new_board)
                && asked.url.is_none()
        })
    }

    /// Whether a grant that came from memory leaves nothing to ask. What the person left off when
    /// they chose "Always allow" is not asked for at each start, nor is an empty selection.
    fn is_settled(self, request: &Request, grant: &Grant) -> bool {
        let tab = grant.scope.tab;
        let left_off = self.left_off(&request.client, tab);
        let selects_nothing = grant.scope.project.is_some()
            && self.tabs.coverage(tab).is_none_or(|it| it.selected.objects == 0);
        request.asked.permissions.iter().all(|permission| {
            self.covers(grant, *permission)
                || left_off.contains(permission)
                || (*permission == Permission::EditSelected && selects_nothing)
        })
    }

    /// Whether the person's late answer to a request still answers it: what they left off stays
    /// off, but a new tool or selection is a new question.
    fn still_answers(self, request: &Request, grant: &Grant) -> bool {
        let mut asked = request.asked.permissions.iter();
        asked.all(|permission| !grant.choice.has(*permission) || self.covers(grant, *permission))
    }

    /// Whether asking for `permission` would gain nothing.
    fn covers(self, grant: &Grant, permission: Permission) -> bool {
        let (tab, has) = (grant.scope.tab, grant.choice.has(permission));
        let held = self.tabs.coverage(tab).and_then(|it| it.held.get(&grant.id)).copied();
        match (permission, held.unwrap_or_default()) {
            (Permission::EditSelected, _) if grant.choice.permissions.edit_all => true,
            (Permission::EditSelected, held) => has && !held.lacks_objects,
            (Permission::Cells, held) => has && !held.lacks_cells,
            (Permission::PageTools, _) => has && self.undecided_tools(grant) == 0,
            (Permission::PageRead | Permission::PageAct, _) => {
                has && !self.has_lost_its_parts(grant)
            }
            _ => has,
        }
    }
}

impl Hub {
    pub(crate) fn request_access(
        &mut self,
        client: &ClientId,
        arguments: &str,
    ) -> ToolResult<Admission> {
        let request = Request::new(client, read_arguments(arguments)?, self.parse_url, self.now)?;
        let answered = self.session.requests.collect_answer(&request);
        let known = match self.session.requests.of(client) {
            None => answered
                .and_then(|tab| self.session.access.grant(client, tab))
                .filter(|grant| self.grants().still_answers(&request, grant)),
            Some(open) if open.asked != request.asked => {
                self.grants().covering_grant(&request, None)
            }
            Some(_) => None,
        };
        if let Some(grant) = known {
            return Ok(Admission::Answer(self.grants().granted(grant, &request.asked)));
        }
        // Asking again only waits again: what the person is reading never changes under them.
        if self.session.requests.of(client).is_none() {
            self.session.requests.add(request)?;
            self.outbox.push(Effect::FindFrontTab);
        }
        Ok(Admission::Wait(CallState::Requesting, PERSON_PATIENCE))
    }

    pub(crate) fn front_tab_found(&mut self, front: Option<TabInfo>) {
        let tab = front.as_ref().map(|info| info.id);
        if let Some(info) = front {
            self.tab_described(info);
        }
        self.recall_for_calls(tab);
        let waiting = self.session.requests.iter().filter(|it| *it.stage() == Stage::Front);
        for request in waiting.cloned().collect::<Vec<_>>() {
            self.place_request(&request, tab);
        }
    }

    fn place_request(&mut self, request: &Request, front: Option<TabId>) {
        let (client, wants) = (&request.client, request.asked.parts());
        if let Some(url) = request.asked.url.clone() {
            let tab = self.plan_visit(url);
            return self.session.requests.advance(client, Stage::Placed(tab));
        }
        let covering =
            self.grants().covering_grant(request, self.grants().meant_tab(request, front));
        if let Some(grant) = covering.filter(|grant| self.may_answer_unseen(request, grant)) {
            return self.answer_granted(client, grant.scope.tab);
        }
        let destination = self.grants().destination(request, front);
        let is_at_hand = matches!(destination, Destination::Tab(tab) if !wants.board || self.session.tabs.board(tab).is_some());
        if !is_at_hand && self.session.requests.pause_left(client, self.now).is_some() {
            return self.answer_paused(client);
        }
        let stage = match destination {
            Destination::Tab(tab) => {
                if !is_at_hand {
                    // The person did not ask to draw, so the page stays theirs to use.
                    self.boards().draw_on_page(tab, StartMode::Browsing);
                }
                Stage::Placed(tab)
            }
            Destination::Remembered(project) => {
                let address = self.boards().new_board_address();
                self.boards().start_job(Job::Bind(address.clone(), project), Purpose::Upkeep);
                self.outbox.push(Effect::OpenTab(address.clone()));
                Stage::Opening(address)
            }
            Destination::NewBoard => {
                if request.asked.open.is_none() {
                    self.boards().start_job(Job::List, Purpose::RecentProjects(client.clone()));
                }
                Stage::Opening(self.boards().open_new_board_tab())
            }
        };
        self.session.requests.advance(client, stage);
    }

    /// During a pause no question is shown, so an answer that depends on what is selected would let a
    /// client watch the person's selection without their knowing.
    fn may_answer_unseen(&self, request: &Request, grant: &Grant) -> bool {
        let (asked, held) = (&request.asked.permissions, grant.choice.permissions);
        let depends_on_selection = (asked.contains(&Permission::EditSelected) && !held.edit_all)
            || (asked.contains(&Permission::Cells) && held.cells == Some(CellAccess::Selected));
        !depends_on_selection
            || self.session.requests.pause_left(&request.client, self.now).is_none()
    }

    /// Answers each request whose tab is ready from what is remembered, or else shows it.
    pub(crate) fn show_placed_requests(&mut self) {
        let ready = self.session.requests.iter().filter_map(|request| match *request.stage() {
            Stage::Placed(tab) if !self.session.tabs.is_loading(tab) => {
                Some((request.clone(), tab))
            }
            _ => None,
        });
        for (request, tab) in ready.collect::<Vec<_>>() {
            let client = &request.client;
            // Opening an address can do things on a site, so that is never allowed unseen.
            if !tab.is_unopened() {
                self.recall(client, tab, request.asked.parts());
            }
            let is_settled = self.session.access.grant(client, tab).is_some_and(|grant| {
                self.session.requests.is_first_since_recall(&grant.id)
                    && self.grants().is_settled(&request, grant)
                    && self.may_answer_unseen(&request, grant)
            });
            if is_settled {
                self.answer_granted(client, tab);
            } else if self.session.requests.pause_left(client, self.now).is_some() {
                self.answer_paused(client);
            } else {
                self.session.requests.advance(client, Stage::Shown(tab));
                self.outbox.push(Effect::Raise(tab));
            }
        }
    }

    /// A request for a page or its tools that has no site in sight goes to the one that the person turns to.
    pub(super) fn bring_requests_to(&mut self, tab: TabId) {
        let astray = self.session.requests.iter().filter(|request| {
            let has_no_site = |at| at != tab && self.session.tabs.site(at).is_none();
            let is_shown_astray = matches!(*request.stage(), Stage::Shown(at) if has_no_site(at));
            request.asked.needs_no_board() && is_shown_astray
        });
        for client in astray.map(|request| request.client.clone()).collect::<Vec<_>>() {
            self.session.requests.advance(&client, Stage::Shown(tab));
        }
    }

    /// The person wants a request's grant on one of its recent projects, or on a new one after all.
    pub(super) fn choose_project(&mut self, tab: TabId, client: &ClientId, id: Option<ProjectId>) {
        let Some(request) = self.session.requests.shown_in(tab).filter(|it| it.client == *client)
        else {
            return;
        };
        if !request.recent.iter().any(|project| id.as_ref().is_none_or(|id| *id == project.id)) {
            return;
        }
        match id.as_ref().and_then(|project| self.session.tabs.holder_of(project)) {
            Some(holder) if holder != tab => {
                self.session.requests.offer(client, Vec::new());
                self.session.requests.advance(client, Stage::Shown(holder));
                self.outbox.push(Effect::Raise(holder));
                self.boards().close_when_stored(tab);
            }
            _ => self.boards().open_or_start_project(tab, id),
        }
    }
}
