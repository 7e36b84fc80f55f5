//! The `diagrams` of a state: each one's present Mermaid, and drawing that again.

use inkgate_board::journal_of;
use inkgate_document::{Geometry, Head, Id, Project, TextPart};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::rig::{Rig, arrow, code, rect};

fn board() -> Rig {
    Rig::granting(&["create", "editAll"])
}

fn draw(rig: &mut Rig, mermaid: &str) -> Value {
    let drawn = rig.call("draw_diagram", json!({ "id": "one", "mermaid": mermaid }));
    assert_eq!(code(&drawn), "ok", "{drawn}\n{mermaid}");
    drawn
}

fn node(drawn: &Value, id: &str) -> Id {
    drawn["nodes"][id].as_str().unwrap().into()
}

fn present(rig: &mut Rig) -> Option<String> {
    let state = rig.call("draw_get_state", json!({ "limit": 1 }));
    state["diagrams"][0]["mermaid"].as_str().map(str::to_owned)
}

fn set_text(rig: &mut Rig, id: &Id, text: &str) {
    rig.edit(|draft, _| {
        draft.update(id, |it| it.text_mut().into_iter().for_each(|it| *it = text.into()));
    });
}

/// The person draws a box, and an arrow to it.
fn add_box(rig: &mut Rig, from: &Id) {
    rig.draw([rect("box", 900, 700), arrow("link", from.as_str(), "box")]);
    set_text(rig, &"box".into(), "Cache");
}

#[test]
fn each_kind_reads_back_as_it_would_be_written() {
    let texts = [
        "---\ntitle: \"Shop\"\n---\nflowchart LR\n  web([Web])\n  subgraph core[\"Core (v2)\"]\n    api\n    \
         db[(Orders)]\n  end\n  web -->|HTTPS| api\n  api -.-> db\n  web ~~~ db\n  style api fill:#f9f",
        "sequenceDiagram\n  autonumber\n  actor U as User\n  participant S\n  U->>+S: log in\n  alt known\n    \
         S-->>-U: token\n  else\n    Note over U,S: refused\n  end\n  create participant M\n  S-)M: mail",
        "stateDiagram-v2\n  state \"At work\" as Busy {\n    Reading\n    [*] --> Reading\n  }\n  \
         note right of Idle : waits\n  [*] --> Idle\n  Idle --> Busy : go\n  Busy --> [*]",
        "erDiagram\n  direction LR\n  A[\"Bed\"]:::look1 {\n    int id PK, FK \"own\"\n    List~T~ `a b`\n  }\n  \
         \"B c\"\n  A ||..o{ \"B c\" : holds\n  classDef look1 fill:red",
        "classDiagram\n  namespace N {\n    class A~T~ {\n      <<interface>>\n      +int n$\n      \
         +run(x) List~T~*\n    }\n  }\n  class B\n  note for B \"why\"\n  A \"1\" <|..o \"*\" B : has\n  B --() Api",
        "mindmap\n  root((Plan))\n    One\n      [Two]\n      (\"a (b)\")\n    One",
    ];
    for text in texts {
        let mut rig = board();
        draw(&mut rig, text);
        rig.reload();
        assert_eq!(present(&mut rig).unwrap(), text);
    }
}

#[test]
fn the_diagrams_of_a_stored_file_read_back() {
    let project = Project::from_file(include_str!("../fixtures/project-2-diagrams.inkgate"));
    let mut rig = board();
    rig.set_journal(&journal_of(&project.unwrap()));
    rig.reload();
    let flowchart = "flowchart LR\n  subgraph z\n    direction TB\n    a@{ shape: text, label: \"A\" }\n  \
        end\n  b\n  z ---> b\n  a ~~~ b\n  style b fill:red";
    let sequence = "sequenceDiagram\n  box Team\n    actor U\n  end\n  loop\n    U->>+U: ask\n  end\n  \
        Note left of U: note";
    let texts = [("a", flowchart), ("b", sequence), ("c", "stateDiagram-v2\n  [*] --> A")];
    let listed = texts.map(|(id, mermaid)| json!({ "id": id, "mermaid": mermaid }));
    assert_eq!(rig.state()["diagrams"], json!(listed));
}

