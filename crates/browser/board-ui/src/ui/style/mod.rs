//! The panel for the style of the selection, or of what the tool will draw.

mod actions;
mod choices;
mod colors;
mod heads;
mod rows;

use inkgate_document::Paint;
use inkgate_editor::{Editor, Property};
use sycamore::prelude::*;
use sycamore::web::tags::{div, section, span};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

pub(super) use colors::{FILLS, STROKES, Swatch, swatch_colors};
use rows::StylePanel;
pub(super) use rows::row;

use crate::context::Context;
use crate::editor::Each;
use crate::widgets::{button, keeps_focus, pressed, when};

const NAME: &str = "Style";

/// The button that folds the panel away. It shows the colour in use.
pub(super) fn toggle(cx: Context) -> View {
    let properties = cx.editor.watch(Each::Revision, Editor::properties);
    let stroke = create_selector(move || {
        properties
            .with(|it| it.shared(&Property::Stroke(Paint::NONE)).and_then(colors::swatch_style))
    });
    let dot = span().class("dot").attr("style", move || stroke.get_clone());
    let button =
        button(dot, move || cx.view_options.shows_style.set(!cx.view_options.shows_style.get()));
    let button = button
        .class("icon style-toggle")
        .attr("aria-label", NAME)
        .attr("title", "Show or hide the style panel")
        .attr("aria-disabled", move || {
            properties.with(|it| it.values().is_empty().then_some("true"))
        });
    pressed(button, move || cx.view_options.shows_style.get()).into()
}

/// Opens the panel, and puts the focus on the row with this name.
pub(super) fn focus(cx: Context, row: &str) {
    cx.view_options.shows_style.set(true);
    let find = |button| {
        document().query_selector(&format!(".style [aria-label='{row}'] {button}")).ok()?
    };
    let button = find("[aria-pressed=true]").or_else(|| find("button"));
    button.map(|button| button.unchecked_into::<HtmlElement>().focus());
}

pub(super) fn panel(cx: Context) -> View {
    let panel = StylePanel { cx, properties: cx.editor.watch(Each::Revision, Editor::properties) };
    when(
        move || {
            cx.view_options.shows_style.get() && panel.properties.with(|it| !it.values().is_empty())
        },
        move || {
            let rows =
                (panel.colors(), panel.line(), panel.text(), panel.opacity(), actions::rows(cx));
            section()
                .class("panel style")
                .attr("aria-label", NAME)
                .children(keeps_focus(div()).children(rows))
        },
    )
}
