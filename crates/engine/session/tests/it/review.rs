use serde_json::{Value, json};

use crate::rig::{Rig, code, create, rect};

fn asking() -> Rig {
    Rig::granting(&["create", "editAll", "cells:all", "review"])
}

/// Makes a call whose client gives up waiting before the person answers.
fn propose(rig: &mut Rig, tool: &str, input: &Value) {
    let call = rig.send("ai", tool, input);
    assert_eq!(rig.reply(call), None);
    rig.reviewing.clear();
}

#[test]
fn an_edit_waits_until_the_person_accepts_it() {
    let mut rig = asking();
    rig.draw([rect("old", 0, 0), rect("gone", 200, 0)]);
    let batch = rig.batch(json!([
        { "op": "create", "object": rect("new", 400, 0) },
        { "op": "update", "id": "old", "changes": { "opacity": 0.5 } },
        { "op": "delete", "id": "gone" },
    ]));
    let call = rig.send("ai", "draw_apply_batch", &batch);
    assert_eq!((rig.reply(call), rig.stack()), (None, vec!["old", "gone"]));
    assert_eq!(rig.call("draw_validate_batch", &batch)["valid"], true);
    let tally = rig.proposal.as_ref().unwrap().tally;
    assert_eq!((tally.added, tally.changed, tally.removed), (1, 1, 1));
    rig.select(&["old"]);
    rig.decide(true);
    assert_eq!(rig.reply(call).unwrap()["created"], json!(["new"]));
    assert_eq!((rig.stack(), &rig.proposal), (vec!["old", "new"], &None));
}

#[test]
fn the_same_request_again_gets_the_outcome_and_no_second_proposal() {
    let mut rig = asking();
    let write = json!({ "at": [0, 0], "content": "hi" });
    propose(&mut rig, "canvas_write", &write);
    propose(&mut rig, "canvas_write", &write);
    rig.decide(true);
    assert_eq!(rig.proposal, None);
    assert_eq!(rig.call("canvas_write", &write)["writtenCells"], 2);
    assert_eq!(rig.state()["revision"], 1);
}

#[test]
fn a_rejection_is_remembered() {
    let mut rig = asking();
    let batch = rig.batch(create([rect("a", 0, 0)]));
    propose(&mut rig, "draw_apply_batch", &batch);
    rig.decide(false);
    for _ in 0..2 {
        assert_eq!(code(&rig.call("draw_apply_batch", &batch)), "review_rejected");
        rig.reload();
    }
    assert!(rig.stack().is_empty());
}

#[test]
fn accepting_checks_conflicts_anew() {
    let mut rig = asking();
    rig.draw([rect("a", 0, 0)]);
    let batch = rig.batch(json!([{ "op": "delete", "id": "a" }]));
    propose(&mut rig, "draw_apply_batch", &batch);
    rig.edit(|draft, _| draft.update(&"a".into(), |a| a.opacity = 0.5));
    rig.decide(true);
    assert_eq!(
        (code(&rig.call("draw_apply_batch", &batch)), rig.stack()),
        ("revision_conflict", vec!["a"])
    );
}

#[test]
fn accepting_never_applies_more_than_the_person_saw() {
    let mut rig = asking();
    rig.allow("typist", &["cells:all"]);
    rig.call_as("typist", "canvas_write", json!({ "at": [0, 0], "content": "old" }));
    let erase = json!({ "at": [0, 0], "size": [20, 5] });
    propose(&mut rig, "canvas_erase", &erase);
    rig.call_as("typist", "canvas_write", json!({ "at": [0, 1], "content": "new" }));
    rig.decide(true);
    assert_eq!(code(&rig.call("canvas_erase", &erase)), "revision_conflict");
    assert_eq!(rig.project().first_page().cells().occupied(), 6);
}

#[test]
fn accepting_checks_the_grant_anew() {
    let mut rig = asking();
    let batch = rig.batch(create([rect("a", 0, 0)]));
    propose(&mut rig, "draw_apply_batch", &batch);
    rig.allow("ai", &["canvasRead", "review"]);
    rig.decide(true);
    assert_eq!(code(&rig.call("draw_apply_batch", &batch)), "permission_denied");
}

#[test]
fn stop_withdraws_a_proposal() {
    let mut rig = asking();
    propose(&mut rig, "canvas_write", &json!({ "at": [0, 0], "content": "hi" }));
    rig.stop("ai");
    assert_eq!(rig.proposal, None);
}
