//! Calls to page tools that are set to "ask every time".
//!
//! An approval is for one run of one tool with the very arguments that the person saw. It outlives
//! the call that asked for it, so a client that has timed out finds the answer when it repeats the
//! call. Nothing ever runs with no caller waiting.

use inkgate_access::{ClientId, TabId, Time};
use inkgate_protocol::popup::PageToolView;
use inkgate_protocol::{CallId, ErrorCode, ToolError, ToolResult};
use serde::{Deserialize, Serialize};

use super::{PERSON_PATIENCE, QUESTION_LIFETIME};
use crate::calls::{Admission, Call, CallState};
use crate::site::Run;
use crate::{Effect, FrameId, Hub};

const MOST_PER_CLIENT: usize = 8;
const LONGEST_ARGUMENTS: usize = 64 << 10;

#[derive(Serialize, Deserialize)]
pub(crate) struct Approval {
    pub(super) id: CallId,
    pub(super) client: ClientId,
    pub(crate) tab: TabId,
    /// The tab's epoch: what was approved for one document does not run in the next.
    epoch: u64,
    frame: FrameId,
    pub(crate) tool: PageToolView,
    pub(super) arguments: String,
    pub(super) answer: Option<bool>,
    pub(crate) lapses_at: Time,
}

impl Hub {
    pub(crate) fn approval(&self, id: CallId) -> Option<&Approval> {
        self.session.approvals.iter().find(|approval| approval.id == id)
    }

    /// Puts a call to the person and returns its wait, unless they have approved it already.
    pub(crate) fn seek_approval(
        &mut self,
        client: &ClientId,
        run: &Run,
        tool: PageToolView,
        arguments: &str,
    ) -> ToolResult<Option<Admission>> {
        self.reconcile_now();
        let earlier = self.session.approvals.iter().find(|it| {
            (&it.client, it.tab, it.frame, &it.tool) == (client, run.tab, run.frame, &tool)
                && it.arguments == arguments
                && !self.calls.values().any(|call| awaits(call, it.id))
        });
        let id = match earlier.map(|approval| (approval.id, approval.answer)) {
            Some((id, Some(yes))) => {
                self.session.approvals.retain(|approval| approval.id != id);
                return if yes { Ok(None) } else { Err(rejected()) };
            }
            Some((id, None)) => id,
            None => self.ask(client, run, tool, arguments)?,
        };
        Ok(Some(Admission::Wait(CallState::Approving(id), PERSON_PATIENCE)))
    }

    fn ask(
        &mut self,
        client: &ClientId,
        run: &Run,
        tool: PageToolView,
        arguments: &str,
    ) -> ToolResult<CallId> {
        let waiting = self.session.approvals.iter().filter(|it| it.client == *client).count();
        if arguments.len() > LONGEST_ARGUMENTS || waiting >= MOST_PER_CLIENT {
            let message = "This tool is set to ask, and the person can be shown at most 8 calls at \
                 a time, each of up to 64 KiB. Send less, or ask them to set the tool to allow.";
            return Err(ToolError::new(ErrorCode::LimitExceeded, message));
        }
        let id = CallId(self.next_number());
        let Some(tab) = self.tab(run.tab) else {
            return Err(self.no_access(client, Some(run.tab), "page tools"));
        };
        let approval = Approval {
            id,
            client: client.clone(),
            tab: run.tab,
            epoch: tab.epoch,
            frame: run.frame,
            tool,
            arguments: arguments.to_owned(),
            answer: None,
            lapses_at: self.now + QUESTION_LIFETIME,
        };
        self.session.approvals.push(approval);
        if self.board(run.tab).is_some() {
            self.effects.push(Effect::Raise(run.tab));
        }
        Ok(id)
    }

    /// The person's answer.
    pub(super) fn approve(&mut self, id: CallId, yes: bool) {
        let Some(index) = self.session.approvals.iter().position(|it| it.id == id) else { return };
        let Some((call_id, call)) = self.take_calls(|call| awaits(call, id)).pop() else {
            self.session.approvals[index].answer.get_or_insert(yes);
            return;
        };
        let approval = self.session.approvals.remove(index);
        let granted = self.granted_tools(&approval.client, Some(approval.tab));
        let run = (granted.map(|(offered, _)| offered))
            .find(|offered| {
                offered.frame == approval.frame && offered.tool.key == approval.tool.key
            })
            .map(Run::from);
        let step = match run {
            _ if !yes => Err(rejected()),
            Some(run) => Ok(self.run(call_id, &approval.client, run, approval.arguments)),
            None => Err(ToolError::new(
                ErrorCode::PermissionDenied,
                "The tool changed or went away before it could run. Call page_tools_list.",
            )),
        };
        self.take_step(call_id, call.caller, step);
    }

    pub(crate) fn drop_void_approvals(&mut self) {
        let session = &mut self.session;
        session.approvals.retain(|approval| {
            let grant = session.access.grant(&approval.client, approval.tab);
            let holds =
                grant.is_some_and(|grant| grant.choice.tools.contains_key(&approval.tool.key));
            let tab = session.tabs.get(&approval.tab);
            holds
                && tab.is_some_and(|tab| tab.epoch == approval.epoch)
                && self.now < approval.lapses_at
        });
    }
}

fn awaits(call: &Call, approval: CallId) -> bool {
    matches!(call.state, CallState::Approving(id) if id == approval)
}

fn rejected() -> ToolError {
    let message =
        "The person refused this call, and it did not run. Ask them before you repeat it.";
    ToolError::new(ErrorCode::ReviewRejected, message)
}

pub(crate) fn approval_pending() -> ToolError {
    let message = "The person has not approved this call yet, and it has not run. Tell them to look \
         at their browser, then repeat the call with the same arguments.";
    ToolError::new(ErrorCode::ReviewPending, message)
}
