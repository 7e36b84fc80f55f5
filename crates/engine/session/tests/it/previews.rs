use base64::prelude::{BASE64_STANDARD, Engine};
use inkgate_session::Progress;
use serde_json::{Value, json};

use crate::rig::{Rig, code, create, rect, with};

/// The colour that a preview has at a point of the page.
fn colour_at(preview: &Value, x: f64, y: f64) -> [u8; 3] {
    let encoded = preview["dataUrl"].as_str().unwrap().strip_prefix("data:image/png;base64,");
    let file = std::io::Cursor::new(BASE64_STANDARD.decode(encoded.unwrap()).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((&preview["width"], &preview["height"]), (&json!(info.width), &json!(info.height)));
    let bound = |field: &str| preview["bounds"][field].as_f64().unwrap();
    let column = ((x - bound("x")) / bound("width") * f64::from(info.width)) as usize;
    let row = ((y - bound("y")) / bound("height") * f64::from(info.height)) as usize;
    let at = row * info.line_size + column * info.color_type.samples();
    [pixels[at], pixels[at + 1], pixels[at + 2]]
}

fn filled(id: &str, x: i32, fill: &str) -> Value {
    with(rect(id, x, 0), "style", json!({ "fill": fill }))
}

#[test]
fn the_selection_view_shows_the_grants_objects_and_nothing_else() {
    let mut rig = Rig::granting(&["create"]);
    rig.apply(create([filled("mine", 0, "red")]));
    let alone = rig.call("draw_get_preview", json!({ "view": "selection" }));
    assert_eq!((colour_at(&alone, 50.0, 30.0), &alone["width"]), ([255, 0, 0], &json!(1024)));
    rig.draw([filled("secret", 40, "blue")]);
    assert_eq!(rig.call("draw_get_preview", json!({ "view": "selection" })), alone);
}

#[test]
fn the_canvas_view_shows_all_that_is_visible() {
    let mut rig = Rig::granting(&["canvasRead"]);
    rig.draw([filled("far", 3_000, "blue"), with(filled("hidden", 0, "red"), "visible", false)]);
    let preview = rig.call("draw_get_preview", json!({ "view": "canvas", "maxSize": 600 }));
    assert_eq!(colour_at(&preview, 3_050.0, 30.0), [0, 0, 255]);
    assert_eq!(colour_at(&preview, 50.0, 30.0), [255, 255, 255]);
}

/// A pile of large outlines, which takes several turns, under a blue box.
fn heavy() -> Rig {
    let mut rig = Rig::granting(&["canvasRead"]);
    let large = json!({ "x": 0, "y": 0, "width": 1280, "height": 800 });
    rig.draw((0..200).map(|n| with(rect(&format!("n{n}"), 0, 0), "geometry", large.clone())));
    rig.draw([filled("top", 0, "blue")]);
    rig
}

#[test]
fn a_heavy_preview_takes_turns_and_shows_the_board_as_it_was_asked_for() {
    let mut rig = heavy();
    let call = rig.send("ai", "draw_get_preview", json!({ "view": "canvas" }));
    assert_eq!([rig.step(), rig.step()], [Progress::Yield; 2]);
    let board = rig.session.board_mut().unwrap();
    board.undo().unwrap();
    assert_eq!(colour_at(&rig.reply(call).unwrap(), 50.0, 30.0), [0, 0, 255]);
}

#[test]
fn stop_ends_a_heavy_preview_at_its_next_turn() {
    let mut rig = heavy();
    let call = rig.send("ai", "draw_get_preview", json!({ "view": "canvas" }));
    assert_eq!(rig.step(), Progress::Yield);
    rig.stop("ai");
    assert_eq!(code(&rig.reply(call).unwrap()), "access_not_granted");
}

#[test]
fn an_opacity_of_a_half_lets_half_of_the_paper_through() {
    let mut rig = Rig::granting(&["create"]);
    rig.apply(create([with(filled("veil", 0, "black"), "opacity", 0.5)]));
    let preview = rig.call("draw_get_preview", json!({ "view": "selection" }));
    assert!(matches!(colour_at(&preview, 50.0, 30.0), [127 | 128, 127 | 128, 127 | 128]));
}

#[test]
fn a_refusal_names_the_permission_for_the_person_and_for_request_access() {
    let refusal = Rig::granting(&["create"]).call("draw_get_preview", json!({ "view": "canvas" }));
    let message = refusal["error"]["message"].as_str().unwrap();
    assert!(message.contains("Read the whole canvas") && message.contains("canvasRead"));
}

#[test]
fn each_view_needs_its_permission() {
    let mut rig = Rig::granting(&["editAll"]);
    for (input, expected) in [
        (json!({ "view": "selection" }), "ok"),
        (json!({ "view": "canvas" }), "permission_denied"),
        (json!({ "view": "selection", "includeReference": true }), "permission_denied"),
        (json!({ "view": "selection", "maxSize": 4_097 }), "limit_exceeded"),
    ] {
        assert_eq!(code(&rig.call("draw_get_preview", input)), expected);
    }
}

#[test]
fn no_permission_brings_another_with_it() {
    let all = ["canvasRead", "referenceRead", "create", "editAll"];
    for held in all {
        let mut rig = Rig::granting(&[held]);
        let replies = [
            rig.call("draw_get_preview", json!({ "view": "canvas" })),
            rig.call("draw_get_preview", json!({ "view": "selection", "includeReference": true })),
            rig.apply(create([rect("new", 0, 0)])),
        ];
        for (needed, reply) in all.into_iter().zip(replies) {
            let expected = if needed == held { "ok" } else { "permission_denied" };
            assert_eq!(code(&reply), expected, "{needed} with {held}");
        }
    }
}
