//! Rows of cells, set from the top down.

use std::sync::Arc;

use inkgate_cells::{CellPoint, CellRect, Cluster, Grid, GridBuilder, Style};

use crate::{Diagnostic, Typeset, TypesetError};

#[derive(Debug)]
pub(crate) struct Sheet {
    cells: GridBuilder,
    origin: CellPoint,
    /// Where the next cell goes.
    cursor: CellPoint,
    /// The columns and rows from the origin to the end of the furthest row.
    size: (i64, i64),
    /// The columns of all finished rows, gaps included.
    columns: u64,
}

impl Sheet {
    pub(crate) fn new(cells: GridBuilder, origin: CellPoint) -> Self {
        Self { cells, origin, cursor: origin, size: (0, 0), columns: 0 }
    }

    pub(crate) fn column(&self) -> i64 {
        self.cursor.x - self.origin.x
    }

    pub(crate) fn has_rows(&self) -> bool {
        self.cursor.y > self.origin.y
    }

    pub(crate) fn text(&mut self, text: &str, style: &Arc<Style>) {
        self.cursor.x = self.cells.text(self.cursor, text, style);
    }

    pub(crate) fn cluster(&mut self, cluster: Cluster<'_>, style: &Arc<Style>) {
        self.cells.cluster(self.cursor, cluster, style);
        self.cursor.x += i64::from(cluster.width);
    }

    pub(crate) fn blanks(&mut self, count: i64, style: &Arc<Style>) {
        self.cells.blanks(self.cursor, count, style);
        self.cursor.x += count.max(0);
    }

    pub(crate) fn end_row(&mut self) -> Result<(), TypesetError> {
        let width = self.column();
        self.cursor = CellPoint::new(self.origin.x, self.cursor.y + 1);
        if width > 0 {
            self.size = (self.size.0.max(width), self.cursor.y - self.origin.y);
            self.columns += width.unsigned_abs();
        }
        if self.cells.is_past_the_limit() { Err(TypesetError::TooManyCells) } else { Ok(()) }
    }

    /// The cells, and the number of rows that have ended, blank ones included.
    pub(crate) fn into_rows(self) -> (Grid, i64) {
        (self.cells.finish(), self.cursor.y - self.origin.y)
    }

    pub(crate) fn finish(self, diagnostics: Vec<Diagnostic>) -> Result<Typeset, TypesetError> {
        let footprint = CellRect::new(self.origin.x, self.origin.y, self.size.0, self.size.1);
        Ok(Typeset {
            footprint: (self.columns > 0).then(|| footprint.checked()).transpose()?,
            skipped_whitespace: self.columns - self.cells.added(),
            cells: self.cells.finish(),
            diagnostics,
        })
    }
}
