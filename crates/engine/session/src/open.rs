//! An open project: its board, its saves, and the one call that is under way.

use std::collections::VecDeque;
use std::rc::Rc;

use inkgate_access::BoardGrant;
use inkgate_anchor::{PageQuestion, PageReport};
use inkgate_board::{Board, Proposal, Staged};
use inkgate_protocol::activity::Edited;
use inkgate_protocol::board::{FromBoard, ProjectKind, SaveFailure, ToBoard, Verdict};
use inkgate_protocol::{CallId, ErrorCode, Frame, ToolError, ToolResult};
use inkgate_render::Fonts;
use inkgate_tools::{Continuation, Inquiry};

use crate::Progress;
use crate::calls::{Call, Turn, stopped};
use crate::reviews::{Review, Reviews};
use crate::saver::Saver;

pub(crate) struct Open {
    pub(crate) board: Board,
    pub(crate) saver: Saver,
    pub(crate) reviews: Reviews,
    pub(crate) outbox: Vec<Frame<FromBoard>>,
    /// Why the last save of the person's work failed.
    pub(crate) save_error: Option<String>,
    fonts: Rc<Fonts>,
    running: Option<(Call, Running)>,
    /// The selection, the title and the proposal, as the background last heard of them.
    told: [Option<FromBoard>; 3],
    /// After a failure, the next save waits for [`Open::idle`].
    holding_back: bool,
}

enum Running {
    Saving(Box<Staged>),
    Paused(Continuation),
    /// The question is there until someone takes it to the web page.
    Asking(Option<PageQuestion>, Inquiry),
}

impl Open {
    pub(crate) fn new(board: Board, saver: Saver, fonts: Rc<Fonts>) -> Self {
        Self {
            board,
            saver,
            reviews: Reviews::default(),
            outbox: Vec::new(),
            save_error: None,
            fonts,
            running: None,
            told: Default::default(),
            holding_back: false,
        }
    }

    pub(crate) fn is_staging(&self) -> bool {
        matches!(self.running, Some((_, Running::Saving(_))))
    }

    pub(crate) fn is_paused(&self) -> bool {
        matches!(self.running, Some((_, Running::Paused(_))))
    }

    pub(crate) fn has_unsaved(&self) -> bool {
        self.saver.is_busy() || self.saver.has_waiting()
    }

    /// A new background knows nothing of what the last one was told.
    pub(crate) fn reconnect(&mut self) {
        self.running.take_if(|(_, running)| !matches!(running, Running::Saving(_)));
        self.told = Default::default();
        self.outbox.extend(self.saver.frame(&self.board));
    }

    pub(crate) fn idle(&mut self) {
        self.holding_back = false;
        if self.running.is_none() {
            self.saver.compact(&mut self.board);
        }
    }

    /// Passes on what the person has done, and what waits for them.
    pub(crate) fn flush(&mut self, may_save: bool) {
        let focus = self.board.focus();
        let cells = focus.cells().map(|cells| [cells.width, cells.height]);
        let project = self.board.project();
        let kind = if project.is_slides() { ProjectKind::Slides } else { ProjectKind::Freeform };
        let news = [
            FromBoard::Selection { objects: focus.objects().len(), cells },
            FromBoard::Title { name: project.name().to_owned(), kind },
            FromBoard::Proposal { proposal: self.reviews.announcement() },
        ];
        for (told, now) in self.told.iter_mut().zip(news) {
            if told.as_ref() != Some(&now) {
                self.outbox.push(told.insert(now).clone().into());
            }
        }
        self.collect_lines();
        if may_save && self.saver.has_waiting() && !self.saver.is_busy() && !self.holding_back {
            self.save(None);
        }
    }

    pub(crate) fn set_grants(&mut self, grants: &[BoardGrant]) {
        self.board.set_grants(grants);
        self.reviews.keep_only(grants);
    }

    /// Starts a client's call.
    pub(crate) fn call(
        &mut self,
        id: CallId,
        grant: BoardGrant,
        tool: &str,
        json: String,
    ) -> Progress {
        self.board.admit(&grant);
        match Call::new(id, grant, tool, json) {
            Err(error) => self.outbox.push(reply(id, error.envelope(), None)),
            Ok(call) => match (self.reviews.collect(&call), self.reviews.earlier(&call)) {
                (Some(outcome), _) => self.answer(&call, outcome, None),
                (_, Some(proposal)) => self.await_review(id, proposal),
                _ => return self.advance(call, None),
            },
        }
        Progress::Worked
    }

    /// Carries out the person's answer to a proposal, as the call `id`. An accepted one runs
    /// again, under the grant and on the board as they are now.
    pub(crate) fn verdict(&mut self, id: CallId, grant: BoardGrant, verdict: Verdict) -> Progress {
        self.board.admit(&grant);
        let review =
            self.reviews.decide(verdict.proposal).filter(|it| it.call.grant.id == grant.id);
        let Some(Review { mut call, proposal }) = review else {
            self.outbox.push(reply(id, stopped().envelope(), None));
            return Progress::Worked;
        };
        (call.id, call.grant, call.unattended) = (id, grant, verdict.unattended);
        if verdict.accepted {
            call.accepted = true;
            self.advance(call, None)
        } else {
            self.take_turn(Turn::Edits(proposal.into_rejection().into()), call)
        }
    }

