//! Which diagram drew an object.
//!
//! A record's seal ties it to a diagram's id and to its own object. A page can hold several
//! diagrams with one id, so its key ends with the number of one of them.

use inkgate_document::{Drawn, Id, Object};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// In a key, between the name of a part and the number of its diagram.
const SEPARATOR: char = '/';

/// The id that a client gives a diagram, as records hold it.
pub struct DiagramId {
    hash: u64,
    /// Records without a number hold the id together with that of the client that drew them.
    unnumbered: Vec<u64>,
}

/// Tells one diagram from every other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stamp {
    id: u64,
    number: Option<u64>,
}

impl DiagramId {
    /// `earlier_clients` are those that may have drawn a diagram before diagrams had numbers.
    pub fn new<'a>(id: &str, earlier_clients: impl Iterator<Item = &'a str>) -> Self {
        let of_client = |client: &str| xxh3_64_with_seed(id.as_bytes(), xxh3_64(client.as_bytes()));
        Self { hash: xxh3_64(id.as_bytes()), unnumbered: earlier_clients.map(of_client).collect() }
    }

    /// The stamp of a new diagram with this id. No other may have its `number`.
    pub fn stamp(&self, number: u64) -> Stamp {
        Stamp { id: self.hash, number: Some(number) }
    }

    /// The diagram with this id that drew `object`, if one did.
    pub fn stamp_of(&self, object: &Object) -> Option<Stamp> {
        let number = number(object.drawn.as_deref()?);
        let ids = if number.is_some() { &[self.hash][..] } else { &self.unnumbered };
        ids.iter().map(|&id| Stamp { id, number }).find(|stamp| stamp.drew(object).is_some())
    }
}

impl Stamp {
    /// How this diagram last drew `object`, if it did.
    pub fn drew(self, object: &Object) -> Option<&Drawn> {
        let drawn = object.drawn.as_deref();
        drawn.filter(|drawn| drawn.seal == self.seal(&object.id) && number(drawn) == self.number)
    }

    pub(super) fn seal(self, id: &Id) -> u32 {
        xxh3_64_with_seed(id.as_str().as_bytes(), self.id) as u32
    }

    /// The key of the record of one of its parts.
    pub(super) fn key(self, part: &str) -> String {
        self.number.map_or_else(|| part.to_owned(), |it| format!("{part}{SEPARATOR}{it:x}"))
    }
}

/// The part of its diagram that a record is for.
pub(super) fn part(drawn: &Drawn) -> &str {
    drawn.key.split_once(SEPARATOR).map_or(&drawn.key, |(part, _)| part)
}

fn number(drawn: &Drawn) -> Option<u64> {
    u64::from_str_radix(drawn.key.split_once(SEPARATOR)?.1, 16).ok()
}
