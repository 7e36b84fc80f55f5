//! Putting a call of a page tool to the person, and carrying out their answer.

use inkgate_access::{ClientId, NewSelection, ToolAccess};
use inkgate_protocol::popup::PageToolView;
use inkgate_protocol::{CallId, ErrorCode, ToolError, ToolResult};

use super::approvals::{Approval, ToolCall, rejected};
use super::{Answer, PERSON_PATIENCE};
use crate::calls::Gate;
use crate::calls::{Admission, CallState};
use crate::site::Run;
use crate::{Effect, Hub};

impl Gate<'_> {
    /// Puts a call to the person and returns its wait, unless they have approved it already.
    pub(crate) fn seek_approval(
        &mut self,
        client: &ClientId,
        run: &Run,
        tool: PageToolView,
        arguments: &str,
    ) -> ToolResult<Option<Admission>> {
        self.outbox.reconcile_now();
        let (client, arguments) = (client.clone(), arguments.to_owned());
        let epoch = self.tabs.get(run.tab).map(|tab| tab.epoch).unwrap_or_default();
        let call = ToolCall { client, tab: run.tab, epoch, frame: run.frame, tool, arguments };
        let earlier =
            self.approvals.iter().find(|it| it.call == call && !self.calls.is_awaited(it.id));
        let id = match earlier.map(|approval| (approval.id, approval.answer)) {
            Some((id, Answer::Open)) => id,
            Some((id, answer)) => {
                self.approvals.take(id);
                return if answer == Answer::No { Err(rejected()) } else { Ok(None) };
            }
            None => {
                let id = CallId(self.ids.next_number());
                self.approvals.add(id, call, self.now)?;
                self.outbox.extend(self.tabs.board(run.tab).map(|_| Effect::Raise(run.tab)));
                id
            }
        };
        Ok(Some(Admission::Wait(CallState::Approving(id), PERSON_PATIENCE)))
    }

    /// A tool that no longer asks has been called, so its late approvals have nothing left to say.
    pub(crate) fn drop_late_approvals(&mut self, client: &ClientId, run: &Run) {
        let is_its = |it: &&Approval| {
            (&it.call.client, it.call.tab, &it.call.tool.key) == (client, run.tab, &run.key)
        };
        let late = self.approvals.iter().filter(is_its).filter(|it| !it.answer.is_open());
        for id in late.map(|approval| approval.id).collect::<Vec<_>>() {
            self.approvals.take(id);
            self.outbox.reconcile_now();
        }
    }

    /// The person's answer.
    pub(super) fn approve(&mut self, id: CallId, yes: bool) {
        let Some((call_id, waiting)) = self.calls.take_first(|call| call.awaits(id)) else {
            return self.approvals.answer_mut(id).into_iter().for_each(|answer| answer.give(yes));
        };
        let Some(Approval { call, .. }) = self.approvals.take(id) else { return };
        let granted = self.grants().granted_tools(&call.client, Some(call.tab));
        let run = (granted.map(|(offered, _)| offered))
            .find(|offered| offered.frame == call.frame && offered.tool.key == call.tool.key)
            .map(Run::from);
        let step = match run {
            _ if !yes => Err(rejected()),
            Some(run) => Ok(self.run(call_id, &call.client, run, call.arguments)),
            None => Err(ToolError::new(
                ErrorCode::PermissionDenied,
                "The tool changed or went away before it could run. Call page_tools_list.",
            )),
        };
        self.take_step(call_id, waiting.caller, step);
    }

    pub(crate) fn drop_void_approvals(&mut self) {
        self.approvals.retain(self.now, |call| {
            let grant = self.access.grant(&call.client, call.tab);
            grant.is_some_and(|grant| grant.choice.tools.access(call.tool.id()).is_some())
                && self.tabs.get(call.tab).is_some_and(|tab| tab.epoch == call.epoch)
        });
    }
}

impl Hub {
    /// "Allow, and don't ask again": a yes to this call, and to the client's others of that tool.
    pub(super) fn stop_asking(&mut self, id: CallId) {
        let Some(approval) = self.session.approvals.get(id) else { return };
        let ToolCall { client, tab, tool, .. } = approval.call.clone();
        let Some(grant) = self.session.access.grant(&client, tab) else { return };
        let (scope, mut choice) = (grant.scope.clone(), grant.choice.clone());
        choice.tools.set(&tool.key, Some(ToolAccess::Allow));
        self.grant(tab, &client, choice, NewSelection::default());
        if let Some(identity) = self.grants().identity_to_remember(&client, tab) {
            self.memory.stop_asking(&identity, &scope, tool.id());
        }
        let same = self.session.approvals.iter().filter(|Approval { call, answer, .. }| {
            (&call.client, call.tab, &call.tool) == (&client, tab, &tool) && answer.is_open()
        });
        for id in same.map(|approval| approval.id).collect::<Vec<_>>() {
            self.gate().approve(id, true);
        }
    }
}
