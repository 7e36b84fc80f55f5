use inkgate_cells::{CellPoint, Grid};
use inkgate_typeset::{Format, Typeset};
use proptest::prelude::*;

use crate::{set, text};

fn fence(mermaid: &str, width: usize) -> Typeset {
    set(&format!("```mermaid\n{mermaid}\n```"), Format::Markdown, width).unwrap()
}

/// The corners and upright borders that lead into nothing.
fn loose_ends(cells: &Grid) -> Vec<(i64, i64)> {
    let arms = [
        ("│║┃└┘╰╯╚╝├┤┴┼", 0, -1),
        ("│║┃┌┐╭╮╔╗├┤┬┼", 0, 1),
        ("─═┌└╭╰╔╚├┬┴┼", 1, 0),
        ("─═┐┘╮╯╗╝┤┬┴┼", -1, 0),
    ];
    let is_filled = |x, y| cells.cell(CellPoint::new(x, y)).is_some();
    // A line stops a space short of its text, and a text may have a gap just where the line is.
    let goes_on = |x: i64, y: i64| (-1..=1).any(|aside| is_filled(x + aside, y));
    let all = cells.runs().flat_map(|run| run.cells());
    let loose = all.filter(|cell| {
        arms.iter()
            .any(|(kinds, x, y)| kinds.contains(cell.text) && !goes_on(cell.x + 2 * x, cell.y + y))
    });
    loose.map(|cell| (cell.x, cell.y)).collect()
}

#[test]
fn a_flowchart_is_boxes_whose_borders_line_up_around_wide_text() {
    let expected = "\
┌──────────────┐
│ 認証サービス │
└──────┬───────┘
       │
     token
       ▼
  ╭─────────╮
  │ 🎉 Done │
  ╰─────────╯";
    assert_eq!(text(&fence("graph TD\na[認証サービス] -->|token| b(🎉 Done)", 80).cells), expected);
}

#[test]
fn an_entity_has_rows_and_its_lines_have_numbers() {
    let expected = "     ┌────────┐
     │ GARDEN │
     └───┬────┘
         │ 1
       holds
         │ 0..*
┌────────┴─────────┐
│       BED        │
├──────────────────┤
│ int     id    PK │
│ string  crop     │
└──────────────────┘";
    let mermaid = "erDiagram\nGARDEN ||--o{ BED : holds\nBED {\nint id PK\nstring crop\n}";
    assert_eq!(text(&fence(mermaid, 80).cells), expected);
}

#[test]
fn classes_and_mindmaps_keep_every_word() {
    let classes =
        "classDiagram\nPlant <|-- Tulip\nBed \"one\" o-- \"many\" Plant\nPlant : +water()";
    let mindmap = "mindmap\nGarden\n Beds\n  Tulip\n Pond\n Shed";
    for (mermaid, words) in
        [(classes, "△ ◇ one many +water() Tulip"), (mindmap, "Garden Tulip Shed")]
    {
        let cells = fence(mermaid, 80).cells;
        assert!(words.split(' ').all(|word| text(&cells).contains(word)), "{}", text(&cells));
        assert_eq!(loose_ends(&cells), []);
    }
}

#[test]
fn no_label_at_the_end_of_a_line_is_covered() {
    for seed in 0..120_usize {
        let node = |edge: usize, end: usize| {
            (seed * (7 + 2 * edge + 5 * end) / (3 + edge) + end * edge) % 5
        };
        let edge =
            |n| format!("n{} \"from{n}\" *--> \"to{n}\" n{} : text{n}\n", node(n, 0), node(n, 1));
        let (count, direction) = (1 + seed % 7, ["TB", "LR", "BT", "RL"][seed % 4]);
        let mermaid = format!(
            "classDiagram\ndirection {direction}\n{}",
            String::from_iter((0..count).map(edge))
        );
        let shown = text(&fence(&mermaid, 400).cells);
        for word in (0..count).flat_map(|n| ["from", "to", "text"].map(|it| format!("{it}{n}"))) {
            assert!(shown.contains(&word), "{word}\n{mermaid}\n{shown}");
        }
    }
}

#[test]
fn a_sequence_has_lifelines_and_messages() {
    let expected = "\
┌───┐       ┌───┐
│ A │       │ B │
└─┬─┘       └─┬─┘
  │    ask    │
  ├──────────►│
  │   reply   │
  │◄╌╌╌╌╌╌╌╌╌╌┤
  │           │
┌─┴─┐       ┌─┴─┐
│ A │       │ B │
└───┘       └───┘";
    assert_eq!(text(&fence("sequenceDiagram\nA->>B: ask\nB-->>A: reply", 80).cells), expected);
}

#[test]
fn every_line_of_each_fixture_leads_somewhere() {
    for mermaid in [
        include_str!("../../../diagram/tests/fixtures/shop.mmd"),
        include_str!("../../../diagram/tests/fixtures/symbols.mmd"),
        include_str!("../../../diagram/tests/fixtures/nested.mmd"),
        include_str!("../../../diagram/tests/fixtures/player.mmd"),
        include_str!("../../../diagram/tests/fixtures/login.mmd"),
    ] {
        let Typeset { cells, diagnostics, .. } = fence(mermaid, 120);
        assert_eq!((loose_ends(&cells), diagnostics), (vec![], vec![]), "{}", text(&cells));
    }
}

