//! Mermaid that is easy to misread.

use inkgate_color::Color;
use inkgate_diagram::{Diagram, Plan, Symbol, is_mermaid};

use crate::support::{block, plan};

fn messages(body: &str) -> Vec<String> {
    texts(plan(&format!("sequenceDiagram\n{body}")))
}

fn texts(plan: Plan) -> Vec<String> {
    plan.wires.into_iter().map(|wire| wire.label.text).collect()
}

fn label(node: &str) -> String {
    block(&plan(&format!("flowchart BR\nA{node}")), "A").label.text.clone()
}

#[test]
fn properties_are_read_as_yaml() {
    for (written, text) in [
        ("@{ label: 'one, two' }", "one, two"),
        ("@{ label: 'it''s } here', shape: rect }", "it's } here"),
        ("@{ label: \"say \\\"hi\\\", twice\" }", "say \"hi\", twice"),
        ("@{ shape: rect, label: one, two }", "one, two"),
        ("@{\n label: |\n  one, two\n  three: {x}\n shape: circle\n}", "one, two\nthree: {x}"),
        ("@{\n label: >-\n  one\n  two }", "one two"),
    ] {
        assert_eq!(label(written), text);
    }
    assert!(
        Diagram::from_mermaid("graph TD\nA@{ label: 'open }")
            .unwrap_err()
            .cause
            .contains("closing '")
    );
}

#[test]
fn markup_goes_and_words_in_angle_brackets_stay() {
    for (written, text) in [
        (r#"Say \"hello\" twice"#, "Say \"hello\" twice"),
        ("<table><tr><td>Beds</td><td>4</td></tr><tr><td>Pots</td></tr></table>", "Beds 4\nPots"),
        ("<b>Title<b><br>send <code> to <a>", "Title\nsend <code> to <a>"),
        ("$$x^2$$", "x²"),
        (r"is $$\frac{a+1}{\sqrt{\pi}} \le x_{i}$$", "is (a+1)/(√π) ≤ x_i"),
        ("$$ or $$$", "$$ or $$$"),
    ] {
        assert_eq!(label(&format!("[\"{written}\"]")), text);
    }
    assert_eq!(messages("A->>B: <p> \"x\"\nA->>B: \"<b>y</b>\""), ["<p> \"x\"", "\"y\""]);
}

#[test]
fn a_quoted_name_is_shown() {
    let plan = plan("sequenceDiagram\nparticipant \"Web App\" as W\nW->>B: x");
    assert_eq!(block(&plan, "W").label.text, "Web App");
}

#[test]
fn a_semicolon_ends_a_statement_unless_it_is_part_of_a_text() {
    assert_eq!(
        messages("A->>B: x; B-xA: y; par p; A-)B: z; and q; A--xB: w; end"),
        ["x", "y", "z", "w"]
    );
    assert_eq!(
        messages("A->>B: stop; and wait; B-xA: y; details follow"),
        ["stop; and wait", "y; details follow"]
    );
    let states = plan("stateDiagram\nA --> B; B --> C: go; on; C --> D: 50%% %% why");
    assert_eq!(texts(states), ["", "go; on", "50%%"]);
}

#[test]
fn a_composite_state_fits_on_one_line() {
    let plan = plan("stateDiagram-v2\nstate A { state B { C --> D: {x} } } state \"}\" as E { F }");
    let zone = |id| block(&plan, id).zone.map(|zone| &*plan.blocks[zone].label.text);
    assert_eq!(["A", "B", "D", "F"].map(zone), [None, Some("A"), Some("B"), Some("}")]);
    assert_eq!(texts(plan), ["{x}"]);
}

#[test]
fn numbers_have_decimals_and_go_on_while_they_are_off() {
    let body =
        "autonumber 1.5 0.1\nA->>B: a\nA->>B: b\nautonumber off\nA->>B: c\nautonumber\nA->>B: d";
    assert_eq!(messages(body), ["1.5. a", "1.6. b", "c", "1.8. d"]);
}

#[test]
fn the_word_of_a_block_needs_no_space() {
    let plan = plan("sequenceDiagram\nalt: full\nopt(x)\nA->>B: y\nend\nelse:\nloop-x->>B: z\nend");
    let tags = plan.blocks.iter().filter(|block| block.symbol == Symbol::Tag);
    assert_eq!(Vec::from_iter(tags.map(|it| &*it.label.text)), ["opt: (x)", "alt: full", "else"]);
    assert_eq!(block(&plan, "loop-x").symbol, Symbol::Box);
}

#[test]
fn an_activation_shows_in_each_branch_that_ends_it() {
    let is_active = |body: &str| {
        let plan = plan(&format!("sequenceDiagram\nA->>+B: ask\n{body}"));
        let senders = plan.wires[1..].iter().map(|wire| plan.blocks[wire.ends[0]].symbol);
        Vec::from_iter(senders.map(|symbol| symbol == Symbol::Activation))
    };
    let both = "alt\nB-->>-A: no\nelse\nB->>C: note\nB-->>-A: yes\nend\nB->>A: later";
    assert_eq!(is_active(both), [true, true, true, false]);
    assert_eq!(is_active(&format!("activate B\n{both}\ndeactivate B")), [true; 4]);
    assert_eq!(is_active("alt\nB-->>-A: no\nelse\nB->>A: x\nend"), [true, false]);
}

#[test]
fn messages_are_light_on_a_dark_block_only() {
    let plan = plan(
        "sequenceDiagram\nrect rgb(45, 60, 85)\nloop\nA->>B: in\nend\nrect white\nA->>B: on\nend\nend\n\
         rect rgba(0, 0, 255, .1)\nA->>B: tint\nend",
    );
    let colors = plan.wires.iter().map(|wire| wire.label.look.text.clone());
    assert_eq!(Vec::from_iter(colors), [Some(Color::PAPER), None, None]);
}

#[test]
fn prose_is_not_taken_for_a_chart() {
    assert!(
        ["pie title Pets\n\"Cats\" : 1", "timeline\n2020 : Moved", "gitGraph LR:\ncommit"]
            .into_iter()
            .all(is_mermaid)
    );
    for prose in
        ["pie is nice\n\"yes\"", "Timeline\nMay : sow", "timeline:\nMay : sow", "block\nthe road"]
    {
        assert!(!is_mermaid(prose), "{prose}");
    }
}
