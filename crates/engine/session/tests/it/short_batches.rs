//! A batch that gives only its operations.

use inkgate_anchor::Element;
use inkgate_catalogue::{Audience, definitions};
use inkgate_document::{Area, Order};
use inkgate_protocol::board::{ProjectKind, Storage};
use kurbo::Vec2;
use serde_json::{Value, json};

use crate::rig::{Rig, arrow, code, create, rect, with};

const CONFLICT: &str = "revision_conflict";

fn apply_as(rig: &mut Rig, client: &str, operations: &Value) -> Value {
    rig.call_as(client, "draw_apply_batch", json!({ "operations": operations }))
}

fn apply(rig: &mut Rig, operations: &Value) -> Value {
    apply_as(rig, "ai", operations)
}

fn label(id: &str) -> Value {
    json!([{ "op": "update", "id": id, "changes": { "label": "new" } }])
}

fn nudge(rig: &mut Rig, id: &str) {
    rig.edit(|draft, _| draft.update(&id.into(), |it| it.translate(Vec2::new(0.0, 20.0))));
}

/// The person drew "a", "b" and an arrow between them before Allow.
fn board() -> Rig {
    let mut rig = Rig::new();
    rig.draw([rect("a", 0, 0), rect("b", 300, 0), arrow("link", "a", "b")]);
    rig.allow("ai", &["create", "editAll"]);
    rig
}

#[test]
fn a_client_edits_on_top_of_its_own_work_and_beside_others() {
    let mut rig = board();
    assert_eq!(apply(&mut rig, &create([rect("c", 0, 200)]))["created"], json!(["c"]));
    nudge(&mut rig, "b");
    rig.select(&["c"]);
    rig.edit(|draft, _| draft.reorder(&"c".into(), Order::Back, |_| true));
    rig.reload();
    let moves = json!([{ "op": "update", "id": "a", "changes": { "geometry": { "y": 90 } } }]);
    let reorders = json!([{ "op": "reorder", "id": "b", "to": "back" }]);
    for operations in [label("c"), label("link"), label("a"), moves, reorders] {
        assert_eq!(code(&apply(&mut rig, &operations)), "ok", "{operations}");
    }
}

#[test]
fn nothing_overwrites_a_change_until_the_client_has_read_it() {
    for operations in [
        label("b"),
        json!([{ "op": "replace", "object": rect("b", 0, 0) }]),
        json!([{ "op": "delete", "id": "b" }]),
        json!([{ "op": "delete", "id": "b" }, create([rect("b", 0, 0)])[0]]),
        json!([{ "op": "arrange", "ids": ["a", "b"], "how": "top" }]),
    ] {
        let mut rig = board();
        rig.state();
        nudge(&mut rig, "b");
        let before = rig.project().clone();
        let validation = rig.call("draw_validate_batch", json!({ "operations": operations }));
        assert_eq!(validation["diagnostics"][0]["code"], CONFLICT);
        // Neither a page of the state without it, nor a picture, nor a reload counts as reading it.
        rig.call("draw_get_state", json!({ "limit": 1 }));
        rig.call("draw_get_preview", json!({ "view": "selection", "maxSize": 16 }));
        for _ in 0..2 {
            let refusal = apply(&mut rig, &operations);
            assert_eq!(
                (code(&refusal), &refusal["error"]["changedIds"]),
                (CONFLICT, &json!(["b"]))
            );
            rig.reload();
        }
        assert_eq!(*rig.project(), before);
        rig.call("draw_get_state", json!({ "ids": ["b"] }));
        rig.reload();
        assert_eq!(code(&apply(&mut rig, &operations)), "ok", "{operations}");
    }
}

