//! Saving the project as an `.inkgate` file.

use inkgate_document::Keep;
use sycamore::prelude::*;
use sycamore::web::bind;
use sycamore::web::tags::{div, input, label, p};

use super::transfer::download;
use crate::context::Context;
use crate::widgets::button;

/// Saves at once, unless the file would hold something that the person does not see on the board.
pub(super) fn save(cx: Context) {
    match cx.editor.read(|_, board| board.project().unseen()) {
        Some(Keep::VISIBLE) => write(cx, Keep::ALL),
        Some(unseen) => cx.dialogs.open("Save to a file", move || question(cx, unseen)),
        None => {}
    }
}

fn question(cx: Context, unseen: Keep) -> View {
    let what = match unseen {
        Keep::ALL => "hidden objects and a reference image",
        Keep { hidden: true, .. } => "hidden objects",
        Keep { hidden: false, .. } => "a reference image",
    };
    let (hidden, reference) = (create_signal(true), create_signal(true));
    let confirm = move || {
        let keep = Keep { hidden: hidden.get(), reference: reference.get() };
        cx.dialogs.close();
        write(cx, keep);
    };
    div()
        .class("file-form")
        .children((
            p().children(format!(
                "This project has {what}. Whoever gets the file can see what it holds."
            )),
            unseen.hidden.then(|| checkbox("Include hidden objects", hidden)),
            unseen.reference.then(|| checkbox("Include the reference image", reference)),
            p().class("muted").children("What you leave out stays on your board."),
            div().class("actions").children((
                button("Cancel", move || cx.dialogs.close()),
                button("Save", confirm).class("primary").bool_attr("autofocus", true),
            )),
        ))
        .into()
}

pub(super) fn checkbox(name: &'static str, is_checked: Signal<bool>) -> View {
    label().children((input().r#type("checkbox").bind(bind::checked, is_checked), name)).into()
}

fn write(cx: Context, keep: Keep) {
    let handed = cx.editor.read(|_, board| {
        let project = board.project();
        download(
            project.name(),
            "inkgate",
            "application/octet-stream",
            project.without_diagram_records().to_file(keep).as_bytes(),
        )
    });
    if let Some(Err(_)) = handed {
        cx.toasts.warn("The browser could not make the file. It may be short of memory.");
    }
}
