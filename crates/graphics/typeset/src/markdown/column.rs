//! The column that blocks are set in, with the bars and markers of the blocks around them.

use std::sync::Arc;

use inkgate_cells::{Style, text_width};

use super::prose::Prose;
use crate::TypesetError;
use crate::sheet::Sheet;

/// Deep nesting widens the page rather than squeezing text to less than this.
const MIN_WIDTH: usize = 10;

/// What a quote or a list item puts in front of its rows.
#[derive(Debug)]
pub(super) struct Margin {
    marker: String,
    style: Arc<Style>,
    width: usize,
    repeats: bool,
}

impl Margin {
    /// A marker on the first row, and an indent on the rest.
    pub(super) fn hanging(marker: String, style: Arc<Style>) -> Self {
        Self { width: text_width(&marker) + 1, marker, style, repeats: false }
    }

    /// A bar on every row.
    pub(super) fn bar(style: Arc<Style>) -> Self {
        Self { repeats: true, ..Self::hanging("│".into(), style) }
    }

    /// Whether it has a marker that no row has shown yet.
    pub(super) fn is_unseen(&self) -> bool {
        !self.repeats && !self.marker.is_empty()
    }
}

#[derive(Debug)]
pub(super) struct Column {
    pub(super) sheet: Sheet,
    pub(super) margins: Vec<Margin>,
    page_width: usize,
    /// A blank row is due before the next one, inside this many margins.
    gap: Option<usize>,
    plain: Arc<Style>,
}

impl Column {
    pub(super) fn new(sheet: Sheet, page_width: usize) -> Self {
        Self { sheet, margins: Vec::new(), page_width, gap: None, plain: Arc::default() }
    }

    pub(super) fn width(&self) -> usize {
        let indent = self.margins.iter().map(|margin| margin.width).sum();
        self.page_width.saturating_sub(indent).max(MIN_WIDTH.min(self.page_width))
    }

    /// Asks for a blank row before whatever comes next.
    pub(super) fn leave_gap(&mut self) {
        self.gap = Some(self.margins.len());
    }

    pub(super) fn close_margin(&mut self) {
        self.margins.pop();
        self.gap = self.gap.map(|depth| depth.min(self.margins.len()));
    }

    /// Sets one row: the margins, then whatever `content` adds.
    pub(super) fn row(&mut self, content: impl FnOnce(&mut Sheet)) -> Result<(), TypesetError> {
        if let Some(depth) = self.gap.take() {
            let last_bar = self.margins[..depth].iter().rposition(|margin| margin.repeats);
            self.set_margins(last_bar.map_or(0, |index| index + 1));
            self.sheet.end_row()?;
        }
        self.set_margins(self.margins.len());
        content(&mut self.sheet);
        self.sheet.end_row()
    }

    /// Sets wrapped prose, and returns the width of its longest line.
    pub(super) fn prose(&mut self, prose: &Prose) -> Result<usize, TypesetError> {
        let lines = prose.wrap(self.width());
        for line in &lines {
            self.row(|sheet| prose.typeset(line, sheet))?;
        }
        Ok(lines.iter().map(|line| line.width).max().unwrap_or(0))
    }

    fn set_margins(&mut self, depth: usize) {
        for margin in &mut self.margins[..depth] {
            let end = self.sheet.column() + margin.width as i64;
            self.sheet.text(&margin.marker, &margin.style);
            self.sheet.blanks(end - self.sheet.column(), &self.plain);
            if !margin.repeats {
                margin.marker.clear();
            }
        }
    }
}
