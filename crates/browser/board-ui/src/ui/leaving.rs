//! The question before a board leaves work that is not stored, whatever makes it leave.

use inkgate_protocol::board::Storage;
use sycamore::prelude::*;
use sycamore::web::tags::{div, p};
use wasm_bindgen_futures::spawn_local;

use crate::context::Context;
use crate::files;
use crate::widgets::button;

const TITLE: &str = "Leave this board?";

/// Shows the question for as long as the session asks it.
pub(super) fn ask_when_needed(cx: Context) {
    let is_asked = create_selector(move || cx.app.status.with(|it| it.must_confirm_leaving));
    create_effect(on(is_asked, move || {
        if is_asked.get() {
            cx.dialogs.open(TITLE, move || question(cx));
        } else if cx.dialogs.is_open(TITLE) {
            cx.dialogs.close();
        }
    }));
}

fn question(cx: Context) -> View {
    // However the dialog goes, the person stays unless they have said otherwise.
    on_cleanup(move || spawn_local(async move { cx.app.confirm_leaving(false) }));
    let words = match cx.app.status.with_untracked(|it| it.storage == Some(Storage::Private)) {
        true => {
            "This board is not stored. Once you leave it, you have only what you saved to a file."
        }
        false => {
            "The browser could not store your latest changes. Once you leave, you have them only if you saved them to a file."
        }
    };
    // The question stays, since nothing tells whether the browser went on to write the file.
    let save = button(files::SAVE.name, move || (files::SAVE.run)(cx));
    let buttons = div().class("actions").children((
        button("Leave", move || cx.app.confirm_leaving(true)).class("danger"),
        button("Cancel", move || cx.dialogs.close()),
        save.class("primary").bool_attr("autofocus", true),
    ));
    div().class("file-form").children((p().children(words), buttons)).into()
}
