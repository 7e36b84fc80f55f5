//! Getting a board's journal stored, one save at a time.
//!
//! Lines are stored in order, except that a large one leaves a placeholder and follows in pieces.
//! So a stroke does not wait for a whole picture, nor for a snapshot of what is stored anyway.
//! Such a snapshot also gives way to calls and edits, and goes on at the next quiet moment.

use std::collections::VecDeque;

use inkgate_anchor::WebPage;
use inkgate_board::{Board, Line, LineKind};
use inkgate_protocol::board::{FromBoard, SaveHeader, SaveMode};
use inkgate_protocol::{CallId, Frame};

/// Replaying this much is too quick to be worth a snapshot.
const SMALL_JOURNAL: usize = 256 << 10;
/// What one more record costs a load, as a number of bytes.
const RECORD_COST: usize = 256;
/// Longer text goes in pieces of this many bytes.
const PIECE_BYTES: usize = 1 << 20;

/// Text on its way to the store.
#[derive(Debug)]
struct Pending {
    text: String,
    kind: Kind,
    /// Whether it changes the project.
    is_edit: bool,
    /// The name of the project once this is stored.
    name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Lines,
    /// Lines that are too long to keep others waiting.
    LargeLine,
    /// The line of this call's edit, which is sent only when all before it is stored.
    ClientEdit(CallId),
    /// A snapshot that later lines depend on.
    Base,
    /// A snapshot of what is stored anyway.
    Compaction,
    /// The same, to erase the lines of a history that the person has cleared.
    Erasure,
}

/// Large text whose placeholder is stored.
#[derive(Debug)]
struct Upload {
    pending: Pending,
    placeholder: u64,
    /// How many pieces are stored, and where the next one starts.
    pieces: u32,
    start: usize,
}

/// Whose first entry an unanswered save carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sent {
    Queue,
    Upload,
}

#[derive(Debug, Default)]
pub(crate) struct Saver {
    /// The number of the last stored save.
    sequence: u64,
    /// The project's name as of that save.
    stored_name: String,
    /// A new project's first snapshot. One that nobody touches is never stored.
    untouched: Option<Pending>,
    queue: VecDeque<Pending>,
    uploads: VecDeque<Upload>,
    sent: Option<Sent>,
    /// The size of the stored snapshot.
    snapshot_bytes: usize,
    /// The size of what follows it.
    appended_bytes: usize,
    /// Whether an erasure is owed that is not under way.
    must_erase: bool,
    /// Whether no call or edit has come since the last quiet moment.
    pub(crate) is_quiet: bool,
}

impl Pending {
    fn new(board: &Board, text: String, kind: Kind, is_edit: bool) -> Self {
        Self { text, kind, is_edit, name: board.project().name().to_owned() }
    }

    fn is_snapshot(&self) -> bool {
        matches!(self.kind, Kind::Base | Kind::Compaction | Kind::Erasure)
    }

    /// Whether later lines make sense without it, so that it is dropped if it fails. A large line
    /// that is no edit is a proposal, which then just does not outlast a reload.
    fn is_optional(&self) -> bool {
        matches!(self.kind, Kind::Compaction | Kind::Erasure | Kind::LargeLine) && !self.is_edit
    }

    fn goes_in_pieces(&self) -> bool {
        matches!(self.kind, Kind::LargeLine | Kind::Compaction | Kind::Erasure)
            && self.text.len() > PIECE_BYTES
    }

    /// What is sent of it in its turn.
    fn save(&self, board: &Board) -> (SaveMode, String) {
        match self.goes_in_pieces() {
            true if self.is_optional() => (SaveMode::Append, String::new()),
            true => (SaveMode::Append, board.placeholder_line()),
            false if self.is_snapshot() => (SaveMode::Replace, self.text.clone()),
            false => (SaveMode::Append, self.text.clone()),
        }
    }
}

