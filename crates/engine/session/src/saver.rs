//! Getting a board's journal stored, one save at a time.
//!
//! Lines are stored in order, except that a large one leaves a placeholder and follows in pieces.
//! So a stroke waits for one piece at most, and never for a whole picture or snapshot.

use std::collections::VecDeque;

use inkgate_board::{Board, Line, LineKind, placeholder_line};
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
    content: Content,
    /// Whether it changes the project.
    is_edit: bool,
    /// The name of the project once this is stored.
    name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content {
    Lines,
    /// Lines that are too long to keep others waiting.
    LargeLine,
    /// The line of this call's edit, which is sent only when all before it is stored.
    ClientEdit(CallId),
    /// A snapshot that later lines depend on.
    Base,
    /// A snapshot of what is stored anyway. If it fails, nothing is lost.
    Compaction,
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
    /// Whether stored lines hold history that the person has cleared.
    holds_cleared_history: bool,
}

impl Pending {
    fn new(board: &Board, text: String, content: Content, is_edit: bool) -> Self {
        Self { text, content, is_edit, name: board.project().name().to_owned() }
    }

    fn goes_in_pieces(&self) -> bool {
        matches!(self.content, Content::LargeLine | Content::Compaction)
            && self.text.len() > PIECE_BYTES
    }

    /// What is sent of it in its turn.
    fn save(&self) -> (SaveMode, String) {
        match (self.content, self.goes_in_pieces()) {
            (Content::Compaction, true) => (SaveMode::Append, String::new()),
            (_, true) => (SaveMode::Append, placeholder_line()),
            (Content::Base | Content::Compaction, _) => (SaveMode::Replace, self.text.clone()),
            _ => (SaveMode::Append, self.text.clone()),
        }
    }
}

impl Upload {
    fn piece_end(&self) -> usize {
        self.pending.text.ceil_char_boundary(self.start + PIECE_BYTES)
    }

    fn save(&self) -> (SaveMode, String) {
        let (Pending { text, content, .. }, end) = (&self.pending, self.piece_end());
        let mode = SaveMode::Piece {
            placeholder: self.placeholder,
            index: self.pieces,
            is_last: end == text.len(),
            is_snapshot: *content == Content::Compaction,
        };
        (mode, text[self.start..end].to_owned())
    }
}

impl Saver {
    /// For a board that was just opened from `journal`.
    pub(crate) fn new(board: &Board, sequence: u64, journal: &str) -> Self {
        let snapshot_bytes = journal.split_inclusive('\n').take(3).map(str::len).sum();
        let appended_bytes = journal.len() - snapshot_bytes;
        let stored_name = board.project().name().to_owned();
        Self { sequence, stored_name, snapshot_bytes, appended_bytes, ..Self::default() }
    }

    /// For a new, empty project.
    pub(crate) fn blank(board: &mut Board) -> Self {
        let snapshot = board.snapshot();
        let saver = Self::new(board, 0, &snapshot);
        Self { untouched: Some(Pending::new(board, snapshot, Content::Base, true)), ..saver }
    }

    pub(crate) fn sequence(&self) -> u64 {
        self.sequence
    }

    pub(crate) fn is_sending(&self) -> bool {
        self.sent.is_some()
    }

    pub(crate) fn is_sending_piece(&self) -> bool {
        self.sent == Some(Sent::Upload)
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.pending().next().is_none()
    }

    /// Whether the stored journal is behind the board.
    pub(crate) fn is_behind(&self) -> bool {
        self.pending().any(|it| it.content != Content::Compaction)
    }

    /// Whether it lacks work of the person's. A client's edit counts only once it is stored.
    pub(crate) fn has_unsaved_work(&self) -> bool {
        self.pending().any(|it| it.is_edit && !matches!(it.content, Content::ClientEdit(_)))
    }

    fn pending(&self) -> impl Iterator<Item = &Pending> {
        self.queue.iter().chain(self.uploads.iter().map(|upload| &upload.pending))
    }

    /// Takes the board's new lines.
    pub(crate) fn collect(&mut self, board: &mut Board) {
        for Line { text, kind } in board.take_unsaved() {
            self.holds_cleared_history |= kind == LineKind::HistoryCleared;
            let content =
                if text.len() > PIECE_BYTES { Content::LargeLine } else { Content::Lines };
            self.push(Pending::new(board, text, content, kind == LineKind::Edit));
        }
        // A board that is never idle still gets its snapshot, at a cost that its edits have paid for.
        if self.holds_cleared_history || self.has_outgrown(8) {
            self.compact(board);
        }
    }

    /// Adds a call's edit, which is applied to `board` on probation.
    pub(crate) fn push_client_edit(&mut self, board: &Board, call: CallId, line: String) {
        self.push(Pending::new(board, line, Content::ClientEdit(call), true));
    }

    fn push(&mut self, pending: Pending) {
        self.queue.extend(self.untouched.take());
        self.appended_bytes += pending.text.len() + RECORD_COST;
        let is_unsent = self.queue.len() > usize::from(self.sent == Some(Sent::Queue));
        match self.queue.back_mut().filter(|_| is_unsent && pending.content == Content::Lines) {
            Some(last) if matches!(last.content, Content::Lines | Content::Base) => {
                last.text += &pending.text;
                (last.is_edit, last.name) = (last.is_edit || pending.is_edit, pending.name);
            }
            _ => self.queue.push_back(pending),
        }
    }

