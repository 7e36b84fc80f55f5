//! Typing. It overwrites, so that the borders to the right of a label stay where they are.

use inkgate_board::Board;
use inkgate_cells::{CellPoint, CellRect, GridBuilder, Patch, Style, clusters};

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
        if let Some(selection) = board.focus().cells() {
            self.place_cursor(board, selection.origin());
            self.commit_cells(board, TYPING, board.page().cells().erasing(selection));
        }
        let (at, text) = joined.unwrap_or((self.cells.cursor, text.to_owned()));
        let (patch, after) = self.context(board).typed(at, &text, Style::clone(&self.cells.brush));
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

    /// Unlike a client's text, it keeps the background under it, and a space clears its cell.
    fn typed(self, at: CellPoint, text: &str, mut style: Style) -> (Patch, CellPoint) {
        let under = self.grid().cell(at).and_then(|cell| cell.style.background.clone());
        style.background = style.background.or(under);
        let mut cells = GridBuilder::default();
        let end = cells.text(at, text, &style.into());
        let covered = self.grid().erasing(CellRect::new(at.x, at.y, end - at.x, 1));
        let patch = if end > at.x { covered.and_write(cells.finish()) } else { Patch::default() };
        (patch, CellPoint::new(end, at.y))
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
