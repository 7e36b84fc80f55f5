use inkgate_board::Reverted;
use inkgate_document::{Dash, Geometry, Order, TextPart};
use serde_json::json;

use super::{BOTH, By, EVERYTHING, shape_mut};
use crate::rig::{Rig, arrow, create, rect};

const LONG: &str = "A text that is far too long for a box of this size, and makes it grow a lot";

fn boxed() -> Rig {
    let mut rig = Rig::granting(&EVERYTHING);
    rig.draw([rect("a", 0, 0), rect("b", 300, 0)]);
    rig.change("a", |it| shape_mut(it).text = "Mine".into());
    rig
}

#[test]
fn a_text_goes_back_after_its_box_was_moved_and_the_box_shrinks() {
    for by in BOTH {
        let mut rig = boxed();
        let edit = rig.update("a", json!({ "geometry": { "text": LONG } }));
        assert!(rig.shape("a").height > 60.0);
        rig.drag("a", 40.0, 50.0);
        assert!(rig.take_back(by, &edit));
        let shape = rig.shape("a");
        assert_eq!((&*shape.text, shape.x, shape.y, shape.height), ("Mine", 40.0, 50.0, 60.0));
    }
}

#[test]
fn rows_and_an_end_label_go_back_beside_the_persons_other_texts() {
    for by in BOTH {
        let mut rig = boxed();
        let edit = rig.update("a", json!({ "geometry": { "rows": [LONG, "b", "c"] } }));
        rig.change("a", |it| shape_mut(it).text = "New".into());
        assert!(rig.take_back(by, &edit));
        let shape = rig.shape("a");
        assert_eq!((&*shape.text, &*shape.rows.0, shape.width), ("New", "", 100.0));

        rig.draw([arrow("link", "a", "b")]);
        let edit = rig.update("link", json!({ "geometry": { "toText": "*", "toHead": "many" } }));
        rig.change("link", |it| *it.text_part_mut(TextPart::From).unwrap() = "1".into());
        assert!(rig.take_back(by, &edit));
        let link = rig.object("link").geometry.as_connector().unwrap();
        assert_eq!((&*link.from_text, &*link.to_text, link.to_head), ("1", "", None));
    }
}

#[test]
fn a_size_that_the_person_set_stays_and_does_not_bar_the_undo() {
    for by in BOTH {
        for (side, expected) in [(0, (250.0, 60.0)), (1, (100.0, 900.0))] {
            let mut rig = boxed();
            let edit = rig.update("a", json!({ "geometry": { "text": LONG } }));
            rig.change("a", |it| match side {
                0 => shape_mut(it).width = 250.0,
                _ => shape_mut(it).height = 900.0,
            });
            assert!(rig.take_back(by, &edit));
            assert_eq!((rig.shape("a").width, rig.shape("a").height), expected);
        }
    }
}

#[test]
fn a_box_that_a_later_font_size_grew_for_the_undone_text_shrinks() {
    let mut rig = boxed();
    let edit = rig.update("a", json!({ "geometry": { "text": "One two three" } }));
    rig.change("a", |it| shape_mut(it).font_size = Some(26.0));
    assert!(rig.shape("a").height > 60.0);
    assert!(rig.take_back(By::Client, &edit));
    assert_eq!((rig.shape("a").height, rig.shape("a").font_size), (60.0, Some(26.0)));
}

#[test]
fn a_size_goes_back_only_as_far_as_a_later_text_allows() {
    let mut rig = boxed();
    let edit = rig.update("a", json!({ "geometry": { "width": 900 } }));
    rig.change("a", |it| shape_mut(it).text = LONG.into());
    assert!(rig.take_back(By::Client, &edit));
    assert!(rig.shape("a").width == 100.0 && rig.shape("a").height > 60.0);
}

#[test]
fn each_field_goes_back_alone() {
    let changes = [
        json!({ "style": { "fill": "red" } }),
        json!({ "style": { "strokeWidth": 9, "bold": true } }),
        json!({ "label": "theirs" }),
        json!({ "opacity": 0.5 }),
        json!({ "groupId": "pair" }),
        json!({ "transform": { "rotation": 30 } }),
        json!({ "geometry": { "x": 7, "radius": 4 } }),
    ];
    for (changes, by) in changes.into_iter().flat_map(|it| BOTH.map(|by| (it.clone(), by))) {
        let [mut rig, mut expected] = [boxed(), boxed()];
        let edit = rig.update("a", changes);
        for rig in [&mut rig, &mut expected] {
            rig.change("a", |it| (it.style.dash, it.transform.scale) = (Dash::Dotted, 2.0));
            rig.edit(|draft, _| draft.reorder(&"a".into(), Order::Front, |_| true));
        }
        assert!(rig.take_back(by, &edit));
        assert_eq!(rig.project(), expected.project());
    }
}

