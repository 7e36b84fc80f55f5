//! Nothing outside a grant shows, and nothing outside it changes.
//!
//! Two boards differ only outside a grant, and work goes on there. The same calls go to both, drawn
//! from the schema of every tool in the table, so a new tool is covered by itself.
//! `ISOLATION_RUNS` sets how many sequences of calls are tried, and `PROPTEST_RNG_SEED` which.

mod checks;
mod edges;
mod inputs;
mod scope;
mod secrets;
mod shared;
mod twins;

use std::collections::{BTreeMap, BTreeSet};

use inkgate_catalogue::{Route, Tool};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use self::inputs::Inputs;
use self::twins::{CASES, Twins};
use crate::rig::code;

const CALLS: usize = 20;

/// Seeded choices.
struct Dice(TestRng);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound)
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

/// How one tool's calls went.
#[derive(Debug, Default)]
struct Tally {
    calls: u64,
    worked: u64,
    edited: u64,
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

#[test]
fn what_lies_outside_a_grant_neither_shows_nor_changes() {
    let is_for_boards = |tool: &Tool| tool.route() == Route::Board || *tool == Tool::FileExport;
    let tools: Vec<_> = Tool::ALL.iter().copied().filter(is_for_boards).collect();
    let inputs = Inputs::new();
    let mut tallies = BTreeMap::<_, Tally>::new();
    let mut cases = BTreeSet::new();
    let first = setting("PROPTEST_RNG_SEED", 0) << 32;
    let runs = setting("ISOLATION_RUNS", 150);
    // Any change to a schema changes the calls, and a rare case may then take longer to come up.
    for seed in first..first + 10 * runs {
        if seed >= first + runs && cases.len() == CASES.len() {
            break;
        }
        let mut twins = Twins::new(seed);
        let mut last = None;
        for _ in 0..CALLS {
            let (tool, input) =
                last.take().filter(|_| twins.dice.one_in(12)).unwrap_or_else(|| {
                    // These have by far the most ways to go wrong.
                    let (batch, any) = (Tool::ApplyBatch, twins.dice.pick(&tools));
                    let often = twins.dice.pick(&[
                        batch,
                        batch,
                        batch,
                        Tool::DrawDiagram,
                        Tool::DrawSlides,
                        Tool::CanvasUndo,
                        Tool::CanvasManage,
                    ]);
                    let tool = if twins.dice.one_in(2) { often } else { any };
                    (tool, inputs.draw(tool, &mut twins))
                });
            let Some(reply) = twins.call(tool, &input) else { break };
            let (tally, edited) = (tallies.entry(tool.name()).or_default(), &reply["operationId"]);
            tally.calls += 1;
            tally.worked += u64::from(code(&reply) == "ok" && reply["valid"] != false);
            tally.edited += u64::from(edited.is_string());
            cases.extend(twins.cases(tool, &input, &reply));
            twins.between_calls();
            last = Some((tool, input));
        }
    }
    assert_eq!(cases, BTreeSet::from(CASES), "the calls must reach each of these");
    for tool in tools {
        let (name, tally) = (tool.name(), tallies.remove(tool.name()).unwrap_or_default());
        println!("{name}: {tally:?}");
        let useful =
            if tool.edits() && tool != Tool::FileExport { tally.edited } else { tally.worked };
        assert!(useful > 0, "no call of {name} worked, so add words for its fields");
    }
}
