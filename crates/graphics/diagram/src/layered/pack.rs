//! Rows for a layout that must be narrow: what would stand side by side goes one under the other.

use std::collections::BTreeMap;

use super::problem::Problem;
use super::ranks::Order;
use crate::Packing;
use crate::pace::Pace;

/// Adds the rules that keep rows within their width. `spans` are each part's first and last row.
pub(super) async fn pack_rows(
    problem: &Problem,
    Packing { width, row_width }: Packing,
    spans: &[[usize; 2]],
    order: &mut Order,
    pace: &mut Pace,
) {
    if row_width < width {
        stack_pieces(problem, spans, order);
        stack_zones(problem, spans, order, pace).await;
    }
    // Each round parts one row in two, which can move others, so the rows are found anew.
    for _ in 0..spans.len() {
        let ranks = order.program.clone().solve(pace).await;
        let mut rows: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
        for part in (0..spans.len()).filter(|part| !problem.is_open(*part)) {
            rows.entry(ranks[spans[part][0]]).or_default().push(part);
        }
        let too_wide = rows.values_mut().find_map(|row| {
            row.sort_by_key(|part| problem.parts[*part].zone);
            let count = fitting(problem, row, row_width);
            (count < row.len()).then(|| row.split_at(count))
        });
        let Some((upper, lower)) = too_wide else { return };
        stack(upper, lower, spans, order);
    }
}

/// How many of a row's parts, from its start, fit in `width`. The first always does.
fn fitting(problem: &Problem, row: &[usize], width: f64) -> usize {
    let gap = problem.spacing.beside.width;
    let mut room = width + gap;
    let fitting = row.iter().take_while(|part| {
        room -= problem.parts[**part].size.width + gap;
        room >= 0.0
    });
    fitting.count().max(1)
}

/// Keeps each of the `upper` parts above each of the `lower`.
fn stack(upper: &[usize], lower: &[usize], spans: &[[usize; 2]], order: &mut Order) {
    let between = order.variable();
    upper.iter().for_each(|part| order.keep(spans[*part][1], between, 0, 0));
    lower.iter().for_each(|part| order.keep(between, spans[*part][0], 1, 0));
}

/// Stacks the pieces of a graph that no link or zone joins. Lone parts are left to fill rows.
fn stack_pieces(problem: &Problem, spans: &[[usize; 2]], order: &mut Order) {
    let mut piece_of = Vec::from_iter(0..spans.len());
    let members = (0..spans.len()).filter_map(|part| Some([part, problem.parts[part].zone?]));
    for pair in problem.links.iter().map(|link| link.ends).chain(members) {
        let [one, other] = pair.map(|part| piece_of[part]);
        let joined = piece_of.iter_mut().filter(|piece| **piece == one.max(other));
        joined.for_each(|piece| *piece = one.min(other));
    }
    let mut parts = Vec::from_iter(0..spans.len());
    parts.sort_by_key(|part| piece_of[*part]);
    let pieces = parts.chunk_by(|one, other| piece_of[*one] == piece_of[*other]);
    let pieces: Vec<_> = pieces.filter(|piece| piece.len() > 1).collect();
    pieces.array_windows().for_each(|[upper, lower]| stack(upper, lower, spans, order));
}

/// Stacks zones that lie in the same one, where their links allow it.
async fn stack_zones(problem: &Problem, spans: &[[usize; 2]], order: &mut Order, pace: &mut Pace) {
    let zones: Vec<_> = (0..spans.len()).filter(|part| problem.is_open(*part)).collect();
    for (index, &later) in zones.iter().enumerate() {
        let is_sibling = |zone: &&usize| problem.parts[**zone].zone == problem.parts[later].zone;
        for &earlier in zones[..index].iter().filter(is_sibling) {
            pace.spend(2 * spans.len()).await;
            let mut ways = [[earlier, later], [later, earlier]].into_iter();
            let possible =
                ways.find(|[upper, lower]| !order.is_above(spans[*lower][0], spans[*upper][1]));
            if let Some([upper, lower]) = possible {
                order.keep(spans[upper][1], spans[lower][0], 1, 0);
            }
        }
    }
}
