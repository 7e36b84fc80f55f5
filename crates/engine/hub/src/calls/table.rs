//! The calls that await an answer.

use std::collections::BTreeMap;

use inkgate_access::{Access, ClientId, Grant, ProjectId, Time};
use inkgate_protocol::CallId;

use super::{Call, CallState};
use crate::PortId;

/// Oldest first.
#[derive(Default)]
pub(crate) struct Calls(BTreeMap<CallId, Call>);

impl Calls {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&CallId, &Call)> {
        self.0.iter()
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &Call> {
        self.0.values()
    }

    pub(crate) fn get(&self, id: CallId) -> Option<&Call> {
        self.0.get(&id)
    }

    pub(crate) fn get_mut(&mut self, id: CallId) -> Option<&mut Call> {
        self.0.get_mut(&id)
    }

    pub(crate) fn insert(&mut self, id: CallId, call: Call) {
        self.0.insert(id, call);
    }

    pub(crate) fn remove(&mut self, id: CallId) -> Option<Call> {
        self.0.remove(&id)
    }

    /// Takes out the calls that `wanted` picks.
    pub(crate) fn take(&mut self, wanted: impl Fn(&Call) -> bool) -> Vec<(CallId, Call)> {
        self.0.extract_if(.., |_, call| wanted(call)).collect()
    }

    /// Takes out the oldest call that `wanted` picks.
    pub(crate) fn take_first(&mut self, wanted: impl Fn(&Call) -> bool) -> Option<(CallId, Call)> {
        self.0.extract_if(.., |_, call| wanted(call)).next()
    }

    /// Those of a client, and of the other conversations on its connection.
    pub(super) fn of_connection(&self, client: &ClientId) -> impl Iterator<Item = &Call> {
        self.values().filter(move |call| call.caller.client.belongs_to(client))
    }

    /// Whether a call still waits for this approval.
    pub(crate) fn is_awaited(&self, approval: CallId) -> bool {
        self.values().any(|call| call.awaits(approval))
    }

    pub(crate) fn awaits_run(&self, run: CallId) -> bool {
        // A run for a board has the id of the call that is there.
        self.get(run).is_some_and(|call| matches!(call.state, CallState::AtBoard { .. }))
            || self.values().any(|call| call.awaits_run(run))
    }

    pub(crate) fn is_run_overdue(&self, run: CallId, now: Time) -> bool {
        self.values().any(|call| call.awaits_run(run) && call.deadline <= now)
    }

    /// Moves the deadline of each call that waits for a run.
    pub(crate) fn wait_for_run(&mut self, run: CallId, deadline: impl Fn(Time) -> Time) {
        for call in self.0.values_mut().filter(|call| call.awaits_run(run)) {
            call.deadline = deadline(call.deadline);
        }
    }

    pub(crate) fn next_deadline(&self) -> Option<Time> {
        self.values().map(|call| call.deadline).min()
    }

    /// The grant of a call that is at the board on `port`, if the call may go on.
    pub(crate) fn grant_at_board<'a>(
        &self,
        id: CallId,
        port: PortId,
        access: &'a Access,
    ) -> Option<&'a Grant> {
        match &self.get(id)?.state {
            CallState::AtBoard { granted, port: sent_to, .. } if *sent_to == port => {
                granted.grant(access)
            }
            _ => None,
        }
    }

    /// The check before a save: whether a call's edit may be stored in `project`.
    pub(crate) fn admit_edit(
        &mut self,
        id: CallId,
        port: PortId,
        project: &ProjectId,
        access: &Access,
    ) -> bool {
        let grant = self.grant_at_board(id, port, access);
        let admitted = grant.is_some_and(|grant| grant.scope.project.as_ref() == Some(project));
        if admitted {
            self.set_stored(id, true);
        }
        admitted
    }

    pub(crate) fn edit_failed(&mut self, id: CallId) {
        self.set_stored(id, false);
    }

    fn set_stored(&mut self, id: CallId, value: bool) {
        if let Some(Call { state: CallState::AtBoard { stored, .. }, .. }) = self.get_mut(id) {
            *stored = value;
        }
    }
}
