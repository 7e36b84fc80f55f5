use serde_json::{Value, json};

use crate::rig::{Rig, arrow, create, rect, with};

/// Each warning of a reply, as its code and its ids.
pub(crate) fn listed(reply: &Value) -> Vec<String> {
    let line = |warning: &Value| {
        let ids = warning["ids"].as_array().unwrap().iter().map(|id| id.as_str().unwrap());
        format!("{} {}", warning["code"].as_str().unwrap(), ids.collect::<Vec<_>>().join(" "))
    };
    reply["warnings"].as_array().unwrap_or_else(|| panic!("{reply}")).iter().map(line).collect()
}

fn warnings(objects: impl IntoIterator<Item = Value>) -> Vec<String> {
    listed(&Rig::granting(&["create"]).apply(create(objects)))
}

fn text(id: &str, x: i32, y: i32, words: &str) -> Value {
    json!({ "id": id, "type": "text", "geometry": { "x": x, "y": y, "text": words } })
}

fn set(mut object: Value, field: &str, value: impl Into<Value>) -> Value {
    object["geometry"][field] = value.into();
    object
}

fn filled(object: Value, fill: &str) -> Value {
    with(object, "style", json!({ "fill": fill }))
}

fn zone(id: &str, x: i32, y: i32) -> Value {
    set(set(rect(id, x, y), "width", 300), "height", 200)
}

const QUIET: [&str; 0] = [];

#[test]
fn text_that_sticks_out_of_a_shape_overflows() {
    let long = text("t", 10, 35, "Authentication service");
    assert_eq!(warnings([rect("a", 0, 0), long]), ["text_overflow t a"]);
}

#[test]
fn text_that_fits_or_wraps_is_quiet() {
    let wrapped = set(rect("b", 200, 0), "text", "A long label that wraps 認証サービスの長い名前");
    assert_eq!(warnings([rect("a", 0, 0), text("t", 10, 35, "Auth"), wrapped]), QUIET);
}

#[test]
fn rows_and_end_labels_are_text_too() {
    let table = || set(rect("a", 0, 0), "rows", json!(["id", "name", "price"]));
    assert_eq!(warnings([table(), text("t", 20, 60, "Over")]), ["text_collision a t"]);
    let pale = with(table(), "style", json!({ "textColor": "#f8f8f8" }));
    assert_eq!(warnings([pale]), ["low_contrast a"]);

    let line = || set(arrow("c", "a", "b"), "fromText", "one or more");
    let pair = || [rect("a", 0, 0), rect("b", 400, 0), line()];
    assert_eq!(warnings(pair()), QUIET);
    let over = text("t", 115, 18, "Over");
    assert_eq!(warnings(pair().into_iter().chain([over])), ["text_collision c t"]);
}

#[test]
fn text_collides_with_text_lines_and_covers() {
    let words = || text("t", 120, 35, "Words");
    assert_eq!(warnings([words(), text("u", 130, 40, "More")]), ["text_collision t u"]);
    assert_eq!(warnings([words(), filled(rect("a", 110, 0), "red")]), ["text_collision t a"]);
    let crossed = [rect("a", 0, 0), rect("b", 300, 0), arrow("c", "a", "b"), words()];
    assert_eq!(warnings(crossed), ["text_collision t c"]);
    let cramped =
        [rect("a", 0, 0), rect("b", 130, 0), set(arrow("c", "a", "b"), "text", "requests")];
    assert_eq!(warnings(cramped), ["text_collision c a", "text_collision c b"]);
}

#[test]
fn lines_of_text_and_a_label_with_room_are_quiet() {
    let label = set(arrow("c", "a", "b"), "text", "requests");
    let lines = [text("t", 0, 100, "One"), text("u", 0, 118, "Two")];
    assert_eq!(
        warnings([rect("a", 0, 0), rect("b", 300, 0), label].into_iter().chain(lines)),
        QUIET
    );
}

#[test]
fn shapes_that_partly_overlap_are_named() {
    assert_eq!(warnings([rect("a", 0, 0), rect("b", 50, 30)]), ["shapes_overlap a b"]);
    let turned = with(rect("b", 0, 70), "transform", json!({ "rotation": 90 }));
    assert_eq!(warnings([rect("a", 0, 0), turned]), ["shapes_overlap a b"]);
}

