//! ER diagrams, class diagrams and mindmaps.

use inkgate_diagram::{Diagram, ErrorLocation, Plan, Symbol, is_mermaid};
use inkgate_document::{Dash, Head};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::support::{block, end_label_faults, faults, plan, updated};

const FILES: [&str; 5] = [
    include_str!("../fixtures/er.mmd"),
    include_str!("../fixtures/class.mmd"),
    include_str!("../fixtures/library.mmd"),
    include_str!("../fixtures/orders.mmd"),
    include_str!("../fixtures/launch.mmd"),
];

fn texts(plan: &Plan) -> Vec<&str> {
    plan.blocks.iter().map(|block| &*block.label.text).collect()
}

fn rows<'a>(plan: &'a Plan, id: &str) -> Vec<&'a str> {
    block(plan, id).label.rows.0.lines().collect()
}

#[test]
fn each_file_is_drawn_cleanly_however_its_lines_end() {
    for file in FILES {
        let clean = plan(file);
        assert!(is_mermaid(file));
        assert_eq!([faults(&clean), end_label_faults(&clean)].concat(), [""; 0], "{file}");
        let other = plan(&format!("\u{feff}\n{}", file.replace('\n', "\r\n\r\n")));
        assert_eq!(format!("{other:?}"), format!("{clean:?}"));
    }
}

#[test]
fn an_entity_has_its_attributes_in_columns() {
    assert_eq!(rows(&plan(FILES[0]), "BED"), ["int\tid\tPK", "string\tcrop"]);
    let plan = plan(
        "erDiagram\nA[\"The **first**\"] { int id pk,fk \"a, b\" text `full name` }\nA\n{\n\
         decimal(6, 2) cost \"net\" %% aside\nMap~K, V~ pk\nstring? nick UK\nnameless\n}",
    );
    let expected = [
        "int\tid\tPK, FK\ta, b",
        "text\tfull name",
        "decimal(6, 2)\tcost\t\tnet",
        "Map<K, V>\tpk",
        "string?\tnick\tUK",
        "nameless",
    ];
    assert_eq!((texts(&plan), rows(&plan, "A")), (vec!["The first"], expected.to_vec()));
}

#[test]
fn a_relationship_has_a_cardinality_at_each_end() {
    use Head::{ExactlyOne, OneOrMany, ZeroOrMany, ZeroOrOne};
    for (written, heads, is_dashed) in [
        ("||--o{", [ExactlyOne, ZeroOrMany], false),
        (" }|..o| ", [OneOrMany, ZeroOrOne], true),
        (" o{ -- |{ ", [ZeroOrMany, OneOrMany], false),
        (" 1 to zero or more ", [ExactlyOne, ZeroOrMany], false),
        (" many(1) optionally to one or zero ", [OneOrMany, ZeroOrOne], true),
    ] {
        let plan = plan(&format!("erDiagram\nCLASS{written}one_off : is part of"));
        let wire = &plan.wires[0];
        assert_eq!((texts(&plan), &*wire.label.text), (vec!["CLASS", "one_off"], "is part of"));
        assert_eq!(
            (wire.tips.heads(), wire.label.look.dash.is_some()),
            (heads.map(Some), is_dashed)
        );
    }
    let one_line = plan("erDiagram A ||--|| B : x B ||--|| C : \"\" subgraph S [Sales]\nC\nend");
    assert_eq!((texts(&one_line), one_line.wires.len()), (vec!["A", "B", "C", "Sales"], 2));
    assert_eq!(block(&one_line, "C").zone, Some(3));
    let two = plan("erDiagram\nA ||--|| B : is #35;1; B ||--|| C : y %% aside");
    assert_eq!(Vec::from_iter(two.wires.iter().map(|it| &*it.label.text)), ["is #1", "y"]);
}

#[test]
fn a_class_has_its_attributes_over_its_methods() {
    assert_eq!(rows(&plan(FILES[1]), "Plant"), ["+water()"]);
    let plan = plan(
        "classDiagram\nclass Box~K, List~V~~ {\n<<service>>\n+get(K key)$ List~List~V~~\n~Set~a~ seen\n\
         run() void*\n}\nBox : +int size$\n<<final>> Box\nclass Link { +open() }\nLink --> Box",
    );
    let expected = [
        "~Set<a> seen",
        "{static} +int size",
        "---",
        "{static} +get(K key) : List<List<V>>",
        "{abstract} run() : void",
    ];
    assert_eq!(texts(&plan), ["«service»\n«final»\nBox<K, List<V>>", "Link"]);
    assert_eq!((rows(&plan, "Box"), rows(&plan, "Link")), (expected.to_vec(), vec!["+open()"]));
}

#[test]
fn a_relation_has_a_head_and_a_label_at_each_end() {
    use Head::{Diamond, HollowDiamond, HollowTriangle, Open};
    for (written, heads) in [
        ("<|--", [Some(HollowTriangle), None]),
        ("*-->", [Some(Diamond), Some(Open)]),
        ("..o", [None, Some(HollowDiamond)]),
        ("<|..|>", [Some(HollowTriangle); 2]),
        ("--", [None; 2]),
    ] {
        let plan = plan(&format!("classDiagram\n`a b` \"1\" {written} \"0..*\" owl : has: many"));
        let wire = &plan.wires[0];
        assert_eq!((texts(&plan), wire.tips.heads()), (vec!["a b", "owl"], heads));
        assert_eq!(
            (&*wire.label.text, &wire.label.ends),
            ("has: many", &["1", "0..*"].map(String::from))
        );
        assert_eq!(wire.label.look.dash, written.contains('.').then_some(Dash::Dashed));
    }
    assert_eq!(
        texts(&plan("classDiagram\nA--owl;B--O : x; C-->D")),
        ["A", "owl", "B", "O", "C", "D"]
    );
}

