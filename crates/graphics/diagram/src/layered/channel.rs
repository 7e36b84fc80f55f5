//! The tracks on which lines run sideways between two rows.

use std::collections::BTreeSet;

/// A sideways run of a hop.
#[derive(Clone, Copy)]
pub(super) struct Jog {
    pub(super) hop: usize,
    /// Where it comes down, and where it goes on.
    pub(super) from: i64,
    pub(super) to: i64,
    /// From the top.
    pub(super) track: usize,
}

/// Gives each jog a track, so that no two run along each other and few cross. Upright lines that
/// are less than `near` apart count as one. `columns` are all the upright lines between the rows.
/// A jog may come back as two, which are then in order.
pub(super) fn tracks(mut jogs: Vec<Jog>, mut columns: BTreeSet<i64>, near: i64) -> Vec<Jog> {
    // Jogs that run the same way do not cross if the one that is furthest along turns first.
    jogs.sort_by_key(|jog| {
        if jog.from < jog.to { (0, -jog.from, -jog.to) } else { (1, jog.from, jog.to) }
    });
    let mut leaving: BTreeSet<_> =
        jogs.iter().enumerate().map(|(index, jog)| (jog.from, index)).collect();
    let mut is_placed = vec![false; jogs.len()];
    let mut is_waiting = vec![false; jogs.len()];
    let mut ordered = Vec::with_capacity(jogs.len());
    for start in 0..jogs.len() {
        let mut waiting = vec![start];
        while let Some(&index) = waiting.last().filter(|index| !is_placed[**index]) {
            is_waiting[index] = true;
            // A jog cannot turn down into a column until the line that is in it has turned off.
            let to = jogs[index].to;
            let in_the_way =
                leaving.range((to - near + 1, 0)..(to + near, 0)).find(|it| it.1 != index);
            match in_the_way.map(|(_, other)| *other) {
                Some(other) if !is_waiting[other] => waiting.push(other),
                // Lines that swap columns: one steps aside first.
                Some(other) => {
                    let jog = &mut jogs[other];
                    let aside = free_column(&columns, jog.from.midpoint(jog.to), near);
                    columns.insert(aside);
                    leaving.remove(&(jog.from, other));
                    ordered.push(Jog { to: aside, ..*jog });
                    jog.from = aside;
                }
                None => {
                    leaving.remove(&(jogs[index].from, index));
                    ordered.push(jogs[index]);
                    is_placed[index] = true;
                    waiting.pop();
                }
            }
        }
    }
    stack(&mut ordered, near);
    ordered
}

fn free_column(columns: &BTreeSet<i64>, middle: i64, near: i64) -> i64 {
    let mut around = (0..).flat_map(|step| [middle + step, middle - step]);
    around.find(|x| columns.range(x - near + 1..x + near).next().is_none()).unwrap_or(middle)
}

/// Drops each jog onto those before it that it overlaps.
fn stack(jogs: &mut [Jog], near: i64) {
    let sorted = |mut values: Vec<i64>| {
        values.sort_unstable();
        values
    };
    let [starts, ends] =
        [0, 1].map(|end| sorted(jogs.iter().map(|jog| [jog.from, jog.to][end]).collect()));
    // Lines that part at one port, or meet at one, may do so on one track.
    let margin = |all: &[i64], x: i64| {
        let is_shared = all.get(all.partition_point(|other| *other < x) + 1) == Some(&x);
        if is_shared { 0 } else { near }
    };
    let extent = |jog: &Jog| {
        let way = (jog.to - jog.from).signum();
        let [from, to] =
            [jog.from - way * margin(&starts, jog.from), jog.to + way * margin(&ends, jog.to)];
        [from.min(to), from.max(to)]
    };
    let edges = sorted(jogs.iter().flat_map(extent).collect());
    let mut heights = vec![0; edges.len()];
    for jog in jogs {
        let [left, right] = extent(jog).map(|x| edges.partition_point(|edge| *edge < x));
        jog.track = heights[left..right].iter().max().copied().unwrap_or(0);
        heights[left..right].fill(jog.track + 1);
    }
}
