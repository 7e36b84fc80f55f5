//! Long lists, a part at a time.

use std::num::NonZeroUsize;

use inkgate_protocol::to_json;
use serde::Serialize;
use serde_json::value::RawValue;

/// About where a reply to a model ends. AI tools refuse a result from about 40 kB, or cut out its
/// middle, and then what was cut is never read.
pub const MODEL_READ_BYTES: usize = 30_000;

/// Which part of a list a call asks for.
#[derive(Clone, Copy, Debug)]
pub struct Paging {
    /// How many items to pass over.
    pub offset: usize,
    /// The most items.
    pub limit: usize,
    /// The most bytes of them, unless the first alone has more.
    pub bytes: usize,
}

/// A part of a list.
pub struct Listed {
    /// The items, as JSON.
    pub items: Vec<Box<RawValue>>,
    /// The offset of the rest, if there is any.
    pub next_offset: Option<usize>,
}

impl Paging {
    /// What a model's call asks for. One that sets a `limit` gets that many items, however long.
    pub fn for_model(offset: usize, limit: Option<NonZeroUsize>) -> Self {
        match limit {
            Some(limit) => Self { offset, limit: limit.get(), bytes: usize::MAX },
            None => Self { offset, limit: usize::MAX, bytes: MODEL_READ_BYTES },
        }
    }

    /// Takes that part of `all`.
    pub fn list(self, all: impl IntoIterator<Item: Serialize>) -> Listed {
        let rest = all.into_iter().skip(self.offset).map(|item| to_json(&item));
        let (items, has_more) = take_within(rest, self.limit, self.bytes, |json| json.len() + 1);
        Listed {
            next_offset: has_more.then(|| self.offset + items.len()),
            items: items.into_iter().flat_map(RawValue::from_string).collect(),
        }
    }
}

/// The first `limit` items, or as many as fit in `bytes`, and whether any is left. The first is
/// taken whatever its size, so that paging always moves on.
pub fn take_within<Item>(
    items: impl IntoIterator<Item = Item>,
    limit: usize,
    bytes: usize,
    size: impl Fn(&Item) -> usize,
) -> (Vec<Item>, bool) {
    let (mut taken, mut total) = (Vec::new(), 0);
    for item in items {
        total += size(&item);
        if taken.len() == limit || total > bytes && !taken.is_empty() {
            return (taken, true);
        }
        taken.push(item);
    }
    (taken, false)
}
