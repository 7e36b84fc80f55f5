//! The board's name: beside the menu, and in the title of a tab of its own.

use sycamore::prelude::*;
use sycamore::web::tags::bdi;

use crate::context::Context;
use crate::editor::Each;
use crate::widgets::{button, name_form};

/// A button that shows the name, and asks for another.
pub(super) fn label(cx: Context) -> View {
    let name = cx.editor.watch(Each::Change, |_, board| board.project().name().to_owned());
    let is_read_only = cx.editor.watch(Each::Change, |_, board| board.is_read_only());
    if !cx.app.is_on_page() {
        let file = create_selector(move || {
            cx.app.status.with(|status| Some(status.file.as_ref()?.name()?.to_owned()))
        });
        create_effect(move || match file.get_clone().unwrap_or_else(|| name.get_clone()).trim() {
            "" => document().set_title("Inkgate"),
            name => document().set_title(&format!("{name} – Inkgate")),
        });
    }
    button(bdi().children(move || name.get_clone()), move || ask_for_name(cx, name.get_clone()))
        .class("board-name")
        .attr("aria-label", move || format!("Board name: {}", name.get_clone()))
        .attr("title", move || name.get_clone())
        .disabled(move || is_read_only.get())
        .into()
}

fn ask_for_name(cx: Context, old_name: String) {
    let rename = move |name: String| {
        cx.editor.update(move |editor, board| editor.rename_board(board, &name));
        cx.root_scope.run_in(|| cx.dialogs.close());
    };
    cx.dialogs.open("Rename the board", move || name_form(old_name.clone(), rename));
}
