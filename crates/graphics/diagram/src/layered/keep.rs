//! The rows, the order and the heights that leave a graph's parts where they were.

use kurbo::Rect;

use super::grid::{Grid, Item, Role};
use super::order::VISIT;
use super::problem::{Keeping, Problem};
use super::simplex::Program;
use super::trace::Band;
use crate::Direction;
use crate::pace::Pace;
use crate::plan::pieces;

/// What a part's leaving its row costs: more than lengthening two links.
const ROW_INERTIA: i64 = 5;
/// What each unit costs by which a block moves along the flow, and by which a gap is too narrow.
const INERTIA: i64 = 16;
const SQUEEZE: i64 = 4;
/// A gap between rows may shrink to this share of its height before a row has to move.
const LEAST_GAP: f64 = 0.7;
/// How many times lines are uncrossed by swapping neighbours.
const SWAPS: usize = 4;

/// Ties the parts that shared a row to one another. `spans` has the variables of their ranks.
pub(super) fn keep_rows(problem: &Problem, spans: &[[usize; 2]], program: &mut Program) {
    let blocks = (0..spans.len()).filter(|part| !problem.is_open(*part));
    let mut blocks: Vec<_> =
        blocks.filter_map(|part| Some((problem.parts[part].earlier?, spans[part][0]))).collect();
    blocks.sort_by(|(one, _), (other, _)| one.y0.total_cmp(&other.y0));
    let (mut row, mut bottom) = (program.variable(), None);
    for (frame, rank) in blocks {
        if bottom.is_some_and(|bottom| frame.y0 > bottom) {
            let above = std::mem::replace(&mut row, program.variable());
            program.apart(above, row, 1, 1);
        }
        bottom = Some(frame.y1.max(bottom.unwrap_or(frame.y1)));
        program.together(rank, row, ROW_INERTIA);
    }
}

