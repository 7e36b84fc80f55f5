use serde_json::{Value, json};

use crate::rig::{Rig, code, create, rect, with};

fn applied() -> (Rig, Value, Value) {
    let mut rig = Rig::granting(&["create"]);
    let batch = rig.batch(create([rect("a", 0, 0)]));
    let first = rig.call("draw_apply_batch", &batch);
    assert_eq!(code(&first), "ok");
    (rig, batch, first)
}

#[test]
fn a_repeated_request_returns_the_first_result_and_edits_nothing() {
    let (mut rig, batch, first) = applied();
    rig.apply(json!([{ "op": "delete", "id": "a" }]));
    assert_eq!(rig.call("draw_apply_batch", &batch), first);
    rig.reload();
    assert_eq!(rig.call("draw_apply_batch", &batch), first);
    assert!(rig.stack().is_empty());
}

#[test]
fn spacing_and_the_order_of_keys_do_not_make_another_batch() {
    let (mut rig, batch, first) = applied();
    let fields =
        batch.as_object().unwrap().iter().rev().map(|(key, it)| format!("\"{key}\": {it:#}"));
    let respelled = format!("{{{}}}", fields.collect::<Vec<_>>().join(","));
    assert_eq!(rig.call("draw_apply_batch", respelled), first);
}

#[test]
fn a_request_id_cannot_name_another_batch() {
    let (mut rig, batch, _) = applied();
    let other = with(batch, "operations", create([rect("b", 0, 0)]));
    assert_eq!(code(&rig.call("draw_apply_batch", other)), "request_id_reused");
}

#[test]
fn receipts_belong_to_their_client() {
    let (mut rig, batch, _) = applied();
    rig.allow("other", &["create"]);
    assert_eq!(code(&rig.call_as("other", "draw_apply_batch", batch)), "permission_denied");
}

#[test]
fn a_request_too_old_to_remember_is_stale() {
    let (mut rig, batch, _) = applied();
    rig.apply(json!([{ "op": "delete", "id": "a" }]));
    for n in 0..300 {
        rig.apply(create([rect(&n.to_string(), 0, 0)]));
    }
    assert_eq!(code(&rig.call("draw_apply_batch", batch)), "revision_conflict");
}

#[test]
fn a_reload_keeps_the_set_and_the_revision_and_ends_the_session() {
    let (mut rig, _, first) = applied();
    let stale = rig.batch(create([rect("b", 0, 0)]));
    rig.reload();
    let state = rig.state();
    assert_eq!((&state["editableIds"], &state["revision"]), (&json!(["a"]), &first["revision"]));
    assert_eq!(code(&rig.call("draw_apply_batch", stale)), "stale_session");
}
