//! Opening the links in cells.

use gloo_events::EventListener;
use kurbo::Point;
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::MouseEvent;

use crate::context::Context;
use crate::widgets::comes_from;

/// A plain click edits, so it takes Ctrl to follow a link, as in a code editor.
pub(super) fn open_links_on_click(cx: Context) {
    let listener = EventListener::new(&document(), "click", move |event| {
        let click: &MouseEvent = event.unchecked_ref();
        if (click.ctrl_key() || click.meta_key()) && comes_from(event, ".stage") {
            open_link_under(cx, click);
        }
    });
    listener.forget();
}

/// Opens the link that was clicked, and says whether there was one.
pub(super) fn open_link_under(cx: Context, click: &MouseEvent) -> bool {
    let at = Point::new(click.client_x().into(), click.client_y().into());
    let target = cx.editor.read(|editor, board| editor.link_at(board, at).map(str::to_owned));
    target.flatten().inspect(|target| open_link(target)).is_some()
}

pub(super) fn open_link(target: &str) {
    window().open_with_url_and_target_and_features(target, "_blank", "noopener,noreferrer").ok();
}
