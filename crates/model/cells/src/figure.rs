//! Boxes, lines and arrows of box-drawing characters, whose junctions merge.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::lines::{Arms, HEADS, NO_ARM, arms_of, neighbour, opposite, steps_through};
use crate::{CellPoint, Grid, GridBuilder, LineKind, Style};

/// Something drawn from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// The border of the rectangle that has both cells as corners.
    Box,
    /// A line with square bends. It leaves and meets other lines at right angles.
    Line,
    /// A line with a head, which stops just short of a border that it points at.
    Arrow,
}

impl Grid {
    /// The cells that draw `figure` over this grid, joined to the lines that it meets.
    pub fn drawing(
        &self,
        figure: Figure,
        [from, to]: [CellPoint; 2],
        kind: LineKind,
        style: &Arc<Style>,
    ) -> Self {
        let corners = match figure {
            Figure::Box => {
                vec![from, CellPoint::new(to.x, from.y), to, CellPoint::new(from.x, to.y), from]
            }
            Figure::Line | Figure::Arrow => self.route(from, to),
        };
        let mut steps = steps_through(&corners);
        if figure == Figure::Arrow && steps.len() > 1 && self.arms_at(to).is_some() {
            steps.pop();
        }
        let mut joints = BTreeMap::new();
        for &(point, side) in &steps {
            for (point, side) in [(point, side), (neighbour(point, side), opposite(side))] {
                joints.entry(point).or_insert_with(|| self.attached_arms(point))[side] = kind.arm();
            }
        }
        let head = steps.last().filter(|_| figure == Figure::Arrow);
        let mut cells = GridBuilder::default();
        for (point, arms) in joints {
            let character = match head {
                Some(&(last, side)) if neighbour(last, side) == point => Some(HEADS[side]),
                _ => kind.character(arms),
            };
            if let Some(character) = character {
                cells.text(point, character.encode_utf8(&mut [0; 4]), style);
            }
        }
        cells.finish()
    }

    fn arms_at(&self, point: CellPoint) -> Option<Arms> {
        arms_of(self.cell(point)?.text.chars().next()?)
    }

    /// The arms at `point` that lead somewhere. A line's loose end so becomes a corner, not a tee.
    fn attached_arms(&self, point: CellPoint) -> Arms {
        let Some(arms) = self.arms_at(point) else { return [NO_ARM; 4] };
        [0, 1, 2, 3].map(|side| self.cell(neighbour(point, side)).map_or(NO_ARM, |_| arms[side]))
    }

    /// The corners of a line: one bend, or two where both ends must run the same way.
    fn route(&self, from: CellPoint, to: CellPoint) -> Vec<CellPoint> {
        let runs_across = |point| match self.attached_arms(point).map(|arm| arm != NO_ARM) {
            [true, _, true, _] => Some(true),
            [_, true, _, true] => Some(false),
            _ => None,
        };
        let middle = CellPoint::new(from.x.midpoint(to.x), from.y.midpoint(to.y));
        let is_wide = (to.x - from.x).abs() >= 2 * (to.y - from.y).abs();
        let point = CellPoint::new;
        match (runs_across(from), runs_across(to)) {
            (Some(true), Some(true)) => {
                vec![from, point(middle.x, from.y), point(middle.x, to.y), to]
            }
            (Some(false), Some(false)) => {
                vec![from, point(from.x, middle.y), point(to.x, middle.y), to]
            }
            (start, end) if start.or(end.map(|across| !across)).unwrap_or(is_wide) => {
                vec![from, point(to.x, from.y), to]
            }
            _ => vec![from, point(from.x, to.y), to],
        }
    }
}
