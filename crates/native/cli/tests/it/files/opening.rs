use serde_json::{Value, json};

use super::{Repository, assert_ok, assert_refused, creation, rect};

const SHOP: &str =
    "flowchart LR\n  web[Storefront]\n  api\n  db[(Orders)]\n  web --> api\n  api --> db";

#[test]
fn without_a_browser_the_error_points_to_files() {
    assert_refused(&Repository::new().client().create("a"), "browser_unavailable", "file_open");
}

#[test]
fn a_new_file_and_its_folders_come_with_the_first_edit() {
    let repository = Repository::new();
    let mut client = repository.client();
    let opened = client.open("docs/new/Plan.SVG");
    assert_eq!((&opened["exists"], &opened["diagrams"]), (&json!(false), &json!([])));
    assert_refused(&client.update("none", &json!({})), "permission_denied", "none");
    assert_ok(&client.result("draw_apply_batch", &json!({ "operations": [] })));
    assert_eq!(repository.names(), [""; 0]);

    assert_ok(&client.create("a"));
    assert_eq!(repository.names(), ["docs", "docs/new", "docs/new/Plan.SVG"]);
    assert_eq!(repository.ids("docs/new/Plan.SVG"), ["a"]);
}

#[test]
fn an_empty_file_is_a_new_board() {
    let repository = Repository::new();
    repository.write("touched.png", "");
    assert_ok(&repository.editing("touched.png").create("a"));
    assert_eq!(repository.ids("touched.png"), ["a"]);
}

#[test]
fn two_names_of_one_file_give_one_board() {
    let repository = Repository::new();
    let mut client = repository.client();
    let first = client.open("a.svg");
    let made = client.create("a");
    let again = client.open(repository.path("./a.svg").to_str().unwrap());
    assert_eq!(first["canvasId"], again["canvasId"]);
    assert_ok(&client.result("canvas_undo", &json!({ "operationId": made["operationId"] })));
    assert_eq!(repository.ids("a.svg"), [""; 0]);
}

#[test]
fn with_two_files_a_call_must_name_one() {
    let repository = Repository::new();
    let mut client = repository.client();
    let ids = ["a.svg", "b.svg"].map(|file| client.open(file)["canvasId"].take());
    assert_eq!(client.create("a")["error"]["canvasIds"], json!(ids));
    let listed = client.result("canvas_manage", &json!({ "action": "list" }));
    assert_eq!(listed["canvases"][1]["canvasId"], ids[1]);
    assert_eq!(client.result("list_access", &json!({}))["files"], listed["canvases"]);

    let mut batch = creation("a");
    batch["canvasId"] = ids[1].clone();
    assert_ok(&client.result("draw_apply_batch", &batch));
    assert_eq!(repository.names(), ["b.svg"]);
}

#[test]
fn a_canvas_id_works_only_for_the_process_and_the_chat_that_opened_it() {
    let repository = Repository::new();
    repository.write("flow.mmd", SHOP);
    let mut client = repository.client();
    let canvas = client.open("a.svg")["canvasId"].take();
    for path in ["flow.mmd", "missing.mmd"] {
        let input = json!({ "canvasId": canvas, "sourceRef": path });
        assert_refused(
            &repository.client().result("draw_diagram", &input),
            "canvas_not_found",
            "file_open",
        );
        let call =
            json!({ "name": "draw_diagram", "arguments": input, "_meta": { "threadId": "other" } });
        client.ask("tools/call", &call);
        assert_refused(&client.envelope(), "canvas_not_found", "file_open");
    }
}

#[test]
fn a_new_process_updates_a_diagram_and_keeps_what_the_person_did() {
    let repository = Repository::new();
    repository.write("shop.mmd", SHOP);
    let input = json!({ "id": "shop", "sourceRef": "shop.mmd" });
    let nodes = repository.editing("shop.inkgate").result("draw_diagram", &input)["nodes"].take();
    repository.change("shop.inkgate", |objects| {
        let web = objects.iter_mut().find(|it| it["id"] == nodes["web"]).unwrap();
        (web["geometry"]["y"], web["geometry"]["text"]) = (400.into(), "Shop".into());
    });
    assert_ok(&repository.editing("shop.inkgate").create("note"));
    let before = repository.text("shop.inkgate");

    let mut client = repository.client();
    let present = SHOP.replace("Storefront", "Shop");
    assert_eq!(
        client.open("shop.inkgate")["diagrams"],
        json!([{ "id": "shop", "mermaid": present }])
    );
    let input = json!({ "id": "shop", "mermaid": format!("{SHOP}\ndb --> backup") });
    let drawn = client.result("draw_diagram", &input);
    assert_eq!((&drawn["updated"], &drawn["deleted"]), (&json!(true), &json!([])));
    let project = repository.project("shop.inkgate");
    let web = &project.get(&nodes["web"].as_str().unwrap().into()).unwrap().object;
    assert_eq!((web.text(), web.geometry.as_shape().unwrap().y), (Some("Shop"), 400.0));
    let after = repository.text("shop.inkgate");
    let is_kept = |id: &str| {
        let line = before
            .lines()
            .find(|line| line.contains(&format!("{{\"id\":\"{id}\",\"type")))
            .unwrap();
        after.contains(line.trim_end_matches(','))
    };
    assert!(is_kept("note") && is_kept(nodes["api"].as_str().unwrap()), "{before}\n{after}");
}

