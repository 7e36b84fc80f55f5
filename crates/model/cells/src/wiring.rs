//! Many lines at once, joined wherever they meet.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::lines::{Arms, HEADS, NO_ARM, neighbour, opposite, steps_through};
use crate::{CellPoint, CellRect, LineKind, Style};

/// What a line is drawn with.
#[derive(Clone, Debug, Default)]
pub struct Pen {
    /// Its characters.
    pub kind: LineKind,
    /// Whether its straight parts are dashed.
    pub is_dashed: bool,
    /// Its colour.
    pub style: Arc<Style>,
}

/// Lines of box-drawing characters that are not on any grid yet.
#[derive(Debug, Default)]
pub struct Wiring(BTreeMap<CellPoint, (Arms, Pen)>);

impl Wiring {
    /// Adds a line through `corners`, each in the row or the column of the one before.
    pub fn line(&mut self, corners: &[CellPoint], pen: &Pen) {
        for (point, side) in steps_through(corners) {
            for (point, side) in [(point, side), (neighbour(point, side), opposite(side))] {
                let joint = self.0.entry(point).or_insert_with(|| ([NO_ARM; 4], pen.clone()));
                joint.0[side] = pen.kind.arm();
            }
        }
    }

    /// Takes away all that lies in `rect`.
    pub fn clear(&mut self, rect: CellRect) {
        for y in rect.y..rect.y + rect.height {
            let row = CellPoint::new(rect.x, y)..CellPoint::new(rect.x + rect.width, y);
            self.0.extract_if(row, |_, _| true).for_each(drop);
        }
    }

    /// Each cell's character, in reading order, in the pen of the first line through it.
    pub fn characters(&self) -> impl Iterator<Item = (CellPoint, char, &Arc<Style>)> {
        self.0.iter().filter_map(|(point, (arms, pen))| {
            let character = match pen.kind.character(*arms)? {
                '─' if pen.is_dashed => '╌',
                '│' if pen.is_dashed => '╎',
                solid => solid,
            };
            Some((*point, character, &pen.style))
        })
    }

    /// The cell just short of `to` on the way from `from`, and the arrowhead that points on.
    pub fn head(from: CellPoint, to: CellPoint) -> Option<(CellPoint, char)> {
        steps_through(&[from, to]).pop().map(|(point, side)| (point, HEADS[side]))
    }
}
