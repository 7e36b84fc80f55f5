//! The order within each row that crosses the fewest lines, with each zone's items side by side.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::grid::{Grid, Role};
use crate::pace::Pace;

/// The sweeps from one start, unless they stop helping.
const MAX_SWEEPS: usize = 12;
const MAX_STARTS: usize = 32;
/// The items that all sweeps together may visit. A small graph so gets many starts, a huge one few.
const MAX_VISITS: usize = 400_000;
/// What one visit costs, in the steps of a [`Pace`].
pub(super) const VISIT: usize = 60;

/// An item, or a zone with all that it has in the row.
#[derive(Clone, Copy)]
struct Entry {
    member: Member,
    key: f64,
}

#[derive(Clone, Copy)]
enum Member {
    Item(usize),
    Zone(usize),
}

impl Grid<'_> {
    pub(super) async fn order(&mut self, pace: &mut Pace) {
        let sweeps_allowed = (MAX_VISITS / self.items.len()).max(4);
        let (mut best, mut fewest, mut sweeps) = (Vec::new(), usize::MAX, 0);
        for start in 0..MAX_STARTS {
            let keys = self.starting_keys(start);
            for row in 0..self.rows.len() {
                let keys: Vec<_> = self.rows[row].iter().map(|item| keys[*item]).collect();
                self.arrange(row, 0, &keys);
            }
            let (mut fewest_here, mut fruitless) = (usize::MAX, 0);
            for sweep in 0..MAX_SWEEPS {
                let crossings = self.crossings();
                if crossings < fewest {
                    (best, fewest) = (self.rows.clone(), crossings);
                }
                fruitless = if crossings < fewest_here { 0 } else { fruitless + 1 };
                fewest_here = fewest_here.min(crossings);
                if fewest == 0 || fruitless == 3 || sweeps >= sweeps_allowed {
                    break;
                }
                self.sweep(sweep % 2, pace).await;
                sweeps += 1;
            }
            if fewest == 0 || sweeps >= sweeps_allowed {
                break;
            }
        }
        self.rows = best;
        self.face_as_before();
        (0..self.rows.len()).for_each(|row| self.number(row));
    }

    /// A mirror image crosses as much. Taking the one that is nearer to where the blocks were keeps
    /// a diagram from flipping over when it is updated.
    fn face_as_before(&mut self) {
        let earlier = |item: &usize| match self.items[*item].role {
            Role::Block(part) => self.problem.parts[part].earlier.map(|it| it.center().x),
            _ => None,
        };
        let agreement = |row: &Vec<usize>| {
            let places: Vec<_> = row.iter().filter_map(earlier).collect();
            let pairs = places.iter().zip(places.iter().rev()).take(places.len() / 2);
            pairs.map(|(left, right)| right - left).sum::<f64>()
        };
        if self.rows.iter().map(agreement).sum::<f64>() < 0.0 {
            self.rows.iter_mut().for_each(|row| row.reverse());
            for item in &mut self.items {
                if let Role::Wall(side) = &mut item.role {
                    *side = 1 - *side;
                }
            }
        }
    }

    /// The order in which a search down the links meets the items. The first start follows the
    /// author's order, which so wins unless another crosses less; the others shuffle it.
    fn starting_keys(&self, start: usize) -> Vec<f64> {
        let shuffled = |mut items: Vec<usize>| {
            if start > 0 {
                items.sort_by_key(|item| {
                    xxh3_64_with_seed(&(*item as u32).to_le_bytes(), start as u64)
                });
            }
            items.into_iter().rev()
        };
        let is_source = |item: &usize| self.items[*item].hops[0].is_empty();
        let mut next: Vec<_> =
            shuffled((0..self.items.len()).filter(is_source).collect()).collect();
        let (mut keys, mut clock) = (vec![0.0; self.items.len()], 0.0);
        while let Some(item) = next.pop() {
            if keys[item] == 0.0 {
                clock += 1.0;
                keys[item] = clock;
                let mut hops = self.items[item].hops[1].clone();
                hops.sort_by_key(|hop| self.hops[*hop].is_reversed);
                next.extend(shuffled(hops.into_iter().map(|hop| self.hops[hop].ends[1]).collect()));
            }
        }
        keys
    }

    /// Sorts each row by the mean place of its items' neighbours on `side`, going away from it.
    async fn sweep(&mut self, side: usize, pace: &mut Pace) {
        let count = self.rows.len();
        let rows = (0..count).map(|step| if side == 0 { step } else { count - 1 - step });
        for row in rows.clone().skip(1) {
            // An item with no neighbour there stays beside the one before it.
            let mut key = -1.0;
            let keys = self.rows[row].iter().map(|item| {
                let hops = &self.items[*item].hops[side];
                if !hops.is_empty() {
                    let places = hops.iter().map(|hop| self.beyond(*hop, side).place);
                    key = places.sum::<usize>() as f64 / hops.len() as f64;
                }
                key
            });
            self.arrange(row, side, &keys.collect::<Vec<_>>());
            self.swap_neighbours(row, &[side]);
            pace.spend(VISIT * self.rows[row].len()).await;
        }
        for row in rows.rev() {
            let steps = self.swap_neighbours(row, &[0, 1]);
            pace.spend(steps).await;
        }
    }

    /// Sorts a row by its items' `keys`. Zones that go on from the row on `side` keep their order.
    pub(super) fn arrange(&mut self, row: usize, side: usize, keys: &[f64]) {
        let mut entries: FxHashMap<Option<usize>, Vec<Entry>> = FxHashMap::default();
        let mut walls: FxHashMap<usize, [usize; 2]> = FxHashMap::default();
        let mut sums: FxHashMap<usize, (f64, f64)> = FxHashMap::default();
        for (&index, &key) in self.rows[row].iter().zip(keys) {
            let item = &self.items[index];
            let (zone, member) = match (item.role, item.zone) {
                (Role::Wall(wall), Some(zone)) => {
                    walls.entry(zone).or_default()[wall] = index;
                    (self.problem.parts[zone].zone, (wall == 0).then_some(Member::Zone(zone)))
                }
                _ => (item.zone, Some(Member::Item(index))),
            };
            entries.entry(zone).or_default().extend(member.map(|member| Entry { member, key }));
            // A wall's own key says where the zone is only if nothing else does.
            let weight = if matches!(item.role, Role::Wall(_)) { 0.001 } else { 1.0 };
            for zone in item.zone.into_iter().flat_map(|zone| self.problem.lineage(zone)) {
                let (sum, count) = sums.entry(zone).or_default();
                (*sum, *count) = (*sum + weight * key, *count + weight);
            }
        }
        let earlier_place = |entry: &Entry| match entry.member {
            Member::Zone(zone) => self.items[walls[&zone][0]].hops[side]
                .first()
                .map(|hop| self.beyond(*hop, side).place),
            Member::Item(_) => None,
        };
        let mut sorted = |zone| {
            let mut entries = entries.remove(&zone).unwrap_or_default();
            for entry in &mut entries {
                if let Member::Zone(zone) = entry.member {
                    entry.key = sums[&zone].0 / sums[&zone].1;
                }
            }
            entries.sort_by(|one, other| one.key.total_cmp(&other.key));
            let slots: Vec<_> =
                (0..entries.len()).filter(|at| earlier_place(&entries[*at]).is_some()).collect();
            let mut lasting: Vec<_> = slots.iter().map(|at| entries[*at]).collect();
            lasting.sort_by_key(earlier_place);
            slots.into_iter().zip(lasting).for_each(|(at, entry)| entries[at] = entry);
            entries.into_iter().rev().map(|entry| entry.member)
        };
        let (mut order, mut next) = (Vec::with_capacity(keys.len()), Vec::from_iter(sorted(None)));
        while let Some(member) = next.pop() {
            match member {
                Member::Item(item) => order.push(item),
                Member::Zone(zone) => {
                    order.push(walls[&zone][0]);
                    next.push(Member::Item(walls[&zone][1]));
                    next.extend(sorted(Some(zone)));
                }
            }
        }
        self.rows[row] = order;
        self.number(row);
    }

    fn number(&mut self, row: usize) {
        for (place, item) in self.rows[row].iter().enumerate() {
            self.items[*item].place = place;
        }
    }

    /// Swaps items side by side wherever that uncrosses hops on `sides`. Returns the steps taken.
    pub(super) fn swap_neighbours(&mut self, row: usize, sides: &[usize]) -> usize {
        let mut steps = 0;
        for place in 1..self.rows[row].len() {
            let pair = [place - 1, place].map(|place| self.rows[row][place]);
            let [left, right] = pair.map(|item| &self.items[item]);
            if [left, right].iter().any(|item| matches!(item.role, Role::Wall(_))) {
                continue;
            }
            let mut gain = 0;
            for &side in sides {
                for one in &left.hops[side] {
                    let place = self.beyond(*one, side).place;
                    let others =
                        right.hops[side].iter().map(|other| self.beyond(*other, side).place);
                    gain += others.map(|other| place.cmp(&other) as i32).sum::<i32>();
                    steps += 4 * right.hops[side].len();
                }
            }
            if gain > 0 {
                self.rows[row].swap(place - 1, place);
                (self.items[pair[0]].place, self.items[pair[1]].place) = (place, place - 1);
            }
        }
        steps
    }

    /// Counted with a Fenwick tree. A line through a wall counts double.
    fn crossings(&self) -> usize {
        let mut crossings = 0;
        for [upper, lower] in self.rows.array_windows() {
            // How many hops so far end at each place, counted from the right.
            let mut tree = vec![0; lower.len() + 1];
            for item in upper {
                let ends = self.items[*item].hops[1]
                    .iter()
                    .map(|hop| lower.len() - self.beyond(*hop, 1).place);
                let weight = if matches!(self.items[*item].role, Role::Wall(_)) { 2 } else { 1 };
                for end in ends.clone() {
                    let before =
                        std::iter::successors(Some(end - 1), |at| Some(at & at.checked_sub(1)?));
                    crossings += weight * before.map(|at| tree[at]).sum::<usize>();
                }
                for mut at in ends {
                    while at < tree.len() {
                        tree[at] += weight;
                        at += at & at.wrapping_neg();
                    }
                }
            }
        }
        crossings
    }
}
