//! What each part of a plan is known by: to its diagram, and on the board.

use inkgate_document::Id;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::{Key, Plan};

/// The characters of an author's id that an object's id keeps.
const STEM_LENGTH: usize = 32;

pub(super) fn given(id: &str) -> String {
    format!("given {id}")
}

/// The description of a wire between the parts with these keys.
pub(super) fn wire(from: &str, to: &str, words: &str) -> String {
    format!("wire {from} {to} {words}")
}

/// The key of a part, if `count` others before it have the same description.
pub(super) fn key(description: &str, count: u64) -> String {
    format!("{:016x}", xxh3_64_with_seed(description.as_bytes(), count))
}

pub(super) struct Name {
    /// The same for the same part each time that the diagram is drawn.
    pub(super) key: String,
    /// The readable start of its id.
    pub(super) stem: String,
}

/// The names of the blocks, and then of the wires.
pub(super) fn names(plan: &Plan) -> Vec<Name> {
    let mut counts = FxHashMap::default();
    let mut name = |description: String, stem: String| {
        let count = counts
            .entry(xxh3_64(description.as_bytes()))
            .and_modify(|count| *count += 1)
            .or_insert(0_u64);
        Name { key: key(&description, *count), stem }
    };
    let mut names = Vec::new();
    for block in &plan.blocks {
        names.push(match &block.key {
            Key::Given(id) => name(given(id), stem(id)),
            Key::Made(role) => name(format!("made {role}"), stem(role)),
        });
    }
    for wire in &plan.wires {
        let [from, to] = wire.ends.map(|end| &names[plan.blocks[end].group.unwrap_or(end)]);
        // Of many messages between two participants, only the words say which is which.
        let words = if wire.text_beside { &wire.label.text } else { "" };
        names.push(name(
            self::wire(&from.key, &to.key, words),
            format!("{}-to-{}", from.stem, to.stem),
        ));
    }
    names
}

fn stem(name: &str) -> String {
    let words =
        name.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").chars().take(STEM_LENGTH).collect();
    if stem.is_empty() { "node".to_owned() } else { stem }
}

/// Gives out ids such as `api-k3f9x0` and `api-2-k3f9x0`.
pub(super) struct Ids {
    suffix: String,
    taken: FxHashSet<Id>,
    counts: FxHashMap<String, usize>,
}

impl Ids {
    pub(super) fn new(salt: u64) -> Self {
        let digit = |place| char::from_digit((salt / 36_u64.pow(place) % 36) as u32, 36);
        Self {
            suffix: (0..6).filter_map(digit).collect(),
            taken: FxHashSet::default(),
            counts: FxHashMap::default(),
        }
    }

    pub(super) fn next(&mut self, stem: &str) -> Id {
        let count = self.counts.entry(stem.to_owned()).or_default();
        loop {
            *count += 1;
            let number = if *count == 1 { String::new() } else { format!("-{count}") };
            let id = Id::from(format!("{stem}{number}-{}", self.suffix));
            if self.taken.insert(id.clone()) {
                return id;
            }
        }
    }
}
