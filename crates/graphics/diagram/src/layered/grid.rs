//! The rows of a layout, with an item wherever a part stands or a line or a border passes.

use kurbo::Size;

use super::problem::{Kind, Problem};
use super::ranks::Ranks;
use crate::error::Result;
use crate::plan::half;
use crate::{DiagramError, Spacing, limits};

/// A problem, turned to flow down.
pub(super) struct Grid<'a> {
    pub(super) problem: &'a Problem,
    pub(super) spacing: Spacing,
    pub(super) items: Vec<Item>,
    /// The items of each row, from the left.
    pub(super) rows: Vec<Vec<usize>>,
    pub(super) hops: Vec<Hop>,
    /// The hops of each link, from the top. A loop has none.
    pub(super) chains: Vec<std::ops::Range<usize>>,
    /// The first and the last row of each open zone.
    pub(super) spans: Vec<[usize; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Block(usize),
    /// Stands for an open zone at the end of a link.
    Gate,
    /// A line passes, with its text if it has a size.
    Passage,
    /// The left (0) or the right (1) border of the item's zone.
    Wall(usize),
}

pub(super) struct Item {
    pub(super) role: Role,
    pub(super) zone: Option<usize>,
    pub(super) row: usize,
    /// Its place among the items of its row.
    pub(super) place: usize,
    pub(super) x: f64,
    /// The `x` that it had, if it is to be kept there.
    pub(super) earlier: Option<f64>,
    pub(super) size: Size,
    /// How far it reaches left and right of `x`, and its depth, with its loops.
    pub(super) reach: [f64; 2],
    pub(super) depth: f64,
    /// The links that are loops on it.
    pub(super) loops: Vec<usize>,
    /// The hops above (0) and below (1) it.
    pub(super) hops: [Vec<usize>; 2],
}

/// A piece of a link or a wall, from one row to the next.
pub(super) struct Hop {
    /// The upper and the lower item.
    pub(super) ends: [usize; 2],
    pub(super) link: Option<usize>,
    /// Whether its link runs against the flow.
    pub(super) is_reversed: bool,
}

impl<'a> Grid<'a> {
    pub(super) fn new(problem: &'a Problem, ranks: &Ranks) -> Result<Self> {
        let (row_of_rank, caption_rows) = rows_of_ranks(problem, ranks);
        let mut grid = Self {
            problem,
            spacing: problem.direction.upright_spacing(problem.spacing),
            items: Vec::new(),
            rows: vec![Vec::new(); row_of_rank.last().map_or(0, |last| last + 1)],
            hops: Vec::new(),
            chains: Vec::new(),
            spans: vec![[usize::MAX, 0]; problem.parts.len()],
        };
        let mut blocks = vec![None; problem.parts.len()];
        for (index, part) in
            problem.parts.iter().enumerate().filter(|(_, it)| it.kind != Kind::Open)
        {
            let row = row_of_rank[ranks.parts[index]];
            blocks[index] = Some(grid.add_in_zone(Role::Block(index), part.zone, row, part.size));
        }
        let mut ends = Vec::new();
        for (link, ranks) in problem.links.iter().zip(&ranks.ends) {
            ends.push([0, 1].map(|end| {
                let (part, row) = (link.ends[end], row_of_rank[ranks[end]]);
                blocks[part]
                    .unwrap_or_else(|| grid.add_in_zone(Role::Gate, Some(part), row, Size::ZERO))
            }));
        }
        let passages =
            ends.iter().map(|[from, to]| grid.items[*from].row.abs_diff(grid.items[*to].row));
        let walls = grid.spans.iter().map(|[first, last]| last.saturating_sub(*first));
        let what = "rows for its edges to cross in all";
        DiagramError::check(passages.chain(walls).sum(), limits::PASSAGES, what)?;
        for (link, ends) in ends.into_iter().enumerate() {
            grid.thread(link, ends, caption_rows[link]);
        }
        (0..problem.parts.len())
            .filter(|part| problem.is_open(*part))
            .for_each(|zone| grid.wall(zone));
        (0..grid.items.len()).for_each(|item| grid.make_room(item));
        Ok(grid)
    }

