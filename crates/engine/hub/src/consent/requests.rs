//! `request_access`.
//!
//! A request outlives the call that made it: a client that has stopped waiting finds the person's
//! answer when it asks again.

use inkgate_access::{
    CellAccess, Choice, ClientId, Grant, Permission, Permissions, TabId, Time, ToolAccess, one_line,
};
use inkgate_catalogue::bridge::RequestAccess;
use inkgate_catalogue::read_arguments;
use inkgate_protocol::board::ProjectKind;
use inkgate_protocol::page::StartMode;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult, success};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::listing::names;
use super::{PERSON_PATIENCE, QUESTION_LIFETIME};
use crate::calls::{Admission, CallState};
use crate::{Effect, Hub, TabInfo};

const LONGEST_REASON: usize = 300;

/// A client's one open request.
#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    pub(super) client: ClientId,
    place: PromptLocation,
    permissions: Permissions,
    page_tools: bool,
    open: Option<ProjectKind>,
    pub(super) reason: Option<String>,
    pub(crate) lapses_at: Time,
}

/// Where the person is asked.
#[derive(PartialEq, Serialize, Deserialize)]
enum PromptLocation {
    /// In whichever tab turns out to be in front.
    Front,
    /// In the board that is opening at this address.
    Opening(String),
    Tab(TabId),
}

impl Request {
    fn new(client: &ClientId, input: &RequestAccess, now: Time) -> ToolResult<Self> {
        let wants = |permission| input.permissions.contains(&permission);
        let permissions = Permissions {
            review: false,
            edit_selected: wants(Permission::EditSelected),
            edit_all: wants(Permission::EditAll),
            create: wants(Permission::Create),
            canvas_read: wants(Permission::CanvasRead),
            reference_read: wants(Permission::ReferenceRead),
            page_read: wants(Permission::PageRead),
            cells: wants(Permission::Cells).then_some(CellAccess::All),
        };
        let page_tools = wants(Permission::PageTools);
        if permissions.is_empty() && !page_tools {
            let message = "permissions: name at least one of editSelected, editAll, create, \
                 canvasRead, referenceRead, cells, pageRead and pageTools.";
            return Err(ToolError::new(ErrorCode::InvalidInput, message));
        }
        let reason = input.reason.as_ref().map(|reason| one_line(reason, LONGEST_REASON));
        Ok(Self {
            client: client.clone(),
            place: PromptLocation::Front,
            permissions,
            page_tools,
            open: input.open,
            reason: reason.filter(|reason| !reason.is_empty()),
            lapses_at: now + QUESTION_LIFETIME,
        })
    }

    fn asks_the_same_as(&self, other: &Self) -> bool {
        (self.permissions, self.page_tools, self.open)
            == (other.permissions, other.page_tools, other.open)
    }

    pub(crate) fn tab(&self) -> Option<TabId> {
        match self.place {
            PromptLocation::Tab(tab) => Some(tab),
            _ => None,
        }
    }
}

impl Hub {
    pub(crate) fn request_access(
        &mut self,
        client: &ClientId,
        arguments: &str,
    ) -> ToolResult<Admission> {
        let request = Request::new(client, &read_arguments(arguments)?, self.now)?;
        if self.request_of(client).is_none() {
            self.session.requests.push(request);
            self.find_front_tab();
        } else if let Some(grant) = self.covering_grant(&request, None)
            && self.request_of(client).is_some_and(|open| !open.asks_the_same_as(&request))
        {
            return Ok(Admission::Answer(self.granted(grant, &request)));
        }
        // Asking again only waits again: what the person is reading never changes under them.
        Ok(Admission::Wait(CallState::Requesting, PERSON_PATIENCE))
    }

    pub(crate) fn find_front_tab(&mut self) {
        if self.session.requests.iter().any(|request| request.place == PromptLocation::Front) {
            self.effects.push(Effect::FindFrontTab);
        }
    }

    pub(super) fn request_of(&self, client: &ClientId) -> Option<&Request> {
        self.session.requests.iter().find(|request| request.client == *client)
    }

