//! Marks on a stretch of a web page's text.

use kurbo::{BezPath, Rect, Shape as _};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Area, Geometry, Object};

/// The words in an element that a mark is on, and what tells them from the same words elsewhere.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Passage {
    /// The text that leads up to the words.
    pub before: String,
    /// The words.
    pub text: String,
    /// The text that follows them.
    pub after: String,
    /// How many bytes of the element's text came before the words, and after them.
    pub offsets: (usize, usize),
    /// How well the likeliest other place in the element agreed with `before` and `after`.
    pub rival: usize,
    /// How the mark keeps to the words' lines.
    pub fit: Fit,
}

/// How a mark keeps to words that can break into other lines. It says which box is the
/// [grip](super::Hold::grip).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Fit {
    /// It moves with their first line.
    #[default]
    FirstLine,
    /// It moves with their last line.
    LastLine,
    /// It is stretched to their first line, and repeated on the others.
    EachLine,
    /// It is stretched to the box around all their lines.
    AllLines,
}

/// What a page shows of a [`Passage`] at this moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reflow {
    /// Whether other words are in its place.
    pub is_edited: bool,
    /// See [`Object::extras`].
    pub extras: Vec<Geometry>,
}

/// A see-through band over each line of some words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Highlight {
    /// The words' box on each line.
    #[serde(default)]
    pub lines: Vec<Area>,
}

impl Highlight {
    /// The colour of a new one.
    pub const RGB: u32 = 0xffd43b;
    /// How opaque it is at full opacity. Black and white letters both stay legible under that.
    pub const TINT: f64 = 0.36;

    /// The box around its lines.
    pub fn frame(&self) -> Rect {
        self.boxes().reduce(|all, line| all.union(line)).unwrap_or_default()
    }

    /// Its lines as one figure, so that it is no darker where they overlap.
    pub fn outline(&self) -> BezPath {
        self.boxes().flat_map(|line| line.path_elements(0.0)).collect()
    }

    /// Its lines, to reckon with.
    pub fn boxes(&self) -> impl Iterator<Item = Rect> {
        self.lines.iter().map(|line| line.rect())
    }
}

impl Object {
    /// A stroke of the highlighter is at least this wide.
    pub const HIGHLIGHTER_WIDTH: f64 = 10.0;

    /// The words that it is tied to, if it is on a stretch of text.
    pub fn passage(&self) -> Option<&Passage> {
        self.hold()?.passage.as_deref()
    }

    /// What is painted with it as its words lie now: a shape again on each further line, or the
    /// highlight of a marker's words. A stored object has none.
    pub fn extras(&self) -> impl Iterator<Item = Self> {
        self.hold().into_iter().flat_map(|hold| &hold.reflow.extras).map(|geometry| Self {
            opacity: self.opacity,
            transform: self.transform,
            style: self.style.clone(),
            ..Self::new(self.id.clone(), geometry.clone())
        })
    }

    /// Whether it is a wide, see-through line.
    pub fn is_highlighter_stroke(&self) -> bool {
        matches!(self.geometry, Geometry::Path(_))
            && self.opacity < 1.0
            && self.style.stroke_width >= Self::HIGHLIGHTER_WIDTH
    }
}

impl Geometry {
    /// Whether it has no extent of its own, and takes that of the words that its anchor quotes.
    pub fn awaits_words(&self) -> bool {
        match self {
            Self::Highlight(highlight) => highlight.lines.is_empty(),
            other => other.as_shape().is_some_and(|shape| shape.frame() == Rect::ZERO),
        }
    }
}
