//! What a blank board says.

use inkgate_editor::Tool;
use inkgate_protocol::board::Storage;
use sycamore::prelude::*;
use sycamore::web::tags::{a, div, h2, img, kbd, li, p, span, ul};

use crate::context::Context;
use crate::editor::Each;
use crate::widgets::{shortcut_text, when};

const FIRST_STEPS: [(&str, &str); 5] = [
    ("Draw a box", "R"),
    ("Join two boxes", "A"),
    ("Sketch", "P"),
    ("Write", "T"),
    ("See every shortcut", "?"),
];

/// Only its link takes clicks, so the first gesture can begin anywhere.
pub(super) fn welcome(cx: Context) -> View {
    let is_blank = cx.editor.watch(Each::Revision, |editor, board| {
        let page = board.page();
        let is_empty = page.objects().len() == 0 && page.cells().is_empty();
        let is_idle = editor.tool() == Tool::Select && editor.typed_in().is_none();
        let is_first = board.project().pages().len() == 1 && page.settings().reference.is_none();
        is_empty && is_idle && is_first && !board.is_read_only()
    });
    let is_stored =
        move || cx.app.status.with(|it| it.storage == Some(Storage::Stored) && it.file.is_none());
    // The words would lie over what is proposed.
    let has_proposal = move || cx.app.status.with(|it| it.proposal.is_some());
    when(move || is_blank.get() && is_stored() && !has_proposal() && !cx.app.is_on_page(), words)
}

fn words() -> View {
    let step = |(what, chord): (&'static str, &str)| {
        li().children((span().children(what), kbd().children(shortcut_text(chord)))).into()
    };
    div()
        .class("welcome")
        .children((
            img().src("icons/icon.svg").alt(""),
            h2().children("A blank board"),
            p().children("Pick a tool and draw. Your work is saved in this browser as you go."),
            ul().children(FIRST_STEPS.into_iter().map(step).collect::<Vec<View>>()),
            p().children((
                "No AI can see this board until you allow it. ",
                a().href("welcome.html#connect").target("_blank").children("Connect an AI tool"),
            )),
        ))
        .into()
}
