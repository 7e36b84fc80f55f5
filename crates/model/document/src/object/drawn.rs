//! The record of how a diagram drew an object.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::terse::Written;
use super::{Commands, Declared, Geometry, Object, TextPart};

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
    /// The object, without its texts and its course.
    pub object: Object,
    /// What the diagram says of it, from which its Mermaid is written again.
    pub declared: Option<Declared>,
    /// Of each of [`TextPart::ALL`].
    hashes: [Option<u32>; 4],
}

/// A record as files and the journal hold it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct StoredDrawn<Text, Said, Earlier> {
    seal: u32,
    key: Text,
    origin: (f64, f64),
    /// The first release has the text itself in `object`.
    #[serde(skip_serializing_if = "Option::is_none")]
    text_hash: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows_hash: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from_text_hash: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_text_hash: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    declared: Option<Said>,
    /// May be left out while the record's owner is still as it was drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    object: Option<Earlier>,
}

impl Drawn {
    /// The record of drawing `object`.
    pub fn new(seal: u32, key: String, origin: (f64, f64), object: Object) -> Self {
        let hashes = TextPart::ALL.map(|part| hash(object.text_part(part), seal));
        Self { seal, key, origin, object: recorded(object), declared: None, hashes }
    }

    /// Whether this part of the object was drawn with this text.
    pub fn had_text(&self, part: TextPart, text: Option<&str>) -> bool {
        hash(text, self.seal) == self.hashes[part as usize]
    }

    /// This record of `owner` under another seal. Words that the person replaced still count as theirs.
    #[must_use]
    pub fn resealed(&self, seal: u32, owner: &Object) -> Self {
        let hashes = TextPart::ALL.map(|part| match owner.text_part(part) {
            text if self.had_text(part, text) => hash(text, seal),
            _ => self.hashes[part as usize],
        });
        Self { seal, hashes, ..self.clone() }
    }

    /// `is_whole` is for a project file. Someone who moves an object there in a text editor must not
    /// move its record with it.
    pub(super) fn stored(
        &self,
        owner: &Object,
        is_whole: bool,
    ) -> StoredDrawn<&str, &Declared, Box<Written<'_>>> {
        let Self { seal, key, origin, object, declared, hashes } = self;
        let [text_hash, rows_hash, from_text_hash, to_text_hash] = *hashes;
        let object =
            (is_whole || *object != recorded(owner.clone())).then(|| object.tersely().into());
        StoredDrawn {
            seal: *seal,
            key,
            origin: *origin,
            text_hash,
            rows_hash,
            from_text_hash,
            to_text_hash,
            declared: declared.as_ref(),
            object,
        }
    }
}

impl StoredDrawn<String, Declared, Box<Object>> {
    pub(super) fn into_record(self, owner: &Object) -> Drawn {
        let Self { seal, key, origin, declared, object, .. } = self;
        let object = object.map_or_else(|| recorded(owner.clone()), |object| *object);
        let drawn = Drawn::new(seal, key, origin, object);
        let text_hash = self.text_hash.or(drawn.hashes[TextPart::Main as usize]);
        let hashes = [text_hash, self.rows_hash, self.from_text_hash, self.to_text_hash];
        Drawn { hashes, declared, ..drawn }
    }
}

fn hash(text: Option<&str>, seal: u32) -> Option<u32> {
    let text = text.filter(|text| !text.is_empty())?;
    Some(xxh3_64_with_seed(text.as_bytes(), seal.into()) as u32)
}

/// The part of an object that a record keeps.
fn recorded(mut object: Object) -> Object {
    object.clear_texts();
    if let Geometry::Connector(connector) = &mut object.geometry {
        connector.course = Commands::default();
    }
    Object { drawn: None, ..object }
}
