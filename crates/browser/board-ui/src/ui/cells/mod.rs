//! The controls of the cell mode.

mod copying;
mod field;
mod panel;

use gloo_events::EventListener;
use inkgate_board::Board;
use inkgate_cells::{CELL_HEIGHT, CELL_WIDTH, Figure};
use inkgate_editor::Editor;
use kurbo::Point;
use sycamore::prelude::*;
use sycamore::web::tags::div;
use wasm_bindgen::JsCast;
use web_sys::MouseEvent;

pub(super) use copying::menu_items;
pub(super) use panel::panel;

use super::Studio;
use super::parts::{comes_from, place, when};

/// Further out, the grid's dots would merge into a tint.
const SMALLEST_DOTTED_ZOOM: f64 = 0.7;

/// What lies over the drawing while the cell mode is on.
pub(super) fn layer(studio: Studio) -> View {
    open_links_on_click(studio);
    // It cannot wait for a frame: the key after the one that starts the mode is text.
    let is_on = studio.watch_on(studio.app().changed, |editor, _| editor.cell_mode().is_some());
    when(move || is_on.get(), move || (dots(studio), field::field(studio)))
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
fn dots(studio: Studio) -> View {
    let style = studio.watch_view(|editor, board| {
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

/// A plain click edits, so it takes Ctrl to follow a link, as in a code editor.
fn open_links_on_click(studio: Studio) {
    let listener = EventListener::new(&document(), "click", move |event| {
        let click: &MouseEvent = event.unchecked_ref();
        if (click.ctrl_key() || click.meta_key()) && comes_from(event, ".stage") {
            open_link_under(studio, click);
        }
    });
    listener.forget();
}

/// Opens the link that was clicked, and says whether there was one.
pub(super) fn open_link_under(studio: Studio, click: &MouseEvent) -> bool {
    let at = Point::new(click.client_x().into(), click.client_y().into());
    let target = studio.read(|editor, board| editor.link_at(board, at).map(str::to_owned));
    target.flatten().inspect(|target| open_link(target)).is_some()
}

fn open_link(target: &str) {
    window().open_with_url_and_target_and_features(target, "_blank", "noopener,noreferrer").ok();
}
