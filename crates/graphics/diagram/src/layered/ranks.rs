//! The row of each part, and which links run against the flow.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::keep::keep_rows;
use super::pack::pack_rows;
use super::problem::{Link, Problem};
use super::simplex::Program;
use crate::pace::Pace;

/// More parts than this with no link at all are set in several rows.
const MAX_LONERS_IN_A_ROW: usize = 6;

pub(super) struct Ranks {
    /// Of each part. An open zone's is that of its first row.
    pub(super) parts: Vec<usize>,
    /// Of the two ends of each link.
    pub(super) ends: Vec<[usize; 2]>,
}

/// The ranks to be found, and which of them must not lie above which.
pub(super) struct Order {
    pub(super) program: Program,
    below: Vec<Vec<usize>>,
}

pub(super) async fn ranks(problem: &Problem, pace: &mut Pace) -> Ranks {
    let mut order = Order { program: Program::new(), below: vec![Vec::new()] };
    // The first and the last row of each part, which differ only for an open zone.
    let mut spans: Vec<[usize; 2]> = Vec::new();
    for (index, part) in problem.parts.iter().enumerate() {
        let first = order.variable();
        let last = if problem.is_open(index) { order.variable() } else { first };
        spans.push([first, last]);
        if first != last {
            order.keep(first, last, 0, 1);
        }
        if let Some(zone) = part.zone {
            order.keep(spans[zone][0], first, 0, 0);
            order.keep(last, spans[zone][1], 0, 0);
        }
    }
    for [upper, lower] in tiers(problem) {
        pace.spend(order.below.len()).await;
        if !order.is_above(spans[lower][0], spans[upper][1]) {
            order.keep(spans[upper][1], spans[lower][0], 1, 0);
        }
    }
    let finished = finishing_order(problem);
    let closes_cycle = |link: &Link| finished[link.ends[0]] < finished[link.ends[1]];
    let has_zones = (0..spans.len()).any(|part| problem.is_open(part));
    let mut ends = vec![[0; 2]; problem.links.len()];
    let mut links: Vec<_> = problem.links.iter().zip(&mut ends).collect();
    // The later a link comes, the likelier that it is the one to run against the flow.
    links.sort_by_key(|(link, _)| {
        (!link.ends.iter().any(|end| problem.is_open(*end)), closes_cycle(link))
    });
    for (link, ends) in links.into_iter().filter(|(link, _)| !problem.is_loop(link)) {
        let [from, to] = link.ends.map(|end| spans[end][0]);
        let (upper, lower, is_forward) = if has_zones {
            pace.spend(3 * order.below.len()).await;
            order.orient(problem, link, &spans)
        } else if closes_cycle(link) {
            (to, from, false)
        } else {
            (from, to, true)
        };
        order.keep(upper, lower, link.length, 2);
        *ends = if is_forward { [upper, lower] } else { [lower, upper] };
    }
    wrap_loners(problem, &spans, &mut order);
    if let Some(packing) = problem.packing {
        pack_rows(problem, packing, &spans, &mut order, pace).await;
    }
    if problem.keeping.is_some() {
        keep_rows(problem, &spans, &mut order.program);
    }
    let values = order.program.solve(pace).await;
    let least = spans.iter().map(|span| values[span[0]]).min().unwrap_or(0);
    let rank = |variable: usize| (values[variable] - least).max(0) as usize;
    Ranks {
        parts: spans.iter().map(|span| rank(span[0])).collect(),
        ends: ends.into_iter().map(|ends| ends.map(rank)).collect(),
    }
}

impl Order {
    pub(super) fn variable(&mut self) -> usize {
        self.below.push(Vec::new());
        self.program.variable()
    }

    pub(super) fn keep(&mut self, upper: usize, lower: usize, gap: usize, weight: i64) {
        self.below[upper].push(lower);
        self.program.apart(upper, lower, gap as i64, weight);
    }

    pub(super) fn is_above(&self, upper: usize, lower: usize) -> bool {
        let (mut seen, mut next) = (vec![false; self.below.len()], vec![upper]);
        while let Some(variable) = next.pop() {
            if !std::mem::replace(&mut seen[variable], true) {
                next.extend(&self.below[variable]);
            }
        }
        seen[lower]
    }

