use inkgate_protocol::activity::OutlineChange;
use inkgate_protocol::board::{ProjectKind, Storage};
use serde_json::{Value, json};

use crate::rig::{Rig, code, create, rect, with};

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
    let tally = &rig.proposal.as_ref().unwrap().tally;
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

/// Slides with "a" and some cells on the first, and one call of each kind that edits.
fn proposals() -> Vec<(Rig, &'static str, Value)> {
    let update = json!([{ "op": "update", "id": "a", "changes": { "label": "new" } }]);
    let calls = [
        ("draw_apply_batch", update.clone()),
        ("draw_apply_batch", json!({ "operations": update })),
        ("draw_diagram", json!({ "mermaid": "graph LR\nx --> y" })),
        ("canvas_write", json!({ "at": [0, 0], "content": "new", "expectedRevision": 0 })),
        ("canvas_manage", json!({ "action": "rename", "name": "New" })),
        ("canvas_manage", json!({ "action": "duplicate_page", "pageId": "page-1" })),
    ];
    let prepare = |(tool, input): (&'static str, Value)| {
        let mut rig = Rig::of(ProjectKind::Slides, Storage::Stored);
        rig.edit(|draft, _| _ = draft.add_slide(None, None, 1));
        rig.draw([rect("a", 600, 400)]);
        rig.allow("typist", &["cells:all"]);
        rig.allow("ai", &["create", "editAll", "cells:all", "review"]);
        let input = if input.is_array() { rig.batch(input) } else { input };
        propose(&mut rig, tool, &input);
        (rig, tool, input)
    };
    calls.into_iter().map(prepare).collect()
}

#[test]
fn a_proposal_applies_after_unrelated_work_and_a_reload() {
    for (mut rig, tool, input) in proposals() {
        let is_copy = input["action"] == "duplicate_page";
        let page = if is_copy { "page-2" } else { "page-1" };
        let unrelated = serde_json::from_value(rect("unrelated", 700, 200)).unwrap();
        rig.edit(|draft, _| draft.insert(&page.into(), unrelated));
        let write = json!({ "at": [80, 26], "content": "far", "pageId": page });
        rig.call_as("typist", "canvas_write", write);
        rig.reload();
        rig.decide(true);
        assert_eq!(rig.session.status().notice, None, "{input}");
        assert!(rig.call(tool, &input)["operationId"].is_string(), "{input}");
    }
}

#[test]
fn a_proposal_applies_to_its_own_slide_while_another_is_in_front() {
    for (mut rig, tool, input) in proposals() {
        rig.reload();
        rig.person(|board| board.go_to_page(&"page-2".into()));
        rig.decide(true);
        assert!(rig.call(tool, &input)["operationId"].is_string(), "{input}");
        let front = rig.project().page(&"page-2".into()).unwrap();
        assert!(front.objects().next().is_none() && front.cells().is_empty(), "{input}");
    }
}

#[test]
fn a_proposal_applies_to_a_slide_that_its_grant_no_longer_shows() {
    let mut rig = Rig::of(ProjectKind::Slides, Storage::Stored);
    rig.edit(|draft, _| _ = draft.add_slide(None, None, 1));
    rig.allow("ai", &["create", "review"]);
    propose(&mut rig, "draw_apply_batch", &json!({ "operations": create([rect("a", 0, 0)]) }));
    rig.person(|board| board.go_to_page(&"page-2".into()));
    rig.decide(true);
    assert_eq!(rig.stack(), ["a"]);
}

#[test]
fn the_person_is_told_when_the_proposal_that_they_accept_is_gone() {
    let mut rig = asking();
    propose(&mut rig, "canvas_write", &json!({ "at": [0, 0], "content": "hi" }));
    let shown = rig.proposal.clone();
    rig.restart("ai", "ai", &["cells:all", "review"]);
    rig.proposal = shown;
    rig.decide(true);
    assert!(rig.session.status().notice.unwrap().contains("“ai” was not applied"));
}

