use serde_json::{Value, json};

use crate::rig::{Rig, arrow, code, create, ids, rect, with};

fn delete(id: &str) -> Value {
    json!([{ "op": "delete", "id": id }])
}

/// A board with "granted" and "secret", and a grant for the first alone.
fn one_of_two(permissions: &[&str]) -> Rig {
    let mut rig = Rig::new();
    rig.draw([rect("granted", 0, 0), with(rect("secret", 300, 0), "groupId", "plans")]);
    rig.select(&["granted"]);
    rig.allow("ai", permissions);
    rig
}

#[test]
fn the_set_is_what_was_selected_at_allow() {
    let mut rig = one_of_two(&["editSelected"]);
    rig.select(&["secret"]);
    let state = rig.state();
    assert_eq!((ids(&state), &state["selection"]), (vec!["granted"], &json!([])));
    assert_eq!(code(&rig.apply(create([rect("new", 0, 0)]))), "permission_denied");
}

#[test]
fn taking_a_permission_away_does_not_capture_the_selection_anew() {
    let mut rig = one_of_two(&["editSelected", "create"]);
    rig.select(&["secret"]);
    rig.allow("ai", &["editSelected"]);
    assert_eq!(ids(&rig.state()), ["granted"]);
}

#[test]
fn outside_the_grant_and_not_existing_are_the_same_error() {
    let mut rig = one_of_two(&["editSelected", "create"]);
    let attempts = [delete("secret"), create([arrow("c", "granted", "secret")])];
    let outside = attempts.clone().map(|operations| rig.apply(operations));
    rig.edit(|draft, _| draft.remove(&"secret".into()));
    assert_eq!(attempts.map(|operations| rig.apply(operations)), outside);
    assert_eq!(outside.each_ref().map(code), ["permission_denied"; 2]);
}

#[test]
fn work_outside_the_grant_moves_no_revision() {
    let mut rig = one_of_two(&["editSelected"]);
    let before = rig.state();
    rig.draw([rect("more", 0, 0)]);
    rig.select(&["granted", "more"]);
    rig.person(|board| board.undo().unwrap());
    assert_eq!(rig.state(), before);
    rig.select(&[]);
    rig.edit(|draft, _| draft.update(&"granted".into(), |it| it.opacity = 0.5));
    rig.person(|board| board.undo().unwrap());
    let after = rig.state();
    assert_eq!((&after["revision"], &after["contextRevision"]), (&json!(2), &json!(2)));
}

#[test]
fn one_clients_creations_are_not_anothers() {
    let mut rig = Rig::granting(&["create"]);
    rig.allow("other", &["create"]);
    rig.apply(create([rect("a", 0, 0)]));
    assert!(ids(&rig.call_as("other", "draw_get_state", "{}")).is_empty());
    assert_eq!(code(&rig.apply_as("other", delete("a"))), "permission_denied");
    assert_eq!(code(&rig.apply_as("other", create([rect("a", 0, 0)]))), "duplicate_id");
}

#[test]
fn a_namesake_of_a_granted_object_is_not_granted() {
    let mut rig = one_of_two(&["create"]);
    rig.edit(|draft, _| draft.remove(&"secret".into()));
    rig.apply(create([rect("secret", 0, 0)]));
    rig.person(|board| (board.undo().unwrap(), board.undo().unwrap()));
    assert_eq!(rig.stack(), ["granted", "secret"]);
    assert!(ids(&rig.state()).is_empty());
    rig.reload();
    assert!(ids(&rig.state()).is_empty());
}

#[test]
fn a_new_grant_starts_with_nothing_but_what_it_drew() {
    let mut rig = one_of_two(&["editSelected", "create"]);
    rig.apply(create([rect("a", 0, 0)]));
    rig.stop("ai");
    rig.select(&[]);
    rig.allow("ai", &["editSelected"]);
    assert!(ids(&rig.state()).is_empty());
    rig.allow("ai", &["editSelected", "create"]);
    assert_eq!(ids(&rig.state()), ["a"]);
}

