//! An id that is used again names another object, and Inkgate itself never uses one again.

use std::collections::BTreeSet;

use serde_json::json;

use super::{BOTH, By, EVERYTHING, point_at};
use crate::rig::{Rig, arrow, code, create, rect, with};

#[test]
fn no_undo_touches_a_namesake_and_show_does_not_find_it() {
    for by in BOTH {
        let mut rig = Rig::granting(&EVERYTHING);
        let edits =
            [rig.apply(create([rect("a", 0, 0)])), rig.update("a", json!({ "opacity": 0.5 }))];
        let deletion = rig.delete("a");
        rig.draw([with(rect("a", 0, 0), "opacity", 0.5)]);
        rig.reload();
        let before = rig.project().clone();
        for edit in edits.iter().chain([&deletion]) {
            let operation = rig.operation("ai", edit).unwrap();
            assert_eq!(rig.session.board().unwrap().trace(&operation), None);
            assert!(!rig.take_back(by, edit));
        }
        assert_eq!(*rig.project(), before);
        rig.erase("a");
        assert!([&deletion, &edits[1], &edits[0]].into_iter().all(|edit| rig.take_back(by, edit)));
    }
}

#[test]
fn an_arrow_is_never_bound_to_a_namesake_of_its_shape() {
    for by in BOTH {
        let mut rig = Rig::granting(&EVERYTHING);
        rig.draw([
            rect("a", 0, 0),
            rect("b", 300, 0),
            arrow("one", "a", "b"),
            arrow("two", "a", "b"),
        ]);
        let edits = [rig.delete("one"), rig.delete("b")];
        rig.draw([rect("b", 500, 500)]);
        assert!(edits.iter().all(|edit| !rig.take_back(by, edit)));
        assert_eq!((rig.stack(), rig.ends("two")), (vec!["a", "two", "b"], ["a", ""]));
    }
}

#[test]
fn replacing_an_object_by_its_namesake_is_undone_unless_an_arrow_needs_the_new_one() {
    for (permissions, is_seen) in [(&EVERYTHING[..], true), (&["editSelected", "create"], false)] {
        let mut rig = Rig::new();
        rig.draw([
            rect("a", 0, 0),
            rect("b", 300, 0),
            arrow("old", "a", "b"),
            arrow("new", "a", "a"),
        ]);
        rig.select(&["b"]);
        rig.allow("ai", permissions);
        let edit =
            rig.apply(json!([{ "op": "delete", "id": "b" }, create([rect("b", 0, 400)])[0]]));
        rig.change("new", |it| point_at(it, "b"));
        assert_eq!(rig.take_back(By::Client, &edit), !is_seen);
        let expected = if is_seen { (0.0, "b") } else { (300.0, "") };
        assert_eq!((rig.shape("b").x, rig.ends("new")[1]), expected);
        assert_eq!(rig.ends("old"), ["a", "b"]);
    }
}

#[test]
fn a_client_that_the_board_has_forgotten_gets_new_operation_ids() {
    let mut rig = Rig::granting(&["cells:all"]);
    let first = rig.call("canvas_write", json!({ "at": [0, 0], "content": "old" }));
    rig.stop("ai");
    for client in (0..17).map(|number| format!("client-{number}")) {
        rig.allow(&client, &["create"]);
        rig.stop(&client);
    }
    rig.reload();
    rig.allow("ai", &["cells:all"]);
    let second = rig.call("canvas_write", json!({ "at": [0, 1], "content": "new" }));
    assert_eq!(first["revision"], second["revision"]);
    assert_ne!(first["operationId"], second["operationId"]);
    assert_eq!(code(&rig.client_undo("ai", &first)), "ok");
    let cells: String = rig.project().first_page().cells().runs().map(|run| run.text).collect();
    assert_eq!(cells, "new");
}

#[test]
fn a_diagram_that_is_drawn_again_after_an_undo_or_a_reload_has_new_ids() {
    let (mut rig, mut seen) = (Rig::granting(&EVERYTHING), BTreeSet::new());
    for round in 0..12 {
        let drawn = rig.call("draw_diagram", json!({ "mermaid": "flowchart LR\na --> b" }));
        let ids = drawn["created"]
            .as_array()
            .unwrap()
            .iter()
            .chain([&drawn["id"], &drawn["operationId"]]);
        assert!(ids.map(ToString::to_string).all(|id| seen.insert(id)));
        rig.person(|board| board.undo().unwrap());
        match round % 3 {
            0 => rig.reload(),
            1 => rig.stop("ai"),
            _ => {}
        }
        rig.allow("ai", &EVERYTHING);
    }
    assert_eq!(seen.len(), 12 * 5);
}
