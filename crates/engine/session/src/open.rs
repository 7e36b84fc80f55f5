//! An open project: its board, its saves, and the one call that is under way.

use std::collections::VecDeque;
use std::rc::Rc;

use inkgate_access::BoardGrant;
use inkgate_anchor::PageReport;
use inkgate_board::{Board, Proposal, Review, Staged};
use inkgate_diagram::ChartSource;
use inkgate_protocol::activity::Edited;
use inkgate_protocol::board::{
    FromBoard, PageRequest, ProjectKind, SaveFailure, Storage, ToBoard, Verdict,
};
use inkgate_protocol::{CallId, ErrorCode, Frame, ToolError, ToolResult, failure_code};
use inkgate_render::Fonts;
use inkgate_tools::{ChartAnswer, Continuation};

use crate::Progress;
use crate::calls::{Call, Turn, not_applied, stopped};
use crate::file::{FileLink, Urgency};
use crate::mail::Correspondence;
use crate::saver::Saver;
use crate::source::Source;

pub(crate) struct Open {
    pub(crate) board: Board,
    pub(crate) saver: Saver,
    pub(crate) storage: Storage,
    pub(crate) outbox: Vec<Frame<FromBoard>>,
    pub(crate) correspondence: Correspondence,
    pub(crate) source: Source,
    /// The file that the project is also saved to.
    pub(crate) file: Option<FileLink>,
    /// Why the last save failed, for as long as the stored journal is behind.
    save_error: Option<String>,
    fonts: Rc<Fonts>,
    running: Option<(Call, Running)>,
    /// Why the proposal that the person accepted last changed nothing.
    pub(crate) not_applied: Option<String>,
    /// The coverage, the title, the proposal, the undone edits and the notes, as the background last
    /// heard of them.
    told: [Option<FromBoard>; 5],
    /// After a failure, that save is tried again only at [`Open::idle`].
    retry: Retry,
    /// Whether a private project was kept in the memory of a background that has stopped.
    is_forgotten: bool,
}

/// What waits for the next try.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Retry {
    Nothing,
    /// Large text did not fit, and small lines still may.
    Pieces,
    Everything,
}

enum Running {
    Saving(Box<Staged>),
    Paused(Continuation),
    Asking(Question<PageRequest, ToolResult<PageReport>>),
    LayingOut(Question<ChartSource, ChartAnswer>),
}

/// What a call waits for from outside the session.
struct Question<Request, Answer> {
    /// It is there until someone takes it to where the answer is.
    request: Option<Request>,
    then: Box<dyn FnOnce(Answer) -> Continuation>,
}

impl<Request, Answer> Question<Request, Answer> {
    fn new(request: Request, then: Box<dyn FnOnce(Answer) -> Continuation>) -> Self {
        Self { request: Some(request), then }
    }

    fn answered(self, answer: Answer) -> Running {
        Running::Paused((self.then)(answer))
    }
}

impl Open {
    pub(crate) fn new(board: Board, saver: Saver, storage: Storage, fonts: Rc<Fonts>) -> Self {
        Self {
            board,
            saver,
            storage,
            outbox: Vec::new(),
            correspondence: Correspondence::default(),
            source: Source::default(),
            file: None,
            save_error: None,
            fonts,
            running: None,
            not_applied: None,
            told: Default::default(),
            retry: Retry::Nothing,
            is_forgotten: false,
        }
    }

    pub(crate) fn is_staging(&self) -> bool {
        matches!(self.running, Some((_, Running::Saving(_))))
    }

    pub(crate) fn is_paused(&self) -> bool {
        matches!(self.running, Some((_, Running::Paused(_) | Running::LayingOut(_))))
    }

    /// Whether the store lacks any of the person's work.
    pub(crate) fn has_unsaved_work(&self) -> bool {
        self.saver.has_unsaved_work() || self.board.has_unsaved_edit()
    }

    /// Whether leaving the project would lose work, as leaving any private drawing does.
    pub(crate) fn holds_only_copy(&self) -> bool {
        self.has_unsaved_work()
            || (self.storage == Storage::Private && !self.board.project().is_blank())
    }

    /// Why the person's work is not stored, if a save has failed.
    pub(crate) fn save_error(&self) -> Option<&String> {
        self.save_error.as_ref().filter(|_| self.has_unsaved_work())
    }

