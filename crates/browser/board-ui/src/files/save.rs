//! Saving the project as an `.inkgate` file.

use inkgate_document::Keep;
use sycamore::prelude::*;
use sycamore::web::bind;
use sycamore::web::tags::{div, input, label, p};

use super::download;
use crate::ui::Studio;
use crate::ui::parts::button;

/// Saves at once, unless the file would hold something that the person does not see on the board.
pub(super) fn save(studio: Studio) {
    match studio.read(|_, board| board.project().unseen()) {
        Some(Keep::VISIBLE) => write(studio, Keep::ALL),
        Some(unseen) => studio.open_dialog("Save to a file", move || question(studio, unseen)),
        None => {}
    }
}

fn question(studio: Studio, unseen: Keep) -> View {
    let what = match unseen {
        Keep::ALL => "hidden objects and a reference image",
        Keep { hidden: true, .. } => "hidden objects",
        Keep { hidden: false, .. } => "a reference image",
    };
    let (hidden, reference) = (create_signal(true), create_signal(true));
    let confirm = move || {
        let keep = Keep { hidden: hidden.get(), reference: reference.get() };
        studio.close_dialog();
        write(studio, keep);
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
                button("Cancel", move || studio.close_dialog()),
                button("Save", confirm).class("primary").bool_attr("autofocus", true),
            )),
        ))
        .into()
}

pub(super) fn checkbox(name: &'static str, is_checked: Signal<bool>) -> View {
    label().children((input().r#type("checkbox").bind(bind::checked, is_checked), name)).into()
}

fn write(studio: Studio, keep: Keep) {
    let handed = studio.read(|_, board| {
        let project = board.project();
        download(
            project.name(),
            "inkgate",
            "application/octet-stream",
            project.without_diagram_records().to_file(keep).as_bytes(),
        )
    });
    if let Some(Err(_)) = handed {
        studio.warn("The browser could not make the file. It may be short of memory.");
    }
}
