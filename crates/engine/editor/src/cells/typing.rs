//! Typing. It overwrites, so that the borders to the right of a label stay where they are.

use inkgate_board::Board;
use inkgate_cells::{CellPoint, CellRect, GridBuilder, Patch, Style, clusters};
use inkgate_document::{Change, Edit};

use super::overwriting::overwriting;
use crate::Editor;
use crate::context::EditorContext;

const TYPING: Option<&str> = Some("typing cells");

impl Editor {
    /// Types at the cursor, or in place of the selection. A word is one undo step.
    pub fn type_cells(&mut self, board: &mut Board, text: &str) {
        self.sync(board);
        self.cells.composing.clear();
        if text.is_empty() || self.cell_mode().is_none() {
            return;
        }
        let joined = self.context(board).joined_with_previous(text);
        let selection = board.focus().cells();
        let start = selection.map_or(self.cells.cursor, CellRect::origin);
        let (at, text) = joined.unwrap_or((start, text.to_owned()));
        let (patch, after) = self.context(board).typed(at, &text, Style::clone(&self.cells.brush));
        if selection.is_some() {
            self.place_cursor(board, at);
        }
        if self.commit_cells(board, TYPING, patch) {
            self.cells.cursor = after;
            self.reveal_cursor();
        }
        if text.ends_with(char::is_whitespace) {
            self.new_run();
        }
    }

    /// Shows what an input method is composing. The board does not change until it is typed.
    pub fn compose_cells(&mut self, text: &str) {
        text.clone_into(&mut self.cells.composing);
    }

    /// Goes to the next row, under where the typing began. On a slide's last row the cursor stays,
    /// since at the start of that row the next word would overwrite it.
    pub(super) fn start_next_row(&mut self, board: &mut Board) {
        let margin = self.cells.margin;
        let next = CellPoint::new(margin, self.cells.cursor.y).offset(0, 1);
        if next.y >= self.context(board).cell_room().bottom() {
            return self.complaint = Some("This is the slide's last row.".to_owned());
        }
        self.place_cursor(board, next);
        // A wide cell there moves the cursor in this row alone.
        self.cells.margin = margin;
    }

    /// Takes the cursor across the typing that an undo or a redo has just changed beside it, so that
    /// the next letter leaves no gap and overwrites nothing.
    pub(crate) fn follow_history(&mut self, board: &Board, edit: &Edit) {
        let changed = edit.changes().iter().filter_map(|change| match change {
            Change::Cells(page, patch) if page == board.focus().page() => patch.bounds(),
            _ => None,
        });
        let Some(word) = changed.reduce(CellRect::union) else { return };
        let cursor = &mut self.cells.cursor;
        // The cursor may be past the space that ended the word.
        let is_beside = CellRect { width: word.width + 2, ..word }.contains(*cursor);
        if is_beside && word.height == 1 && board.focus().cells().is_none() {
            cursor.x = if cursor.x == word.x { word.right() } else { word.x };
        }
    }

    /// Erases the cell before the cursor, and steps back onto it.
    pub(super) fn erase_backward(&mut self, board: &mut Board) {
        let context = self.context(board);
        let before = context.cell_start(self.cells.cursor.offset(-1, 0));
        let patch = context.grid().erasing(context.cell_box(before));
        if before != self.cells.cursor && self.commit_cells(board, TYPING, patch) {
            self.cells.cursor = before;
        }
    }
}

impl EditorContext<'_> {
    /// The composed text, underlined, and the column after it.
    pub(super) fn composed(self) -> (Patch, CellPoint) {
        let mode = &self.editor.cells;
        let mut style = Style::clone(&mode.brush);
        style.attributes.underline = true;
        let at = self.board.focus().cells().map_or(mode.cursor, CellRect::origin);
        self.typed(at, &mode.composing, style)
    }

    /// The patch that writes one line at `at` and clears the selection, and the column after it.
    fn typed(self, at: CellPoint, text: &str, style: Style) -> (Patch, CellPoint) {
        let mut cells = GridBuilder::default();
        let end = cells.text(at, text, &style.into());
        let line = CellRect::new(at.x, at.y, end - at.x, 1);
        let areas = self.board.focus().cells().into_iter().chain([line]).filter(|_| end > at.x);
        (overwriting(self.grid(), areas, cells.finish()), CellPoint::new(end, at.y))
    }

    /// Keyboards for Thai, Hindi and others send a mark after its letter, as a key of its own.
    fn joined_with_previous(self, text: &str) -> Option<(CellPoint, String)> {
        let cursor = self.editor.cells.cursor;
        let previous = self
            .grid()
            .cell(cursor.offset(-1, 0))
            .filter(|_| self.board.focus().cells().is_none())?;
        let both = [previous.text, text].concat();
        let joins = clusters(&both).next()?.text.len() > previous.text.len();
        joins.then_some((previous.rect().origin(), both))
    }
}
