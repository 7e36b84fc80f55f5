//! The style that the person last chose, which new objects get.

use inkgate_color::Color;
use inkgate_document::{Arrowheads, Highlight, Paint};

use crate::{Properties, Property, Setting, Tool};

/// At least 4:1 against both white and black, since a page may be either.
const ON_ANY_PAGE: u32 = 0xe03131;

/// The style of new objects. A highlighter is no use in a pen's style, so it has its own.
#[derive(Debug)]
pub(crate) struct Palette {
    ink: Properties,
    highlighter: Properties,
}

impl Palette {
    pub(crate) fn new(setting: Setting) -> Self {
        let stroke = |rgb| Property::Stroke(Paint(Some(Color::from_rgb(rgb))));
        let mut ink = vec![Property::Rounded(true), Property::FontSize(20.0)];
        ink.extend((setting == Setting::OverPage).then(|| stroke(ON_ANY_PAGE)));
        let highlighter =
            vec![stroke(Highlight::RGB), Property::StrokeWidth(20.0), Property::Opacity(40)];
        Self { ink: Properties(ink), highlighter: Properties(highlighter) }
    }

    pub(crate) fn of(&self, tool: Tool) -> &Properties {
        if tool == Tool::Highlighter { &self.highlighter } else { &self.ink }
    }

    /// Keeps a choice for later objects, unless it would make them invisible or headless.
    pub(crate) fn remember(&mut self, tool: Tool, property: Property) {
        use Property::{Arrowheads as Heads, EndHead, Opacity, Stroke};
        if property == EndHead(None) {
            self.ink.forget(&property);
        } else if !matches!(property, Stroke(Paint(None)) | Opacity(0) | Heads(Arrowheads::None)) {
            if tool == Tool::Highlighter { &mut self.highlighter } else { &mut self.ink }
                .set(property);
        }
    }
}