#[test]
fn of_two_equal_messages_the_one_that_was_reworded_keeps_its_words() {
    let mut rig = board();
    let drawn = draw(&mut rig, "sequenceDiagram\nA->>B: same\nA->>B: same");
    let first = drawn["created"].as_array().unwrap().iter().nth_back(1).unwrap();
    set_text(&mut rig, &first.as_str().unwrap().into(), "other");
    let text = present(&mut rig).unwrap();
    draw(&mut rig, &text);
    assert!(text.contains("other") && text.contains("same"));
    assert_eq!(present(&mut rig).unwrap(), text);
}

#[test]
fn ids_that_mermaid_cannot_read_still_find_their_nodes() {
    let mut rig = board();
    let nodes = json!([{ "id": "web app", "group": "end" }, { "id": "web_app" }]);
    let edges =
        json!([{ "from": "web app", "to": "web_app", "dash": "dotted", "arrowheads": "start" }]);
    rig.call("draw_diagram", json!({ "id": "one", "nodes": nodes, "edges": edges }));
    let text = present(&mut rig).unwrap();
    assert_eq!(draw(&mut rig, &text)["operationId"], Value::Null, "{text}");
}

#[test]
fn the_persons_changes_are_in_it() {
    let mut rig = board();
    let drawn = draw(&mut rig, "graph LR\na --> b --> c");
    set_text(&mut rig, &node(&drawn, "a"), "Say \"hi\"");
    rig.edit(|draft, _| draft.remove(&node(&drawn, "c")));
    add_box(&mut rig, &node(&drawn, "b"));
    rig.draw([rect("unjoined", 0, 900)]);
    let text = present(&mut rig).unwrap();
    let added = text.lines().last().unwrap().trim_start_matches("  b --> ");
    let expected = format!(
        "flowchart LR\n  a[\"Say #quot;hi#quot;\"]\n  b\n  {added}[Cache]\n  a --> b\n  b --> {added}"
    );
    assert_eq!(text, expected);
}

#[test]
fn what_the_person_added_is_neither_doubled_nor_moved_nor_deleted() {
    let mut rig = board();
    let drawn = draw(&mut rig, "graph LR\na --> b");
    add_box(&mut rig, &node(&drawn, "b"));
    let (text, place) =
        (present(&mut rig).unwrap(), rig.object("box").geometry.as_shape().unwrap().frame());
    assert_eq!(draw(&mut rig, &text)["operationId"], Value::Null);

    let added = text.rsplit(' ').next().unwrap();
    let drawn = draw(&mut rig, &format!("{}\na --> {added}", text.replace("Cache", "Redis")));
    assert_eq!(
        (drawn["created"].as_array().unwrap().len(), node(&drawn, added)),
        (1, "box".into())
    );
    let shape = rig.object("box").geometry.as_shape().unwrap();
    assert_eq!((shape.frame(), &*shape.text), (place, "Redis"));
    draw(&mut rig, "graph LR\na --> b");
    assert!(rig.stack().contains(&"box") && rig.stack().contains(&"link"));
}

#[test]
fn a_diagram_is_listed_only_to_a_grant_that_shows_it_whole() {
    let mut rig = board();
    let drawn = draw(&mut rig, "graph LR\na\nb");
    let [a, b] = ["a", "b"].map(|id| node(&drawn, id));
    for (client, selected, count) in
        [("none", &[][..], 0), ("part", &[a.as_str()], 0), ("all", &[a.as_str(), b.as_str()], 1)]
    {
        rig.select(selected);
        rig.allow(client, &["editSelected"]);
        let state = rig.call_as(client, "draw_get_state", "{}");
        assert_eq!(state["diagrams"].as_array().unwrap().len(), count, "{client}");
        let copy = rig.call_as(client, "file_export", json!({ "file": "a.svg" }));
        assert_eq!(copy["project"].as_str().unwrap().contains("drawn"), count == 1, "{client}");
    }
}

#[test]
fn a_hidden_part_reads_as_a_deleted_one() {
    let [hidden, deleted] = [true, false].map(|hides| {
        let mut rig = board();
        let drawn = draw(&mut rig, "graph LR\nsubgraph SECRET\na --> b[SECRET]\nend");
        rig.allow("reader", &["canvasRead"]);
        for id in ["SECRET", "b"].map(|id| node(&drawn, id)) {
            rig.edit(|draft, _| {
                if hides { draft.update(&id, |it| it.visible = false) } else { draft.remove(&id) }
            });
        }
        let copy = rig.call_as("reader", "file_export", json!({ "file": "a.svg" }));
        assert!(!copy.to_string().contains("SECRET"), "{copy}");
        rig.call_as("reader", "draw_get_state", "{}")["diagrams"].take()
    });
    assert_eq!((&hidden, &hidden[0]["mermaid"]), (&deleted, &json!("flowchart LR\n  a")));
}