    pub(crate) fn take_question(&mut self) -> Option<(CallId, PageQuestion)> {
        let (call, Running::Asking(question, _)) = self.running.as_mut()? else { return None };
        Some((call.id, question.take()?))
    }

    pub(crate) fn hear_page(&mut self, id: CallId, report: ToolResult<PageReport>) {
        self.running = match self.running.take() {
            Some((call, Running::Asking(_, inquiry))) if call.id == id => {
                Some((call, Running::Paused(inquiry(report))))
            }
            other => other,
        };
    }

    /// Goes on with a call that paused, if there is one.
    pub(crate) fn resume(&mut self, waiting: &VecDeque<Frame<ToBoard>>) -> Option<Progress> {
        if matches!(self.running, Some((_, Running::Asking(..)))) {
            return Some(Progress::Idle);
        }
        let paused = self.running.take_if(|(_, running)| matches!(running, Running::Paused(_)));
        let (call, Running::Paused(rest)) = paused? else { return None };
        // Frames keep their order, but long work need not go on once its end is known.
        Some(match waiting.iter().any(|frame| call.is_ended_by(&frame.message)) {
            true => self.take_turn(Turn::Answered(stopped().envelope()), call),
            false => self.advance(call, Some(rest)),
        })
    }

    fn advance(&mut self, mut call: Call, rest: Option<Continuation>) -> Progress {
        let turn = call.advance(&mut self.board, &self.fonts, rest);
        self.take_turn(turn, call)
    }

    fn take_turn(&mut self, turn: Turn, call: Call) -> Progress {
        let needs_review = call.grant.permissions.review && !call.accepted;
        match turn {
            Turn::Answered(envelope) => self.answer(&call, envelope, None),
            Turn::Edits(proposal) if needs_review && !proposal.edit().is_empty() => {
                self.propose(call, proposal);
            }
            Turn::Edits(proposal) => self.stage(call, *proposal),
            Turn::Asks(question, inquiry) => {
                self.running = Some((call, Running::Asking(Some(question), inquiry)));
            }
            Turn::Paused(rest) => {
                self.running = Some((call, Running::Paused(rest)));
                return Progress::Yield;
            }
        }
        Progress::Worked
    }

    fn propose(&mut self, call: Call, proposal: Box<Proposal>) {
        if let Err(error) = self.reviews.check_room(&call) {
            return self.answer(&call, error.envelope(), None);
        }
        self.await_review(call.id, call.id);
        self.reviews.add(Review { call, proposal });
    }

    fn await_review(&mut self, call: CallId, proposal: CallId) {
        self.outbox.push(FromBoard::Reviewing { call, proposal }.into());
    }

    fn stage(&mut self, call: Call, proposal: Proposal) {
        // Earlier lines go first, and a snapshot must not hold a staged edit.
        self.collect_lines();
        match self.board.stage(proposal) {
            Ok(staged) => {
                self.save(Some((call.id, staged.line())));
                self.running = Some((call, Running::Saving(staged.into())));
            }
            Err(error) => self.answer(&call, error.envelope(), None),
        }
    }

    fn collect_lines(&mut self) {
        if self.board.is_read_only() {
            self.board.take_unsaved();
        }
        self.saver.collect(&mut self.board);
    }

    fn save(&mut self, edit: Option<(CallId, String)>) {
        self.saver.send(&self.board, edit);
        self.outbox.extend(self.saver.frame(&self.board));
    }

    pub(crate) fn saved(&mut self, sequence: u64, failure: Option<SaveFailure>) {
        if !self.saver.acknowledge(sequence, failure.is_none()) {
            return;
        }
        let staged = self.running.take_if(|(_, running)| matches!(running, Running::Saving(_)));
        let error = match (&failure, &staged) {
            (None | Some(SaveFailure::Missing), _) | (Some(SaveFailure::Refused), Some(_)) => None,
            (Some(SaveFailure::Refused), None) => Some("another tab has this project open".into()),
            (Some(SaveFailure::Storage(reason)), _) => Some(reason.clone()),
        };
        self.save_error = error.filter(|_| self.saver.has_waiting());
        self.holding_back = self.save_error.is_some();
        let is_missing = failure == Some(SaveFailure::Missing);
        match (staged, failure) {
            (Some((call, Running::Saving(staged))), None) => {
                let (envelope, edited) = self.board.confirm(*staged);
                self.answer(&call, envelope, edited);
            }
            (Some((call, Running::Saving(staged))), Some(failure)) => {
                self.board.abandon(*staged);
                self.answer(&call, unstored(failure).envelope(), None);
            }
            _ => {}
        }
        if is_missing {
            self.board.take_unsaved();
            self.saver.start_over(&self.board);
        }
    }

    fn answer(&mut self, call: &Call, envelope: String, edited: Option<Edited>) {
        if call.unattended {
            self.reviews.keep_outcome(call, envelope.clone());
        }
        self.outbox.push(reply(call.id, envelope, edited));
    }
}

pub(crate) fn reply(call: CallId, body: String, edited: Option<Edited>) -> Frame<FromBoard> {
    Frame { message: FromBoard::Reply { call, edited }, body }
}

fn unstored(failure: SaveFailure) -> ToolError {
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
