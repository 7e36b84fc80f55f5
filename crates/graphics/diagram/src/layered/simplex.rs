//! The network simplex method: the whole numbers that keep given gaps at the least cost.
//!
//! Both the rows of a graph and the places within them are such problems (Gansner, Koutsofios,
//! North and Vo, "A Technique for Drawing Directed Graphs").

use rustc_hash::FxHashMap;

use crate::pace::Pace;

/// Every step keeps the gaps, so a huge problem can stop here with a solution that is only good.
const MAX_STEPS: usize = 60_000_000;
const ROOT: usize = 0;

/// `high` is at least `gap` above `low`.
#[derive(Clone, Copy)]
struct Rule {
    low: usize,
    high: usize,
    gap: i64,
}

/// Variables, the gaps between them, and what their distances cost. The gaps must form no cycle.
#[derive(Clone)]
pub(super) struct Program {
    /// What one more unit of each variable costs.
    costs: Vec<i64>,
    rules: Vec<Rule>,
    rule_between: FxHashMap<(usize, usize), usize>,
    /// The variables that only stand under two others, to measure their distance.
    gauges: Vec<usize>,
}

impl Program {
    pub(super) fn new() -> Self {
        Self {
            costs: vec![0],
            rules: Vec::new(),
            rule_between: FxHashMap::default(),
            gauges: Vec::new(),
        }
    }

    pub(super) fn variable(&mut self) -> usize {
        self.costs.push(0);
        self.costs.len() - 1
    }

    /// Keeps `high` at least `gap` above `low`. Each unit between them costs `weight`.
    pub(super) fn apart(&mut self, low: usize, high: usize, gap: i64, weight: i64) {
        self.costs[low] -= weight;
        self.costs[high] += weight;
        let index = *self.rule_between.entry((low, high)).or_insert(self.rules.len());
        match self.rules.get_mut(index) {
            Some(rule) => rule.gap = rule.gap.max(gap),
            None => self.rules.push(Rule { low, high, gap }),
        }
    }

    /// Each unit between two variables, either way, costs `weight`.
    pub(super) fn together(&mut self, one: usize, other: usize, weight: i64) {
        self.rather_at(other, one, 0, weight);
    }

    /// Each unit by which `variable` is not `offset` above `base`, either way, costs `weight`.
    pub(super) fn rather_at(&mut self, base: usize, variable: usize, offset: i64, weight: i64) {
        if base != variable {
            let gauge = self.variable();
            self.gauges.push(gauge);
            self.apart(gauge, variable, offset, weight);
            self.apart(gauge, base, 0, weight);
        }
    }

    /// Each unit by which `high` is less than `gap` above `low` costs `weight`.
    pub(super) fn rather_apart(&mut self, low: usize, high: usize, gap: i64, weight: i64) {
        let gauge = self.variable();
        self.gauges.push(gauge);
        self.apart(gauge, low, 0, weight);
        self.apart(gauge, high, gap, 0);
    }

    /// The value of each variable.
    pub(super) async fn solve(self, pace: &mut Pace) -> Vec<i64> {
        let mut tree = Tree::new(self);
        let (count, mut steps, mut settled) = (tree.values.len(), 0, 0);
        for variable in (1..count).cycle() {
            if settled >= count || steps > MAX_STEPS {
                break;
            }
            settled += 1;
            if let Some(spent) = tree.improve(variable) {
                (steps, settled) = (steps + spent, 0);
                pace.spend(spent).await;
            }
            steps += 1;
        }
        tree.values
    }
}

/// A solution, and a spanning tree of rules that have no slack in it.
struct Tree {
    rules: Vec<Rule>,
    incident: Vec<Vec<usize>>,
    values: Vec<i64>,
    /// The rule between each variable and its parent.
    stems: Vec<usize>,
    /// The count and the cost of the variables in each subtree.
    totals: Vec<(usize, i64)>,
    /// The variables that are being moved, and the same as flags.
    moving: Vec<usize>,
    is_moving: Vec<bool>,
}

