//! The cell mode: a cursor and a selected rectangle on the grid, typing, and drawing with characters.

mod clipboard;
mod dragging;
mod keys;
mod moving;
mod overwriting;
mod typing;

use std::sync::Arc;

use inkgate_board::Board;
use inkgate_cells::{CellPoint, CellRect, Figure, Grid, LineKind, Patch, Style, StyleChange};
use kurbo::{Point, Rect};

pub use keys::{CellCommand, Motion};

use crate::context::EditorContext;
use crate::{Decorations, Editor, Ink, Tool};

/// The state of the cell mode. The selected rectangle is the board's, since a grant can name it.
#[derive(Debug, Default)]
pub struct CellMode {
    /// What a drag draws. With none, it selects or moves.
    figure: Option<Figure>,
    line_kind: LineKind,
    brush: Arc<Style>,
    cursor: CellPoint,
    /// The corner of the selection that stays while the cursor moves.
    anchor: CellPoint,
    /// The column that Enter returns to.
    margin: i64,
    /// What an input method has not confirmed yet.
    composing: String,
    floating: Option<moving::Floating>,
    /// The last copy, whose styles the text on the clipboard lacks.
    copied: Option<(String, Grid)>,
}

impl CellMode {
    /// What a drag draws, if it does not select.
    pub fn figure(&self) -> Option<Figure> {
        self.figure
    }

    /// The characters that figures are drawn with.
    pub fn line_kind(&self) -> LineKind {
        self.line_kind
    }

    /// The cell where typing goes.
    pub fn cursor(&self) -> CellPoint {
        self.cursor
    }

    /// Forgets what moved cells cover, which is no longer known once the page's cells change.
    pub(crate) fn put_down(&mut self) {
        self.floating = None;
    }
}

impl Editor {
    /// The cell mode, while it is on.
    pub fn cell_mode(&self) -> Option<&CellMode> {
        (self.tool == Tool::Cells).then_some(&self.cells)
    }

    /// The style that the controls show: that of the first selected cell, else the brush.
    pub fn cell_style<'a>(&'a self, board: &'a Board) -> &'a Style {
        let selected =
            board.focus().cells().and_then(|it| board.page().cells().runs_touching(it).next());
        selected.map_or(&self.cells.brush, |run| run.style)
    }

    /// The link under the cursor, if it is safe to open.
    pub fn link_at_cursor<'a>(&self, board: &'a Board) -> Option<&'a str> {
        link(board, self.cell_mode()?.cursor)
    }

    /// The link under a point of the viewport, if it is safe to open.
    pub fn link_at<'a>(&self, board: &'a Board, point: Point) -> Option<&'a str> {
        link(board, CellPoint::at_pixel(self.camera.to_page(point)))
    }

    /// Restyles the selection, or with none, what is typed and drawn from now on.
    pub fn restyle_cells(&mut self, board: &mut Board, change: &StyleChange) {
        let Some(rect) = board.focus().cells() else {
            self.cells.brush = change.apply(&self.cells.brush).into();
            return;
        };
        // A background is a panel behind the selection. An underline belongs to its words alone.
        let grid = board.page().cells();
        let is_panel = matches!(change.background, Some(Some(_)))
            && rect.area() <= inkgate_cells::MAX_EDIT_CELLS;
        let patch =
            if is_panel { grid.painting(rect, change) } else { grid.restyling(rect, change) };
        self.commit_cells(board, None, patch);
    }

    /// Follows a change of tool or page: the cursor comes into view.
    pub(crate) fn reset_cell_mode(&mut self, board: &Board) {
        let (view, cursor) = (self.camera.visible(), self.cells.cursor);
        // Panels cover the edges of the view.
        let clear = view.inflate(-0.18 * view.width(), -0.12 * view.height());
        let start = clear.origin().midpoint(clear.center());
        let is_seen = clear.overlaps(cursor.rect().frame());
        let at = if is_seen { cursor } else { CellPoint::at_pixel(start) };
        self.restart_at(board, at);
    }

    /// Puts the cursor under a point of the viewport, unless that is in the selection.
    pub(crate) fn choose_cell_at(&mut self, board: &mut Board, point: Point) {
        let cell = CellPoint::at_pixel(self.camera.to_page(point));
        if !board.focus().cells().is_some_and(|selection| selection.contains(cell)) {
            self.place_cursor(board, cell);
        }
    }

    /// Tells the person how to reach the cells, which the tool in hand has just passed over.
    pub(crate) fn point_to_cell_mode(&mut self) {
        let words = "Text cells are not objects. Press C to select, move or erase them.";
        self.notice = Some(words.to_owned());
    }

    /// Puts the cursor somewhere new, with nothing selected.
    fn place_cursor(&mut self, board: &mut Board, at: CellPoint) {
        self.restart_at(board, at);
        board.select_cells(None);
    }

    fn restart_at(&mut self, board: &Board, at: CellPoint) {
        let at = self.context(board).cell_start(at);
        let cells = &mut self.cells;
        (cells.cursor, cells.anchor, cells.margin, cells.floating) = (at, at, at.x, None);
        cells.composing.clear();
        self.new_run();
    }

    /// Selects the rectangle between two cells, and leaves the cursor on the second.
    fn select_cells(&mut self, board: &mut Board, anchor: CellPoint, cursor: CellPoint) {
        self.place_cursor(board, anchor);
        (self.cells.anchor, self.cells.cursor) = (anchor, cursor);
        board.select_cells(Some(
            self.context(board).whole_cells(CellRect::spanning(anchor, cursor)),
        ));
    }

    fn select_rect(&mut self, board: &mut Board, rect: CellRect) {
        self.select_cells(
            board,
            rect.origin(),
            rect.origin().offset(rect.width - 1, rect.height - 1),
        );
    }

    fn reveal_cursor(&mut self) {
        let cursor = self.cells.cursor;
        self.camera.reveal(CellRect::spanning(cursor.offset(-2, -1), cursor.offset(2, 1)).frame());
    }

    /// Commits a patch, in the undo step of its `kind` or in one of its own.
    pub(crate) fn commit_cells(
        &mut self,
        board: &mut Board,
        kind: Option<&'static str>,
        patch: Patch,
    ) -> bool {
        let run = match kind {
            Some(kind) => self.run_of(kind),
            None => self.new_run(),
        };
        let mut draft = board.draft();
        draft.cells(board.focus().page(), patch);
        let edit = draft.finish();
        self.commit_run(board, run, edit)
    }
}

