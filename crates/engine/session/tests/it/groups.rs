use inkgate_board::Board;
use inkgate_document::Id;
use serde_json::{Value, json};

use crate::rig::{Rig, code, create, grouped, ids, rect, with};

fn update(rig: &mut Rig, changes: Value) -> Value {
    rig.apply(json!([with(json!({ "op": "update", "id": "a" }), "changes", changes)]))
}

/// Of the first object that the client reads.
fn groups(rig: &mut Rig) -> Value {
    let object = rig.state()["objects"][0].take();
    json!([object["groupId"], object["subgroups"]])
}

#[test]
fn nested_groups_are_read_as_they_were_named_also_after_a_restart() {
    let mut rig = Rig::granting(&["create"]);
    rig.apply(create([grouped(rect("a", 0, 0), &["card", "row", "icon"])]));
    rig.reload();
    rig.restart("ai", "ai@2", &["create"]);
    rig.apply_as("ai@2", create([grouped(rect("b", 0, 0), &["card", "row"])]));
    let read = rig.call_as("ai@2", "draw_get_state", "{}")["objects"][0].take();
    assert_eq!((&read["groupId"], &read["subgroups"]), (&json!("card"), &json!(["row", "icon"])));
    assert_eq!(rig.object("a").groups[..2], *rig.object("b").groups);
}

#[test]
fn a_client_that_knows_only_group_ids_still_joins_and_leaves_groups() {
    let mut rig = Rig::new();
    rig.draw([grouped(rect("a", 0, 0), &["outer", "inner"])]);
    rig.allow("ai", &["editAll"]);
    let mut read = rig.state()["objects"][0].take();
    update(&mut rig, json!({ "groupId": "other" }));
    assert_eq!(groups(&mut rig), json!(["other", ["inner"]]));
    update(&mut rig, json!({ "groupId": null }));
    assert_eq!(groups(&mut rig), json!([null, null]));
    assert_eq!(
        update(&mut rig, json!({ "subgroups": ["x"] }))["error"]["path"],
        "/operations/0/changes/subgroups"
    );
    rig.person(Board::undo).unwrap();
    read.as_object_mut().unwrap().remove("groupId");
    assert_eq!(code(&rig.apply(json!([{ "op": "replace", "object": read }]))), "ok");
    assert_eq!(groups(&mut rig), json!([null, null]));
}

#[test]
fn a_grant_on_part_of_a_group_reaches_no_other_member_or_subgroup() {
    let mut rig = Rig::new();
    rig.draw([grouped(rect("a", 0, 0), &["g"]), grouped(rect("secret", 300, 0), &["g", "plans"])]);
    rig.select(&["a"]);
    rig.allow("ai", &["editSelected"]);
    let before = rig.object("secret").clone();
    let moved = update(&mut rig, json!({ "subgroups": ["plans"], "geometry": { "y": 500 } }));
    assert_eq!((&moved["changed"], ids(&rig.state())), (&json!(["a"]), vec!["a"]));
    assert_eq!(groups(&mut rig), json!(["g", ["plans"]]));
    assert_eq!(
        (rig.object("a").groups.shared_depth(&before.groups), rig.object("secret")),
        (1, &before)
    );
}

#[test]
fn undoing_a_grouping_keeps_the_group_that_was_put_around_it_since() {
    let mut rig = Rig::new();
    rig.draw([rect("a", 0, 0)]);
    rig.allow("ai", &["editAll"]);
    let made = update(&mut rig, json!({ "groupId": "inner" }));
    rig.edit(|draft, _| {
        draft.update(&"a".into(), |it| it.groups = it.groups.spliced(0..0, &[Id::from("outer")]));
    });
    assert_eq!(code(&rig.call("canvas_undo", json!({ "operationId": made["operationId"] }))), "ok");
    assert_eq!(groups(&mut rig), json!(["outer", null]));
}

#[test]
fn the_name_of_a_shown_subgroup_does_not_join_an_unseen_group_elsewhere() {
    for path in [&["row"][..], &["h", "row"]] {
        let mut rig = Rig::new();
        let [a, b] = [grouped(rect("a", 0, 0), &["g", "row"]), grouped(rect("b", 0, 0), &["h"])];
        rig.draw([a, b, grouped(rect("secret", 300, 0), path)]);
        rig.select(&["a", "b"]);
        rig.allow("ai", &["editSelected", "create"]);
        assert_eq!(code(&rig.apply(create([grouped(rect("new", 0, 200), path)]))), "ok");
        assert_eq!(code(&update(&mut rig, grouped(json!({}), path))), "ok");
        assert_eq!(groups(&mut rig)[0], path[0]);
        assert_eq!(rig.object("a").groups, rig.object("new").groups);
        assert_eq!(
            rig.object("a").groups.shared_depth(&rig.object("secret").groups),
            path.len() - 1
        );
    }
}

#[test]
fn a_client_that_knows_only_group_ids_copies_an_object_out_of_its_groups() {
    let mut rig = Rig::granting(&["create"]);
    rig.apply(create([grouped(rect("a", 0, 0), &["outer", "inner"])]));
    let copy = with(with(rig.state()["objects"][0].take(), "id", "copy"), "groupId", Value::Null);
    assert_eq!(code(&rig.apply(create([copy]))), "ok");
    assert!(rig.object("copy").groups.is_empty());
}
