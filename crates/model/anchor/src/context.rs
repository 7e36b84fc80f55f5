//! An element's surroundings as the page's script reads them, and what is kept of those.

use inkgate_document::{RowSignals, Signals};
use serde::Deserialize;

use crate::matching::{phrases_of, row_digest, share_kept};
use crate::text::{hash, without_numbers};

/// A longer path is stored in part, so that it is still whole after the page adds wrappers.
const STORED_PATH: usize = 8;

/// What is around an element. [`Signals`] describes the fields that it shares.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ElementContext"))]
#[expect(missing_docs, reason = "they are those of `Signals`")]
pub struct Context {
    pub name: String,
    pub path: Vec<String>,
    pub place: String,
    /// See [`Hold::position`](inkgate_document::Hold::position).
    pub position: String,
    /// All the named parts of the page that it is in, from the inside out.
    pub regions: Vec<String>,
    pub attributes: Vec<String>,
    pub address: String,
    pub neighbors: [String; 2],
    pub twins: u32,
    pub rows: Vec<RowContext>,
}

/// A row or card in its list. [`RowSignals`] describes the fields that it shares.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[expect(missing_docs, reason = "they are those of `RowSignals`")]
pub struct RowContext {
    pub kind: String,
    pub depth: u32,
    pub key: String,
    pub declared: bool,
    pub repeated: bool,
    pub index: u32,
    pub count: u32,
    pub phrases: Vec<String>,
    /// The phrases of the row before it.
    pub before: Option<Vec<String>>,
    /// The phrases of the row after it.
    pub after: Option<Vec<String>>,
    /// Those of the rows near it, and of the most alike in the whole list.
    pub others: Vec<Vec<String>>,
    pub labels: Vec<String>,
}

impl Context {
    pub(crate) fn signals(&self) -> Signals {
        Signals {
            name: self.name.clone(),
            path: self.path.iter().take(STORED_PATH).cloned().collect(),
            place: self.place.clone(),
            region: self.regions.first().map_or(0, |it| hash(it)),
            attributes: self.attributes.iter().map(|it| hash(it)).collect(),
            address: hash(&self.address),
            neighbors: self.neighbor_hashes(),
            twins: self.twins,
            rows: self.rows.iter().map(RowContext::signals).collect(),
        }
    }

    pub(crate) fn neighbor_hashes(&self) -> [u32; 2] {
        self.neighbors.each_ref().map(|it| hash(&without_numbers(it)))
    }
}

impl RowContext {
    /// Whether it is one of a list, and not a part of a layout that has the like of it nearby.
    pub(crate) fn is_record(&self) -> bool {
        self.declared || (self.repeated && self.depth > 0)
    }

    fn signals(&self) -> RowSignals {
        let phrases = phrases_of(self);
        let rivals = self.others.iter().map(|other| share_kept(&phrases, other));
        RowSignals {
            kind: self.kind.clone(),
            depth: self.depth,
            key: self.key.clone(),
            declared: self.declared,
            repeated: self.repeated,
            index: self.index,
            count: self.count,
            neighbors: [&self.before, &self.after].map(|it| it.as_deref().map(row_digest)),
            rival: (rivals.fold(0.0, f64::max) * 1000.0).ceil() as u16,
            phrases,
            labels: self.label_hashes(),
        }
    }

    /// They are too short to give away the words of rows that nobody has marked.
    pub(crate) fn label_hashes(&self) -> Vec<u16> {
        self.labels.iter().map(|it| hash(it) as u16).collect()
    }
}
