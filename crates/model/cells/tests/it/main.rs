//! The grid, through its public interface.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod export;
mod form;
mod lines;
mod model;
mod reading;

use std::sync::Arc;

use inkgate_cells::{CellPoint, Grid, GridBuilder, Style, TextFormat};

fn point(x: i64, y: i64) -> CellPoint {
    CellPoint::new(x, y)
}

fn style(json: &str) -> Arc<Style> {
    serde_json::from_str(json).unwrap()
}

fn styled(at: CellPoint, text: &str, style: &Arc<Style>) -> Grid {
    let mut cells = GridBuilder::default();
    for (row, line) in (0..).zip(text.lines()) {
        cells.text(at.offset(0, row), line, style);
    }
    cells.finish()
}

fn grid(text: &str) -> Grid {
    styled(point(0, 0), text, &Arc::default())
}

fn text(grid: &Grid) -> String {
    grid.to_text(TextFormat::Unicode, "").unwrap()
}
