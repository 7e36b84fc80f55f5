//! The replies under a note, and the field in which the person answers.

use inkgate_document::{Id, Reply};
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{b, bdi, div, p, textarea};
use wasm_bindgen::JsCast;
use web_sys::{HtmlTextAreaElement, KeyboardEvent};

use crate::context::Context;
use crate::widgets::{button, focus, key_of};

/// The person answers a note, which reopens it.
fn answer_note(cx: Context, id: Id, text: String) {
    cx.editor.update(move |editor, board| editor.answer_note(board, &id, &text));
}

/// A screen reader says each reply as it arrives.
pub(super) fn thread(replies: ReadSignal<Vec<Reply>>) -> View {
    let reply = |reply: Reply| -> View {
        let writer = b().children(bdi().children(reply.writer().to_owned()));
        div()
            .class(if reply.client.is_some() { "reply from-client" } else { "reply" })
            .children((writer, p().attr("dir", "auto").children(reply.text)))
            .into()
    };
    let replies = view! { Indexed(list=replies, view=reply) };
    div().class("thread").attr("aria-live", "polite").children(replies).into()
}

/// `close` runs once the person has answered or given up.
pub(super) fn field(
    cx: Context,
    id: Signal<Id>,
    name: &str,
    close: impl Fn() + Copy + 'static,
) -> View {
    let node = create_node_ref();
    on_mount(move || focus(node));
    let submit = move || {
        let text = node.get().unchecked_into::<HtmlTextAreaElement>().value();
        answer_note(cx, id.get_clone(), text);
        close();
    };
    let field = textarea()
        .r#ref(node)
        .attr("aria-label", format!("Your answer to {name}"))
        .attr("dir", "auto")
        .attr("rows", "2")
        .on(events::keydown, move |event: KeyboardEvent| {
            match &*key_of(&event).chord() {
                "Enter" | "Ctrl+Enter" => submit(),
                "Escape" => close(),
                _ => return,
            }
            event.prevent_default();
            event.stop_propagation();
        });
    let buttons = (button("Cancel", close), button("Answer", submit).class("primary"));
    div().class("answer").children((field, buttons)).into()
}
