//! Ways across the edge of a grant that random calls seldom find.

use inkgate_access::{BoardGrant, CapturedAt, ClientId, GrantId, Permissions};
use inkgate_anchor::{Candidate, Tracker};
use inkgate_cells::CellRect;
use inkgate_document::Order;
use inkgate_protocol::board::{ProjectKind, Storage, ToBoard};
use kurbo::Vec2;
use serde_json::{Value, json};

use super::secrets::set_reference;
use super::shared::{element, picture};
use crate::rig::{Rig, arrow, code, create, ids, rect, with};

pub(super) fn undo(rig: &mut Rig, edit: &Value) -> Value {
    rig.call("canvas_undo", json!({ "operationId": edit["operationId"] }))
}

pub(super) fn update(id: &str, changes: &Value) -> Value {
    json!([{ "op": "update", "id": id, "changes": changes }])
}

pub(super) fn delete(id: &str) -> Value {
    json!([{ "op": "delete", "id": id }])
}

/// "granted" is in the grant, and "link" ties it to "secret".
pub(super) fn linked(permissions: &[&str]) -> Rig {
    let mut rig = Rig::new();
    rig.draw([rect("granted", 0, 0), rect("secret", 300, 0), arrow("link", "granted", "secret")]);
    rig.select(&["granted"]);
    rig.allow("ai", permissions);
    rig
}

pub(super) fn slides(permissions: &[&str]) -> Rig {
    let mut rig = Rig::of(ProjectKind::Slides, Storage::Stored);
    rig.edit(|draft, _| _ = draft.add_slide(None, None, 1));
    rig.allow("ai", permissions);
    rig
}

pub(super) fn add_reference(rig: &mut Rig, page: &str) {
    set_reference(rig, &page.into(), picture(0), 0.0);
}

/// A grant of "ai" as the background sends it. A rig's first is "grant-1".
pub(super) fn grant(id: &str, version: u32, permissions: Permissions) -> BoardGrant {
    let (id, client, client_name) = (GrantId(id.into()), ClientId("ai".into()), String::new());
    let captured_at = CapturedAt { objects: 1, cells: 1 };
    BoardGrant {
        id,
        version,
        captured_at,
        client,
        client_name,
        permissions,
        is_fenced: false,
        shows_title: true,
        expires_at: None,
    }
}

fn announce(rig: &mut Rig, version: u32, permissions: Permissions) {
    rig.deliver(ToBoard::Grants { grants: vec![grant("grant-1", version, permissions)] });
}

#[test]
fn work_on_a_connector_outside_does_not_bar_an_undo_and_is_kept() {
    let mut rig = linked(&["editSelected"]);
    let course = rig.object("link").geometry.clone();
    let moved = rig.apply(update("granted", &json!({ "geometry": { "y": 200 } })));
    rig.edit(|draft, _| draft.update(&"link".into(), |it| it.opacity = 0.5));
    assert_eq!(code(&undo(&mut rig, &moved)), "ok");
    assert_eq!((rig.object("link").opacity, &rig.object("link").geometry), (0.5, &course));
}

#[test]
fn undoing_a_deletion_binds_a_connector_outside_again_unless_the_person_has_moved_that_end() {
    for (is_changed, bindings) in [(false, 2), (true, 1)] {
        let mut rig = linked(&["editSelected"]);
        let deleted = rig.apply(delete("granted"));
        let by = Vec2::new(if is_changed { 9.0 } else { 0.0 }, 0.0);
        rig.edit(|draft, _| draft.update(&"link".into(), |it| it.translate(by)));
        rig.edit(|draft, _| draft.update(&"link".into(), |it| it.locked = true));
        assert_eq!(code(&undo(&mut rig, &deleted)), "ok");
        assert_eq!(rig.object("link").bindings().count(), bindings);
    }
}

#[test]
fn undo_reaches_no_further_than_the_grant_does_now() {
    let edits = [
        ("draw_apply_batch", update("link", &json!({ "opacity": 0.5 }))),
        ("draw_apply_batch", delete("secret")),
        ("draw_apply_batch", create([rect("new", 0, 0)])),
        ("canvas_write", json!({ "at": [9, 9], "content": "a" })),
        ("canvas_manage", json!({ "action": "rename", "name": "a" })),
    ];
    for (tool, input) in edits {
        let mut rig = linked(&["editAll", "create", "cells:all"]);
        let edit = if input.is_array() { rig.apply(input) } else { rig.call(tool, input) };
        rig.person(|board| board.select_cells(Some(CellRect::new(0, 0, 2, 2))));
        rig.allow("ai", &["editSelected", "cells:selected"]);
        assert_eq!(code(&undo(&mut rig, &edit)), "operation_not_undoable", "{edit}");
    }
}

