//! Exports to draw.io, Excalidraw and Mermaid.

use inkgate_document::{Draft, Geometry, Head, Object, Project};
use inkgate_interchange::{Export, ExportFormat, Imported};
use serde_json::{Value, json};

use crate::drawio::{TWO_BOXES, links, model, vertex};
use crate::support::{export, flag_file, fonts, look, objects, open, words};

const EDITORS: [ExportFormat; 2] = [ExportFormat::Drawio, ExportFormat::Excalidraw];
const SHOP: &str = "flowchart LR\nweb([Web]) -->|order| api{Valid?} -.-> db[(Orders)]\napi --> log[/Log/]\nweb --> web";

fn text(project: &Project, format: ExportFormat) -> String {
    String::from_utf8(export(project, format)).unwrap()
}

fn reopened(project: &Project, format: ExportFormat) -> Imported {
    open(&format!("a.{}", format.extension()), export(project, format))
}

fn board(objects: Value) -> Project {
    let (mut project, fonts) = (Project::freeform("Private title"), fonts());
    let mut draft = Draft::new(&project, &fonts);
    for object in serde_json::from_value::<Vec<Object>>(objects).unwrap() {
        draft.insert(project.first_page().id(), object);
    }
    project.apply(draft.finish()).unwrap();
    project
}

fn shape(id: &str, text: &str, x: i32) -> Value {
    json!({ "id": id, "type": "rect", "geometry": { "x": x, "y": 0, "width": 200, "height": 80, "text": text } })
}

#[test]
fn a_diagram_comes_back_from_either_editor_with_its_words_bindings_and_lines() {
    let original = open("shop.mmd", SHOP);
    let lengths = |imported: &Imported| -> Vec<f64> {
        let lines = objects(imported).into_iter().filter_map(|it| it.geometry.as_connector());
        lines.map(|line| kurbo::Shape::perimeter(&line.course.0, 0.1)).collect()
    };
    for format in EDITORS {
        let again = reopened(&original.project, format);
        assert_eq!(
            (words(&again), links(&again)),
            (words(&original), links(&original)),
            "{format:?}"
        );
        for (now, before) in lengths(&again).into_iter().zip(lengths(&original)) {
            assert!((now - before).abs() < 12.0, "{format:?}: {now} for {before}");
        }
    }
}

#[test]
fn pictures_and_paths_come_back_looking_the_same() {
    let stroke = board(json!([{
        "id": "a", "type": "path", "transform": { "rotation": 90, "scale": 2 }, "style": { "fill": "red", "stroke": "none" },
        "geometry": { "commands": [["M", 0, 0], ["L", 40, 0], ["L", 0, 20], ["Z"]] },
    }]));
    for project in [open("a.png", flag_file(image::ImageFormat::Png)).project, stroke] {
        for format in EDITORS {
            let (now, before) = (look(&reopened(&project, format).project), look(&project));
            assert!(
                now.width().abs_diff(before.width()) <= 2
                    && now.height().abs_diff(before.height()) <= 2
            );
            for (x, y) in [(6, 6), (34, 10), (34, 16)] {
                assert_eq!(now[(x, y)], before[(x, y)], "{format:?}");
            }
        }
    }
}

#[test]
fn rows_end_labels_and_heads_come_back() {
    let mut table = shape("a", "Order", 0);
    table["geometry"]["rows"] = json!(["id\tint", "---", "total()"]);
    let line = json!({ "from": { "id": "a" }, "to": { "id": "b" }, "fromHead": "hollowDiamond", "toHead": "oneOrMany", "toText": "1..*" });
    let project = board(
        json!([table, shape("b", "Item", 400), { "id": "c", "type": "connector", "geometry": line }]),
    );
    let heads = |project: &Project| {
        project.objects().find_map(|it| it.object.geometry.as_connector()).unwrap().heads()
    };
    for format in EDITORS {
        let again = reopened(&project, format);
        let texts: Vec<_> = objects(&again).into_iter().flat_map(Object::texts).collect();
        let rows: &[&str] = match format {
            ExportFormat::Drawio => &["id\tint\n---\ntotal()"],
            _ => &["id", "int", "total()"],
        };
        assert_eq!(texts, [&["Order"], rows, &["Item", "1..*"]].concat(), "{format:?}");
        assert_eq!(heads(&again.project), heads(&project));
    }
}

