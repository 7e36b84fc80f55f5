//! Ending the calls that can no longer succeed, each with the truth about what it did.

use std::collections::BTreeSet;

use inkgate_access::{TabId, ToolId};
use inkgate_catalogue::Tool;
use inkgate_protocol::{ErrorCode, ToolError};

use super::Gate;
use super::{Call, CallState, GrantVersion, tab_asleep};
use crate::PortId;
use crate::consent::{approval_pending, proposal_pending, request_pending};
use crate::tab::Tab;

impl Gate<'_> {
    pub(crate) fn end_hopeless_calls(&mut self) {
        let ended: Vec<_> =
            self.calls.iter().filter_map(|(id, call)| Some((*id, self.last_word(call)?))).collect();
        for (id, envelope) in ended {
            if let Some(call) = self.calls.remove(id) {
                self.abort_run(id, &call);
                self.answer(&call.caller, envelope);
            }
        }
        self.retry_parked_calls();
        let queues = self.calls.values().filter_map(|call| match &call.state {
            CallState::Queued { granted, .. } => Some((granted.tab, call.caller.client.clone())),
            _ => None,
        });
        for (tab, client) in queues.collect::<BTreeSet<_>>() {
            self.feed_board(tab, &client);
        }
    }

    pub(crate) fn retry_parked_calls(&mut self) {
        for (id, call) in self.calls.take(|call| matches!(call.state, CallState::Parked { .. })) {
            if let CallState::Parked { arguments } = call.state {
                let step = self.admit_page_call(id, &call.caller, arguments);
                self.take_step(id, call.caller, step);
            }
        }
    }

    /// The envelope that ends `call`, unless it may wait on.
    fn last_word(&self, call: &Call) -> Option<String> {
        let is_late = call.deadline <= self.now;
        let error = match &call.state {
            CallState::Queued { granted, .. } => self.obstacle(call, granted, None)?,
            CallState::AtBoard { granted, port, stored: false } => {
                self.obstacle(call, granted, Some(*port))?
            }
            CallState::AtBoard { granted, port, stored: true } => {
                self.obstacle(call, granted, Some(*port))?;
                let message = "The call was cut off while its edit was being stored. Once you have \
                     access, send the same request again, with its requestId, to learn the outcome.";
                ToolError::new(ErrorCode::OutcomeUnknown, message)
            }
            // A reload or a change to the grant leaves the proposal up: accepting it checks the grant anew.
            CallState::Reviewing { granted, .. } if self.is_under_review(call, granted) => {
                is_late.then(proposal_pending)?
            }
            CallState::Reviewing { granted, port, .. } => {
                self.obstacle(call, granted, Some(*port))?
            }
            &CallState::Running { tab, ref key, is_foreign, port } => {
                let cause = self.run_obstacle(call, tab, ToolId { key, is_foreign }, port)?;
                let message = format!(
                    "{cause} while the page's tool was running, so it may or may not have taken \
                     effect. Check the page before you call it again."
                );
                ToolError::new(ErrorCode::OutcomeUnknown, message)
            }
            CallState::Navigating(it) => return self.last_word_of_navigation(call, it),
            &CallState::AwaitingNotes { after } => return self.last_word_of_wait(call, after),
            &CallState::Replying { serial } => return self.last_word_of_reply(call, serial),
            CallState::Approving(approval) if self.approvals.get(*approval).is_none() => {
                let message = "Access ended, or the page changed, before the person approved the \
                     call. It did not run. Call page_tools_list to see what is granted now.";
                ToolError::new(ErrorCode::AccessNotGranted, message)
            }
            CallState::Approving(_) if is_late => approval_pending(),
            CallState::Requesting if is_late => return Some(request_pending()),
            CallState::Recalling { .. } if is_late => {
                self.grants().no_access(&call.caller.client, None, "that")
            }
            CallState::Approving(_)
            | CallState::Automating(_)
            | CallState::Requesting
            | CallState::Parked { .. }
            | CallState::Recalling { .. } => return None,
        };
        Some(error.envelope())
    }

    fn is_under_review(&self, call: &Call, granted: &GrantVersion) -> bool {
        let grant = self.access.grant(&call.caller.client, granted.tab);
        grant.is_some_and(|grant| grant.id == granted.grant && grant.scope.project.is_some())
    }

    /// Why a call to a board cannot go on. An edit that comes after this is refused.
    fn obstacle(
        &self,
        call: &Call,
        granted: &GrantVersion,
        sent_to: Option<PortId>,
    ) -> Option<ToolError> {
        let (client, port) = (&call.caller.client, self.tabs.ready_port(granted.tab));
        let grant = self.access.grant(client, granted.tab);
        let renders = matches!(
            Tool::from_name(&call.caller.tool),
            Some(Tool::CanvasWrite | Tool::CanvasRender)
        );
        let shown = self.tabs.get(granted.tab).and_then(Tab::project);
        let switched = shown.is_some_and(|shown| *shown != granted.project);
        let (code, message) = if self.tabs.get(granted.tab).is_none() {
            (ErrorCode::TabUnavailable, "The tab was closed. Nothing changed.")
        } else if renders && switched {
            let message = "The person switched to another project, and nothing was written. That \
                 also ended your access to the board.";
            (ErrorCode::WriteCancelled, message)
        } else if grant.is_none_or(|grant| grant.scope.project.is_none()) {
            return Some(self.grants().no_access(
                client,
                Some(granted.tab),
                "that board any longer",
            ));
        } else if granted.grant(self.access).is_none() {
            let message = "The person changed your access during the call. Nothing changed. \
                 Read the state again.";
            (ErrorCode::PermissionDenied, message)
        } else if self.tabs.get(granted.tab).is_some_and(|tab| tab.asleep) {
            return Some(tab_asleep());
        } else if sent_to.is_some_and(|sent_to| port != Some(sent_to)) {
            let message =
                "The page reloaded during the call. Nothing changed. Read the state again.";
            (ErrorCode::TabUnavailable, message)
        } else if call.deadline > self.now {
            return None;
        } else if port.is_none() {
            let message = "The board has not loaded. Nothing changed. Try again, or ask the person \
                 to reload its tab.";
            (ErrorCode::RuntimeUnavailable, message)
        } else {
            let message = "The board did not answer in time. Nothing changed. Try a smaller call.";
            (ErrorCode::TabUnavailable, message)
        };
        Some(ToolError::new(code, message))
    }

    /// Why the result of a page's tool can no longer be had, or no longer be passed on.
    pub(crate) fn run_obstacle(
        &self,
        call: &Call,
        tab: TabId,
        tool: ToolId<'_>,
        port: PortId,
    ) -> Option<&'static str> {
        if !self.peers.contains_key(&port) || self.tabs.get(tab).is_none_or(|tab| tab.asleep) {
            Some("The page navigated, froze or closed")
        } else if !self.holds_tool(call, tab, tool) {
            Some("Access ended")
        } else {
            (call.deadline <= self.now).then_some("Five minutes passed")
        }
    }

    /// Whether a call's client is still granted the tool that it ran, which the page may have dropped.
    pub(crate) fn holds_tool(&self, call: &Call, tab: TabId, tool: ToolId<'_>) -> bool {
        let grant = self.access.grant(&call.caller.client, tab);
        grant.is_some_and(|grant| grant.choice.tools.access(tool).is_some())
    }
}
