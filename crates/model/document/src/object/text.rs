//! Where an object's text stands, and how a shape grows to hold it.

use std::f64::consts::SQRT_2;

use kurbo::{Insets, Point, Rect, Size};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Card, FontFamily, Form, Geometry, Object, Shape, Span, Text};

/// From one baseline to the next, in font sizes.
pub const LINE_HEIGHT: f64 = 1.2;
/// From the top of a line to its baseline, in font sizes.
pub const ASCENT: f64 = 0.96;
/// A word that is wider, in font sizes, is a hash or a token, which may as well be cut.
pub const MAX_WORD_WIDTH: f64 = 30.0;

/// Between a shape's outline and its text.
const PADDING: f64 = 6.0;
/// The longest line of a connector's text or a marker's note, in font sizes.
const LABEL_WIDTH: f64 = 16.0;
const NOTE_SIZE: f64 = 14.0;

/// Knows the fonts, which the document does not.
pub trait Measure {
    /// The width of the widest line, and the height of all lines. Empty text is one line high.
    fn measure(&self, block: &TextBlock<'_>) -> Size;

    /// The width of the widest piece of text inside which no line should break. Pieces over
    /// [`MAX_WORD_WIDTH`] do not count.
    fn widest_word(&self, block: &TextBlock<'_>) -> f64;

    /// The byte offsets between two words that only a dictionary can tell apart, as in Thai, in
    /// rising order.
    fn word_breaks(&self, _text: &str) -> Vec<usize> {
        Vec::new()
    }
}

/// Text, with all that decides its line breaks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextBlock<'a> {
    /// The words.
    pub text: &'a str,
    /// In pixels.
    pub size: f64,
    /// The typeface.
    pub family: FontFamily,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// Longer lines wrap, inside a word if they must.
    pub max_width: Option<f64>,
    /// The parts that look different.
    pub spans: &'a [Span],
}

impl<'a> TextBlock<'a> {
    /// Text in the default style that does not wrap.
    pub fn plain(text: &'a str, size: f64) -> Self {
        let family = FontFamily::default();
        Self { text, size, family, bold: false, italic: false, max_width: None, spans: &[] }
    }

    /// Whether the two are the same, but for the rounding that moving a shape brings to its width.
    fn breaks_like(&self, other: &TextBlock<'_>) -> bool {
        *self == TextBlock { max_width: self.max_width, ..*other }
            && self.max_width.zip(other.max_width).is_some_and(|(a, b)| (a - b).abs() < 0.001)
    }
}

/// How lines of text stand to their anchor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Align {
    /// They start at it.
    #[default]
    #[serde(alias = "start")]
    Left,
    /// They are centred on it.
    #[serde(alias = "middle")]
    Center,
    /// They end at it.
    #[serde(alias = "end")]
    Right,
}

impl Align {
    /// How much of a line lies left of the anchor.
    pub fn fraction(self) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// Where text stands between a shape's top and bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum VerticalAlign {
    /// At the top, as the title of what the shape encloses.
    Top,
    /// In the middle.
    #[default]
    Middle,
    /// At the bottom.
    Bottom,
}

/// An object's text in its place, before the object's transform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Caption<'a> {
    /// The text.
    pub block: TextBlock<'a>,
    /// How its lines stand to `anchor`.
    pub align: Align,
    /// On the first line's baseline.
    pub anchor: Point,
    /// The box around its lines.
    pub frame: Rect,
}

impl Object {
    /// The text that this object has or could have.
    pub fn text(&self) -> Option<&str> {
        self.text_block().map(|block| block.text)
    }

    /// The text that this object has or could have.
    pub fn text_mut(&mut self) -> Option<&mut String> {
        match &mut self.geometry {
            Geometry::Text(text) => Some(&mut text.text),
            Geometry::Connector(connector) => Some(&mut connector.text),
            Geometry::Marker(marker) => Some(&mut marker.note),
            other => other.as_shape_mut().map(|shape| &mut shape.text),
        }
    }

