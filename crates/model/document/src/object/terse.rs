//! Writing an object without the fields that have their defaults, which are a third of its text.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Anchor, Drawn, Geometry, Object, Style, Transform, is_default};
use crate::Id;

/// Reads back as the same [`Object`].
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Terse<'a> {
    id: &'a Id,
    #[serde(flatten)]
    geometry: &'a Geometry,
    #[serde(skip_serializing_if = "str::is_empty")]
    label: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    visible: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    locked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    opacity: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    transform: Transform,
    #[serde(skip_serializing_if = "Option::is_none")]
    style: Option<&'a Style>,
    #[serde(skip_serializing_if = "Option::is_none")]
    group_id: &'a Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    anchor: &'a Option<Box<Anchor>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawn: &'a Option<Arc<Drawn>>,
}

impl Object {
    /// For the journal. Clients get every field, so that they need not know the defaults.
    pub(crate) fn serialize_tersely<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        // Every field is named, so that a new one cannot be left out of what is stored.
        let Self {
            id,
            geometry,
            label,
            visible,
            locked,
            opacity,
            transform,
            style,
            group_id,
            anchor,
            drawn,
        } = self;
        let visible = (!visible).then_some(false);
        let opacity = (*opacity != 1.0).then_some(*opacity);
        let (locked, transform, style) =
            (*locked, *transform, (!is_default(style)).then_some(style));
        Terse {
            id,
            geometry,
            label,
            visible,
            locked,
            opacity,
            transform,
            style,
            group_id,
            anchor,
            drawn,
        }
        .serialize(to)
    }
}
