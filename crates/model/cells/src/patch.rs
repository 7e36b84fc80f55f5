//! A change to a grid.

use std::borrow::Cow;

use crate::{CellRect, Grid};

/// The columns `left..right` of row `y`. Lists of them are in reading order, and never touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stretch {
    pub(crate) y: i64,
    pub(crate) left: i64,
    pub(crate) right: i64,
}

impl Stretch {
    pub(crate) fn rect(self) -> CellRect {
        CellRect::new(self.left, self.y, self.right - self.left, 1)
    }

    /// The parts of this stretch that are in none of `others`.
    fn outside(self, others: &[Self]) -> Vec<Self> {
        let first = others.partition_point(|other| (other.y, other.right) <= (self.y, self.left));
        let cuts = others[first..].iter().take_while(|it| it.y == self.y && it.left < self.right);
        let starts = std::iter::once(self.left).chain(cuts.clone().map(|cut| cut.right));
        let ends = cuts.map(|cut| cut.left).chain([self.right]);
        let parts = starts.zip(ends).map(|(left, right)| Self { left, right, ..self });
        parts.filter(|part| part.left < part.right).collect()
    }
}

/// Joins `(y, left, right)` extents, given in reading order, wherever they touch.
pub(crate) fn stretches_of(extents: impl Iterator<Item = (i64, i64, i64)>) -> Vec<Stretch> {
    let mut stretches = Vec::<Stretch>::new();
    extents.for_each(|(y, left, right)| match stretches.last_mut() {
        Some(last) if last.y == y && left <= last.right => last.right = last.right.max(right),
        _ => stretches.push(Stretch { y, left, right }),
    });
    stretches
}

/// The columns that are in either list.
pub(crate) fn unite<'a>(a: &'a [Stretch], b: &'a [Stretch]) -> Cow<'a, [Stretch]> {
    match (a, b) {
        ([], only) | (only, []) => only.into(),
        _ => {
            let mut both = [a, b].concat();
            both.sort();
            stretches_of(both.iter().map(|stretch| (stretch.y, stretch.left, stretch.right))).into()
        }
    }
}

/// Columns to erase, then cells to write. [`Grid::apply`] carries it out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    pub(crate) erase: Vec<Stretch>,
    pub(crate) write: Grid,
}

impl Patch {
    /// This patch, with `cells` written on top of what it already writes.
    pub fn and_write(mut self, cells: Grid) -> Self {
        if self.write.is_empty() {
            self.write = cells;
        } else {
            let covered = self.write.apply(&cells.into()).write.stretches();
            self.erase = unite(&self.erase, &covered).into_owned();
        }
        self
    }

    /// The cells that it writes.
    pub fn written(&self) -> &Grid {
        &self.write
    }

    /// The number of columns that it erases before it writes.
    pub fn erased(&self) -> u64 {
        let widths = self.erase.iter().map(|stretch| stretch.right.abs_diff(stretch.left));
        widths.fold(0, u64::saturating_add)
    }

    /// Whether it neither erases nor writes.
    pub fn is_empty(&self) -> bool {
        self.erase.is_empty() && self.write.is_empty()
    }

    /// The smallest rectangle around all that it erases or writes.
    pub fn bounds(&self) -> Option<CellRect> {
        let erased = self.erase.iter().map(|stretch| stretch.rect());
        erased.chain(self.write.bounds()).reduce(CellRect::union)
    }

    /// Whether it erases or writes a cell in `rect`.
    pub fn touches(&self, rect: CellRect) -> bool {
        let from_top = &self.erase[self.erase.partition_point(|stretch| stretch.y < rect.y)..];
        let mut rows = from_top.iter().take_while(|stretch| stretch.y < rect.bottom());
        rows.any(|stretch| stretch.rect().intersection(rect).is_some())
            || self.write.runs_touching(rect).next().is_some()
    }

    /// Whether both patches erase or write some same cell.
    ///
    /// Compare inverses: only they include the other halves of the wide cells that were hit.
    pub fn overlaps(&self, other: &Self) -> bool {
        let written = (self.write.stretches(), other.write.stretches());
        let (ours, theirs) = (unite(&self.erase, &written.0), unite(&other.erase, &written.1));
        ours.iter().any(|our| {
            let next = theirs.partition_point(|their| (their.y, their.right) <= (our.y, our.left));
            theirs.get(next).is_some_and(|their| their.y == our.y && their.left < our.right)
        })
    }

    /// This patch, leaving alone every cell that `other` erases or writes.
    pub fn without(mut self, other: &Self) -> Self {
        let spared = unite(&other.erase, &other.write.stretches()).into_owned();
        self.erase = self.erase.iter().flat_map(|ours| ours.outside(&spared)).collect();
        self.write.apply(&Self { erase: spared, write: Grid::default() });
        self
    }

    /// About how many bytes it keeps alive.
    pub fn weight(&self) -> usize {
        size_of_val(self.erase.as_slice()) + self.write.weight() as usize
    }
}

impl From<Grid> for Patch {
    fn from(write: Grid) -> Self {
        Self { erase: Vec::new(), write }
    }
}