#[test]
fn shapes_that_nest_touch_or_are_one_group_are_quiet() {
    assert_eq!(warnings([zone("z", 0, 0), rect("a", 20, 20), rect("b", 120, 20)]), QUIET);
    let diamonds = [rect("a", 0, 0), rect("b", 60, 40)].map(|it| with(it, "type", "diamond"));
    assert_eq!(warnings(diamonds), QUIET);
    assert_eq!(
        warnings([rect("a", 0, 0), rect("b", 50, 30)].map(|it| with(it, "groupId", "g"))),
        QUIET
    );
}

#[test]
fn a_connector_through_a_shape_is_named() {
    let row = [rect("a", 0, 0), rect("b", 200, 0), rect("c", 400, 0), arrow("line", "a", "c")];
    assert_eq!(warnings(row), ["connector_through_shape line b"]);
}

#[test]
fn a_connector_that_goes_around_or_crosses_a_zone_is_quiet() {
    let around =
        set(set(arrow("line", "a", "c"), "route", "elbow"), "via", json!([[50, 100], [450, 100]]));
    assert_eq!(warnings([rect("a", 0, 0), rect("b", 200, 0), rect("c", 400, 0), around]), QUIET);
    let across = [zone("z", 150, 0), rect("in", 200, 120), rect("a", 0, 20), rect("c", 500, 20)];
    assert_eq!(warnings(across.into_iter().chain([arrow("line", "a", "c")])), QUIET);
}

#[test]
fn text_in_the_colour_of_its_fill_is_unreadable() {
    let dark = json!({ "fill": "navy", "textColor": "black" });
    assert_eq!(
        warnings([with(set(rect("a", 0, 0), "text", "Hi"), "style", dark)]),
        ["low_contrast a"]
    );
    assert_eq!(
        warnings([filled(rect("a", 0, 0), "navy"), filled(text("t", 9, 35, "Hi"), "black")]),
        ["low_contrast t a"]
    );

    let mut rig = Rig::granting(&["create"]);
    rig.apply(create([rect("a", 0, 0), text("t", 9, 35, "Hi")]));
    let darken =
        json!([{ "op": "update", "id": "a", "changes": { "style": { "fill": "black" } } }]);
    assert_eq!(listed(&rig.apply(darken)), ["low_contrast t a"]);
}

#[test]
fn text_that_stands_out_from_its_fill_is_quiet() {
    let automatic = filled(set(rect("a", 0, 0), "text", "Hi"), "navy");
    let white = filled(text("t", 209, 35, "Hi"), "white");
    assert_eq!(warnings([automatic, filled(rect("b", 200, 0), "navy"), white]), QUIET);
}

#[test]
fn objects_far_off_the_canvas_share_one_warning() {
    assert_eq!(warnings([rect("a", 9_000, 0), rect("b", 0, -5_000)]), ["off_canvas a b"]);
}

#[test]
fn an_object_beside_the_canvas_or_already_far_from_it_is_quiet() {
    let mut rig = Rig::granting(&["create", "editAll"]);
    rig.draw([rect("far", 9_000, 0)]);
    assert_eq!(listed(&rig.apply(create([rect("beside", 1_400, 900)]))), QUIET);
    let nudge = json!([{ "op": "update", "id": "far", "changes": { "geometry": { "y": 10 } } }]);
    assert_eq!(listed(&rig.apply(nudge)), QUIET);
}

#[test]
fn warnings_come_only_from_what_the_grant_shows() {
    for (permissions, expected) in [
        (&["create"][..], &QUIET[..]),
        (&["create", "canvasRead"], &["shapes_overlap theirs ours"]),
    ] {
        let mut rig = Rig::granting(permissions);
        rig.draw([rect("theirs", 0, 0), with(rect("hidden", 90, 50), "visible", false)]);
        assert_eq!(listed(&rig.apply(create([rect("ours", 50, 30)]))), expected);
    }
}

#[test]
fn a_dry_run_warns_as_the_edit_does_and_only_of_what_it_touches() {
    let mut rig = Rig::granting(&["create", "canvasRead"]);
    rig.apply(create([rect("a", 0, 0), rect("b", 50, 30)]));
    rig.draw([rect("later", 500, 0)]);
    let batch = rig.batch(create([rect("c", 550, 30), rect("d", 160, 80)]));
    let validated = rig.call("draw_validate_batch", &batch);
    assert_eq!(listed(&validated), ["shapes_overlap later c"]);
    assert_eq!(validated["warnings"], rig.call("draw_apply_batch", &batch)["warnings"]);
}

#[test]
fn a_pile_gets_a_bounded_number_of_warnings() {
    let pile = (0..2_000).map(|index| rect(&index.to_string(), index % 50, index / 50));
    assert_eq!(warnings(pile).len(), 20);
}
