//! Who may rename a board.

use inkgate_anchor::{PageSummary, Tracker};
use serde_json::{Value, json};

use crate::rig::{Rig, code, create, rect};

fn rename(rig: &mut Rig, client: &str, name: &str) -> Value {
    rig.call_as(client, "canvas_manage", json!({ "action": "rename", "name": name }))
}

#[test]
fn a_board_with_others_work_is_renamed_with_all_objects_or_all_cells() {
    for (permissions, expected) in [
        (&["editAll"][..], "ok"),
        (&["cells:all"], "ok"),
        (&["create", "editSelected", "canvasRead", "cells:selected"], "permission_denied"),
    ] {
        let mut rig = Rig::new();
        rig.draw([rect("theirs", 0, 0)]);
        rig.select(&["theirs"]);
        rig.allow("ai", permissions);
        let reply = rename(&mut rig, "ai", "Plan");
        assert_eq!((code(&reply), rig.project().name() == "Plan"), (expected, expected == "ok"));
        let undone = rig.call("canvas_undo", json!({ "operationId": reply["operationId"] }));
        assert_eq!((code(&undone) == "ok", rig.project().name()), (expected == "ok", "Test"));
    }
}

#[test]
fn create_renames_a_board_that_held_only_the_client_s_work_at_allow() {
    let mut rig = Rig::granting(&["create"]);
    rig.apply(create([rect("a", 0, 0)]));
    rig.restart("ai", "ai@2", &["create"]);
    rig.allow("other", &["create"]);
    rig.draw([rect("later", 0, 0)]);
    assert_eq!(code(&rename(&mut rig, "other", "Theirs")), "permission_denied");
    assert_eq!((code(&rename(&mut rig, "ai@2", "Plan")), rig.project().name()), ("ok", "Plan"));
}

#[test]
fn renaming_tells_nothing_of_a_name_that_the_grant_does_not_show() {
    let replies = [("Guess", None), ("Secret", Some("Later"))].map(|(name, later)| {
        let mut rig = Rig::granting(&["create"]);
        rig.person(|board| board.rename(name)).unwrap();
        let renamed = rename(&mut rig, "ai", "Guess");
        later.into_iter().for_each(|name| rig.person(|board| board.rename(name)).unwrap());
        [rig.call("canvas_undo", json!({ "operationId": renamed["operationId"] })), renamed]
    });
    assert_eq!(replies[0], replies[1]);
}

#[test]
fn a_new_board_takes_its_page_s_title_at_the_first_mark_unless_it_was_named() {
    for (given, expected) in [(None, "Customers"), (Some("Mine"), "Mine")] {
        let mut rig = Rig::new();
        if let Some(name) = given {
            rig.person(|board| board.rename(name)).unwrap();
        }
        for (id, title) in [("first", "Customers"), ("second", "Customers (2)")] {
            let mut tracker = Tracker::default();
            tracker.hear_page(PageSummary { title: title.into(), ..PageSummary::default() }.into());
            rig.person(|board| board.follow_elements(&tracker));
            let geometry = json!({ "x": 0, "y": 0, "width": 10, "height": 10 });
            rig.draw([json!({ "id": id, "type": "rect", "geometry": geometry })]);
            assert_eq!(rig.person(|board| board.project().name().to_owned()), expected);
        }
    }
}