#[test]
fn an_undo_a_namesake_and_another_client_s_edit_are_changes() {
    let changes: [fn(&mut Rig); 3] = [
        |rig| _ = rig.person(|board| board.undo()),
        |rig| {
            rig.edit(|draft, _| draft.remove(&"a".into()));
            rig.draw([rect("a", 0, 0)]);
        },
        |rig| {
            rig.allow("ai@2", &["editAll"]);
            rig.apply_as("ai@2", json!([{ "op": "replace", "object": rect("a", 9, 9) }]));
        },
    ];
    for change in changes {
        let mut rig = board();
        apply(&mut rig, &label("a"));
        change(&mut rig);
        assert_eq!(code(&apply(&mut rig, &json!([{ "op": "delete", "id": "a" }]))), CONFLICT);
    }
}

#[test]
fn a_restarted_client_must_read_what_changed_while_it_was_away() {
    for next in ["ai", "ai@2"] {
        let mut rig = board();
        apply(&mut rig, &create([rect("own", 0, 0), rect("moved", 0, 0)]));
        rig.stop("ai");
        ["b", "moved"].into_iter().for_each(|id| nudge(&mut rig, id));
        rig.restart("ai", next, &["create", "editAll"]);
        let replies = ["a", "own", "b", "moved"].map(|id| apply_as(&mut rig, next, &label(id)));
        assert_eq!(replies.each_ref().map(code), ["ok", "ok", CONFLICT, CONFLICT]);
    }
}

#[test]
fn a_restarted_client_has_not_seen_what_another_of_its_name_read_or_changed() {
    let mut rig = board();
    apply(&mut rig, &create([rect("own", 0, 0)]));
    nudge(&mut rig, "a");
    rig.allow("ai@other", &["editAll"]);
    rig.call_as("ai@other", "draw_get_state", "{}");
    assert_eq!(code(&apply_as(&mut rig, "ai@other", &label("own"))), "ok");
    rig.restart("ai", "ai@2", &["editAll"]);
    let delete = json!([{ "op": "delete", "id": "a" }, { "op": "delete", "id": "own" }]);
    assert_eq!(apply_as(&mut rig, "ai@2", &delete)["error"]["changedIds"], json!(["a", "own"]));
    rig.call_as("ai@2", "draw_get_state", "{}");
    assert_eq!(code(&apply_as(&mut rig, "ai@2", &delete)), "ok");
}

#[test]
fn a_new_anchor_is_a_change_to_a_client_that_may_see_the_page() {
    let frame = Area { x: 0.0, y: 0.0, width: 100.0, height: 60.0 };
    let button = Element { control: true, frame, grip: frame, ..Element::default() };
    for next in ["ai", "ai@2"] {
        let mut rig = Rig::new();
        rig.draw([rect("mark", 0, 0)]);
        rig.allow("ai", &["editAll", "pageRead"]);
        rig.stop("ai");
        rig.person(|board| {
            let placement = board.take_placement().unwrap();
            board.pin(&placement, std::slice::from_ref(&button));
        });
        assert!(rig.object("mark").anchor.is_some());
        rig.restart("ai", next, &["editAll"]);
        assert_eq!(code(&apply_as(&mut rig, next, &label("mark"))), "ok");
        rig.call_as(next, "draw_get_state", "{}");
        rig.allow(next, &["editAll", "pageRead"]);
        let delete = json!([{ "op": "delete", "id": "mark" }]);
        assert_eq!(code(&apply_as(&mut rig, next, &delete)), CONFLICT);
        rig.call_as(next, "draw_get_state", "{}");
        assert_eq!(code(&apply_as(&mut rig, next, &delete)), "ok");
    }
}

