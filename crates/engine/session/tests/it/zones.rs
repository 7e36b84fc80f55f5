use inkgate_document::Object;
use kurbo::Rect;
use serde_json::{Value, json};

use crate::rig::{Rig, arrow, code, create, fonts, grouped, rect, with, zone};

fn put_at(id: &str, y: i32) -> Value {
    json!({ "op": "update", "id": id, "changes": { "geometry": { "y": y } } })
}

fn bounds(rig: &Rig, id: &str) -> Rect {
    rig.object(id).bounds(&*fonts())
}

fn tops<const N: usize>(rig: &Rig, ids: [&str; N]) -> [i32; N] {
    ids.map(|id| bounds(rig, id).y0 as i32)
}

fn zoned() -> Rig {
    let mut rig = Rig::granting(&["create"]);
    let boxes = [rect("a", 20, 20), rect("b", 250, 20), rect("outside", 600, 20)];
    rig.apply(create(
        [zone("zone", 0, 0)].into_iter().chain(boxes).chain([arrow("link", "a", "b")]),
    ));
    rig
}

#[test]
fn a_moved_zone_carries_what_it_held_and_undo_takes_all_back() {
    let mut rig = zoned();
    let before = rig.project().clone();
    let moved = rig.apply(json!([put_at("zone", 1000)]));
    assert_eq!(moved["changed"].as_array().unwrap().len(), 4);
    assert_eq!(tops(&rig, ["a", "b", "link", "outside"]), [1020, 1020, 1050, 20]);
    rig.call("canvas_undo", json!({ "operationId": moved["operationId"] }));
    assert_eq!(*rig.project(), before);
}

#[test]
fn what_a_batch_moves_itself_is_not_moved_twice() {
    for moves in [[put_at("a", 30), put_at("zone", 10)], [put_at("zone", 10), put_at("a", 30)]] {
        let mut rig = zoned();
        rig.apply(json!(moves));
        assert_eq!(tops(&rig, ["a", "b"]), [30, 30]);
    }
}

#[test]
fn a_resized_zone_carries_nothing() {
    let mut rig = zoned();
    let geometry = json!({ "y": -100, "height": 500 });
    rig.apply(json!([{ "op": "update", "id": "zone", "changes": { "geometry": geometry } }]));
    assert_eq!(tops(&rig, ["zone", "a"]), [-100, 20]);
}

#[test]
fn a_zone_carries_only_what_the_client_may_edit_and_says_nothing_of_the_rest() {
    for permissions in [&["editSelected"][..], &["editSelected", "canvasRead"]] {
        let mut rig = Rig::new();
        let [own, mate] =
            [rect("own", 20, 20), rect("mate", 250, 20)].map(|it| grouped(it, &["g"]));
        let locked = with(rect("locked", 20, 200), "locked", true);
        rig.draw([zone("zone", 0, 0), own, mate, locked, rect("other", 250, 200)]);
        rig.select(&["zone", "own", "locked"]);
        rig.allow("ai", permissions);
        let reply = rig.apply(json!([put_at("zone", 1000)]));
        assert_eq!((code(&reply), reply["changed"].as_array().unwrap().len()), ("ok", 2));
        assert_eq!(tops(&rig, ["own", "mate", "locked", "other"]), [1020, 20, 200, 200]);
    }
}

