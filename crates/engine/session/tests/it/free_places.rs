//! A diagram with no place given keeps clear of work that its grant does not show.

use inkgate_cells::CellRect;
use inkgate_protocol::board::{ProjectKind, Storage};
use kurbo::Rect;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::rig::{Rig, code, rect, with};

const SMALL: &str = "graph LR\na --> b";

fn bounds(reply: &Value) -> Rect {
    let [x, y, width, height] =
        ["x", "y", "width", "height"].map(|field| reply["bounds"][field].as_f64().unwrap());
    Rect::from_origin_size((x, y), (width, height))
}

fn write(rig: &mut Rig, at: [i64; 2], content: &str) {
    rig.allow("typist", &["cells:all"]);
    let reply = rig.call_as("typist", "canvas_write", json!({ "at": at, "content": content }));
    assert_eq!(code(&reply), "ok");
}

fn free_place(work: Vec<Value>, permissions: &[&str]) -> Value {
    let mut rig = Rig::new();
    rig.draw(work);
    rig.allow("ai", permissions);
    rig.state()["freePlace"].take()
}

#[test]
fn a_free_place_tells_one_rounded_edge_of_visible_work_that_the_grant_does_not_show() {
    let beside = json!({ "x": 400, "y": 0 });
    let crowd = vec![rect("a", -500, 0), rect("b", 280, 700), rect("c", 10, 2_000)];
    assert_eq!(free_place(vec![rect("a", 120, 300)], &["create"]), beside);
    assert_eq!(free_place(crowd.clone(), &["create"]), beside);
    assert_eq!(free_place(vec![rect("a", 900, 20)], &["create"]), json!({ "x": 0, "y": 200 }));

    let anywhere = json!({ "x": 0, "y": 0 });
    let hidden = with(rect("a", 120, 300), "visible", false);
    assert_eq!(free_place(vec![hidden], &["create"]), anywhere);
    assert_eq!(free_place(crowd.clone(), &["create", "canvasRead"]), anywhere);
    assert_eq!(free_place(crowd, &["editSelected"]), Value::Null);
}

#[test]
fn a_free_place_is_chosen_at_allow_and_outlasts_a_reload() {
    let mut rig = Rig::new();
    rig.draw([rect("a", 120, 300)]);
    rig.allow("ai", &["create", "canvasRead"]);
    rig.allow("ai", &["create"]);
    rig.draw([rect("later", 500, 500)]);
    rig.reload();
    assert_eq!(rig.state()["freePlace"], json!({ "x": 400, "y": 0 }));
}

#[test]
fn on_a_slide_a_diagram_goes_between_the_title_and_the_footer_or_says_that_it_cannot() {
    let mut rig = Rig::of(ProjectKind::Slides, Storage::Stored);
    write(&mut rig, [2, 1], &"Title ".repeat(15));
    write(&mut rig, [2, 25], &"Footer ".repeat(13));
    rig.allow("ai", &["create"]);
    let state = rig.state();
    let free = bounds(&json!({ "bounds": state["freePlace"] }));
    assert_eq!(state["freePlace"]["width"], state["canvas"]["width"]);
    for _ in 0..3 {
        let reply = rig.call("draw_diagram", json!({ "mermaid": SMALL }));
        assert!(free.contains_rect(bounds(&reply)) && reply["message"].is_null(), "{reply}");
    }
    let tall = rig.call("draw_diagram", json!({ "mermaid": "graph TD\na-->b-->c-->d-->e-->f" }));
    assert!(tall["message"].as_str().unwrap().contains("does not fit"));
}

#[test]
fn an_earlier_diagram_stays_where_it_is_unless_it_would_grow_towards_unseen_work() {
    let mut rig = Rig::granting(&["create"]);
    let first = bounds(&rig.call("draw_diagram", json!({ "id": "d", "mermaid": SMALL })));
    rig.draw([rect("note", first.x1 as i32 + 40, first.y0 as i32)]);
    rig.restart("ai", "ai@2", &["create"]);
    let mut draw = |mermaid: &str| {
        bounds(&rig.call_as("ai@2", "draw_diagram", json!({ "id": "d", "mermaid": mermaid })))
    };
    assert_eq!(draw(&SMALL.replace('b', "c")).origin(), first.origin());
    let grown = draw("graph LR\na --> b --> c --> d");
    assert!(!grown.overlaps(rig.object("note").bounds(&*crate::rig::fonts())));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn no_diagram_lands_on_unseen_objects_or_cells_or_on_another(
        boxes in prop::collection::vec((-200..1_500, -200..1_000), 0..5),
        words in prop::collection::vec((0..90_i64, 0..27_i64), 0..3),
        lengths in prop::collection::vec((1..7_usize, any::<bool>()), 3),
        is_slides: bool,
    ) {
        let kind = if is_slides { ProjectKind::Slides } else { ProjectKind::Freeform };
        let mut rig = Rig::of(kind, Storage::Stored);
        let mut taken = Vec::new();
        for (number, (x, y)) in boxes.into_iter().enumerate() {
            rig.draw([rect(&format!("box-{number}"), x, y)]);
            taken.push(Rect::from_origin_size((f64::from(x), f64::from(y)), (100.0, 60.0)));
        }
        for (x, y) in words {
            write(&mut rig, [x, y], "secret");
            taken.push(CellRect::new(x, y, 6, 1).frame());
        }
        rig.allow("ai", &["create"]);
        for (length, is_wide) in lengths {
            let chain = ["a", "b", "c", "d", "e", "f"][..length].join(" --> ");
            let mermaid = format!("graph {}\n{chain}", if is_wide { "LR" } else { "TD" });
            let drawn = bounds(&rig.call("draw_diagram", json!({ "mermaid": mermaid })));
            prop_assert!(taken.iter().all(|it| !it.overlaps(drawn)), "{drawn:?} on {taken:?}");
            taken.push(drawn);
        }
    }
}
