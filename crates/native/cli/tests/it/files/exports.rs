use inkgate_document::{Keep, Project};
use serde_json::json;

use super::{Repository, assert_ok, assert_refused};
use crate::rig::{Browser, Home};

#[test]
fn an_export_opens_as_the_same_objects_and_diagrams() {
    let repository = Repository::new();
    let mut client = repository.editing("a.inkgate");
    for mermaid in ["graph TD\nsubgraph zone\na -->|to| b\nend", "sequenceDiagram\nA->>+B: hello"] {
        assert_ok(&client.result("draw_diagram", &json!({ "mermaid": mermaid })));
    }
    assert_ok(&client.result("canvas_write", &json!({ "at": [0, 0], "content": "cells" })));
    let state = client.state();
    for file in ["out/b.inkgate", "out/b.svg", "out/b.PNG"] {
        assert_ok(&client.export(file, false));
        let again = repository.editing(file).state();
        assert_eq!(
            (&again["objects"], &again["diagrams"]),
            (&state["objects"], &state["diagrams"])
        );
    }
    assert_ok(&client.export("b.txt", false));
    assert_eq!(repository.text("b.txt").trim(), "cells");
}

#[test]
fn an_export_for_another_editor_opens_again_with_its_words() {
    let repository = Repository::new();
    let mut client = repository.editing("a.inkgate");
    assert_ok(
        &client.result("draw_diagram", &json!({ "mermaid": "graph TD\nOrchard --> Market" })),
    );
    for file in ["b.drawio", "c.excalidraw", "d.mmd"] {
        assert_ok(&client.export(file, false));
        let objects = repository.editing(file).state()["objects"].clone();
        assert_eq!(objects.as_array().unwrap().len(), 3, "{file}");
        assert!(objects.to_string().contains("Orchard"), "{file}");
    }
}

#[test]
fn an_export_replaces_a_file_only_when_asked_and_never_its_own() {
    let repository = Repository::new();
    let mut client = repository.editing("a.svg");
    client.create("a");
    repository.write("b.svg", "mine");
    assert_refused(&client.export("b.svg", false), "invalid_input", "/overwrite");
    assert_eq!(repository.text("b.svg"), "mine");
    assert_ok(&client.export("b.svg", true));
    assert_eq!(repository.ids("b.svg"), ["a"]);
    assert_refused(&client.export("a.svg", true), "invalid_input", "own file");
}

#[test]
fn a_board_in_the_browser_is_exported_only_if_it_answers() {
    let repository = Repository::in_home(Home::set_up());
    let (mut browser, mut client) = (Browser::start(&repository.home), repository.client());
    browser.welcome(json!({ "canvases": ["board"] }));
    let refusal =
        json!({ "ok": false, "error": { "code": "access_not_granted", "message": "No." } });
    let project = Project::freeform("Sketch").to_file(Keep::ALL);
    for answer in [refusal, json!({ "ok": true, "pageId": "page-1", "project": project })] {
        assert_eq!(repository.names(), [""; 0]);
        client.call("file_export", &json!({ "file": "out/a.inkgate" }));
        assert_eq!(browser.answer(&answer).tool, "file_export");
        assert_eq!(client.envelope()["error"], answer["error"]);
    }
    assert_eq!(repository.project("out/a.inkgate").name(), "Sketch");

    let file = client.open("out/a.inkgate")["canvasId"].take();
    assert_eq!(client.state()["error"]["canvasIds"], json!([file, "board"]));
}

#[test]
fn a_diagrams_file_is_looked_for_only_under_a_grant_to_draw() {
    let repository = Repository::in_home(Home::set_up());
    repository.write("flow.mmd", "graph TD\na");
    let (mut browser, mut client) = (Browser::start(&repository.home), repository.client());
    browser.welcome(json!({}));
    client.call("draw_diagram", &json!({ "sourceRef": "missing.mmd" }));
    browser.answer(&json!({ "ok": true, "grant": { "allowCanvasRead": true } }));
    assert_refused(&client.envelope(), "permission_denied", "create");

    client.call("draw_diagram", &json!({ "sourceRef": "flow.mmd" }));
    browser.answer(&json!({ "ok": true, "grant": { "allowCreate": true } }));
    assert_eq!(browser.answer(&crate::rig::ok()).arguments, json!({ "mermaid": "graph TD\na" }));
}
