//! Where in its row each item stands: lines as straight as can be, and forks over their middle.

use kurbo::Insets;

use super::grid::{Grid, Hop, Item, Role};
use super::simplex::Program;
use crate::pace::Pace;
use crate::plan::half;

/// What a unit of width costs: of the whole, of a zone, and of a bend in a line.
const WIDTH: i64 = 1;
const ZONE_WIDTH: i64 = 12;
const BEND: i64 = 16;
/// What each unit costs by which a packed layout is too wide.
const OVERFLOW: i64 = 1_000 * BEND;

/// What each unit costs by which an item leaves the place that it had.
fn inertia(role: Role) -> i64 {
    match role {
        Role::Block(_) => 64 * BEND,
        Role::Passage | Role::Wall(_) => 8 * BEND,
        Role::Gate => 4 * BEND,
    }
}

impl Grid<'_> {
    /// Sets each item's `x`. `paddings` are those of each part that is an open zone.
    pub(super) async fn place(&mut self, paddings: &[Insets], pace: &mut Pace) {
        let mut program = Program::new();
        let [left, right] = [(); 2].map(|()| program.variable());
        program.apart(left, right, 0, WIDTH);
        if let Some(packing) = self.problem.packing {
            program.rather_apart(right, left, -packing.width as i64, OVERFLOW);
        }
        let variables = self.variables(&mut program);
        for row in &self.rows {
            for &[one, other] in row.array_windows() {
                let distance = self.distance(one, other, paddings);
                program.apart(variables[one], variables[other], distance as i64, 0);
            }
            if let (Some(&first), Some(&last)) = (row.first(), row.last()) {
                program.apart(left, variables[first], self.items[first].reach[0] as i64, 0);
                program.apart(variables[last], right, self.items[last].reach[1] as i64, 0);
            }
            pace.spend(20 * row.len()).await;
        }
        for hop in self.hops.iter().filter(|hop| hop.link.is_some()) {
            program.together(variables[hop.ends[0]], variables[hop.ends[1]], self.stiffness(hop));
        }
        for (index, item) in self.items.iter().enumerate() {
            self.clear_flanks(item, variables[index], &variables, &mut program);
        }
        for (item, variable) in self.items.iter().zip(&variables) {
            if let Some(x) = item.earlier {
                program.rather_at(left, *variable, x as i64, inertia(item.role));
            }
        }
        let values = program.solve(pace).await;
        for (item, variable) in self.items.iter_mut().zip(variables) {
            item.x = (values[variable] - values[left]) as f64;
        }
        // A fork that moves could also stick out of a packed layout.
        if self.problem.keeping.is_some() || self.problem.packing.is_some() {
            return;
        }
        for item in self.rows.concat().into_iter().rev() {
            self.centre(item, 1, paddings);
        }
        for item in self.rows.concat() {
            self.centre(item, 0, paddings);
        }
    }

    /// The variable of each item. Items share one where they must stand in line: along a wall,
    /// and along a long line for as far as it crosses no other such. In a kept layout a line
    /// bends sooner than push blocks aside.
    fn variables(&self, program: &mut Program) -> Vec<usize> {
        let mut variables = vec![0; self.items.len()];
        let mut left_walls = Vec::new();
        for row in &self.rows {
            let above = |item: &Item| item.hops[0].first().map(|hop| self.hops[*hop].ends[0]);
            let items = || row.iter().map(|item| &self.items[*item]);
            let walls = items().filter(|item| matches!(item.role, Role::Wall(_))).filter_map(above);
            let mut walls = walls.map(|wall| self.items[wall].place).peekable();
            let mut free_from = 0;
            for (index, item) in row.iter().zip(items()) {
                let in_line = above(item).filter(|above| match (item.role, &self.items[*above]) {
                    (Role::Wall(_), _) => walls.next().is_some(),
                    (Role::Passage, Item { role: Role::Passage, place, .. }) => {
                        self.problem.keeping.is_none()
                            && *place >= free_from
                            && walls.peek().is_none_or(|wall| place < wall)
                    }
                    _ => false,
                });
                variables[*index] = in_line.map_or_else(|| program.variable(), |it| variables[it]);
                free_from = in_line.map_or(free_from, |above| self.items[above].place + 1);
                match (item.role, in_line) {
                    (Role::Wall(0), None) => left_walls.push(variables[*index]),
                    (Role::Wall(_), None) => {
                        let left = left_walls.pop().unwrap_or_default();
                        program.apart(left, variables[*index], 0, ZONE_WIDTH);
                    }
                    _ => {}
                }
            }
        }
        variables
    }

    /// The least distance between the `x` of two items side by side.
    fn distance(&self, left: usize, right: usize, paddings: &[Insets]) -> f64 {
        let (left, right, spacing) = (&self.items[left], &self.items[right], self.spacing);
        let padding = |item: &Item| item.zone.map_or(Insets::ZERO, |zone| paddings[zone]);
        let is_line = |item: &Item| matches!(item.role, Role::Passage | Role::Gate);
        let gap = match (left.role, right.role) {
            (Role::Wall(0), Role::Wall(1)) => padding(left).x_value(),
            // A line meets a zone well away from its corners.
            (Role::Wall(0), Role::Gate) => padding(left).x0 + spacing.beside.width,
            (Role::Gate, Role::Wall(1)) => padding(right).x1 + spacing.beside.width,
            (Role::Wall(0), _) => padding(left).x0,
            (_, Role::Wall(1)) => padding(right).x1,
            _ if is_line(left) && is_line(right) => spacing.line.width,
            _ if is_line(left) || is_line(right) => spacing.clearance.width,
            _ => spacing.beside.width,
        };
        left.reach[1] + gap + right.reach[0]
    }

    /// A line that runs back a long way is easiest to follow if it passes outside the blocks at
    /// its ends, and meets their sides.
    fn clear_flanks(&self, item: &Item, own: usize, variables: &[usize], program: &mut Program) {
        for (end, flank) in [(0, 0), (0, 1), (1, 0), (1, 1)]
            .into_iter()
            .filter(|(end, _)| item.hops[1 - end].len() > 1)
        {
            let Some(hop) = self.outermost(item, end, flank).map(|hop| &self.hops[hop]) else {
                continue;
            };
            // Past a row of texts, a wide block has room for both ways on its one side.
            let shortest = if item.size.width > 3.0 * self.spacing.beside.width { 3 } else { 2 };
            if hop.is_reversed && hop.link.is_some_and(|link| self.chains[link].len() >= shortest) {
                let (passage, gap) = (
                    variables[hop.ends[1 - end]],
                    item.reach[flank] + self.spacing.clearance.width,
                );
                let [left, right] = if flank == 0 { [passage, own] } else { [own, passage] };
                program.rather_apart(left, right, gap as i64, BEND + BEND / 4);
            }
        }
    }

    fn stiffness(&self, hop: &Hop) -> i64 {
        let [upper, lower] = hop.ends.map(|end| &self.items[end]);
        let chain = hop.link.map_or(0..0, |link| self.chains[link].clone());
        let fan = |hop: usize, end: usize| self.beyond(hop, end).hops[1 - end].len();
        // A line between a fork and a single block keeps in line with the block.
        let keeps_to = usize::from(fan(chain.start, 0) >= fan(chain.end - 1, 1));
        let weight = match [upper, lower].map(|item| item.role == Role::Passage) {
            [true, true] => 3 * BEND,
            [false, false] => 2 * BEND,
            passages => 2 * BEND + if passages[keeps_to] { -4 } else { 4 },
        };
        // A line through a zone's side has to turn in any case, so it must bend no other.
        let lasts = |zone: Option<usize>, row| {
            zone.is_some_and(|zone| (self.spans[zone][0]..=self.spans[zone][1]).contains(&row))
        };
        let leaves = |inner: &Item, outer: &Item| {
            lasts(inner.zone, outer.row)
                && !outer
                    .zone
                    .zip(inner.zone)
                    .is_some_and(|(outer, inner)| self.problem.lies_in(outer, inner))
        };
        if hop.is_reversed || leaves(upper, lower) || leaves(lower, upper) {
            weight / 4
        } else {
            weight
        }
    }

    /// The solver leaves a fork over one of its branches. This moves it, with the straight line
    /// that leads to it, over the middle of those on `side`, where there is room.
    fn centre(&mut self, fork: usize, side: usize, paddings: &[Insets]) {
        let forward = |item: usize, side: usize| {
            let hops = self.items[item].hops[side].iter().map(|hop| &self.hops[*hop]);
            hops.filter(|hop| hop.link.is_some() && !hop.is_reversed).collect::<Vec<_>>()
        };
        let length = |hop: &Hop| hop.link.map(|link| self.chains[link].len());
        let branches = forward(fork, side);
        if branches.len() < 2 || branches.iter().any(|hop| length(hop) != length(branches[0])) {
            return;
        }
        let mut ends: Vec<_> = branches.iter().map(|hop| self.items[hop.ends[side]].x).collect();
        ends.sort_by(f64::total_cmp);
        let (from, to) =
            (self.items[fork].x, half(ends[(ends.len() - 1) / 2] + ends[ends.len() / 2]));
        let (mut stem, mut last) = (vec![fork], fork);
        loop {
            let hops = forward(last, 1 - side);
            let mut in_line =
                hops.iter().map(|hop| hop.ends[1 - side]).filter(|it| self.items[*it].x == from);
            let Some(next) = in_line.next() else { break };
            if hops.len() > 1 || forward(next, side).len() > 1 {
                return;
            }
            stem.push(next);
            last = next;
        }
        let has_room = |index: &usize| {
            let Item { row, place, .. } = self.items[*index];
            let left = place.checked_sub(1).map(|place| self.rows[row][place]);
            left.is_none_or(|left| to - self.items[left].x >= self.distance(left, *index, paddings))
                && (self.rows[row].get(place + 1)).is_none_or(|right| {
                    self.items[*right].x - to >= self.distance(*index, *right, paddings)
                })
        };
        if stem.iter().all(has_room) {
            stem.into_iter().for_each(|item| self.items[item].x = to);
        }
    }
}
