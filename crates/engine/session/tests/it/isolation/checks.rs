//! Checks that another check usually hides, each shown where it stands alone.

use std::rc::Rc;

use inkgate_access::Permissions;
use inkgate_board::Board;
use inkgate_cells::CellRect;
use inkgate_document::{Asset, Project, stamp_as_capture};
use inkgate_protocol::CallId;
use inkgate_protocol::board::{ProjectKind, Storage, ToBoard, Verdict};
use inkgate_render::{Fonts, Placeholders};
use serde_json::{Value, json};

use super::edges::{add_reference, delete, grant, linked, slides, undo, update};
use super::scope::THIS_PAGE;
use super::secrets::set_reference;
use super::shared::{element, image, marker, picture};
use crate::rig::{Rig, arrow, code, create, ids, rect, with};

fn creating() -> Permissions {
    Permissions { create: true, ..Permissions::default() }
}

fn manage(rig: &mut Rig, action: &str) -> Value {
    rig.call("canvas_manage", json!({ "action": action }))
}

#[test]
fn the_gate_gives_a_careless_tool_nothing_outside_the_grant() {
    let (mut rig, asset) = (Rig::granting(&["editAll"]), picture(0));
    let hidden = with(image("hidden", &asset), "visible", false);
    rig.edit(|draft, _| _ = draft.add_asset(asset));
    rig.draw([hidden, marker("marker", 0, 0), arrow("link", "marker", "hidden")]);
    rig.person(|board| {
        let placement = board.take_placement().unwrap();
        board.pin(&placement, &[element(0.0, 0.0)]);
        assert!(board.granted(&grant("another", 1, creating())).is_none());
        let grant = grant("grant-1", 1, creating());
        let page = board.granted(&grant).unwrap().page(None).unwrap();
        let editable: Vec<_> =
            page.objects().map(|it| (it.id().as_str(), it.is_editable())).collect();
        assert_eq!(editable, [("marker", false), ("link", true)]);
        let read = format!("{:?}", page.objects().map(|it| it.read()).collect::<Vec<_>>());
        let whole = format!("{:?}", board.objects().skip(1).collect::<Vec<_>>());
        for secret in ["hidden", "button", "LineTo"] {
            assert!(whole.contains(secret) && !read.contains(secret), "{secret}: {read}");
        }
    });
}

#[test]
fn a_board_that_follows_a_file_refuses_every_edit_before_any_other_check() {
    let mut rig = Rig::of(ProjectKind::Freeform, Storage::Source);
    rig.load("project", 9, linked(&[]).journal());
    rig.allow("ai", &["editAll"]);
    assert_eq!((ids(&rig.state()).len(), &rig.state()["editableIds"]), (3, &json!([])));
    let batch = rig.batch(delete("granted"));
    assert_eq!(rig.call("draw_validate_batch", batch)["valid"], false);
    let erasure = rig.call("canvas_erase", json!({ "at": [0, 0], "size": [1, 1] }));
    assert_eq!([&erasure, &manage(&mut rig, "delete_page")].map(code), ["source_backed_canvas"; 2]);
}

#[test]
fn a_connector_is_read_without_its_course_and_both_its_ends_stay_bound() {
    let mut rig = linked(&[]);
    rig.select(&["link"]);
    rig.allow("ai", &["editSelected"]);
    assert_eq!(rig.state()["objects"][0]["geometry"]["course"], Value::Null);
    assert_eq!(code(&rig.apply(update("link", &json!({ "opacity": 0.5 })))), "ok");
    assert_eq!(rig.object("link").bindings().count(), 2);
}

#[test]
fn an_anchor_is_read_without_its_hold() {
    let mut rig = Rig::granting(&["create", "pageRead"]);
    rig.page.groups = vec![vec![element(0.0, 0.0)]];
    rig.apply(create([with(rect("a", 0, 0), "anchor", json!({ "selector": "button" }))]));
    let anchor = rig.state()["objects"][0]["anchor"].take();
    assert_eq!((&anchor["role"], &anchor["hold"]), (&json!("button"), &Value::Null));
}

#[test]
fn a_missing_permission_is_named_before_any_work_is_done() {
    let mut rig = linked(&["editSelected"]);
    let write = rig.call("canvas_write", json!({ "at": [0, 0], "content": "\u{7}" }));
    let diagram = rig.call("draw_diagram", json!({ "mermaid": "nonsense" }));
    assert_eq!([&write, &diagram].map(code), ["permission_denied"; 2]);
    let anchoring = rig.apply(update("granted", &json!({ "anchor": { "selector": "a" } })));
    assert_eq!(anchoring["error"]["path"], "/operations/0/changes/anchor");
}

