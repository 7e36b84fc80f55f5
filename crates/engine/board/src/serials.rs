//! Sets of objects that may be large. One edit gives out serials in a row, so they are kept as ranges.

use rangemap::RangeSet;
use serde::{Deserialize, Serialize};

/// A set of [`Placed::serial`](inkgate_document::Placed::serial)s.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Serials(RangeSet<u64>);

impl Serials {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn contains(&self, serial: u64) -> bool {
        self.0.contains(&serial)
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.0.extend(other.0.iter().cloned());
    }

    pub(crate) fn remove(&mut self, other: &Self) {
        other.0.iter().for_each(|range| self.0.remove(range.clone()));
    }

    /// Drops the ranges that hold none of `used`.
    pub(crate) fn drop_unused(&mut self, used: &Self) {
        self.0 = self.0.iter().filter(|range| used.0.overlaps(range)).cloned().collect();
    }
}

impl FromIterator<u64> for Serials {
    fn from_iter<All: IntoIterator<Item = u64>>(all: All) -> Self {
        let mut all = Vec::from_iter(all);
        all.sort_unstable();
        let rows = all.chunk_by(|one, next| next - one <= 1);
        Self(rows.filter_map(|row| Some(*row.first()?..row.last()?.checked_add(1)?)).collect())
    }
}
