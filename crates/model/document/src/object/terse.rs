//! Writing an object, with or without the fields that have their defaults, which are a third of its
//! text.

use serde::{Serialize, Serializer};

use super::drawn::StoredDrawn;
use super::groups::GroupFields;
use super::{Anchor, Declared, Geometry, Object, Style, Transform, is_default};
use crate::Id;

/// Reads back as the same [`Object`].
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Written<'a> {
    id: &'a Id,
    #[serde(flatten)]
    geometry: &'a Geometry,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visible: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    locked: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opacity: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    transform: Option<&'a Transform>,
    #[serde(skip_serializing_if = "Option::is_none")]
    style: Option<&'a Style>,
    #[serde(flatten)]
    groups: GroupFields<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    anchor: &'a Option<Box<Anchor>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawn: Option<StoredDrawn<&'a str, &'a Declared, Box<Written<'a>>>>,
}

/// Clients and project files get every field, so that their readers need not know the defaults.
impl Serialize for Object {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.written(true).serialize(to)
    }
}

impl Object {
    pub(crate) fn serialize_tersely<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.tersely().serialize(to)
    }

    /// For the journal, and for the source inside a picture.
    pub(crate) fn tersely(&self) -> Written<'_> {
        self.written(false)
    }

    fn written(&self, with_defaults: bool) -> Written<'_> {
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
            groups,
            anchor,
            drawn,
        } = self;
        Written {
            id,
            geometry,
            label: (with_defaults || !label.is_empty()).then_some(label),
            visible: (with_defaults || !visible).then_some(*visible),
            locked: (with_defaults || *locked).then_some(*locked),
            opacity: (with_defaults || *opacity != 1.0).then_some(*opacity),
            transform: (with_defaults || !is_default(transform)).then_some(transform),
            style: (with_defaults || !is_default(style)).then_some(style),
            groups: groups.fields(),
            anchor,
            drawn: drawn.as_ref().map(|drawn| drawn.stored(self, with_defaults)),
        }
    }
}
