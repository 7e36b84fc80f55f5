use inkgate_board::Reverted;
use inkgate_protocol::activity::Operation;
use serde_json::json;

use crate::rig::{Rig, create, rect};

fn operations_of(rig: &mut Rig, client: &str) -> Vec<Operation> {
    rig.person(|board| {
        let own = board.operations().filter(|(author, _)| author.0 == client);
        own.map(|(_, operation)| operation.clone()).collect()
    })
}

#[test]
fn one_edit_is_undone_alone() {
    let mut rig = Rig::granting(&["create"]);
    rig.apply(create([rect("first", 0, 0)]));
    rig.apply(create([rect("second", 200, 0)]));
    rig.draw([rect("mine", 400, 0)]);
    let first = operations_of(&mut rig, "ai").split_off(1);
    assert!(rig.person(|board| board.trace(&first[0]).unwrap().objects.contains(&"first".into())));
    assert_eq!(
        rig.person(|board| board.revert(&first)),
        Reverted { any: true, kept: false, refusal: None }
    );
    assert_eq!(rig.stack(), ["second", "mine"]);
    assert_eq!(operations_of(&mut rig, "ai").len(), 1);
    rig.person(|board| board.undo().unwrap());
    assert_eq!((rig.stack().len(), operations_of(&mut rig, "ai").len()), (3, 2));
}

#[test]
fn undoing_a_client_keeps_what_others_did_later() {
    let mut rig = Rig::granting(&["create", "cells:all"]);
    rig.allow("other", &["cells:all"]);
    rig.apply(create([rect("adopted", 0, 0), rect("plain", 200, 0)]));
    rig.apply(json!([{ "op": "update", "id": "plain", "changes": { "opacity": 0.5 } }]));
    rig.call("canvas_write", json!({ "at": [0, 0], "content": "abcdef" }));
    rig.call_as("other", "canvas_write", json!({ "at": [2, 0], "content": "世" }));
    rig.edit(|draft, _| draft.update(&"adopted".into(), |it| it.transform.x = 9.0));
    let before = rig.project().clone();
    let all = operations_of(&mut rig, "ai");
    assert_eq!(
        rig.person(|board| board.revert(&all)),
        Reverted { any: true, kept: true, refusal: None }
    );
    assert_eq!(rig.stack(), ["adopted"]);
    let cells: String = rig.project().first_page().cells().runs().map(|run| run.text).collect();
    assert_eq!(cells, "世");
    rig.person(|board| board.undo().unwrap());
    assert_eq!(*rig.project(), before);
}

#[test]
fn the_activity_list_is_told_which_edits_are_undone_in_whatever_way() {
    let mut rig = Rig::granting(&["create"]);
    let undone = |rig: &Rig| {
        let mut revisions: Vec<_> = rig.undone.iter().map(|it| it.revision).collect();
        revisions.sort_unstable();
        revisions
    };
    let edits = ["a", "b", "c"].map(|id| rig.apply(create([rect(id, 0, 0)])));
    rig.person(|board| board.undo().unwrap());
    assert_eq!(undone(&rig), [3]);
    rig.person(|board| board.redo().unwrap());
    assert_eq!(undone(&rig), [0; 0]);

    rig.person(|board| board.revert(&[board.operations().last().unwrap().1.clone()]));
    let undo = rig.call("canvas_undo", json!({ "operationId": edits[1]["operationId"] }));
    assert_eq!(undone(&rig), [1, 2]);
    rig.person(|board| board.undo().unwrap());
    // The next edit ends redo, and the client's undo stays undone.
    rig.draw([rect("d", 0, 0)]);
    rig.undone.clear();
    rig.reload();
    assert_eq!(undone(&rig), [1, undo["revision"].as_u64().unwrap()]);
}
