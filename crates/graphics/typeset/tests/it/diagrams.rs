use inkgate_cells::{CellPoint, Grid};
use inkgate_typeset::{Format, Typeset};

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
        let Typeset { cells, diagnostics, .. } = fence(mermaid, 80);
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
