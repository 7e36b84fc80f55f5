//! Moving runs on, with the grant checked before each question and before the reply.

use std::time::Duration;

use inkgate_access::{Permission, TabId, Time};
use inkgate_automation::{Next, Question};
use inkgate_protocol::automation::{FromAutomation, ToAutomation};
use inkgate_protocol::{CallId, ErrorCode, Frame, ToolError, ToolResult, to_json};

use super::fence::script_grant;
use super::receipts::Outcome;
use super::runs::{Run, Stage};
use crate::calls::{Gate, tab_asleep};
use crate::{Effect, PortId};

/// How long a page may take to load far enough for its script.
const SCRIPT_RETURN: Duration = Duration::from_secs(15);
/// A dialog stops the page's scripts, but the word that it has closed may be on its way.
const DIALOG_PATIENCE: Duration = Duration::from_millis(750);

impl Run {
    fn set_answer_deadline(&mut self, has_dialog: bool, now: Time) {
        if let Stage::Asked(_, due) = self.stage {
            self.deadline = Some(if has_dialog { due.min(now + DIALOG_PATIENCE) } else { due });
        }
    }
}

impl Gate<'_> {
    /// Ends the runs that cannot go on, and moves each other as far as it can go.
    pub(crate) fn advance_runs(&mut self) {
        let ids: Vec<_> = self.runs.iter().map(|(id, _)| id).collect();
        for id in ids {
            self.advance_run(id);
        }
    }

    pub(crate) fn advance_run(&mut self, id: CallId) {
        while self.may_go_on(id) && self.take_turn(id).is_some() {}
    }

    /// Ends a run if something is in its way.
    pub(super) fn may_go_on(&mut self, id: CallId) -> bool {
        let Some(run) = self.runs.get(id) else { return false };
        let Some(cause) = self.hindrance(id, run) else { return true };
        self.interrupt_run(id, cause);
        false
    }

    fn hindrance(&self, id: CallId, run: &Run) -> Option<ToolError> {
        let unavailable = |message| Some(ToolError::new(ErrorCode::TabUnavailable, message));
        let Some(tab) = self.tabs.get(run.tab) else { return unavailable("The tab was closed.") };
        let grant = self.access.by_id(&run.grant.0);
        let Some(grant) = grant.filter(|grant| grant.choice.has(Permission::PageRead)) else {
            let what = "that page any longer: the person stopped it, or the tab left the site";
            return Some(self.grants().no_access(&run.client, Some(run.tab), what));
        };
        let is_late = run.deadline.is_some_and(|deadline| deadline <= self.now);
        match run.stage {
            _ if grant.version != run.grant.1 => {
                let message = "The person changed your access during the call.";
                Some(ToolError::new(ErrorCode::PermissionDenied, message))
            }
            // Chromium calls a tab frozen for a moment when it goes back to a page that it had kept.
            _ if tab.asleep && is_late => Some(tab_asleep()),
            Stage::Approving { epoch, .. } => (epoch != tab.epoch || is_late).then(|| {
                let message = "The page changed, or ten minutes passed, before the person's answer \
                    could be used. Read the page again.";
                ToolError::new(ErrorCode::ContextChanged, message)
            }),
            _ if !self.calls.awaits_run(id) => unavailable("The call was cancelled."),
            _ if self.calls.is_run_overdue(id, self.now) => {
                unavailable("The call has used up its time. Send fewer steps.")
            }
            Stage::Asked(..) if is_late && tab.has_dialog() => {
                let message = "The page shows a dialog of its own, such as a confirm, which only the \
                    person can answer. Ask them, then read the page.";
                Some(ToolError::new(ErrorCode::DialogOpen, message))
            }
            Stage::Unsent(_) if is_late => unavailable(
                "Inkgate cannot enter that page. It may still be loading, or be one that the \
                 browser keeps extensions out of, such as a PDF.",
            ),
            _ if is_late => unavailable(
                "The page did not answer in time. It may be busy, or be showing a dialog that the \
                 person has to close.",
            ),
            _ => None,
        }
    }

    /// Takes a run to its next stage, if that has come.
    fn take_turn(&mut self, id: CallId) -> Option<()> {
        let run = self.runs.get(id)?;
        match &run.stage {
            Stage::Queued if self.runs.has_turn(run) => {
                let next = self.runs.get_mut(id)?.job.start();
                self.follow(id, next);
            }
            Stage::Storing(question, Some(write)) if !self.store.is_writing_up_to(*write) => {
                self.await_script(id, question.clone());
            }
            Stage::Unsent(question) => {
                let port = self.tabs.get(run.tab)?.script.port()?;
                let grant = script_grant(self.access.by_id(&run.grant.0)?);
                let next_ref = self.receipts.next_ref(&run.client);
                let message = ToAutomation::Ask { call: id, grant, next_ref };
                let (body, due) = (to_json(question), self.now + question.patience());
                self.outbox.push(Effect::Automation(port, Frame { message, body }));
                let run = self.runs.get_mut(id)?;
                run.stage = Stage::Asked(port, due);
                run.set_answer_deadline(self.tabs.get(run.tab)?.has_dialog(), self.now);
            }
            Stage::Approving { .. } => return self.take_answer(id),
            Stage::Queued | Stage::Storing(..) | Stage::Asked(..) | Stage::Picturing => {
                return None;
            }
        }
        Some(())
    }

    pub(super) fn follow(&mut self, id: CallId, next: Next) {
        let Some(run) = self.runs.get_mut(id) else { return };
        match (next, &run.request) {
            (Next::Ask(question), Some(request)) if question.has_effect() => {
                let message = "Inkgate was restarted during the call. No step is repeated.";
                let error = run.job.interrupted(ToolError::new(ErrorCode::OutcomeUnknown, message));
                let outcome = Outcome { envelope: error.envelope(), grant: None };
                self.receipts.keep(&run.client, request, outcome);
                (run.stage, run.deadline) = (Stage::Storing(question, None), None);
                self.outbox.reconcile_now();
            }
            (Next::Ask(question), _) => self.await_script(id, question),
            (Next::Picture(work), _) => {
                (run.stage, run.deadline) = (Stage::Picturing, None);
                self.outbox.push(Effect::Picture(run.tab, id, work));
            }
            (Next::Approve(steps), _) => self.ask_person(id, steps),
            (Next::Reply(result), _) => self.end_run(id, result, true),
        }
    }

    fn await_script(&mut self, id: CallId, question: Question) {
        let Some(run) = self.runs.get_mut(id) else { return };
        (run.stage, run.deadline) = (Stage::Unsent(question), Some(self.now + SCRIPT_RETURN));
    }

    pub(super) fn hear_script(&mut self, port: PortId, call: CallId, frame: Frame<FromAutomation>) {
        if !self.runs.get(call).is_some_and(|run| run.awaits_answer_on(port))
            || !self.may_go_on(call)
        {
            return;
        }
        if let (FromAutomation::Answer { next_ref, .. }, Some(run)) =
            (frame.message, self.runs.get_mut(call))
        {
            self.receipts.note_refs(&run.client, next_ref);
            let next = run.job.answered(&frame.body);
            self.follow(call, next);
        } else {
            let message = "Inkgate's script failed on this page. Read the page before you go on.";
            self.interrupt_run(call, ToolError::new(ErrorCode::ToolFailed, message));
        }
        self.advance_runs();
    }

    pub(super) fn note_dialog(&mut self, id: TabId, port: PortId, is_open: bool) {
        let Some(tab) = self.tabs.get_mut(id).filter(|tab| tab.has_dialog() != is_open) else {
            return;
        };
        tab.dialog = is_open.then_some(port);
        for run in self.runs.values_mut().filter(|run| run.awaits_answer_on(port)) {
            run.set_answer_deadline(is_open, self.now);
        }
    }

    /// Tells the runs that had asked on a port that its document has gone.
    pub(super) fn document_left(&mut self, port: PortId) {
        let asked = self.runs.iter().filter(|(_, run)| run.awaits_answer_on(port));
        for id in asked.map(|(id, _)| id).collect::<Vec<_>>() {
            if self.may_go_on(id)
                && let Some(run) = self.runs.get_mut(id)
            {
                let next = run.job.document_left();
                self.follow(id, next);
            }
        }
    }

    pub(super) fn interrupt_run(&mut self, id: CallId, cause: ToolError) {
        if let Some(error) = self.runs.get(id).map(|run| run.job.interrupted(cause)) {
            self.end_run(id, Err(error), false);
        }
    }

    fn end_run(&mut self, id: CallId, result: ToolResult<String>, tells_of_page: bool) {
        let Some(run) = self.runs.remove(id) else { return };
        let envelope = result.unwrap_or_else(|error| error.envelope());
        if let Some(request) = &run.request {
            if self.receipts.has(&run.client, request) {
                let (envelope, grant) = (envelope.clone(), tells_of_page.then_some(run.grant));
                self.receipts.keep(&run.client, request, Outcome { envelope, grant });
            }
            let is_abandoned =
                matches!(run.stage, Stage::Approving { .. }) && !self.calls.awaits_run(id);
            if is_abandoned && !run.job.steps_done().is_empty() {
                self.receipts.keep_uncollected(&run.client, request, envelope.clone());
            }
            self.outbox.reconcile_now();
        }
        let steps = run.job.steps_done().into_iter();
        let steps: Vec<_> = steps.map(|it| format!("{} {}", it.action, it.element)).collect();
        for (_, mut call) in self.calls.take(|call| call.awaits_run(id)) {
            call.caller.steps.clone_from(&steps);
            self.answer(&call.caller, envelope.clone());
        }
        if let Some(board) = run.board {
            self.answer_board(board, envelope);
        }
        if let Some(port) = self.tabs.get(run.tab).and_then(|tab| tab.script.port()) {
            self.outbox.push(Effect::Automation(port, ToAutomation::End { call: id }.into()));
        }
    }
}
