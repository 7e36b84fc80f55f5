//! What a client is told of its access: its own grants, and nothing of any other tab.

use inkgate_access::{ClientId, Grant, Permission, TabId};
use inkgate_catalogue::bridge::ListAccess;
use inkgate_catalogue::read_arguments;
use inkgate_protocol::{ToolResult, success};
use serde_json::{Value, json};

use super::requests::{Asked, Request};
use crate::Hub;
use crate::calls::{Admission, CallState};
use crate::grants::Grants;

impl Grants<'_> {
    pub(crate) fn list_access(self, client: &ClientId, arguments: &str) -> ToolResult<Admission> {
        let ListAccess {} = read_arguments(arguments)?;
        let grants = self.access.grants_of(client, None).map(|it| self.describe_grant(it));
        Ok(Admission::Answer(success(&json!({ "grants": grants.collect::<Vec<_>>() }))))
    }

    fn describe_grant(self, grant: &Grant) -> Value {
        let tab = grant.scope.tab;
        let title = match self.tabs.is_own_page(tab) {
            // Its real title has the board's name, which not every grant shows.
            true => Some("Inkgate"),
            false => self.tabs.get(tab).map(|tab| tab.title.as_str()),
        };
        let held = Permission::ALL.iter().filter(|permission| grant.choice.has(**permission));
        json!({
            "tabId": tab,
            "origin": self.tabs.site(tab),
            "title": title.filter(|_| grant.choice.shows_title()),
            "canvasId": grant.scope.project,
            "permissions": held.collect::<Vec<_>>(),
            "expiresAt": grant.expires_at,
        })
    }

    pub(super) fn granted(self, grant: &Grant, asked: &Asked) -> String {
        let mut fields = self.describe_grant(grant);
        fields["status"] = json!("granted");
        let missing: Vec<_> =
            asked.permissions.iter().filter(|it| !grant.choice.has(**it)).collect();
        let is_off = |id| grant.choice.tools.access(id).is_none();
        if !missing.is_empty() {
            fields["message"] = json!(self.way_to(&missing, grant.scope.tab));
            fields["missing"] = json!(missing);
        } else if asked.permissions.contains(&Permission::EditSelected)
            && self.holds_no_object(grant)
        {
            let message = "No object was selected. Ask the person to select some, then call \
                request_access again.";
            fields["message"] = json!(message);
        } else if asked.parts().tools && self.offered(grant.scope.tab).any(|it| is_off(it.id())) {
            let message = "The person left some of the page's tools off. If you need one, ask them \
                to tick it in Inkgate's toolbar popup.";
            fields["message"] = json!(message);
        }
        success(&fields)
    }

    /// The board says what a grant holds only after the Allow, which takes what is selected.
    fn holds_no_object(self, grant: &Grant) -> bool {
        self.tabs.coverage(grant.scope.tab).is_some_and(|coverage| {
            let held = coverage.held.get(&grant.id).map_or(0, |held| held.size.objects);
            !grant.choice.permissions.edit_all && held == 0 && coverage.selected.objects == 0
        })
    }

    /// Asking again is of no use for what the tab could not offer, so this says what is.
    fn way_to(self, missing: &[&Permission], tab: TabId) -> String {
        let lacks_page = missing.iter().any(|permission| permission.is_of_page());
        let lacks_tools = missing.contains(&&Permission::PageTools);
        let steps = [
            (lacks_page, self.tabs.site(tab).is_some(), "choose \"Draw on this page\""),
            (lacks_tools, self.is_shared(tab), "tick \"Share this site's tools\""),
        ];
        let steps = steps.iter().filter(|(lacks, offered, _)| *lacks && !offered);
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
}

impl Hub {
    /// Ends a client's request with its grant in `tab`.
    pub(super) fn answer_granted(&mut self, client: &ClientId, tab: TabId) {
        let Some(request) = self.session.requests.take(client) else { return };
        let Some(grant) = self.session.access.grant(client, tab) else { return };
        let envelope = self.grants().granted(grant, &request.asked);
        self.session.requests.note_answer(&grant.id);
        // The client's next call is routed by what it holds, so that must reach it first.
        self.publish_holdings();
        if !self.answer_requests(client, &envelope) {
            self.session.requests.keep_answer(request, tab);
        }
    }

    /// Ends a request unseen, during the pause after an earlier denial.
    pub(super) fn answer_paused(&mut self, client: &ClientId) {
        self.session.requests.take(client);
        self.answer_denied(client);
    }

    pub(crate) fn decline_where(&mut self, picks: impl Fn(&Request) -> bool) {
        for client in self.session.requests.decline(self.now, picks) {
            self.answer_denied(&client);
        }
    }

    /// Also those of clients that have gone.
    pub(crate) fn decline_lapsed_requests(&mut self) {
        let lapsed = self.session.requests.iter().filter(|request| {
            request.lapses_at <= self.now || self.session.access.identity(&request.client).is_none()
        });
        let lapsed: Vec<_> = lapsed.map(|request| request.client.clone()).collect();
        self.decline_where(|request| lapsed.contains(&request.client));
    }

    fn answer_denied(&mut self, client: &ClientId) {
        let seconds = self.session.requests.pause_left(client, self.now);
        let message = "The person did not allow it. Ask again only if they tell you to.";
        let fields =
            json!({ "status": "denied", "retryAfterSeconds": seconds, "message": message });
        self.answer_requests(client, &success(&fields));
    }

    /// Tells whether any call was still waiting.
    fn answer_requests(&mut self, client: &ClientId, envelope: &str) -> bool {
        let calls = self.calls.take(|call| {
            matches!(call.state, CallState::Requesting) && call.caller.client == *client
        });
        for (_, call) in &calls {
            self.gate().answer(&call.caller, envelope.to_owned());
        }
        !calls.is_empty()
    }
}

/// It says nothing of the tab, which the client has no right to know yet.
pub(crate) fn request_pending() -> String {
    let message = "The person has not answered yet, and the request stays up. Tell them to look at \
         their browser, then call request_access again. For page tools they may have to turn on \
         \"Share this site's tools\" in Inkgate's toolbar popup.";
    success(&json!({ "status": "pending", "message": message }))
}
