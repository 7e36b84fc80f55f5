use inkgate_document::{Commands, Geometry, Object, Obstacles, Path};
use kurbo::Rect;
use serde_json::{Value, json};

use crate::rig::{Rig, arrow, create, fonts, rect, with};
use crate::warnings::listed;

fn elbow(from: &str, to: &str) -> Value {
    let mut elbow = arrow("line", from, to);
    elbow["geometry"]["route"] = "elbow".into();
    elbow
}

fn via(rig: &Rig) -> &[(f64, f64)] {
    &rig.object("line").geometry.as_connector().unwrap().via
}

fn crosses(rig: &Rig, id: &str) -> bool {
    let frame = rig.object(id).bounds(&*fonts());
    rig.object("line").geometry.as_connector().unwrap().crosses(&[frame])
}

fn words(x: i32, style: &Value) -> Value {
    let geometry = json!({ "x": x, "y": 35, "text": "Hi" });
    json!({ "id": "words", "type": "text", "geometry": geometry, "style": style })
}

#[test]
fn an_elbow_goes_around_a_shape_even_if_that_is_created_after_it() {
    let mut rig = Rig::granting(&["create"]);
    let row = [rect("a", 0, 0), rect("b", 400, 0), elbow("a", "b"), rect("between", 200, 0)];
    assert_eq!(listed(&rig.apply(create(row))), [""; 0]);
    assert!(!crosses(&rig, "between"));
}

#[test]
fn an_elbow_goes_around_only_what_the_grant_shows() {
    for (permissions, is_crossed) in [(&["create"][..], true), (&["create", "canvasRead"], false)] {
        let mut rig = Rig::granting(permissions);
        rig.draw([rect("theirs", 200, 0)]);
        rig.apply(create([rect("a", 0, 0), rect("b", 400, 0), elbow("a", "b")]));
        assert_eq!((crosses(&rig, "theirs"), via(&rig).is_empty()), (is_crossed, is_crossed));
    }
}

#[test]
fn an_elbow_finds_a_new_way_when_a_batch_moves_its_end_and_not_when_it_is_restyled() {
    let mut rig = Rig::granting(&["create"]);
    rig.apply(create([rect("a", 0, 0), rect("b", 400, 0), elbow("a", "b")]));
    rig.apply(create([rect("later", 200, 0)]));
    rig.apply(
        json!([{ "op": "update", "id": "line", "changes": { "style": { "stroke": "red" } } }]),
    );
    assert!(crosses(&rig, "later"));
    rig.apply(json!([{ "op": "update", "id": "b", "changes": { "geometry": { "x": 500 } } }]));
    assert!(!crosses(&rig, "later"));
}

#[test]
fn an_elbow_keeps_the_points_that_its_batch_gives() {
    let (mut rig, mut line) = (Rig::granting(&["create"]), elbow("a", "b"));
    line["geometry"]["via"] = json!([[250, 30]]);
    rig.apply(create([rect("a", 0, 0), rect("b", 400, 0), rect("between", 200, 0), line]));
    assert_eq!(via(&rig), [(250.0, 30.0)]);
}

#[test]
fn an_elbow_crosses_lanes_rules_and_its_label() {
    let sized = |id, frame: Rect, text| {
        let geometry = json!({
            "x": frame.x0, "y": frame.y0, "width": frame.width(), "height": frame.height(), "text": text,
        });
        json!({ "id": id, "type": "rect", "geometry": geometry })
    };
    let mut rig = Rig::granting(&["create"]);
    rig.apply(create([
        sized("lane", Rect::new(150.0, -50.0, 300.0, 250.0), ""),
        sized("step", Rect::new(170.0, 150.0, 280.0, 200.0), "Step"),
        sized("rule", Rect::new(320.0, -50.0, 322.0, 250.0), ""),
        words(350, &json!({})),
        rect("a", 0, 0),
        rect("b", 400, 0),
        elbow("a", "b"),
    ]));
    assert_eq!(via(&rig), []);
}

#[test]
fn a_text_with_no_colour_is_light_on_a_dark_shape_that_the_grant_shows() {
    let dark = || with(rect("dark", 0, 0), "style", json!({ "fill": "navy" }));
    let color = |permissions: &[&str], text| {
        let mut rig = Rig::granting(permissions);
        rig.draw([dark()]);
        rig.apply(create([text]));
        rig.object("words").text_color().to_string()
    };
    let reading = ["create", "canvasRead"];
    assert_eq!(color(&reading, words(10, &json!({}))), "#ffffff");
    assert_eq!(color(&reading, words(200, &json!({}))), "#1e1e1e");
    assert_eq!(color(&reading, words(10, &json!({ "fill": "black" }))), "black");
    assert_eq!(color(&["create"], words(10, &json!({}))), "#1e1e1e");
}

#[test]
fn a_crowd_of_shapes_leaves_an_elbow_as_it_is_and_a_crowd_of_paths_does_not() {
    let path = |id: &str| {
        let mut commands = kurbo::BezPath::new();
        commands.move_to((200.0, 0.0));
        commands.line_to((300.0, 60.0));
        let path = Path { commands: Commands(commands), ..Path::default() };
        json!(Object::new(id, Geometry::Path(path)))
    };
    for is_shapes in [true, false] {
        let mut rig = Rig::granting(&["create", "canvasRead"]);
        let ids = (0..=Obstacles::MAX_NEAR).map(|number| format!("o{number}"));
        rig.draw(ids.map(|id| if is_shapes { rect(&id, 200, 0) } else { path(&id) }));
        rig.apply(create([rect("a", 0, 0), rect("b", 400, 0), rect("c", 200, 0), elbow("a", "b")]));
        assert_eq!(crosses(&rig, "c"), is_shapes);
    }
}