    /// The item at the other end of a hop on this `side` of an item.
    pub(super) fn beyond(&self, hop: usize, side: usize) -> &Item {
        &self.items[self.hops[hop].ends[side]]
    }

    pub(super) fn kind(&self, item: &Item) -> Option<Kind> {
        match item.role {
            Role::Block(part) => Some(self.problem.parts[part].kind),
            _ => None,
        }
    }

    /// Between two lines on the top or the bottom of an item, and between one and its corner.
    pub(super) fn port_gaps(&self, item: &Item) -> [f64; 2] {
        let Spacing { line, corner, .. } = self.spacing;
        let gap = match item.role {
            Role::Block(part) => {
                self.problem.direction.upright(self.problem.parts[part].ports).width
            }
            _ => 0.0,
        };
        [line.width.max(gap), corner.width.max(gap - line.width)]
    }

    /// Whether an item is a block at which a line has a label.
    pub(super) fn has_end_labels(&self, item: &Item) -> bool {
        matches!(item.role, Role::Block(part) if self.problem.parts[part].has_end_labels)
    }

    /// A loop's room beside its block: how far it and its text reach out, and how far along.
    pub(super) fn loop_room(&self, link: usize) -> Size {
        let Spacing { line, clearance, .. } = self.spacing;
        let caption = self.problem.links[link].caption.map(|it| self.problem.direction.upright(it));
        let caption = caption.map_or(Size::ZERO, |caption| caption + line);
        let part = &self.problem.parts[self.problem.links[link].ends[0]];
        let labels = self.problem.direction.upright(part.ports);
        let labels = if part.has_end_labels { labels } else { Size::ZERO };
        Size::new(
            (clearance.width + half(line.width) + caption.width).max(labels.width),
            caption.height.max(3.0 * line.height).max(2.0 * (line.height + labels.height)),
        )
    }

    /// The side that loops hang on: the page's right, or its top.
    pub(super) fn loop_side(&self) -> usize {
        usize::from(self.problem.direction.axis() == kurbo::Axis::Vertical)
    }

    fn add(&mut self, role: Role, zone: Option<usize>, row: usize, size: Size) -> usize {
        let (size, place) = (self.problem.direction.upright(size), self.rows[row].len());
        let (reach, depth, x, earlier, loops, hops) = Default::default();
        self.rows[row].push(self.items.len());
        self.items.push(Item {
            role,
            zone,
            row,
            place,
            x,
            earlier,
            size,
            reach,
            depth,
            loops,
            hops,
        });
        self.items.len() - 1
    }

    /// Adds an item that the zones around it stretch to hold.
    fn add_in_zone(&mut self, role: Role, zone: Option<usize>, row: usize, size: Size) -> usize {
        for around in zone.into_iter().flat_map(|zone| self.problem.lineage(zone)) {
            let [first, last] = self.spans[around];
            self.spans[around] = [first.min(row), last.max(row)];
        }
        self.add(role, zone, row, size)
    }

    fn join(&mut self, ends @ [upper, lower]: [usize; 2], link: Option<usize>, is_reversed: bool) {
        self.items[upper].hops[1].push(self.hops.len());
        self.items[lower].hops[0].push(self.hops.len());
        self.hops.push(Hop { ends, link, is_reversed });
    }

    /// Takes a link through each row between its ends.
    fn thread(&mut self, index: usize, [from, to]: [usize; 2], caption_row: usize) {
        let (link, start) = (&self.problem.links[index], self.hops.len());
        if from == to {
            self.items[from].loops.push(index);
            return self.chains.push(start..start);
        }
        let is_reversed = self.items[from].row > self.items[to].row;
        let [mut upper, last] = if is_reversed { [to, from] } else { [from, to] };
        for row in self.items[upper].row + 1..self.items[last].row {
            let size = link.caption.filter(|_| row == caption_row).unwrap_or_default();
            let passage = self.add(Role::Passage, self.zone_on_the_way(link.ends, row), row, size);
            self.join([upper, passage], Some(index), is_reversed);
            upper = passage;
        }
        self.join([upper, last], Some(index), is_reversed);
        self.chains.push(start..self.hops.len());
    }