    /// The upper and the lower end of a link, and whether it runs with the flow.
    /// It meets an open zone's top or bottom, unless other links tie the two ends side by side.
    fn orient(&self, problem: &Problem, link: &Link, spans: &[[usize; 2]]) -> (usize, usize, bool) {
        let [from, to] = link.ends;
        let ([from_first, from_last], [to_first, to_last]) = (spans[from], spans[to]);
        if from == to {
            return (from_first, from_last, true);
        } else if problem.lies_in(to, from) {
            return (from_first, to_first, true);
        } else if problem.lies_in(from, to) {
            return (from_last, to_last, true);
        }
        let choices = [
            (from_last, to_first, true),
            (to_last, from_first, false),
            (from_first, to_first, true),
        ];
        let possible = choices.into_iter().find(|(upper, lower, _)| !self.is_above(*lower, *upper));
        possible.unwrap_or((to_first, from_first, false))
    }
}

/// The pairs of zones side by side whose links run nearly all one way, the busiest first. One of
/// them is drawn wholly above the other, as the tiers of an architecture are.
fn tiers(problem: &Problem) -> Vec<[usize; 2]> {
    let mut traffic: BTreeMap<[usize; 2], usize> = BTreeMap::new();
    for &Link { ends: [from, to], .. } in &problem.links {
        let outermost =
            |end, other| problem.lineage(end).take_while(|it| !problem.lies_in(other, *it)).last();
        if let Some((from, to)) = outermost(from, to).zip(outermost(to, from))
            && problem.is_open(from)
            && problem.is_open(to)
        {
            *traffic.entry([from, to]).or_default() += 1;
        }
    }
    let is_one_way = |&[from, to]: &[usize; 2]| {
        traffic[&[from, to]] > 2 * traffic.get(&[to, from]).unwrap_or(&0)
    };
    let mut pairs: Vec<_> = traffic.keys().copied().filter(is_one_way).collect();
    pairs.sort_by_key(|pair| Reverse(traffic[pair]));
    pairs
}

/// When a search along the links is done with each part. A link to a part that is done later
/// closes a cycle. The search starts where no link leads in, and then in the author's order.
fn finishing_order(problem: &Problem) -> Vec<usize> {
    let count = problem.parts.len();
    let (mut targets, mut is_target) = (vec![Vec::new(); count], vec![false; count]);
    for &Link { ends: [from, to], .. } in problem.links.iter().rev() {
        targets[from].push(to);
        is_target[to] |= from != to;
    }
    let (mut finished, mut is_seen, mut clock) = (vec![0; count], vec![false; count], 0..);
    let starts = problem.links.iter().map(|link| link.ends[0]);
    for start in starts.clone().filter(|part| !is_target[*part]).chain(starts) {
        let mut path =
            Vec::from_iter((!std::mem::replace(&mut is_seen[start], true)).then_some(start));
        while let Some(&part) = path.last() {
            match targets[part].pop() {
                Some(next) if std::mem::replace(&mut is_seen[next], true) => {}
                Some(next) => path.push(next),
                None => {
                    finished[part] = clock.next().unwrap_or_default();
                    path.pop();
                }
            }
        }
    }
    finished
}

fn wrap_loners(problem: &Problem, spans: &[[usize; 2]], order: &mut Order) {
    let mut is_loner: Vec<_> = (0..spans.len()).map(|part| !problem.is_open(part)).collect();
    problem.links.iter().flat_map(|link| link.ends).for_each(|end| is_loner[end] = false);
    let mut loners: Vec<_> = (0..spans.len()).filter(|part| is_loner[*part]).collect();
    loners.sort_by_key(|part| problem.parts[*part].zone);
    for siblings in
        loners.chunk_by(|one, other| problem.parts[*one].zone == problem.parts[*other].zone)
    {
        let rows = siblings.len().div_ceil(siblings.len().isqrt().max(MAX_LONERS_IN_A_ROW));
        for (upper, lower) in siblings.iter().zip(&siblings[siblings.len().div_ceil(rows)..]) {
            order.keep(spans[*upper][0], spans[*lower][0], 1, 1);
        }
    }
}
