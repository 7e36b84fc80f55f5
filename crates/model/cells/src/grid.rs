//! The sparse grid.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt;
use std::sync::Arc;

use crate::patch::{Stretch, stretches_of, unite};
use crate::strip::{STRIP_COLUMNS, Strip, StripBuilder, strip_origin};
use crate::{Cell, CellPoint, CellRect, GridBuilder, Patch, Run};

/// An unbounded, sparse layer of cells. It never holds half of a wide cell.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Grid {
    strips: BTreeMap<CellPoint, Arc<Strip>>,
    occupied: u64,
    weight: u64,
}

impl Grid {
    pub(crate) fn from_strips(strips: Vec<(CellPoint, Arc<Strip>)>) -> Self {
        let occupied = strips.iter().map(|(_, strip)| strip.occupied()).sum();
        let weight = strips.iter().map(|(_, strip)| strip.weight()).sum();
        Self { strips: strips.into_iter().collect(), occupied, weight }
    }

    /// The number of columns that its cells cover.
    pub fn occupied(&self) -> u64 {
        self.occupied
    }

    /// About how many bytes it takes.
    pub fn weight(&self) -> u64 {
        self.weight
    }

    /// Whether it has no cell.
    pub fn is_empty(&self) -> bool {
        self.strips.is_empty()
    }

    /// The smallest rectangle around its cells. This looks at every row.
    pub fn bounds(&self) -> Option<CellRect> {
        let boxes = self.strips.iter().filter_map(|(&origin, strip)| {
            let (left, _) = strip.extents(origin).next()?;
            let (_, right) = strip.extents(origin).next_back()?;
            Some(CellRect::new(left, origin.y, right - left, 1))
        });
        boxes.reduce(CellRect::union)
    }

