//! How an object is painted.

use inkgate_color::{Color, InvalidColor};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use smol_str::SmolStr;

use super::{Geometry, Object, is_default};

/// An object's colours, line and lettering.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Style {
    /// The outline.
    pub stroke: Paint,
    /// The inside. For a text object, its letters.
    pub fill: Paint,
    /// In pixels, before the transform.
    pub stroke_width: f64,
    /// The outline's pattern.
    #[serde(skip_serializing_if = "is_default")]
    pub dash: Dash,
    /// The colour of its text, where the one taken from the fill or the stroke is not wanted.
    #[serde(skip_serializing_if = "is_default")]
    pub text_color: Option<Color>,
    /// The typeface of its text.
    #[serde(skip_serializing_if = "is_default")]
    pub font: FontFamily,
    /// Whether its text is bold.
    #[serde(skip_serializing_if = "is_default")]
    pub bold: bool,
    /// Whether its text is italic.
    #[serde(skip_serializing_if = "is_default")]
    pub italic: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            stroke: Paint(Some(Color::INK)),
            fill: Paint::NONE,
            stroke_width: 2.0,
            dash: Dash::default(),
            text_color: None,
            font: FontFamily::default(),
            bold: false,
            italic: false,
        }
    }
}

/// A CSS colour, or "none".
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "SmolStr")]
#[schemars(with = "String")]
pub struct Paint(pub Option<Color>);

impl Paint {
    /// Paints nothing.
    pub const NONE: Self = Self(None);
}

impl TryFrom<SmolStr> for Paint {
    type Error = InvalidColor;

    fn try_from(css: SmolStr) -> Result<Self, InvalidColor> {
        (!css.eq_ignore_ascii_case("none")).then(|| css.try_into()).transpose().map(Self)
    }
}

impl Serialize for Paint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.as_ref().map_or("none", Color::as_str))
    }
}

/// An outline's pattern, which scales with its width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Dash {
    /// Unbroken.
    #[default]
    Solid,
    /// Dashes.
    Dashed,
    /// Dots.
    Dotted,
}

/// The bundled typefaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum FontFamily {
    /// Proportional.
    #[default]
    Sans,
    /// Fixed width.
    Mono,
}

impl Object {
    /// The colour of this object's text. Text in a shape takes the stroke's colour, unless that
    /// could not be read on the fill.
    pub fn text_color(&self) -> Color {
        let Style { text_color, stroke: Paint(stroke), fill: Paint(fill), .. } = &self.style;
        if let Some(chosen) = text_color {
            return chosen.clone();
        }
        let stroke = stroke.clone().filter(|stroke| stroke.rgba()[3] > 0).unwrap_or(Color::INK);
        match (&self.geometry, fill) {
            (Geometry::Text(_), Some(fill)) => fill.clone(),
            (Geometry::Connector(_), _) | (_, None) => stroke,
            (_, Some(fill)) => stroke.legible_on(fill),
        }
    }
}
