//! The panel for the style of the selection, or of what the tool will draw.

mod actions;
mod choices;
mod colors;

use inkgate_document::Paint;
use inkgate_editor::{Editor, Properties, Property};
use sycamore::prelude::*;
use sycamore::web::tags::{div, section, span};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

pub(super) use choices::HIGHLIGHTER;
pub(super) use colors::{FILLS, STROKES, Swatch};

use super::Studio;
use super::parts::{self, button, keeps_focus, pressed, when};

const NAME: &str = "Style";

/// What the panel's rows share.
#[derive(Clone, Copy)]
struct Panel {
    studio: Studio,
    properties: ReadSignal<Properties>,
}

/// The button that folds the panel away. It shows the colour in use.
pub(super) fn toggle(studio: Studio) -> View {
    let properties = studio.watch(Editor::properties);
    let stroke = create_selector(move || {
        properties.with(|it| it.shared(&Property::Stroke(Paint::NONE)).and_then(colors::css))
    });
    let dot = span()
        .class("dot")
        .attr("style", move || stroke.get_clone().map(|it| format!("--color:{it}")));
    let button = button(dot, move || studio.shows_style.set(!studio.shows_style.get()));
    let button = button
        .class("icon style-toggle")
        .attr("aria-label", NAME)
        .attr("title", "Show or hide the style panel")
        .attr("aria-disabled", move || {
            properties.with(|it| it.values().is_empty().then_some("true"))
        });
    pressed(button, move || studio.shows_style.get()).into()
}

/// Opens the panel, and puts the focus on the row with this name.
pub(super) fn focus(studio: Studio, row: &str) {
    studio.shows_style.set(true);
    let find = |button| {
        document().query_selector(&format!(".style [aria-label='{row}'] {button}")).ok()?
    };
    let button = find("[aria-pressed=true]").or_else(|| find("button"));
    button.map(|button| button.unchecked_into::<HtmlElement>().focus());
}

pub(super) fn panel(studio: Studio) -> View {
    let panel = Panel { studio, properties: studio.watch(Editor::properties) };
    when(
        move || studio.shows_style.get() && panel.properties.with(|it| !it.values().is_empty()),
        move || {
            let rows = (
                panel.colors(),
                panel.line(),
                panel.text(),
                panel.opacity(),
                actions::rows(studio),
            );
            section()
                .class("panel style")
                .attr("aria-label", NAME)
                .children(keeps_focus(div()).children(rows))
        },
    )
}

impl Panel {
    /// A row that is there while the objects have this kind of property.
    fn row(self, name: &'static str, kind: Property, buttons: impl Fn() -> View + 'static) -> View {
        when(move || self.properties.with(|it| it.has(&kind)), move || row(name, buttons()))
    }

    fn is(self, property: &Property) -> bool {
        self.properties.with(|properties| properties.shared(property) == Some(property))
    }

    fn set(self, property: Property) {
        self.studio.act(move |editor, board| editor.set_property(board, &property));
    }

    fn slide(self, property: Property) {
        self.studio.act(move |editor, board| editor.slide_property(board, &property));
    }

    /// A button that sets one value, and is pressed while the objects have it.
    fn choice(self, name: &'static str, content: impl Into<View>, property: Property) -> View {
        let chosen = property.clone();
        let button = button(content, move || self.set(chosen.clone()));
        let button = button.class("icon").attr("aria-label", name).attr("title", name);
        pressed(button, move || self.is(&property)).into()
    }
}

pub(super) fn row(name: &'static str, buttons: impl Into<View>) -> View {
    let title = span().class("muted").attr("aria-hidden", "true").children(name);
    div().class("style-row").children((title, parts::toolbar(name).children(buttons))).into()
}
