//! Keeping Allow and Stop within reach while a board shows a modal dialog.

use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, MouseEvent};

/// Keeps the permission popup inside a modal dialog until the current scope ends. Outside it the
/// popup would be inert, and a press on Allow would be one on the backdrop.
pub fn move_popup_into(dialog: &Element) -> Option<()> {
    let holder = document().query_selector(".consent-holder").ok()??;
    let (home, next) = (holder.parent_node()?, holder.next_sibling());
    dialog.append_child(&holder).ok();
    show_again(&holder);
    on_cleanup(move || {
        home.insert_before(&holder, next.as_ref()).ok();
        show_again(&holder);
    });
    Some(())
}

/// Moving a popover hides it.
fn show_again(holder: &Element) {
    if let Some(popup) = holder.first_element_child() {
        popup.unchecked_ref::<HtmlElement>().show_popover().ok();
    }
}

/// A modal dialog makes the rest of the board inert, and Stop must still work at the first press.
pub fn pass_on_stop(press: &MouseEvent) {
    let under = document().element_from_point(press.client_x() as f32, press.client_y() as f32);
    if let Some(stop) = under.filter(|it| it.matches(".consent-mark button") == Ok(true)) {
        stop.unchecked_ref::<HtmlElement>().click();
    }
}
