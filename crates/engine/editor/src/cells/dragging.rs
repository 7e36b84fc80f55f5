//! What a drag does in the cell mode: it selects, moves the selection, or draws a figure.

use inkgate_board::Board;
use inkgate_cells::{CellPoint, CellRect, Figure, Grid};
use kurbo::Point;

use crate::context::EditorContext;
use crate::gestures::{Drag, Gesture, Plan};
use crate::{Cursor, Editor, Ink};

/// Zoomed far out, a short drag spans a great many cells. No figure is longer than this.
const LONGEST_SIDE: i64 = 5_000;

#[derive(Clone, Copy, PartialEq)]
enum CellDrag {
    Select,
    Move,
    Draw,
}

impl EditorContext<'_> {
    /// The gesture that a press begins in the cell mode.
    pub(crate) fn cell_gesture(self, drag: &Drag) -> Box<dyn Gesture> {
        Box::new(self.cell_drag_at(drag.from, drag.modifiers.shift))
    }

    /// The pointer's shape over a point of the page.
    pub(crate) fn cell_pointer(self, at: Point) -> Cursor {
        self.cell_drag_at(at, false).cursor(&Drag::click(at))
    }

    fn cell_drag_at(self, at: Point, extends: bool) -> CellDrag {
        let is_selected = self.board.focus().cells().is_some_and(|it| it.frame().contains(at));
        match self.editor.cells.figure {
            _ if extends || self.board.is_read_only() => CellDrag::Select,
            Some(_) => CellDrag::Draw,
            None if is_selected => CellDrag::Move,
            None => CellDrag::Select,
        }
    }

    /// The cells under both ends of a drag.
    fn ends(self, drag: &Drag) -> [CellPoint; 2] {
        [drag.from, drag.to].map(|at| self.nearest_cell(CellPoint::at_pixel(at)))
    }

    /// The corners that a drag selects. With Shift it goes on from the present selection.
    fn selected_corners(self, drag: &Drag) -> [CellPoint; 2] {
        let ([from, to], mode) = (self.ends(drag), &self.editor.cells);
        let kept = if self.board.focus().cells().is_some() { mode.anchor } else { mode.cursor };
        [if drag.modifiers.shift { self.nearest_cell(kept) } else { from }, to]
    }

    fn figure(self, [from, to]: [CellPoint; 2]) -> Grid {
        let mode = &self.editor.cells;
        let near = |distance: i64| distance.clamp(-LONGEST_SIDE, LONGEST_SIDE);
        let ends = [from, from.offset(near(to.x - from.x), near(to.y - from.y))];
        let drawn = |figure| self.grid().drawing(figure, ends, mode.line_kind, &mode.brush);
        mode.figure.map(drawn).unwrap_or_default()
    }

    /// The cells around `at` in its row, up to a gap or a line on each side.
    fn word_at(self, at: CellPoint) -> Option<CellRect> {
        let letter = |x| {
            let cell = self.grid().cell(CellPoint::new(x, at.y));
            cell.filter(|it| !it.text.starts_with(|c| matches!(c, ' ' | '─'..='╿')))
                .map(|it| it.rect())
        };
        let mut word = letter(at.x)?;
        while let Some(next) = letter(word.x - 1).or_else(|| letter(word.right())) {
            word = word.union(next);
        }
        Some(word)
    }
}

/// How many columns and rows the pointer has moved.
fn distance(drag: &Drag) -> (i64, i64) {
    let [from, to] = [drag.from, drag.to].map(CellPoint::at_pixel);
    (to.x - from.x, to.y - from.y)
}

fn is_click(drag: &Drag) -> bool {
    !drag.modifiers.shift && (!drag.has_moved || distance(drag) == (0, 0))
}

impl Gesture for CellDrag {
    fn plan(&self, context: EditorContext<'_>, drag: &Drag, plan: &mut Plan<'_>) {
        match self {
            Self::Move => {
                let moved = context.moved_cells(distance(drag), drag.modifiers.alt);
                if let Some(place) =
                    moved.as_ref().map(|it| it.to).or(context.board.focus().cells())
                {
                    plan.decorations.draw(Ink::Marquee, &place.frame());
                }
                plan.cells = moved.map(|it| it.patch).unwrap_or_default();
            }
            _ if is_click(drag) => {
                plan.decorations.draw(Ink::Caret, &context.cell_box(context.ends(drag)[0]).frame());
            }
            Self::Draw => plan.cells = context.figure(context.ends(drag)).into(),
            Self::Select => {
                let [anchor, cursor] = context.selected_corners(drag);
                plan.decorations.draw(
                    Ink::Marquee,
                    &context.whole_cells(CellRect::spanning(anchor, cursor)).frame(),
                );
            }
        }
    }

    fn finish(&self, editor: &mut Editor, board: &mut Board, drag: &Drag) {
        let context = editor.context(board);
        let ends = context.ends(drag);
        match self {
            _ if is_click(drag) => match context.word_at(ends[0]).filter(|_| drag.is_double) {
                Some(word) => editor.select_rect(board, word),
                None => editor.place_cursor(board, ends[0]),
            },
            Self::Move => {
                if let Some(moved) = context.moved_cells(distance(drag), drag.modifiers.alt) {
                    editor.land_cells(board, moved, None);
                }
            }
            Self::Draw => editor.draw_figure(board, ends),
            Self::Select => {
                let [anchor, cursor] = context.selected_corners(drag);
                editor.select_cells(board, anchor, cursor);
            }
        }
    }

    fn cursor(&self, drag: &Drag) -> Cursor {
        match self {
            Self::Select => Cursor::Text,
            Self::Move if drag.modifiers.alt => Cursor::Copy,
            Self::Move => Cursor::Move,
            Self::Draw => Cursor::Crosshair,
        }
    }
}

impl Editor {
    /// Draws the figure in hand. The cursor goes to where a box's label starts, or to a line's end.
    pub(super) fn draw_figure(&mut self, board: &mut Board, ends @ [from, to]: [CellPoint; 2]) {
        self.commit_cells(board, None, self.context(board).figure(ends).into());
        let frame = CellRect::spanning(from, to);
        let label = frame.origin().offset(if frame.width > 4 { 2 } else { 1 }, 1);
        self.place_cursor(board, if self.cells.figure == Some(Figure::Box) { label } else { to });
    }
}