#[test]
fn undo_neither_unlocks_nor_removes_what_is_locked() {
    let mut rig = linked(&["editSelected", "create"]);
    let lock = update("granted", &json!({ "locked": true }));
    for operations in [lock, create([with(rect("new", 0, 0), "locked", true)])] {
        let edit = rig.apply(operations);
        assert_eq!(code(&undo(&mut rig, &edit)), "operation_not_undoable");
    }
}

#[test]
fn where_undo_puts_an_object_back_tells_nothing_of_the_rest_of_the_stack() {
    let reorder = |id, to| json!([{ "op": "reorder", "id": id, "to": to }]);
    let cases = [
        ("c", create([rect("b2", 0, 0)])),
        ("c", reorder("a", "front")),
        ("a", reorder("c", "back")),
        ("b", reorder("a", "forward")),
        ("b", reorder("c", "backward")),
        ("c", reorder("a", "forward")),
        ("a", reorder("c", "backward")),
    ];
    for (deleted, later) in cases {
        let orders = [None, Some(Order::Front), Some(Order::Back)].map(|secret| {
            let mut rig = Rig::granting(&["create"]);
            rig.apply(create(["a", "b", "c"].map(|id| rect(id, 0, 0))));
            if let Some(order) = secret {
                rig.draw([rect("secret", 0, 0)]);
                rig.edit(|draft, _| draft.reorder(&"secret".into(), order, |_| true));
            }
            let deletion = rig.apply(delete(deleted));
            rig.apply(later.clone());
            assert_eq!(code(&undo(&mut rig, &deletion)), "ok");
            ids(&rig.state()).join(" ")
        });
        assert!(orders.iter().all(|order| *order == orders[0]), "{later}: {orders:?}");
    }
}

#[test]
fn a_reference_image_does_not_bar_undoing_a_rename_and_keeps_its_page() {
    let mut rig = slides(&["cells:all"]);
    let renamed = rig.call("canvas_manage", json!({ "action": "rename_page", "name": "a" }));
    let made = rig.call("canvas_manage", json!({ "action": "create_page" }));
    ["page-1", "page-3"].into_iter().for_each(|page| add_reference(&mut rig, page));
    assert_eq!(code(&undo(&mut rig, &renamed)), "ok");
    assert_eq!(code(&undo(&mut rig, &made)), "operation_not_undoable");
    let deletion = json!({ "action": "delete_page" });
    assert_eq!(code(&rig.call("canvas_manage", &deletion)), "permission_denied");
    rig.allow("ai", &["cells:all", "editAll"]);
    assert_eq!(code(&rig.call("canvas_manage", &deletion)), "object_locked");
    let first = rig.project().first_page().settings();
    assert!(first.name == "Slide 1" && first.reference.is_some());
}

#[test]
fn the_only_page_does_not_tell_whether_it_has_objects() {
    let replies = [vec![], vec![rect("secret", 0, 0)]].map(|objects| {
        let mut rig = Rig::granting(&["cells:all"]);
        rig.draw(objects);
        ["delete_page", "duplicate_page"]
            .map(|it| rig.call("canvas_manage", json!({ "action": it })))
    });
    assert_eq!(replies[0], replies[1]);
}

#[test]
fn a_proposal_outlasts_work_outside_the_grant() {
    let mut rig = linked(&["editSelected", "cells:all", "review"]);
    let batch = rig.batch(update("granted", &json!({ "geometry": { "y": 200 } })));
    let rename = json!({ "action": "rename_page", "name": "a" });
    let calls =
        [rig.send("ai", "draw_apply_batch", batch), rig.send("ai", "canvas_manage", rename)];
    rig.run();
    rig.edit(|draft, _| draft.update(&"link".into(), |it| it.opacity = 0.5));
    add_reference(&mut rig, "page-1");
    for call in calls {
        rig.decide(true);
        assert_eq!(code(&rig.reply(call).unwrap()), "ok");
    }
}

#[test]
fn a_conflict_names_no_object_that_has_left_the_grant() {
    let mut rig = linked(&["editSelected", "canvasRead"]);
    let stale = rig.batch(delete("granted"));
    rig.edit(|draft, _| draft.update(&"secret".into(), |it| it.opacity = 0.5));
    rig.allow("ai", &["editSelected"]);
    let refusal = rig.call("draw_apply_batch", stale);
    assert_eq!(
        (code(&refusal), &refusal["error"]["changedIds"]),
        ("revision_conflict", &Value::Null)
    );
}

