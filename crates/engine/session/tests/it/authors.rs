//! "Create objects" covers what a client of that name drew before.

use inkgate_access::ClientId;
use inkgate_document::Keep;
use inkgate_protocol::board::{ProjectKind, Storage};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::rig::{Rig, code, create, ids, rect, with};

fn seen_by(rig: &mut Rig, client: &str) -> Vec<String> {
    let state = rig.call_as(client, "draw_get_state", json!({ "limit": 10_000 }));
    ids(&state).into_iter().map(str::to_owned).collect()
}

fn drawn(rig: &Rig, name: &str) -> usize {
    rig.coverage.drawn_by(&ClientId(name.into()), name)
}

#[test]
fn a_restarted_client_edits_what_it_drew_and_another_name_does_not() {
    let mut rig = Rig::granting(&["create", "editAll"]);
    rig.draw([rect("theirs", 0, 0)]);
    rig.apply(json!([{ "op": "replace", "object": rect("theirs", 5, 5) }]));
    rig.apply(create([rect("a", 0, 0), rect("b", 0, 0)]));
    rig.restart("ai", "ai@2", &["create"]);
    rig.allow("other", &["create"]);
    assert_eq!((drawn(&rig, "ai"), drawn(&rig, "other")), (2, 0));
    assert_eq!(seen_by(&mut rig, "ai@2"), ["a", "b"]);
    assert!(seen_by(&mut rig, "other").is_empty());
    assert_eq!(code(&rig.apply_as("ai@2", json!([{ "op": "delete", "id": "a" }]))), "ok");
    assert_eq!(drawn(&rig, "ai"), 1);
}

#[test]
fn earlier_work_is_fixed_when_the_grant_gains_create() {
    let mut rig = Rig::granting(&["create"]);
    rig.apply(create(["early", "hidden", "deleted"].map(|id| rect(id, 0, 0))));
    rig.edit(|draft, _| {
        draft.update(&"hidden".into(), |it| it.visible = false);
        draft.remove(&"deleted".into());
    });
    rig.allow("ai@2", &["create"]);
    rig.person(|board| board.undo().unwrap());
    rig.apply(create([rect("late", 0, 0)]));
    rig.allow("ai@2", &["create", "referenceRead"]);
    rig.reload();
    assert_eq!(seen_by(&mut rig, "ai@2"), ["early"]);
    rig.allow("ai@2", &["referenceRead"]);
    assert!(seen_by(&mut rig, "ai@2").is_empty());
    rig.allow("ai@2", &["create"]);
    assert_eq!(seen_by(&mut rig, "ai@2"), ["early", "hidden", "deleted", "late"]);
}

#[test]
fn the_form_counts_no_deleted_object() {
    let mut rig = Rig::granting(&["create"]);
    rig.apply(create([rect("a", 0, 0), rect("b", 0, 0)]));
    rig.select(&["a", "b"]);
    rig.allow("other", &["editSelected"]);
    rig.select(&[]);
    let counts =
        |rig: &Rig| [drawn(rig, "ai"), rig.coverage.held.values().next().unwrap().size.objects];
    rig.edit(|draft, _| draft.remove(&"a".into()));
    assert_eq!(counts(&rig), [1; 2]);
    rig.person(|board| board.undo().unwrap());
    assert_eq!(counts(&rig), [2; 2]);
}

#[test]
fn neither_a_namesake_nor_a_copy_is_earlier_work() {
    let mut rig = Rig::of(ProjectKind::Slides, Storage::Stored);
    rig.allow("ai", &["create", "editAll", "cells:all"]);
    rig.apply(create([rect("kept", 0, 0), rect("reused", 0, 0)]));
    rig.edit(|draft, _| draft.remove(&"reused".into()));
    rig.draw([rect("reused", 0, 0)]);
    let kept = rig.object("kept").clone();
    rig.edit(|draft, page| _ = draft.insert_copies(page, vec![kept], || "copy".into()));
    assert_eq!(code(&rig.call("canvas_manage", json!({ "action": "duplicate_page" }))), "ok");
    rig.restart("ai", "ai@2", &["create"]);
    assert_eq!((seen_by(&mut rig, "ai@2"), drawn(&rig, "ai")), (vec!["kept".to_owned()], 1));
    let copy = rig.call_as("ai@2", "draw_get_state", json!({ "pageId": "page-2" }));
    assert_eq!(code(&copy), "page_not_found");
}

#[test]
fn this_page_has_its_earlier_work_on_its_own_origin_only() {
    // The rig names a client by what comes before the "@".
    let (here, elsewhere) = ("page:@https://a.test", "page:@https://b.test");
    let mut rig = Rig::new();
    rig.allow(here, &["create"]);
    rig.apply_as(here, create([rect("a", 0, 0)]));
    rig.restart(here, elsewhere, &["create"]);
    assert!(seen_by(&mut rig, elsewhere).is_empty());
    let told = [here, elsewhere].map(|id| rig.coverage.drawn_by(&ClientId(id.into()), "page:"));
    assert_eq!((told, rig.coverage.drawn.len()), ([1, 0], 0));
    rig.restart(elsewhere, here, &["create"]);
    assert_eq!(seen_by(&mut rig, here), ["a"]);
}

