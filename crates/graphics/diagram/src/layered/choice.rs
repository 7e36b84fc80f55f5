//! The choice between a fresh layout and one that keeps things where they were.

use kurbo::{Affine, Rect, Size, Vec2};

use super::nest::Nest;
use super::problem::Keeping;
use crate::earlier::{Change, Earlier};
use crate::error::Result;
use crate::graph::Graph;
use crate::pace::Pace;
use crate::plan::{half, pieces};
use crate::{Medium, Plan};

/// A graph with more nodes and edges than this is always laid out afresh.
const MAX_KEPT: usize = 1_000;
/// How many times a kept layout is made again from itself, to reach one that no longer changes.
const MAX_ROUNDS: usize = 3;
/// What a bend, a crossing and a block that moves each cost, as a length of line.
const BEND: f64 = 20.0;
const CROSSING: f64 = 200.0;
const MOVE: f64 = 120.0;
/// How many times the cost of a fresh layout a kept one may have, beside one more crossing.
const TOLERANCE: f64 = 1.3;

/// Measures a graph now, and returns the work of laying it out under a title that takes `head`.
pub(crate) fn lay_out(
    mut graph: Graph,
    head: Size,
    medium: &dyn Medium,
) -> impl Future<Output = Result<Plan>> + use<> {
    graph.earlier = graph.earlier.transformed(Affine::translate((0.0, -head.height)));
    choose(Nest::measure(graph, medium), head.width)
}

async fn choose(nest: Nest, title_width: f64) -> Result<Plan> {
    let (Graph { nodes, edges, earlier, .. }, pace) = (&nest.graph, &mut Pace::default());
    if earlier.change == Change::Large || nodes.len() + edges.len() > MAX_KEPT {
        return nest.plan(None, pace).await;
    }
    let mut best = nest.clone().plan(None, pace).await?;
    // A title that is wider than a fresh layout has that under its middle.
    let indent = -half(best.size.width - title_width).min(0.0);
    let moved = moves(&best, indent, earlier);
    let lines =
        Earlier::after(&nest.graph, &best).transformed(Affine::translate((indent, 0.0))).lines;
    let mut lines =
        lines.iter().zip(&earlier.lines).filter_map(|(new, old)| new.as_ref().zip(old.as_ref()));
    if moved == 0.0 && lines.all(|(new, old)| new.points == old.points) {
        return Ok(best);
    }
    let fresh = cost(&best, title_width, pace).await;
    let mut least = fresh + MOVE * moved;
    for keeping in [Keeping::InGaps, Keeping::NearLinks] {
        let Some(mut plan) = kept(&nest, keeping, pace).await else { continue };
        let (cost, moved) = (cost(&plan, title_width, pace).await, moves(&plan, 0.0, earlier));
        plan.size.width = plan.size.width.max(title_width);
        if moved == 0.0 && earlier.change == Change::None {
            return Ok(plan);
        }
        if cost <= TOLERANCE * fresh + CROSSING && cost + MOVE * moved < least {
            (best, least) = (plan, cost + MOVE * moved);
        }
    }
    Ok(best)
}

/// A layout near the earlier one, which drawing the same graph once more would leave as it is.
async fn kept(nest: &Nest, keeping: Keeping, pace: &mut Pace) -> Option<Plan> {
    let mut nest = nest.clone();
    let first = nest.clone().plan(Some(keeping), pace).await.ok()?;
    nest.graph.earlier = Earlier::after(&nest.graph, &first);
    for _ in 0..MAX_ROUNDS {
        let plan = nest.clone().plan(Some(Keeping::InGaps), pace).await.ok()?;
        let after = Earlier::after(&nest.graph, &plan);
        if after == nest.graph.earlier {
            return Some(plan);
        }
        nest.graph.earlier = after;
    }
    None
}

/// How many blocks have their middles elsewhere than before, with the plan `indent` to the right.
fn moves(plan: &Plan, indent: f64, earlier: &Earlier) -> f64 {
    let pairs = plan.blocks.iter().zip(&earlier.frames);
    let moved = pairs.filter(|(block, frame)| {
        frame.is_some_and(|it| it.center() != block.frame.center() + Vec2::new(indent, 0.0))
    });
    moved.count() as f64
}

/// How hard a layout is to read: its extent, and the length, bends and crossings of its lines.
async fn cost(plan: &Plan, title_width: f64, pace: &mut Pace) -> f64 {
    let (mut cost, mut others) =
        (plan.size.width.max(title_width) + plan.size.height, Vec::<Rect>::new());
    for wire in &plan.wires {
        for piece in pieces(&wire.points) {
            let crossings = others.iter().filter(|other| other.overlaps(piece)).count();
            cost += piece.size().max_side() + BEND + CROSSING * crossings as f64;
            pace.spend(others.len()).await;
        }
        others.extend(pieces(&wire.points));
    }
    cost
}
