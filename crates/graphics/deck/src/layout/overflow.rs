//! Sharing out over several slides what does not fit on one.

use std::collections::VecDeque;

use kurbo::Rect;

use super::body::Body;
use super::pen::Pen;
use crate::content::Block;

/// The size of the body's letters on such slides.
const SIZE: f64 = 20.0;
/// Shares of the height, of which the least that needs no more slides makes them about equally full.
const FILLS: [f64; 4] = [0.9, 0.8, 0.7, 0.6];

/// The body of each slide. It gives up once it has more than `most`.
pub(super) fn spread(blocks: &[Block], room: Rect, most: usize, pen: Pen<'_>) -> Vec<Body> {
    let mut parts = cut(blocks, room, most, pen);
    // Among many slides, nobody minds a short last one.
    let is_worth_evening = (2..=5).contains(&parts.len()) && !blocks.iter().any(Block::is_figure);
    for fill in FILLS.into_iter().filter(|_| is_worth_evening) {
        let lower = Rect { y1: room.y0 + fill * room.height(), ..room };
        let even = cut(blocks, lower, parts.len(), pen);
        let count = |parts: &[Vec<Block>]| (parts.len(), parts.iter().map(Vec::len).sum::<usize>());
        if count(&even) != count(&parts) {
            break;
        }
        parts = even;
    }
    let body = |part: &Vec<Block>| {
        let body = Body::at_size(part, room, SIZE, pen).or_else(|| Body::best(part, room, pen));
        body.unwrap_or_else(|| Body::shrunk(part, room, pen))
    };
    parts.iter().map(body).collect()
}

fn cut(blocks: &[Block], room: Rect, most: usize, pen: Pen<'_>) -> Vec<Vec<Block>> {
    let (mut rest, mut parts) = (VecDeque::from(blocks.to_vec()), Vec::new());
    while !rest.is_empty() && parts.len() <= most {
        let blocks = &*rest.make_contiguous();
        let fits = |count: &usize| Body::at_size(&blocks[..*count], room, SIZE, pen).is_some();
        let count = (1..=blocks.len()).take_while(fits).last().unwrap_or(0);
        // A block that no slide can hold is cut, and so is one that would leave a heading alone.
        let is_stuck = blocks[..count].iter().all(Block::is_heading) && count < blocks.len();
        let is_long = |block: &&Block| count == 0 || block.len() > 400;
        if let Some(halves) =
            blocks.get(count).filter(|_| is_stuck).filter(is_long).and_then(Block::halves)
        {
            let [first, second] = halves;
            rest[count] = first;
            rest.insert(count + 1, second);
        } else {
            let end = best_end(blocks, count.max(1));
            parts.push(rest.drain(..end).collect());
        }
    }
    parts
}

/// How many of the first `count` blocks stay. It is best not to part an item from those under it, or
/// a heading from what follows, or the lines of code or a table from each other.
fn best_end(blocks: &[Block], count: usize) -> usize {
    let cost = |end: &usize| {
        let (last, Some(next)) = (&blocks[end - 1], blocks.get(*end)) else { return 0 };
        let is_inside_item =
            next.context.depth > 1 || (next.context.depth == 1 && next.marker.is_none());
        match (last.is_heading(), next.continues(last)) {
            (true, _) => 3,
            (_, true) if last.len() > 0 => 2,
            (_, is_at_blank_line) => usize::from(is_at_blank_line || is_inside_item),
        }
    };
    (count - count / 3..=count).rev().min_by_key(cost).unwrap_or(count)
}