#[test]
fn reading_the_canvas_allows_no_edit() {
    let mut rig = one_of_two(&["canvasRead"]);
    let state = rig.state();
    assert_eq!((ids(&state), &state["editableIds"]), (vec!["granted", "secret"], &json!([])));
    assert_eq!(code(&rig.apply(delete("granted"))), "permission_denied");
}

#[test]
fn a_hidden_object_is_listed_only_if_it_is_in_the_set() {
    let mut rig = Rig::new();
    rig.draw(["chosen", "other"].map(|id| with(rect(id, 0, 0), "visible", false)));
    rig.select(&["chosen"]);
    rig.allow("ai", &["editSelected", "editAll", "canvasRead"]);
    assert_eq!(ids(&rig.state()), ["chosen"]);
    assert_eq!(code(&rig.apply(delete("other"))), "permission_denied");
}

#[test]
fn a_locked_object_cannot_be_changed_unlocked_or_deleted() {
    let mut rig = Rig::granting(&["editAll"]);
    rig.draw([with(rect("a", 0, 0), "locked", true)]);
    assert_eq!(rig.state()["editableIds"], json!([]));
    for operation in [
        json!({ "op": "replace", "object": rect("a", 0, 0) }),
        json!({ "op": "update", "id": "a", "changes": { "locked": false } }),
        json!({ "op": "delete", "id": "a" }),
        json!({ "op": "reorder", "id": "a", "to": "back" }),
        json!({ "op": "arrange", "ids": ["a"], "how": "left" }),
    ] {
        assert_eq!(code(&rig.apply(json!([operation]))), "object_locked");
    }
}

#[test]
fn an_end_bound_outside_reads_as_a_point_and_stays_bound() {
    let mut rig = one_of_two(&[]);
    rig.draw([arrow("c", "granted", "secret")]);
    rig.select(&["granted", "c"]);
    rig.allow("ai", &["editSelected"]);
    let read = rig.state()["objects"][1].clone();
    assert!(!read.to_string().contains("secret"), "{read}");
    assert_eq!(
        code(&rig.apply(json!([{ "op": "replace", "object": with(read, "opacity", 0.5) }]))),
        "ok"
    );
    assert_eq!(rig.object("c").bindings().count(), 2);
}

#[test]
fn a_connector_outside_follows_and_is_not_reported() {
    let mut rig = one_of_two(&["editSelected"]);
    rig.draw([arrow("c", "granted", "secret")]);
    let before = rig.object("c").clone();
    let reply = rig.apply(
        json!([{ "op": "update", "id": "granted", "changes": { "geometry": { "y": 200 } } }]),
    );
    assert_eq!(reply["changed"], json!(["granted"]));
    assert_ne!(*rig.object("c"), before);
}

#[test]
fn naming_a_group_outside_the_grant_does_not_join_it() {
    let mut rig = one_of_two(&["create"]);
    rig.apply(create([with(rect("a", 0, 0), "groupId", "plans")]));
    assert_eq!(rig.state()["objects"][0]["groupId"], "plans");
    assert_ne!(rig.object("a").groups, rig.object("secret").groups);
}

#[test]
fn markers_point_and_add_no_permission() {
    let mut rig = one_of_two(&["editSelected"]);
    rig.allow("reader", &["editAll"]);
    let geometry = json!({ "x": 310, "y": 10, "number": 1, "note": "here" });
    rig.draw([json!({ "id": "m", "type": "marker", "geometry": geometry })]);
    assert_eq!(rig.state()["markers"], json!([]));
    let state = rig.call_as("reader", "draw_get_state", "{}");
    assert_eq!((&state["markers"][0]["note"], ids(&state).len()), (&json!("here"), 2));
    assert_eq!((&state["revision"], &state["contextRevision"]), (&json!(0), &json!(2)));
    assert_eq!(code(&rig.apply_as("reader", delete("m"))), "permission_denied");
}