    /// Writes a snapshot if that would make the project quicker to open. For a quiet moment.
    pub(crate) fn compact_if_useful(&mut self, board: &mut Board) {
        self.collect(board);
        if self.has_outgrown(1) {
            self.compact(board);
        }
    }

    fn has_outgrown(&self, times: usize) -> bool {
        self.appended_bytes > times * self.snapshot_bytes.max(times * SMALL_JOURNAL)
    }

    fn compact(&mut self, board: &mut Board) {
        // It would remove the placeholder that the rest of some pieces belong to.
        if !self.pending().any(|it| it.goes_in_pieces() || it.content == Content::Compaction) {
            let snapshot = self.snapshot(board, Content::Compaction, false);
            self.queue.push_back(snapshot);
        }
    }

    /// Has the next save replace the stored journal. No save may be unanswered.
    pub(crate) fn start_over(&mut self, board: &mut Board, is_edit: bool) {
        let is_edit = is_edit || self.has_unsaved_work() || board.has_unsaved_edit();
        board.take_unsaved();
        (self.untouched, self.uploads) = Default::default();
        self.queue = [self.snapshot(board, Content::Base, is_edit)].into();
    }

    /// Tries a snapshot in place of lines that could not be stored, since the person may have made
    /// room by deleting a picture and clearing the history.
    pub(crate) fn shed_cleared_history(&mut self, board: &mut Board) {
        if self.holds_cleared_history && !self.is_sending() {
            self.start_over(board, false);
        }
    }

    fn snapshot(&mut self, board: &mut Board, content: Content, is_edit: bool) -> Pending {
        let text = board.snapshot();
        (self.snapshot_bytes, self.appended_bytes) = (text.len(), 0);
        self.holds_cleared_history = false;
        Pending::new(board, text, content, is_edit)
    }

    /// Starts the next save, unless one is unanswered.
    pub(crate) fn send(&mut self, board: &Board) -> Option<Frame<FromBoard>> {
        if self.is_sending() {
            return None;
        }
        let has_gap = self.uploads.iter().any(|it| it.pending.content == Content::LargeLine);
        let may_pass = |it: &&Pending| !(has_gap && matches!(it.content, Content::ClientEdit(_)));
        let in_order = self.queue.front().filter(may_pass).map(|_| Sent::Queue);
        self.sent = in_order.or(self.uploads.front().map(|_| Sent::Upload));
        self.unanswered(board)
    }

    /// The frame of the unanswered save. It is safe to send again.
    pub(crate) fn unanswered(&self, board: &Board) -> Option<Frame<FromBoard>> {
        Some(match self.sent? {
            Sent::Queue => self.frame(board, 1, self.queue.front()?),
            Sent::Upload => {
                let upload = self.uploads.front()?;
                let (mode, body) = upload.save();
                let name = self.stored_name.clone();
                let header = SaveHeader { mode, name, ..self.header(board, 1, &upload.pending) };
                Frame { message: FromBoard::Save(header), body }
            }
        })
    }

    /// The saves that would follow the unanswered one, for a board that will not hear its answer.
    pub(crate) fn remaining(&self, board: &Board) -> Vec<Frame<FromBoard>> {
        let waiting = self.queue.iter().skip(usize::from(self.sent == Some(Sent::Queue)));
        let own = waiting.take_while(|it| !matches!(it.content, Content::ClientEdit(_)));
        let ahead = 1 + u64::from(self.is_sending())..;
        let own = own.filter(|it| it.content != Content::Compaction);
        ahead.zip(own).map(|(ahead, pending)| self.frame(board, ahead, pending)).collect()
    }

    fn frame(&self, board: &Board, ahead: u64, pending: &Pending) -> Frame<FromBoard> {
        let (mode, body) = pending.save();
        let header = SaveHeader { mode, ..self.header(board, ahead, pending) };
        Frame { message: FromBoard::Save(header), body }
    }

    fn header(&self, board: &Board, ahead: u64, pending: &Pending) -> SaveHeader {
        SaveHeader {
            project: board.identity().project.clone(),
            sequence: self.sequence + ahead,
            call: if let Content::ClientEdit(call) = pending.content { Some(call) } else { None },
            mode: SaveMode::Append,
            is_edit: pending.is_edit,
            name: pending.name.clone(),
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
        let is_client_edit = matches!(pending.content, Content::ClientEdit(_));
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
        let is_optional = |pending: &mut Pending| pending.content == Content::Compaction;
        let was_optional = match self.sent.take() {
            Some(Sent::Upload) => {
                self.uploads.pop_front_if(|it| is_optional(&mut it.pending)).is_some()
            }
            _ => self.queue.pop_front_if(is_optional).is_some(),
        };
        if !was_optional {
            self.queue.retain(|it| !matches!(it.content, Content::ClientEdit(_)));
        }
        !was_optional
    }

    /// Whether the next save is a piece, which lines may pass.
    pub(crate) fn has_only_pieces(&self) -> bool {
        self.queue.is_empty()
    }
}
