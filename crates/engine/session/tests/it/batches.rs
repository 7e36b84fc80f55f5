use serde_json::{Value, json};

use crate::rig::{Rig, arrow, code, create, rect, with};

fn faults(validation: &Value) -> Vec<(&str, &str)> {
    let diagnostics = validation["diagnostics"].as_array().unwrap().iter();
    diagnostics.map(|it| (it["path"].as_str().unwrap(), it["code"].as_str().unwrap())).collect()
}

#[test]
fn one_bad_operation_changes_nothing_and_is_named() {
    let mut rig = Rig::granting(&["create"]);
    let reply = rig.apply(create([rect("a", 0, 0), with(rect("b", 0, 0), "opacity", 50)]));
    assert_eq!(code(&reply), "invalid_input");
    assert_eq!(reply["error"]["path"], "/operations/1/object/opacity");
    assert!(rig.stack().is_empty());
    assert_eq!(rig.state()["revision"], 0);
}

#[test]
fn validation_reports_every_fault_at_once() {
    let mut rig = Rig::granting(&["create"]);
    let batch = rig.batch(json!([
        { "op": "create", "object": {
            "id": "a", "type": "rect", "opacity": 2, "colour": "red", "style": { "fill": "blurple" },
            "geometry": { "x": 0, "y": 1e9, "width": -1, "height": 1, "text": 7 },
        }},
        { "op": "create", "object": rect("a", 0, 0) },
        { "op": "create", "object": { "id": "p", "type": "path", "geometry": { "commands": [["M", 0, 0], ["L", 1]] } } },
        { "op": "create", "object": { "id": "t", "type": "text", "geometry": { "x": 0, "y": 0 } } },
        { "op": "delete", "id": "nothing" },
        { "op": "reorder", "id": "a" },
        { "op": "explode" },
    ]));
    let validation = rig.call("draw_validate_batch", batch);
    assert_eq!((code(&validation), &validation["valid"]), ("ok", &json!(false)));
    assert_eq!(
        faults(&validation),
        [
            ("/operations/0/object/colour", "invalid_input"),
            ("/operations/0/object/style/fill", "invalid_input"),
            ("/operations/0/object/geometry/text", "invalid_input"),
            ("/operations/0/object/opacity", "invalid_input"),
            ("/operations/0/object/geometry/y", "invalid_input"),
            ("/operations/0/object/geometry/width", "invalid_input"),
            ("/operations/1/object/id", "duplicate_id"),
            ("/operations/2/object/geometry/commands/1", "invalid_input"),
            ("/operations/3/object/geometry/text", "invalid_input"),
            ("/operations/4/id", "permission_denied"),
            ("/operations/5/to", "invalid_input"),
            ("/operations/6/op", "invalid_input"),
        ]
    );
}

#[test]
fn validating_changes_nothing_and_the_same_batch_then_applies() {
    let mut rig = Rig::granting(&["create"]);
    let batch = rig.batch(create([rect("a", 0, 0)]));
    assert_eq!(rig.call("draw_validate_batch", &batch)["valid"], true);
    assert!(rig.stack().is_empty());
    assert_eq!(rig.call("draw_apply_batch", &batch)["created"], json!(["a"]));
}

#[test]
fn later_operations_see_earlier_ones() {
    let mut rig = Rig::granting(&["create"]);
    let reply = rig.apply(json!([
        { "op": "create", "object": rect("a", 0, 0) },
        { "op": "create", "object": rect("b", 300, 40) },
        { "op": "create", "object": rect("gone", 0, 0) },
        { "op": "update", "id": "b", "changes": { "style": { "fill": "red" }, "geometry": { "width": 50 } } },
        { "op": "delete", "id": "gone" },
        { "op": "reorder", "id": "b", "to": "back" },
        { "op": "arrange", "ids": ["a", "b"], "how": "top" },
    ]));
    assert_eq!((&reply["created"], &reply["deleted"]), (&json!(["a", "b"]), &json!([])));
    assert_eq!(rig.stack(), ["b", "a"]);
    let b = &rig.state()["objects"][0];
    assert_eq!(b["geometry"], json!({ "x": 300, "y": 0, "width": 50, "height": 60 }));
    assert_eq!(b["style"], json!({ "stroke": "#1e1e1e", "fill": "red", "strokeWidth": 2 }));
}

