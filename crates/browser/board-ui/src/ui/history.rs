//! Clearing the undo history, which holds deleted work for as long as it is kept.

use sycamore::prelude::*;
use sycamore::web::tags::{div, p};

use crate::context::Context;
use crate::widgets::{Item, button};

pub(super) fn menu_item(cx: Context) -> View {
    let has_history = cx.editor.read(|_, board| board.can_undo() || board.can_redo());
    let ask = move || cx.dialogs.open("Clear the undo history?", move || question(cx));
    Item::new("Clear undo history…", ask).enabled(has_history == Some(true)).into()
}

fn question(cx: Context) -> View {
    let clear = move || {
        cx.dialogs.close();
        cx.editor.update(|_, board| board.clear_history());
        cx.toasts.show("The undo history is cleared.");
    };
    let words = "The board stays as it is. Nothing that you or an AI tool did so far can be undone \
        afterwards, and what was deleted is erased from this browser.";
    let buttons = div().class("actions").children((
        button("Cancel", move || cx.dialogs.close()).bool_attr("autofocus", true),
        button("Clear history", clear).class("danger"),
    ));
    div().class("file-form").children((p().children(words), buttons)).into()
}
