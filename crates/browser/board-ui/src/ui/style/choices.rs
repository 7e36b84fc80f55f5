//! The line, the text and the opacity.

use inkgate_document::{Align, Arrowheads, Dash, FontFamily, Route};
use inkgate_editor::Property;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{div, input, span};
use wasm_bindgen::prelude::*;
use web_sys::Event;

use super::rows::StylePanel;
use crate::widgets::{icon, icon_button, icons, keyed, pressed, value_of};

const WIDTHS: [(&str, f64); 4] =
    [("Thin", 1.0), ("Regular", 2.0), ("Thick", 4.0), ("Very thick", 8.0)];
/// The highlighter's widths are so many times a pen's, and no pen is as wide as its thinnest.
const HIGHLIGHTER: f64 = inkgate_document::Object::HIGHLIGHTER_WIDTH;
const SIZES: [(&str, &str, f64); 4] = [
    ("Size 16", "16", 16.0),
    ("Size 20", "20", 20.0),
    ("Size 28", "28", 28.0),
    ("Size 36", "36", 36.0),
];

type Choice = (&'static str, &'static str, Property);

const DASHES: &[Choice] = &[
    ("Solid", icons::LINE, Property::Dash(Dash::Solid)),
    ("Dashed", icons::DASHED, Property::Dash(Dash::Dashed)),
    ("Dotted", icons::DOTTED, Property::Dash(Dash::Dotted)),
];
const CORNERS: &[Choice] = &[
    ("Sharp corners", icons::SHARP, Property::Rounded(false)),
    ("Round corners", icons::ROUND, Property::Rounded(true)),
];
const ROUTES: &[Choice] = &[
    ("Straight", icons::STRAIGHT, Property::Route(Route::Straight)),
    ("Elbow", icons::ELBOW, Property::Route(Route::Elbow)),
    ("Curved", icons::CURVED, Property::Route(Route::Curved)),
];
const HEADS: &[Choice] = &[
    ("No arrowheads", icons::LINE, Property::Arrowheads(Arrowheads::None)),
    ("Arrowhead at the end", icons::ARROW, Property::Arrowheads(Arrowheads::End)),
    ("Arrowhead at the start", icons::ARROW_START, Property::Arrowheads(Arrowheads::Start)),
    ("Arrowheads at both ends", icons::ARROW_BOTH, Property::Arrowheads(Arrowheads::Both)),
];
const FONTS: &[Choice] = &[
    ("Proportional", icons::SANS, Property::Font(FontFamily::Sans)),
    ("Monospace", icons::MONO, Property::Font(FontFamily::Mono)),
];
const ALIGNMENTS: &[Choice] = &[
    ("Text to the left", icons::TEXT_LEFT, Property::Align(Align::Left)),
    ("Text in the centre", icons::TEXT_CENTER, Property::Align(Align::Center)),
    ("Text to the right", icons::TEXT_RIGHT, Property::Align(Align::Right)),
];

impl StylePanel {
    pub(super) fn line(self) -> View {
        let widths = move |is_highlighter: bool| -> Vec<View> {
            let button = |(name, width): (&'static str, f64)| {
                let sample =
                    span().class("width").attr("style", format!("height:{}px", width.min(6.0)));
                let times = if is_highlighter { HIGHLIGHTER } else { 1.0 };
                self.choice(name, sample, Property::StrokeWidth(width * times))
            };
            WIDTHS.into_iter().map(button).collect()
        };
        let widths = move || keyed(move || self.is_highlighter(), widths);
        View::from((
            self.row("Width", Property::StrokeWidth(0.0), widths),
            self.icon_row("Pattern", DASHES),
            self.icon_row("Corners", CORNERS),
            self.icon_row("Route", ROUTES),
            self.icon_row("Heads", HEADS),
            self.head_list("Start", "Start head", Property::StartHead),
            self.head_list("End", "End head", Property::EndHead),
        ))
    }

    pub(super) fn text(self) -> View {
        let sizes = move || {
            let button =
                |(name, letters, size)| self.choice(name, letters, Property::FontSize(size));
            Vec::from(SIZES.map(button)).into()
        };
        let switch = move |name, outline, property: fn(bool) -> Property| {
            let is_on = move || self.is(&property(true));
            pressed(icon_button(name, outline, move || self.set(property(!is_on()))), is_on)
        };
        let faces = move || {
            let bold = switch("Bold", icons::BOLD, Property::Bold);
            (self.icons(FONTS), bold, switch("Italic", icons::ITALIC, Property::Italic)).into()
        };
        View::from((
            self.row("Size", Property::FontSize(0.0), sizes),
            self.row("Font", Property::Bold(false), faces),
            self.icon_row("Text", ALIGNMENTS),
        ))
    }

    pub(super) fn opacity(self) -> View {
        let percent = create_selector(move || {
            self.properties.with(|properties| match properties.shared(&Property::Opacity(0)) {
                Some(Property::Opacity(percent)) => Some(*percent),
                _ => None,
            })
        });
        let words =
            move || percent.get().map_or("Mixed".to_owned(), |percent| format!("{percent}%"));
        let slider = input()
            .r#type("range")
            .attr("aria-label", "Opacity")
            .attr("aria-valuetext", words)
            .attr("step", "5")
            .prop("value", move || JsValue::from(percent.get().unwrap_or(100)))
            .on(events::input, move |event: Event| {
                if let Ok(percent) = value_of(&event).parse() {
                    self.drag_slider(Property::Opacity(percent));
                }
            })
            .on(events::pointerup, move |_| {
                self.cx.editor.update(|editor, _| editor.end_slide());
                self.cx.stage.focus();
            });
        let title = span().class("muted").attr("aria-hidden", "true").children("Opacity");
        let figure = span().class("figure").attr("aria-hidden", "true").children(words);
        div().class("style-row").children((title, div().children((slider, figure)))).into()
    }

    pub(super) fn is_highlighter(self) -> bool {
        self.properties.with(|properties| {
            let width = properties.shared(&Property::StrokeWidth(0.0));
            matches!(width, Some(Property::StrokeWidth(width)) if *width >= HIGHLIGHTER)
        })
    }

    fn icon_row(self, name: &'static str, choices: &'static [Choice]) -> View {
        self.row(name, choices[0].2.clone(), move || self.icons(choices))
    }

    fn icons(self, choices: &[Choice]) -> View {
        let button =
            |(name, outline, property): &Choice| self.choice(name, icon(outline), property.clone());
        choices.iter().map(button).collect::<Vec<_>>().into()
    }
}
