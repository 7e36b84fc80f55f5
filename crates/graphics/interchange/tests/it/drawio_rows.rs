//! draw.io's classes, lists and tables as shapes with rows.

use inkgate_document::{Object, Shape};
use inkgate_interchange::{ExportFormat, Imported};

use crate::drawio::{connector, edge, links, page, vertex};
use crate::support::{export, fonts, objects, open, words};

const LIST: &str = "swimlane;childLayout=stackLayout;startSize=26";

fn tables(imported: &Imported) -> Vec<&Shape> {
    let shapes = objects(imported).into_iter().filter_map(|it| it.geometry.as_shape());
    shapes.filter(|shape| !shape.rows.is_empty()).collect()
}

fn unlabelled(id: &str, parent: &str, style: &str, frame: [i32; 4]) -> String {
    vertex(id, parent, style, frame).replace(&format!(r#"value="{id}""#), "")
}

fn class(last_row: &str) -> Vec<String> {
    vec![
        vertex("User", "1", LIST, [0, 0, 160, 86]),
        vertex("name", "User", "text", [0, 26, 160, 26]),
        unlabelled("rule", "User", "line", [0, 52, 160, 8]),
        vertex("login()", "User", last_row, [0, 60, 160, 26]),
    ]
}

#[test]
fn classes_and_entities_are_one_shape_with_rows() {
    const SIDES: &str = "fillColor=none;top=0;left=0;right=0";
    let row = |id, y, line| {
        unlabelled(id, "User", &format!("shape=tableRow;{SIDES};bottom={line}"), [0, y, 160, 30])
    };
    let cell = format!("shape=partialRectangle;{SIDES};bottom=0");
    let name = format!("{cell};align=left;spacingLeft=34");
    let entity = vec![
        vertex("User", "1", "shape=table;startSize=30;rowLines=0", [0, 0, 160, 90]),
        row("one", 30, 1),
        vertex("PK", "one", &cell, [0, 0, 30, 30]),
        vertex("id", "one", &name, [30, 0, 130, 30]),
        row("two", 60, 0),
        unlabelled("key", "two", &cell, [0, 0, 30, 30]),
        vertex("name", "two", &name, [30, 0, 130, 30]),
    ];
    let older_entity = vec![
        vertex("User", "1", LIST, [0, 0, 160, 56]),
        vertex("id", "User", &name, [0, 26, 160, 30]),
        vertex("PK", "id", &cell, [0, 0, 30, 30]),
    ];
    let html = "<p align=center><b>User</b></p><hr><p>name</p><hr><p>login()</p>";
    let ruled = "verticalAlign=top;align=left;overflow=fill;html=1";
    for (cells, rows) in [
        (class("text;fontStyle=6"), "name\n---\n{static} {abstract} login()"),
        (entity, "PK\tid\n---\n\tname"),
        (older_entity, "PK\tid"),
        (vec![vertex(html, "1", ruled, [0, 0, 160, 90])], "name\n---\nlogin()"),
    ] {
        let imported = page(&cells);
        assert_eq!((words(&imported), objects(&imported).len()), (vec!["User"], 1), "{rows}");
        assert_eq!((tables(&imported)[0].rows.0.as_str(), imported.notes.len()), (rows, 0));
    }
}

#[test]
fn what_rows_cannot_show_stays_a_group() {
    for style in ["text;fontColor=#ff0000", "text;fillColor=#fff2cc", "text;align=right", "ellipse"]
    {
        let imported = page(&class(style));
        assert!(tables(&imported).is_empty(), "{style}");
        assert_eq!(words(&imported), ["User", "name", "login()"]);
    }
}

#[test]
fn an_edge_to_a_row_meets_the_shape_at_that_row() {
    for (style, waypoints) in [
        ("", &[][..]),
        ("edgeStyle=entityRelationEdgeStyle", &[]),
        ("edgeStyle=orthogonalEdgeStyle", &[(-90, 230), (-90, 73)]),
    ] {
        let other =
            [vertex("a", "1", "", [-300, 200, 100, 60]), edge("a", "login()", style, waypoints)];
        let imported = page(&[class("text"), other.into()].concat());
        assert_eq!(links(&imported), [["a", "User"]]);
        let (user, tip) = (objects(&imported)[0], connector(&imported).course.at(1.0).0);
        let row = user.table(&fonts()).unwrap().cells[1].0.frame;
        assert!((row.y0..row.y1).contains(&tip.y), "{style}: {tip:?} {row:?}");
        assert!((user.frame(&fonts()).x0 - tip.x).abs() < 5.0, "{style}: {tip:?}");
    }
}

#[test]
fn rows_come_back_from_an_export_as_they_were() {
    for mermaid in [
        "erDiagram\nA |o--o{ B : has\nA {\nuuid id PK, FK\ntext name \"合計\"\nint n\n}",
        "classDiagram\nA <|-- B\nclass A {\n<<interface>>\n+int n$\n+run()*\n}\nB : +go()",
    ] {
        let original = open("a.mmd", mermaid);
        let again = open("a.drawio", export(&original.project, ExportFormat::Drawio));
        let looks = |imported: &Imported| -> Vec<_> {
            let look = |it: &Object| {
                let (table, shape) = (it.table(&fonts())?, it.geometry.as_shape()?);
                let paints =
                    [&it.style.fill, &it.style.stroke].map(|it| Some(it.0.as_ref()?.rgba()));
                let sizes = (table.size, shape.frame().size().round(), shape.radius);
                Some((shape.text.clone(), shape.rows.clone(), sizes, paints, it.style.bold))
            };
            objects(imported).into_iter().filter_map(look).collect()
        };
        assert!(!looks(&original).is_empty());
        assert_eq!((looks(&again), links(&again)), (looks(&original), links(&original)));
        assert_eq!(objects(&again).len(), objects(&original).len());
    }
}