    /// A line stays in the zone of an end for as long as that zone lasts.
    fn zone_on_the_way(&self, ends: [usize; 2], row: usize) -> Option<usize> {
        let problem = self.problem;
        let [one, other] = [0, 1].map(|end| {
            let is_own = |zone: &usize| *zone != ends[end] || problem.lies_in(ends[1 - end], *zone);
            let reaches =
                |zone: &usize| (self.spans[*zone][0]..=self.spans[*zone][1]).contains(&row);
            problem.lineage(ends[end]).filter(is_own).find(reaches)
        });
        let is_deeper = one.zip(other).is_some_and(|(one, other)| problem.lies_in(other, one));
        if is_deeper { other } else { one.or(other) }
    }

    fn wall(&mut self, zone: usize) {
        let [first, last] = self.spans[zone];
        for side in [0, 1] {
            let mut upper = self.add(Role::Wall(side), Some(zone), first, Size::ZERO);
            for row in first + 1..=last {
                let lower = self.add(Role::Wall(side), Some(zone), row, Size::ZERO);
                self.join([upper, lower], None, false);
                upper = lower;
            }
        }
    }

    /// Grows a block until its sides have room for its lines, and sets an item's reach.
    fn make_room(&mut self, index: usize) {
        let (item, Spacing { line, corner, .. }) = (&self.items[index], self.spacing);
        let [gap, margin] = self.port_gaps(item);
        let ports = (item.hops[0].len().max(item.hops[1].len()).max(1) - 1) as f64 * gap;
        let mut size = item.size;
        size.width = size.width.max(match self.kind(item) {
            Some(Kind::Flat | Kind::Packed) if ports > 0.0 => ports + 2.0 * margin,
            Some(Kind::Pointed) => 2.0 * (0.75 * ports).ceil(),
            _ => 0.0,
        });
        let loops = item.loops.iter().map(|link| self.loop_room(*link));
        let depth: f64 = loops.clone().map(|room| room.height).sum();
        size.height = size.height.max(match item.loops.len() {
            0 => 0.0,
            1 => 2.0 * (line.height + corner.height),
            _ => 2.0 * (half(depth) + corner.height),
        });
        let mut reach = [half(size.width), size.width - half(size.width)];
        reach[self.loop_side()] += loops.map(|room| room.width).fold(0.0, f64::max);
        let item = &mut self.items[index];
        (item.size, item.reach, item.depth) = (size, reach, size.height.max(depth));
    }
}

/// The row of each rank, and that of each link's text. Texts get rows of their own between ranks.
fn rows_of_ranks(problem: &Problem, ranks: &Ranks) -> (Vec<usize>, Vec<usize>) {
    let count =
        ranks.parts.iter().chain(ranks.ends.iter().flatten()).max().map_or(0, |last| last + 1);
    let above_caption = |[from, to]: &[usize; 2]| (from + to).saturating_sub(1) / 2;
    let mut has_captions = vec![false; count];
    for (link, ends) in problem.links.iter().zip(&ranks.ends) {
        has_captions[above_caption(ends)] |= link.caption.is_some() && !problem.is_loop(link);
    }
    let advance = |row: &mut usize, has_captions| {
        Some(std::mem::replace(row, *row + 1 + usize::from(has_captions)))
    };
    let rows: Vec<usize> = has_captions.into_iter().scan(0, advance).collect();
    let caption_rows = ranks.ends.iter().map(|ends| rows[above_caption(ends)] + 1).collect();
    (rows, caption_rows)
}
