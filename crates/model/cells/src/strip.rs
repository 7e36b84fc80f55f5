//! The unit of storage: the cells that start in 256 columns of one row.
//!
//! Strips never change once built, so grids, patches and history share them, and an edit rebuilds
//! only the few that it touches. Equal cells always make equal strips.

use std::sync::Arc;

use crate::run::Size;
use crate::{CellPoint, Run, Style};

pub(crate) const STRIP_COLUMNS: i64 = 256;

/// Where the strip starts that holds a cell starting in column `x` of row `y`.
pub(crate) fn strip_origin(x: i64, y: i64) -> CellPoint {
    CellPoint::new(x & !(STRIP_COLUMNS - 1), y)
}

/// The last cell may be wide, and then reaches one column into the next strip.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Strip {
    text: Box<str>,
    sizes: Box<[Size]>,
    spans: Box<[Span]>,
}

/// A run as stored. Its text and sizes follow those of the span before it.
#[derive(Debug, PartialEq, Eq)]
struct Span {
    column: u16,
    width: u16,
    bytes: u16,
    cells: u16,
    style: Arc<Style>,
}

impl Strip {
    pub(crate) fn runs(&self, origin: CellPoint) -> impl Iterator<Item = Run<'_>> {
        let (mut texts, mut all_sizes) = (&*self.text, &*self.sizes);
        self.spans.iter().map(move |span| {
            let (text, sizes);
            (text, texts) = texts.split_at(span.bytes.into());
            (sizes, all_sizes) = all_sizes.split_at(span.cells.into());
            let (x, width) = (origin.x + i64::from(span.column), span.width.into());
            Run { x, y: origin.y, width, text, sizes, style: &span.style }
        })
    }

    /// The first column of each run, and the one after its last.
    pub(crate) fn extents(&self, origin: CellPoint) -> impl DoubleEndedIterator<Item = (i64, i64)> {
        self.spans.iter().map(move |span| {
            let left = origin.x + i64::from(span.column);
            (left, left + i64::from(span.width))
        })
    }

    pub(crate) fn occupied(&self) -> u64 {
        self.spans.iter().map(|span| u64::from(span.width)).sum()
    }

    pub(crate) fn weight(&self) -> u64 {
        const BOOKKEEPING: usize = 128;
        const SPAN: usize = 16;
        // Cells share a style in memory, but an export spells it out wherever it starts.
        let styles = self
            .spans
            .chunk_by(|one, next| one.style == next.style)
            .map(|spans| SPAN + spans[0].style.link.as_ref().map_or(0, |link| link.as_str().len()));
        let spans = SPAN * self.spans.len() + styles.sum::<usize>();
        (BOOKKEEPING + self.text.len() + self.sizes.len() + spans) as u64
    }
}

/// Collects one strip after another, from left to right, in buffers that it reuses.
#[derive(Debug, Default)]
pub(crate) struct StripBuilder {
    text: String,
    sizes: Vec<Size>,
    spans: Vec<Span>,
}

impl StripBuilder {
    #[inline]
    pub(crate) fn push(&mut self, run: Run<'_>) {
        if run.is_empty() {
            return;
        }
        let column = (run.x & (STRIP_COLUMNS - 1)) as u16;
        let (width, bytes, cells) =
            (run.width as u16, run.text.len() as u16, run.sizes.len() as u16);
        match self.spans.last_mut() {
            Some(last) if last.column + last.width == column && last.style == *run.style => {
                last.width += width;
                last.bytes += bytes;
                last.cells += cells;
            }
            _ => self.spans.push(Span { column, width, bytes, cells, style: run.style.clone() }),
        }
        self.text.push_str(run.text);
        self.sizes.extend_from_slice(run.sizes);
    }

    /// The strip so far, unless it is empty. The builder starts afresh.
    pub(crate) fn take(&mut self) -> Option<Arc<Strip>> {
        if self.spans.is_empty() {
            return None;
        }
        let (text, sizes) = (self.text.as_str().into(), self.sizes.as_slice().into());
        self.text.clear();
        self.sizes.clear();
        Some(Arc::new(Strip { text, sizes, spans: self.spans.drain(..).collect() }))
    }
}
