//! The order in which things happen to a board.

use std::collections::VecDeque;
use std::rc::Rc;

use inkgate_anchor::{PageReport, Tracker};
use inkgate_board::{Board, Invalidation, Notice, Proposal};
use inkgate_diagram::ChartSource;
use inkgate_protocol::board::{FromBoard, PageRequest, Storage, ToBoard};
use inkgate_protocol::notes::{PageDialog, SiteMail};
use inkgate_protocol::{CallId, ErrorCode, Frame, ToolError, ToolResult};
use inkgate_render::Fonts;
use inkgate_tools::ChartAnswer;
use smol_str::SmolStr;

use crate::Status;
use crate::loading::{Import, Load};
use crate::open::{Open, reply};
use crate::other_pages::OtherPages;
use crate::page_match::PageMatcher;
use crate::release::Release;
use crate::status::Messages;

/// What [`Session::step`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Something, and there may be more.
    Worked,
    /// Something long. Let the browser deliver the person's input before the next step.
    Yield,
    /// Nothing: it waits for a frame or for the person.
    Idle,
}

/// One board's life in a tab, across the projects that it shows.
pub struct Session {
    ticket: Option<String>,
    pub(crate) fonts: Rc<Fonts>,
    pub(crate) random_id: fn() -> SmolStr,
    pub(crate) open: Option<Open>,
    /// Frames for the open project that wait their turn. They are handled strictly in order.
    pub(crate) inbox: VecDeque<Frame<ToBoard>>,
    outbox: Vec<Frame<FromBoard>>,
    /// The last load that it was sent.
    pub(crate) load: Option<CallId>,
    pub(crate) release: Release,
    pub(crate) import: Option<Import>,
    /// Whether a live view has asked for its journal again.
    pub(crate) is_refreshing: bool,
    /// Whether the extension has been unloaded.
    pub(crate) is_stopped: bool,
    /// How many edits the person has asked for that wait for a file to be read.
    pub(crate) expected_edits: usize,
    /// How many projects it has loaded.
    pub(crate) loads: u64,
    pub(crate) messages: Messages,
    page_matcher: PageMatcher,
    pub(crate) others: OtherPages,
    /// The last that the background sent, for another page that is read later.
    pub(crate) mail: SiteMail,
    pub(crate) mail_revision: u64,
}

impl Session {
    /// A session that has not connected yet.
    pub fn new(ticket: Option<String>, fonts: Rc<Fonts>, random_id: fn() -> SmolStr) -> Self {
        let (open, inbox, outbox, release, import, is_refreshing, messages) = Default::default();
        Self {
            ticket,
            fonts,
            random_id,
            open,
            inbox,
            outbox,
            load: None,
            release,
            import,
            is_refreshing,
            is_stopped: false,
            expected_edits: 0,
            loads: 0,
            messages,
            page_matcher: PageMatcher::default(),
            others: OtherPages::default(),
            mail: SiteMail::default(),
            mail_revision: 0,
        }
    }

    /// The open board.
    pub fn board(&self) -> Option<&Board> {
        self.open.as_ref().map(|open| &open.board)
    }

    /// The edit that waits for the person to accept or reject it.
    pub fn proposal(&self) -> Option<&Proposal> {
        self.open.as_ref()?.review().map(|review| &review.proposal)
    }

    /// Whether a client's edit is waiting to be stored. The person's input waits behind it.
    pub fn is_staging(&self) -> bool {
        self.open.as_ref().is_some_and(Open::is_staging)
    }

    /// The board, for the person to edit, unless it is staging, released or stopped.
    pub fn board_mut(&mut self) -> Option<&mut Board> {
        let closed = self.is_staging()
            || self.release == Release::Done
            || self.is_stopped
            || self.is_rescuing();
        self.open.as_mut().filter(|_| !closed).map(|open| &mut open.board)
    }

    /// Shows each anchored mark at its element, whatever else the board is doing.
    pub fn follow_elements(&mut self, tracker: &Tracker) {
        if let Some(open) = &mut self.open {
            open.board.follow_elements(tracker);
            open.correspondence.forget_seen(&open.board);
        }
        if let Some(answer) = tracker.page().and_then(|page| self.page_matcher.hear(page)) {
            self.send(answer);
        }
    }

    /// Keeps the marks out of the way of the page's open dialogs, whatever else the board is doing.
    pub fn make_way_for(&mut self, dialogs: Vec<PageDialog>) {
        if let Some(open) = &mut self.open {
            open.board.make_way_for(dialogs);
        }
    }

