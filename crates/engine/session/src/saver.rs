//! Getting a board's journal stored, one save at a time.

use inkgate_board::Board;
use inkgate_protocol::board::FromBoard;
use inkgate_protocol::{CallId, Frame};

/// Replaying this much is too quick to be worth a snapshot.
const SMALL_JOURNAL: usize = 256 << 10;
/// What one more record costs a load, as a number of bytes.
const RECORD_COST: usize = 256;

/// Lines on their way to the store.
#[derive(Debug, Default)]
struct Lines {
    text: String,
    /// They start with a snapshot, and take the place of the stored journal.
    replace: bool,
}

impl Lines {
    /// Lines can be many megabytes, and most often follow none, so then they are not copied.
    fn append(&mut self, lines: String) {
        if self.text.is_empty() {
            self.text = lines;
        } else {
            self.text += &lines;
        }
    }
}

/// A save that is sent and not answered.
#[derive(Debug)]
struct Save {
    lines: Lines,
    /// A client's edit, and where it starts in the lines.
    call: Option<(CallId, usize)>,
    name: String,
}

#[derive(Debug)]
pub(crate) struct Saver {
    /// The number of the last stored save.
    sequence: u64,
    waiting: Lines,
    sent: Option<Save>,
    /// The size of the stored snapshot. 0 until the project is first stored.
    snapshot_bytes: usize,
    /// The size of what follows it.
    appended_bytes: usize,
}

impl Saver {
    pub(crate) fn new(sequence: u64, journal: &str) -> Self {
        let snapshot_bytes = journal.split_inclusive('\n').take(2).map(str::len).sum();
        let appended_bytes = journal.len() - snapshot_bytes;
        Self { sequence, waiting: Lines::default(), sent: None, snapshot_bytes, appended_bytes }
    }

    pub(crate) fn sequence(&self) -> u64 {
        self.sequence
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.sent.is_some()
    }

    pub(crate) fn has_waiting(&self) -> bool {
        !self.waiting.text.is_empty()
    }

    /// Takes the board's new lines. A project that nobody has touched is never stored.
    pub(crate) fn collect(&mut self, board: &mut Board) {
        let lines = board.take_unsaved();
        if lines.is_empty() {
            return;
        }
        // A board that never rests still gets its snapshot, at a cost that its edits have paid for.
        if self.snapshot_bytes == 0 || self.has_outgrown(8) {
            self.start_over(board);
        } else {
            self.appended_bytes += lines.len() + RECORD_COST;
            self.waiting.append(lines);
        }
    }

    /// Writes a snapshot if that would make the project quicker to open. For a quiet moment.
    pub(crate) fn compact(&mut self, board: &mut Board) {
        if self.has_outgrown(1) {
            board.take_unsaved();
            self.start_over(board);
        }
    }

    fn has_outgrown(&self, times: usize) -> bool {
        self.appended_bytes > times * self.snapshot_bytes.max(times * SMALL_JOURNAL)
    }

    /// Has the next save replace the stored journal.
    pub(crate) fn start_over(&mut self, board: &Board) {
        self.waiting = Lines { text: board.snapshot(), replace: true };
        (self.snapshot_bytes, self.appended_bytes) = (self.waiting.text.len(), 0);
    }

    /// Sends the waiting lines, and after them the line of a call's edit.
    pub(crate) fn send(&mut self, board: &Board, edit: Option<(CallId, String)>) {
        let mut lines = std::mem::take(&mut self.waiting);
        let call = edit.map(|(call, line)| {
            let start = lines.text.len();
            self.appended_bytes += line.len() + RECORD_COST;
            lines.append(line);
            (call, start)
        });
        self.sent = Some(Save { lines, call, name: board.project().name().to_owned() });
    }

    /// The frame of the unanswered save. It is safe to send again.
    pub(crate) fn frame(&self, board: &Board) -> Option<Frame<FromBoard>> {
        let Save { lines, call, name } = self.sent.as_ref()?;
        let message = FromBoard::Save {
            project: board.identity().project.clone(),
            sequence: self.sequence + 1,
            call: call.map(|(call, _)| call),
            replace: lines.replace,
            name: name.clone(),
        };
        Some(Frame { message, body: lines.text.clone() })
    }

    /// Ends the save with this number, and says whether that is the unanswered one. After a
    /// failure the person's lines wait for the next save, and the call's line is dropped.
    pub(crate) fn acknowledge(&mut self, sequence: u64, stored: bool) -> bool {
        let Some(save) = self.sent.take_if(|_| sequence == self.sequence + 1) else { return false };
        if stored {
            self.sequence = sequence;
        } else if !self.waiting.replace {
            let Save { mut lines, call, .. } = save;
            lines.text.truncate(call.map_or(usize::MAX, |(_, start)| start));
            lines.text += &self.waiting.text;
            self.waiting = lines;
        }
        true
    }
}