#[test]
fn a_picture_refuses_what_it_cannot_hold() {
    let repository = Repository::new();
    for file in ["a.svg", "a.png"] {
        let mut client = repository.editing(file);
        client.create("a");
        let before = (client.state(), std::fs::read(repository.path(file)).unwrap());
        for (changes, is_valid) in
            [(json!({ "visible": false }), false), (json!({ "opacity": 0.5 }), true)]
        {
            let batch =
                json!({ "operations": [{ "op": "update", "id": "a", "changes": changes }] });
            assert_eq!(client.result("draw_validate_batch", &batch)["valid"], is_valid);
        }
        assert_refused(
            &client.update("a", &json!({ "visible": false })),
            "invalid_input",
            ".inkgate",
        );
        assert!(before == (client.state(), std::fs::read(repository.path(file)).unwrap()));
        assert_ok(&client.create("b"));
    }
}

#[test]
fn a_client_is_told_once_that_a_png_holds_what_it_covers() {
    let repository = Repository::new();
    let mut client = repository.editing("a.png");
    ["secret", "cover"].iter().for_each(|id| assert!(client.create(id)["fileWarning"].is_null()));
    let covered = client.update("cover", &json!({ "style": { "fill": "black" } }));
    for told in [covered, repository.client().open("a.png")] {
        assert!(told["fileWarning"].as_str().unwrap().contains("covered"), "{told}");
    }
    assert_eq!(client.create("more")["fileWarning"], Value::Null);
}

#[test]
fn hidden_objects_are_unseen_and_kept_and_locked_ones_stay_locked() {
    let repository = Repository::new();
    let mut client = repository.editing("a.inkgate");
    ["secret", "locked"].iter().for_each(|id| assert_ok(&client.create(id)));
    repository.change("a.inkgate", |objects| {
        (objects[0]["visible"], objects[1]["locked"]) = (false.into(), true.into());
    });
    let hidden = repository.project("a.inkgate").first_page().objects().next().cloned();
    for (client, new) in [(&mut client, "b"), (&mut repository.editing("a.inkgate"), "c")] {
        assert!(!client.state()["objects"].to_string().contains("secret"));
        assert_refused(
            &client.update("secret", &json!({ "opacity": 0.5 })),
            "permission_denied",
            "No object",
        );
        assert_refused(
            &client.update("locked", &json!({ "locked": false })),
            "object_locked",
            "locked",
        );
        assert_ok(&client.create(new));
        assert_ok(&client.export("copy.inkgate", true));
        assert!(!repository.text("copy.inkgate").contains("secret"));
    }
    assert_eq!(repository.project("a.inkgate").first_page().objects().next(), hidden.as_ref());
}

#[test]
fn a_change_to_hidden_objects_alone_is_not_told() {
    let repository = Repository::new();
    let mut client = repository.editing("a.inkgate");
    client.create("a");
    let mut hidden = rect("secret");
    hidden["visible"] = false.into();
    repository.change("a.inkgate", |objects| objects.push(hidden));
    assert_eq!(client.state()["fileChanged"], Value::Null);
}

#[test]
fn an_import_is_saved_under_a_new_name_and_never_over_its_source() {
    let repository = Repository::new();
    let foreign = r#"<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9"/></svg>"#;
    repository.write("logo.svg", foreign);
    repository.write("logo.inkgate", "taken");
    let mut client = repository.client();
    let opened = client.open("logo.svg");
    assert_eq!(opened["file"], json!(repository.path("logo-2.inkgate")));
    assert_eq!(opened["importedFrom"], json!(repository.path("logo.svg")));
    assert_ok(&client.create("a"));
    assert_eq!(client.open("logo.svg")["canvasId"], opened["canvasId"]);
    assert_refused(&client.export("logo.svg", true), "invalid_input", "source");
    assert_eq!(repository.ids("logo-2.inkgate").len(), 2);
    assert_eq!([repository.text("logo.svg"), repository.text("logo.inkgate")], [foreign, "taken"]);
}

#[test]
fn imported_mermaid_is_a_diagram_that_can_be_updated() {
    let repository = Repository::new();
    repository.write("shop.mmd", SHOP);
    let mut client = repository.client();
    assert_eq!(client.open("shop.mmd")["diagrams"], json!([{ "id": "shop", "mermaid": SHOP }]));
    let drawn = client.result("draw_diagram", &json!({ "id": "shop", "mermaid": "graph LR\napi" }));
    assert_eq!((&drawn["updated"], repository.ids("shop.inkgate").len()), (&json!(true), 1));
}

#[test]
fn a_file_with_crlf_keeps_it() {
    let repository = Repository::new();
    for file in ["a.svg", "a.inkgate"] {
        repository.editing(file).create("a");
        repository.write(file, &repository.text(file).replace('\n', "\r\n"));
        assert_ok(&repository.editing(file).create("b"));
        assert!(repository.text(file).split_inclusive('\n').all(|line| line.ends_with("\r\n")));
        assert_eq!(repository.ids(file), ["a", "b"]);
    }
}
