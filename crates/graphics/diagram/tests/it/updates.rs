//! A small change to a diagram is a small change to its layout.

use inkgate_diagram::{Block, Key, Plan, Symbol};
use kurbo::{Point, Rect};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::geometry::{FIXTURES, flowchart};
use crate::support::{block, faults, plan, updated};

const SHOP: &str = FIXTURES[0];

fn places(plan: &Plan) -> (Vec<Rect>, Vec<(Vec<Point>, Point)>) {
    let lines = plan.wires.iter().map(|wire| (wire.points.clone(), wire.text_at));
    (plan.blocks.iter().map(|block| block.frame).collect(), lines.collect())
}

fn boxes(plan: &Plan) -> impl Iterator<Item = (&str, &Block)> {
    plan.blocks.iter().filter_map(|block| match &block.key {
        Key::Given(id) if block.symbol != Symbol::Zone => Some((&**id, block)),
        _ => None,
    })
}

/// How many boxes have the same middle in both.
fn stayed(before: &Plan, after: &Plan) -> usize {
    let stays = |(id, old): &(&str, &Block)| {
        boxes(after).any(|(other, new)| other == *id && new.frame.center() == old.frame.center())
    };
    boxes(before).filter(stays).count()
}

#[test]
fn a_new_leaf_leaves_most_boxes_in_place() {
    let before = plan(SHOP);
    let (count, mut all) = (boxes(&before).count(), 0);
    for (id, _) in boxes(&before) {
        let after = updated(&before, &format!("{SHOP}{id} --> leaf"));
        assert!(block(&after, id).frame.y1 < block(&after, "leaf").frame.y0, "{id}");
        all += stayed(&before, &after);
    }
    assert!(4 * all > 3 * count * count, "{all} of {count} times {count}");
}

#[test]
fn a_branch_comes_and_goes_and_nothing_else_moves() {
    for title in ["", "---\ntitle: A title that is much wider than all that is under it\n---\n"] {
        for direction in ["TB", "LR", "BT", "RL"] {
            let text = format!("{title}graph {direction}\na --> b & c\nb --> d");
            let (before, more) = (plan(&text), format!("{text}\na --> e"));
            let after = updated(&before, &more);
            assert_eq!(stayed(&before, &after), 4, "{text}");
            assert_eq!(places(&updated(&after, &more)), places(&after), "{text}");
            assert_eq!(stayed(&before, &updated(&after, &text)), 4, "{text}");
        }
    }
}

#[test]
fn another_direction_or_mostly_other_nodes_are_laid_out_afresh() {
    let before = plan("graph TB\na --> b & c\nb --> d");
    for text in ["graph BT\na --> b & c\nb --> d", "graph TB\nc --> x --> y"] {
        assert_eq!(places(&updated(&before, text)), places(&plan(text)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, max_shrink_iters: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_update_is_sound_and_stays_when_drawn_again(
        mut text in flowchart(),
        edits in vec((select(&["A --> new", "new --> A", "A --> B", "A ~~~ B", "A -->|words| B", "A[other words]", ""][..]), 0..14, 0..14), 1..4),
    ) {
        let mut before = plan(&text);
        for (edit, one, other) in edits {
            if edit.is_empty() && text.lines().last().is_some_and(|line| line.contains("-->")) {
                text.truncate(text.trim_end().rfind('\n').unwrap());
            }
            text.push('\n');
            text += &edit.replace('A', &format!("n{one}")).replace('B', &format!("n{other}"));
            let after = updated(&before, &text);
            prop_assert_eq!(faults(&after), [""; 0], "{}", text);
            prop_assert_eq!(places(&updated(&after, &text)), places(&after), "{}", text);
            before = after;
        }
    }
}