impl Upload {
    fn piece_end(&self) -> usize {
        self.pending.text.ceil_char_boundary(self.start + PIECE_BYTES)
    }

    fn save(&self) -> (SaveMode, String) {
        let (text, end) = (&self.pending.text, self.piece_end());
        let mode = SaveMode::Piece {
            placeholder: self.placeholder,
            index: self.pieces,
            is_last: end == text.len(),
            is_snapshot: self.pending.is_snapshot(),
        };
        (mode, text[self.start..end].to_owned())
    }
}

impl Saver {
    /// For a board that was just opened from a journal of so many bytes.
    pub(crate) fn new(board: &Board, sequence: u64, snapshot_bytes: usize, bytes: usize) -> Self {
        let appended_bytes = bytes - snapshot_bytes;
        let stored_name = board.project().name().to_owned();
        Self { sequence, stored_name, snapshot_bytes, appended_bytes, ..Self::default() }
    }

    /// For a new, empty project.
    pub(crate) fn blank(board: &Board) -> Self {
        let snapshot = board.snapshot();
        let saver = Self::new(board, 0, snapshot.len(), snapshot.len());
        Self { untouched: Some(Pending::new(board, snapshot, Kind::Base, true)), ..saver }
    }

    pub(crate) fn sequence(&self) -> u64 {
        self.sequence
    }

    /// For a live view: another board's save has been taken in.
    pub(crate) fn skip_to(&mut self, sequence: u64) {
        self.sequence = sequence;
    }

    pub(crate) fn is_sending(&self) -> bool {
        self.sent.is_some()
    }

    pub(crate) fn is_sending_piece(&self) -> bool {
        self.sent == Some(Sent::Upload)
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.pending().next().is_none() && !self.must_erase
    }

    /// Whether the stored journal is behind the board.
    pub(crate) fn is_behind(&self) -> bool {
        self.pending().any(|it| !it.is_optional() || it.kind == Kind::Erasure)
    }

    /// Whether it lacks work of the person's. A client's edit counts only once it is stored.
    pub(crate) fn has_unsaved_work(&self) -> bool {
        self.pending().any(|it| it.is_edit && !matches!(it.kind, Kind::ClientEdit(_)))
    }

    fn pending(&self) -> impl Iterator<Item = &Pending> {
        self.queue.iter().chain(self.uploads.iter().map(|upload| &upload.pending))
    }

    /// Takes the board's new lines.
    pub(crate) fn collect(&mut self, board: &mut Board) {
        let mut is_cleared = false;
        for Line { text, kind: line } in board.take_unsaved() {
            is_cleared |= line == LineKind::HistoryCleared;
            let kind = if text.len() > PIECE_BYTES { Kind::LargeLine } else { Kind::Lines };
            self.push(Pending::new(board, text, kind, line == LineKind::Edit));
        }
        self.must_erase |= is_cleared;
        // A board that is never idle still gets its snapshot, at a cost that its edits have paid for.
        if is_cleared || self.has_outgrown(board, 8) {
            self.compact(board);
        }
    }

    /// Adds a call's edit, which is applied to `board` on probation.
    pub(crate) fn push_client_edit(&mut self, board: &Board, call: CallId, line: String) {
        self.push(Pending::new(board, line, Kind::ClientEdit(call), true));
    }

    fn push(&mut self, pending: Pending) {
        self.is_quiet = false;
        self.queue.extend(self.untouched.take());
        self.appended_bytes += pending.text.len() + RECORD_COST;
        let is_unsent = self.queue.len() > usize::from(self.sent == Some(Sent::Queue));
        match self.queue.back_mut().filter(|_| is_unsent && pending.kind == Kind::Lines) {
            Some(last) if matches!(last.kind, Kind::Lines | Kind::Base) => {
                last.text += &pending.text;
                (last.is_edit, last.name) = (last.is_edit || pending.is_edit, pending.name);
            }
            _ => self.queue.push_back(pending),
        }
    }

