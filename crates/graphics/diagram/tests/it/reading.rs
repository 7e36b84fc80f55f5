//! What Mermaid means.

use inkgate_diagram::{Diagram, ErrorLocation, Key, Plan, Symbol, is_mermaid};
use inkgate_document::{Arrowheads, Dash, Form, Head};

use crate::support::{block, plan};

/// Each line as "from>to text".
fn links(plan: &Plan) -> Vec<String> {
    let name = |end: usize| match &plan.blocks[plan.blocks[end].group.unwrap_or(end)].key {
        Key::Given(name) | Key::Made(name) => name.trim(),
    };
    let lines = plan
        .wires
        .iter()
        .map(|it| format!("{}>{} {}", name(it.ends[0]), name(it.ends[1]), it.label.text));
    lines.map(|line| line.trim().to_owned()).collect()
}

fn flow(body: &str) -> Plan {
    plan(&format!("flowchart TD\n{body}"))
}

#[test]
fn text_as_people_save_it_reads_the_same() {
    let clean = "graph LR\nA[One] --> B\nB -->|two| C";
    for saved in [
        format!("\u{feff}{}\r\n", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        format!("\n\n```mermaid\n{clean}\n```\nwords after it"),
        format!("---\nconfig:\n  theme: dark\n---\n%%{{init: {{\n'a': 1}}}}%%\n%% note\n{clean} %% why"),
        "Graph lr;A[One]-->B;B-- two -->C;".to_owned(),
        "graph LR\n\taccTitle: t\n\taccDescr {\n two\n lines }\n A[One]\n --> B -->|two|\n C\n click A call f()".to_owned(),
    ] {
        assert_eq!(format!("{:?}", plan(&saved)), format!("{:?}", plan(clean)), "{saved}");
    }
}

#[test]
fn a_fault_has_its_line_and_cause() {
    for (text, line, cause) in [
        ("", 1, "no diagram"),
        ("\npie title Pets", 2, "pie is not drawn"),
        ("A --> B", 1, "starts with flowchart"),
        ("graph XY\nA", 1, "direction is TB"),
        ("graph TD", 1, "no nodes"),
        ("```mermaid\n%% c\ngraph TD\nA[open --> B\nB[x]\n```", 4, "no closing ]"),
        ("graph TD\r\nA --> B\r\nB -->\r\n", 3, "needs a node"),
        ("graph TD\nA -> B", 2, "a link such as -->"),
        ("graph TD\nA -- text B\nB --> C", 2, "has no end"),
        ("graph TD\nA -->|text B\nB -->|x| C", 2, "no closing |"),
        ("graph TD\nmy node --> B", 2, "no spaces"),
        ("graph TD\nA\nsubgraph one\nB", 3, "subgraph one has no end"),
        ("graph TD\nsubgraph a[\"open\nB\nend", 2, "a subgraph is written"),
        ("graph TD\nA\nend", 3, "closes no subgraph"),
        ("sequenceDiagram\nA->>B: hi\nA=>B: hi", 3, "in place of a message"),
        ("sequenceDiagram\nloop x\nA->>B: hi", 2, "loop has no end"),
        ("sequenceDiagram\nA->>: hi", 2, "name is missing"),
        ("sequenceDiagram\nelse", 2, "inside an alt"),
        ("stateDiagram-v2\nA -> B", 2, "in place of a state"),
        ("stateDiagram-v2\nstate A {\nB", 2, "no closing }"),
        ("stateDiagram-v2\nA\nnote left of A\nwords", 3, "no end note"),
    ] {
        let error = Diagram::from_mermaid(text).unwrap_err();
        assert!(
            error.place == ErrorLocation::Line(line) && error.cause.contains(cause),
            "{text}\n{error}"
        );
    }
}

#[test]
fn sizes_are_bounded() {
    let list =
        |name: &str, count| Vec::from_iter((0..count).map(|it| format!("{name}{it}"))).join(" & ");
    for (body, what) in [
        (list("n", 5_001), "5000 nodes"),
        (format!("{} --> {}", list("a", 2_000), list("b", 2_000)), "10000 edges"),
        ((0..40).map(|it| format!("subgraph z{it}\n")).collect(), "32 groups"),
        (format!("A[{}]", "x".repeat(2_001)), "2000 characters"),
        ("A\n".repeat(600_000), "1048576 bytes"),
    ] {
        let error = Diagram::from_mermaid(&format!("graph TD\n{body}")).unwrap_err();
        assert!(error.is_too_large && error.cause.contains(what), "{error}");
    }
}

#[test]
fn brackets_give_the_shape() {
    for (written, symbol) in [
        ("[t]", Symbol::Box),
        ("(t)", Symbol::Rounded),
        ("([t])", Symbol::Stadium),
        ("((\"t\"))", Symbol::Circle),
        ("{t}", Symbol::Diamond),
        ("{{t}}", Symbol::Form(Form::Hexagon)),
        ("[(t)]", Symbol::Form(Form::Cylinder)),
        ("[/t\\]", Symbol::Form(Form::Trapezoid)),
        (">t]", Symbol::Form(Form::Flag)),
        ("@{ shape: db, label: \"t\" }", Symbol::Form(Form::Cylinder)),
    ] {
        let plan = flow(&format!("A --> B\nA{written}"));
        assert_eq!(
            (block(&plan, "A").symbol, &*block(&plan, "A").label.text),
            (symbol, "t"),
            "{written}"
        );
    }
}

#[test]
fn a_label_is_its_plain_words() {
    for (written, text) in [
        ("\"a ] b\"", "a ] b"),
        ("call(x) on items[0]", "call(x) on items[0]"),
        ("/api/users", "/api/users"),
        ("one<br/>two\\nthree", "one\ntwo\nthree"),
        ("\"`**bold** and _not_\n  1. more`\"", "bold and not\n1. more"),
        ("\"<b>Vec<T></b> <script>\"", "Vec<T> <script>"),
        ("\"#quot;a#quot; &amp; #9829; &#x41; C#;\"", "\"a\" & ♥ A C#;"),
        ("fa:fa-car Car", "Car"),
        ("C:\\new", "C:\\new"),
    ] {
        assert_eq!(block(&flow(&format!("A[{written}]")), "A").label.text, text);
    }
}

#[test]
fn links_have_their_ends_text_and_line() {
    let plan = flow(
        "a-1 & b.2 --> c --ok--> d\nd -. \"x --> y\" .-> e <==>|both| f --x g ~~~ h\nh e1@--- i\ne1@{ animate: true }",
    );
    assert_eq!(links(&plan), ["a-1>c", "b.2>c", "c>d ok", "d>e x --> y", "e>f both", "f>g", "h>i"]);
    let [.., dotted, thick, crossed, plain] = &plan.wires[..] else { panic!() };
    assert_eq!((dotted.label.look.dash, thick.label.look.width), (Some(Dash::Dashed), Some(3.0)));
    assert_eq!(
        (thick.tips.at, crossed.tips.head, plain.tips.at),
        (Arrowheads::Both, Head::Cross, Arrowheads::None)
    );
    assert_eq!(plan.blocks.len(), 9);
}

#[test]
fn a_style_wins_over_a_class_and_a_class_over_the_default() {
    let plan = flow(
        "style a fill:rgb(1, 2, 3)\na:::warm --> b --> c\nclass b warm\nclassDef warm fill:red,color:#fff;\n\
         classDef default fill:blue,stroke-width:4px\nlinkStyle 1 stroke:green",
    );
    let fill = |id| block(&plan, id).label.look.fill.clone().unwrap().0.unwrap().to_string();
    assert_eq!(["a", "b", "c"].map(fill), ["rgb(1, 2, 3)", "red", "blue"]);
    assert_eq!(block(&plan, "a").label.look.width, Some(4.0));
    assert_eq!(
        Vec::from_iter(plan.wires.iter().map(|it| it.label.look.stroke.is_some())),
        [false, true]
    );
}

#[test]
fn a_node_lies_in_the_first_subgraph_to_end_that_names_it() {
    let plan = flow(
        "a --> inner\nsubgraph \"Outer zone\"\na --> b\nsubgraph inner [In]\nb\nend\nend\nsubgraph late\na\nend",
    );
    let zone = |id| block(&plan, id).zone.map(|zone| &*plan.blocks[zone].label.text);
    assert_eq!(["a", "b", "inner"].map(zone), [Some("Outer zone"), Some("In"), Some("Outer zone")]);
}

#[test]
fn each_composite_state_has_its_own_start() {
    let plan = plan(
        "stateDiagram\n[*] --> A: go: now\nA : first\nA : second\nstate B {\n[*] --> C\n}\nA --> B\nB --> [*]",
    );
    assert_eq!(links(&plan), ["start>A go: now", "B 1 start>C", "A>B", "B>end"]);
    assert_eq!(block(&plan, "A").label.text, "first\nsecond");
}

#[test]
fn messages_keep_their_order_numbers_and_whole_text() {
    let plan = plan(
        "sequenceDiagram\nautonumber 10 5\nparticipant my-xyz as Mine\nmy-xyz-->>Web App: a; b: c#59;\nWeb App-xmy-xyz: no; Web App->>Web App: again",
    );
    assert_eq!(
        links(&plan),
        ["my-xyz>Web App 10. a; b: c;", "Web App>my-xyz 15. no", "Web App>Web App 20. again"]
    );
    assert!(plan.wires.is_sorted_by(|one, other| one.points[0].y < other.points[0].y));
}

#[test]
fn only_a_diagram_is_taken_for_one() {
    assert!(
        ["graph TD;A-->B", "```mermaid\nsequenceDiagram\nA->>B: x\n```", "flowchart LR\nA[ -->"]
            .into_iter()
            .all(is_mermaid)
    );
    assert!(
        !["graph theory is\nfun", "graph\npaper", "flowchart", "# Title\ngraph TD\nA"]
            .into_iter()
            .any(is_mermaid)
    );
}