    /// Where the object's text is drawn, if it has any.
    pub fn caption(&self, fonts: &dyn Measure) -> Option<Caption<'_>> {
        let is_resolved = self.geometry.as_marker().is_some_and(|marker| marker.resolved);
        self.text()
            .filter(|text| !text.is_empty() && !is_resolved)
            .and_then(|_| self.text_slot(fonts))
    }

    /// Where the object's text goes, even while it is empty.
    pub fn text_slot(&self, fonts: &dyn Measure) -> Option<Caption<'_>> {
        if let Some(shape) = self.shape_with_rows() {
            return Some(self.header_slot(shape, fonts));
        }
        let block = self.text_block()?;
        let size = fonts.measure(&block);
        let ascent = ASCENT * block.size;
        let centred_on = |y: f64| y - size.height / 2.0 + ascent;
        let (align, anchor) = match &self.geometry {
            Geometry::Text(text) => (text.align, Point::new(text.x, text.y)),
            Geometry::Connector(connector) => {
                let (mut middle, heading) = connector.course.at(connector.text_at.unwrap_or(0.5));
                if connector.text_beside && heading.x.abs() >= heading.y.abs() {
                    middle.y -= size.height / 2.0 + PADDING;
                } else if connector.text_beside {
                    middle.x += size.width / 2.0 + 1.5 * PADDING;
                }
                (Align::Center, Point::new(middle.x, centred_on(middle.y)))
            }
            Geometry::Marker(marker) => return Some(Card::new(marker, block, fonts).note),
            other => {
                let shape = other.as_shape()?;
                let (align, room) = (shape.align.unwrap_or(Align::Center), self.room(shape));
                let x = room.center().x + (align.fraction() - 0.5) * block.max_width?;
                let y = match shape.vertical_align {
                    VerticalAlign::Top => room.y0 + ascent,
                    VerticalAlign::Middle => centred_on(room.center().y),
                    VerticalAlign::Bottom => room.y1 - size.height + ascent,
                };
                (align, Point::new(x, y))
            }
        };
        let corner = (anchor.x - align.fraction() * size.width, anchor.y - ascent);
        Some(Caption { block, align, anchor, frame: Rect::from_origin_size(corner, size) })
    }

    /// Grows a shape until its text fits: downwards, and sideways only to make room for a word.
    /// A badge grows both ways, and stays round.
    pub fn fit_text(&mut self, fonts: &dyn Measure) {
        self.fit_text_since(None, fonts);
    }

    /// The same, but a word that was cut in an `earlier` state stays cut while the text, its font and
    /// its room are as they were. Older projects have such shapes.
    pub(crate) fn fit_text_since(&mut self, earlier: Option<&Self>, fonts: &dyn Measure) {
        if let Some(table) = self.table(fonts) {
            let size = table.size.max(self.frame(fonts).size());
            return self.resize_shape(size.width, size.height);
        }
        let Some(block) = self.text_block().filter(|block| !block.text.is_empty()) else { return };
        let Some(shape) = self.geometry.as_shape() else { return };
        let unwrapped = fonts.measure(&TextBlock { max_width: None, ..block });
        if self.is_badge() {
            let side = shape.width.max(self.size_around(unwrapped).max_side());
            return self.resize_shape(side, side);
        }
        let wraps = block.max_width.is_some_and(|room| unwrapped.width > room);
        let is_new = earlier.and_then(Self::text_block).is_none_or(|old| !block.breaks_like(&old));
        let word = if wraps && is_new { fonts.widest_word(&block) } else { 0.0 };
        // Text that may break anywhere would otherwise turn into a column of single letters.
        let narrowest = Size::new(unwrapped.width.min(3.0 * block.size).max(word), 0.0);
        let width = shape.width.max(self.size_around(narrowest).width);
        let max_width = Some(width / self.spread() - self.margins().x_value());
        let height = self.size_around(fonts.measure(&TextBlock { max_width, ..block })).height;
        self.resize_shape(width, shape.height.max(height));
    }

    fn resize_shape(&mut self, width: f64, height: f64) {
        if let Some(shape) = self.geometry.as_shape_mut() {
            (shape.width, shape.height) = (width, height);
        }
    }

    /// A circle around a number or a sign. It is meant to be small, so it has no padding.
    fn is_badge(&self) -> bool {
        matches!(&self.geometry, Geometry::Ellipse(circle)
            if circle.width == circle.height && (1..=2).contains(&circle.text.chars().take(3).count()))
    }

    /// The smallest that a shape of this kind can be with text of this size in it.
    pub fn size_around(&self, text: Size) -> Size {
        ((text + self.margins().size()) * self.spread()).ceil()
    }

    /// The part of a shape that text may fill.
    fn room(&self, shape: &Shape) -> Rect {
        let frame = shape.frame();
        Rect::from_center_size(frame.center(), frame.size() / self.spread()) - self.margins()
    }

    fn margins(&self) -> Insets {
        let Some(shape) = self.geometry.as_shape().filter(|_| !self.is_badge()) else {
            return Insets::ZERO;
        };
        // Text at the top or the bottom has to clear the rounded corners.
        let corner = match shape.vertical_align {
            VerticalAlign::Middle => 0.0,
            _ => shape.radius.min(2.0 * PADDING) / 2.0,
        };
        let Insets { x0, y0, x1, y1 } = shape.form.map_or(Insets::ZERO, Form::margins);
        let (across, down) = (PADDING + corner, PADDING + corner / 2.0);
        Insets::new(x0 + across, y0 + down, x1 + across, y1 + down)
    }

    /// How many times larger a shape's box is than the largest upright box inside the shape.
    fn spread(&self) -> f64 {
        match self.geometry {
            Geometry::Ellipse(_) => SQRT_2,
            Geometry::Diamond(_) => 2.0,
            _ => 1.0,
        }
    }

    pub(super) fn text_block(&self) -> Option<TextBlock<'_>> {
        let or_default = |size: Option<f64>| size.unwrap_or(Text::default_size());
        let (text, size, max_width) = match &self.geometry {
            Geometry::Text(text) => (&text.text, text.font_size, text.max_width),
            Geometry::Connector(connector) => {
                let size = or_default(connector.font_size);
                // Beside the line, a long text hides none of it.
                let length = if connector.text_beside { 1.4 * LABEL_WIDTH } else { LABEL_WIDTH };
                (&connector.text, size, Some(length * size))
            }
            Geometry::Marker(marker) => (&marker.note, NOTE_SIZE, Some(LABEL_WIDTH * NOTE_SIZE)),
            other => {
                let shape = other.as_shape()?;
                let inside = self.room(shape).width().max(1.0);
                (&shape.text, or_default(shape.font_size), Some(inside))
            }
        };
        let style = &self.style;
        let (family, bold, italic) = (style.font, style.bold, style.italic);
        let spans = if let Geometry::Text(text) = &self.geometry { &*text.spans } else { &[] };
        Some(TextBlock { text, size, family, bold, italic, max_width, spans })
    }
}
