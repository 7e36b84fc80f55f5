use inkgate_document::Commands;
use serde_json::json;

use super::{BOTH, By, EVERYTHING, point_at};
use crate::rig::{Rig, arrow, create, rect};

/// The person's "link" leads from "a" to "b".
fn linked() -> Rig {
    let mut rig = Rig::granting(&EVERYTHING);
    rig.draw([rect("a", 0, 0), rect("b", 300, 0), rect("c", 300, 300), arrow("link", "a", "b")]);
    rig
}

fn course(rig: &Rig) -> &Commands {
    &rig.connector("link").course
}

#[test]
fn a_created_shape_stays_while_a_later_arrow_is_bound_to_it() {
    for by in BOTH {
        let mut rig = linked();
        let edit = rig.apply(create([rect("new", 0, 300)]));
        rig.change("link", |it| point_at(it, "new"));
        assert!(!rig.take_back(by, &edit));
        assert_eq!(rig.ends("link"), ["a", "new"]);
        rig.erase("link");
        assert!(rig.take_back(by, &edit));
    }
}

#[test]
fn an_arrow_outside_the_grant_does_not_bar_a_client_and_comes_free() {
    let mut rig = linked();
    rig.allow("ai", &["create"]);
    let edit = rig.apply(create([rect("new", 0, 300)]));
    rig.change("link", |it| point_at(it, "new"));
    assert!(rig.take_back(By::Client, &edit));
    assert_eq!(rig.ends("link"), ["a", ""]);
}

#[test]
fn a_created_arrow_that_the_person_changed_keeps_both_its_shapes() {
    let mut rig = Rig::granting(&EVERYTHING);
    let shapes = ["a", "b", "c"].map(|id| rect(id, 0, 0));
    let edit =
        rig.apply(create(shapes.into_iter().chain([arrow("ab", "a", "b"), arrow("bc", "b", "c")])));
    rig.change("ab", |it| it.label = "mine".into());
    assert!(!rig.take_back(By::Person, &edit));
    assert_eq!((rig.stack(), rig.ends("ab")), (vec!["a", "b", "ab"], ["a", "b"]));
}

#[test]
fn a_created_arrow_that_only_followed_its_shapes_goes() {
    for by in BOTH {
        let mut rig = linked();
        let mut bent = arrow("new", "a", "c");
        (bent["geometry"]["route"], bent["geometry"]["via"]) = ("elbow".into(), json!([[50, 330]]));
        let edit = rig.apply(create([bent]));
        rig.drag("c", 0.0, 100.0);
        assert_ne!(rig.connector("new").via, [(50.0, 330.0)]);
        rig.erase("a");
        assert!(rig.take_back(by, &edit));
        assert_eq!(rig.stack(), ["b", "c", "link"]);
    }
}

#[test]
fn undoing_a_deletion_binds_arrows_again_and_keeps_what_else_was_done_to_them() {
    for by in BOTH {
        let [mut rig, mut expected] = [linked(), linked()];
        let edit = rig.delete("b");
        for rig in [&mut rig, &mut expected] {
            rig.change("link", |it| it.label = "mine".into());
            rig.drag("a", 0.0, 150.0);
        }
        assert!(rig.take_back(by, &edit));
        assert_eq!(rig.project(), expected.project());
    }
}

#[test]
fn an_arrow_that_was_pointed_elsewhere_since_stays_there() {
    for by in BOTH {
        let mut rig = linked();
        let edit = rig.delete("b");
        rig.change("link", |it| point_at(it, "c"));
        assert!(rig.take_back(by, &edit));
        assert_eq!((rig.ends("link"), rig.stack().len()), (["a", "c"], 4));
    }
}

#[test]
fn the_two_ends_of_an_arrow_are_bound_again_in_either_order() {
    for order in [[0, 1], [1, 0]] {
        let mut rig = linked();
        let before = rig.project().clone();
        let edits = ["a", "b"].map(|id| rig.delete(id));
        assert!(order.into_iter().all(|index| rig.take_back(By::Client, &edits[index])));
        assert_eq!(*rig.project(), before);
    }
}