#[test]
fn nothing_is_created_on_a_slide_that_came_to_the_front_unseen() {
    let changes: [(fn(&mut Rig), _, _); 3] = [
        (|rig| rig.person(|board| board.go_to_page(&"page-1".into())), "ai", "page-1"),
        (Rig::reload, "ai", "page-1"),
        (|rig| rig.allow("ai@2", &["create"]), "ai@2", "page-2"),
    ];
    for (change, client, front) in changes {
        let mut rig = Rig::of(ProjectKind::Slides, Storage::Stored);
        rig.edit(|draft, _| _ = draft.add_slide(None, None, 1));
        rig.person(|board| board.go_to_page(&"page-2".into()));
        rig.allow("ai", &["create"]);
        assert_eq!(apply(&mut rig, &create([rect("a", 0, 0)]))["pageId"], "page-2");
        change(&mut rig);
        let new = create([rect("b", 0, 0)]);
        let refusal = apply_as(&mut rig, client, &new);
        assert_eq!(
            (code(&refusal), &refusal["error"]["pageId"]),
            ("context_changed", &json!(front))
        );

        assert_eq!(code(&apply_as(&mut rig, client, &label("a"))), "ok");
        let named = json!({ "operations": create([rect("c", 0, 0)]), "pageId": "page-2" });
        assert_eq!(rig.call_as(client, "draw_apply_batch", named)["pageId"], "page-2");
        rig.call_as(client, "draw_get_state", json!({ "pageId": "page-2" }));
        assert_eq!(
            rig.call_as(client, "draw_validate_batch", json!({ "operations": new }))["valid"],
            front == "page-2"
        );
        rig.call_as(client, "draw_get_state", "{}");
        assert_eq!(apply_as(&mut rig, client, &new)["pageId"], front);
    }
}

#[test]
fn the_same_batch_twice_is_two_edits_unless_it_has_a_request_id() {
    let mut rig = board();
    let forward = json!({ "operations": [{ "op": "reorder", "id": "a", "to": "forward" }] });
    for _ in 0..2 {
        rig.call("draw_apply_batch", &forward);
    }
    assert_eq!(rig.stack(), ["b", "link", "a"]);
    let once = json!({ "operations": [{ "op": "reorder", "id": "b", "to": "forward" }], "requestId": "1" });
    assert_eq!(rig.call("draw_apply_batch", &once), rig.call("draw_apply_batch", &once));
    assert_eq!(rig.stack(), ["link", "b", "a"]);
}

#[test]
fn each_field_that_is_given_is_checked() {
    let mut rig = board();
    for (field, value, expected) in [
        ("protocolVersion", json!(2), "unsupported_version"),
        ("documentId", json!("other"), "stale_session"),
        ("sessionId", json!("other"), "stale_session"),
        ("grantId", json!("other"), "permission_denied"),
        ("expectedRevision", json!(9), CONFLICT),
        ("contextRevision", json!(9), "context_changed"),
    ] {
        let batch = with(json!({ "operations": label("a") }), field, value);
        assert_eq!(code(&rig.call("draw_apply_batch", batch)), expected);
    }
}

#[test]
fn this_page_must_give_the_full_form() {
    let (mut rig, page) = (Rig::new(), "page:https://a.test");
    rig.allow(page, &["create"]);
    let full = rig.batch_as(page, create([rect("a", 0, 0)]));
    for field in full.as_object().unwrap().keys() {
        let mut batch = full.clone();
        batch.as_object_mut().unwrap().remove(field);
        for tool in ["draw_validate_batch", "draw_apply_batch"] {
            let refusal = rig.call_as(page, tool, &batch);
            assert_eq!(code(&refusal), "invalid_input");
            assert_eq!(refusal["error"]["path"], format!("/{field}"));
        }
    }
    assert_eq!(code(&rig.call_as(page, "draw_apply_batch", full)), "ok");
}

#[test]
fn each_audience_is_told_the_form_that_it_needs() {
    for (audience, required, words) in [
        (Audience::Local, 1, "Only operations"),
        (Audience::Extension, 1, "Only operations"),
        (Audience::Page, 8, "take documentId"),
    ] {
        let tool =
            definitions(audience).into_iter().find(|it| it.name == "draw_apply_batch").unwrap();
        assert_eq!(tool.input_schema["required"].as_array().unwrap().len(), required);
        assert!(tool.description.contains(words));
    }
}