#[test]
fn subgraphs_are_zones_that_grow_where_they_were_carried() {
    let mut rig = Rig::granting(&["create"]);
    let draw = |rig: &mut Rig, inner: &str| {
        let rest = "a --> p --> q --> r --> s --> t";
        let mermaid =
            format!("graph LR\nsubgraph outer\nsubgraph inner\n{inner}\nend\nend\n{rest}");
        rig.call("draw_diagram", json!({ "id": "d", "mermaid": mermaid }))
    };
    let nodes = draw(&mut rig, "a")["nodes"].take();
    let [outer, inner, a, p] = ["outer", "inner", "a", "p"].map(|it| nodes[it].as_str().unwrap());
    assert!([outer, inner].map(|id| rig.object(id)).into_iter().all(Object::is_zone));
    let [top, inner_top, a_top, p_top] = tops(&rig, [outer, inner, a, p]);
    rig.apply(json!([put_at(outer, top + 600)]));
    assert_eq!(tops(&rig, [inner, a, p]), [inner_top + 600, a_top + 600, p_top]);
    draw(&mut rig, "a");
    assert_eq!(tops(&rig, [outer, a]), [top + 600, a_top + 600]);
    let grown = draw(&mut rig, "new --> a");
    let nested = [outer, inner, grown["nodes"]["new"].as_str().unwrap()].map(|id| bounds(&rig, id));
    assert!(nested.is_sorted_by(|around, inside| around.contains_rect(*inside)), "{nested:?}");
    assert!(nested[1].contains_rect(bounds(&rig, a)) && nested[0].y0 > 500.0);
    assert!(!nested[2].overlaps(bounds(&rig, a)));
}

#[test]
fn what_a_batch_rewords_or_turns_goes_along_with_its_zone() {
    let mut rig = zoned();
    let geometry = json!({ "x": 200, "y": 300, "text": "Old", "align": "center" });
    rig.apply(create([json!({ "id": "title", "type": "text", "geometry": geometry })]));
    rig.apply(json!([
        put_at("zone", 1000),
        { "op": "update", "id": "title", "changes": { "geometry": { "text": "A new title" } } },
        { "op": "update", "id": "a", "changes": { "transform": { "rotation": 90 } } },
    ]));
    assert!(tops(&rig, ["title", "a"]).iter().all(|top| *top > 990));
}

#[test]
fn what_is_lined_up_with_its_zone_stays_in_line() {
    let mut rig = zoned();
    rig.apply(json!([put_at("a", -10)]));
    let reply = rig.apply(json!([{ "op": "arrange", "ids": ["zone", "a"], "how": "top" }]));
    assert_eq!((code(&reply), tops(&rig, ["zone", "a", "b"])), ("ok", [-10, -10, 10]));
}

#[test]
fn an_end_that_is_bound_outside_the_grant_goes_along_as_the_point_that_it_reads_as() {
    for known in [&["zone", "link"][..], &["zone", "link", "a"]] {
        let [bound, free] = [true, false].map(|is_bound| {
            let mut rig = Rig::new();
            rig.draw([zone("zone", 0, 0), rect("a", 20, 20), rect("b", 250, 20)]);
            rig.draw([arrow("link", "a", "b")]);
            let unknown = ["a", "b"].into_iter().filter(|id| !is_bound && !known.contains(id));
            rig.edit(|draft, _| unknown.for_each(|id| draft.remove(&id.into())));
            rig.select(known);
            rig.allow("ai", &["editSelected"]);
            let reply = rig.apply(json!([put_at("zone", 1000)]));
            assert_eq!(tops(&rig, ["link"]), [1050]);
            (reply["changed"].clone(), rig.object("link").clone())
        });
        assert_eq!(bound, free);
    }
}

#[test]
fn arranging_does_not_tell_that_an_end_is_bound_outside_the_grant() {
    let [bound, free] = [true, false].map(|is_bound| {
        let mut rig = Rig::new();
        rig.draw([rect("own", 0, -500), rect("a", 20, 20), rect("b", 250, 20)]);
        rig.draw([arrow("link", "a", "b")]);
        let unknown = ["a", "b"].into_iter().filter(|_| !is_bound);
        rig.edit(|draft, _| unknown.for_each(|id| draft.remove(&id.into())));
        rig.select(&["own", "link"]);
        rig.allow("ai", &["editSelected"]);
        let reply = rig.apply(json!([{ "op": "arrange", "ids": ["own", "link"], "how": "top" }]));
        assert_eq!(tops(&rig, ["link"]), [-500]);
        (reply["changed"].clone(), rig.object("link").clone())
    });
    assert_eq!(bound, free);
}