#[test]
fn accepting_does_not_overwrite_cells_that_were_restyled_since() {
    let mut rig = asking();
    rig.allow("typist", &["cells:all"]);
    let old = json!({ "at": [0, 0], "content": "old", "style": { "color": "blue" } });
    rig.call_as("typist", "canvas_write", &old);
    let write = json!({ "at": [0, 0], "content": "new" });
    propose(&mut rig, "canvas_write", &write);
    rig.call_as("typist", "canvas_write", with(old, "style", json!({ "color": "red" })));
    rig.decide(true);
    assert_eq!(code(&rig.call("canvas_write", &write)), "revision_conflict");
}

#[test]
fn the_person_is_told_when_related_work_keeps_a_proposal_from_applying() {
    for (mut rig, tool, input) in proposals() {
        rig.edit(|draft, _| draft.update(&"a".into(), |a| a.label = "the person's".into()));
        rig.draw([rect("in-the-way", 60, 90)]);
        rig.call_as("typist", "canvas_write", json!({ "at": [1, 0], "content": "x" }));
        rig.person(|board| board.rename("The person's")).unwrap();
        // That the client has read all this does not make it what the person was asked about.
        rig.state();
        let before = rig.project().clone();
        rig.decide(true);
        assert_eq!((code(&rig.call(tool, &input)), rig.project()), ("revision_conflict", &before));
        let notice = rig.session.status().notice.unwrap();
        assert!(notice.contains("“ai” was not applied: the board has changed"), "{notice}");
        rig.session.dismiss();
        assert_eq!(rig.session.status().notice, None);
    }
}

#[test]
fn diagrams_that_wait_together_can_both_be_accepted() {
    let mut rig = asking();
    for at in [[0, 0], [0, 300]] {
        propose(&mut rig, "draw_diagram", &json!({ "mermaid": "graph LR\na --> b", "at": at }));
    }
    for _ in 0..2 {
        rig.decide(true);
    }
    assert_eq!(rig.stack().len(), 6);
}

#[test]
fn a_repeated_short_batch_finds_its_proposal_and_then_is_a_new_edit() {
    let mut rig = asking();
    let batch = json!({ "operations": create([rect("a", 0, 0)]) });
    propose(&mut rig, "draw_apply_batch", &batch);
    propose(&mut rig, "draw_apply_batch", &batch);
    rig.decide(true);
    assert_eq!(rig.proposal, None);
    let replies = [(); 2].map(|()| rig.call("draw_apply_batch", &batch));
    assert_eq!(replies.each_ref().map(code), ["ok", "duplicate_id"]);
}

#[test]
fn a_proposal_says_what_it_does_to_the_name_or_a_slide() {
    use OutlineChange::*;
    let first = || "Slide 1".to_owned();
    for (input, expected) in [
        (json!({ "action": "rename", "name": "Plan" }), Renamed("Plan".into())),
        (json!({ "action": "create_page", "name": "End" }), SlideAdded("End".into())),
        (json!({ "action": "rename_page", "name": "Start" }), PageRenamed(first(), "Start".into())),
        (json!({ "action": "reorder_page", "index": 1 }), SlideMoved(first(), 2)),
        (json!({ "action": "delete_page" }), SlideRemoved(first())),
    ] {
        let mut rig = Rig::of(ProjectKind::Slides, Storage::Stored);
        rig.edit(|draft, _| _ = draft.add_slide(None, None, 1));
        rig.allow("ai", &["cells:all", "review"]);
        propose(&mut rig, "canvas_manage", &input);
        assert_eq!(rig.proposal.unwrap().tally.outline_change, Some(expected));
    }
}

#[test]
fn diagrams_that_wait_together_keep_clear_of_each_other_and_can_all_be_accepted() {
    let mut rig = Rig::granting(&["create", "review"]);
    propose(
        &mut rig,
        "draw_apply_batch",
        &json!({ "operations": [{ "op": "create", "object": rect("box", 40, 40) }] }),
    );
    let diagrams =
        ["a --> b", "x --> y"].map(|it| json!({ "mermaid": format!("flowchart LR\n{it}") }));
    diagrams.iter().for_each(|diagram| propose(&mut rig, "draw_diagram", diagram));
    (0..3).for_each(|_| rig.decide(true));
    let [first, second] =
        diagrams.map(|diagram| rig.call("draw_diagram", &diagram)["bounds"].clone());
    assert_eq!(rig.stack().len(), 7);
    assert_ne!((&first["x"], &first["y"]), (&second["x"], &second["y"]));
}