    /// What has to be painted again.
    pub fn take_invalidations(&mut self) -> Vec<Invalidation> {
        self.open.as_mut().map(|open| open.board.take_invalidations()).unwrap_or_default()
    }

    /// Where a client drew last, once.
    pub fn take_notice(&mut self) -> Option<Notice> {
        self.open.as_mut()?.board.take_notice()
    }

    /// What a call wants to know of the web page, once. Later calls wait for [`Session::hear_page`].
    pub fn take_question(&mut self) -> Option<(CallId, PageRequest)> {
        self.open.as_mut()?.take_question()
    }

    /// Takes the web page's answer for a call.
    pub fn hear_page(&mut self, call: CallId, report: ToolResult<PageReport>) {
        if let Some(open) = &mut self.open {
            open.hear_page(call, report);
        }
    }

    /// A chart that a call needs laid out, once. Later calls wait for [`Session::hear_chart`].
    pub fn take_chart(&mut self) -> Option<(CallId, ChartSource)> {
        self.open.as_mut()?.take_chart()
    }

    /// Whether `call` still needs its chart. After Stop, it does not.
    pub fn awaits_chart(&self, call: CallId) -> bool {
        self.open.as_ref().is_some_and(|open| open.awaits_chart(call))
    }

    /// Takes that chart.
    pub fn hear_chart(&mut self, call: CallId, answer: ChartAnswer) {
        if let Some(open) = &mut self.open {
            open.hear_chart(call, answer);
        }
    }

    /// What the person should know.
    pub fn status(&self) -> Status {
        let (open, Messages { storage, load_error, notice, offer }) =
            (self.open.as_ref(), self.messages.clone());
        Status {
            unsaved: open.is_some_and(|open| open.saver.is_behind()),
            file: open.and_then(|open| Some(open.file.as_ref()?.status(&open.board))),
            is_working: open.is_some_and(Open::is_paused),
            save_error: open.and_then(Open::save_error).cloned(),
            must_confirm_leaving: matches!(self.release, Release::Confirming(_)),
            proposal: open.and_then(Open::review).map(|review| review.id),
            loads: self.loads,
            storage,
            load_error,
            notice: open.and_then(|open| open.not_applied.clone()).or(notice),
            offer,
        }
    }

    /// Whether there is anything to store, if only a snapshot.
    pub fn has_saves(&self) -> bool {
        self.open.as_ref().is_some_and(|open| {
            !open.saver.is_idle()
                || open.file.as_ref().is_some_and(|file| file.has_write_to_send(&open.board))
        })
    }

    /// The frames to send.
    pub fn take_outbox(&mut self) -> Vec<Frame<FromBoard>> {
        self.gather_frames();
        std::mem::take(&mut self.outbox)
    }

    /// The saves that are still to come, for a document that is being unloaded and will hear no
    /// answer.
    pub fn last_saves(&self) -> Vec<Frame<FromBoard>> {
        let open = self.open.as_ref().filter(|_| self.release != Release::Done);
        let saves = |open: &Open| open.saver.parting(&open.board, open.save_error().is_some());
        open.map(saves).unwrap_or_default()
    }

    pub(crate) fn send(&mut self, message: FromBoard) {
        self.gather_frames();
        self.outbox.push(message.into());
    }

    pub(crate) fn gather_frames(&mut self) {
        self.outbox.extend(self.open.iter_mut().flat_map(|open| open.outbox.drain(..)));
    }

    /// The link is up, for the first time or after a worker restart.
    pub fn connected(&mut self) {
        // Their callers have been told that the outcome is unknown. Not running them is safest.
        self.inbox
            .retain(|it| !matches!(it.message, ToBoard::Call { .. } | ToBoard::Decided { .. }));
        self.is_refreshing = false;
        // The new background has not asked. A project that is released may have changed since.
        if self.release != Release::Done {
            self.release = Release::NotAsked;
        }
        let open = self.open.as_mut().filter(|_| self.release != Release::Done);
        let load = self.load.filter(|_| open.is_some());
        self.outbox.push(FromBoard::Hello { ticket: self.ticket.clone(), load }.into());
        open.into_iter().for_each(Open::reconnect);
        if let Some(start) = self.import.as_ref().map(|import| import.start) {
            self.send(FromBoard::New { start });
        }
    }

