//! Groups and zones, from other editors and back to them.

use inkgate_document::{Holders, Id};
use inkgate_interchange::{ExportFormat, Imported};
use serde_json::{Value, json};

use crate::drawio::{model, vertex};
use crate::support::{export, fonts, objects, open};

/// Each object's words, after a letter for each of its groups and the words of the zones around it.
fn nesting(imported: &Imported) -> Vec<String> {
    let (objects, mut groups) = (objects(imported), Vec::<&[Id]>::new());
    let holders = Holders::among(&objects, &fonts());
    let mut lines = Vec::new();
    for (index, object) in objects.iter().enumerate() {
        let mut line = String::new();
        for path in object.groups.paths() {
            groups.extend((!groups.contains(&path)).then_some(path));
            line.push(char::from(b'A' + groups.iter().position(|it| *it == path).unwrap() as u8));
        }
        let words = |index: usize| objects[index].text().unwrap_or_default();
        line.extend(holders.around(index).flat_map(|zone| ["(", words(zone), ")"]));
        lines.push(format!("{line} {}", words(index)).trim().to_owned());
    }
    lines
}

fn reopened(imported: &Imported, format: ExportFormat) -> Imported {
    open(&format!("a.{}", format.extension()), export(&imported.project, format))
}

fn elements(imported: &Imported) -> Vec<Value> {
    let file = export(&imported.project, ExportFormat::Excalidraw);
    serde_json::from_slice::<Value>(&file).unwrap()["elements"].as_array().unwrap().clone()
}

fn scene(elements: &Value) -> Imported {
    open("a.excalidraw", json!({ "type": "excalidraw", "elements": elements }).to_string())
}

fn text(words: &str, x: i32, groups: &[&str]) -> Value {
    json!({ "id": words, "type": "text", "text": words, "x": x, "y": 100, "groupIds": groups })
}

#[test]
fn nested_groups_come_from_each_format_and_go_back_to_both_editors() {
    let excalidraw = scene(&json!([
        text("a", 0, &["lone", "inner", "outer"]),
        text("b", 100, &["inner", "outer"]),
        text("c", 200, &["outer"]),
        text("d", 300, &[]),
    ]));
    let group = |id, parent| vertex(id, parent, "group", [0, 0, 400, 60]).replace("value", "name");
    let shape = |id, parent, x| vertex(id, parent, "", [x, 0, 80, 60]);
    let cells = [
        group("outer", "1"),
        group("inner", "outer"),
        shape("a", "inner", 0),
        shape("b", "inner", 100),
        shape("c", "outer", 200),
        shape("d", "1", 300),
    ];
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="400" height="99"><g><g><g>
        <g><text y="50">a</text></g><text x="100" y="50">b</text></g></g>
        <text x="200" y="50">c</text></g><text x="300" y="50">d</text></svg>"#;
    for imported in [excalidraw, open("a.drawio", model(&cells.concat())), open("a.svg", svg)] {
        let again =
            [ExportFormat::Drawio, ExportFormat::Excalidraw].map(|it| reopened(&imported, it));
        for imported in again.iter().chain([&imported]) {
            assert_eq!(nesting(imported), ["AB a", "AB b", "A c", "d"]);
        }
    }
}

#[test]
fn groups_past_the_greatest_depth_join_the_one_around() {
    let names: Vec<_> = (0..40).map(|level| level.to_string()).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let imported = scene(&(0..40).map(|level| text(names[level], 0, &names[level..])).collect());
    assert_eq!(objects(&imported).iter().map(|object| object.groups.len()).max(), Some(32));
}

#[test]
fn a_frame_is_a_zone_and_goes_back_as_a_frame() {
    let frame = json!({ "id": "f", "type": "frame", "name": "Login", "x": 50, "y": 50, "width": 200, "height": 200 });
    let imported = scene(&json!([text("in", 100, &[]), text("out", 400, &[]), frame]));
    assert_eq!(nesting(&imported), ["() in", "out", "A", "A Login"]);
    let [inside, outside, frame] = &elements(&imported)[..] else { panic!() };
    assert_eq!([&frame["type"], &frame["name"]], ["frame", "Login"]);
    assert_eq!([&inside["frameId"], &outside["frameId"]], [&frame["id"], &Value::Null]);
}

#[test]
fn a_container_is_a_zone_and_goes_back_as_the_parent_of_what_it_holds() {
    let cells = [
        vertex("cloud", "1", "container=1;verticalAlign=top", [100, 100, 500, 400]),
        vertex("net", "cloud", "container=1;verticalAlign=top", [50, 50, 300, 200]),
        vertex("db", "net", "", [50, 50, 80, 60]),
        vertex("user", "1", "", [700, 100, 80, 60]),
    ];
    let imported = open("a.drawio", model(&cells.concat()));
    let again = reopened(&imported, ExportFormat::Drawio);
    for imported in [&imported, &again] {
        assert_eq!(nesting(imported), ["cloud", "(cloud) net", "(net)(cloud) db", "user"]);
    }
    let file = String::from_utf8(export(&imported.project, ExportFormat::Drawio)).unwrap();
    let db = file.lines().find(|line| line.contains(r#"value="db""#)).unwrap();
    assert!(db.contains(r#"parent="object-2"><mxGeometry x="50" y="50""#), "{db}");
}

#[test]
fn subgraphs_are_zones_and_in_excalidraw_groups() {
    let imported = open("a.mmd", "graph LR\nsubgraph outer\nsubgraph inner\na\nend\nb\nend\nc");
    let expected = ["outer", "(outer) inner", "(inner)(outer) a", "(outer) b", "c"];
    assert_eq!(nesting(&imported), expected);
    assert_eq!(nesting(&reopened(&imported, ExportFormat::Drawio)), expected);
    let grouped = nesting(&reopened(&imported, ExportFormat::Excalidraw));
    assert_eq!(grouped, ["A outer", "AB inner", "AB a", "A b", "c"]);
}
