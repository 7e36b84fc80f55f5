//! The limits of the Draw API.

use inkgate_document::{Keep, Project};
use inkgate_protocol::board::{ProjectKind, Storage};
use serde_json::{Value, json};

use crate::rig::{Rig, create, rect, with};
use crate::{accepted, board, ends_at, refused, within};

/// Creates `object` on a new board.
fn draw(object: Value) -> Value {
    board().apply(create([object]))
}

pub(crate) fn path(commands: usize) -> Value {
    let verb = |index| if index == 0 { "M" } else { "L" };
    let commands: Value = (0..commands).map(|it| json!([verb(it), it / 100, it % 100])).collect();
    json!({ "id": "path", "type": "path", "geometry": { "commands": commands } })
}

pub(crate) fn text(text: &str) -> Value {
    json!({ "id": "text", "type": "text", "geometry": { "x": 0, "y": 0, "text": text } })
}

#[test]
fn a_batch_has_ten_thousand_operations() {
    within(30, || {
        let mut rig = board();
        rig.draw([rect("a", 0, 0)]);
        ends_at(10_000, 30_000, "limit_exceeded", |count| {
            let operations = vec![r#"{"op":"reorder","id":"a","to":"back"}"#; count].join(",");
            let batch = rig.batch(json!(["?"])).to_string().replace("\"?\"", &operations);
            rig.call("draw_apply_batch", batch)
        });
    });
}

#[test]
fn json_nests_sixty_four_deep() {
    within(20, || {
        let nested = |depth: usize| {
            let ids = "[".repeat(depth - 1) + &"]".repeat(depth - 1);
            board().call("draw_get_state", format!(r#"{{"ids":{ids}}}"#))
        };
        refused(&nested(64), "invalid_input", "/ids/0");
        refused(&nested(65), "limit_exceeded", "64 levels");
        refused(&nested(1_000_000), "limit_exceeded", "64 levels");
    });
}

#[test]
fn a_page_of_state_and_a_preview_have_a_largest_size() {
    within(30, || {
        let mut rig = board();
        rig.draw([rect("a", 0, 0), rect("b", 20_000, 0)]);
        ends_at(10_000, 4_000_000_000, "limit_exceeded", |limit| {
            rig.call("draw_get_state", json!({ "limit": limit }))
        });
        ends_at(4_096, 4_000_000_000, "limit_exceeded", |side| {
            rig.call("draw_get_preview", json!({ "view": "selection", "maxSize": side }))
        });
    });
}

#[test]
fn numbers_are_finite_and_in_range() {
    within(10, || {
        for sign in [1.0, -1.0] {
            ends_at(10_000_000, 1 << 60, "invalid_input", |x| {
                let mut object = rect("a", 0, 0);
                object["geometry"]["x"] = json!(sign * x as f64);
                draw(object)
            });
        }
        for (part, field) in
            [("geometry", "fontSize"), ("style", "strokeWidth"), ("transform", "scale")]
        {
            ends_at(10_000, 1 << 60, "invalid_input", |size| {
                let mut object = text("a");
                object[part][field] = json!(size);
                draw(object)
            });
        }
        let endless = board().call("draw_diagram", r#"{"mermaid":"graph TD;A","at":[1e999,0]}"#);
        refused(&endless, "invalid_input", "out of range");
    });
}

#[test]
fn ids_labels_and_texts_have_a_length_in_characters() {
    within(30, || {
        ends_at(128, 100_000, "limit_exceeded", |length| draw(rect(&"語".repeat(length), 0, 0)));
        ends_at(1_000, 100_000, "limit_exceeded", |length| {
            draw(with(rect("a", 0, 0), "label", "語".repeat(length)))
        });
    });
}

#[test]
#[ignore = "slow unoptimised"]
fn a_text_has_a_hundred_thousand_characters() {
    within(150, || {
        for letter in ["w", "語", "\u{301}", "א", "\n"] {
            ends_at(100_000, 5_000_000, "limit_exceeded", |length| {
                let mut object = text(&letter.repeat(length));
                object["geometry"]["maxWidth"] = json!(1);
                draw(object)
            });
        }
    });
}

#[test]
#[ignore = "slow unoptimised"]
fn a_path_has_a_hundred_thousand_commands() {
    within(400, || ends_at(100_000, 1_000_000, "limit_exceeded", |count| draw(path(count))));
}

#[test]
#[ignore = "slow unoptimised"]
fn a_project_has_two_hundred_thousand_objects() {
    within(700, || {
        let mut rig = board();
        let row =
            |y: i32, count| create((0..count).map(|x| rect(&format!("{x}-{y}"), 120 * x, 80 * y)));
        (0..20).for_each(|y| _ = accepted(rig.apply(row(y, 10_000))));
        for count in [1, 10_000] {
            refused(&rig.apply(row(20, count)), "limit_exceeded", "200000 objects");
        }
        rig.reload();
        let state = rig.call("draw_get_state", json!({ "offset": 190_000, "limit": 10_000 }));
        assert_eq!(state["objects"].as_array().unwrap().len(), 10_000);
        accepted(rig.call("draw_get_preview", json!({ "view": "canvas", "maxSize": 4_096 })));
        assert!(Project::from_file(&rig.project().to_file(Keep::ALL)).unwrap() == *rig.project());
    });
}

#[test]
#[ignore = "slow unoptimised"]
fn a_project_has_a_thousand_pages() {
    within(10, || {
        let mut rig = Rig::of(ProjectKind::Slides, Storage::Stored);
        rig.allow("ai", &["cells:all"]);
        let mut add = || rig.call("canvas_manage", json!({ "action": "create_page" }));
        (1..1_000).for_each(|_| _ = accepted(add()));
        refused(&add(), "limit_exceeded", "1000 pages");
    });
}

#[test]
#[ignore = "slow unoptimised"]
fn copying_a_heavy_slide_ends_before_memory_does() {
    within(1_100, || {
        let mut rig = Rig::of(ProjectKind::Slides, Storage::Stored);
        rig.allow("ai", &["cells:all", "editAll"]);
        rig.draw((0..5).map(|id| with(path(100_000), "id", id.to_string())));
        let copies =
            (0..100).map(|_| rig.call("canvas_manage", json!({ "action": "duplicate_page" })));
        let refusal = copies.into_iter().find(|reply| reply["ok"] == false).unwrap();
        refused(&refusal, "limit_exceeded", "350 MB");

        let batch = rig.batch(json!([{ "op": "delete", "id": "0" }]));
        accepted(rig.call("draw_apply_batch", batch));
        rig.allow("ai", &["create"]);
        let batch =
            rig.batch(create((0..7).map(|id| with(path(100_000), "id", format!("new-{id}")))));
        assert_eq!(
            rig.call("draw_validate_batch", batch)["diagnostics"][0]["code"],
            "limit_exceeded"
        );
    });
}
