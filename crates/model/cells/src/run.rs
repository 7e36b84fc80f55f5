//! Borrowed views of cells.

use std::sync::Arc;

use crate::{CellRect, Style};

/// The length in bytes and the width of one cell's cluster.
///
/// Both are stored, so that a newer Unicode version cannot regroup or move saved cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size(u8);

impl Size {
    pub(crate) const ASCII: Self = Self::new(1, 1);

    pub(crate) const fn new(bytes: usize, width: u8) -> Self {
        Self((bytes as u8) << 1 | (width > 1) as u8)
    }

    pub(crate) fn bytes(self) -> usize {
        usize::from(self.0 >> 1)
    }

    pub(crate) fn width(self) -> u8 {
        1 + (self.0 & 1)
    }
}

/// One occupied cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell<'a> {
    /// Its first column.
    pub x: i64,
    /// Its row.
    pub y: i64,
    /// Its grapheme cluster; a space if only its style shows.
    pub text: &'a str,
    /// 1 or 2 columns.
    pub width: u8,
    /// How it looks.
    pub style: &'a Arc<Style>,
}

impl Cell<'_> {
    /// The columns that it covers.
    pub fn rect(&self) -> CellRect {
        CellRect::new(self.x, self.y, self.width.into(), 1)
    }
}

/// Cells of one style, side by side in one row. Neighbouring runs may share their style too.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    /// Its first column.
    pub x: i64,
    /// Its row.
    pub y: i64,
    /// The columns that it covers.
    pub width: i64,
    /// The clusters of its cells. [`Self::cells`] tells them apart.
    pub text: &'a str,
    /// How its cells look.
    pub style: &'a Arc<Style>,
    pub(crate) sizes: &'a [Size],
}

impl<'a> Run<'a> {
    /// The column after its last.
    pub fn right(&self) -> i64 {
        self.x + self.width
    }

    /// The columns that it covers.
    pub fn rect(&self) -> CellRect {
        CellRect::new(self.x, self.y, self.width, 1)
    }

    /// Its cells, from left to right.
    pub fn cells(self) -> impl Iterator<Item = Cell<'a>> {
        let Self { mut x, y, mut text, style, .. } = self;
        self.sizes.iter().map(move |size| {
            let (cluster, rest) = text.split_at(size.bytes());
            let cell = Cell { x, y, text: cluster, width: size.width(), style };
            (x, text) = (x + i64::from(cell.width), rest);
            cell
        })
    }

    /// Whether each byte of the text is one narrow cell.
    pub(crate) fn is_ascii(&self) -> bool {
        self.text.len() == self.sizes.len() && self.width == self.sizes.len() as i64
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.width == 0
    }

    /// Splits at `column`. A wide cell that lies across the cut goes to the right.
    pub(crate) fn split_before(self, column: i64) -> (Self, Self) {
        self.split(column, |x, width| x + width <= column)
    }

    /// Splits at `column`. A wide cell that lies across the cut goes to the left.
    pub(crate) fn split_after(self, column: i64) -> (Self, Self) {
        self.split(column, |x, _| x < column)
    }

    fn split(self, column: i64, goes_left: impl Fn(i64, i64) -> bool) -> (Self, Self) {
        let (mut count, mut bytes, mut width) = (0, 0, 0);
        if column >= self.right() {
            (count, bytes, width) = (self.sizes.len(), self.text.len(), self.width);
        } else if self.is_ascii() {
            width = column.max(self.x) - self.x;
            (count, bytes) = (width as usize, width as usize);
        } else {
            for size in self.sizes {
                if !goes_left(self.x + width, size.width().into()) {
                    break;
                }
                count += 1;
                bytes += size.bytes();
                width += i64::from(size.width());
            }
        }
        let (text, sizes) = (self.text.split_at(bytes), self.sizes.split_at(count));
        let (x, rest) = (self.x + width, self.width - width);
        (
            Self { width, text: text.0, sizes: sizes.0, ..self },
            Self { x, width: rest, text: text.1, sizes: sizes.1, ..self },
        )
    }
}