impl<'a> EditorContext<'a> {
    fn grid(self) -> &'a Grid {
        self.board.page().cells()
    }

    /// Whether any cell lies in an area of the page.
    pub(crate) fn has_cells_in(self, area: Rect) -> bool {
        self.grid().runs_touching(CellRect::covering_pixels(area)).next().is_some()
    }

    /// Where cells can be.
    fn cell_room(self) -> CellRect {
        self.board.page().settings().slide_rect().unwrap_or(CellRect::EVERYTHING)
    }

    /// The cell nearest to `at` that the page has room for.
    fn nearest_cell(self, at: CellPoint) -> CellPoint {
        let room = self.cell_room();
        CellPoint::new(at.x.clamp(room.x, room.right() - 1), at.y.clamp(room.y, room.bottom() - 1))
    }

    /// The same, or the first column of a wide cell that covers it.
    fn cell_start(self, at: CellPoint) -> CellPoint {
        self.cell_box(self.nearest_cell(at)).origin()
    }

    /// The columns of the cell at a point, or that one column if it is empty.
    fn cell_box(self, at: CellPoint) -> CellRect {
        self.grid().cell(at).map_or(at.rect(), |cell| cell.rect())
    }

    /// A selection that is one row high never cuts a wide cell. A taller one keeps straight edges.
    fn whole_cells(self, rect: CellRect) -> CellRect {
        let runs = self.grid().runs_touching(rect).take_while(|_| rect.height == 1);
        runs.fold(rect, |all, run| all.union(run.rect()))
    }

    /// Shows the cursor or the selection, and returns the cells that are being composed.
    pub(crate) fn draw_cell_cursor(self, decorations: &mut Decorations) -> Patch {
        let Some(mode) = self.editor.cell_mode() else { return Patch::default() };
        let (composed, after) = self.composed();
        match self.board.focus().cells().filter(|_| composed.is_empty()) {
            Some(selection) => decorations.draw(Ink::Marquee, &selection.frame()),
            None if composed.is_empty() => {
                decorations.draw(Ink::Caret, &self.cell_box(mode.cursor).frame());
            }
            None => decorations.draw(Ink::Caret, &after.rect().frame()),
        }
        composed
    }
}

fn link(board: &Board, at: CellPoint) -> Option<&str> {
    board.page().cells().cell(at)?.style.link.as_ref()?.openable()
}