#[test]
fn a_deleted_arrow_comes_back_to_where_its_shapes_are_now() {
    let [mut rig, mut expected] = [linked(), linked()];
    for rig in [&mut rig, &mut expected] {
        rig.update("link", json!({ "geometry": { "via": [[200, 90]] } }));
    }
    let edit = rig.delete("link");
    for rig in [&mut rig, &mut expected] {
        let by = kurbo::Vec2::new(0.0, 500.0);
        rig.edit(|draft, _| {
            ["a", "b"].into_iter().for_each(|id| draft.update(&id.into(), |it| it.translate(by)));
        });
    }
    assert!(rig.take_back(By::Client, &edit));
    assert_eq!(
        (course(&rig), &*rig.connector("link").via),
        (course(&expected), &[(200.0, 590.0)][..])
    );
}

#[test]
fn an_arrow_does_not_come_back_until_its_shape_has() {
    for by in BOTH {
        let mut rig = linked();
        let edits = ["link", "b"].map(|id| rig.delete(id));
        assert!(!rig.take_back(by, &edits[0]));
        assert_eq!(rig.stack(), ["a", "c"]);
        assert!(rig.take_back(by, &edits[1]) && rig.take_back(by, &edits[0]));
        assert_eq!(rig.ends("link"), ["a", "b"]);
    }
}

#[test]
fn an_end_does_not_go_back_to_a_shape_that_has_gone() {
    for by in BOTH {
        let mut rig = linked();
        let edit = rig.update("link", json!({ "geometry": { "to": { "id": "c" } } }));
        rig.erase("b");
        assert!(!rig.take_back(by, &edit));
        assert_eq!(rig.ends("link"), ["a", "c"]);
    }
}

#[test]
fn whether_a_shape_outside_the_grant_has_gone_does_not_show_in_an_undo() {
    let answers = [false, true].map(|is_gone| {
        let mut rig = linked();
        rig.select(&["a", "link"]);
        rig.allow("ai", &["editSelected"]);
        let edit = rig.delete("link");
        if is_gone {
            rig.erase("b");
        }
        let answer = rig.client_undo("ai", &edit);
        assert_eq!(rig.ends("link"), ["a", if is_gone { "" } else { "b" }]);
        (answer, rig.state()["objects"].take())
    });
    assert_eq!(answers[0], answers[1]);
}

#[test]
fn a_course_is_worked_out_for_the_merged_shapes() {
    let [mut rig, mut expected] = [linked(), linked()];
    let edit = rig.update("a", json!({ "geometry": { "y": 200 } }));
    for rig in [&mut rig, &mut expected] {
        rig.drag("b", 0.0, -120.0);
    }
    assert!(rig.take_back(By::Person, &edit));
    assert_eq!(course(&rig), course(&expected));
}

#[test]
fn a_created_shape_stays_for_an_arrow_that_followed_the_same_edit() {
    for by in BOTH {
        let mut rig = linked();
        let moved = json!({ "op": "update", "id": "a", "changes": { "geometry": { "y": 90 } } });
        let edit = rig.apply(json!([create([rect("new", 0, 300)])[0], moved]));
        rig.change("link", |it| point_at(it, "new"));
        assert!(!rig.take_back(by, &edit));
        assert_eq!(rig.ends("link"), ["a", "new"]);
    }
}

#[test]
fn a_bend_that_did_not_follow_the_edit_does_not_follow_its_undo() {
    let mut rig = linked();
    rig.update("link", json!({ "geometry": { "route": "elbow", "via": [[50, 400]] } }));
    let before = rig.project().clone();
    let edit = rig.apply(json!([
        { "op": "update", "id": "a", "changes": { "geometry": { "x": 30 } } },
        { "op": "update", "id": "link", "changes": { "label": "theirs" } },
    ]));
    assert!(rig.take_back(By::Client, &edit));
    assert_eq!(*rig.project(), before);
}