#[test]
fn labels_wrap_tighter_if_the_diagram_then_fits() {
    let mermaid = "graph LR\na[one two three four five six] --> b[seven eight nine ten eleven]";
    let width = |column| fence(mermaid, column).cells.bounds().unwrap().width;
    assert!(width(80) > 50 && width(50) <= 50);
}

#[test]
fn bad_mermaid_stays_as_source_with_its_line_and_cause() {
    let source = "Intro\n\n```mermaid\ngraph TD\nA --> B[open\n```";
    let Typeset { cells, diagnostics, .. } = set(source, Format::Markdown, 80).unwrap();
    assert!(text(&cells).contains("A --> B[open"));
    let [only] = &diagnostics[..] else { panic!("{diagnostics:?}") };
    assert_eq!(
        (only.code, only.line, only.cause.as_deref()),
        ("mermaid_not_drawn", 5, Some("[open has no closing ]"))
    );
}

#[test]
fn diagrams_past_a_documents_allowance_stay_as_source() {
    let source = "```mermaid\ngraph LR\na --> b --> c\n```\n".repeat(401);
    let diagnostics = set(&source, Format::Markdown, 80).unwrap().diagnostics;
    assert_eq!(Vec::from_iter(diagnostics.iter().map(|it| it.line)), [1_601]);
}

fn fitted(mermaid: &str) -> String {
    let Typeset { cells, diagnostics, .. } = fence(mermaid, 80);
    let (width, text) = (cells.bounds().unwrap().width, text(&cells));
    assert!(width <= 80 && diagnostics.is_empty() && loose_ends(&cells).is_empty(), "{text}");
    text
}

#[test]
fn a_long_chain_turns_to_flow_down() {
    let chain = "A[Sow the seeds] --> B[Water daily] --> C[Thin the rows] --> D[Pull the weeds] --> \
        E[Harvest] --> F[Wash and pack] --> G[Sell at market] --> H[Count the takings]";
    assert_eq!(
        fitted(&format!("flowchart LR\n{chain}")),
        fitted(&format!("flowchart TD\n{chain}"))
    );
}

#[test]
fn a_wide_fork_wraps_to_further_rows() {
    let branches: String = (0..14).map(|it| format!("gateway --> service_{it}\n")).collect();
    let text = fitted(&format!("graph TD\n{branches}"));
    assert_eq!([text.matches("service_").count(), text.matches('▼').count()], [14, 14], "{text}");
}

#[test]
fn zones_and_unconnected_pieces_go_one_under_the_other() {
    let piece = |it| format!("top_{it} --> left_worker_{it} & right_worker_{it}\n");
    let zone = |it| format!("subgraph Zone{it}\n{}end\nhub --> top_{it}\n", piece(it));
    for body in [(0..5).map(piece).collect::<String>(), (0..5).map(zone).collect()] {
        assert_eq!(fitted(&format!("graph TD\n{body}")).matches("_worker_").count(), 10);
    }
}

#[test]
fn a_diagram_that_cannot_fit_is_drawn_and_says_how_wide_it_is() {
    let messages: String = (0..12).map(|it| format!("service{it}->>service0: go\n")).collect();
    let Typeset { cells, diagnostics, .. } = fence(&format!("sequenceDiagram\n{messages}"), 80);
    let [only] = &diagnostics[..] else { panic!("{diagnostics:?}") };
    let cause = format!("it takes {} columns, and has 80", cells.bounds().unwrap().width);
    assert_eq!((only.code, &only.cause), ("mermaid_too_wide", &Some(cause)));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn a_flowchart_keeps_its_boxes_and_heads_and_fits_or_says_that_it_does_not(
        edges in prop::collection::vec((0..14, 0..14, any::<bool>()), 1..16),
        zones in prop::collection::vec(0..6, 14),
        direction in "LR|TD|BT|RL",
        width in 20..80_usize,
    ) {
        let mut mermaid = format!("graph {direction}\n");
        for zone in 0..6 {
            let members = (0..14).filter(|node| zones[*node] == zone);
            let nodes: String = members.map(|node| format!("n{node}[Step number{node}]\n")).collect();
            mermaid += &if zone < 3 { format!("subgraph z{zone}\n{nodes}end\n") } else { nodes };
        }
        for (from, to, has_text) in &edges {
            mermaid += &format!("n{from} -->{} n{to}\n", if *has_text { "|yes|" } else { "" });
        }
        let Typeset { cells, diagnostics, .. } = fence(&mermaid, width);
        let text = text(&cells);
        let counts = [text.matches("number").count(), text.matches(['▲', '▼', '◄', '►']).count()];
        prop_assert_eq!(counts, [14, edges.len()], "{}", text);
        prop_assert_eq!(cells.bounds().unwrap().width > width as i64, !diagnostics.is_empty(), "{}", text);
    }
}
