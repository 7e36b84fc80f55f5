//! What each object of a deck carries, so that a later version of the deck can find its slide.

use inkgate_document::{Drawn, Id, Object};
use xxhash_rust::xxh3::xxh3_64;

const PREFIX: &str = "deck";
const NUMBER: &str = "number";

/// The slide that an object was drawn for. It holds no words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    /// Tells the decks of one board apart.
    pub(crate) deck: u64,
    /// The slide's digest.
    pub(crate) digest: u64,
    /// The [hash](name_hash) of its name.
    pub(crate) name: u64,
    /// How many objects the slide was drawn with.
    pub(crate) count: u64,
    /// How many of them were behind this one.
    pub(crate) layer: u64,
    /// Whether the object is the slide's number, which changes without the rest.
    pub(crate) is_number: bool,
}

pub(crate) fn name_hash(name: &str) -> u64 {
    xxh3_64(name.as_bytes()) >> 32
}

impl Record {
    /// `None` unless a deck drew this very object. A copy of one is the person's.
    pub(crate) fn of(object: &Object) -> Option<Self> {
        let drawn = object.drawn.as_deref().filter(|drawn| drawn.seal == seal(&object.id))?;
        let mut fields = drawn.key.strip_prefix(PREFIX)?.split_whitespace();
        let mut next = || u64::from_str_radix(fields.next()?, 16).ok();
        let (deck, digest, name, count, layer) = (next()?, next()?, next()?, next()?, next()?);
        Some(Self { deck, digest, name, count, layer, is_number: fields.next() == Some(NUMBER) })
    }

    pub(crate) fn attach(self, object: Object) -> Object {
        let Self { deck, digest, name, count, layer, is_number } = self;
        let role = if is_number { NUMBER } else { "" };
        let key = format!("{PREFIX} {deck:x} {digest:x} {name:x} {count:x} {layer:x} {role}");
        let key = key.trim_end().to_owned();
        let drawn = Drawn::new(seal(&object.id), key, (0.0, 0.0), object.clone());
        Object { drawn: Some(drawn.into()), ..object }
    }
}

/// Whether an object is still as it was drawn: not moved, restyled, reworded, hidden or locked.
pub(crate) fn is_untouched(object: &Object) -> bool {
    object.drawn.as_deref().is_some_and(|drawn| {
        Drawn::new(drawn.seal, drawn.key.clone(), drawn.origin, object.clone()) == *drawn
    })
}

fn seal(id: &Id) -> u32 {
    xxh3_64(format!("{PREFIX} {id}").as_bytes()) as u32
}