#[test]
fn an_exported_record_is_not_bound_to_a_hidden_object() {
    let mut rig = board();
    let hidden = node(&draw(&mut rig, "graph LR\na --> layoffs"), "layoffs");
    rig.allow("reader", &["canvasRead"]);
    rig.edit(|draft, _| draft.update(&hidden, |it| it.visible = false));
    let copy = rig.call_as("reader", "file_export", json!({ "file": "a.svg" }));
    let file = copy["project"].as_str().unwrap();
    let project = Project::from_file(file).unwrap();
    let arrow = project.first_page().objects().find(|it| it.geometry.as_connector().is_some());
    assert_eq!(arrow.unwrap().drawn.as_ref().unwrap().object.bindings().count(), 1);
    assert!(!file.contains(&format!("\"{hidden}\"")), "{file}");
}

#[test]
fn a_long_diagram_waits_for_a_call_with_a_limit() {
    let mut rig = board();
    let nodes = (0..20).map(|number| format!("n{number}[{}]", "word ".repeat(300)));
    draw(&mut rig, &format!("graph TD\n{}", Vec::from_iter(nodes).join("\n")));
    let state = rig.state();
    assert_eq!(state["diagrams"], json!([{ "id": "one", "mermaid": null }]));
    assert!(state["hint"].as_str().unwrap().contains("limit") && present(&mut rig).is_some());
}

#[test]
fn an_update_keeps_the_rows_and_heads_that_only_the_person_changed() {
    let mut rig = board();
    let text = "classDiagram\nA : one\nB : one\nA \"1\" *--> \"2\" B";
    let drawn = draw(&mut rig, text);
    let line: Id = drawn["created"][2].as_str().unwrap().into();
    let [a, b] = ["A", "B"].map(|id| node(&drawn, id));
    for (id, part) in [(&a, TextPart::Rows), (&b, TextPart::Rows), (&line, TextPart::From)] {
        rig.change(id.as_str(), |it| *it.text_part_mut(part).unwrap() = "mine".into());
    }
    rig.change(line.as_str(), |it| {
        if let Geometry::Connector(connector) = &mut it.geometry {
            connector.set_heads([Some(Head::HollowDiamond), Some(Head::Open)]);
        }
    });
    assert!(present(&mut rig).unwrap().ends_with("A \"mine\" o--> \"2\" B"));
    let again = draw(&mut rig, &text.replace("B : one", "B : two").replace("> \"2\"", "|> \"3\""));
    assert_eq!(again["created"], json!([]));
    let expected = "classDiagram\n  class A {\n    mine\n  }\n  class B {\n    two\n  }\n  A \"mine\" o--|> \"3\" B";
    assert_eq!(present(&mut rig).unwrap(), expected);
}

#[test]
fn lists_with_rows_read_back_as_the_kind_that_can_say_them() {
    for (shape, head, start) in [
        ("rect", "zeroOrMany", "erDiagram"),
        ("rect", "diamond", "classDiagram"),
        ("cylinder", "zeroOrMany", "flowchart"),
    ] {
        let mut rig = board();
        let nodes = json!([{ "id": "a", "rows": ["id: int", "---", "name"] }, { "id": "b", "shape": shape }]);
        let edges = json!([{ "from": "a", "to": "b", "fromHead": head, "toHead": head }]);
        let drawn =
            rig.call("draw_diagram", json!({ "id": "one", "nodes": nodes, "edges": edges }));
        let ids = || drawn["created"].as_array().unwrap().iter().map(|id| id.as_str().unwrap());
        let before: Vec<_> = ids().map(|id| rig.object(id).geometry.clone()).collect();
        let text = present(&mut rig).unwrap();
        assert!(text.starts_with(start) && text.contains("name"), "{text}");
        draw(&mut rig, &text);
        assert_eq!(
            Vec::from_iter(ids().map(|id| rig.object(id).geometry.clone())),
            before,
            "{text}"
        );
    }
    let nodes = json!([{ "id": "a", "shape": "ellipse", "rows": ["id"] }]);
    let refused = board().call("draw_diagram", json!({ "nodes": nodes }));
    assert!(code(&refused) == "invalid_input" && refused.to_string().contains("/nodes/0/rows"));
}