#[test]
fn a_grant_that_a_restart_takes_back_a_step_gains_nothing() {
    let narrow = Permissions { edit_selected: true, ..Permissions::default() };
    let mut rig = linked(&["editSelected"]);
    announce(&mut rig, 2, Permissions { edit_all: true, ..narrow });
    rig.select(&["secret"]);
    announce(&mut rig, 1, narrow);
    assert_eq!(ids(&rig.state()), ["granted"]);

    rig.deliver(ToBoard::Grants { grants: Vec::new() });
    announce(&mut rig, 1, narrow);
    assert!(ids(&rig.state()).is_empty());
}

/// "granted" and "secret" are tied to an element, which has since moved by `drift`.
fn following(drift: f64) -> Rig {
    let (mut rig, mut tracker) = (linked(&["editAll", "create", "canvasRead"]), Tracker::default());
    let found = Candidate { selected: true, element: element(0.0, drift), ..Candidate::default() };
    rig.person(|board| {
        let placement = board.take_placement().unwrap();
        board.pin(&placement, &[element(0.0, 0.0)]);
        let watches = tracker.watch(board.page().objects().map(AsRef::as_ref)).unwrap();
        tracker.hear(watches[0].key, &[found]);
        board.follow_elements(&tracker);
    });
    rig
}

#[test]
fn pictures_warnings_and_alignment_tell_nothing_of_where_an_element_went() {
    let replies = [0.0, 512.0].map(|drift| {
        let mut rig = following(drift);
        [
            rig.apply(create([rect("new", 50, 30)])),
            rig.call("draw_get_preview", json!({ "view": "selection", "maxSize": 64 })),
            rig.apply(json!([{ "op": "arrange", "ids": ["granted", "new"], "how": "bottom" }])),
            rig.state()["objects"].take(),
        ]
    });
    assert_eq!(replies[0], replies[1]);
}

#[test]
fn a_connector_between_marks_is_shown_where_the_marks_are_now() {
    let mut rig = following(512.0);
    rig.apply(update("link", &json!({ "geometry": { "via": [[200, 90]] } })));
    assert_eq!(rig.shown("link").geometry.as_connector().unwrap().via, [(200.0, 602.0)]);
    assert_eq!(rig.state()["objects"][2]["geometry"]["via"], json!([[200, 90]]));
}

#[test]
fn an_id_that_goes_to_another_page_leaves_the_selection() {
    let mut rig = slides(&["editAll", "create"]);
    rig.draw([rect("a", 0, 0)]);
    rig.select(&["a"]);
    let batch = rig.batch(json!([delete("a")[0], create([rect("a", 0, 0)])[0]]));
    assert_eq!(code(&rig.call("draw_apply_batch", with(batch, "pageId", "page-2"))), "ok");
    assert_eq!(rig.state()["selection"], json!([]));
}

#[test]
fn undoing_an_edit_of_two_pages_stays_on_the_active_one() {
    let mut rig = slides(&["editAll", "create"]);
    rig.draw([rect("a", 0, 0)]);
    let batch = rig.batch(json!([delete("a")[0], create([rect("b", 0, 0)])[0]]));
    assert_eq!(code(&rig.call("draw_apply_batch", with(batch, "pageId", "page-2"))), "ok");
    rig.person(|board| board.undo().unwrap());
    assert_eq!(rig.state()["pageId"], "page-1");
}

#[test]
fn a_connector_does_not_come_back_once_its_shape_has_gone() {
    for namesakes in [vec![], vec![rect("granted", 500, 500)]] {
        let mut rig = linked(&["editAll"]);
        let deleted = rig.apply(delete("link"));
        rig.apply(delete("granted"));
        rig.draw(namesakes);
        assert_eq!(code(&undo(&mut rig, &deleted)), "operation_not_undoable");
    }
}

#[test]
fn a_new_anchor_stops_a_batch_without_a_revision_only_if_the_grant_shows_it() {
    for (permissions, expected) in
        [(&["editAll"][..], "ok"), (&["editAll", "pageRead"], "revision_conflict")]
    {
        let mut rig = linked(permissions);
        rig.person(|board| {
            let placement = board.take_placement().unwrap();
            board.pin(&placement, &[element(0.0, 0.0)]);
        });
        let batch = json!({ "operations": delete("granted") });
        assert_eq!(code(&rig.call("draw_apply_batch", batch)), expected);
    }
}

#[test]
fn a_diagram_outside_the_grant_does_not_tell_that_it_has_an_id() {
    let diagram = |id| json!({ "id": id, "mermaid": "graph LR\na --> b" });
    let replies = ["same", "another"].map(|id| {
        let mut rig = Rig::new();
        rig.allow("other", &["create"]);
        rig.call_as("other", "draw_diagram", diagram(id));
        rig.allow("ai", &["create"]);
        [(); 2].map(|()| rig.call("draw_diagram", diagram("same")))
    });
    assert_eq!(replies[0], replies[1]);
    assert_eq!(replies[0].each_ref().map(|it| &it["updated"]), [false, true]);
}
