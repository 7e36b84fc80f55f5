//! Where on the pages a query's words are.

use std::ops::Range;

use inkgate_board::Board;
use inkgate_cells::{CELL_HEIGHT, CellRect, Grid, Run};
use inkgate_document::{Caption, Id, LINE_HEIGHT, Object, Page, PageId, TextBlock, TextPart};
use inkgate_render::{Face, Fonts, is_right_to_left};
use kurbo::{Affine, Rect};

use super::query::Query;

/// The search stops at this many.
pub(super) const MAX_MATCHES: usize = 1_000;

/// A line is measured from its start for this many bytes, and then in pieces, so that the work for
/// each match does not grow with the line.
const MAX_REMEASURED: usize = 256;

/// One occurrence.
#[derive(Clone, Debug)]
pub(super) struct Match {
    pub(super) page: PageId,
    /// The object that has it, unless it is in cells.
    pub(super) object: Option<Id>,
    /// A box for each line that it is on, before `placement`. There is at least one.
    pub(super) boxes: Vec<Rect>,
    pub(super) placement: Affine,
    /// The height of its lines on the page, if it is drawn as text.
    pub(super) line_height: Option<f64>,
}

impl Match {
    pub(super) fn bounds(&self) -> Rect {
        let all = self.boxes.iter().copied().reduce(|all, next| all.union(next));
        self.placement.transform_rect_bbox(all.unwrap_or_default())
    }
}

/// Page by page, and on each from the top left.
pub(super) fn find_all(query: &Query, board: &Board, fonts: &Fonts) -> Vec<Match> {
    let mut all = Vec::new();
    for page in board.project().pages().iter().filter(|_| !query.is_empty()) {
        let objects = board.view().objects(page).filter(|it| it.visible && it.is_present());
        let in_objects = objects.flat_map(|object| in_object(query, page, object, fonts));
        let in_cells = in_cells(query, page.cells()).map(|cells| Match {
            page: page.id().clone(),
            object: None,
            boxes: vec![cells.frame()],
            placement: Affine::IDENTITY,
            line_height: Some(CELL_HEIGHT),
        });
        let start = all.len();
        all.extend(in_objects.chain(in_cells).take(MAX_MATCHES - start));
        all[start..].sort_by_cached_key(|it| {
            let corner = it.bounds().origin();
            (corner.y.round() as i64, corner.x.round() as i64)
        });
    }
    all
}

/// Words that the object has but does not show, such as its name or a reply, match it as a whole.
fn in_object(query: &Query, page: &Page, object: &Object, fonts: &Fonts) -> Vec<Match> {
    let texts = TextPart::ALL.into_iter().filter_map(|part| object.text_part(part));
    let replies = object.geometry.as_marker().into_iter().flat_map(|marker| &marker.thread);
    let mut texts = texts.chain(replies.map(|reply| &*reply.text)).chain([&*object.label]);
    if !texts.any(|text| query.is_in(text)) {
        return Vec::new();
    }
    let placement = object.placement(fonts);
    let found = |boxes, line_height| Match {
        page: page.id().clone(),
        object: Some(object.id.clone()),
        boxes,
        placement,
        line_height,
    };
    let captions = object.captions(fonts).filter(|(part, _)| *part != TextPart::Rows);
    let rows = object.table(fonts).into_iter().flat_map(|table| table.cells);
    let mut matches = Vec::new();
    for caption in captions.map(|it| it.1).chain(rows.map(|it| it.0)) {
        let height = LINE_HEIGHT * caption.block.size * object.transform.scale;
        let ranges = query.find_in(caption.block.text);
        let mut lines =
            if ranges.is_empty() { Vec::new() } else { lines_of(&caption.block, fonts) };
        let boxes =
            ranges.iter().take(MAX_MATCHES).map(|it| boxes_of(it, &caption, &mut lines, fonts));
        matches.extend(boxes.map(|boxes| found(boxes, Some(height))));
    }
    if matches.is_empty() {
        matches.push(found(vec![object.frame(fonts)], None));
    }
    matches
}