    /// Whether saves are under way that calls and a change of project should wait for.
    pub(crate) fn is_saving(&self) -> bool {
        self.is_staging()
            || (self.saver.is_behind() && (self.saver.is_sending() || self.retry == Retry::Nothing))
    }

    /// The proposal that the person is shown. A live view leaves that to the tab that edits.
    pub(crate) fn review(&self) -> Option<&Review> {
        self.board.review().filter(|_| self.storage != Storage::OtherTab)
    }

    /// A new background knows nothing of what the last one was told.
    pub(crate) fn reconnect(&mut self) {
        self.running.take_if(|(_, running)| !matches!(running, Running::Saving(_)));
        self.told = Default::default();
        self.file.iter_mut().for_each(FileLink::reconnect);
        self.outbox.extend(self.saver.unanswered(&self.board));
        self.is_forgotten = self.storage == Storage::Private && self.saver.sequence() > 0;
    }

    pub(crate) fn idle(&mut self) {
        if self.running.is_none() && !self.board.is_read_only() {
            self.correspondence.add_replies(&mut self.board);
            self.flush_file(Urgency::Quiet);
            self.collect_lines();
            match self.retry {
                Retry::Nothing => self.saver.compact_if_useful(&mut self.board),
                _ => self.saver.shed_cleared_history(&mut self.board),
            }
        }
        self.retry = Retry::Nothing;
        self.saver.is_quiet = true;
    }

    /// Passes on what the person has done, and what waits for them.
    pub(crate) fn flush(&mut self, is_leaving: bool) {
        self.flush_file(if is_leaving { Urgency::Leaving } else { Urgency::Usual });
        let coverage = self.board.coverage();
        let project = self.board.project();
        let kind = if project.is_slides() { ProjectKind::Slides } else { ProjectKind::Freeform };
        let news = [
            FromBoard::Coverage(coverage),
            FromBoard::Title { name: project.name().to_owned(), kind },
            FromBoard::Proposal { proposal: self.review().map(Review::summary) },
            FromBoard::Undone { operations: self.board.undone().to_vec() },
        ];
        // The background lets go of a reply once it is reported.
        let report = (!self.has_unsaved_work()).then(|| self.correspondence.report(&self.board));
        let notes = report.flatten().map(|report| FromBoard::Notes {
            project: self.board.identity().project.clone(),
            report,
        });
        for (told, now) in self.told.iter_mut().zip(news.into_iter().chain(notes)) {
            if told.as_ref() != Some(&now) {
                self.outbox.push(told.insert(now).clone().into());
            }
        }
        self.collect_lines();
        if !self.saver.is_sending() && std::mem::take(&mut self.is_forgotten) {
            self.saver.start_over(&mut self.board, false);
        }
        self.save();
    }

    /// An edit on probation has not passed the gate, and must not reach the file.
    pub(crate) fn flush_file(&mut self, urgency: Urgency) {
        if !self.is_staging()
            && let Some(file) = &mut self.file
        {
            self.outbox.extend(file.flush(&mut self.board, urgency));
        }
    }

    /// Starts a client's call.
    pub(crate) fn call(
        &mut self,
        id: CallId,
        grant: BoardGrant,
        tool: &str,
        json: String,
    ) -> Progress {
        self.saver.is_quiet = false;
        self.board.admit(&grant);
        match Call::new(id, grant, tool, json) {
            Err(error) => self.outbox.push(reply(id, error.envelope(), None)),
            Ok(call) => {
                let key = call.tool.edits().then(|| call.key());
                if let Some(outcome) = key.as_ref().and_then(|key| self.board.take_outcome(key)) {
                    self.answer_edit(&call, outcome, None);
                } else if let Some(proposal) = key.and_then(|key| self.board.review_of(&key)) {
                    self.await_review(id, proposal);
                } else {
                    return self.advance(call, None);
                }
            }
        }
        Progress::Worked
    }

    /// Carries out the person's answer to a proposal, as the call `id`. An accepted one runs
    /// again, under the grant and on the board as they are now.
    pub(crate) fn verdict(&mut self, id: CallId, grant: BoardGrant, verdict: Verdict) -> Progress {
        self.board.admit(&grant);
        self.not_applied = None;
        let review = self.board.take_review(verdict.proposal);
        let review = review.filter(|review| review.proposed_by.grant == grant.id);
        let name = grant.client_name.clone();
        match review.ok_or_else(stopped).and_then(|it| Call::decided(id, grant, it, verdict)) {
            Ok((call, _)) if verdict.accepted => self.advance(call, None),
            Ok((call, proposal)) => {
                self.take_turn(Turn::Edits(proposal.into_rejection().into()), call)
            }
            Err(error) => {
                self.not_applied = verdict.accepted.then(|| not_applied(&name, &error.envelope()));
                self.outbox.push(reply(id, error.envelope(), None));
                Progress::Worked
            }
        }
    }