#[test]
fn cardinalities_come_back_from_excalidraw_unless_they_were_changed_there() {
    let heads = |imported: &Imported| crate::drawio::connector(imported).heads();
    let original = open("a.mmd", "erDiagram\nA |o--o{ B : has");
    let export = Export::of(&original.project, original.project.first_page());
    let exported = export.write(ExportFormat::Excalidraw, &fonts()).unwrap();
    for note in [r#""zero or one" as a circle"#, r#""zero or many" as "many""#] {
        assert!(exported.notes.iter().any(|it| it.contains(note)), "{:?}", exported.notes);
    }
    let file = String::from_utf8(exported.file).unwrap();
    for (from, to, expected) in [
        ("", "", [Head::ZeroOrOne, Head::ZeroOrMany]),
        ("crowfoot_many", "triangle", [Head::ZeroOrOne, Head::Triangle]),
        ("zeroOrMany", "unknown", [Head::HollowDot, Head::Many]),
    ] {
        assert_eq!(heads(&open("a.excalidraw", file.replace(from, to))), expected.map(Some));
    }
}

#[test]
fn an_object_between_the_members_of_a_group_stays_between_them_in_draw_io() {
    let mut shapes = ["back", "middle", "front"].map(|text| shape(text, text, 0));
    [shapes[0]["groupId"], shapes[2]["groupId"]] = [json!("pair"), json!("pair")];
    let again = reopened(&board(json!(shapes)), ExportFormat::Drawio);
    assert_eq!(words(&again), ["back", "middle", "front"]);
}

#[test]
fn words_stay_text() {
    let typed = "<b>\"a\" & b;\nc=d</b>";
    let project = board(json!([shape("\"><x", &format!("{typed}\u{7}"), 0)]));
    for format in [ExportFormat::Drawio, ExportFormat::Excalidraw, ExportFormat::Mermaid] {
        assert_eq!(
            words(&reopened(&project, format))[0].trim_end_matches('\u{7}'),
            typed,
            "{format:?}"
        );
    }
}

#[test]
fn no_export_has_ids_names_hidden_objects_replies_or_the_words_of_a_page() {
    let (mut named, mut hidden) =
        (shape("Private id", "Shown", 0), shape("hidden", "Private words", 400));
    (named["label"], named["groupId"], hidden["visible"]) =
        ("Private name".into(), "Private group".into(), false.into());
    named["anchor"] = json!({ "selector": "#Private", "quote": "Private quote" });
    let marker = |id, note, resolved| json!({ "id": id, "type": "marker", "geometry": { "x": 0, "y": 200, "number": 1, "note": note, "resolved": resolved, "thread": [{ "text": "Private reply" }] } });
    let arrow = json!({ "id": "Private arrow", "type": "connector", "geometry": { "from": { "id": "Private id" }, "to": { "id": "hidden" } } });
    let project = board(json!([
        named,
        hidden,
        arrow,
        marker("one", "Open note", false),
        marker("two", "Private note", true)
    ]));
    for format in [ExportFormat::Drawio, ExportFormat::Excalidraw, ExportFormat::Mermaid] {
        let file = text(&project, format);
        assert!(
            file.contains("Shown") && !file.contains("Private") && !file.contains("hidden"),
            "{file}"
        );
    }
    assert!(EDITORS.iter().all(|format| text(&project, *format).contains("Open note")));
}

#[test]
fn no_export_has_words_that_were_replaced() {
    for mermaid in [
        "flowchart\nAcme --> Billing",
        "sequenceDiagram\nAcme->>Billing: pay",
        "classDiagram\nAcme <|-- Billing",
        "erDiagram\nAcme ||--o{ Billing : pays",
        "mindmap\nAcme\n  Billing",
        "stateDiagram\n[*] --> Acme\nAcme --> Billing",
    ] {
        let (mut project, fonts) = (open("a.mmd", mermaid).project, fonts());
        let mut draft = Draft::new(&project, &fonts);
        for placed in project.objects().filter(|it| it.object.text() == Some("Acme")) {
            draft.update(&placed.object.id, |it| *it.text_mut().unwrap() = "Client".into());
        }
        project.apply(draft.finish()).unwrap();
        for format in [ExportFormat::Drawio, ExportFormat::Excalidraw, ExportFormat::Mermaid] {
            let file = text(&project, format);
            assert!(
                file.contains("Client") && file.contains("Billing") && !file.contains("Acme"),
                "{file}"
            );
        }
    }
}

