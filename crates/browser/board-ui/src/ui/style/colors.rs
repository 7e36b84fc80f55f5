//! The stroke and the fill.

use inkgate_color::Color;
use inkgate_document::Paint;
use inkgate_editor::Property;
use inkgate_render::{Paper, Usage};
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{input, span};
use wasm_bindgen::prelude::*;
use web_sys::Event;

use super::rows::StylePanel;
use crate::widgets::{keyed, opaque, value_of};

pub(in crate::ui) type Swatch = (&'static str, &'static str);

pub(in crate::ui) const STROKES: [Swatch; 6] = [
    ("Black", "#1e1e1e"),
    ("Red", "#e03131"),
    ("Orange", "#e8790c"),
    ("Green", "#2b9348"),
    ("Blue", "#1c6fd1"),
    ("White", "#ffffff"),
];
const HIGHLIGHTS: [Swatch; 6] = [
    ("Yellow", "#ffd43b"),
    ("Pink", "#ff7eb6"),
    ("Orange", "#ffa94d"),
    ("Green", "#69db7c"),
    ("Blue", "#4dc3ff"),
    ("Violet", "#b197fc"),
];
pub(in crate::ui) const FILLS: [Swatch; 6] = [
    ("No fill", "none"),
    ("Red fill", "#ffd6d6"),
    ("Yellow fill", "#fff0b3"),
    ("Green fill", "#c9f2d0"),
    ("Blue fill", "#cce5ff"),
    ("White fill", "#ffffff"),
];

impl StylePanel {
    pub(super) fn colors(self) -> View {
        let strokes = move || {
            let swatches = move |is_wide| if is_wide { HIGHLIGHTS } else { STROKES };
            keyed(
                move || self.is_highlighter(),
                move |is_wide| {
                    self.palette(Property::Stroke, swatches(is_wide), "Other stroke colour")
                },
            )
        };
        let fills = move || self.palette(Property::Fill, FILLS, "Other fill colour");
        let stroke = self.row("Stroke", Property::Stroke(Paint::NONE), strokes);
        (stroke, self.row("Fill", Property::Fill(Paint::NONE), fills)).into()
    }

    fn palette(
        self,
        kind: fn(Paint) -> Property,
        swatches: [Swatch; 6],
        other: &'static str,
    ) -> View {
        let swatches = swatches.map(|(name, css)| (name, kind(paint(css))));
        let buttons = swatches.iter().map(|(name, property)| {
            let style = swatch_style(property);
            self.choice(name, span().class("swatch").attr("style", style), property.clone())
        });
        let buttons: Vec<View> = buttons.collect();
        let shown = create_selector(move || {
            self.properties.with(|it| it.shared(&kind(Paint::NONE)).cloned())
        });
        let is_other = move || {
            shown.with(|it| {
                it.as_ref().is_some_and(|it| swatches.iter().all(|(_, known)| known != it))
            })
        };
        let picked = move |event: Event| kind(paint(&value_of(&event)));
        let picker = input()
            .r#type("color")
            .class(move || if is_other() { "chosen" } else { "" })
            .attr("aria-label", other)
            .attr("title", other)
            .prop("value", move || {
                JsValue::from(
                    shown.with(|it| it.as_ref().and_then(css)).unwrap_or("#ffffff".into()),
                )
            })
            .on(events::input, move |event| self.drag_slider(picked(event)))
            .on(events::change, move |event| {
                self.drag_slider(picked(event));
                self.cx.editor.update(|editor, _| editor.end_slide());
            });
        (buttons, picker).into()
    }
}

fn paint(css: &str) -> Paint {
    Paint::try_from(smol_str::SmolStr::new(css)).unwrap_or(Paint::NONE)
}

/// The colour of a stroke or a fill, as a colour input wants it.
fn css(property: &Property) -> Option<String> {
    let (Property::Stroke(Paint(color)) | Property::Fill(Paint(color))) = property else {
        return None;
    };
    color.as_ref().map(opaque)
}

/// The style of a swatch for a stroke or a fill.
pub(super) fn swatch_style(property: &Property) -> Option<String> {
    match property {
        Property::Stroke(Paint(color)) => Some(swatch_colors(color.as_ref()?, Usage::Line)),
        Property::Fill(Paint(color)) => Some(swatch_colors(color.as_ref()?, Usage::Fill)),
        _ => None,
    }
}

/// A swatch shows its colour as the paper will.
pub(in crate::ui) fn swatch_colors(color: &Color, usage: Usage) -> String {
    let on_dark = Color::from_rgba(Paper::Dark.shade(color.rgba(), usage));
    format!("--color:{};--color-on-dark:{}", opaque(color), opaque(&on_dark))
}