    pub(crate) fn take_question(&mut self) -> Option<(CallId, PageRequest)> {
        let (call, Running::Asking(question)) = self.running.as_mut()? else { return None };
        Some((call.id, question.request.take()?))
    }

    pub(crate) fn take_chart(&mut self) -> Option<(CallId, ChartSource)> {
        let (call, Running::LayingOut(question)) = self.running.as_mut()? else { return None };
        Some((call.id, question.request.take()?))
    }

    pub(crate) fn awaits_chart(&self, id: CallId) -> bool {
        matches!(&self.running, Some((call, Running::LayingOut(_))) if call.id == id)
    }

    pub(crate) fn hear_page(&mut self, id: CallId, report: ToolResult<PageReport>) {
        self.hear(id, |running| match running {
            Running::Asking(question) => question.answered(report),
            other => other,
        });
    }

    pub(crate) fn hear_chart(&mut self, id: CallId, answer: ChartAnswer) {
        self.hear(id, |running| match running {
            Running::LayingOut(question) => question.answered(answer),
            other => other,
        });
    }

    /// An answer for a call that has ended is dropped.
    fn hear(&mut self, id: CallId, answer: impl FnOnce(Running) -> Running) {
        if let Some((call, running)) = self.running.take_if(|(call, _)| call.id == id) {
            self.running = Some((call, answer(running)));
        }
    }

    /// Goes on with a call that paused, if there is one.
    pub(crate) fn resume(&mut self, waiting: &VecDeque<Frame<ToBoard>>) -> Option<Progress> {
        let (call, running) = self.running.take_if(|(_, it)| !matches!(it, Running::Saving(_)))?;
        // Frames keep their order, but long work need not go on once its end is known.
        let is_ended = waiting.iter().any(|frame| call.is_ended_by(&frame.message));
        Some(match running {
            Running::Paused(_) | Running::LayingOut(_) if is_ended => {
                self.take_turn(Turn::Answered(stopped().envelope()), call)
            }
            Running::Paused(rest) => self.advance(call, Some(rest)),
            running => {
                self.running = Some((call, running));
                Progress::Idle
            }
        })
    }

    fn advance(&mut self, mut call: Call, rest: Option<Continuation>) -> Progress {
        let turn = call.advance(&self.board, &self.fonts, rest);
        self.take_turn(turn, call)
    }

    fn take_turn(&mut self, turn: Turn, call: Call) -> Progress {
        let needs_review = call.grant.permissions.review && !call.accepted;
        match turn {
            Turn::Answered(envelope) => self.answer(&call, envelope, None),
            Turn::Repeated(envelope) => self.answer_edit(&call, envelope, None),
            Turn::Read(reading) => {
                let envelope = self.board.deliver(reading);
                self.answer(&call, envelope, None);
            }
            Turn::Edits(proposal) if needs_review && !proposal.edit().is_empty() => {
                self.propose(call, *proposal);
            }
            Turn::Edits(proposal) => self.stage(call, *proposal),
            Turn::Asks(question, inquiry) => {
                self.running = Some((call, Running::Asking(Question::new(question, inquiry))));
            }
            Turn::LaysOut(source, then) => {
                self.running = Some((call, Running::LayingOut(Question::new(source, then))));
            }
            Turn::Paused(rest) => {
                self.running = Some((call, Running::Paused(rest)));
                return Progress::Yield;
            }
        }
        Progress::Worked
    }

    fn propose(&mut self, call: Call, proposal: Proposal) {
        let id = call.id;
        match self.board.add_review(call.into_review(proposal)) {
            Ok(()) => self.await_review(id, id),
            Err(error) => self.outbox.push(reply(id, error.envelope(), None)),
        }
    }

    fn await_review(&mut self, call: CallId, proposal: CallId) {
        self.outbox.push(FromBoard::Reviewing { call, proposal }.into());
    }

