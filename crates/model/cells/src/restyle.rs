//! Changes the style of cells and leaves their characters.

use std::sync::Arc;

use inkgate_color::Color;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use crate::{Attributes, CellPoint, CellRect, Grid, GridBuilder, Link, Patch, Style};

/// For each field of a style: `None` keeps it, `Some(None)` clears it, and a value sets it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(description = "Fields of a style to set, or with null to clear. The rest stay.")]
#[expect(missing_docs, reason = "the fields are those of `Style`")]
pub struct StyleChange {
    #[serde(deserialize_with = "given")]
    pub color: Option<Option<Color>>,
    #[serde(rename = "bgColor", deserialize_with = "given")]
    pub background: Option<Option<Color>>,
    #[serde(rename = "href", deserialize_with = "given")]
    pub link: Option<Option<Link>>,
    #[serde(rename = "attrs", deserialize_with = "given")]
    pub attributes: Option<Option<AttributeChange>>,
}

/// For each attribute: `None` keeps it, and a value sets it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(description = "Attributes to turn on or off. The rest stay.")]
#[expect(missing_docs, reason = "the fields are those of `Attributes`")]
pub struct AttributeChange {
    #[serde(deserialize_with = "switch")]
    pub bold: Option<bool>,
    #[serde(deserialize_with = "switch")]
    pub italic: Option<bool>,
    #[serde(deserialize_with = "switch")]
    pub underline: Option<bool>,
    #[serde(deserialize_with = "switch")]
    pub strike: Option<bool>,
    #[serde(deserialize_with = "switch")]
    pub inverse: Option<bool>,
}

/// Tells a field that is `null` from one that is absent.
fn given<'de, T: Deserialize<'de>, D: Deserializer<'de>>(field: D) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

/// Reads `null` as off.
fn switch<'de, D: Deserializer<'de>>(field: D) -> Result<Option<bool>, D::Error> {
    Option::deserialize(field).map(|on| Some(on.unwrap_or(false)))
}

impl StyleChange {
    /// What `style` becomes.
    pub fn apply(&self, style: &Style) -> Style {
        let old = style.attributes;
        Style {
            color: self.color.as_ref().unwrap_or(&style.color).clone(),
            background: self.background.as_ref().unwrap_or(&style.background).clone(),
            link: self.link.as_ref().unwrap_or(&style.link).clone(),
            attributes: match self.attributes {
                None => old,
                Some(None) => Attributes::default(),
                Some(Some(new)) => Attributes {
                    bold: new.bold.unwrap_or(old.bold),
                    italic: new.italic.unwrap_or(old.italic),
                    underline: new.underline.unwrap_or(old.underline),
                    strike: new.strike.unwrap_or(old.strike),
                    inverse: new.inverse.unwrap_or(old.inverse),
                },
            },
        }
    }

    /// The style that it gives to a gap, if that can be seen.
    pub fn on_gaps(&self) -> Option<Style> {
        Some(self.apply(&Style::default())).filter(Style::shows_on_blank)
    }
}

impl Grid {
    /// The patch that restyles every cell that touches `rect`. Blanks that stop showing go.
    pub fn restyling(&self, rect: CellRect, change: &StyleChange) -> Patch {
        let mut changed = FxHashMap::<&Style, Arc<Style>>::default();
        let mut cells = GridBuilder::default();
        for run in self.runs_touching(rect) {
            let style = changed.entry(run.style).or_insert_with(|| change.apply(run.style).into());
            cells.run(CellPoint::new(run.x, run.y), run, style);
        }
        self.erasing(rect).and_write(cells.finish())
    }

    /// Like [`Self::restyling`], and paints the gaps too. This costs what the area costs.
    pub fn painting(&self, rect: CellRect, change: &StyleChange) -> Patch {
        let restyled = self.restyling(rect, change);
        let Some(style) = change.on_gaps().map(Arc::new) else { return restyled };
        let mut blanks = GridBuilder::default();
        for y in rect.y..rect.bottom() {
            blanks.blanks(CellPoint::new(rect.x, y), rect.width, &style);
        }
        Patch::from(blanks.finish()).and_write(restyled.write)
    }
}