    pub(crate) fn place_requests(&mut self, front: Option<TabInfo>) {
        let tab = front.as_ref().map(|info| info.id);
        if let Some(info) = front {
            self.tab_described(info);
        }
        self.recall_for_calls(tab);
        let requests = self.session.requests.extract_if(.., |it| it.place == PromptLocation::Front);
        for request in requests.collect::<Vec<_>>() {
            self.place_request(request, tab);
        }
    }

    fn place_request(&mut self, mut request: Request, front: Option<TabId>) {
        let client = request.client.clone();
        let has_board = |tab| self.board(tab).is_some_and(|board| !board.is_live_view());
        let usable = front.filter(|tab| has_board(*tab) || self.is_shared(*tab));
        // A client that holds one board may be asking for the other that the person has turned to.
        let meant = usable.filter(|tab| {
            let lacks_board = !request.permissions.is_empty() && !has_board(*tab);
            let lacks_tools = request.page_tools && !self.is_shared(*tab);
            request.open.is_none() && !lacks_board && !lacks_tools
        });
        let tools_alone = meant.filter(|_| request.permissions.is_empty());
        let covered = self.covering_grant(&request, meant).map(|grant| grant.scope.tab);
        if let Some(tab) = covered.or_else(|| tools_alone.filter(|tab| self.recall(&client, *tab)))
        {
            return self.answer_granted(&request, tab);
        }
        if self.session.pauses.seconds_left(&client, self.now).is_some() {
            return self.answer_denied(&client);
        }
        request.place = match usable.filter(|_| request.open.is_none()) {
            Some(tab) => {
                if !request.permissions.is_empty() && self.board(tab).is_none() {
                    // The person did not ask to draw, so the page stays theirs to use.
                    self.draw_on_page(tab, StartMode::Browsing);
                }
                self.effects.push(Effect::Raise(tab));
                PromptLocation::Tab(tab)
            }
            None => PromptLocation::Opening(self.open_new_board_tab()),
        };
        self.session.requests.push(request);
    }

    fn covering_grant<'a>(&'a self, request: &'a Request, tab: Option<TabId>) -> Option<&'a Grant> {
        let client = &request.client;
        self.grants_of(client, tab).find(|grant| {
            let is_its_new_board = |kind| {
                let board = self.board(grant.scope.tab);
                board.is_some_and(|it| it.kind == kind && it.opened_for.as_ref() == Some(client))
            };
            let has_tools = || self.granted_tools(client, Some(grant.scope.tab)).next().is_some();
            grant.choice.permissions.covers(request.permissions)
                && (!request.page_tools || has_tools())
                && request.open.is_none_or(is_its_new_board)
        })
    }

    /// Moves a request to the tab that has opened for it, and tells whose it is and for what.
    pub(crate) fn claim_request(
        &mut self,
        address: &str,
        tab: TabId,
    ) -> Option<(ClientId, ProjectKind)> {
        let place = PromptLocation::Opening(address.to_owned());
        let request = self.session.requests.iter_mut().find(|request| request.place == place)?;
        request.place = PromptLocation::Tab(tab);
        Some((request.client.clone(), request.open.unwrap_or_default()))
    }

    /// The form as a request ticks it, on top of what the client already holds.
    pub(super) fn choice_for(&self, request: &Request, tab: TabId) -> Choice {
        let held = self.session.access.grant(&request.client, tab);
        let mut choice = held.map(|grant| grant.choice.clone()).unwrap_or_default();
        choice.permissions = choice.permissions.union(request.permissions);
        if !request.page_tools {
            return choice;
        }
        let who = self.session.access.identity(&request.client);
        let remembered = who.and_then(|who| self.memory.recall(self.site(tab)?, &who));
        choice.remember |= remembered.is_some();
        for tool in self.offered(tab).map(|offered| offered.tool) {
            let usual = ToolAccess::usual(tool.definition.annotations.read_only_hint);
            let access = remembered.and_then(|it| it.tools.get(&tool.key).copied());
            choice.tools.entry(tool.key.clone()).or_insert(access.unwrap_or(usual));
        }
        choice
    }

