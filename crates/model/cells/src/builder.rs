//! Makes a grid out of text.

use std::mem;
use std::sync::Arc;

use crate::run::Size;
use crate::strip::{STRIP_COLUMNS, Strip, StripBuilder, strip_origin};
use crate::{
    Cell, CellPoint, Cluster, Grid, MAX_CLUSTER_BYTES, MAX_EDIT_CELLS, MAX_EDIT_ROWS, Patch, Run,
    Style, clusters,
};

static ASCII_SIZES: [Size; STRIP_COLUMNS as usize] = [Size::ASCII; STRIP_COLUMNS as usize];

/// Makes a [`Grid`]. Later cells overwrite earlier ones; reading order is by far the fastest.
///
/// Blanks are left out unless their style shows, and so are clusters of no width.
#[derive(Debug, Default)]
pub struct GridBuilder {
    /// What came before the last step back against reading order.
    earlier: Grid,
    strips: Vec<(CellPoint, Arc<Strip>)>,
    strip: StripBuilder,
    origin: CellPoint,
    /// Just past the last cell pushed.
    end: Option<CellPoint>,
    added: u64,
    omits_blanks: bool,
}

impl GridBuilder {
    /// A builder that leaves out every blank, whatever its style.
    pub fn without_blanks() -> Self {
        Self { omits_blanks: true, ..Self::default() }
    }

    /// The number of columns added so far.
    pub fn added(&self) -> u64 {
        self.added
    }

    /// Whether more was added, in reading order, than one edit may write.
    pub fn is_past_the_limit(&self) -> bool {
        // The last strip is still open, and so not among them.
        self.added > MAX_EDIT_CELLS || self.strips.len() as u64 >= MAX_EDIT_ROWS
    }

    /// Adds one line of text, and returns the column after it.
    pub fn text(&mut self, mut at: CellPoint, text: &str, style: &Arc<Style>) -> i64 {
        let mut rest = text;
        while !rest.is_empty() {
            let (ascii, other) = rest.split_at(plain_prefix(rest));
            self.ascii(at, ascii, style);
            at.x += ascii.len() as i64;
            rest = other;
            for cluster in clusters(other) {
                self.cluster(at, cluster, style);
                at.x += i64::from(cluster.width);
                rest = &rest[cluster.text.len()..];
                if rest.as_bytes().first_chunk::<2>().is_some_and(|next| next.is_ascii()) {
                    break;
                }
            }
        }
        at.x
    }

    /// Adds one cluster. Marks beyond [`MAX_CLUSTER_BYTES`] are dropped.
    #[inline]
    pub fn cluster(&mut self, at: CellPoint, cluster: Cluster<'_>, style: &Arc<Style>) {
        if cluster.is_blank() {
            self.blanks(at, cluster.width.into(), style);
        } else if cluster.width > 0 {
            let text = &cluster.text[..cluster.text.floor_char_boundary(MAX_CLUSTER_BYTES)];
            let size = Size::new(text.len(), cluster.width);
            let width = size.width().into();
            self.push(Run { x: at.x, y: at.y, width, text, sizes: &[size], style });
        }
    }

    /// Adds a cell of another grid, or one made from it.
    pub fn cell(&mut self, cell: Cell<'_>) {
        let cluster = Cluster { text: cell.text, width: cell.width };
        self.cluster(CellPoint::new(cell.x, cell.y), cluster, cell.style);
    }

    /// Adds `count` blanks, if their style shows.
    pub fn blanks(&mut self, at: CellPoint, count: i64, style: &Arc<Style>) {
        const BLANKS: &str = "                                ";
        if self.keeps_blanks(style) {
            for done in (0..count).step_by(BLANKS.len()) {
                let length = (count - done).min(BLANKS.len() as i64) as usize;
                self.word(CellPoint::new(at.x + done, at.y), &BLANKS[..length], style);
            }
        }
    }

    /// Adds a run of another grid at `at`, in `style`.
    pub fn run(&mut self, at: CellPoint, run: Run<'_>, style: &Arc<Style>) {
        let moved = Run { x: at.x, y: at.y, style, ..run };
        if run.style.shows_on_blank() && !self.keeps_blanks(style) {
            moved.cells().for_each(|cell| self.cell(cell));
        } else {
            self.push(moved);
        }
    }

    /// The grid of all that was added.
    pub fn finish(mut self) -> Grid {
        self.merge_strips();
        self.earlier
    }

    fn keeps_blanks(&self, style: &Style) -> bool {
        !self.omits_blanks && style.shows_on_blank()
    }

    fn ascii(&mut self, mut at: CellPoint, text: &str, style: &Arc<Style>) {
        if self.keeps_blanks(style) {
            return self.word(at, text, style);
        }
        let mut start = 0;
        for word in text.as_bytes().split(|&byte| byte == b' ') {
            self.word(at, &text[start..start + word.len()], style);
            start += word.len() + 1;
            at.x += word.len() as i64 + 1;
        }
    }

    #[inline]
    fn word(&mut self, mut at: CellPoint, mut word: &str, style: &Arc<Style>) {
        while !word.is_empty() {
            let (text, rest) = word.split_at(word.len().min(ASCII_SIZES.len()));
            let (width, sizes) = (text.len() as i64, &ASCII_SIZES[..text.len()]);
            self.push(Run { x: at.x, y: at.y, width, text, sizes, style });
            (at.x, word) = (at.x + width, rest);
        }
    }

    #[inline]
    fn push(&mut self, run: Run<'_>) {
        if self.end > Some(CellPoint::new(run.x, run.y)) {
            self.merge_strips();
        }
        self.added += run.width.unsigned_abs();
        self.end = Some(CellPoint::new(run.right(), run.y));
        if strip_origin(run.x, run.y) == self.origin && run.right() <= self.origin.x + STRIP_COLUMNS
        {
            self.strip.push(run);
        } else {
            self.push_across_strips(run);
        }
    }

    fn push_across_strips(&mut self, mut run: Run<'_>) {
        while !run.is_empty() {
            let origin = strip_origin(run.x, run.y);
            if origin != self.origin {
                self.end_strip();
                self.origin = origin;
            }
            let (head, tail) = run.split_after(origin.x + STRIP_COLUMNS);
            self.strip.push(head);
            run = tail;
        }
    }

    fn end_strip(&mut self) {
        self.strips.extend(self.strip.take().map(|strip| (self.origin, strip)));
    }

    fn merge_strips(&mut self) {
        self.end_strip();
        let latest = Grid::from_strips(mem::take(&mut self.strips));
        if self.earlier.is_empty() {
            self.earlier = latest;
        } else {
            self.earlier.apply(&Patch::from(latest));
        }
    }
}

/// The length of the printable ASCII at the start of `text` that no combining mark can extend.
fn plain_prefix(text: &str) -> usize {
    match text.bytes().position(|byte| !matches!(byte, b' '..=b'~')) {
        Some(end) if !text.as_bytes()[end].is_ascii() => end.saturating_sub(1),
        Some(end) => end,
        None => text.len(),
    }
}
