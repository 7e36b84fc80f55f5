//! The names by which a client knows groups.
//!
//! The stored id of a group that a client starts ends with a suffix of that client's, so that it
//! cannot join, or learn of, a group outside its grant by guessing the name.

use std::collections::BTreeMap;

use inkgate_access::ClientId;
use inkgate_document::Id;
use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, format_smolstr};
use xxhash_rust::xxh3::xxh3_64;

const MARK: char = '~';
const DIGITS: usize = 8;

/// By the name that it was given, the stored id of each group that a grant's earlier work is in.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct EarlierGroups(BTreeMap<SmolStr, Id>);

impl EarlierGroups {
    /// Of groups with one name, the client's own keeps it. The others are known by their ids.
    pub(crate) fn new<'a>(client: &ClientId, groups: impl Iterator<Item = &'a Id>) -> Self {
        let (own, mut names) = (suffix(client), BTreeMap::<SmolStr, Id>::new());
        let order = |id: &Id| (id.as_str().ends_with(&*own), id.clone());
        for (name, id) in groups.filter_map(|id| Some((name(id)?, id))) {
            if names.get(name).is_none_or(|other| order(other) < order(id)) {
                names.insert(name.into(), id.clone());
            }
        }
        Self(names)
    }

    /// The stored id of the group that `client` calls `name`.
    pub(crate) fn id(&self, client: &ClientId, name: &str) -> Id {
        self.0.get(name).cloned().unwrap_or_else(|| format!("{name}{}", suffix(client)).into())
    }

    /// What `client` calls a stored group, unless that is its id.
    pub(crate) fn name<'a>(&self, client: &ClientId, id: &'a Id) -> Option<&'a str> {
        name(id).filter(|name| self.id(client, name) == *id)
    }
}

fn suffix(client: &ClientId) -> SmolStr {
    format_smolstr!("{MARK}{:0DIGITS$x}", xxh3_64(client.0.as_bytes()) >> 32)
}

fn name(id: &Id) -> Option<&str> {
    let (name, digits) = id.as_str().rsplit_once(MARK)?;
    (digits.len() == DIGITS && digits.bytes().all(|it| it.is_ascii_hexdigit())).then_some(name)
}
