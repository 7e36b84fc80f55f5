//! Tables: a text for each cell, over bands and lines.

use inkgate_document::TextBlock;
use kurbo::{Point, Rect};

use super::column::{Column, Measures, SMALLEST_DETAIL};
use super::pen::{Lettering, Pen, line, panel};
use crate::content::{Block, Content, TableHead};
use crate::words::Words;

/// The size of a table's letters, as a share of the body's.
const SCALE: f64 = 0.84;
/// Around a cell's words, in its ems.
const PADDING_ACROSS: f64 = 0.7;
const PADDING_DOWN: f64 = 0.5;
/// A table is as wide as the slide, unless it would have to stretch by more than this.
const MOST_STRETCH: f64 = 2.2;
/// A longer word, in ems, may be cut.
const LONGEST_WORD: f64 = 14.0;

/// The widths that a column can have, in ems.
#[derive(Clone, Copy, Default)]
struct Extent {
    /// With no word cut.
    least: f64,
    /// With no line broken.
    most: f64,
}

pub(super) fn add(
    column: &mut Column,
    head: &TableHead,
    blocks: &[Block],
    at: Measures,
    pen: Pen<'_>,
) {
    let body = blocks.iter().filter_map(|block| match &block.content {
        Content::Row(_, cells) if !cells.is_empty() => Some((&**cells, false)),
        _ => None,
    });
    let has_head = !head.cells.iter().all(Words::is_blank);
    let rows = Vec::from_iter(has_head.then_some((&*head.cells, true)).into_iter().chain(body));
    let extents = extents(&rows, head.aligns.len(), pen);
    let suited = SCALE * at.em;
    let em = suited.min(at.width / extents.iter().map(|it| it.least).sum::<f64>());
    column.detail = column.detail.min(em / suited);
    column.cramped.extend((em < SMALLEST_DETAIL).then_some((blocks[0].context.line, em)));

    let widths = widths(&extents, at.width / em);
    let (colors, right) = (pen.palette, (at.left + em * widths.iter().sum::<f64>()).round());
    for (cells, is_head) in rows {
        let plain = Lettering::new(em, &colors.body);
        let look = if is_head { Lettering::new(em, &colors.title).bold() } else { plain };
        let (top, mut left, mut texts) = (column.bottom, at.left, Vec::new());
        for ((cell, width), align) in cells.iter().zip(&widths).zip(&head.aligns) {
            let corner = Point::new(left + PADDING_ACROSS * em, top + PADDING_DOWN * em);
            let room = (width - 2.0 * PADDING_ACROSS) * em;
            texts.push(pen.text(cell, look.aligned(*align), corner, room));
            left += width * em;
        }
        let lowest = texts.iter().map(|text| pen.bottom(text)).fold(top, f64::max);
        column.bottom = (lowest + PADDING_DOWN * em).round();
        let under = [at.left, right].map(|x| Point::new(x, column.bottom));
        if is_head {
            let band = Rect::new(at.left, top, right, column.bottom);
            column.objects.push(panel(band, 0.0, colors.tint(&colors.accent, 0.1)));
            column.objects.push(line(&under, colors.accent.clone(), 2.0));
        } else {
            column.objects.push(line(&under, colors.tint(&colors.aside, 0.35), 1.0));
        }
        column.objects.extend(texts.into_iter().filter(|text| text.text() != Some("")));
    }
}

fn extents(rows: &[(&[Words], bool)], columns: usize, pen: Pen<'_>) -> Vec<Extent> {
    let mut extents = vec![Extent::default(); columns];
    for &(cells, bold) in rows {
        for (cell, extent) in cells.iter().zip(&mut extents) {
            let look = Lettering { bold, ..Lettering::new(1.0, &pen.palette.body) };
            let text = pen.text(cell, look, Point::ZERO, 1.0);
            let Some(caption) = text.caption(pen.fonts) else { continue };
            let block = TextBlock { max_width: None, ..caption.block };
            let most = pen.fonts.measure(&block).width;
            // Text that may break anywhere would otherwise be a column of single letters.
            let least = pen.fonts.widest_word(&block).clamp(most.min(3.0), LONGEST_WORD);
            *extent = Extent { least: extent.least.max(least), most: extent.most.max(most) };
        }
    }
    let padded = |it: f64| it + 2.0 * PADDING_ACROSS;
    extents
        .into_iter()
        .map(|it| Extent { least: padded(it.least), most: padded(it.most) })
        .collect()
}

/// Shares `room` out among the columns, as a browser does.
fn widths(extents: &[Extent], room: f64) -> Vec<f64> {
    let (least, most) =
        extents.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.least, sum.1 + it.most));
    let width = |it: &Extent| {
        if most <= room || most <= least {
            it.most * MOST_STRETCH.min(room / most)
        } else {
            it.least + (it.most - it.least) * (room - least) / (most - least)
        }
    };
    extents.iter().map(width).collect()
}
