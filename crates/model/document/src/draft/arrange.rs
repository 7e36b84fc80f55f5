//! Aligning objects and spacing them evenly.

use kurbo::{Rect, Vec2};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Draft;
use crate::Id;

/// How to line objects up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Arrangement {
    /// On the leftmost edge.
    Left,
    /// On one upright line through their middle.
    Center,
    /// On the rightmost edge.
    Right,
    /// On the topmost edge.
    Top,
    /// On one level line through their middle.
    Middle,
    /// On the lowest edge.
    Bottom,
    /// With equal gaps from left to right.
    DistributeX,
    /// With equal gaps from top to bottom.
    DistributeY,
}

/// Objects that move as one, and their extent along the axis.
struct Unit<'a> {
    ids: &'a [Id],
    start: f64,
    length: f64,
}

impl Draft<'_> {
    /// Lines up `units`, each of which is objects that move together.
    pub fn arrange(&mut self, units: &[Vec<Id>], how: Arrangement) {
        for (id, by) in self.arrangement(units, how) {
            self.update(id, |object| object.translate(by));
        }
    }

    /// How far [`Self::arrange`] would move each object.
    pub fn arrangement<'ids>(
        &self,
        units: &'ids [Vec<Id>],
        how: Arrangement,
    ) -> Vec<(&'ids Id, Vec2)> {
        use Arrangement::{Bottom, Center, DistributeX, DistributeY, Left, Middle, Right, Top};
        let across = matches!(how, Left | Center | Right | DistributeX);
        let mut units: Vec<_> = units.iter().filter_map(|ids| self.unit(ids, across)).collect();
        units.sort_by(|one, other| one.start.total_cmp(&other.start));
        let Some(start) = units.first().map(|unit| unit.start) else { return Vec::new() };
        let span = units.iter().map(|unit| unit.start + unit.length - start).fold(0.0, f64::max);
        let taken: f64 = units.iter().map(|unit| unit.length).sum();
        let gap = (span - taken) / (units.len() - 1).max(1) as f64;
        let (mut next, mut moves) = (start, Vec::new());
        for unit in units {
            let target = match how {
                Left | Top => start,
                Center | Middle => start + (span - unit.length) / 2.0,
                Right | Bottom => start + span - unit.length,
                DistributeX | DistributeY => next,
            };
            next += unit.length + gap;
            let shift = target - unit.start;
            let by = if across { Vec2::new(shift, 0.0) } else { Vec2::new(0.0, shift) };
            moves.extend(unit.ids.iter().map(|id| (id, by)));
        }
        moves
    }

    fn unit<'ids>(&self, ids: &'ids [Id], across: bool) -> Option<Unit<'ids>> {
        let boxes = ids.iter().filter_map(|id| self.get(id)).map(|it| it.object.bounds(self.fonts));
        let bounds: Rect = boxes.reduce(|all, one| all.union(one))?;
        let (start, length) =
            if across { (bounds.x0, bounds.width()) } else { (bounds.y0, bounds.height()) };
        Some(Unit { ids, start, length })
    }
}