#[test]
fn a_group_keeps_its_name_across_a_restart_and_one_outside_the_grant_is_not_joined() {
    let grouped = |id| create([with(rect(id, 0, 0), "groupId", "g")]);
    let mut rig = Rig::granting(&["create"]);
    rig.allow("ai@beside", &["create"]);
    rig.apply(grouped("a"));
    rig.restart("ai", "ai@2", &["create"]);
    rig.apply_as("ai@2", grouped("b"));
    rig.apply_as("ai@beside", grouped("c"));
    let state = rig.call_as("ai@2", "draw_get_state", "{}");
    assert_eq!([0, 1].map(|at| &state["objects"][at]["groupId"]), ["g"; 2]);
    let [a, b, c] = ["a", "b", "c"].map(|id| rig.object(id).groups.clone());
    assert!(a == b && a != c);

    rig.allow("ai@3", &["create"]);
    let state = rig.call_as("ai@3", "draw_get_state", "{}");
    let [a, b, c] = [0, 1, 2].map(|at| &state["objects"][at]["groupId"]);
    assert!(a == b && a != c, "two groups do not read as one");
}

#[test]
fn a_restarted_client_undoes_its_edit_and_another_name_does_not() {
    let mut rig = Rig::granting(&["create"]);
    let undo = json!({ "operationId": rig.apply(create([rect("a", 0, 0)]))["operationId"] });
    rig.restart("ai", "ai@2", &["create"]);
    rig.allow("other", &["create", "editAll"]);
    assert_eq!(code(&rig.call_as("other", "canvas_undo", &undo)), "operation_not_undoable");
    assert_eq!(code(&rig.call_as("ai@2", "canvas_undo", &undo)), "ok");
    assert!(rig.stack().is_empty());
}

#[test]
fn no_file_tells_who_drew() {
    let file = |client: &str| {
        let mut rig = Rig::new();
        rig.allow(client, &["create"]);
        rig.apply_as(client, create([rect("a", 0, 0)]));
        rig.call_as(client, "draw_diagram", json!({ "id": "d", "mermaid": "graph LR\na --> b" }));
        rig.project().to_file(Keep::ALL)
    };
    assert_eq!(file("ai"), file("other"));
}

#[test]
fn what_is_kept_of_authors_is_bounded() {
    let mut rig = Rig::new();
    for name in (0..70).map(|number| format!("name-{number}")) {
        rig.allow(&name, &["create"]);
        rig.apply_as(&name, create([rect(&name, 0, 0)]));
        rig.stop(&name);
    }
    assert_eq!(
        (rig.coverage.drawn.len(), drawn(&rig, "name-5"), drawn(&rig, "name-6")),
        (64, 0, 1)
    );
    let all: Vec<_> = rig.project().objects().map(|it| it.object.id.clone()).collect();
    rig.edit(|draft, _| all.iter().for_each(|id| draft.remove(id)));
    let snapshot = rig.person(|board| {
        board.clear_history();
        board.drop_unused();
        board.snapshot()
    });
    assert_eq!(snapshot.matches(r#""drawn":[],"unread":[]"#).count(), 64);
}

#[test]
fn a_damaged_journal_offers_no_earlier_work() {
    let mut rig = Rig::granting(&["create", "editAll"]);
    rig.draw([rect("theirs", 0, 0)]);
    rig.apply(json!([{ "op": "update", "id": "theirs", "changes": { "opacity": 0.5 } }]));
    let journal = rig.journal().replacen(r#"{"put":{"page""#, r#"{"put":{"pa"#, 1);
    let replayed = inkgate_board::replay(&journal, "").unwrap();
    assert!(replayed.losses.is_damaged() && replayed.project.object_count() == 1);
    let identity = rig.session.board().unwrap().identity().clone();
    let mut board = inkgate_board::Board::from_replay(identity, replayed, crate::rig::fonts());
    assert!(board.coverage().drawn.is_empty());
}

fn take_step(rig: &mut Rig, (way, number): (u8, u8)) {
    let id = format!("object-{number}");
    let operations: Value = match way {
        0..3 => create([rect(&id, 0, 0)]),
        3 => json!([{ "op": "delete", "id": id }, create([rect(&id, 9, 9)])[0]]),
        4 => return rig.edit(|draft, _| draft.update(&(&*id).into(), |it| it.visible ^= true)),
        5 => return rig.edit(|draft, _| draft.remove(&(&*id).into())),
        6 if rig.project().get(&(&*id).into()).is_none() => return rig.draw([rect(&id, 0, 0)]),
        6 | 7 => return rig.person(|board| drop(board.undo())),
        8 => return rig.person(|board| drop(board.redo())),
        _ => return rig.reload(),
    };
    rig.apply_as(if way == 0 { "other" } else { "ai" }, operations);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn the_form_is_told_exactly_what_a_new_grant_covers(
        steps in prop::collection::vec((0..10_u8, 0..4_u8), 1..20),
    ) {
        let mut rig = Rig::granting(&["create", "editAll"]);
        rig.allow("other", &["create"]);
        for step in steps {
            take_step(&mut rig, step);
            let told = drawn(&rig, "ai");
            rig.allow("ai@new", &["create"]);
            prop_assert_eq!(seen_by(&mut rig, "ai@new").len(), told);
            rig.stop("ai@new");
        }
    }
}