impl Tree {
    /// Starts with every variable as low as it can be, and every gauge as high.
    fn new(Program { costs, mut rules, gauges, .. }: Program) -> Self {
        let count = costs.len();
        let mut is_gauge = vec![false; count];
        gauges.iter().for_each(|gauge| is_gauge[*gauge] = true);
        let mut waiting = vec![0; count];
        rules.iter().filter(|rule| !is_gauge[rule.low]).for_each(|rule| waiting[rule.high] += 1);
        for high in 1..count {
            if waiting[high] == 0 && !is_gauge[high] {
                rules.push(Rule { low: ROOT, high, gap: 0 });
                waiting[high] = 1;
            }
        }
        let mut incident = vec![Vec::new(); count];
        for (index, rule) in rules.iter().enumerate() {
            incident[rule.low].push(index);
            incident[rule.high].push(index);
        }
        let (mut values, mut stems) = (vec![0; count], vec![usize::MAX; count]);
        let mut order = vec![ROOT];
        for next in 0.. {
            let Some(&low) = order.get(next) else { break };
            for &index in incident[low].iter().filter(|index| rules[**index].low == low) {
                let Rule { high, gap, .. } = rules[index];
                if stems[high] == usize::MAX || values[low] + gap > values[high] {
                    (values[high], stems[high]) = (values[low] + gap, index);
                }
                waiting[high] -= 1;
                order.extend((waiting[high] == 0).then_some(high));
            }
        }
        debug_assert_eq!(order.len() + gauges.len(), count, "the gaps form a cycle");
        for &gauge in &gauges {
            let lower = incident[gauge]
                .iter()
                .map(|index| (values[rules[*index].high] - rules[*index].gap, *index))
                .min();
            (values[gauge], stems[gauge]) = lower.unwrap_or_default();
        }
        let totals = costs.into_iter().map(|cost| (1, cost)).collect();
        let (moving, is_moving) = (Vec::new(), vec![false; count]);
        let mut tree = Self { rules, incident, values, stems, totals, moving, is_moving };
        for &variable in order[1..].iter().chain(&gauges).rev() {
            let (parent, (count, cost)) = (tree.parent(variable), tree.totals[variable]);
            tree.totals[parent] = (tree.totals[parent].0 + count, tree.totals[parent].1 + cost);
        }
        tree
    }

    fn parent(&self, variable: usize) -> usize {
        let Rule { low, high, .. } = self.rules[self.stems[variable]];
        low + high - variable
    }

    /// Moves the subtree under `top` away from its parent until another rule stops it, if that
    /// lowers the cost. Returns the steps that it took.
    fn improve(&mut self, top: usize) -> Option<usize> {
        let (count, cost) = self.totals[top];
        let rises = self.rules.get(self.stems[top])?.high == top;
        if cost == 0 || (cost < 0) != rises {
            return None;
        }
        // Moving the rest the other way comes to the same, and is less work if it is smaller.
        let moves_subtree = 2 * count <= self.values.len();
        self.gather(if moves_subtree { top } else { ROOT }, top);
        let moves_up = rises == moves_subtree;
        let (mut steps, mut stop) = (0, None);
        for &variable in &self.moving {
            steps += 2 * self.incident[variable].len();
            for &index in &self.incident[variable] {
                let Rule { low, high, gap } = self.rules[index];
                let slack = self.values[high] - self.values[low] - gap;
                let is_ahead = !self.is_moving[if moves_up { high } else { low }];
                if is_ahead && stop.is_none_or(|stop| (slack, index) < stop) {
                    stop = Some((slack, index));
                }
            }
        }
        let distance = stop.map_or(0, |(slack, _)| if moves_up { slack } else { -slack });
        for variable in self.moving.drain(..) {
            self.values[variable] += distance;
            self.is_moving[variable] = false;
        }
        let stem = stop?.1;
        let Rule { low, high, .. } = self.rules[stem];
        Some(steps + self.rehang(top, if rises { low } else { high }, stem))
    }

    /// Marks all under `start`, short of the subtree under `cut`.
    fn gather(&mut self, start: usize, cut: usize) {
        self.moving.push(start);
        for next in 0.. {
            let Some(&variable) = self.moving.get(next) else { break };
            self.is_moving[variable] = true;
            for &index in &self.incident[variable] {
                let other = self.rules[index].low + self.rules[index].high - variable;
                self.moving.extend((self.stems[other] == index && other != cut).then_some(other));
            }
        }
    }

    /// Cuts off the subtree under `top`, and hangs it by `stem` from its member `new_top`.
    fn rehang(&mut self, top: usize, new_top: usize, mut stem: usize) -> usize {
        let (count, cost) = self.totals[top];
        let mut steps = self.add_above(top, -count.cast_signed(), -cost);
        let (mut variable, mut below) = (new_top, (0, 0));
        loop {
            let parent = self.parent(variable);
            stem = std::mem::replace(&mut self.stems[variable], stem);
            below =
                std::mem::replace(&mut self.totals[variable], (count - below.0, cost - below.1));
            if variable == top {
                return steps + self.add_above(new_top, count.cast_signed(), cost);
            }
            (variable, steps) = (parent, steps + 1);
        }
    }

    fn add_above(&mut self, mut variable: usize, count: isize, cost: i64) -> usize {
        let mut steps = 0;
        while variable != ROOT {
            variable = self.parent(variable);
            let total = &mut self.totals[variable];
            *total = (total.0.wrapping_add_signed(count), total.1 + cost);
            steps += 1;
        }
        steps
    }
}