#[test]
fn a_batch_is_one_undo_step_and_leaves_the_selection() {
    let mut rig = Rig::granting(&["create"]);
    rig.draw([rect("mine", 0, 0)]);
    rig.select(&["mine"]);
    rig.apply(create([rect("a", 0, 0), rect("b", 0, 0)]));
    assert_eq!(rig.person(|board| board.focus().objects().len()), 1);
    rig.person(|board| board.undo().unwrap());
    assert_eq!(rig.stack(), ["mine"]);
    rig.person(|board| board.redo().unwrap());
    assert_eq!(rig.state()["editableIds"], json!(["a", "b"]));
}

#[test]
fn what_is_read_can_be_sent_back_and_changes_nothing() {
    let mut rig = Rig::granting(&["create"]);
    let mut worded = with(rect("a", 0, 0), "groupId", "pair");
    worded["geometry"]["text"] = "認証サービス and a label long enough to grow its box".into();
    rig.apply(create([worded, rect("b", 300, 0), arrow("c", "a", "b")]));
    let state = rig.state();
    assert!(state["objects"][0]["geometry"]["height"].as_f64().unwrap() > 60.0);
    assert_eq!(state["objects"][0]["groupId"], "pair");
    let objects = state["objects"].as_array().unwrap().iter();
    let reply = rig.apply(objects.map(|it| json!({ "op": "replace", "object": it })).collect());
    assert_eq!((&reply["changed"], &reply["operationId"]), (&json!([]), &Value::Null));
    assert_eq!(rig.state(), state);
}

#[test]
fn a_connector_follows_its_shape_and_outlives_it() {
    let mut rig = Rig::granting(&["create"]);
    rig.apply(create([rect("a", 0, 0), rect("b", 300, 0), arrow("c", "a", "b")]));
    let moved =
        rig.apply(json!([{ "op": "update", "id": "b", "changes": { "transform": { "x": 200 } } }]));
    assert_eq!(moved["changed"], json!(["b", "c"]));
    rig.apply(json!([{ "op": "delete", "id": "b" }]));
    let geometry = &rig.state()["objects"][1]["geometry"];
    assert_eq!(geometry["from"], json!({ "id": "a" }));
    assert!((geometry["to"]["x"].as_f64().unwrap() - 496.0).abs() < 1e-6, "{geometry}");
}

#[test]
fn a_stale_revision_is_refused_with_what_changed() {
    let mut rig = Rig::granting(&["editAll"]);
    rig.draw([rect("a", 0, 0), rect("b", 0, 0)]);
    let batch = rig.batch(json!([{ "op": "delete", "id": "a" }]));
    rig.edit(|draft, _| draft.update(&"b".into(), |b| b.opacity = 0.5));
    let reply = rig.call("draw_apply_batch", &batch);
    assert_eq!(code(&reply), "revision_conflict");
    assert_eq!(reply["error"]["changedIds"], json!(["b"]));
    let retry = with(batch, "expectedRevision", reply["error"]["revision"].clone());
    assert_eq!(code(&rig.call("draw_apply_batch", retry)), "ok");
}

#[test]
fn each_stale_field_has_its_own_code() {
    let mut rig = Rig::granting(&["create"]);
    for (field, value, expected) in [
        ("protocolVersion", json!(2), "unsupported_version"),
        ("documentId", json!("other"), "stale_session"),
        ("sessionId", json!("other"), "stale_session"),
        ("grantId", json!("other"), "permission_denied"),
        ("contextRevision", json!(99), "context_changed"),
        ("pageId", json!("other"), "page_not_found"),
        ("requestId", json!(""), "invalid_input"),
        ("surprise", json!(1), "invalid_input"),
    ] {
        let batch = with(rig.batch(create([rect("a", 0, 0)])), field, value);
        let reply = rig.call("draw_apply_batch", batch);
        assert_eq!(
            (code(&reply), &reply["error"]["path"]),
            (expected, &json!(format!("/{field}")))
        );
    }
    assert!(rig.stack().is_empty());
}

#[test]
fn a_request_past_a_limit_is_refused() {
    let mut rig = Rig::granting(&["create"]);
    let many = create((0..10_001).map(|n| rect(&n.to_string(), 0, 0)));
    assert_eq!(code(&rig.apply(many)), "limit_exceeded");
    let nested =
        |depth: usize| format!(r#"{{"ids":{}{}}}"#, "[".repeat(depth - 1), "]".repeat(depth - 1));
    assert_eq!(code(&rig.call("draw_get_state", nested(64))), "invalid_input");
    assert_eq!(code(&rig.call("draw_get_state", nested(65))), "limit_exceeded");
    assert_eq!(code(&rig.call("draw_get_state", "[]")), "invalid_input");
}
