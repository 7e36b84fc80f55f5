//! The record of how a diagram drew an object.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::terse::Written;
use super::{Commands, Geometry, Object};

/// An object as its diagram last drew it. What differs by now is the person's own work, which
/// drawing the diagram again keeps. It travels with the object, so undo and reload keep it true.
///
/// It holds no words, so a file never gives away those that the person has replaced.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawn {
    /// Stands for the diagram's id and the object's, so that a copy is no member.
    pub seal: u32,
    /// Its name in the diagram, and which of the diagrams with that id it is part of.
    pub key: String,
    /// The top left corner of the whole diagram.
    pub origin: (f64, f64),
    /// The object, without its text and its course.
    pub object: Object,
    text_hash: Option<u32>,
}

/// A record as files and the journal hold it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct StoredDrawn<Text, Earlier> {
    seal: u32,
    key: Text,
    origin: (f64, f64),
    /// The first release has the text itself in `object`.
    #[serde(skip_serializing_if = "Option::is_none")]
    text_hash: Option<u32>,
    /// Left out while the record's owner is still as it was drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    object: Option<Earlier>,
}

impl Drawn {
    /// The record of drawing `object`.
    pub fn new(seal: u32, key: String, origin: (f64, f64), object: Object) -> Self {
        let text_hash = hash(object.text(), seal);
        Self { seal, key, origin, object: recorded(object), text_hash }
    }

    /// Whether the object was drawn with this text.
    pub fn had_text(&self, text: Option<&str>) -> bool {
        hash(text, self.seal) == self.text_hash
    }

    pub(super) fn stored(&self, owner: &Object) -> StoredDrawn<&str, Box<Written<'_>>> {
        let Self { seal, key, origin, object, text_hash } = self;
        let object = (*object != recorded(owner.clone())).then(|| object.tersely().into());
        StoredDrawn { seal: *seal, key, origin: *origin, text_hash: *text_hash, object }
    }
}

impl StoredDrawn<String, Box<Object>> {
    pub(super) fn into_record(self, owner: &Object) -> Drawn {
        let Self { seal, key, origin, text_hash, object } = self;
        let object = object.map_or_else(|| recorded(owner.clone()), |object| *object);
        let drawn = Drawn::new(seal, key, origin, object);
        Drawn { text_hash: text_hash.or(drawn.text_hash), ..drawn }
    }
}

fn hash(text: Option<&str>, seal: u32) -> Option<u32> {
    let text = text.filter(|text| !text.is_empty())?;
    Some(xxh3_64_with_seed(text.as_bytes(), seal.into()) as u32)
}

/// The part of an object that a record keeps.
fn recorded(mut object: Object) -> Object {
    object.text_mut().map(std::mem::take);
    if let Geometry::Connector(connector) = &mut object.geometry {
        connector.course = Commands::default();
    }
    Object { drawn: None, ..object }
}
