//! Where the keyboard's focus goes.

use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{HtmlDiv, div};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent, MouseEvent};

/// The elements of the drawing area that take the pointer and the keys.
#[derive(Clone, Copy)]
pub(crate) struct Stage {
    pub(crate) node: NodeRef,
    /// What takes the keys in its place, while the cell mode is on.
    pub(crate) cell_field: NodeRef,
}

impl Stage {
    pub(crate) fn new() -> Self {
        Self { node: create_node_ref(), cell_field: create_node_ref() }
    }

    /// Gives the keys back to the drawing.
    pub(crate) fn focus(self) {
        // Leaving the field first makes an input method confirm its word.
        focus(self.node);
        focus(self.cell_field);
    }
}

pub(crate) fn focus(node: NodeRef) {
    node.try_get().and_then(|node| node.dyn_into::<HtmlElement>().ok()).map(|it| it.focus());
}

/// Whether the event happened in an element that matches `selector`.
pub(crate) fn comes_from(event: &Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| target.closest(selector).is_ok_and(|found| found.is_some()))
}

/// A click on a button in here leaves the keys with the drawing, or with the text being typed.
pub(crate) fn keeps_focus(container: HtmlDiv) -> HtmlDiv {
    container.on(events::mousedown, |event: MouseEvent| {
        if !comes_from(&event, "input, select") {
            event.prevent_default();
        }
    })
}

/// A named row of buttons that the arrow keys walk along.
pub(crate) fn toolbar(name: &'static str) -> HtmlDiv {
    let row = div().attr("role", "toolbar").attr("aria-label", name);
    row.on(events::keydown, |event: KeyboardEvent| {
        step_focus(&event, "button, input", ["ArrowLeft", "ArrowRight"]);
    })
}

/// Moves the focus among the listener's `items`, by the keys for back and forth, Home and End.
pub(crate) fn step_focus(event: &KeyboardEvent, items: &str, [back, forth]: [&str; 2]) {
    let container = event.current_target().and_then(|target| target.dyn_into::<Element>().ok());
    let Some(Ok(items)) = container.map(|container| container.query_selector_all(items)) else {
        return;
    };
    let (count, focused) = (items.length(), document().active_element());
    let here = (0..count).find(|at| items.get(*at).as_ref() == focused.as_deref());
    let next = match &*event.key() {
        _ if count == 0 || event.ctrl_key() || event.meta_key() || event.alt_key() => return,
        key if key == forth => here.map_or(0, |here| (here + 1) % count),
        key if key == back => (here.unwrap_or(0) + count - 1) % count,
        "Home" => 0,
        "End" => count - 1,
        _ => return,
    };
    event.prevent_default();
    items.get(next).map(|item| item.unchecked_into::<HtmlElement>().focus());
}
