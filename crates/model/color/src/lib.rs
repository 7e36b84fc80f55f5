//! Checked CSS colours, shared by objects and cells.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};
use smol_str::{SmolStr, format_smolstr};

/// Longer than any colour that a person or a program spells out.
const MAX_LENGTH: usize = 100;
/// The least contrast that WCAG allows for any text.
const MIN_TEXT_CONTRAST: f32 = 3.0;

/// A CSS colour. It keeps its spelling, so that `red` reads back as `red`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "SmolStr")]
pub struct Color {
    css: SmolStr,
    rgba: [u8; 4],
}

/// Text that is no CSS colour.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:.40} is not a CSS colour; use a name, #rrggbb or rgb(…)")]
pub struct InvalidColor(String);

impl Color {
    /// The colour of strokes and text that name none.
    pub const INK: Self = Self { css: SmolStr::new_inline("#1e1e1e"), rgba: [30, 30, 30, 255] };
    /// The colour behind the artwork.
    pub const PAPER: Self = Self { css: SmolStr::new_inline("#ffffff"), rgba: [255; 4] };

    /// An sRGB colour with straight alpha, spelled in hexadecimal.
    pub fn from_rgba(rgba @ [red, green, blue, alpha]: [u8; 4]) -> Self {
        let css = match alpha {
            u8::MAX => format_smolstr!("#{red:02x}{green:02x}{blue:02x}"),
            _ => format_smolstr!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}"),
        };
        Self { css, rgba }
    }

    /// The opaque colour `0xrrggbb`.
    pub fn from_rgb(rgb: u32) -> Self {
        Self::from_rgba((rgb << 8 | 0xff).to_be_bytes())
    }

    /// The sRGB value, with straight alpha.
    pub fn rgba(&self) -> [u8; 4] {
        self.rgba
    }

    /// The WCAG contrast ratio with `other`, from 1 to 21, with both laid on paper.
    pub fn contrast(&self, other: &Self) -> f32 {
        let [one, other] = [self, other].map(|color| color.luminance() + 0.05);
        one.max(other) / one.min(other)
    }

    /// This colour if text in it can be read on `background`; otherwise ink or paper.
    #[must_use]
    pub fn legible_on(self, background: &Self) -> Self {
        if self.contrast(background) >= MIN_TEXT_CONTRAST {
            self
        } else if Self::INK.contrast(background) >= Self::PAPER.contrast(background) {
            Self::INK
        } else {
            Self::PAPER
        }
    }

    /// What shows where this colour, at `opacity`, lies on the opaque colour `under`.
    #[must_use]
    pub fn over(&self, under: &Self, opacity: f64) -> Self {
        let [red, green, blue] = self.blend(under, opacity);
        Self::from_rgba([red, green, blue, u8::MAX])
    }

    fn blend(&self, under: &Self, opacity: f64) -> [u8; 3] {
        let (over, under) = (self.rgba.map(f64::from), under.rgba.map(f64::from));
        let alpha = opacity * over[3] / 255.0;
        [0, 1, 2].map(|at| (over[at] * alpha + under[at] * (1.0 - alpha)).round() as u8)
    }

    fn luminance(&self) -> f32 {
        let [red, green, blue] = self.blend(&Self::PAPER, 1.0);
        color::OpaqueColor::from_rgb8(red, green, blue).relative_luminance()
    }

    /// The colour as its author spelled it.
    pub fn as_str(&self) -> &str {
        &self.css
    }
}

impl TryFrom<SmolStr> for Color {
    type Error = InvalidColor;

    fn try_from(css: SmolStr) -> Result<Self, InvalidColor> {
        // The library lacks CSS's second spelling of "gray", "darkgray" and the like.
        let respelt = || color::parse_color(&css.to_ascii_lowercase().replace("grey", "gray"));
        let parse = || color::parse_color(&css).or_else(|_| respelt());
        match (css.len() <= MAX_LENGTH).then(parse) {
            Some(Ok(parsed)) => {
                let rgba = parsed.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array();
                Ok(Self { css, rgba })
            }
            _ => Err(InvalidColor(format!("{css:?}"))),
        }
    }
}

impl FromStr for Color {
    type Err = InvalidColor;

    fn from_str(css: &str) -> Result<Self, InvalidColor> {
        SmolStr::new(css).try_into()
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.css)
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.css)
    }
}

impl JsonSchema for Color {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grey_is_gray() {
        let rgba = |css: &str| css.parse::<Color>().unwrap().rgba();
        assert_eq!(["grey", "LightSlateGrey"].map(rgba), ["gray", "lightslategray"].map(rgba));
    }

    #[test]
    fn a_colour_keeps_its_spelling() {
        let color: Color = "RebeccaPurple".parse().unwrap();
        assert_eq!((color.as_str(), color.rgba()), ("RebeccaPurple", [102, 51, 153, 255]));
    }

    #[test]
    fn constants_match_their_spelling() {
        for color in [Color::INK, Color::PAPER, Color::from_rgba([1, 2, 3, 4])] {
            assert_eq!(color.as_str().parse(), Ok(color.clone()));
        }
    }

    #[test]
    fn alpha_and_opacity_both_let_what_is_under_show() {
        let shade = Color::from_rgba([0, 0, 0, 102]).over(&Color::from_rgb(0xff_64_00), 0.5);
        assert_eq!(shade.as_str(), "#cc5000");
    }

    #[test]
    fn markup_is_no_colour() {
        let error = "red\"/><script>".parse::<Color>().unwrap_err();
        assert!(error.to_string().contains("is not a CSS colour"));
    }
}
