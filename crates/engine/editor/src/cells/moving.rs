//! Moving the selected cells. What they pass over comes back when they move on.

use inkgate_board::Board;
use inkgate_cells::{CellRect, Grid, Patch};

use crate::Editor;
use crate::context::EditorContext;

/// Selected cells that have been moved, and are not put down yet. Any other change to the cells
/// puts them down.
#[derive(Debug)]
pub(super) struct Floating {
    cells: Grid,
    /// The cells that they cover.
    beneath: Grid,
}

/// What moving the selection would do.
pub(super) struct Move {
    pub(super) patch: Patch,
    pub(super) to: CellRect,
    cells: Grid,
    beneath: Grid,
}

impl EditorContext<'_> {
    /// Moves the selection, or a copy of it, by as much of `(columns, rows)` as there is room for.
    pub(super) fn moved_cells(self, (columns, rows): (i64, i64), is_copy: bool) -> Option<Move> {
        let (from, grid, room) = (self.board.focus().cells()?, self.grid(), self.cell_room());
        let floating = self.editor.cells.floating.as_ref();
        let cells =
            floating.map_or_else(|| grid.runs_touching(from).collect(), |it| it.cells.clone());
        // A wide cell on the edge comes along whole.
        let reach = cells.bounds().map_or(from, |bounds| bounds.union(from));
        let columns = columns.min(room.right() - reach.right()).max(room.x - reach.x);
        let rows = rows.min(room.bottom() - reach.bottom()).max(room.y - reach.y);
        let shifted = |rect: CellRect| CellRect { x: rect.x + columns, y: rect.y + rows, ..rect };
        let mut lifting = Patch::default();
        if !is_copy {
            lifting = cells.erasing(CellRect::EVERYTHING);
            lifting = lifting.and_write(floating.map(|it| it.beneath.clone()).unwrap_or_default());
        }
        let mut ground: Grid = grid.runs_touching(shifted(reach)).collect();
        ground.apply(&lifting);
        let cells = cells.translate(columns, rows);
        let beneath = ground.apply(&cells.to_patch()).written().clone();
        let patch = lifting.and_write(cells.clone());
        ((columns, rows) != (0, 0)).then_some(Move { patch, to: shifted(from), cells, beneath })
    }
}

impl Editor {
    pub(super) fn nudge_cells(&mut self, board: &mut Board, by: (i64, i64)) {
        if let Some(moved) = self.context(board).moved_cells(by, false) {
            self.land_cells(board, moved, Some("nudging cells"));
        }
    }

    pub(super) fn land_cells(
        &mut self,
        board: &mut Board,
        moved: Move,
        kind: Option<&'static str>,
    ) {
        let Move { patch, to, cells, beneath } = moved;
        let Some(from) = board.focus().cells().filter(|_| self.commit_cells(board, kind, patch))
        else {
            return;
        };

        let mode = &mut self.cells;
        for corner in [&mut mode.anchor, &mut mode.cursor] {
            *corner = corner.offset(to.x - from.x, to.y - from.y);
        }
        mode.margin += to.x - from.x;
        mode.floating = Some(Floating { cells, beneath });
        board.select_cells(Some(to));
    }
}
