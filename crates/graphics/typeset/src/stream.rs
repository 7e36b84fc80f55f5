//! A file's text as it grows, at a cost that follows the new text.

use std::sync::Arc;

use inkgate_cells::{CellPoint, CellRect, Grid, GridBuilder, MAX_EDIT_CELLS};

use crate::ansi::Emulator;
use crate::sheet::Sheet;
use crate::{Dictionary, Format, TERMINAL_WIDTH, TypesetError, literal, render_with_dictionary};

/// What is kept fits one edit, with a terminal's screen below it.
const MAX_CELLS: u64 = MAX_EDIT_CELLS - 100_000;
/// A board's view reaches little further.
const MAX_ROWS: i64 = 500_000;
/// So much text is set between two looks at those limits.
const CHUNK_BYTES: usize = 256 << 10;

/// The cells of a text that grows at its end. They are those that [`render`](crate::render) gives for all of the
/// text, until there are too many. Then the older half goes, and the rest moves up.
pub struct Stream {
    text: String,
    /// How much of the text has been set for good.
    done: usize,
    setter: Setter,
    /// The rows that no later text can change, short of clearing them, and how many they are.
    settled: Grid,
    rows: i64,
    /// The first row that has changed since the last update.
    changed_from: i64,
    hides_settled: bool,
    is_cut: bool,
}

enum Setter {
    Raw,
    Ansi(Box<Emulator>),
    /// Later lines can change any earlier one, so all of it is set again.
    Markdown,
}

/// What new text has changed.
#[derive(Debug)]
pub struct Update {
    /// The rows above this one stay as they are.
    pub first_row: i64,
    /// All the cells from that row on.
    pub cells: Grid,
}

impl Setter {
    fn new(format: Format) -> Self {
        match format {
            Format::Raw => Self::Raw,
            Format::Ansi => Self::Ansi(Emulator::new(CellPoint::default(), TERMINAL_WIDTH).into()),
            Format::Markdown => Self::Markdown,
        }
    }
}

impl Stream {
    /// The stream of an empty file of this name.
    pub fn of_file(name: &str) -> Self {
        Self::new(Format::of_file(name, ""), String::new())
    }

    fn new(format: Format, text: String) -> Self {
        let (done, settled, rows, changed_from, hides_settled, is_cut) = Default::default();
        let setter = Setter::new(format);
        Self { text, done, setter, settled, rows, changed_from, hides_settled, is_cut }
    }

    /// How it reads its text so far.
    pub fn format(&self) -> Format {
        match self.setter {
            Setter::Raw => Format::Raw,
            Setter::Ansi(_) => Format::Ansi,
            Setter::Markdown => Format::Markdown,
        }
    }

    /// Whether it has dropped rows.
    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    /// Adds text. After an error, [start over](Stream::start_over).
    pub fn push(&mut self, text: &str, dictionary: Dictionary<'_>) -> Result<Update, TypesetError> {
        self.text += if self.text.is_empty() { crate::without_byte_order_mark(text) } else { text };
        if self.format() == Format::Raw && text.contains(literal::is_forbidden) {
            *self = Self::new(Format::Ansi, std::mem::take(&mut self.text));
        }
        self.update(dictionary)
    }

    /// Has the next update set all of the text again.
    pub fn start_over(&mut self) {
        *self = Self::new(self.format(), std::mem::take(&mut self.text));
    }

    fn update(&mut self, dictionary: Dictionary<'_>) -> Result<Update, TypesetError> {
        while let Some(sheet) = self.set_chunk()? {
            self.settle(sheet);
        }
        let (open, hides_settled) = match &mut self.setter {
            Setter::Ansi(emulator) => emulator.screen()?,
            Setter::Raw | Setter::Markdown => {
                let (rest, origin) = (&self.text[self.done..], CellPoint::default());
                (
                    render_with_dictionary(rest, self.format(), origin, None, dictionary)?.cells,
                    false,
                )
            }
        };
        // Printing what waited may have scrolled.
        if let Some(sheet) = self.take_scrollback() {
            self.settle(sheet);
        }
        let first_row = std::mem::replace(&mut self.changed_from, self.rows);
        let was_hidden = std::mem::replace(&mut self.hides_settled, hides_settled);
        if hides_settled || self.rows == 0 {
            return Ok(Update { first_row: 0, cells: open });
        }
        let first_row = if was_hidden { 0 } else { first_row };
        let mut cells = self.settled_from(first_row);
        cells.apply(&open.translate(0, self.rows).into());
        Ok(Update { first_row, cells })
    }

    /// Sets more of the text, and gives the rows that this has settled.
    fn set_chunk(&mut self) -> Result<Option<Sheet>, TypesetError> {
        let rest = &self.text[self.done..];
        match &mut self.setter {
            Setter::Ansi(emulator) if !rest.is_empty() => {
                let chunk = &rest[..rest.ceil_char_boundary(CHUNK_BYTES)];
                self.done += chunk.len();
                emulator.feed(chunk)?;
                Ok(self.take_scrollback())
            }
            Setter::Raw if let Some(lines) = whole_lines(rest) => {
                self.done += lines.len();
                let mut sheet = Sheet::new(GridBuilder::without_blanks(), CellPoint::default());
                literal::set(&mut sheet, lines, &Arc::default()).map(|()| Some(sheet))
            }
            _ => Ok(None),
        }
    }

    fn take_scrollback(&mut self) -> Option<Sheet> {
        let Setter::Ansi(emulator) = &mut self.setter else { return None };
        let (sheet, is_new) = emulator.take_scrollback();
        if is_new {
            (self.settled, self.rows, self.changed_from) = Default::default();
        }
        Some(sheet)
    }

    fn settle(&mut self, sheet: Sheet) {
        let (cells, rows) = sheet.into_rows();
        self.settled.apply(&cells.translate(0, self.rows).into());
        self.rows += rows;
        while self.settled.occupied() > MAX_CELLS || self.rows > MAX_ROWS {
            let dropped = (self.rows + 1) / 2;
            self.settled = self.settled_from(dropped).translate(0, -dropped);
            (self.rows, self.changed_from, self.is_cut) = (self.rows - dropped, 0, true);
        }
    }

    fn settled_from(&self, row: i64) -> Grid {
        match row {
            0 => self.settled.clone(),
            _ => self.settled.crop(CellRect::rows_from(row)),
        }
    }
}

/// About a chunk of the lines that have ended. A last CR may be the first half of a CRLF.
fn whole_lines(text: &str) -> Option<&str> {
    let text = text.strip_suffix('\r').unwrap_or(text);
    let (chunk, rest) = text.split_at(text.ceil_char_boundary(CHUNK_BYTES));
    let ends = ['\n', '\r'];
    let last = rest.find(ends).map(|at| chunk.len() + at).or_else(|| chunk.rfind(ends))?;
    Some(&text[..=last + usize::from(text[last..].starts_with("\r\n"))])
}
