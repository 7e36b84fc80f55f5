use serde_json::{Value, json};

use super::{freeform, slides};
use crate::rig::{Rig, code, rect, with};

fn manage(rig: &mut Rig, action: &str, fields: Value) -> Value {
    rig.call("canvas_manage", with(fields, "action", action))
}

fn names(rig: &mut Rig) -> Value {
    let listed = manage(rig, "list_pages", json!({}));
    listed["pages"].as_array().unwrap().iter().map(|page| page["name"].clone()).collect()
}

#[test]
fn slides_are_made_copied_moved_renamed_and_deleted_without_a_switch() {
    let mut rig = slides();
    rig.write([0, 0], "one");
    let small = manage(&mut rig, "create_page", json!({ "index": 0, "size": [10, 2] }));
    let copy = manage(&mut rig, "duplicate_page", json!({}));
    manage(&mut rig, "reorder_page", json!({ "pageId": copy["pageId"], "index": 9 }));
    manage(&mut rig, "rename_page", json!({ "pageId": small["pageId"], "name": "Cover" }));
    manage(&mut rig, "delete_page", json!({ "pageId": "page-2" }));
    manage(&mut rig, "rename", json!({ "name": "Talk" }));
    assert_eq!(names(&mut rig), json!(["Cover", "Slide 1", "Slide 1 copy"]));
    assert_eq!(
        (rig.texts(), rig.state()["pageId"].take()),
        (["", "one", "one"].map(String::from).into(), json!("page-1"))
    );
    let board =
        json!({ "canvasId": "project", "name": "Talk", "kind": "slides", "readOnly": false });
    assert_eq!(manage(&mut rig, "list", json!({}))["canvases"], json!([board]));
}

#[test]
fn a_freeform_board_keeps_its_one_page() {
    let mut rig = freeform();
    for action in ["create_page", "duplicate_page", "delete_page"] {
        assert_eq!(code(&manage(&mut rig, action, json!({}))), "invalid_input", "{action}");
    }
}

#[test]
fn a_field_that_an_action_needs_or_ignores_is_named() {
    let mut rig = slides();
    assert_eq!(manage(&mut rig, "rename_page", json!({}))["error"]["path"], "/name");
    assert_eq!(manage(&mut rig, "delete_page", json!({ "index": 1 }))["error"]["path"], "/index");
    assert_eq!(rig.texts().len(), 2);
}

#[test]
fn a_page_with_objects_needs_the_permission_for_them_and_hidden_ones_stay() {
    let mut rig = slides();
    rig.draw([rect("seen", 0, 0), with(rect("hidden", 0, 0), "visible", false)]);
    for action in ["duplicate_page", "delete_page"] {
        assert_eq!(code(&manage(&mut rig, action, json!({}))), "permission_denied");
    }
    rig.allow("ai", &["cells:all", "editAll"]);
    assert_eq!(code(&manage(&mut rig, "delete_page", json!({}))), "object_locked");
    manage(&mut rig, "duplicate_page", json!({}));
    assert_eq!(rig.project().pages()[1].objects().len(), 1);
}

#[test]
fn a_deleted_page_comes_back_with_undo() {
    let mut rig = slides();
    rig.write([0, 0], "kept");
    let deletion = manage(&mut rig, "delete_page", json!({}));
    assert_eq!(code(&rig.undo(&deletion)), "ok");
    assert_eq!(rig.texts(), ["kept", ""]);
}

#[test]
fn an_edit_is_not_undoable_once_its_page_is_in_use_or_gone() {
    let mut rig = slides();
    let made = manage(&mut rig, "create_page", json!({}));
    rig.call("canvas_write", json!({ "at": [0, 0], "content": "a", "pageId": made["pageId"] }));
    assert_eq!(code(&rig.undo(&made)), "operation_not_undoable");
    let erasure =
        rig.call("canvas_erase", json!({ "at": [0, 0], "size": [1, 1], "pageId": made["pageId"] }));
    manage(&mut rig, "delete_page", json!({ "pageId": made["pageId"] }));
    assert_eq!(code(&rig.undo(&erasure)), "operation_not_undoable");
}
