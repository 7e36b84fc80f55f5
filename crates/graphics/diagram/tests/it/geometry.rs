//! What holds of every diagram: no clipped text, no overlap, and no line through a box or a text.

use std::fmt::Write as _;

use inkgate_diagram::Diagram;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::support::{faults, plan};

pub(crate) const FIXTURES: [&str; 5] = [
    include_str!("../fixtures/shop.mmd"),
    include_str!("../fixtures/symbols.mmd"),
    include_str!("../fixtures/nested.mmd"),
    include_str!("../fixtures/player.mmd"),
    include_str!("../fixtures/login.mmd"),
];
const TEXTS: &[&str] = &[
    "x",
    "Queue",
    "認証サービス",
    "a label that is long enough to wrap twice over",
    "订单处理与库存预留服务订单处理与库存预留服务",
    "first<br>second<br>third",
    "an_identifier_that_is_never_broken_in_two",
];
const SHAPES: &[&str] = &[
    "[$]",
    "[$]",
    "($)",
    "([$])",
    "(($))",
    "{$}",
    "{{$}}",
    "[($)]",
    "[/$/]",
    ">$]",
    "@{shape: stop}",
];

pub(crate) fn flowchart() -> impl Strategy<Value = String> {
    let nodes = vec((select(SHAPES), select(TEXTS), 0..6_usize), 1..14);
    let zones = vec(
        (select(TEXTS), 0..6_usize, select(&["", "", "direction LR", "direction BT"][..])),
        0..4,
    );
    let edges = vec(
        (
            0..64_usize,
            0..64_usize,
            select(&["-->", "-->", "<-->", "--->"][..]),
            proptest::option::of(select(TEXTS)),
        ),
        0..20,
    );
    (select(&["TB", "LR", "BT", "RL"][..]), nodes, zones, edges).prop_map(
        |(direction, nodes, zones, edges)| {
            let mut text = format!("flowchart {direction}\n");
            let mut ids = Vec::new();
            for (index, (shape, label, zone)) in nodes.into_iter().enumerate() {
                writeln!(text, "n{index}{}", shape.replace('$', label)).unwrap();
                ids.push((format!("n{index}"), zone));
            }
            for (index, (title, parent, direction)) in zones.into_iter().enumerate() {
                let members = ids.iter().filter(|(_, zone)| *zone == index).map(|(id, _)| &**id);
                writeln!(
                    text,
                    "subgraph z{index}[{title}]\n{direction}\n{}\nend",
                    Vec::from_iter(members).join("\n")
                )
                .unwrap();
                ids.push((format!("z{index}"), parent));
            }
            for (from, to, link, label) in edges {
                let [from, to] = [from, to].map(|end| &ids[end % ids.len()].0);
                writeln!(text, "{from} {link}|\"{}\"| {to}", label.unwrap_or_default()).unwrap();
            }
            text
        },
    )
}

fn sequence() -> impl Strategy<Value = String> {
    let statements = select(
        &[
            "A->>B: $",
            "A-->>+B: $",
            "A->>-B: $",
            "Note over A,B: $",
            "Note left of A: $",
            "Note right of A: $",
            "loop $",
            "alt $",
            "else $",
            "end",
            "create participant N\nA->>N: $",
            "destroy B\nA-xB: $",
        ][..],
    );
    vec((statements, 0..4_usize, 0..4_usize, select(TEXTS)), 1..24).prop_map(|statements| {
        let (mut text, mut depth) = ("sequenceDiagram\nactor p0\n".to_owned(), 0_usize);
        for (index, (statement, from, to, label)) in statements.into_iter().enumerate() {
            match &statement[..3] {
                "els" | "end" if depth == 0 => continue,
                "end" => depth -= 1,
                "loo" | "alt" => depth += 1,
                _ => {}
            }
            let statement =
                statement.replace('A', &format!("p{from}")).replace('B', &format!("p{to}"));
            writeln!(
                text,
                "{}",
                statement
                    .replace("N\n", &format!("n{index}\n"))
                    .replace("N:", &format!("n{index}:"))
                    .replace('$', label)
            )
            .unwrap();
        }
        text + &"end\n".repeat(depth)
    })
}

#[test]
fn each_fixture_is_sound() {
    for fixture in FIXTURES {
        assert_eq!(faults(&plan(fixture)), [""; 0], "{fixture}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_flowchart_is_sound(text in flowchart()) {
        prop_assert_eq!(faults(&plan(&text)), [""; 0]);
    }

    #[test]
    fn any_sequence_is_sound(text in sequence()) {
        prop_assert_eq!(faults(&plan(&text)), [""; 0]);
    }

    #[test]
    fn damaged_text_is_drawn_or_refused(fixture in select(&FIXTURES[..]), cuts in vec((0..1_200_usize, 0..12_usize, "[-=.>|\"\\[\\](){}@:;&%#認\n ]{0,3}"), 1..4)) {
        let mut text = fixture.to_owned();
        for (start, length, insert) in cuts {
            let start = text.floor_char_boundary(start % text.len());
            text.replace_range(start..text.floor_char_boundary(start + length), &insert);
        }
        match Diagram::from_mermaid(&text) {
            Ok(_) => prop_assert!(!plan(&text).blocks.is_empty()),
            Err(error) => prop_assert!(error.to_string().starts_with("line "), "{error}"),
        }
    }
}