/// One line of a caption.
struct Line {
    bytes: Range<usize>,
    width: f64,
    is_right_to_left: bool,
    /// The byte from which the next measurement starts, and the width before it.
    measured: (usize, f64),
}

impl Line {
    /// How far from its left the byte `at` is drawn. Ask in rising order.
    fn distance_to(&mut self, at: usize, block: &TextBlock<'_>, fonts: &Fonts) -> f64 {
        let (start, before) = self.measured;
        let at = at.clamp(start, self.bytes.end);
        let width = before + width_of(start..at, block, fonts);
        if at - start > MAX_REMEASURED {
            self.measured = (at, width);
        }
        if self.is_right_to_left { self.width - width } else { width }
    }
}

fn width_of(bytes: Range<usize>, block: &TextBlock<'_>, fonts: &Fonts) -> f64 {
    fonts.width(&block.text[bytes], Face::of(block)) * block.size
}

/// There are none if they are not drawn as they are written, as with a tab.
fn lines_of(block: &TextBlock<'_>, fonts: &Fonts) -> Vec<Line> {
    let (mut lines, mut end) = (Vec::new(), 0);
    fonts.lines(block, |line| {
        lines.push(block.text[end..].find(line).map(|skipped| {
            end += skipped + line.len();
            end - line.len()..end
        }));
    });
    let lines: Option<Vec<_>> = lines.into_iter().collect();
    let line = |bytes: Range<usize>| Line {
        width: width_of(bytes.clone(), block, fonts),
        is_right_to_left: is_right_to_left(&block.text[bytes.clone()]),
        measured: (bytes.start, 0.0),
        bytes,
    };
    lines.into_iter().flatten().map(line).collect()
}

fn boxes_of(
    found: &Range<usize>,
    caption: &Caption<'_>,
    lines: &mut [Line],
    fonts: &Fonts,
) -> Vec<Rect> {
    let Caption { block, align, anchor, frame } = *caption;
    let pitch = LINE_HEIGHT * block.size;
    let touched = (0..)
        .zip(lines)
        .filter(|(_, line)| line.bytes.start < found.end && found.start < line.bytes.end);
    let boxes = touched.map(|(row, line)| {
        let left = anchor.x - align.fraction() * line.width;
        let top = frame.y0 + f64::from(row) * pitch;
        let [from, to] = [found.start, found.end].map(|at| line.distance_to(at, &block, fonts));
        Rect::new(left + from, top, left + to, top + pitch).abs()
    });
    Some(boxes.collect::<Vec<_>>()).filter(|it| !it.is_empty()).unwrap_or_else(|| vec![frame])
}

/// Each row is one text, with a space for each gap.
fn in_cells(query: &Query, grid: &Grid) -> impl Iterator<Item = CellRect> {
    let mut runs = grid.runs().peekable();
    let rows = std::iter::from_fn(move || {
        let y = runs.peek()?.y;
        let (mut text, mut starts) = (String::new(), Vec::<(usize, Run<'_>)>::new());
        while let Some(run) = runs.next_if(|run| run.y == y) {
            text.extend(starts.last().is_some_and(|(_, last)| last.right() < run.x).then_some(' '));
            starts.push((text.len(), run));
            text.push_str(run.text);
        }
        Some((query.find_in(&text), starts))
    });
    rows.flat_map(|(ranges, starts)| {
        ranges.into_iter().filter_map(move |range| {
            Some(cell_at(&starts, range.start)?.union(cell_at(&starts, range.end - 1)?))
        })
    })
}

/// The cell that has this byte of a row's text. `starts` has the first byte of each run.
fn cell_at(starts: &[(usize, Run<'_>)], byte: usize) -> Option<CellRect> {
    let (mut end, run) = *starts[..starts.partition_point(|(start, _)| *start <= byte)].last()?;
    let cell = run.cells().find(|cell| {
        end += cell.text.len();
        byte < end
    });
    cell.map(|cell| cell.rect())
}
