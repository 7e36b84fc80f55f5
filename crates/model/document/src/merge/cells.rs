//! Merging a page's cells.

use std::collections::BTreeSet;

use inkgate_cells::{CELL_HEIGHT, CellRect, Grid, TextFormat};

use super::{Merger, Versions};
use crate::{Align, FontFamily, Geometry, Object, Page, Text};

impl Merger<'_> {
    /// A row in which both sides changed one cell is ours. Theirs comes as a text under the cells,
    /// where a slide may have no row to spare.
    pub(super) fn cells(&mut self, pages: Versions<Option<&Page>>) -> (Grid, Vec<Object>) {
        let none = Grid::default();
        let grids = pages.map(|page| page.map_or(&none, Page::cells));
        if let Some(agreed) = grids.agreed() {
            return (agreed.clone(), Vec::new());
        }
        let [mut merged, reversed] =
            [grids, grids.swapped()].map(|Versions { base, ours, theirs }| {
                let mut ours_on_top = theirs.clone();
                ours_on_top.apply(&base.changes_to(ours));
                ours_on_top
            });
        let disputed = [merged.changes_to(&reversed), reversed.changes_to(&merged)];
        let rows = disputed.iter().flat_map(|patch| patch.written().runs()).map(|run| run.y);
        let bounds =
            merged.bounds().into_iter().chain(grids.theirs.bounds()).reduce(CellRect::union);
        let frame = bounds.map(CellRect::frame).unwrap_or_default();

        let mut texts = Vec::new();
        for y in rows.collect::<BTreeSet<_>>() {
            let row = CellRect { y, height: 1, ..CellRect::EVERYTHING };
            merged.apply(&merged.erasing(row).and_write(grids.ours.crop(row)));
            let words = grids.theirs.crop(row).to_text(TextFormat::Unicode, "").unwrap_or_default();
            if words.trim().is_empty() {
                self.conflicts.undeleted += 1;
                continue;
            }
            let text = Text {
                x: frame.x0,
                y: frame.y1 + (texts.len() + 2) as f64 * CELL_HEIGHT,
                text: words.trim_end().to_owned(),
                font_size: Text::default_size(),
                align: Align::default(),
                max_width: None,
                spans: Vec::new(),
            };
            let mut text = Object::new("", Geometry::Text(text));
            text.style.font = FontFamily::Mono;
            texts.push(self.second(text));
        }
        (merged, texts)
    }
}
