//! "Ask before each action": putting a run's steps to the person, and carrying out their answer.

use inkgate_access::{NewSelection, TabId};
use inkgate_automation::StepView;
use inkgate_protocol::popup::Prompt;
use inkgate_protocol::{CallId, ErrorCode, ToolError};

use super::runs::{Run, Runs, Stage};
use crate::calls::{BOARD_PATIENCE, Gate};
use crate::consent::{Answer, PERSON_PATIENCE, Prompts, QUESTION_LIFETIME};
use crate::{Effect, Hub};

impl Run {
    fn answer(&self) -> Option<Answer> {
        if let Stage::Approving { answer, .. } = self.stage { Some(answer) } else { None }
    }

    fn answer_mut(&mut self) -> Option<&mut Answer> {
        if let Stage::Approving { answer, .. } = &mut self.stage { Some(answer) } else { None }
    }
}

impl Runs {
    /// A tab's oldest run whose answer is such.
    pub(crate) fn asking_in(&self, tab: TabId, is: fn(Answer) -> bool) -> Option<(CallId, &Run)> {
        self.iter().find(|(_, run)| run.tab == tab && run.answer().is_some_and(is))
    }

    pub(crate) fn answer_mut(&mut self, id: CallId) -> Option<&mut Answer> {
        self.get_mut(id)?.answer_mut()
    }

    /// The person has closed the window with a tab's questions.
    pub(crate) fn refuse_in(&mut self, tab: TabId) {
        let here = self.values_mut().filter(|run| run.tab == tab);
        here.filter_map(Run::answer_mut).for_each(Answer::close_window);
    }
}

impl Prompts<'_> {
    pub(crate) fn steps_prompt(self, call: CallId) -> Option<Prompt> {
        let run = self.runs.get(call)?;
        let Stage::Approving { steps, answer, .. } = &run.stage else { return None };
        let stage = answer.stage(self.calls.awaits_run(call));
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
        run.stage = Stage::Approving { steps, epoch, answer: Answer::Open };
        run.deadline = Some(self.now + QUESTION_LIFETIME);
        // Without a board the question has a window, and the page behind it shows the elements.
        self.outbox.push(Effect::Raise(run.tab));
        self.outbox.reconcile_now();
    }

    /// Goes on with the person's answer once a caller is there for it. A caller waits only so long.
    pub(super) fn take_answer(&mut self, id: CallId) -> Option<()> {
        let run = self.runs.get_mut(id).filter(|_| self.calls.awaits_run(id))?;
        match run.answer()? {
            Answer::Yes { .. } => {
                (run.stage, run.deadline) = (Stage::Queued, None);
                let latest = self.now + BOARD_PATIENCE;
                self.calls.wait_for_run(id, |deadline| latest.min(deadline + PERSON_PATIENCE));
                self.outbox.reconcile_now();
                return Some(());
            }
            Answer::No => {
                let message = "The person refused these steps. Ask them before you repeat them.";
                self.interrupt_run(id, ToolError::new(ErrorCode::ReviewRejected, message));
            }
            Answer::Open => {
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
        let run = self.runs.get(id).filter(|run| run.answer().is_some());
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
        self.runs.answer_mut(id).into_iter().for_each(|answer| answer.give(true));
    }
}
