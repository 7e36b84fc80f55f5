//! Tables, aligned by display width.

use std::sync::Arc;

use pulldown_cmark::Alignment;

use super::column::Column;
use super::prose::Prose;
use super::theme::{RULE, colored};
use crate::TypesetError;

/// A word up to this long stays whole, even if the table then grows past the page.
const LONGEST_WHOLE_WORD: usize = 30;

#[derive(Debug)]
pub(super) struct Table {
    pub(super) alignments: Vec<Alignment>,
    /// Row by row, the header first. The parser pads each row to full length.
    pub(super) cells: Vec<Prose>,
}

impl Table {
    pub(super) fn typeset(&self, column: &mut Column) -> Result<(), TypesetError> {
        let (widths, ink, plain) = (self.widths(column.width()), colored(RULE), Arc::default());
        let bars: Vec<_> = widths.iter().map(|width| "─".repeat(width + 2)).collect();
        let rule = |column: &mut Column, [left, joint, right]: [&str; 3]| {
            column.row(|sheet| sheet.text(&[left, &bars.join(joint), right].concat(), &ink))
        };
        let wrapped: Vec<_> = self
            .cells
            .iter()
            .zip(widths.iter().cycle())
            .map(|(cell, &width)| cell.wrap(width))
            .collect();
        // Rows of several lines would run into each other without rules between them.
        let is_ruled = wrapped.iter().skip(widths.len()).any(|lines| lines.len() > 1);
        rule(column, ["┌", "┬", "┐"])?;
        let rows = self.cells.chunks(widths.len()).zip(wrapped.chunks(widths.len()));
        for (index, (cells, wrapped)) in rows.enumerate() {
            if index == 1 || index > 1 && is_ruled {
                rule(column, ["├", "┼", "┤"])?;
            }
            for row in 0..wrapped.iter().map(Vec::len).fold(1, usize::max) {
                column.row(|sheet| {
                    for (at, (cell, lines)) in cells.iter().zip(wrapped).enumerate() {
                        sheet.text("│ ", &ink);
                        let end = sheet.column() + widths[at] as i64 + 1;
                        if let Some(line) = lines.get(row) {
                            let slack = widths[at].saturating_sub(line.width) as i64;
                            sheet.blanks(indent(self.alignments[at], slack), &plain);
                            cell.typeset(line, sheet);
                        }
                        sheet.blanks(end - sheet.column(), &plain);
                    }
                    sheet.text("│", &ink);
                })?;
            }
        }
        rule(column, ["└", "┴", "┘"])
    }

    /// Each column's natural width, with the widest ones narrowed until the table fits.
    fn widths(&self, page_width: usize) -> Vec<usize> {
        let mut ranges = vec![(1, 1); self.alignments.len()];
        for row in self.cells.chunks(ranges.len()) {
            for ((least, most), (word, line)) in
                ranges.iter_mut().zip(row.iter().map(Prose::width_range))
            {
                (*least, *most) = (word.min(LONGEST_WHOLE_WORD).max(*least), line.max(*most));
            }
        }
        let room = page_width.saturating_sub(3 * ranges.len() + 1);
        let capped = |cap: usize| ranges.iter().map(move |&(least, most)| most.min(cap).max(least));
        let caps: Vec<_> = (0..=room).collect();
        let fitting = caps.partition_point(|&cap| capped(cap).sum::<usize>() <= room);
        capped(fitting.saturating_sub(1)).collect()
    }
}

fn indent(alignment: Alignment, slack: i64) -> i64 {
    match alignment {
        Alignment::None | Alignment::Left => 0,
        Alignment::Center => slack / 2,
        Alignment::Right => slack,
    }
}
