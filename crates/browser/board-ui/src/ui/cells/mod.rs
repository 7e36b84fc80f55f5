//! The controls of the cell mode.

mod field;
mod panel;

use inkgate_board::Board;
use inkgate_cells::{CELL_HEIGHT, CELL_WIDTH, Figure};
use inkgate_editor::Editor;
use kurbo::Point;
use sycamore::prelude::*;
use sycamore::web::tags::div;

pub(super) use panel::panel;

use super::links::open_links_on_click;
use crate::context::Context;
use crate::editor::Each;
use crate::widgets::{place, when};

/// Further out, the grid's dots would merge into a tint.
const SMALLEST_DOTTED_ZOOM: f64 = 0.7;

/// What lies over the drawing while the cell mode is on.
pub(super) fn layer(cx: Context) -> View {
    open_links_on_click(cx);
    // It cannot wait for a frame: the key after the one that starts the mode is text.
    let is_on = cx.editor.watch(Each::Change, |editor, _| editor.cell_mode().is_some());
    when(move || is_on.get(), move || (dots(cx), field::field(cx)))
}

/// One line that says what can be done next.
pub(super) fn hint(editor: &Editor, board: &Board) -> &'static str {
    let figure = editor.cell_mode().and_then(|mode| mode.figure());
    match (figure, board.focus().cells()) {
        (_, None) if editor.link_at_cursor(board).is_some() => "Ctrl+click opens the link",
        _ if board.is_read_only() => "Drag to select, Ctrl+C to copy",
        (Some(_), Some(_)) => "Enter to draw across the selection",
        (Some(Figure::Box), None) => "Drag to draw a box, then type its label",
        (Some(_), None) => "Drag from one border to another, and the ends join them",
        (None, Some(_)) => "Drag to move, Alt+drag to copy, Ctrl+C to copy as text",
        (None, None) => "Click and type, or drag to select",
    }
}

/// A dot at each corner of the grid.
fn dots(cx: Context) -> View {
    let style = cx.editor.watch(Each::Frame, |editor, board| {
        let camera = editor.camera();
        let settings = board.page().settings();
        let area = settings.slide.map_or(camera.visible(), |_| settings.canvas.frame());
        let area = camera.transform() * area.intersect(camera.visible());
        let (width, height) = (CELL_WIDTH * camera.zoom(), CELL_HEIGHT * camera.zoom());
        let origin = camera.transform() * Point::ZERO - area.origin();
        (camera.zoom() >= SMALLEST_DOTTED_ZOOM).then(|| {
            let (x, y) = (origin.x.rem_euclid(width), origin.y.rem_euclid(height));
            format!(
                "{};background-size:{width}px {height}px;background-position:{x}px {y}px",
                place(area)
            )
        })
    });
    div().class("cell-dots").attr("style", move || style.get_clone()).into()
}