    /// Takes a frame from the background.
    pub fn receive(&mut self, Frame { message, body }: Frame<ToBoard>) {
        let open = self.open.as_mut().filter(|_| self.release != Release::Done);
        match (message, open) {
            (ToBoard::Load { id, project, name, content, sequence, storage }, _) => {
                self.load = Some(id);
                self.load(Load { project, name, content, sequence, storage, journal: body });
            }
            (ToBoard::Release { id, if_unsaved }, _) if self.release != Release::Done => {
                self.release = Release::Asked(id, if_unsaved);
            }
            (ToBoard::Saved { project, sequence, failure }, Some(open)) => {
                if project == open.board.identity().project {
                    open.saved(sequence, failure);
                }
            }
            (ToBoard::Changed { sequence, is_appended }, _) => {
                self.update_view(sequence, is_appended.then_some(&body));
            }
            (ToBoard::TakeOverRefused, _) => {
                let notice = "The other tab has changes that it could not save, so it keeps the \
                    project. Save them to a file there first.";
                self.messages.notice = Some(notice.to_owned());
            }
            (ToBoard::MatchPage { nearby }, _) => {
                let answer = self.page_matcher.answer(nearby);
                self.send(answer);
            }
            (ToBoard::Offer { project, is_taken }, open) => {
                if let Some(open) = open {
                    open.board.set_page_taken(is_taken);
                }
                let shown = self.board().map(|board| &board.identity().project);
                self.messages.offer = (shown != Some(&project)).then_some(project);
            }
            (message, open) => {
                if let (ToBoard::Grants { grants }, Some(open)) = (&message, open) {
                    open.board.capture_at_allow(grants);
                }
                self.inbox.push_back(Frame { message, body });
            }
        }
    }

    /// The person has seen the notice or the error, and declined the other route's board.
    pub fn dismiss(&mut self) {
        if self.open.as_mut().is_some_and(|open| open.not_applied.take().is_some()) {
            return;
        }
        self.messages = Messages { storage: self.messages.storage, ..Messages::default() };
    }

    /// Nothing has happened for a while: a good time to try a failed save again, and to shorten
    /// the journal.
    pub fn idle(&mut self) {
        self.open.iter_mut().for_each(Open::idle);
    }

    /// Does the next piece of work.
    pub fn step(&mut self) -> Progress {
        if self.release == Release::Done {
            return Progress::Idle;
        }
        if let Some(open) = self.open.as_mut().filter(|open| !open.is_staging()) {
            open.flush(matches!(self.release, Release::Asked(..)));
        }
        if let Some(progress) = self.answer_release() {
            return progress;
        }
        if let Some(open) = &mut self.open {
            if open.is_saving() {
                return Progress::Idle;
            }
            if let Some(progress) = open.resume(&self.inbox) {
                return progress;
            }
        }
        self.inbox.pop_front().map_or(Progress::Idle, |frame| self.handle(frame))
    }

    fn handle(&mut self, Frame { message, body }: Frame<ToBoard>) -> Progress {
        match (message, &mut self.open) {
            (ToBoard::Source { name, part }, Some(open)) if open.storage == Storage::Source => {
                open.source.show(&mut open.board, &name, part, &body, &mut self.messages);
                open.outbox.push(FromBoard::SourceShown.into());
            }
            (ToBoard::Rename { name }, Some(open)) => {
                if let Err(why) = open.board.rename(&name) {
                    self.messages.notice =
                        Some(format!("The project was not renamed: {}.", why.reason()));
                }
            }
            (ToBoard::File { message }, Some(Open { board, file: Some(file), .. })) => {
                let notice = file.receive(board, message, &body);
                self.messages.notice = notice.or(self.messages.notice.take());
            }
            (ToBoard::Grants { grants }, Some(open)) => open.board.set_grants(&grants),
            (ToBoard::Notes { mail }, _) => self.receive_mail(mail),
            (ToBoard::Call { call, grant, tool }, Some(open)) => {
                return open.call(call, grant, &tool, body);
            }
            (ToBoard::Decided { call, grant, verdict }, Some(open)) => {
                return open.verdict(call, grant, verdict);
            }
            (ToBoard::Call { call, .. } | ToBoard::Decided { call, .. }, None) => {
                let message = "The board has no project open. Ask the person to open one.";
                let error = ToolError::new(ErrorCode::RuntimeUnavailable, message);
                self.outbox.push(reply(call, error.envelope(), None));
            }
            _ => {}
        }
        Progress::Worked
    }
}
