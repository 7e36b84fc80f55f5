//! Reading an object from JSON.

use std::sync::Arc;

use kurbo::Rect;
use serde::{Deserialize, Deserializer, de};
use serde_json::value::RawValue;

use super::declared::Declared;
use super::drawn::StoredDrawn;
use super::{Anchor, Geometry, Groups, Highlight, Object, Shape, Style, Transform};
use crate::{FaultKind, Faults, Id};

/// An object whose geometry is still text, since its form depends on the type beside it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object")]
struct Fields {
    id: Id,
    r#type: Type,
    geometry: Option<Box<RawValue>>,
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
    #[serde(default)]
    subgroups: Vec<Id>,
    anchor: Option<Box<Anchor>>,
    drawn: Option<StoredDrawn<String, Declared, Box<Object>>>,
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
    Highlight,
    Marker,
}

pub(super) fn yes() -> bool {
    true
}

pub(super) fn one() -> f64 {
    1.0
}

impl Fields {
    fn read_geometry(&self, json: &str, faults: &mut Faults) -> Option<Geometry> {
        match self.r#type {
            Type::Path => faults.read(json).map(Geometry::Path),
            Type::Rect => faults.read(json).map(Geometry::Rect),
            Type::Ellipse => faults.read(json).map(Geometry::Ellipse),
            Type::Diamond => faults.read(json).map(Geometry::Diamond),
            Type::Text => faults.read(json).map(Geometry::Text),
            Type::Connector => faults.read(json).map(Geometry::Connector),
            Type::Image => faults.read(json).map(Geometry::Image),
            Type::Highlight => faults.read(json).map(Geometry::Highlight),
            Type::Marker => faults.read(json).map(Geometry::Marker),
        }
    }

    /// One that [awaits its words](Geometry::awaits_words).
    fn geometry_for_quote(&self, faults: &mut Faults) -> Option<Geometry> {
        let has_quote = self.anchor.as_ref().is_some_and(|anchor| anchor.quote.is_some());
        match self.r#type {
            Type::Highlight => Some(Geometry::Highlight(Highlight::default())),
            Type::Rect if has_quote => Some(Geometry::Rect(Shape::new(Rect::ZERO))),
            Type::Ellipse if has_quote => Some(Geometry::Ellipse(Shape::new(Rect::ZERO))),
            _ => {
                faults.add(FaultKind::Invalid, "", "missing field `geometry`");
                None
            }
        }
    }

    fn into_object(self, faults: &mut Faults) -> Option<Object> {
        let geometry = faults.within("/geometry", |faults| match &self.geometry {
            Some(json) => self.read_geometry(json.get(), faults),
            None => self.geometry_for_quote(faults),
        })?;
        let Self { id, label, visible, locked, opacity, transform, style, group_id, drawn, .. } =
            self;
        let object = Object {
            id,
            geometry,
            label,
            visible,
            locked,
            opacity,
            transform,
            style,
            groups: Groups::read(group_id, self.subgroups, faults),
            anchor: self.anchor,
            drawn: None,
        };
        Some(Object { drawn: drawn.map(|it| Arc::new(it.into_record(&object))), ..object })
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