    /// All of its runs, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        self.strips.iter().flat_map(|(&origin, strip)| strip.runs(origin))
    }

    /// The cells that touch `rect`, in reading order. A wide cell on an edge sticks out of it.
    pub fn runs_touching(&self, rect: CellRect) -> impl Iterator<Item = Run<'_>> {
        self.runs_near(rect)
            .map(move |run| run.split_before(rect.x).1.split_after(rect.right()).0)
            .filter(|run| !run.is_empty())
    }

    /// The cells that lie wholly in `rect`, in reading order.
    pub fn runs_within(&self, rect: CellRect) -> impl Iterator<Item = Run<'_>> {
        self.runs_near(rect)
            .map(move |run| run.split_after(rect.x).1.split_before(rect.right()).0)
            .filter(|run| !run.is_empty())
    }

    /// The cell that covers `point`. If it is wide, it may start one column earlier.
    pub fn cell(&self, point: CellPoint) -> Option<Cell<'_>> {
        self.runs_touching(point.rect()).flat_map(Run::cells).next()
    }

    /// A grid of just the cells that lie wholly in `rect`.
    pub fn crop(&self, rect: CellRect) -> Self {
        self.runs_within(rect).collect()
    }

    /// The same cells, moved.
    pub fn translate(&self, columns: i64, rows: i64) -> Self {
        self.runs().map(|run| Run { x: run.x + columns, y: run.y + rows, ..run }).collect()
    }

    /// The patch that writes all of these cells.
    pub fn to_patch(&self) -> Patch {
        self.clone().into()
    }

    /// The patch that erases every cell that touches `rect`.
    pub fn erasing(&self, rect: CellRect) -> Patch {
        let extents = self.runs_touching(rect).map(|run| (run.y, run.x, run.right()));
        Patch { erase: stretches_of(extents), write: Self::default() }
    }

    /// The patch that turns this grid into `target`, and touches no cell that they share.
    pub fn changes_to(&self, target: &Self) -> Patch {
        Patch { erase: self.without(target).stretches(), write: target.without(self) }
    }

    /// The cells that `other` does not have.
    fn without(&self, other: &Self) -> Self {
        let mut rest = GridBuilder::default();
        for (&origin, strip) in &self.strips {
            let theirs = other.strips.get(&origin);
            if theirs == Some(strip) {
                continue;
            }
            let theirs: Vec<_> =
                theirs.iter().flat_map(|it| it.runs(origin)).flat_map(Run::cells).collect();
            let is_shared = |cell: &Cell<'_>| {
                theirs.binary_search_by_key(&cell.x, |it| it.x).is_ok_and(|at| theirs[at] == *cell)
            };
            let cells = strip.runs(origin).flat_map(Run::cells);
            cells.filter(|cell| !is_shared(cell)).for_each(|cell| rest.cell(cell));
        }
        rest.finish()
    }

    /// Applies `patch`, and returns the patch that takes it back exactly.
    ///
    /// A wide cell goes whole when either half is touched, so the inverse may reach one column
    /// further than the patch on each side.
    pub fn apply(&mut self, patch: &Patch) -> Patch {
        let written = patch.write.stretches();
        let removed = self.cut(&unite(&patch.erase, &written));
        self.insert(&patch.write);
        Patch { erase: written, write: removed }
    }

    /// The columns that its cells cover, in reading order.
    pub(crate) fn stretches(&self) -> Vec<Stretch> {
        stretches_of(self.strips.iter().flat_map(|(&origin, strip)| {
            strip.extents(origin).map(move |(left, right)| (origin.y, left, right))
        }))
    }

    fn runs_near(&self, rect: CellRect) -> impl Iterator<Item = Run<'_>> {
        self.strips_near(rect)
            .flat_map(|(origin, strip)| strip.runs(origin))
            .filter(move |run| rect.x < run.right() && run.x < rect.right())
    }

    /// The strips that can hold a cell touching `rect`. It leaps over those to either side.
    fn strips_near(&self, rect: CellRect) -> impl Iterator<Item = (CellPoint, &Arc<Strip>)> {
        let left = strip_origin(rect.x.saturating_sub(1), 0).x;
        let mut strips = self.strips.range(CellPoint::new(left, rect.y)..);
        std::iter::from_fn(move || {
            loop {
                let (&origin, strip) =
                    strips.next().filter(|(origin, _)| origin.y < rect.bottom())?;
                if (left..rect.right()).contains(&origin.x) {
                    return Some((origin, strip));
                }
                let row = origin.y + i64::from(origin.x >= left);
                strips = self.strips.range(CellPoint::new(left, row)..);
            }
        })
    }

    /// Takes out the cells that touch any of the stretches.
    fn cut(&mut self, stretches: &[Stretch]) -> Self {
        let (mut kept, mut taken) = (StripBuilder::default(), StripBuilder::default());
        let (mut remainders, mut removed) = (Vec::new(), Vec::new());
        let are_near =
            |a: &Stretch, b: &Stretch| a.y == b.y && b.left - a.right <= 2 * STRIP_COLUMNS;
        for group in stretches.chunk_by(are_near) {
            let rect = group[0].rect().union(group[group.len() - 1].rect());
            for (origin, strip) in self.strips_near(rect) {
                let ahead = &group[group.partition_point(|stretch| stretch.right <= origin.x)..];
                partition(strip.runs(origin), ahead, &mut kept, &mut taken);
                let remainder = kept.take();
                if let Some(part) = taken.take() {
                    // A strip that goes whole is shared, not copied.
                    removed.push((origin, if remainder.is_some() { part } else { strip.clone() }));
                    remainders.push((origin, remainder));
                }
            }
        }
        for (origin, remainder) in remainders {
            self.weight += remainder.as_ref().map_or(0, |strip| strip.weight());
            let whole = match remainder {
                Some(strip) => self.strips.insert(origin, strip),
                None => self.strips.remove(&origin),
            };
            self.weight -= whole.map_or(0, |strip| strip.weight());
        }
        let removed = Self::from_strips(removed);
        self.occupied -= removed.occupied;
        removed
    }

    /// Adds cells for which room has been made.
    fn insert(&mut self, cells: &Self) {
        if self.is_empty() {
            return self.clone_from(cells);
        }
        self.weight += cells.weight;
        let mut merged = StripBuilder::default();
        for (&origin, strip) in &cells.strips {
            match self.strips.entry(origin) {
                Entry::Vacant(entry) => _ = entry.insert(strip.clone()),
                Entry::Occupied(mut entry) => {
                    let mut runs: Vec<_> =
                        entry.get().runs(origin).chain(strip.runs(origin)).collect();
                    runs.sort_by_key(|run| run.x);
                    runs.into_iter().for_each(|run| merged.push(run));
                    if let Some(both) = merged.take() {
                        self.weight += both.weight();
                        self.weight -= entry.insert(both).weight() + strip.weight();
                    }
                }
            }
        }
        self.occupied += cells.occupied;
    }
}

/// Sorts the cells of one strip by whether they touch a stretch.
fn partition<'a>(
    runs: impl Iterator<Item = Run<'a>>,
    mut stretches: &[Stretch],
    kept: &mut StripBuilder,
    taken: &mut StripBuilder,
) {
    for mut run in runs {
        while let [stretch, later @ ..] = stretches
            && stretch.left < run.right()
        {
            let (before, rest) = run.split_before(stretch.left);
            let (inside, after) = rest.split_after(stretch.right);
            kept.push(before);
            taken.push(inside);
            run = after;
            if run.is_empty() {
                break;
            }
            stretches = later;
        }
        kept.push(run);
    }
}

impl<'a> FromIterator<Run<'a>> for Grid {
    fn from_iter<Runs: IntoIterator<Item = Run<'a>>>(runs: Runs) -> Self {
        let mut builder = GridBuilder::default();
        for run in runs {
            builder.run(CellPoint::new(run.x, run.y), run, run.style);
        }
        builder.finish()
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = self.runs().map(|run| {
            ((run.x, run.y), (run.text, Some(run.style).filter(|style| !style.is_plain())))
        });
        formatter.debug_map().entries(runs).finish()
    }
}
