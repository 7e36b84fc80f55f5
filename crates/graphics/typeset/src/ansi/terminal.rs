//! The screen, its cursor and its scrollback.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;

use inkgate_cells::{CellPoint, Cluster, Grid, GridBuilder, MAX_CLUSTER_BYTES, clusters};

use super::pen::{Palette, Pen, StyleId};
use super::row::Row;
use crate::sheet::Sheet;
use crate::{Typeset, TypesetError};

pub(super) const ROWS: usize = 200;
const TAB_COLUMNS: usize = 8;
/// A few bytes can repeat, shift or erase thousands of cells. This many take about a second.
const MAX_WORK: usize = 500_000_000;

/// Where and how the next character is printed. This is what "save cursor" saves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cursor {
    /// One past the last column while a wrap is pending.
    pub(super) x: usize,
    pub(super) y: usize,
    pub(super) pen: Pen,
}

#[derive(Debug)]
pub(super) struct Screen {
    rows: VecDeque<Row>,
    /// The rows that scroll.
    pub(super) region: Range<usize>,
    pub(super) saved: Cursor,
}

impl Screen {
    fn new() -> Self {
        Self { rows: vec![Row::default(); ROWS].into(), region: 0..ROWS, saved: Cursor::default() }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Modes {
    pub(super) inserts: bool,
    pub(super) clips: bool,
    pub(super) counts_from_region: bool,
}

#[derive(Debug)]
pub(super) struct Terminal {
    pub(super) columns: usize,
    pub(super) cursor: Cursor,
    pub(super) modes: Modes,
    pub(super) screen: Screen,
    pub(super) tab_stops: Vec<bool>,
    pub(super) palette: Palette,
    /// The normal screen, while the alternate one shows.
    hidden: Option<Screen>,
    /// Rows that left the top are final, so they become cells at once.
    scrollback: Sheet,
    /// Whether the scrollback has started afresh since it was last taken.
    is_scrollback_new: bool,
    origin: CellPoint,
    scratch: String,
    work: usize,
    failure: Option<TypesetError>,
}

impl Terminal {
    pub(super) fn new(origin: CellPoint, columns: usize) -> Self {
        Self {
            columns,
            cursor: Cursor::default(),
            modes: Modes::default(),
            screen: Screen::new(),
            tab_stops: (0..columns).map(|x| x % TAB_COLUMNS == 0).collect(),
            palette: Palette::new(),
            hidden: None,
            scrollback: Sheet::new(GridBuilder::default(), origin),
            is_scrollback_new: true,
            origin,
            scratch: String::new(),
            work: 0,
            failure: None,
        }
    }

    pub(super) fn reset(&mut self) {
        if self.spend(100 * ROWS + self.columns) {
            *self = Self { work: self.work, ..Self::new(self.origin, self.columns) };
        }
    }

    /// Counts work that is out of proportion to its bytes, and says whether to go on.
    pub(super) fn spend(&mut self, cells: usize) -> bool {
        self.work = self.work.saturating_add(cells);
        if self.work > MAX_WORK {
            self.failure.get_or_insert(TypesetError::TooMuchWork);
        }
        self.failure.is_none()
    }

    pub(super) fn check(&mut self) -> Result<(), TypesetError> {
        self.failure.take().map_or(Ok(()), Err)
    }

    pub(super) fn finish(mut self) -> Result<Typeset, TypesetError> {
        if self.hidden.is_some() {
            self.clear_scrollback();
        }
        (0..ROWS).for_each(|y| self.retire(y));
        self.check()?;
        self.scrollback.finish(Vec::new())
    }

    pub(super) fn print(&mut self, text: &str) {
        let style = self.palette.id(self.cursor.pen);
        if text.is_ascii() {
            let mut rest = text.as_bytes();
            while !rest.is_empty() && self.make_room(1) {
                let (part, later) = rest.split_at(rest.len().min(self.columns - self.cursor.x));
                let (row, x) = self.advance(part.len());
                row.put_ascii(x, part, style);
                rest = later;
            }
            return;
        }
        for Cluster { text, width } in clusters(text) {
            if width > 0 && self.make_room(width.into()) {
                let (row, x) = self.advance(width.into());
                match text.as_bytes() {
                    ascii @ [_] => row.put_ascii(x, ascii, style),
                    _ => {
                        let text = &text[..text.floor_char_boundary(MAX_CLUSTER_BYTES)];
                        row.put_cluster(x, Cluster { text, width }, style);
                    }
                }
            }
        }
    }

    /// Wraps if `width` columns do not fit, and says whether they now do.
    fn make_room(&mut self, width: usize) -> bool {
        if self.cursor.x + width > self.columns {
            if self.modes.clips {
                self.cursor.x = self.columns - 1;
            } else {
                let (x, eraser) = (self.cursor.x, self.eraser());
                self.row().erase_from(x, eraser);
                self.cursor.x = 0;
                self.index();
            }
        }
        self.cursor.x + width <= self.columns && self.failure.is_none()
    }

    /// Moves past `width` columns, and returns where they are to be printed.
    fn advance(&mut self, width: usize) -> (&mut Row, usize) {
        if self.modes.inserts {
            self.insert_columns(width);
        }
        let x = self.cursor.x;
        self.spend(x.saturating_sub(self.screen.rows[self.cursor.y].len()));
        self.cursor.x += width;
        (self.row(), x)
    }

    /// Moves to a cell of the screen, or as near to it as the cursor may go.
    pub(super) fn go_to(&mut self, x: usize, y: usize) {
        let rows = if self.modes.counts_from_region { self.screen.region.clone() } else { 0..ROWS };
        self.cursor.x = x.min(self.columns - 1);
        self.cursor.y = y.clamp(rows.start, rows.end - 1);
    }

    /// Moves down a row, and scrolls at the end of the region.
    pub(super) fn index(&mut self) {
        let region = self.screen.region.clone();
        if self.cursor.y + 1 != region.end {
            self.cursor.y = (self.cursor.y + 1).min(ROWS - 1);
            return;
        }
        if region.start == 0 && self.hidden.is_none() {
            self.retire(0);
        }
        self.scroll_up(region.start, 1);
    }

    /// Moves up a row, and scrolls at the start of the region.
    pub(super) fn reverse_index(&mut self) {
        if self.cursor.y == self.screen.region.start {
            self.scroll_down(self.cursor.y, 1);
        } else {
            self.cursor.y = self.cursor.y.saturating_sub(1);
        }
    }

    /// Drops `count` rows at `top`, and lets blank ones in at the end of the region.
    pub(super) fn scroll_up(&mut self, top: usize, count: usize) {
        self.recycle(top, self.screen.region.end - 1, count);
    }

    /// Lets `count` blank rows in at `top`, and drops as many at the end of the region.
    pub(super) fn scroll_down(&mut self, top: usize, count: usize) {
        self.recycle(self.screen.region.end - 1, top, count);
    }

    fn recycle(&mut self, from: usize, to: usize, count: usize) {
        let (count, eraser) = (count.min(from.abs_diff(to) + 1), self.eraser());
        if self.spend((count - 1) * ROWS) {
            for _ in 0..count {
                let mut row = self.screen.rows.remove(from).unwrap_or_default();
                row.clear(eraser);
                self.screen.rows.insert(to, row);
            }
        }
    }

    pub(super) fn erase_rows(&mut self, rows: Range<usize>) {
        let eraser = self.eraser();
        self.spend(rows.len());
        self.screen.rows.range_mut(rows).for_each(|row| row.clear(eraser));
    }

    pub(super) fn erase_columns(&mut self, columns: Range<usize>) {
        let eraser = self.eraser();
        self.spend(columns.end.min(self.columns));
        if columns.end >= self.columns {
            self.row().erase_from(columns.start, eraser);
        } else {
            self.row().erase(columns, eraser);
        }
    }

    pub(super) fn insert_columns(&mut self, count: usize) {
        let (x, columns, eraser) = (self.cursor.x, self.columns, self.eraser());
        self.spend(columns);
        self.row().insert(x, count, columns, eraser);
    }

    pub(super) fn delete_columns(&mut self, count: usize) {
        let (x, columns, eraser) = (self.cursor.x, self.columns, self.eraser());
        self.spend(columns);
        self.row().delete(x, count, columns, eraser);
    }

    pub(super) fn clear_scrollback(&mut self) {
        self.scrollback = Sheet::new(GridBuilder::default(), self.origin);
        self.is_scrollback_new = true;
    }

    pub(super) fn take_scrollback(&mut self) -> (Sheet, bool) {
        let empty = Sheet::new(GridBuilder::default(), self.origin);
        (mem::replace(&mut self.scrollback, empty), mem::take(&mut self.is_scrollback_new))
    }

    /// The screen's cells. The count of work starts afresh, since a log may go on for ever.
    pub(super) fn screen_cells(&mut self) -> Result<Grid, TypesetError> {
        self.check()?;
        self.work = 0;
        let mut sheet = Sheet::new(GridBuilder::default(), self.origin);
        for row in &self.screen.rows {
            row.typeset(&mut sheet, self.columns, &self.palette, &mut self.scratch);
            sheet.end_row()?;
        }
        Ok(sheet.into_rows().0)
    }

    /// Goes back over the columns that were printed last, so that they can be printed again.
    pub(super) fn step_back(&mut self, width: usize) {
        self.cursor.x = self.cursor.x.saturating_sub(width);
        if self.modes.inserts && width > 0 {
            self.delete_columns(width);
        }
    }

    pub(super) fn is_alternate(&self) -> bool {
        self.hidden.is_some()
    }

    pub(super) fn show_alternate(&mut self, is_wanted: bool) {
        if is_wanted && !self.is_alternate() && self.spend(100 * ROWS) {
            self.hidden = Some(mem::replace(&mut self.screen, Screen::new()));
            self.erase_rows(0..ROWS);
        } else if !is_wanted && let Some(normal) = self.hidden.take() {
            self.screen = normal;
        }
    }

    fn row(&mut self) -> &mut Row {
        &mut self.screen.rows[self.cursor.y]
    }

    fn eraser(&mut self) -> StyleId {
        self.palette.id(self.cursor.pen.eraser())
    }

    fn retire(&mut self, y: usize) {
        if self.spend(self.screen.rows[y].len()) {
            let row = &self.screen.rows[y];
            row.typeset(&mut self.scrollback, self.columns, &self.palette, &mut self.scratch);
            let columns = self.scrollback.column() as usize;
            self.failure = self.scrollback.end_row().err();
            // Clearing the scrollback starts the count of cells afresh, but not that of work.
            self.spend(10 * columns);
        }
    }
}
