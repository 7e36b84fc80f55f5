//! Reading an object from JSON.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, de};
use serde_json::value::RawValue;

use super::{Anchor, Drawn, Geometry, Object, Style, Transform};
use crate::{Faults, Id};

/// An object whose geometry is still text, since its form depends on the type beside it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object")]
struct Fields {
    id: Id,
    r#type: Type,
    geometry: Box<RawValue>,
    #[serde(default)]
    label: String,
    #[serde(default = "yes")]
    visible: bool,
    #[serde(default)]
    locked: bool,
    #[serde(default = "one")]
    opacity: f64,
    #[serde(default)]
    transform: Transform,
    #[serde(default)]
    style: Style,
    group_id: Option<Id>,
    anchor: Option<Box<Anchor>>,
    drawn: Option<Arc<Drawn>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Type {
    Path,
    Rect,
    Ellipse,
    Diamond,
    Text,
    Connector,
    Image,
    Marker,
}

pub(super) fn yes() -> bool {
    true
}

pub(super) fn one() -> f64 {
    1.0
}

impl Fields {
    fn into_object(self, faults: &mut Faults) -> Option<Object> {
        let Self { id, label, visible, locked, opacity, transform, style, group_id, drawn, .. } =
            self;
        let json = self.geometry.get();
        let geometry = faults.within("/geometry", |faults| match self.r#type {
            Type::Path => faults.read(json).map(Geometry::Path),
            Type::Rect => faults.read(json).map(Geometry::Rect),
            Type::Ellipse => faults.read(json).map(Geometry::Ellipse),
            Type::Diamond => faults.read(json).map(Geometry::Diamond),
            Type::Text => faults.read(json).map(Geometry::Text),
            Type::Connector => faults.read(json).map(Geometry::Connector),
            Type::Image => faults.read(json).map(Geometry::Image),
            Type::Marker => faults.read(json).map(Geometry::Marker),
        })?;
        Some(Object {
            id,
            geometry,
            label,
            visible,
            locked,
            opacity,
            transform,
            style,
            group_id,
            anchor: self.anchor,
            drawn,
        })
    }
}

impl Object {
    /// Reads and checks an object, noting every fault. Like [`Faults::read`], it returns what it
    /// can even then.
    pub fn read(json: &str, faults: &mut Faults) -> Option<Self> {
        faults.read::<Fields>(json)?.into_object(faults).inspect(|object| object.check(faults))
    }
}

impl<'de> Deserialize<'de> for Object {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut faults = Faults::default();
        let object = Fields::deserialize(deserializer)?.into_object(&mut faults);
        faults.or(object).map_err(|faults| {
            de::Error::custom(faults.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "))
        })
    }
}
