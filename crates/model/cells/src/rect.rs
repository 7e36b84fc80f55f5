//! Positions and rectangles, in columns and rows.

use std::borrow::Cow;
use std::fmt;

use kurbo::{Point, Rect};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::{CELL_HEIGHT, CELL_WIDTH};

/// The largest integer that JavaScript holds exactly. No cell lies further from the origin.
pub const MAX_COORDINATE: i64 = (1 << 53) - 1;

/// A position or rectangle that no grid can hold.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidRect {
    /// A corner is too far from the origin.
    #[error("coordinates and end points must be safe integers, within ±{MAX_COORDINATE}")]
    Unsafe,
    /// It covers no cell.
    #[error("width and height must be at least 1")]
    Empty,
}

/// The position of a cell. Points sort in reading order.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "[i64; 2]", into = "[i64; 2]")]
pub struct CellPoint {
    /// The row.
    pub y: i64,
    /// The column.
    pub x: i64,
}

impl CellPoint {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { y, x }
    }

    /// The cell under a point in pixels, or the nearest one that exists.
    pub fn at_pixel(Point { x, y }: Point) -> Self {
        Self::default().offset((x / CELL_WIDTH).floor() as i64, (y / CELL_HEIGHT).floor() as i64)
    }

    /// The rectangle of just this cell.
    pub fn rect(self) -> CellRect {
        CellRect::new(self.x, self.y, 1, 1)
    }

    /// This point moved, as far as the grid reaches.
    pub fn offset(self, columns: i64, rows: i64) -> Self {
        let add = |a: i64, b| a.saturating_add(b).clamp(-MAX_COORDINATE, MAX_COORDINATE);
        Self::new(add(self.x, columns), add(self.y, rows))
    }
}

/// A rectangle of cells. One that was deserialized is not empty and has safe corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[i64; 4]", into = "[i64; 4]")]
pub struct CellRect {
    /// The first column.
    pub x: i64,
    /// The first row.
    pub y: i64,
    /// The number of columns.
    pub width: i64,
    /// The number of rows.
    pub height: i64,
}

impl CellRect {
    /// Every cell that can exist.
    pub const EVERYTHING: Self =
        Self::new(-MAX_COORDINATE, -MAX_COORDINATE, 2 * MAX_COORDINATE + 1, 2 * MAX_COORDINATE + 1);

    /// Every cell in this row and below it.
    pub const fn rows_from(y: i64) -> Self {
        Self { y, height: MAX_COORDINATE + 1 - y, ..Self::EVERYTHING }
    }

    /// The rectangle `[x, y, width, height]`.
    pub const fn new(x: i64, y: i64, width: i64, height: i64) -> Self {
        Self { x, y, width, height }
    }

    /// The smallest rectangle that holds both cells.
    pub fn spanning(a: CellPoint, b: CellPoint) -> Self {
        Self::new(a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1)
    }

    /// The cells that a box in pixels touches.
    pub fn covering_pixels(Rect { x0, y0, x1, y1 }: Rect) -> Self {
        Self::spanning(CellPoint::at_pixel((x0, y0).into()), CellPoint::at_pixel((x1, y1).into()))
    }

    /// Its box in pixels.
    pub fn frame(self) -> Rect {
        let (x, y) = (|x| x as f64 * CELL_WIDTH, |y| y as f64 * CELL_HEIGHT);
        Rect::new(x(self.x), y(self.y), x(self.right()), y(self.bottom()))
    }

    /// Its first cell.
    pub fn origin(self) -> CellPoint {
        CellPoint::new(self.x, self.y)
    }

    /// The column after its last.
    pub fn right(self) -> i64 {
        self.x.saturating_add(self.width)
    }

    /// The row after its last.
    pub fn bottom(self) -> i64 {
        self.y.saturating_add(self.height)
    }

    /// The number of cells in it, or `u64::MAX` if there are more.
    pub fn area(self) -> u64 {
        self.width.unsigned_abs().saturating_mul(self.height.unsigned_abs())
    }

    /// Whether the cell lies in it.
    pub fn contains(self, point: CellPoint) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Whether all of `other` lies in it.
    pub fn contains_rect(self, other: Self) -> bool {
        self.x <= other.x
            && self.y <= other.y
            && other.right() <= self.right()
            && other.bottom() <= self.bottom()
    }

    /// The cells that lie in both, if any do.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (x < right && y < bottom).then(|| Self::new(x, y, right - x, bottom - y))
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// This rectangle, if a grid can hold it.
    pub fn checked(self) -> Result<Self, InvalidRect> {
        if self.width < 1 || self.height < 1 {
            return Err(InvalidRect::Empty);
        }
        Self::EVERYTHING.contains_rect(self).then_some(self).ok_or(InvalidRect::Unsafe)
    }
}

impl fmt::Display for CellRect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "[{},{},{},{}]", self.x, self.y, self.width, self.height)
    }
}

impl TryFrom<[i64; 2]> for CellPoint {
    type Error = InvalidRect;

    fn try_from([x, y]: [i64; 2]) -> Result<Self, InvalidRect> {
        Self::new(x, y).rect().checked().map(CellRect::origin)
    }
}

impl From<CellPoint> for [i64; 2] {
    fn from(point: CellPoint) -> Self {
        [point.x, point.y]
    }
}

impl TryFrom<[i64; 4]> for CellRect {
    type Error = InvalidRect;

    fn try_from([x, y, width, height]: [i64; 4]) -> Result<Self, InvalidRect> {
        Self::new(x, y, width, height).checked()
    }
}

impl From<CellRect> for [i64; 4] {
    fn from(rect: CellRect) -> Self {
        [rect.x, rect.y, rect.width, rect.height]
    }
}

macro_rules! integer_list_schema {
    ($type:ident, $length:literal) => {
        impl JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({
                    "type": "array",
                    "items": { "type": "integer" },
                    "minItems": $length,
                    "maxItems": $length,
                })
            }
        }
    };
}

integer_list_schema!(CellPoint, 2);
integer_list_schema!(CellRect, 4);
