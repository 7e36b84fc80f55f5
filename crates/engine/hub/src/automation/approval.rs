//! "Ask before each action": putting a run's steps to the person, and carrying out their answer.

use inkgate_access::{NewSelection, TabId};
use inkgate_automation::StepView;
use inkgate_protocol::popup::{CallStage, Prompt};
use inkgate_protocol::{CallId, ErrorCode, ToolError};

use super::runs::{Run, Runs, Stage};
use crate::calls::{BOARD_PATIENCE, Gate};
use crate::consent::{PERSON_PATIENCE, Prompts, QUESTION_LIFETIME};
use crate::{Effect, Hub};

impl Runs {
    /// A tab's oldest run that has no answer.
    pub(crate) fn open_in(&self, tab: TabId) -> Option<(CallId, &Run)> {
        self.iter().find(|(_, run)| {
            run.tab == tab && matches!(run.stage, Stage::Approving { answer: None, .. })
        })
    }

    /// A tab's oldest whose yes came too late, unless the person knows that.
    pub(crate) fn late_in(&self, tab: TabId) -> Option<CallId> {
        let is_late = |run: &Run| {
            matches!(run.stage, Stage::Approving { answer: Some(true), is_dismissed: false, .. })
        };
        self.iter().find(|(_, run)| run.tab == tab && is_late(run)).map(|(id, _)| id)
    }

    /// The person's answer. A no also takes back a yes.
    pub(crate) fn answer(&mut self, id: CallId, yes: bool) {
        if let Some(Run { stage: Stage::Approving { answer, .. }, .. }) = self.get_mut(id) {
            *answer = Some(yes && *answer != Some(false));
        }
    }

    pub(crate) fn dismiss(&mut self, id: CallId) {
        if let Some(Run { stage: Stage::Approving { answer, is_dismissed, .. }, .. }) =
            self.get_mut(id)
        {
            *is_dismissed = answer.is_some();
        }
    }

    /// The person has closed the window with a tab's questions.
    pub(crate) fn refuse_in(&mut self, tab: TabId) {
        for run in self.values_mut().filter(|run| run.tab == tab) {
            if let Stage::Approving { answer, is_dismissed, .. } = &mut run.stage {
                (*answer, *is_dismissed) = (answer.or(Some(false)), true);
            }
        }
    }
}

impl Prompts<'_> {
    pub(crate) fn steps_prompt(self, call: CallId) -> Option<Prompt> {
        let run = self.runs.get(call)?;
        let Stage::Approving { steps, answer, .. } = &run.stage else { return None };
        let stage = CallStage::new(answer.is_some(), self.calls.awaits_run(call));
        let can_stop_asking =
            self.grants.access.by_id(&run.grant.0)?.choice.permissions.asks_first();
        let (client, steps) = (run.client.clone(), steps.clone());
        Some(Prompt::Steps { call, client, steps, stage, can_stop_asking })
    }
}

impl Gate<'_> {
    pub(super) fn ask_person(&mut self, id: CallId, steps: Vec<StepView>) {
        let Some(run) = self.runs.get_mut(id) else { return };
        let epoch = self.tabs.get(run.tab).map(|tab| tab.epoch).unwrap_or_default();
        run.stage = Stage::Approving { steps, epoch, answer: None, is_dismissed: false };
        run.deadline = Some(self.now + QUESTION_LIFETIME);
        // Without a board the question has a window, and the page behind it shows the elements.
        self.outbox.push(Effect::Raise(run.tab));
        self.outbox.reconcile_now();
    }

    /// Goes on with the person's answer once a caller is there for it. A caller waits only so long.
    pub(super) fn take_answer(&mut self, id: CallId) -> Option<()> {
        let run = self.runs.get_mut(id).filter(|_| self.calls.awaits_run(id))?;
        let Stage::Approving { answer, .. } = run.stage else { return None };
        match answer {
            Some(true) => {
                (run.stage, run.deadline) = (Stage::Queued, None);
                let latest = self.now + BOARD_PATIENCE;
                self.calls.wait_for_run(id, |deadline| latest.min(deadline + PERSON_PATIENCE));
                self.outbox.reconcile_now();
                return Some(());
            }
            Some(false) => {
                let message = "The person refused these steps. Ask them before you repeat them.";
                self.interrupt_run(id, ToolError::new(ErrorCode::ReviewRejected, message));
            }
            None => {
                self.calls.wait_for_run(id, |deadline| deadline.min(self.now + PERSON_PATIENCE));
                let message = "The person has not approved these steps yet. Tell them to look at \
                    their browser, then repeat the call with the same steps.";
                let error = run.job.interrupted(ToolError::new(ErrorCode::ReviewPending, message));
                let now = self.now;
                for (_, call) in self.calls.take(|it| it.awaits_run(id) && it.deadline <= now) {
                    self.answer(&call.caller, error.envelope());
                }
            }
        }
        None
    }
}

impl Hub {
    /// "Allow, and don't ask again": a yes to these steps, and no question about later ones.
    pub(crate) fn stop_asking_for_actions(&mut self, id: CallId) {
        let run = self.runs.get(id).filter(|run| matches!(run.stage, Stage::Approving { .. }));
        let grant = run.and_then(|run| {
            self.session.access.by_id(&run.grant.0).filter(|grant| grant.version == run.grant.1)
        });
        let Some(grant) = grant else { return };
        let (client, scope) = (grant.client.clone(), grant.scope.clone());
        let (before, mut choice) = ((grant.id.clone(), grant.version), grant.choice.clone());
        choice.permissions = choice.permissions.asking_first(false);
        if let Some(identity) = self.grants().identity_to_remember(&client, scope.tab) {
            self.memory.stop_asking_for_actions(&identity, &scope);
        }
        let changed = self.grant(scope.tab, &client, choice, NewSelection::default());
        let version = changed.map_or(before.1, |grant| grant.version);
        for run in self.runs.values_mut().filter(|run| run.grant == before) {
            run.grant.1 = version;
            run.job.stop_asking();
        }
        self.runs.answer(id, true);
    }
}
