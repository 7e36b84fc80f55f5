//! Choosing the size and the arrangement at which blocks fill the room under a title best.

use inkgate_document::Object;
use kurbo::{Rect, TranslateScale};

use super::column::{Column, GUTTER, Measures, PlacedFigure};
use super::pen::Pen;
use crate::WarningKind;
use crate::content::Block;
use crate::figure::SMALLEST_LETTERS;
use crate::warning::Warnings;

/// The sizes of the body's letters, from the best to the least that a room can read.
pub(super) const SIZES: [f64; 6] = [24.0, 22.0, 20.0, 18.0, 17.0, 16.0];
/// For a slide that has nothing but a quote.
const QUOTE_SIZES: [f64; 2] = [30.0, 27.0];
/// No slide has room for more blocks, or more bytes of text.
const MOST_BLOCKS: usize = 60;
const MOST_BYTES: usize = 12_000;
/// The shares of the width that text may have beside a figure, from the best.
const TEXT_SHARES: [f64; 3] = [0.52, 0.42, 0.32];
/// What it costs a layout to put text beside a figure, or beside more text.
const BESIDE_FIGURE: f64 = 0.92;
const BESIDE_TEXT: f64 = 0.8;
/// A diagram gains nothing from larger letters, and beside other blocks must not have smaller ones.
const GOOD_LETTERS: f64 = 17.0;
const FAIR_LETTERS: f64 = 11.0;

/// Blocks in one column or in two, within their room.
pub(super) struct Body {
    columns: Vec<Column>,
    /// The larger the better.
    score: f64,
}

impl Body {
    /// The best of all layouts, if there is a readable one.
    pub(super) fn best(blocks: &[Block], room: Rect, pen: Pen<'_>) -> Option<Self> {
        let is_quote = !blocks.is_empty() && blocks.iter().all(|it| it.context.quote.is_some());
        let sizes = QUOTE_SIZES.into_iter().filter(|_| is_quote).chain(SIZES);
        let mut best = Self::best_of(blocks, room, sizes, true, pen)?;
        if let ([column], true) = (&mut *best.columns, is_quote) {
            column.move_down(0.4 * (room.y1 - column.bottom));
        }
        Some(best)
    }

    /// The best layout at one size, with no text beside text.
    pub(super) fn at_size(blocks: &[Block], room: Rect, em: f64, pen: Pen<'_>) -> Option<Self> {
        Self::best_of(blocks, room, [em].into_iter(), false, pen)
    }

    /// The last resort: one column, made as small as it has to be.
    pub(super) fn shrunk(blocks: &[Block], room: Rect, pen: Pen<'_>) -> Self {
        let em = SIZES[SIZES.len() - 1];
        let mut column = set(blocks, room, em, pen);
        let scale = room.height() / (column.bottom - room.y0);
        if scale < 1.0 {
            let zoom = TranslateScale::from_scale_about(scale, room.origin());
            column.objects.iter_mut().for_each(|object| object.zoom(zoom, pen.fonts));
            column.figures.iter_mut().for_each(|figure| figure.frame = zoom * figure.frame);
            column.cramped = vec![(blocks[0].context.line, em * scale)];
        }
        Self { columns: vec![column], score: 0.0 }
    }

    fn best_of(
        blocks: &[Block],
        room: Rect,
        sizes: impl Iterator<Item = f64>,
        may_divide_text: bool,
        pen: Pen<'_>,
    ) -> Option<Self> {
        if blocks.len() > MOST_BLOCKS || blocks.iter().map(Block::len).sum::<usize>() > MOST_BYTES {
            return None;
        }
        let divisions = divisions(blocks, may_divide_text);
        let mut best = None::<Self>;
        for em in sizes {
            let whole = (vec![(blocks, room)], 1.0);
            let divided = divisions.iter().map(|&(at, share, cost)| {
                let middle = (room.x0 + share * room.width()).round();
                let left = Rect { x1: middle - GUTTER / 2.0, ..room };
                let right = Rect { x0: middle + GUTTER / 2.0, ..room };
                (vec![(&blocks[..at], left), (&blocks[at..], right)], cost)
            });
            for (parts, cost) in [whole].into_iter().chain(divided) {
                let to_beat = best.as_ref().map_or(0.0, |best| best.score);
                if em * cost > to_beat {
                    let body = Self::arranged(&parts, room, em, cost, pen);
                    best = body.filter(|body| body.score > to_beat).or(best);
                }
            }
        }
        best
    }