    fn stage(&mut self, call: Call, proposal: Proposal) {
        // Earlier lines go first, and a snapshot must not hold a staged edit.
        self.collect_lines();
        match self.board.stage(proposal) {
            Ok(staged) => {
                if let Some(Err(error)) =
                    self.file.as_ref().map(|file| file.admit(self.board.project()))
                {
                    self.board.abandon(staged);
                    return self.answer(&call, error.envelope(), None);
                }
                self.saver.push_client_edit(&self.board, call.id, staged.line());
                self.retry = Retry::Nothing;
                self.save();
                self.running = Some((call, Running::Saving(staged.into())));
            }
            Err(error) => self.answer(&call, error.envelope(), None),
        }
    }

    fn collect_lines(&mut self) {
        if self.board.is_read_only() {
            self.board.take_unsaved();
            return;
        }
        self.saver.collect(&mut self.board);
    }

    fn save(&mut self) {
        let waits = match self.retry {
            Retry::Nothing => false,
            Retry::Pieces => self.saver.has_only_pieces(),
            Retry::Everything => true,
        };
        if !waits {
            self.outbox.extend(self.saver.send(&self.board));
        }
    }

    pub(crate) fn saved(&mut self, sequence: u64, failure: Option<SaveFailure>) {
        if !self.saver.awaits(sequence) {
            return;
        }
        match failure {
            None => self.stored(),
            Some(failure) => self.not_stored(failure),
        }
        self.save_error.take_if(|_| !self.saver.is_behind());
        self.save();
    }

    fn stored(&mut self) {
        if self.saver.stored()
            && let Some((call, staged)) = self.take_staged()
        {
            let (envelope, edited) = self.board.confirm(staged);
            self.answer_edit(&call, envelope, edited);
        }
    }

    fn not_stored(&mut self, failure: SaveFailure) {
        let was_piece = self.saver.is_sending_piece();
        if !self.saver.failed() && failure != SaveFailure::Missing {
            return;
        }
        if let Some((call, staged)) = self.take_staged() {
            self.board.abandon(staged);
            self.answer(&call, unstored(&failure).envelope(), None);
        }
        self.save_error = match failure {
            SaveFailure::Missing => return self.saver.start_over(&mut self.board, false),
            SaveFailure::Refused => Some("this tab no longer has the project open".to_owned()),
            SaveFailure::Storage(reason) => Some(reason),
        };
        if self.saver.is_behind() {
            self.retry = if was_piece { Retry::Pieces } else { Retry::Everything };
        }
    }

    fn take_staged(&mut self) -> Option<(Call, Staged)> {
        match self.running.take_if(|(_, running)| matches!(running, Running::Saving(_)))? {
            (call, Running::Saving(staged)) => Some((call, *staged)),
            _ => None,
        }
    }

    /// The project is given up, and the background ends the call that was under way.
    pub(crate) fn stop_call(&mut self) {
        if let Some((_, staged)) = self.take_staged() {
            self.board.abandon(staged);
        }
        self.running = None;
    }

    fn answer(&mut self, call: &Call, envelope: String, edited: Option<Edited>) {
        let reply = self.conclude(call, envelope, edited);
        self.outbox.push(reply);
    }

    /// Answers a call whose edit is stored, once the project's file has it too.
    fn answer_edit(&mut self, call: &Call, envelope: String, edited: Option<Edited>) {
        let reply = self.conclude(call, envelope, edited);
        match self.file.as_mut().filter(|_| failure_code(&reply.body).is_none()) {
            Some(file) => file.hold(reply),
            None => self.outbox.push(reply),
        }
    }

    fn conclude(
        &mut self,
        call: &Call,
        envelope: String,
        edited: Option<Edited>,
    ) -> Frame<FromBoard> {
        if call.accepted && edited.is_none() {
            self.not_applied = Some(not_applied(&call.grant.client_name, &envelope));
        }
        if call.unattended {
            self.board.keep_outcome(call.key(), envelope.clone());
        }
        reply(call.id, envelope, edited)
    }
}

pub(crate) fn reply(call: CallId, body: String, edited: Option<Edited>) -> Frame<FromBoard> {
    Frame { message: FromBoard::Reply { call, edited }, body }
}

fn unstored(failure: &SaveFailure) -> ToolError {
    let message = match failure {
        SaveFailure::Refused => return stopped(),
        SaveFailure::Missing => {
            "Nothing changed: the browser lost its copy of the board, which is \
            being stored anew. Send the edit again."
                .to_owned()
        }
        SaveFailure::Storage(reason) => {
            format!("The edit was not stored, so nothing changed: {reason}. Tell the person.")
        }
    };
    ToolError::new(ErrorCode::StorageFailed, message)
}
