use base64::prelude::{BASE64_STANDARD, Engine};
use inkgate_document::{Arrowheads, Dash, Draft, Object};
use inkgate_interchange::Imported;
use kurbo::{Point, Rect};
use serde_json::{Value, json};

use crate::support::{flag_file, fonts, look, objects, open, words};

fn scene(elements: &Value) -> Imported {
    let url = format!(
        "data:image/png;base64,{}",
        BASE64_STANDARD.encode(flag_file(image::ImageFormat::Png))
    );
    let file = json!({ "type": "excalidraw", "elements": elements, "files": { "flag": { "dataURL": url } } });
    open("a.excalidraw", file.to_string())
}

fn ends(arrow: &Object) -> [Point; 2] {
    arrow.geometry.as_connector().unwrap().clone().ends_mut().map(|(_, place)| place.round())
}

#[test]
fn a_label_stays_in_its_shape_which_keeps_its_size_and_style() {
    let imported = scene(&json!([
        { "id": "box", "type": "rectangle", "x": 10, "y": 20, "width": 160, "height": 70, "roundness": { "type": 3 },
          "strokeStyle": "dashed", "backgroundColor": "transparent", "opacity": 50, "locked": true },
        { "type": "text", "containerId": "box", "text": "Order\nmanagement", "originalText": "Order management", "fontSize": 20 },
        { "type": "text", "text": "Deleted", "isDeleted": true },
    ]));
    let [shape] = objects(&imported)[..] else { panic!() };
    assert_eq!(
        (shape.text(), shape.frame(&fonts())),
        (Some("Order management"), Rect::new(10.0, 20.0, 170.0, 90.0))
    );
    assert_eq!(
        (shape.style.dash, &shape.style.fill.0, shape.opacity, shape.locked),
        (Dash::Dashed, &None, 0.5, true)
    );
    assert!(imported.notes.is_empty());
}

#[test]
fn a_sticky_note_is_coloured_paper_with_its_words() {
    let imported = scene(&json!([
        { "id": "note", "type": "stickynote", "width": 250, "height": 250, "backgroundColor": "#b2f2bb", "roughness": 1 },
        { "type": "text", "containerId": "note", "text": "Water daily", "fontSize": 28 },
        { "id": "new", "type": "hologram", "x": 300, "width": 200, "height": 80 },
        { "type": "text", "containerId": "new", "text": "Kept" },
    ]));
    let note = objects(&imported)[0];
    assert_eq!(
        (note.style.fill.0.as_ref().unwrap().as_str(), &note.style.stroke.0),
        ("#b2f2bb", &None)
    );
    assert_eq!(words(&imported), ["Water daily", "Kept"]);
    assert_eq!(imported.notes, ["Elements of an unknown type became boxes with their words (1)."]);
}

#[test]
fn a_whole_number_may_be_written_with_a_point() {
    let drawn = |three: Value| {
        scene(&json!([
            { "type": "rectangle", "width": 400, "height": 400, "roundness": { "type": three } },
            { "type": "text", "text": "Code", "fontFamily": three },
        ]))
    };
    assert_eq!(drawn(json!(3.0)).project, drawn(json!(3)).project);
}

#[test]
fn a_label_that_would_grow_its_shape_is_grouped_with_it() {
    let imported = scene(&json!([
        { "id": "dot", "type": "ellipse", "width": 20, "height": 20 },
        { "type": "text", "containerId": "dot", "text": "12", "x": 2, "y": 0, "width": 16 },
    ]));
    let [shape, label] = objects(&imported)[..] else { panic!() };
    assert_eq!((shape.frame(&fonts()).width(), label.text()), (20.0, Some("12")));
    assert!(!shape.groups.is_empty() && shape.groups.first() == label.groups.first());
}

#[test]
fn a_bound_arrow_stays_where_it_was_and_follows_its_shape() {
    let mut imported = scene(&json!([
        { "id": "to", "type": "arrow", "x": 104, "y": 20, "points": [[0, 0], [92, 0]], "endArrowhead": "arrow",
          "startBinding": { "elementId": "a" }, "endBinding": { "elementId": "b" } },
        { "type": "text", "containerId": "to", "text": "calls" },
        { "id": "a", "type": "rectangle", "x": 0, "y": 0, "width": 100, "height": 100 },
        { "id": "b", "type": "rectangle", "x": 200, "y": 0, "width": 100, "height": 200 },
    ]));
    assert_eq!(ends(objects(&imported)[0]), [Point::new(104.0, 20.0), Point::new(196.0, 20.0)]);
    assert_eq!(words(&imported), ["calls"]);
    let (fonts, moved) = (fonts(), objects(&imported)[2].id.clone());
    let mut draft = Draft::new(&imported.project, &fonts);
    draft.update(&moved, |shape| shape.translate((50.0, 0.0).into()));
    imported.project.apply(draft.finish()).unwrap();
    assert_eq!(ends(objects(&imported)[0])[1], Point::new(246.0, 20.0));
}

#[test]
fn a_scene_from_anywhere_opens_in_view() {
    let imported =
        scene(&json!([{ "type": "ellipse", "x": -9000, "y": 7000, "width": 3000, "height": 50 }]));
    let canvas = imported.project.first_page().settings().canvas.frame();
    assert!(canvas.contains_rect(objects(&imported)[0].bounds(&fonts())));
}

#[test]
fn an_arrow_has_a_head_unless_it_says_null() {
    let imported = scene(
        &json!([{ "type": "arrow", "width": 50 }, { "type": "arrow", "width": 50, "endArrowhead": null }]),
    );
    let heads: Vec<_> = objects(&imported)
        .iter()
        .map(|it| it.geometry.as_connector().unwrap().arrowheads)
        .collect();
    assert_eq!(heads, [Arrowheads::End, Arrowheads::None]);
}

#[test]
fn a_picture_is_cropped_and_mirrored_as_it_was() {
    let crop = json!({ "x": 20, "y": 0, "width": 60, "height": 40, "naturalWidth": 80 });
    let image = json!([{ "type": "image", "fileId": "flag", "width": 30, "height": 20, "scale": [-1, 1], "crop": crop }]);
    let look = look(&scene(&image).project);
    assert_eq!([look[(17, 9)].0, look[(23, 9)].0], [[0, 0, 255, 255], [255, 0, 0, 255]]);
}

#[test]
fn all_that_is_not_kept_is_named_and_the_rest_opens() {
    let imported = scene(&json!([
        { "type": "diamond", "width": 9, "height": 9, "roughness": 1, "fillStyle": "hachure", "backgroundColor": "red", "link": "https://example.com" },
        { "type": "image", "fileId": "gone" },
        { "type": "hologram" },
        { "type": "freedraw", "x": 1e300, "points": [[0, 0], [1, 1]] },
        { "type": "freedraw", "points": [[0, 0], [5, 5], [9, 0]], "pressures": [0.2, 0.9, 0.4] },
    ]));
    assert_eq!(objects(&imported).len(), 2);
    let starts: Vec<_> =
        imported.notes.iter().map(|note| note.split(' ').next().unwrap()).collect();
    assert_eq!(starts, ["Links", "Sketchy", "Hatched", "Pictures", "Elements", "Objects"]);
}