#[test]
fn a_copy_of_a_page_leaves_out_a_reference_image_that_is_not_granted() {
    let mut rig = slides(&["cells:all"]);
    add_reference(&mut rig, "page-1");
    assert_eq!(code(&manage(&mut rig, "duplicate_page")), "ok");
    assert_eq!(rig.project().pages()[1].settings().reference, None);
}

#[test]
fn a_page_with_a_locked_object_is_neither_deleted_nor_undone() {
    let mut rig = slides(&["cells:all", "editAll"]);
    let made = manage(&mut rig, "create_page");
    rig.person(|board| board.go_to_page(&"page-3".into()));
    rig.draw([with(rect("a", 0, 0), "locked", true)]);
    assert_eq!(code(&manage(&mut rig, "delete_page")), "object_locked");
    assert_eq!(code(&undo(&mut rig, &made)), "operation_not_undoable");
}

#[test]
fn this_page_is_refused_a_reference_image_that_is_a_capture() {
    let (mut rig, mut capture) = (Rig::new(), picture(0).data.to_vec());
    stamp_as_capture(&mut capture);
    let capture = Asset { data: capture.into(), ..picture(0) };
    set_reference(&mut rig, &"page-1".into(), capture, 0.0);
    rig.allow(THIS_PAGE, &["referenceRead"]);
    let input = json!({ "view": "selection", "includeReference": true, "maxSize": 8 });
    assert_eq!(code(&rig.call_as(THIS_PAGE, "draw_get_preview", input)), "permission_denied");
}

#[test]
fn selected_cells_show_only_to_a_grant_for_them() {
    let mut rig = Rig::new();
    rig.person(|board| board.select_cells(Some(CellRect::new(1, 2, 3, 4))));
    rig.allow("ai", &["create"]);
    assert_eq!(rig.state()["grant"]["cells"], Value::Null);
}

#[test]
fn a_grant_that_takes_the_place_of_another_inherits_nothing() {
    let mut rig = Rig::granting(&["create"]);
    rig.apply(create([rect("a", 0, 0)]));
    let next = grant("next", 2, creating());
    rig.deliver(ToBoard::Grants { grants: vec![next.clone()] });
    let page = rig.session.board().unwrap().granted(&next).unwrap().page(None).unwrap();
    assert_eq!(page.objects().count(), 0);
}

#[test]
fn a_yes_counts_only_for_its_own_proposal_under_the_grant_that_made_it() {
    for (grant_id, offset) in [("grant-1", 1), ("next", 0)] {
        let mut rig = Rig::granting(&["create", "review"]);
        let call = rig.send("ai", "draw_diagram", json!({ "mermaid": "flowchart LR\na" }));
        rig.run();
        let grant = grant(grant_id, 1, Permissions { review: true, ..creating() });
        let verdict =
            Verdict { proposal: CallId(call.0 + offset), accepted: true, unattended: false };
        rig.deliver(ToBoard::Decided { call, grant, verdict });
        assert_eq!(code(&rig.reply(call).unwrap()), "access_not_granted");
    }
}

#[test]
fn the_outcome_of_a_proposal_goes_to_no_other_client() {
    let mut rig = Rig::granting(&["cells:all", "review"]);
    rig.allow("other", &["create"]);
    let write = json!({ "at": [0, 0], "content": "a" });
    rig.send("ai", "canvas_write", &write);
    rig.run();
    rig.reviewing.clear();
    rig.decide(true);
    assert_eq!(code(&rig.call_as("other", "canvas_write", &write)), "permission_denied");
}

#[test]
fn a_call_that_an_earlier_background_let_in_does_not_run() {
    let mut rig = Rig::granting(&["create"]);
    let call = rig.send("ai", "draw_get_state", "{}");
    rig.session.connected();
    assert_eq!(rig.reply(call), None);
}

#[test]
fn the_ids_of_the_persons_objects_cannot_be_counted_from_what_a_client_knows() {
    let rig = Rig::new();
    let board = rig.session.board().unwrap();
    let fonts = Rc::new(Fonts::bundled(Placeholders).unwrap());
    let replica = Board::new(board.identity().clone(), Project::freeform(""), fonts);
    assert_ne!(board.new_id(), replica.new_id());
}