#[test]
fn replaced_or_hidden_rows_labels_and_topics_leave_no_trace() {
    for (text, part) in [
        ("erDiagram\nA { SECRET SECRET }", TextPart::Rows),
        ("classDiagram\nA \"SECRET\" --> B", TextPart::From),
        ("classDiagram\nA --> \"SECRET\" B", TextPart::To),
        ("mindmap\nRoot\n SECRET", TextPart::Main),
    ] {
        for hides in [true, false] {
            let mut rig = board();
            draw(&mut rig, text);
            let mut objects = rig.project().first_page().objects();
            let id =
                objects.find(|it| it.texts().any(|it| it.contains("SECRET"))).unwrap().id.clone();
            drop(objects);
            rig.allow("reader", &["canvasRead"]);
            rig.change(id.as_str(), |it| match hides {
                true => it.visible = false,
                false => *it.text_part_mut(part).unwrap() = "other".into(),
            });
            let copy = rig.call_as("reader", "file_export", json!({ "file": "a.svg" }));
            let seen = format!("{copy}{}", rig.call_as("reader", "draw_get_state", "{}"));
            assert!(!seen.contains("SECRET") && seen.contains("other") != hides, "{seen}");
        }
    }
}

/// Text that Mermaid could take for markup.
fn words() -> impl Strategy<Value = String> {
    let pieces = [
        "a", "end", " b", "\"", "#", ";", "&", "<b>", "<", "**", "`", "\\n", "\n", "|", "]", ")",
        "}", "%%", ":", "'", "-->", "#quot;", "&amp;", "wrap:", "loop ", "1. ", "é", "red ",
    ];
    vec(select(pieces.to_vec()), 1..5).prop_map(|pieces| pieces.concat())
}

/// Statements with `A` and `B` for ids, between a header and the `end` of each block that is open.
fn diagram(
    header: &'static str,
    statements: &'static [&str],
    opens: &'static [&str],
    end: &'static str,
) -> impl Strategy<Value = String> {
    let all = [statements, statements, opens, &[end, end]].concat();
    vec((select(all), 0..6, 0..6), 1..12).prop_map(move |lines| {
        let (mut text, mut depth) = (header.to_owned(), 0);
        for (number, (line, one, other)) in lines.into_iter().enumerate() {
            let is_divider = ["--", "else more", "direction LR"].contains(&line);
            if depth > 0 || (line != end && !is_divider) {
                depth += usize::from(opens.contains(&line));
                depth -= usize::from(line == end);
                let line = line.replace('A', &format!("n{one}")).replace('B', &format!("n{other}"));
                text = format!("{text}\n{}", line.replace('Z', &format!("z{number}")));
            }
        }
        text + &format!("\n{end}").repeat(depth)
    })
}