impl Grid<'_> {
    pub(super) async fn order_as_before(&mut self, keeping: Keeping, pace: &mut Pace) {
        self.recall();
        let mut keys = self.wishes();
        for row in 0..self.rows.len() {
            let count = self.rows[row].len();
            pace.spend(count * (VISIT + count)).await;
            self.settle(row, keeping, &mut keys);
            self.arrange(row, 0, &Vec::from_iter(self.rows[row].iter().map(|item| keys[*item])));
        }
        if keeping == Keeping::NearLinks {
            for row in (0..self.rows.len()).cycle().take(SWAPS * self.rows.len()) {
                let steps = self.swap_neighbours(row, &[0, 1]);
                pace.spend(steps).await;
            }
        }
    }

    /// Where each band starts. The page's top and left edges are limits, whichever way rows run.
    pub(super) async fn starts_as_before(&self, bands: &[Band], pace: &mut Pace) -> Vec<f64> {
        let mut program = Program::new();
        let edge = program.variable();
        let starts: Vec<_> = bands.iter().map(|_| program.variable()).collect();
        for (row, band) in bands.iter().enumerate() {
            let (start, mut has_blocks) = (starts[row], false);
            for item in self.rows[row].iter().map(|item| &self.items[*item]) {
                has_blocks |= self.kind(item).is_some();
                if let Some(frame) = self.earlier_frame(item) {
                    let above = band.borders[0] + self.drop(item, band.depth);
                    program.rather_at(
                        edge,
                        start,
                        (frame.center().y.floor() - above) as i64,
                        INERTIA,
                    );
                }
            }
            if let Some(&next) = starts.get(row + 1) {
                // A row of texts keeps to the row of blocks above it.
                let weight = i64::from(has_blocks);
                let [least, whole] =
                    [LEAST_GAP, 1.0].map(|it| band.height() + (it * band.gap).ceil());
                program.apart(start, next, least as i64, 1 + weight);
                program.rather_apart(start, next, whole as i64, SQUEEZE + 2 * weight);
            }
        }
        match (self.problem.direction, &starts[..], bands.last()) {
            (Direction::Down | Direction::Right, [first, ..], _) => {
                program.apart(edge, *first, 0, 0);
            }
            (_, [.., last], Some(band)) => program.apart(*last, edge, band.height() as i64, 0),
            _ => {}
        }
        let values = program.solve(pace).await;
        starts.iter().map(|start| (values[*start] - values[edge]) as f64).collect()
    }

    fn earlier_frame(&self, item: &Item) -> Option<Rect> {
        let Role::Block(part) = item.role else { return None };
        self.problem.parts[part].earlier
    }

    /// Sets the `earlier` of each item that was there before.
    fn recall(&mut self) {
        let problem = self.problem;
        let line = |grid: &Self, item: &Item| {
            let hop = item.hops.iter().flatten().next()?;
            problem.links[grid.hops[*hop].link?].earlier.as_ref()
        };
        let lines = problem.links.iter().filter_map(|link| link.earlier.as_ref());
        let mut turns: Vec<_> = lines.flat_map(|line| &line.points).map(|it| it.y).collect();
        turns.sort_by(f64::total_cmp);
        // A record tells only roughly where a text stood, but surely between which turns of lines.
        let between_turns = |y: f64| {
            let next = turns.partition_point(|turn| *turn < y);
            Some(turns.get(next.checked_sub(1)?)?.midpoint(*turns.get(next)?))
        };
        let mut y = f64::from(i32::MIN);
        for row in 0..self.rows.len() {
            let items = || self.rows[row].iter().map(|item| &self.items[*item]);
            let height = |item: &Item| match item.role {
                Role::Passage if item.depth > 0.0 => between_turns(line(self, item)?.text_at.y),
                _ => Some(self.earlier_frame(item)?.center().y),
            };
            let mut heights: Vec<_> = items().filter_map(height).collect();
            heights.sort_by(f64::total_cmp);
            y = heights.get(heights.len() / 2).copied().unwrap_or(y + self.spacing.row.height);
            let x = |item: &Item| match item.role {
                Role::Block(_) => Some(self.earlier_frame(item)?.center().x.floor()),
                Role::Wall(side) => {
                    problem.parts[item.zone?].earlier.map(|it| [it.x0, it.x1][side])
                }
                Role::Passage | Role::Gate => {
                    let away = |piece: &Rect| (piece.y0 - y).max(y - piece.y1);
                    let upright = pieces(&line(self, item)?.points).filter(|it| it.width() == 0.0);
                    upright.min_by(|one, other| away(one).total_cmp(&away(other))).map(|it| it.x0)
                }
            };
            for (place, x) in Vec::from_iter(items().map(x)).into_iter().enumerate() {
                self.items[self.rows[row][place]].earlier = x;
            }
        }
    }

    /// The `x` of each item: its own, or else the mean of its neighbours', or else the far right.
    fn wishes(&self) -> Vec<f64> {
        let mut wishes: Vec<_> = self.items.iter().map(|item| item.earlier).collect();
        let order = self.rows.concat();
        for &index in order.iter().chain(order.iter().rev()).chain(&order) {
            let ends = self.items[index].hops.iter().flatten().flat_map(|it| self.hops[*it].ends);
            let known: Vec<_> = ends.filter_map(|end| wishes[end]).collect();
            if wishes[index].is_none() && !known.is_empty() {
                wishes[index] = Some(known.iter().sum::<f64>() / known.len() as f64);
            }
        }
        let right = wishes.iter().flatten().copied().fold(0.0, f64::max) + 1.0;
        wishes.into_iter().map(|wish| wish.unwrap_or(right)).collect()
    }

    /// Takes the key of each new item of a row into its zone, and into a gap if it is to go there.
    fn settle(&self, row: usize, keeping: Keeping, keys: &mut [f64]) {
        let extent = |index: usize, x: f64| {
            let [left, right] = self.items[index].reach;
            [x - left, x + right]
        };
        let (old, new): (Vec<usize>, Vec<_>) =
            self.rows[row].iter().partition(|item| self.items[**item].earlier.is_some());
        let mut taken: Vec<_> = old.into_iter().map(|item| extent(item, keys[item])).collect();
        for index in new {
            let item = &self.items[index];
            let zone = item.zone.and_then(|zone| self.problem.parts[zone].earlier);
            let [low, high] = zone.map_or([0.0, f64::INFINITY], |it| [it.x0, it.x1]);
            let wish = keys[index].max(low).min(high);
            let margin = match item.role {
                Role::Block(_) => self.spacing.clearance.width,
                _ => self.spacing.line.width,
            };
            taken.sort_by(|one, other| one[0].total_cmp(&other[0]));
            let starts = std::iter::once(-margin).chain(taken.iter().map(|it| it[1]));
            let ends = taken.iter().map(|it| it[0]).chain([f64::INFINITY]);
            let place = |(start, end): (f64, f64)| {
                let [from, to] = [start + margin + item.reach[0], end - margin - item.reach[1]];
                (from <= to).then(|| wish.clamp(from, to)).filter(|x| (low..=high).contains(x))
            };
            let places = starts.zip(ends).filter(|_| keeping == Keeping::InGaps).filter_map(place);
            let nearest =
                places.min_by(|one, other| (one - wish).abs().total_cmp(&(other - wish).abs()));
            keys[index] = nearest.unwrap_or(wish);
            taken.push(extent(index, keys[index]));
        }
    }
}