    /// Writes a snapshot if that would make the project quicker to open. For a quiet moment.
    pub(crate) fn compact_if_useful(&mut self, board: &mut Board) {
        self.collect(board);
        if self.must_erase || self.has_outgrown(board, 1) {
            self.compact(board);
        }
    }

    /// A snapshot holds the history too, so it saves nothing until the journal has more than that.
    fn has_outgrown(&self, board: &Board, times: usize) -> bool {
        self.appended_bytes > times * self.snapshot_bytes.max(times * SMALL_JOURNAL)
            && (self.snapshot_bytes + self.appended_bytes) as u64 > board.weight()
    }

    fn compact(&mut self, board: &mut Board) {
        // It would remove the placeholder that the rest of some pieces belong to.
        if !self.pending().any(|it| it.goes_in_pieces() || it.is_optional()) {
            let kind = if self.must_erase { Kind::Erasure } else { Kind::Compaction };
            let snapshot = self.snapshot(board, kind, false);
            self.queue.push_back(snapshot);
        }
    }

    /// Has the first save store the journal that the board was opened from.
    pub(crate) fn start_with(&mut self, board: &Board, journal: String) {
        self.queue.push_back(Pending::new(board, journal, Kind::Base, true));
    }

    /// Has the next save replace the stored journal. No save may be unanswered.
    pub(crate) fn start_over(&mut self, board: &mut Board, is_edit: bool) {
        let is_edit = is_edit || self.has_unsaved_work() || board.has_unsaved_edit();
        board.take_unsaved();
        (self.untouched, self.uploads) = Default::default();
        self.queue = [self.snapshot(board, Kind::Base, is_edit)].into();
    }

    /// Tries a snapshot in place of lines that could not be stored, since the person may have made
    /// room by deleting a picture and clearing the history.
    pub(crate) fn shed_cleared_history(&mut self, board: &mut Board) {
        let is_owed = self.must_erase || self.pending().any(|it| it.kind == Kind::Erasure);
        if is_owed && !self.is_sending() {
            self.start_over(board, false);
        }
    }

    fn snapshot(&mut self, board: &mut Board, kind: Kind, is_edit: bool) -> Pending {
        board.drop_unused();
        let text = board.snapshot();
        (self.snapshot_bytes, self.appended_bytes) = (text.len(), 0);
        self.must_erase = false;
        Pending::new(board, text, kind, is_edit)
    }

    /// Starts the next save, unless one is unanswered.
    pub(crate) fn send(&mut self, board: &Board) -> Option<Frame<FromBoard>> {
        if self.is_sending() {
            return None;
        }
        let has_gap = self.uploads.iter().any(|it| it.pending.is_edit);
        let may_pass = |it: &&Pending| !(has_gap && matches!(it.kind, Kind::ClientEdit(_)));
        let in_order = self.queue.front().filter(may_pass).map(|_| Sent::Queue);
        self.sent = in_order.or(self.is_piece_due().then_some(Sent::Upload));
        self.unanswered(board)
    }

    fn is_piece_due(&self) -> bool {
        self.uploads.front().is_some_and(|upload| {
            let holds_up_others = self.uploads.len() > 1 || self.must_erase;
            let may_wait = upload.pending.kind == Kind::Compaction && !holds_up_others;
            // A board that is never quiet has waited enough once as much again has been added.
            !may_wait || self.is_quiet || self.appended_bytes > upload.pending.text.len()
        })
    }

    /// The frame of the unanswered save. It is safe to send again.
    pub(crate) fn unanswered(&self, board: &Board) -> Option<Frame<FromBoard>> {
        let (pending, (mode, body), name) = match self.sent? {
            Sent::Queue => self.queue.front().map(|it| (it, it.save(board), &it.name))?,
            Sent::Upload => {
                self.uploads.front().map(|it| (&it.pending, it.save(), &self.stored_name))?
            }
        };
        let header = SaveHeader { mode, name: name.clone(), ..self.header(board, 1, pending) };
        Some(Frame { message: FromBoard::Save(header), body })
    }

