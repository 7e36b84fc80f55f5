//! Where each line meets its blocks: straight across if it can, and never where another does.

use kurbo::Insets;

use super::grid::{Grid, Hop, Item, Role};
use super::problem::Kind;
use crate::plan::half;

/// Where a hop leaves its upper item (0) and reaches its lower one (1).
#[derive(Clone, Copy, Default)]
pub(super) struct Ports {
    pub(super) x: [f64; 2],
    /// The line runs out of the block's side to `x`, and turns there.
    pub(super) is_sideways: [bool; 2],
}

impl Grid<'_> {
    /// The ports of each hop.
    pub(super) fn ports(&self, paddings: &[Insets]) -> Vec<Ports> {
        let centres =
            |ends: [usize; 2]| Ports { x: ends.map(|end| self.items[end].x), ..Ports::default() };
        let mut ports: Vec<_> = self.hops.iter().map(|hop| centres(hop.ends)).collect();
        self.leave_sideways(paddings, &mut ports);
        // The upper ends choose first, the lower ones answer, and the upper ones have the last word.
        for (end, is_first) in [(0, true), (1, false), (0, false)] {
            for item in self.items.iter().filter(|item| matches!(item.role, Role::Block(_))) {
                self.share_side(item, end, is_first, &mut ports);
            }
        }
        ports
    }

    /// Lets a decision's branches, and lines that run back or far, use the left and right of a block,
    /// which saves each of them a turn.
    fn leave_sideways(&self, paddings: &[Insets], ports: &mut [Ports]) {
        let (line, clearance) = (self.spacing.line.width, self.spacing.clearance.width);
        for row in &self.rows {
            let mut taken = f64::NEG_INFINITY;
            for (place, item) in row.iter().map(|item| &self.items[*item]).enumerate() {
                let next = row.get(place + 1).map(|next| &self.items[*next]);
                let [left, right] = [item.x - item.reach[0], item.x + item.reach[1]];
                let limit = next.map_or(f64::INFINITY, |next| next.x - next.reach[0]);
                let beside = [taken + line..=left - clearance, right + clearance..=limit - line];
                // What a zone's padding has beyond the usual is kept clear for its title.
                let titled = item.zone.filter(|_| item.role == Role::Wall(0));
                taken = right
                    + titled.map_or(0.0, |zone| paddings[zone].x0 - self.spacing.padding.width);
                for (flank, room) in beside.into_iter().enumerate() {
                    let candidate = [0, 1].into_iter().find_map(|end| {
                        let hop = self.outermost(item, end, flank)?;
                        let is_free = room.contains(&ports[hop].x[1 - end])
                            && !ports[hop].is_sideways[1 - end];
                        (is_free && self.suits_a_side(item, hop, end, flank)).then_some((hop, end))
                    });
                    if let Some((hop, end)) = candidate {
                        let x = ports[hop].x[1 - end];
                        (ports[hop].x[end], ports[hop].is_sideways[end], taken) =
                            (x, true, taken.max(x));
                    }
                }
            }
        }
    }

    /// The leftmost or rightmost of the hops that have `item` as this `end`.
    pub(super) fn outermost(&self, item: &Item, end: usize, flank: usize) -> Option<usize> {
        let hops = item.hops[1 - end].iter().map(|hop| (self.beyond(*hop, 1 - end).place, *hop));
        if flank == 0 { hops.min() } else { hops.max() }.map(|(_, hop)| hop)
    }

    fn suits_a_side(&self, item: &Item, hop: usize, end: usize, flank: usize) -> bool {
        let is_taken = !item.loops.is_empty() && flank == self.loop_side();
        let (is_branch, Hop { link, is_reversed, .. }) =
            (item.hops[1 - end].len() > 1, &self.hops[hop]);
        let is_long = link.is_some_and(|link| self.chains[link].len() > 2);
        !is_taken
            && !self.has_end_labels(item)
            && match self.kind(item) {
                Some(Kind::Pointed | Kind::Dot) => is_branch || *is_reversed,
                Some(Kind::Flat) => {
                    (*is_reversed || (is_branch && is_long))
                        && item.size.height > self.spacing.corner.height
                }
                _ => false,
            }
    }

    /// The hops on the top or the bottom of a block, from the left.
    fn on_side(&self, item: &Item, end: usize, ports: &[Ports]) -> Vec<usize> {
        let mut hops = item.hops[1 - end].clone();
        hops.retain(|hop| !ports[*hop].is_sideways[end]);
        hops.sort_by_key(|hop| self.beyond(*hop, 1 - end).place);
        hops
    }

    /// From where to where ports may lie on a side that has `count` of them.
    fn span(&self, item: &Item, count: usize) -> [f64; 2] {
        let (width, corner) = (item.size.width, self.port_gaps(item)[1]);
        let [left, right] = match self.kind(item) {
            Some(Kind::Flat | Kind::Packed) => {
                [half(width), width - half(width)].map(|it| (it - corner).max(0.0))
            }
            Some(Kind::Pointed) if count > 1 => [(width / 3.0).floor(); 2],
            _ => [0.0; 2],
        };
        [item.x - left, item.x + right]
    }

    fn share_side(&self, item: &Item, end: usize, is_first: bool, ports: &mut [Ports]) {
        let hops = self.on_side(item, end, ports);
        let ([low, high], gap) = (self.span(item, hops.len()), self.port_gaps(item)[0]);
        if low == high {
            return;
        }
        // Ports that make a straight line are pinned. The rest share the room between those.
        let mut pins = vec![(0, low - gap)];
        for (index, &hop) in (1..).zip(&hops) {
            let wish = match is_first && !ports[hop].is_sideways[1 - end] {
                true => self.first_wish(item, &hops, index, [low, high]),
                false => ports[hop].x[1 - end],
            };
            let (pinned, at) = pins[pins.len() - 1];
            let room =
                at + gap * (index - pinned) as f64..=high - gap * (hops.len() - index) as f64;
            pins.extend(room.contains(&wish).then_some((index, wish)));
        }
        pins.push((hops.len() + 1, high + gap));
        for &[(first, from), (last, to)] in pins.array_windows() {
            let step = (to - from) / (last - first) as f64;
            for index in (first + 1..=last).filter(|index| *index <= hops.len()) {
                let x = if index == last {
                    to
                } else {
                    (from + step * (index - first) as f64 + 0.001).floor()
                };
                ports[hops[index - 1]].x[end] =
                    if hops.len() == 1 && index != last { item.x } else { x };
            }
        }
    }

    /// Where the hop with this number, from 1, would best leave the bottom of `item`.
    fn first_wish(&self, item: &Item, hops: &[usize], number: usize, [low, high]: [f64; 2]) -> f64 {
        let lower = self.beyond(hops[number - 1], 1);
        let is_twin = |other: Option<&usize>| {
            other.is_some_and(|hop| self.beyond(*hop, 1).place == lower.place)
        };
        let has_twin = is_twin(hops.get(number)) || is_twin(hops[..number - 1].last());
        let [lower_low, lower_high] = self.span(lower, lower.hops[0].len());
        let shared = low.max(lower_low)..=high.min(lower_high);
        let share = number as f64 / (hops.len() + 1) as f64;
        match (hops.len(), lower.hops[0].len()) {
            _ if shared.is_empty() => f64::NAN,
            _ if has_twin => (shared.start() + share * (shared.end() - shared.start())).round(),
            (1, 2..) if shared.contains(&item.x) => item.x,
            _ if shared.contains(&lower.x) => lower.x,
            _ if shared.contains(&item.x) => item.x,
            _ => half(shared.start() + shared.end()),
        }
    }
}
