//! How a cell looks.

use std::ops::Not;
use std::str::FromStr;

use inkgate_color::Color;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

/// The colours, link and attributes of a cell. The default is plain ink on no background.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "CellStyle")]
pub struct Style {
    /// The colour of the character.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Color>,
    /// The colour behind it.
    #[serde(rename = "bgColor", skip_serializing_if = "Option::is_none")]
    pub background: Option<Color>,
    /// Where it links to.
    #[serde(rename = "href", skip_serializing_if = "Option::is_none")]
    pub link: Option<Link>,
    /// Its weight, slant and lines.
    #[serde(rename = "attrs", skip_serializing_if = "Attributes::is_plain")]
    pub attributes: Attributes,
}

impl Style {
    /// Whether it is the default style.
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    /// Whether a blank in this style can be seen. Only such blanks are cells.
    pub fn shows_on_blank(&self) -> bool {
        let Attributes { underline, strike, inverse, .. } = self.attributes;
        self.background.is_some() || underline || strike || inverse
    }

    /// The colours to paint with, `inverse` applied: the character's, and the one behind it.
    pub fn paint(&self) -> (Color, Option<Color>) {
        let ink = match (&self.color, &self.background) {
            (Some(color), _) => color.clone(),
            (None, Some(background)) => Color::INK.legible_on(background),
            (None, None) => Color::INK,
        };
        if self.attributes.inverse {
            (self.background.clone().unwrap_or(Color::PAPER), Some(ink))
        } else {
            (ink, self.background.clone())
        }
    }
}

/// The on-or-off parts of a style.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Attributes {
    #[serde(skip_serializing_if = "Not::not")]
    pub bold: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub italic: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub underline: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub strike: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub inverse: bool,
}

impl Attributes {
    fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

/// The target of a link. It holds no control character, so it cannot end an escape sequence.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "SmolStr")]
#[schemars(inline, with = "String")]
pub struct Link(SmolStr);

/// Text that cannot be the target of a link.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a link has 1 to {} bytes and no control characters", Link::MAX_BYTES)]
pub struct InvalidLink;

impl Link {
    const MAX_BYTES: usize = 4096;

    /// The target as its author spelled it. It may have any scheme: see [`Self::openable`].
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The target, if it is safe to open or to export as a live link.
    pub fn openable(&self) -> Option<&str> {
        let (scheme, _) = self.0.split_once(':')?;
        let is_safe =
            ["http", "https", "mailto"].iter().any(|safe| scheme.eq_ignore_ascii_case(safe));
        is_safe.then_some(&self.0)
    }
}

impl TryFrom<SmolStr> for Link {
    type Error = InvalidLink;

    fn try_from(target: SmolStr) -> Result<Self, InvalidLink> {
        let fits = (1..=Self::MAX_BYTES).contains(&target.len());
        (fits && !target.contains(char::is_control)).then_some(Self(target)).ok_or(InvalidLink)
    }
}

impl FromStr for Link {
    type Err = InvalidLink;

    fn from_str(target: &str) -> Result<Self, InvalidLink> {
        SmolStr::new(target).try_into()
    }
}
