//! A viewport as text with rulers, for a reader that cannot count columns.

use std::fmt::Write;
use std::iter;

use crate::{CellRect, Grid};

/// The largest viewport that is shown cell for cell.
pub const MAX_EXACT_AREA: u64 = 20_000;

/// The columns and rows of symbols that a larger viewport is sampled to.
const SAMPLED_SIZE: (u64, u64) = (100, 40);

/// Indexed by occupied quarters: 1 top left, 2 top right, 4 bottom left, 8 bottom right.
const QUARTERS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// A viewport as text, with column numbers above it and row numbers beside it.
#[derive(Debug, PartialEq, Eq)]
pub struct Ruled {
    /// How many cells each symbol stands for, along both axes. At 1 the text is exact.
    pub sample_size: i64,
    /// The rulers and the rows.
    pub text: String,
}

impl Grid {
    /// Shows `viewport`, with those cells that lie wholly in `visible`.
    pub fn ruled(&self, viewport: CellRect, visible: Option<CellRect>) -> Ruled {
        let (width, height) = (viewport.width.unsigned_abs(), viewport.height.unsigned_abs());
        let step = match viewport.area() {
            ..=MAX_EXACT_AREA => 1,
            _ => width.div_ceil(SAMPLED_SIZE.0).max(height.div_ceil(SAMPLED_SIZE.1)),
        };
        let size = (width.div_ceil(step) as usize, height.div_ceil(step) as usize);
        let (step, shown) = (step as i64, visible.and_then(|rect| rect.intersection(viewport)));
        let rows = match (shown, step) {
            (None, _) => vec![String::new(); size.1],
            (Some(shown), 1) => self.exact_rows(viewport, shown),
            (Some(shown), _) => self.sampled_rows(viewport, shown, step, size),
        };
        let margin = viewport.y.to_string().len().max((viewport.bottom() - 1).to_string().len());
        let (numbers, ticks) = column_ruler(viewport.x, step, size.0);
        let mut text = format!("{:margin$} {numbers}\n{:margin$}┌{ticks}", "", "");
        for (y, row) in (0..).map(|index| viewport.y + index * step).zip(rows) {
            _ = write!(text, "\n{y:>margin$}│{}", row.trim_end_matches(' '));
        }
        Ruled { sample_size: step, text }
    }

    fn exact_rows(&self, viewport: CellRect, shown: CellRect) -> Vec<String> {
        let mut rows = vec![(viewport.x, String::new()); viewport.height as usize];
        for run in self.runs_within(shown) {
            let (column, row) = &mut rows[(run.y - viewport.y) as usize];
            row.extend(iter::repeat_n(' ', (run.x - *column) as usize));
            row.push_str(run.text);
            *column = run.right();
        }
        rows.into_iter().map(|(_, row)| row).collect()
    }

    fn sampled_rows(
        &self,
        viewport: CellRect,
        shown: CellRect,
        step: i64,
        (columns, rows): (usize, usize),
    ) -> Vec<String> {
        let mut symbols = vec![vec![0; columns]; rows];
        let half = |offset: i64| (2 * offset / step) as usize;
        for run in self.runs_within(shown) {
            let row = half(run.y - viewport.y);
            for column in half(run.x - viewport.x)..=half(run.right() - 1 - viewport.x) {
                symbols[row / 2][column / 2] |= 1 << (row % 2 * 2 + column % 2);
            }
        }
        symbols.iter().map(|row| row.iter().map(|&quarters| QUARTERS[quarters]).collect()).collect()
    }
}

/// Column numbers, each starting over its tick, and the line of ticks.
fn column_ruler(left: i64, step: i64, columns: usize) -> (String, String) {
    let (mut numbers, mut ticks) = (String::new(), String::new());
    for column in 0..columns {
        let x = left + column as i64 * step;
        let is_round = if step == 1 { x % 10 == 0 } else { column % 10 == 0 };
        if column == 0 || is_round && numbers.len() < column {
            _ = write!(numbers, "{:1$}{x}", "", column - numbers.len());
            ticks.push('┴');
        } else {
            ticks.push('─');
        }
    }
    (numbers, ticks)
}
