//! What a marker records of its page, and the picture of its note.

use inkgate_anchor::{Candidate, Element, Tracker};
use inkgate_board::Tie;
use inkgate_document::{Area, Asset, ElementPicture, Evidence, ImageFormat};
use inkgate_render::{PictureOptions, Scene, decode_image, note_picture};
use kurbo::Rect;
use serde_json::{Value, json};

use crate::elements::button;
use crate::rig::{Rig, fonts, rect, with};

const BOUNDS: Area = Area { x: 0.0, y: 0.0, width: 200.0, height: 100.0 };

fn marker(id: &str, x: i32, y: i32) -> Value {
    json!({ "id": id, "type": "marker", "geometry": { "x": x, "y": y, "number": 1, "note": "Words" } })
}

fn pin(rig: &mut Rig, element: &Element) -> Vec<Tie> {
    rig.person(|board| {
        let placement = board.take_placement().unwrap();
        board.pin(&placement, std::slice::from_ref(element));
        board.take_ties()
    })
}

/// Gives the marker a title and a white picture.
fn record(rig: &mut Rig, tie: &Tie) {
    let options = PictureOptions { max_scale: 1.0, ..PictureOptions::within(200) };
    let png = Scene::new(&fonts(), &|_| None, []).png(BOUNDS.rect().into(), options).unwrap().png;
    let asset = Asset { format: ImageFormat::Png, width: 200, height: 100, data: png.into() };
    let element = button("", (50.0, 20.0)).frame;
    let picture = Some(ElementPicture { asset: asset.id(), bounds: BOUNDS, element });
    let evidence = Evidence { title: "Shop".into(), picture, ..Evidence::default() };
    rig.person(|board| board.amend_evidence(tie, Some(asset), |it| *it = evidence));
}

fn is_recorded(rig: &Rig) -> bool {
    let picture = rig.object("note").geometry.as_marker().unwrap().picture();
    picture.is_some_and(|id| rig.project().asset(id).is_some())
}

#[test]
fn evidence_is_stored_without_an_undo_step_and_no_client_notices() {
    let mut rig = Rig::granting(&["canvasRead", "editAll", "pageRead"]);
    rig.draw([marker("note", 60, 30)]);
    let ties = pin(&mut rig, &button("Save", (50.0, 20.0)));
    let before = rig.state();
    record(&mut rig, &ties[0]);
    assert_eq!(rig.state(), before);
    rig.reload();
    assert!(is_recorded(&rig));
    rig.person(|board| board.undo()).unwrap();
    assert!(rig.stack().is_empty());
    rig.person(|board| board.redo()).unwrap();
    assert!(is_recorded(&rig));
}

#[test]
fn evidence_stays_only_while_the_marker_is_on_its_element() {
    let mut rig = Rig::new();
    rig.draw([marker("note", 60, 30)]);
    let first = pin(&mut rig, &button("Save", (50.0, 20.0)));
    record(&mut rig, &first[0]);
    let move_to = |rig: &mut Rig, text| {
        rig.edit(|draft, _| draft.update(&"note".into(), |it| it.translate((15.0, 0.0).into())));
        pin(rig, &button(text, (50.0, 20.0))).len()
    };
    assert_eq!((move_to(&mut rig, "Save"), is_recorded(&rig)), (0, true));
    assert_eq!((move_to(&mut rig, "Delete"), is_recorded(&rig)), (1, false));
    record(&mut rig, &first[0]);
    assert!(!is_recorded(&rig), "it came too late");
    rig.person(|board| board.undo()).unwrap();
    assert!(is_recorded(&rig));
}

#[test]
fn a_note_s_picture_has_the_drawing_where_the_element_was_and_no_other_note() {
    let (mut rig, mut tracker) = (Rig::new(), Tracker::default());
    rig.draw([marker("note", 60, 30)]);
    let ties = pin(&mut rig, &button("Save", (50.0, 20.0)));
    record(&mut rig, &ties[0]);
    rig.person(|board| {
        let key = tracker.watch(board.page().anchored()).unwrap()[0].key;
        let element = button("Save", (50.0, 520.0));
        tracker.hear(key, &[Candidate { selected: true, element, ..Candidate::default() }]);
        board.follow_elements(&tracker);
    });
    let red = with(rect("red", 170, 560), "style", json!({ "fill": "#ff0000" }));
    rig.draw([red, marker("other", 120, 580)]);
    let picture = rig.person(|board| {
        let marker = &board.view().get(&"note".into()).unwrap().object;
        let gray = Rect::new(0.0, 570.0, 20.0, 900.0);
        note_picture(&fonts(), board.project(), marker, board.objects(), &[gray]).unwrap().unwrap()
    });
    let pixels = decode_image(&picture.png).unwrap().0.into_rgb8();
    assert_eq!(pixels.dimensions(), (200, 100));
    let colors = [(190, 80), (10, 90), (112, 80)].map(|(x, y)| pixels.get_pixel(x, y).0);
    assert_eq!(colors, [[255, 0, 0], [128; 3], [255; 3]]);
    assert!(pixels.rows().take(45).flatten().any(|it| it.0 != [255; 3]), "its own disc");
}