#[test]
fn a_place_in_the_stack_goes_back_under_a_later_move() {
    let mut rig = boxed();
    let edit = rig.apply(json!([{ "op": "reorder", "id": "a", "to": "front" }]));
    rig.drag("a", 5.0, 0.0);
    assert!(rig.take_back(By::Client, &edit));
    assert_eq!((rig.stack(), rig.shape("a").x), (vec!["a", "b"], 5.0));
}

#[test]
fn the_type_of_a_shape_goes_back_under_a_later_move() {
    let mut rig = Rig::granting(&EVERYTHING);
    let mut draw = |node: &str| {
        rig.call("draw_diagram", json!({ "id": "d", "mermaid": format!("flowchart LR\n{node}") }))
    };
    let (first, second) = (draw("a[Go]"), draw("a{Go}"));
    let id = first["nodes"]["a"].as_str().unwrap();
    rig.change(id, |it| it.opacity = 0.5);
    assert!(matches!(rig.object(id).geometry, Geometry::Diamond(_)));
    assert!(rig.take_back(By::Client, &second));
    assert!(matches!(rig.object(id).geometry, Geometry::Rect(_)) && rig.object(id).opacity == 0.5);
}

#[test]
fn a_field_that_was_changed_since_stays_and_refuses_a_client_all_of_the_undo() {
    let mut rig = boxed();
    let edit = rig.update("a", json!({ "label": "theirs", "opacity": 0.5 }));
    rig.change("a", |it| it.label = "mine".into());
    assert!(!rig.take_back(By::Client, &edit));
    assert_eq!(rig.revert(&edit), Reverted { any: true, kept: true, refusal: None });
    assert_eq!((&*rig.object("a").label, rig.object("a").opacity), ("mine", 1.0));
}

#[test]
fn a_move_by_transform_stays_once_the_person_has_placed_the_object() {
    let mut rig = boxed();
    let edit = rig.update("a", json!({ "transform": { "x": 200 } }));
    rig.drag("a", 0.0, 80.0);
    assert_eq!(rig.revert(&edit), Reverted { any: false, kept: true, refusal: None });
}

#[test]
fn undoing_all_goes_back_through_several_changes_of_one_field() {
    let mut rig = boxed();
    rig.update("a", json!({ "geometry": { "text": "First" } }));
    rig.drag("a", 10.0, 0.0);
    rig.update("a", json!({ "geometry": { "text": LONG } }));
    rig.apply(create([rect("c", 0, 200)]));
    rig.update("c", json!({ "geometry": { "text": LONG } }));
    rig.drag("a", 10.0, 0.0);
    rig.reload();
    let outcome = rig.person(|board| {
        let all: Vec<_> = board.operations().map(|(_, it)| it.clone()).collect();
        board.revert(&all)
    });
    assert_eq!(outcome, Reverted { any: true, kept: false, refusal: None });
    let shape = rig.shape("a");
    assert_eq!((&*shape.text, shape.x, shape.height, rig.stack().len()), ("Mine", 20.0, 60.0, 2));
}

#[test]
fn a_creation_that_someone_has_changed_stays() {
    for by in BOTH {
        let mut rig = Rig::granting(&EVERYTHING);
        let edit = rig.apply(create([rect("a", 0, 0)]));
        rig.change("a", |it| shape_mut(it).text = "Mine".into());
        assert!(!rig.take_back(by, &edit));
        assert_eq!(rig.shape("a").text, "Mine");
    }
}

#[test]
fn a_change_does_not_bring_back_an_object_that_was_deleted_since() {
    for by in BOTH {
        let mut rig = boxed();
        let edit = rig.update("a", json!({ "opacity": 0.5 }));
        rig.erase("a");
        assert!(!rig.take_back(by, &edit));
        assert_eq!(rig.stack(), ["b"]);
    }
}

#[test]
fn undoing_all_reaches_the_oldest_edit_of_a_full_history() {
    let mut rig = boxed();
    let oldest = rig.update("b", json!({ "opacity": 0.5 }));
    for step in 1..1_000 {
        rig.update("a", json!({ "geometry": { "x": step } }));
    }
    assert!(rig.operation("ai", &oldest).is_some());
    let operations = rig.session.board().unwrap().operations();
    let mut all: Vec<_> = operations.map(|(_, operation)| operation.clone()).collect();
    all.sort_by_key(|operation| std::cmp::Reverse(operation.revision));
    assert!(!rig.person(|board| board.revert(&all)).kept);
    assert_eq!((rig.shape("a").x, rig.object("b").opacity), (0.0, 1.0));
}
