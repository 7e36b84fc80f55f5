//! All that a board shows once its extension has been reloaded, updated, disabled or removed.

use inkgate_editor::Editor;
use sycamore::prelude::*;
use sycamore::web::tags::{dialog, div, h2, p};
use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

use crate::context::Context;
use crate::files;
use crate::widgets::button;

pub(super) fn stopped(cx: Context) -> View {
    create_effect(on(cx.app.is_stopped, move || {
        if cx.app.is_stopped.get() {
            cx.editor.update(Editor::stop_typing);
            cx.menus.close();
            cx.dialogs.close();
        }
    }));
    View::from(move || cx.app.is_stopped.get().then(|| untrack(|| notice(cx))))
}

/// It cannot be dismissed, since nothing under it works.
fn notice(cx: Context) -> View {
    let node = create_node_ref();
    on_mount(move || drop(node.get().unchecked_into::<HtmlDialogElement>().show_modal()));
    let is_at_risk = create_selector(move || {
        cx.app.changed.track();
        cx.app.would_lose_work()
    });
    let work = move || match is_at_risk.get() {
        true => {
            "Your latest work is not stored. It comes back with the board, unless you close the \
            board or leave this page."
        }
        false => "Your work is saved.",
    };
    let close = move || match is_at_risk.get() {
        true => button("Close and discard", move || cx.app.close_stopped()).class("danger"),
        false => button("Close the board", move || cx.app.close_stopped()),
    };
    let buttons = div().class("actions").children((
        View::from(close),
        button(files::SAVE.name, move || (files::SAVE.run)(cx))
            .class("primary")
            .bool_attr("autofocus", true),
    ));
    let form = div().class("file-form").children((
        p().children("This board has stopped, and all AI access has ended."),
        p().children(work),
        p().children("To go on, choose “Draw on this page” from Inkgate's toolbar button."),
        buttons,
    ));
    let heading = h2().id("stopped-title").children("Inkgate was reloaded or turned off");
    dialog()
        .r#ref(node)
        .class("panel dialog")
        .attr("aria-labelledby", "stopped-title")
        .attr("closedby", "none")
        .children((
            div().class("dialog-header").children(heading),
            div().class("dialog-body").children(form),
        ))
        .into()
}
