//! The presenting view: the board's own canvas, fitted to the screen, behind a mask.

use gloo_events::EventListener;
use inkgate_editor::Editor;
use sycamore::prelude::*;
use sycamore::web::tags::{div, span};
use sycamore::web::{events, queue_microtask};
use web_sys::{KeyboardEvent, MouseEvent};

use crate::context::Context;
use crate::editor::Each;
use crate::ui::links;
use crate::widgets::{comes_from, focus, icon_button, icons, keeps_focus, key_of, place, when};

const PREVIOUS: &str = "M14.5 6l-6 6 6 6";
const NEXT: &str = "M9.5 6l6 6-6 6";

pub(super) fn start(cx: Context) {
    cx.editor.update(|editor, board| editor.present(board, true));
    // If the browser refuses, the slides still fill the window.
    document().document_element().map(|root| root.request_fullscreen());
}

pub(in crate::ui) fn presenting(cx: Context) -> View {
    let is_on = cx.editor.watch(Each::Frame, |editor, _| editor.is_presenting());
    when(move || is_on.get(), move || mask(cx))
}

fn mask(cx: Context) -> View {
    let stop = move || cx.editor.update(|editor, board| editor.present(board, false));
    let turn =
        move |by| cx.editor.update(move |editor, board| Editor::turn_slides(editor, board, by));
    let node = create_node_ref();
    on_mount(move || focus(node));
    // In full screen the browser keeps Escape for itself.
    let leaving = EventListener::new(&document(), "fullscreenchange", move |_| {
        if document().fullscreen_element().is_none() {
            stop();
        }
    });
    on_cleanup(move || {
        drop(leaving);
        if document().fullscreen_element().is_some() {
            document().exit_fullscreen();
        }
        queue_microtask(move || cx.stage.focus());
    });
    let window = cx.editor.watch(Each::Frame, |editor, board| {
        place(editor.camera().transform() * board.page().settings().canvas.frame())
    });
    let count = cx.editor.watch(Each::Revision, |_, board| {
        let pages = board.project().pages();
        let index = pages.iter().take_while(|page| page.id() != board.focus().page()).count();
        format!("{} / {}", index + 1, pages.len())
    });
    let bar = keeps_focus(div().class("panel bar")).children((
        icon_button("Previous slide", PREVIOUS, move || turn(-1)),
        span().attr("role", "status").children(move || count.get_clone()),
        icon_button("Next slide", NEXT, move || turn(1)),
        icon_button("Stop presenting", icons::CLOSE, stop),
    ));
    div()
        .r#ref(node)
        .class("presenting")
        .attr("role", "dialog")
        .attr("aria-label", "Presentation")
        .attr("tabindex", "-1")
        .on(events::click, move |event: MouseEvent| {
            if !comes_from(&event, ".bar") && !links::open_link_under(cx, &event) {
                turn(1);
            }
        })
        .on(events::keydown, move |event: KeyboardEvent| {
            match &*key_of(&event).chord() {
                " " | "Enter" if comes_from(&event, "button") => return,
                "ArrowRight" | "ArrowDown" | "PageDown" | " " | "Enter" => turn(1),
                "ArrowLeft" | "ArrowUp" | "PageUp" | "Backspace" => turn(-1),
                "Home" => turn(isize::MIN),
                "End" => turn(isize::MAX),
                "Escape" => stop(),
                _ => return,
            }
            event.prevent_default();
        })
        .children((div().class("window").attr("style", move || window.get_clone()), bar))
        .into()
}
