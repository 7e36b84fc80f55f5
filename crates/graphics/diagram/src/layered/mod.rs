//! Lays a graph out in rows, with lines that run only across and down.
//!
//! Parts get rows ([`ranks`]), an order in them ([`order`]) and places ([`columns`]). A line has
//! a place of its own in each row that it passes, its text too, and turns only between rows
//! ([`channel`]). So no line can meet a block, and no text anything at all.
//!
//! A graph that was drawn before goes through the same steps, which then [`keep`] things where they
//! were. [`choice`] takes that layout unless a fresh one is clearly better.

mod channel;
mod choice;
mod columns;
mod grid;
mod keep;
mod nest;
mod order;
mod pack;
mod ports;
mod problem;
mod ranks;
mod simplex;
mod trace;

use inkgate_document::Align;
use kurbo::{Insets, Rect, Size};

use crate::error::Result;
use crate::pace::Pace;
use crate::plan::{half, pieces};
pub(crate) use choice::lay_out;
use grid::Grid;
use problem::{Problem, Solution};

/// After this many tries, every zone gets the room that is sure to clear its title.
const MAX_TRIES: usize = 3;

async fn solve(problem: &Problem, pace: &mut Pace) -> Result<Solution> {
    let ranks = ranks::ranks(problem, pace).await;
    let mut grid = Grid::new(problem, &ranks)?;
    match problem.keeping {
        Some(keeping) => grid.order_as_before(keeping, pace).await,
        None => grid.order(pace).await,
    }
    let around = |title: Size| {
        let Size { width, height } = problem.spacing.padding;
        Insets::new(width, padding_under(title, height), width, height)
    };
    let mut paddings: Vec<_> = problem.parts.iter().map(|part| around(part.size)).collect();
    let mut tries = 0;
    loop {
        let upright: Vec<_> =
            paddings.iter().map(|it| problem.direction.upright_insets(*it)).collect();
        grid.place(&upright, pace).await;
        let mut solution = grid.trace(&upright, pace).await;
        let pieces: Vec<_> = solution.routes.iter().flat_map(|it| pieces(&it.points)).collect();
        let mut is_settled = true;
        tries += 1;
        for zone in (0..paddings.len()).filter(|part| problem.is_open(*part)) {
            let (frame, title, padding) =
                (solution.frames[zone], problem.parts[zone].size, &mut paddings[zone]);
            pace.spend(pieces.len()).await;
            let align = clear_place(frame, title, &pieces);
            solution.aligns[zone] = align.unwrap_or_default();
            is_settled &= align.is_some();
            let lacking = title.width - frame.width();
            if tries >= MAX_TRIES || (align.is_none() && lacking <= 0.0) {
                padding.x0 = padding.x0.max(title.width + 1.0);
            } else if lacking > 0.0 {
                (padding.x0, padding.x1) =
                    (padding.x0 + half(lacking + 1.0), padding.x1 + half(lacking + 1.0));
            }
        }
        if is_settled || tries > MAX_TRIES {
            return Ok(solution);
        }
    }
}

/// From a zone's top to what it holds.
fn padding_under(title: Size, padding: f64) -> f64 {
    padding.max(title.height + half(padding))
}

/// Where along a zone's top its title fits and meets no line.
fn clear_place(frame: Rect, title: Size, pieces: &[Rect]) -> Option<Align> {
    let spare = Some(frame.width() - title.width).filter(|spare| *spare >= 0.0)?;
    [Align::Left, Align::Right, Align::Center].into_iter().find(|align| {
        let place = Rect::from_origin_size(
            (frame.x0 + (align.fraction() * spare).floor(), frame.y0),
            title,
        );
        title.width == 0.0 || !pieces.iter().any(|piece| piece.overlaps(place))
    })
}