    pub(super) fn request_granted(&mut self, client: &ClientId, tab: TabId) {
        let is_answered = |it: &mut Request| it.client == *client && it.tab() == Some(tab);
        let answered = self.session.requests.extract_if(.., is_answered).next();
        if let Some(request) = answered {
            self.answer_granted(&request, tab);
        }
    }

    pub(crate) fn decline(&mut self, client: &ClientId) {
        self.decline_where(|request| request.client == *client);
    }

    pub(crate) fn withdraw_requests(&mut self, tab: TabId) {
        self.decline_where(|request| request.tab() == Some(tab));
    }

    /// Ends requests with no grant, whether the person refused them, ignored them or closed their
    /// tab, or the client left. Each costs a pause, or it could be raised again at once.
    pub(super) fn decline_where(&mut self, declined: impl Fn(&Request) -> bool) {
        let requests = self.session.requests.extract_if(.., |request| declined(request));
        for request in requests.collect::<Vec<_>>() {
            self.session.pauses.impose(&request.client, self.now);
            self.answer_denied(&request.client);
        }
    }

    pub(crate) fn decline_lapsed_requests(&mut self) {
        let lapsed = self.session.requests.iter().filter(|request| {
            request.lapses_at <= self.now || self.session.access.identity(&request.client).is_none()
        });
        for client in lapsed.map(|request| request.client.clone()).collect::<Vec<_>>() {
            self.decline(&client);
        }
    }

    fn granted(&self, grant: &Grant, request: &Request) -> String {
        let mut fields = self.describe_grant(grant);
        fields["status"] = json!("granted");
        let held = names(grant.choice.permissions, !grant.choice.tools.is_empty());
        let mut missing = names(request.permissions, request.page_tools);
        missing.retain(|asked| !held.contains(asked));
        if !missing.is_empty() {
            fields["message"] = json!(self.way_to(&missing, grant.scope.tab));
            fields["missing"] = json!(missing);
        }
        success(&fields)
    }

    /// Asking again is of no use for what the tab could not offer, so this says what is.
    fn way_to(&self, missing: &[Permission], tab: TabId) -> String {
        let steps = [
            (Permission::PageRead, self.site(tab).is_some(), "choose \"Draw on this page\""),
            (Permission::PageTools, self.is_shared(tab), "tick \"Share this site's tools\""),
        ];
        let steps = steps.iter().filter(|(name, offered, _)| !offered && missing.contains(name));
        match steps.map(|(.., step)| *step).collect::<Vec<_>>().join(" and ").as_str() {
            "" => {
                "Go on with what was granted. Ask for the rest only if the person says so.".into()
            }
            steps => format!(
                "Ask the person to go to the web page, press Inkgate's toolbar button, and {steps}. \
                 Then call request_access again."
            ),
        }
    }

    fn answer_granted(&mut self, request: &Request, tab: TabId) {
        let client = &request.client;
        let Some(grant) = self.session.access.grant(client, tab) else { return };
        let envelope = self.granted(grant, request);
        // The client's next call is routed by what it holds, so that must reach it first.
        self.publish_holdings();
        self.answer_requests(client, &envelope);
    }

    fn answer_denied(&mut self, client: &ClientId) {
        let seconds = self.session.pauses.seconds_left(client, self.now);
        let message = "The person did not allow it. Ask again only if they tell you to.";
        let fields =
            json!({ "status": "denied", "retryAfterSeconds": seconds, "message": message });
        self.answer_requests(client, &success(&fields));
    }

    fn answer_requests(&mut self, client: &ClientId, envelope: &str) {
        let calls = self.take_calls(|call| {
            matches!(call.state, CallState::Requesting) && call.caller.client == *client
        });
        for (_, call) in calls {
            self.answer(&call.caller, envelope.to_owned());
        }
    }
}

/// It says nothing of the tab, which the client has no right to know yet.
pub(crate) fn request_pending() -> String {
    let message = "The person has not answered yet, and the request stays up. Tell them to look at \
         their browser, then call request_access again. For page tools they must first turn on \
         \"Share this site's tools\" in Inkgate's toolbar popup.";
    success(&json!({ "status": "pending", "message": message }))
}