#[test]
fn a_diagram_is_exported_as_its_own_mermaid_and_the_rest_is_counted() {
    let (mut project, fonts) = (open("a.mmd", "sequenceDiagram\nA->>B: hello").project, fonts());
    let mut draft = Draft::new(&project, &fonts);
    let other = inkgate_document::Shape::new(kurbo::Rect::new(900.0, 0.0, 990.0, 50.0));
    draft.insert(project.first_page().id(), Object::new("other", Geometry::Rect(other)));
    project.apply(draft.finish()).unwrap();
    let exported =
        Export::of(&project, project.first_page()).write(ExportFormat::Mermaid, &fonts).unwrap();
    assert_eq!(
        words(&open("a.mmd", &exported.file)),
        words(&open("a.mmd", "sequenceDiagram\nA->>B: hello"))
    );
    assert_eq!(exported.notes, ["Shapes with no words and no arrow were left out (1)."]);
}

#[test]
fn loose_shapes_are_exported_as_a_flowchart_with_their_containers() {
    let project = open("a.drawio", TWO_BOXES).project;
    assert_eq!(
        text(&project, ExportFormat::Mermaid),
        "flowchart LR\n  n1[Orchard]\n  n2[Market]\n  n1 --> n2\n"
    );
    let cells = vertex("Lane", "1", "swimlane", [0, 0, 300, 200])
        + &vertex("Task", "Lane", "", [50, 50, 100, 40]);
    let project = open("a.drawio", model(&cells)).project;
    assert_eq!(
        text(&project, ExportFormat::Mermaid),
        "flowchart TB\n  subgraph n1[Lane]\n    n2[Task]\n  end\n"
    );
}

#[test]
fn mermaid_keeps_only_the_ids_that_say_no_more_than_the_picture() {
    let project = open("a.mmd", "flowchart LR\nAcme[Client] --> api[The API] --> B[Store]").project;
    let file = text(&project, ExportFormat::Mermaid);
    let kept = ["n1[Client]", "api[The API]", "B[Store]"];
    assert!(kept.iter().all(|it| file.contains(it)) && !file.contains("Acme"), "{file}");
}

#[test]
fn mermaid_takes_no_words_for_an_icon_or_a_formula() {
    let typed = "fa:fa-user costs $$5$$";
    let project = board(json!([shape("a", typed, 0)]));
    assert_eq!(words(&reopened(&project, ExportFormat::Mermaid)), [typed]);
}

#[test]
fn an_arrow_that_points_back_is_written_the_other_way_round() {
    let project = open("a.mmd", "flowchart LR\na <-.-|x| b\nb <--- c\nc <--> a").project;
    let file = text(&project, ExportFormat::Mermaid);
    assert!(file.ends_with("  b -.->|x| a\n  c --> b\n  c <--> a\n"), "{file}");
}

#[test]
fn words_in_a_blank_box_are_its_label_and_what_is_left_out_is_named() {
    let rect = |id: &str, x: i32, y: i32, width: i32, height: i32| json!({ "id": id, "type": "rectangle", "x": x, "y": y, "width": width, "height": height });
    let words = |text: &str, x: i32, y: i32| json!({ "id": text, "type": "text", "x": x, "y": y, "width": 40, "height": 25, "fontSize": 20, "text": text });
    let line = |kind: &str, y: i32| json!({ "id": kind, "type": kind, "x": 0, "y": y, "width": 90, "height": 9, "points": [[0, 0], [40, 9], [90, 0]] });
    let elements = [
        rect("zone", -50, -60, 400, 200),
        rect("box", 0, 0, 200, 80),
        rect("blank", 900, 0, 50, 50),
        words("v2", 80, 45),
        words("API", 80, 10),
        words("Cloud", -40, -50),
        line("arrow", 500),
        line("freedraw", 600),
    ];
    let scene = json!({ "type": "excalidraw", "elements": elements });
    let project = open("a.excalidraw", scene.to_string()).project;
    let exported =
        Export::of(&project, project.first_page()).write(ExportFormat::Mermaid, &fonts()).unwrap();
    assert_eq!(
        String::from_utf8(exported.file).unwrap(),
        "flowchart TB\n  subgraph n1[Cloud]\n    n2[\"API<br>v2\"]\n  end\n"
    );
    let notes = [
        "Shapes with no words and no arrow were left out (1).",
        "Arrows and lines with a loose end were left out (1).",
        "Strokes were left out (1).",
    ];
    assert_eq!(exported.notes, notes);
}

#[test]
fn a_diagram_as_text_is_what_its_fence_draws() {
    let mermaid = "erDiagram\nCUSTOMER ||--o{ ORDER : places";
    let fenced = open("a.md", format!("```mermaid\n{mermaid}\n```")).project;
    let file = text(&open("a.mmd", mermaid).project, ExportFormat::Text);
    assert!(file.contains('│') && file.contains("places"), "{file}");
    assert_eq!(file, text(&fenced, ExportFormat::Text));
}
