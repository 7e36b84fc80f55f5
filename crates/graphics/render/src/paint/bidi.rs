//! Cells in the order in which they are read. A grid keeps text in logical order, from the left, so
//! a phrase with Hebrew or Arabic in it is rearranged for painting, inside the columns that it has.

use std::sync::Arc;

use inkgate_cells::{Cell, CellPoint, CellRect, Grid, GridBuilder, Run, Style};
use unicode_bidi::{BidiClass, ParagraphBidiInfo, bidi_class};

use super::boxes;

/// The most columns that are rearranged together, which bounds how far a change can show.
pub(super) const MAX_PHRASE: i64 = 256;
/// Each sign, and the one that stands for it in text that runs from right to left.
const MIRRORED: [[&str; 2]; 6] =
    [["(", ")"], ["[", "]"], ["{", "}"], ["<", ">"], ["«", "»"], ["‹", "›"]];

/// Cells where they are to be seen.
pub(super) struct Reordered {
    /// With blanks in place of `words`.
    pub(super) cells: Grid,
    pub(super) words: Vec<Word>,
}

/// Right-to-left letters of one style, which are shaped together so that they join.
pub(super) struct Word {
    /// In logical order.
    pub(super) text: String,
    pub(super) columns: CellRect,
    pub(super) style: Arc<Style>,
}

/// Rearranges the cells in `area`, unless none of them is right to left.
pub(super) fn reorder(grid: &Grid, area: CellRect) -> Option<Reordered> {
    if !grid.runs_within(area).any(|run| has_right_to_left(run.text)) {
        return None;
    }
    let cells: Vec<_> = grid.runs_within(area).flat_map(Run::cells).collect();
    let mut writer = Writer::default();
    for row in cells.chunk_by(|left, right| left.y == right.y) {
        for stretch in row.chunk_by(are_one_phrase) {
            let is_short = end(stretch) - stretch[0].x < MAX_PHRASE;
            // A long one is cut at fixed columns, so that every view of it agrees.
            let part = |cell: &Cell<'_>| if is_short { 0 } else { cell.x.div_euclid(MAX_PHRASE) };
            stretch
                .chunk_by(|left, right| part(left) == part(right))
                .for_each(|it| writer.phrase(it));
        }
    }
    Some(Reordered { cells: writer.cells.finish(), words: writer.words })
}

#[derive(Default)]
struct Writer {
    cells: GridBuilder,
    words: Vec<Word>,
}

impl Writer {
    fn phrase(&mut self, cells: &[Cell<'_>]) {
        if !cells.iter().any(|cell| has_right_to_left(cell.text)) {
            return cells.iter().for_each(|cell| self.cells.cell(*cell));
        }
        // A bullet, a number or a time before the first word stays in its column, as do the blanks
        // of a coloured row.
        let letter = cells.iter().position(is_letter).unwrap_or(0);
        let is_start = |at: &usize| is_blank(&cells[at - 1]) || end(&cells[..*at]) < cells[*at].x;
        let first = (1..=letter).rev().find(is_start).unwrap_or(0);
        let last = cells.iter().rposition(|cell| !is_blank(cell)).unwrap_or(first);
        cells[..first].iter().for_each(|cell| self.cells.cell(*cell));
        self.rearrange(&cells[first..=last]);
        cells[last + 1..].iter().for_each(|cell| self.cells.cell(*cell));
    }

    fn rearrange(&mut self, cells: &[Cell<'_>]) {
        // Each cell, or a gap of one column, with its offset in the text.
        let (mut text, mut slots, mut column) = (String::new(), Vec::new(), cells[0].x);
        for cell in cells {
            for slot in (column < cell.x).then_some(None).into_iter().chain([Some(cell)]) {
                slots.push((text.len(), slot));
                text.push_str(slot.map_or(" ", |cell| cell.text));
            }
            column = cell.rect().right();
        }
        let (levels, runs) = ParagraphBidiInfo::new(&text, None).visual_runs(0..text.len());
        let mut at = CellPoint::new(cells[0].x, cells[0].y);
        for run in runs {
            let [start, end] = [run.start, run.end]
                .map(|edge| slots.partition_point(|(offset, _)| *offset < edge));
            let right_to_left = levels[run.start].is_rtl();
            for step in 0..end - start {
                let (_, slot) = slots[if right_to_left { end - 1 - step } else { start + step }];
                if let Some(cell) = slot {
                    let text = if right_to_left { mirrored(cell.text) } else { cell.text };
                    self.place(Cell { x: at.x, text, ..*cell });
                }
                at.x += slot.map_or(1, |cell| cell.width.into());
            }
        }
    }

    /// Adds a cell to the right of all before it.
    fn place(&mut self, cell: Cell<'_>) {
        if !has_right_to_left(cell.text) {
            return self.cells.cell(cell);
        }
        let (columns, style) = (cell.rect(), cell.style);
        self.cells.blanks(columns.origin(), columns.width, style);
        match self.words.last_mut() {
            Some(word)
                if (word.columns.right(), word.columns.y) == (cell.x, cell.y)
                    && word.style == *style =>
            {
                word.text.insert_str(0, cell.text);
                word.columns = word.columns.union(columns);
            }
            _ => self.words.push(Word { text: cell.text.into(), columns, style: style.clone() }),
        }
    }
}

/// A border or a gap of two columns ends a phrase, so the columns of a table stay as they are.
fn are_one_phrase(left: &Cell<'_>, right: &Cell<'_>) -> bool {
    let is_border =
        |cell: &Cell<'_>| cell.text == "|" || cell.text.starts_with(boxes::is_geometric);
    let gap =
        right.x - left.rect().right() + i64::from(is_blank(left)) + i64::from(is_blank(right));
    gap < 2 && !is_border(left) && !is_border(right)
}

/// The column after the last of some cells.
fn end(cells: &[Cell<'_>]) -> i64 {
    cells.last().map_or(0, |cell| cell.rect().right())
}

fn is_blank(cell: &Cell<'_>) -> bool {
    cell.text == " "
}

fn is_letter(cell: &Cell<'_>) -> bool {
    has_right_to_left(cell.text) || cell.text.starts_with(|first| bidi_class(first) == BidiClass::L)
}

fn has_right_to_left(text: &str) -> bool {
    // The ranges spare most text the search of a table.
    let may_be = |it| matches!(it, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}' | '\u{10800}'..='\u{1efff}');
    !text.is_ascii()
        && text.contains(|it| may_be(it) && matches!(bidi_class(it), BidiClass::R | BidiClass::AL))
}

fn mirrored(text: &str) -> &str {
    let other = |pair: &[&'static str; 2]| Some(pair[1 - pair.iter().position(|it| *it == text)?]);
    MIRRORED.iter().find_map(other).unwrap_or(text)
}
