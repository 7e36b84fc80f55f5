//! A client's undo outlasts its grant, and is checked against the one that it has now.

use inkgate_cells::CellRect;
use serde_json::{Value, json};

use super::{By, EVERYTHING};
use crate::rig::{Rig, code, create, rect, with};

/// "ai" has changed "a", created "new", deleted "gone" and written cells. Then its grant ended.
fn after_a_grant() -> (Rig, [Value; 4]) {
    let mut rig = Rig::granting(&EVERYTHING);
    rig.draw([rect("a", 0, 0), rect("gone", 200, 0)]);
    let edits = [
        rig.update("a", json!({ "opacity": 0.5 })),
        rig.apply(create([rect("new", 400, 0)])),
        rig.delete("gone"),
        rig.call("canvas_write", json!({ "at": [1, 1], "content": "ab" })),
    ];
    rig.stop("ai");
    rig.reload();
    (rig, edits)
}

#[test]
fn a_later_grant_undoes_exactly_what_it_covers() {
    let cases: [(&[&str], &[&str], [bool; 4]); 6] = [
        (&EVERYTHING, &[], [true; 4]),
        (&["editAll"], &[], [true, true, true, false]),
        (&["editSelected", "cells:selected"], &["a"], [true, false, false, true]),
        (&["editSelected", "create"], &["new"], [false, true, false, false]),
        (&["create", "canvasRead"], &["a", "new"], [false, true, false, false]),
        (&["canvasRead"], &["a", "new"], [false; 4]),
    ];
    for (permissions, selected, expected) in cases {
        let (mut rig, edits) = after_a_grant();
        rig.select(selected);
        rig.person(|board| board.select_cells(Some(CellRect::new(0, 0, 4, 4))));
        rig.allow("ai", permissions);
        assert_eq!(edits.map(|edit| rig.take_back(By::Client, &edit)), expected, "{permissions:?}");
    }
}

#[test]
fn every_refusal_is_the_same() {
    let (mut rig, edits) = after_a_grant();
    rig.allow("ai", &["editSelected"]);
    rig.allow("other", &EVERYTHING);
    let unknown = rig.client_undo("ai", &json!({ "operationId": "op-99" }));
    assert_eq!(code(&unknown), "operation_not_undoable");
    for _ in 0..2 {
        for client in ["ai", "other"] {
            assert!(edits.iter().all(|edit| rig.client_undo(client, edit) == unknown));
        }
        ["a", "new"].into_iter().for_each(|id| rig.erase(id));
    }
}

#[test]
fn what_a_client_hid_comes_back_only_under_that_grant_and_as_it_was_left() {
    for later in ["nothing", "a change", "a new grant"] {
        let mut rig = Rig::granting(&["editAll"]);
        rig.draw([rect("a", 0, 0)]);
        let edit = rig.update("a", json!({ "visible": false }));
        match later {
            "a change" => rig.change("a", |it| it.label = "secret".into()),
            "a new grant" => rig.stop("ai"),
            _ => {}
        }
        rig.allow("ai", &["editAll"]);
        assert_eq!(rig.take_back(By::Client, &edit), later == "nothing");
    }
}

#[test]
fn an_anchor_goes_back_only_for_a_client_that_sees_the_page() {
    let mut rig = Rig::granting(&["editAll", "pageRead"]);
    rig.page.groups = vec![vec![inkgate_anchor::Element::default()]];
    rig.draw([rect("a", 0, 0)]);
    let edit = rig.update("a", json!({ "anchor": { "selector": "button" } }));
    rig.allow("ai", &["editAll"]);
    assert!(!rig.take_back(By::Client, &edit));
    rig.allow("ai", &["editAll", "pageRead"]);
    assert!(rig.take_back(By::Client, &edit));
    assert_eq!(rig.object("a").anchor, None);
}

#[test]
fn a_lock_bars_the_client_and_not_the_person() {
    let mut rig = Rig::granting(&EVERYTHING);
    rig.draw([with(rect("a", 0, 0), "label", "mine")]);
    let edit = rig.update("a", json!({ "label": "theirs" }));
    rig.change("a", |it| it.locked = true);
    assert!(!rig.take_back(By::Client, &edit) && rig.take_back(By::Person, &edit));
    assert_eq!((&*rig.object("a").label, rig.object("a").locked), ("mine", true));
}
