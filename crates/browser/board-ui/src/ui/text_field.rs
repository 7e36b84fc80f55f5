//! The field in which an object's text is typed, laid exactly over the place of that text.

use inkgate_document::{Align, FontFamily, TextPart};
use inkgate_editor::Command::{ResetZoom, ZoomIn, ZoomOut};
use inkgate_editor::{Editor, TextField};
use inkgate_render::{Face, Paper, Usage};
use kurbo::Affine;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{div, textarea};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlTextAreaElement, KeyboardEvent, WheelEvent};

use super::commands::command_of;
use super::{clipboard, pointers};
use crate::context::Context;
use crate::editor::Each;
use crate::paper;
use crate::widgets::{key_of, keyed};

/// Room for the caret, and for a letter that is typed before the editor has measured it.
const CARET_ROOM: f64 = 2.0;

pub(super) fn text_field(cx: Context) -> View {
    // It cannot wait for a frame: the next key must find it there.
    let field = cx.editor.watch(Each::Change, Editor::text_field);
    keyed(
        move || field.with(|field| field.as_ref().map(|field| (field.id.clone(), field.part))),
        move |_| field.get_clone().map(|first| open(cx, field, &first)),
    )
}

fn open(cx: Context, field: ReadSignal<Option<TextField>>, first: &TextField) -> View {
    let (node, part, has_next) = (create_node_ref(), first.part, first.has_next);
    let area = move || node.get().unchecked_into::<HtmlTextAreaElement>();
    on_mount(move || {
        let area = area();
        cx.surface.after_pinning(move || {
            area.focus().ok();
            // The first key must not replace all of the rows.
            if part != TextPart::Rows {
                area.select();
            }
        });
    });
    let stop = move || cx.editor.update(Editor::stop_typing);
    let typed = move || {
        let text = area().value();
        cx.editor.update(move |editor, board| editor.type_text(board, part, &text));
    };
    let name = match part {
        TextPart::Main if first.is_note => "Note",
        TextPart::Main => "Text",
        TextPart::Rows => "Rows",
        TextPart::From => "Text at the start",
        TextPart::To => "Text at the end",
    };
    // The field that Tab has left loses the focus, and that must not end the typing.
    let is_current =
        move || field.with_untracked(|it| it.as_ref().is_none_or(|it| it.part == part));
    let is_on_picture = cx.editor.watch(Each::Change, Editor::is_typing_on_picture);
    let paper = move || if is_on_picture.get() { Paper::Light } else { cx.paper.get() };
    let input = textarea()
        .r#ref(node)
        .attr("aria-label", name)
        .attr("placeholder", if first.is_note { "Add a note" } else { "" })
        .attr("dir", "auto")
        .attr("spellcheck", "false")
        .attr("style", move || field.with(|it| it.as_ref().map(|it| font_css(it, paper()))))
        .prop("value", wasm_bindgen::JsValue::from(&first.text))
        .on(events::input, move |_| typed())
        .on(events::keydown, move |event: KeyboardEvent| {
            let key = key_of(&event);
            if field.with(|field| field.as_ref().is_some_and(|field| field.ends_on(&key))) {
                event.prevent_default();
                cx.stage.focus();
            } else if key.chord() == "Tab" && has_next {
                event.prevent_default();
                cx.editor.update(|editor, board| editor.type_in_next(board));
            } else if key.chord() == "Tab" && part == TextPart::Rows {
                event.prevent_default();
                insert_tab(&area());
                typed();
            } else if let Some(zoom @ (ZoomIn | ZoomOut | ResetZoom)) = command_of(cx, &key) {
                event.prevent_default();
                cx.editor.run(zoom);
            }
        })
        // Looking something up in another window does not end the typing.
        .on(events::blur, move |_| {
            if is_current()
                && document().active_element().is_none_or(|it| !it.is_same_node(Some(&area())))
            {
                stop();
            }
        })
        .on(events::paste, move |event: Event| clipboard::paste_in_field(cx, &event))
        .on(events::wheel, move |event: WheelEvent| pointers::wheel(cx, &event));
    // Closing by a command takes the focus away with the field.
    on_cleanup(move || {
        if document().active_element().is_some_and(|it| it.matches(".text-field *") == Ok(true)) {
            sycamore::web::queue_microtask(move || {
                if is_current() {
                    cx.stage.focus();
                }
            });
        }
    });
    let class = match (first.is_note, first.has_card) {
        (true, _) => "text-field card note",
        (_, true) => "text-field card",
        _ => "text-field",
    };
    div()
        .class(class)
        .attr("data-paper", move || paper::css_name(paper()))
        .attr("style", move || field.with(|it| it.as_ref().map(box_css)))
        .children(input)
        .into()
}

/// Puts a tab in the place of the selection, and the caret after it.
fn insert_tab(area: &HtmlTextAreaElement) {
    let start = area.selection_start().ok().flatten().unwrap_or(0);
    area.set_range_text("\t").ok();
    area.set_selection_range(start + 1, start + 1).ok();
}

/// The box around the lines.
fn box_css(field: &TextField) -> String {
    let corner = field.transform * Affine::translate(field.frame.origin().to_vec2());
    let [a, b, c, d, e, f] = corner.as_coeffs();
    let (width, height) = field.frame.size().into();
    format!("transform:matrix({a},{b},{c},{d},{e},{f});width:{width}px;height:{height}px")
}

/// The field is as wide as a line may get, and hangs out of that box as the alignment says.
fn font_css(field: &TextField, paper: Paper) -> String {
    let (width, wrap) = match field.max_width {
        Some(width) => (width, "pre-wrap"),
        None => (field.frame.width() + CARET_ROOM * field.font_size, "pre"),
    };
    let left = (field.frame.width() - width) * field.align.fraction();
    let align = match field.align {
        Align::Left => "left",
        Align::Center => "center",
        Align::Right => "right",
    };
    let families = Face::new(field.family == FontFamily::Mono, field.bold).css_families();
    let slant = if field.italic { "italic" } else { "normal" };
    let (weight, size) = (if field.bold { 700 } else { 400 }, field.font_size);
    let line_height = field.line_height;
    let [red, green, blue, _] = paper.shade(field.color.rgba(), Usage::Text);
    format!(
        "left:{left}px;width:{width}px;white-space:{wrap};text-align:{align};\
         font:{slant} {weight} {size}px/{line_height} {families};color:rgb({red} {green} {blue})"
    )
}
