//! Leaving the list to pick a mark's new element, and coming back.

use inkgate_document::Id;
use inkgate_editor::{Command, Tool};
use sycamore::prelude::*;
use sycamore::web::queue_microtask;
use sycamore::web::tags::{div, p};
use web_sys::HtmlElement;

use super::list::{Departure, NoteList, name_of};
use crate::context::Context;
use crate::editor::Each;
use crate::widgets::{button, keeps_focus, keyed};

/// Brings up the picker. `control` gets the keys back afterwards.
pub(super) fn start(list: NoteList, id: Id, control: Option<HtmlElement>) {
    let cx = list.cx;
    let was_browsing = cx.surface.is_browsing.get();
    list.departure.set(Some(Departure { control, was_browsing }));
    if was_browsing {
        cx.surface.switch_mode();
    }
    cx.editor.update(move |editor, board| editor.start_tying(board, &id));
    cx.stage.focus();
}

/// Whether the picker is up, and the list out of its way. It brings the person back afterwards.
pub(super) fn is_tying(list: NoteList) -> ReadSignal<bool> {
    let cx = list.cx;
    let is_tying = cx.editor.watch(Each::Revision, |editor, _| editor.tying().is_some());
    create_effect(on(is_tying, move || {
        let departure = if is_tying.get() { None } else { list.departure.take() };
        // Someone who has taken up another tool wants to draw.
        let is_done = cx.editor.read(|editor, _| editor.tool()) == Some(Tool::Select);
        if let Some(Departure { control, was_browsing }) = departure.filter(|_| is_done) {
            queue_microtask(move || {
                if was_browsing && !cx.surface.is_browsing.get_untracked() {
                    cx.root_scope.run_in(|| cx.surface.switch_mode());
                }
                // Going back to browsing gives the page the focus.
                cx.surface.once_heard(move || {
                    if list.departure.is_alive() {
                        list.focus(control);
                    }
                });
            });
        }
    }));
    is_tying
}

/// Says what the next click does.
pub(in crate::ui) fn tying_prompt(cx: Context) -> View {
    let name = cx.editor.watch(Each::Revision, |editor, board| {
        Some(name_of(&board.view().get(editor.tying()?)?.object))
    });
    let prompt = move |name: String| {
        View::from(keeps_focus(div().class("panel toast")).children((
            p().children(format!("Choose the element for {name}.")),
            button("Cancel", move || cx.editor.run(Command::Use(Tool::Select))),
        )))
    };
    let prompt = keyed(move || name.get_clone(), move |name| name.map(prompt));
    div().attr("role", "status").children(prompt).into()
}