    /// The saves that would follow the unanswered one, for a board that will not hear its answer.
    /// A last snapshot has what lines alone may not get stored.
    pub(crate) fn parting(&self, board: &Board, is_failing: bool) -> Vec<Frame<FromBoard>> {
        let waiting = self.queue.iter().skip(usize::from(self.sent == Some(Sent::Queue)));
        let own = waiting.take_while(|it| !matches!(it.kind, Kind::ClientEdit(_)));
        let has_pieces = self.pending().any(|it| it.is_edit && it.goes_in_pieces());
        let is_staging = self.queue.iter().any(|it| matches!(it.kind, Kind::ClientEdit(_)));
        let snapshot = ((is_failing || has_pieces) && !is_staging)
            .then(|| Pending::new(board, board.snapshot(), Kind::Base, true));
        let saves = own.filter(|it| !it.is_optional()).chain(&snapshot);
        let frames = (1 + u64::from(self.is_sending())..).zip(saves).map(|(ahead, pending)| {
            let (mode, body) = pending.save(board);
            let header =
                SaveHeader { mode, is_parting: true, ..self.header(board, ahead, pending) };
            Frame { message: FromBoard::Save(header), body }
        });
        frames.collect()
    }

    fn header(&self, board: &Board, ahead: u64, pending: &Pending) -> SaveHeader {
        SaveHeader {
            project: board.identity().project.clone(),
            sequence: self.sequence + ahead,
            call: if let Kind::ClientEdit(call) = pending.kind { Some(call) } else { None },
            mode: SaveMode::Append,
            is_edit: pending.is_edit,
            is_parting: false,
            name: pending.name.clone(),
            drawn_on: board.drawn_on().map(WebPage::project_stamp),
            pages: board.pages_drawn_on().to_vec(),
        }
    }

    /// Whether this is the number of the unanswered save.
    pub(crate) fn awaits(&self, sequence: u64) -> bool {
        self.is_sending() && sequence == self.sequence + 1
    }

    /// The unanswered save was stored. Returns whether it was a call's edit.
    pub(crate) fn stored(&mut self) -> bool {
        self.sequence += 1;
        if self.sent.take() == Some(Sent::Upload) {
            if let Some(upload) = self.uploads.front_mut() {
                (upload.start, upload.pieces) = (upload.piece_end(), upload.pieces + 1);
            }
            self.uploads.pop_front_if(|upload| upload.start == upload.pending.text.len());
            return false;
        }
        let Some(pending) = self.queue.pop_front() else { return false };
        let is_client_edit = matches!(pending.kind, Kind::ClientEdit(_));
        self.stored_name.clone_from(&pending.name);
        if pending.goes_in_pieces() {
            let placeholder = self.sequence;
            self.uploads.push_back(Upload { pending, placeholder, pieces: 0, start: 0 });
        }
        is_client_edit
    }

    /// The unanswered save was not stored. Returns false if that does not matter. Otherwise the
    /// person's lines wait for the next try, and a call's edit is dropped.
    pub(crate) fn failed(&mut self) -> bool {
        let dropped = match self.sent.take() {
            Some(Sent::Upload) => {
                self.uploads.pop_front_if(|it| it.pending.is_optional()).map(|it| it.pending)
            }
            _ => self.queue.pop_front_if(|it| it.is_optional()),
        };
        match &dropped {
            Some(pending) => self.must_erase |= pending.kind == Kind::Erasure,
            None => self.queue.retain(|it| !matches!(it.kind, Kind::ClientEdit(_))),
        }
        dropped.is_none()
    }

    /// Whether the next save is a piece, which lines may pass.
    pub(crate) fn has_only_pieces(&self) -> bool {
        self.queue.is_empty()
    }
}