fn any_diagram() -> impl Strategy<Value = String> {
    let flowchart = &[
        "A --> B",
        "A -->|text| B",
        "A -.- B",
        "A <===> B",
        "A --o B",
        "A ~~~ B",
        "A ---> B & z0",
        "A((round))",
        "A{choice}",
        "A@{ shape: doc }",
        "A@{ shape: fork }",
        "A[<b>bold</b>]",
        "style A fill:red,font-size:20px",
        "linkStyle 0 stroke:blue,stroke-dasharray:2",
        "direction LR",
    ];
    let sequence = &[
        "A->>B: text",
        "A-->>+B: on",
        "A-x-B: off",
        "A<<->>B: <i>both</i>",
        "A-)B:",
        "Note over A,B: note",
        "Note left of A: note",
        "activate A",
        "deactivate A",
        "actor A as Name",
        "autonumber",
        "else more",
        "create participant Z\nA->>Z: new",
        "destroy B\nA->>B: bye",
        "box red Team\nparticipant Z\nend",
    ];
    let state = &[
        "A --> B",
        "A --> B : text",
        "[*] --> A",
        "A --> [*]",
        "A : words",
        "state A <<choice>>",
        "z0 --> A",
        "note left of A : note",
        "style A fill:red",
        "--",
        "direction LR",
    ];
    let er = &[
        "A ||--o{ B : text",
        "A }|..o| B : \"two words\"",
        "A { int id PK \"own\" }",
        "A[Name]",
        "style A fill:red",
        "direction LR",
    ];
    let class = &[
        "A <|-- B",
        "A \"1\" *..> \"many\" B : text",
        "A --() Z",
        "A : +run(x) List~T~",
        "A : int count$",
        "class A~T~ <<service>>",
        "note for A \"note\"",
        "style A fill:red",
    ];
    let mindmap = &[" A", "  A", "   A[Box]", " ((A))", "  Z{{two words}}"];
    prop_oneof![
        diagram("erDiagram\nn0", er, &["subgraph Z"], "end"),
        diagram("classDiagram\nclass n0", class, &["namespace Z {", "namespace outer.Z {"], "}"),
        diagram("mindmap\nroot", mindmap, &[], "%%"),
        diagram(
            "---\ntitle: Title\n---\ngraph RL\nn0",
            flowchart,
            &["subgraph Z", "subgraph Z with spaces"],
            "end"
        ),
        diagram(
            "sequenceDiagram\nparticipant n0",
            sequence,
            &["alt first", "loop", "rect rgb(1, 2, 3)"],
            "end"
        ),
        diagram("stateDiagram-v2\nn0", state, &["state Z {", "state \"Title\" as Z {"], "}"),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn drawing_the_present_mermaid_changes_nothing(given in any_diagram()) {
        let mut rig = board();
        draw(&mut rig, &given);
        let text = present(&mut rig).unwrap();
        let drawn = draw(&mut rig, &text);
        prop_assert!(drawn["operationId"].is_null(), "{given}\n\n{text}\n{drawn}");
    }

    #[test]
    fn after_the_persons_edits_it_reads_back_the_same_once_drawn(
        given in any_diagram(),
        edits in vec((any::<Index>(), proptest::option::weighted(0.7, words())), 1..4),
    ) {
        let mut rig = board();
        draw(&mut rig, &given);
        let ids: Vec<_> = rig.stack().into_iter().map(Id::from).collect();
        for (index, text) in edits {
            match text {
                Some(text) => set_text(&mut rig, index.get(&ids), &text),
                None => rig.edit(|draft, _| draft.remove(index.get(&ids))),
            }
        }
        if let Some(text) = present(&mut rig) {
            draw(&mut rig, &text);
            prop_assert_eq!(present(&mut rig).unwrap(), text);
        }
    }

    #[test]
    fn any_label_comes_back_as_the_same_text(text in words()) {
        let plain: Vec<_> = text.trim().lines().map(|it| Vec::from_iter(it.split_whitespace()).join(" ")).collect();
        for given in ["graph TD\na[x] -->|x| b@{ shape: doc, label: x }", "stateDiagram\na : x\na --> a : x", "sequenceDiagram\nactor a as x\na->>a: x",
            "erDiagram\na[x] ||--|| b : x", "classDiagram\nclass a[x]\na --> a : x", "mindmap\nx\n x"] {
            let (mut rig, mut fresh) = (board(), board());
            draw(&mut rig, given);
            let texts = |rig: &Rig| Vec::from_iter(rig.stack().iter().map(|id| rig.object(id).text().map(str::to_owned)));
            let labelled: Vec<_> = rig.stack().into_iter().filter(|id| rig.object(id).text() == Some("x")).map(Id::from).collect();
            labelled.iter().for_each(|id| set_text(&mut rig, id, &plain.join("\n")));
            let written = present(&mut rig).unwrap();
            draw(&mut fresh, &written);
            prop_assert_eq!(texts(&fresh), texts(&rig), "{}", written);
        }
    }
}

#[test]
fn an_arrow_that_points_back_reads_back_reversed_and_is_not_redrawn() {
    let mut rig = board();
    let first = "flowchart LR\na <-.-|x| b\nb --> a\nb <--- c";
    draw(&mut rig, first);
    let text = present(&mut rig).unwrap();
    assert!(text.ends_with("b -.->|x| a\n  b --> a\n  c --> b"), "{text}");
    for again in [&*text, first] {
        assert_eq!(draw(&mut rig, again)["operationId"], Value::Null, "{again}");
    }
}