#[test]
fn namespaces_nest_and_each_lollipop_has_its_own_name() {
    let plan = plan(
        "classDiagram\nnamespace A.B[\"Inner\"] {\nclass A\nnote \"n\"\n}\nA --() bar\nbar ()-- A\n\
         click A href \"https://example.com\"",
    );
    assert_eq!(texts(&plan), ["A", "Inner", "A", "n", "bar", "bar"]);
    let zones: Vec<_> = plan.blocks.iter().map(|block| block.zone).collect();
    assert_eq!(zones, [None, Some(0), Some(1), Some(1), None, None]);
}

#[test]
fn a_mindmap_is_nested_by_indentation() {
    let plan = plan(
        "mindmap\nid[\"`**Root** on\ntwo lines`\"]\n    A\n    ::icon(fa fa-book)\n        id((B))\n      \
         f(x) is odd\n    :::large\n    A",
    );
    assert_eq!(texts(&plan), ["Root on\ntwo lines", "A", "B", "f(x) is odd", "A"]);
    let ends: Vec<_> = plan.wires.iter().map(|wire| wire.ends).collect();
    assert_eq!(
        (ends, plan.blocks[2].symbol),
        (vec![[0, 1], [1, 2], [1, 3], [0, 4]], Symbol::Circle)
    );
}

#[test]
fn a_mindmap_has_branches_on_both_sides_and_they_stay_there() {
    let sides = |plan: &Plan| {
        let x = |text| plan.blocks.iter().find(|it| it.label.text == text).unwrap().frame.x0;
        ["Product", "Marketing", "Support", "Risks"].map(|text| x(text) < x("Launch"))
    };
    let first = plan(FILES[4]);
    let grown = FILES[4].to_owned() + &"      More\n".repeat(9);
    assert_eq!(sides(&first), [false, false, true, true]);
    assert_ne!(sides(&plan(&grown)), sides(&first));
    assert_eq!(sides(&updated(&first, &grown)), sides(&first));
}

#[test]
fn a_fault_names_its_line_and_its_cause() {
    let many_rows = format!("erDiagram\nA {{{}}}", "int some_name ".repeat(10_000));
    for (text, line, cause) in [
        ("erDiagram\nA\nA --> B", 3, "in place of a relationship"),
        ("erDiagram\nA ||--o{", 2, "an entity's name"),
        ("erDiagram\nA {\nint id", 2, "no closing }"),
        ("erDiagram\nsubgraph S\nA", 2, "has no end"),
        (&many_rows, 2, "bytes in the rows"),
        ("classDiagram\nA => B", 2, "in place of a relation"),
        ("classDiagram\nA --> B C", 2, "found \"C\""),
        ("classDiagram\n\nclass A {\n+run()", 3, "no closing }"),
        ("classDiagram\nnamespace N {\nclass A", 2, "no closing }"),
        ("classDiagram\nclass A~T", 2, "no closing ~"),
        ("mindmap\n  A\n  B", 3, "one root"),
    ] {
        let error = Diagram::from_mermaid(text).unwrap_err();
        assert!(error.place == ErrorLocation::Line(line) && error.cause.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 60, ..Default::default() })]

    #[test]
    fn end_labels_meet_nothing(
        direction in select(&["TB", "LR", "BT", "RL"][..]),
        edges in prop::collection::vec((0..6, 0..6, select(&["\"1\" *-- \"0..*\"", "<|--", "--> \"many\""][..]), any::<bool>()), 1..9),
    ) {
        let line = |(from, to, relation, has_text)| format!("n{from} {relation} n{to}{}\n", if has_text { " : text" } else { "" });
        let text = format!("classDiagram\ndirection {direction}\nn0 : +run()\n{}", String::from_iter(edges.into_iter().map(line)));
        let plan = plan(&text);
        prop_assert_eq!([faults(&plan), end_label_faults(&plan)].concat(), [""; 0], "{}", text);
    }

    #[test]
    fn any_run_of_tokens_is_read_or_refused(
        header in select(&["erDiagram\n", "classDiagram\n", "mindmap\n"][..]),
        tokens in prop::collection::vec(select(&["A", "é", " ", "\n", "{", "}", "(", ")", "[", "]", "\"", "`", "~", ":", ":::", "||--o{", "<|--", "class ", "PK", ",", ";", "%%", "<<", ">>", "$"][..]), 0..14),
    ) {
        let text = header.to_owned() + &tokens.concat();
        match Diagram::from_mermaid(&text) {
            Ok(diagram) => prop_assert!(diagram.parts() > 0),
            Err(error) => prop_assert!(matches!(error.place, ErrorLocation::Line(line) if line <= text.lines().count()), "{error}"),
        }
    }
}