    fn arranged(
        parts: &[(&[Block], Rect)],
        room: Rect,
        em: f64,
        cost: f64,
        pen: Pen<'_>,
    ) -> Option<Self> {
        let (mut columns, mut score) = (Vec::new(), em * cost);
        let is_alone = matches!(parts, [([_], _)]);
        for &(blocks, frame) in parts {
            let mut column = set(blocks, frame, em, pen);
            let is_squeezed =
                parts.len() > 1 && !(column.cramped.is_empty() && column.wrapped.is_empty());
            if column.bottom > frame.y1 + 1.0 || is_squeezed {
                return None;
            }
            for figure in column.figures.iter().filter(|_| !is_alone) {
                score *= figure_score(figure, room)?;
            }
            if blocks.iter().all(Block::is_figure) {
                column.move_down(0.45 * (frame.y1 - column.bottom));
            }
            score *= column.detail;
            columns.push(column);
        }
        Some(Self { columns, score })
    }

    pub(super) fn into_objects(self, pen: Pen<'_>, warnings: &mut Warnings) -> Vec<Object> {
        let mut all = Vec::new();
        for Column { objects, figures, wrapped, mut cramped, .. } in self.columns {
            all.extend(objects);
            for placed in figures {
                let letters = placed.figure.letters.map(|letters| letters * placed.scale());
                cramped.extend(
                    letters.filter(|it| *it < SMALLEST_LETTERS).map(|it| (placed.line, it)),
                );
                let prefix = format!("figure-{}-", all.len());
                all.extend(placed.figure.objects(placed.frame, &prefix, pen.fonts));
            }
            wrapped.into_iter().for_each(|line| warnings.add(WarningKind::CodeWrapped, line));
            for (line, size) in cramped {
                let cause = format_args!("they have {size:.1} px; shorten it, or split it");
                warnings.explain(WarningKind::TooSmall, line, cause);
            }
        }
        all
    }
}

/// One column, whose figures share the height that its text leaves.
fn set(blocks: &[Block], frame: Rect, em: f64, pen: Pen<'_>) -> Column {
    let measures = Measures { left: frame.x0, width: frame.width(), em, figure_height: 0.0 };
    let text = Column::new(blocks, frame.y0, measures, pen);
    if text.figures.is_empty() {
        return text;
    }
    let figure_height = (frame.y1 - text.bottom).max(0.0) / text.figure_rows as f64;
    Column::new(blocks, frame.y0, Measures { figure_height, ..measures }, pen)
}

/// Up to 1. `None` if the figure is too small, and would be much larger with `room` to itself.
fn figure_score(placed: &PlacedFigure, room: Rect) -> Option<f64> {
    let (scale, alone) = (placed.scale(), placed.figure.scale_in(room.size()));
    let (good, fair) = match placed.figure.letters {
        Some(letters) => {
            (alone.min(GOOD_LETTERS / letters), (0.85 * alone).min(FAIR_LETTERS / letters))
        }
        None => (alone, 0.4 * alone),
    };
    (scale >= fair).then(|| (scale / good).min(1.0).powf(1.5))
}

/// The ways to make two columns: the first block of the second, the share of the width that the
/// first has, and what that costs.
fn divisions(blocks: &[Block], may_divide_text: bool) -> Vec<(usize, f64, f64)> {
    let (count, figures) = (blocks.len(), blocks.iter().filter(|it| it.is_figure()).count());
    match blocks {
        _ if blocks.iter().any(|block| block.context.column.is_some()) => Vec::new(),
        [_, _] if figures == 2 => vec![(1, 0.5, 1.0)],
        [_, .., last] if figures == 1 && last.is_figure() => {
            TEXT_SHARES.map(|share| (count - 1, share, BESIDE_FIGURE)).into()
        }
        [first, _, ..] if figures == 1 && first.is_figure() => {
            TEXT_SHARES.map(|share| (1, 1.0 - share, BESIDE_FIGURE)).into()
        }
        _ if figures == 0 && may_divide_text => {
            let is_list = blocks.iter().all(|block| block.context.depth > 0);
            let starts_part = |at: &usize| {
                let Block { marker, context, .. } = &blocks[*at];
                let is_item = is_list && marker.is_some() && context.depth == 1;
                is_item
                    || (blocks[0].is_heading()
                        && blocks[*at].is_heading()
                        && !blocks[at - 1].is_heading())
            };
            let middle =
                (1..count).filter(starts_part).min_by_key(|at| (2 * at).abs_diff(count + 1));
            Vec::from_iter(middle.map(|at| (at, 0.5, BESIDE_TEXT)))
        }
        _ => Vec::new(),
    }
}
