//! Marks on a web page's elements, and what a grant shows of that page.

use base64::prelude::{BASE64_STANDARD, Engine};
use inkgate_anchor::{Candidate, Context, Element, PageReport, PageSummary, Target, Tracker};
use inkgate_document::{
    Area, Asset, Fingerprint, Image, ImageFormat, Presence, Reference, stamp_as_capture,
};
use inkgate_protocol::board::{AnchorTarget, PageRequest};
use inkgate_protocol::notes::ElementState;
use inkgate_render::{Fonts, PictureOptions, Placeholders, Scene};
use kurbo::{Point, Rect};
use serde_json::{Value, json};

use crate::elements::button;
use crate::rig::{Rig, code, create, rect, with};

const SEEING: [&str; 3] = ["create", "editAll", "pageRead"];

fn changed(mut element: Element, change: impl FnOnce(&mut Fingerprint)) -> Element {
    change(&mut element.fingerprint);
    element
}

fn candidate(node: u32, selected: bool, element: Element) -> Candidate {
    Candidate { node, selected, element, ..Candidate::default() }
}

/// A board on which the person has drawn the object "mark" over an element.
struct Marked {
    rig: Rig,
    tracker: Tracker,
    key: u32,
}

impl Marked {
    fn on(element: &Element, permissions: &[&str]) -> Self {
        Self::with(rect("mark", 10, 20), element, permissions)
    }

    fn with(mark: Value, element: &Element, permissions: &[&str]) -> Self {
        let (mut rig, mut tracker) = (Rig::granting(permissions), Tracker::default());
        rig.draw([mark]);
        let watches = rig.person(|board| {
            let placement = board.take_placement().unwrap();
            board.pin(&placement, std::slice::from_ref(element));
            tracker.watch(board.page().objects().map(AsRef::as_ref)).unwrap()
        });
        let mut marked = Self { rig, tracker, key: watches[0].key };
        marked.page_has(&[candidate(1, true, element.clone())]);
        marked
    }

    fn page_has(&mut self, candidates: &[Candidate]) {
        self.tracker.hear(self.key, candidates);
        self.rig.person(|board| board.follow_elements(&self.tracker));
    }

    /// Its corner, if it shows.
    fn place(&self) -> Option<(f64, f64)> {
        let mark = self.rig.shown("mark");
        mark.is_present().then(|| mark.geometry.as_shape().unwrap().frame().origin().into())
    }
}

#[test]
fn following_an_element_is_no_edit() {
    let mut marked = Marked::on(&button("Save", (10.0, 20.0)), &SEEING);
    let (before, journal) = (marked.rig.state(), marked.rig.journal());
    marked.page_has(&[candidate(1, true, button("Save", (40.0, 500.0)))]);
    let after = marked.rig.state();
    assert_eq!(marked.place(), Some((40.0, 500.0)));
    assert_eq!(after["objects"][0]["anchor"]["box"]["y"], 500);
    assert_eq!((&marked.rig.journal(), &after["revision"]), (&journal, &before["revision"]));
    marked.rig.person(|board| board.undo()).unwrap();
    assert!(marked.rig.stack().is_empty());
}

#[test]
fn a_stored_mark_catches_up_with_its_element() {
    let mut marked = Marked::on(&button("Save", (10.0, 20.0)), &SEEING);
    marked.page_has(&[candidate(1, true, button("Save", (40.0, 500.0)))]);
    marked.rig.reload();
    marked.page_has(&[candidate(2, true, button("Save", (70.0, 90.0)))]);
    assert_eq!(marked.place(), Some((70.0, 90.0)));
}

#[test]
fn a_mark_without_signals_goes_only_to_an_element_that_is_surely_its_own() {
    let plain = |text| button(text, (10.0, 20.0));
    let in_row = |row: &str| changed(plain("Delete"), |it| it.row = Some(row.into()));
    let named = |text| changed(plain(text), |it| it.named = true);
    let twin = |twins| changed(plain("Edit"), |it| it.twins = twins);
    let cases = [
        ("rendered again", plain("Save"), candidate(2, false, plain("Save")), true),
        ("the same node with new words", plain("1 like"), candidate(1, true, plain("2")), true),
        ("another in its place", plain("Save"), candidate(2, true, plain("Delete")), false),
        ("named, with new words", named("Save"), candidate(2, true, named("Keep")), true),
        ("its row has moved", in_row("7"), candidate(2, false, in_row("7")), true),
        ("its node now serves another row", in_row("7"), candidate(1, true, in_row("8")), false),
        ("the same twin", twin(2), candidate(2, true, twin(2)), true),
        ("another twin", twin(2), candidate(2, false, twin(2)), false),
        ("a twin has gone, and which is unknown", twin(2), candidate(2, true, twin(1)), false),
    ];
    for (case, element, now, is_found) in cases {
        let mut marked = Marked::on(&element, &SEEING);
        marked.page_has(&[now]);
        assert_eq!(marked.place().is_some(), is_found, "{case}");
        assert_eq!(marked.rig.state()["objects"][0]["anchor"]["lost"] == true, !is_found, "{case}");
    }
}

/// The button with signals, as the page's script describes it today.
fn described(text: &str) -> Element {
    let context = Context { neighbors: ["Above".into(), "Below".into()], ..Context::default() };
    Element { context: Some(context.into()), ..button(text, (10.0, 20.0)) }
}

#[test]
fn a_mark_whose_words_were_edited_is_changed_until_they_are_back() {
    let mut marked = Marked::on(&described("Svae"), &SEEING);
    for (node, text, is_changed) in [(2, "Save", true), (3, "Svae", false)] {
        marked.page_has(&[candidate(node, false, described(text))]);
        let read = marked.rig.state()["objects"][0].clone();
        let anchor = &read["anchor"];
        assert_eq!((&anchor["text"], anchor["changed"] == true), (&json!(text), is_changed));
        assert_eq!(code(&marked.rig.apply(json!([{ "op": "replace", "object": read }]))), "ok");
    }
}

#[test]
fn small_changes_do_not_add_up_across_a_reload() {
    let mut marked = Marked::on(&described("Save"), &SEEING);
    marked.page_has(&[candidate(1, false, described("Keep it"))]);
    for (mut tracker, found) in
        [(Tracker::resume(marked.tracker.sightings()), Some(2)), (Tracker::default(), None)]
    {
        let key = tracker.watch([marked.rig.shown("mark")].into_iter()).unwrap()[0].key;
        assert_eq!(tracker.hear(key, &[candidate(2, false, described("Keep it all"))]), found);
    }
}

#[test]
fn a_mark_without_signals_learns_them_from_its_element() {
    let mut marked = Marked::on(&button("Svae", (10.0, 20.0)), &SEEING);
    marked.page_has(&[candidate(2, true, described("Svae"))]);
    marked.page_has(&[candidate(3, false, described("Save"))]);
    assert!(marked.place().is_some());
}

#[test]
fn a_mark_that_is_scrolled_out_of_its_panel_is_hidden_and_not_lost() {
    let mut marked = Marked::on(&button("Save", (10.0, 20.0)), &SEEING);
    let clip = Some(Rect::new(0.0, 0.0, 300.0, 200.0).into());
    for (y, presence) in [(400.0, Presence::Clipped), (100.0, Presence::InFlow)] {
        marked.page_has(&[Candidate { clip, ..candidate(1, true, button("Save", (10.0, y))) }]);
        assert_eq!(marked.rig.shown("mark").presence(), presence);
    }
}

#[test]
fn a_lost_mark_can_be_shown_where_it_was_last_seen() {
    let mut marked = Marked::on(&button("Save", (10.0, 20.0)), &SEEING);
    marked.page_has(&[candidate(1, true, button("Save", (40.0, 50.0)))]);
    marked.page_has(&[]);
    marked.rig.person(|board| board.untie(&"mark".into())).unwrap();
    assert_eq!(marked.place(), Some((40.0, 50.0)));
}

#[test]
fn a_ring_means_what_it_encloses_and_a_point_means_the_control_under_it() {
    let sized = |text, frame: Rect, control| Element {
        frame: frame.into(),
        control,
        ..button(text, (0.0, 0.0))
    };
    let chain = [
        sized("icon", Rect::new(45.0, 45.0, 55.0, 55.0), false),
        sized("button", Rect::new(30.0, 40.0, 70.0, 60.0), true),
        sized("card", Rect::new(0.0, 0.0, 100.0, 100.0), false),
    ];
    let fonts = Fonts::bundled(Placeholders).unwrap();
    let geometry = json!({ "x": -5, "y": -5, "width": 110, "height": 110 });
    let ring =
        serde_json::from_value(json!({ "id": "a", "type": "ellipse", "geometry": geometry }));
    let meant = |target: Target| target.choose(&chain).unwrap().fingerprint.text.clone();
    assert_eq!(meant(Target::of(&ring.unwrap(), &fonts)), "card");
    assert_eq!(meant(Target::at(Point::new(50.0, 50.0))), "button");
}

#[test]
fn without_see_the_page_an_anchor_is_unread_unset_and_kept() {
    let mut marked = Marked::on(&button("Save", (10.0, 20.0)), &["editAll", "create"]);
    let before = marked.rig.state();
    assert_eq!((&before["revision"], &before["objects"][0]["anchor"]), (&json!(1), &Value::Null));
    marked.page_has(&[candidate(1, true, button("Save", (40.0, 500.0)))]);
    assert_eq!(marked.rig.state(), before);

    let object = with(before["objects"][0].clone(), "label", "Mine");
    assert_eq!(code(&marked.rig.apply(json!([{ "op": "replace", "object": object }]))), "ok");
    assert_eq!(marked.place(), Some((40.0, 500.0)));
    assert!(marked.rig.shown("mark").hold().is_some());

    let anchored = with(rect("new", 0, 0), "anchor", json!({ "selector": "button" }));
    assert_eq!(code(&marked.rig.apply(create([anchored]))), "permission_denied");
    let preview = marked.rig.call("draw_get_preview", json!({ "view": "page" }));
    assert_eq!(code(&preview), "permission_denied");
    assert_eq!(marked.rig.questions, []);
}

#[test]
fn replacing_what_was_read_before_the_element_moved_keeps_the_mark_on_it() {
    let mut marked = Marked::on(&button("Save", (10.0, 20.0)), &SEEING);
    let read = marked.rig.state()["objects"][0].clone();
    marked.page_has(&[candidate(1, true, button("Save", (40.0, 500.0)))]);
    let object = with(read, "label", "Mine");
    assert_eq!(code(&marked.rig.apply(json!([{ "op": "replace", "object": object }]))), "ok");
    assert_eq!(marked.place(), Some((40.0, 500.0)));
}

#[test]
fn a_client_anchors_to_the_one_element_that_its_selector_matches() {
    let one = button("Save", (0.0, 0.0));
    let cases = [
        ("button", vec![one.clone()], "ok"),
        ("button", vec![], "invalid_input"),
        ("button", vec![one.clone(), one], "invalid_input"),
    ];
    for (selector, matches, expected) in cases {
        let mut rig = Rig::granting(&SEEING);
        rig.page.groups = vec![matches];
        let reply =
            rig.apply(create([with(rect("a", 0, 0), "anchor", json!({ "selector": selector }))]));
        assert_eq!(code(&reply), expected, "{selector}");
        let targets = vec![AnchorTarget { selector: selector.into(), quote: None }];
        assert_eq!(rig.questions, [PageRequest::Find { targets }]);
    }
}

#[test]
fn a_mark_far_down_a_long_page_is_not_off_the_canvas() {
    let mut rig = Rig::granting(&SEEING);
    rig.page.groups = vec![vec![button("Save", (0.0, 9_000.0))]];
    let mark = with(rect("mark", 0, 9_000), "anchor", json!({ "selector": "button" }));
    assert_eq!(rig.apply(create([mark, rect("callout", 300, 9_000)]))["warnings"], json!([]));
}

const FENCED: [&str; 3] = ["create", "editAll", "pickedParts"];

#[test]
fn inside_a_fence_an_anchor_is_set_and_tells_nothing_of_what_is_around_its_element() {
    let seen = ["Above", "Changed"].map(|neighbor| {
        let mut marked = Marked::on(&described("Save"), &FENCED);
        let mut again = described("Save");
        again.context.as_mut().unwrap().neighbors[0] = neighbor.into();
        let selector = again.fingerprint.selector.clone();
        let changes = json!({ "anchor": { "selector": selector } });
        let update = json!([{ "op": "update", "id": "mark", "changes": changes }]);
        assert_eq!(code(&marked.rig.apply(update.clone())), "invalid_input", "the page has none");
        marked.rig.page.groups = vec![vec![again]];
        let replies = [(); 2].map(|()| marked.rig.apply(update.clone())["revision"].clone());
        assert!(replies[0].is_u64() && marked.rig.shown("mark").hold().is_some());
        (replies, marked.rig.state()["objects"].clone())
    });
    assert_eq!(seen[0], seen[1]);
    assert_eq!(seen[0].1[0]["anchor"], Value::Null);
}

#[test]
fn inside_a_fence_a_marker_follows_and_names_only_an_element_that_is_inside() {
    let mut marked = Marked::with(marker(), &button("Save", (10.0, 20.0)), &FENCED);
    let at_first = marked.rig.state()["markers"].clone();
    assert_eq!(at_first, json!([{ "id": "mark", "number": 1, "note": "Too small\nand pale" }]));
    marked.page_has(&[candidate(1, true, button("Save", (10.0, 520.0)))]);
    assert_eq!(marked.rig.state()["markers"], at_first);
    assert_eq!(marked.rig.questions.last(), Some(&PageRequest::Marked { nodes: vec![1] }));
    let inside = changed(button("Seen", (10.0, 520.0)), |it| it.selector = "e4".into());
    marked.rig.page.groups = vec![vec![inside]];
    let listed = &marked.rig.state()["markers"][0];
    assert_eq!(
        json!([listed["selector"], listed["text"], listed["y"]]),
        json!(["e4", "Seen", 508])
    );
}

#[test]
fn inside_a_fence_a_picture_has_a_mark_at_its_element_only_if_that_is_inside() {
    let mut marked = Marked::on(&button("Save", (10.0, 20.0)), &FENCED);
    let view = Area { x: 6.0, y: 516.0, width: 8.0, height: 8.0 };
    marked.rig.page = PageReport { view, groups: Vec::new(), picture: Some(capture()) };
    let picture = |rig: &mut Rig| rig.call("draw_get_preview", json!({ "view": "page" }));
    let bare = picture(&mut marked.rig);
    marked.page_has(&[candidate(1, true, button("Save", (10.0, 520.0)))]);
    assert!(has_red(&bare) && picture(&mut marked.rig) == bare);
    marked.rig.page.groups = vec![vec![button("Save", (10.0, 520.0))]];
    assert_ne!(picture(&mut marked.rig), bare);
}

#[test]
fn inside_a_fence_nothing_tells_where_a_marked_element_outside_it_ends() {
    let seen = |width, is_inside: bool| {
        let frame = Area { x: 10.0, y: 20.0, width, height: 60.0 };
        let element = Element { frame, grip: frame, ..button("Salary", Point::ZERO) };
        let mut rig = Marked::with(marker(), &element, &["canvasRead", "pickedParts"]).rig;
        let view = Rect::new(0.0, 0.0, 400.0, 200.0).into();
        let groups = Vec::from_iter(is_inside.then(|| vec![element]));
        rig.page = PageReport { view, groups, picture: Some(capture()) };
        let [canvas, page] = ["canvas", "page"]
            .map(|view| rig.call("draw_get_preview", json!({ "view": view, "maxSize": 256 })));
        assert_eq!([code(&canvas), code(&page)], ["ok"; 2]);
        (rig.state()["markers"].take(), canvas, page)
    };
    assert_eq!(seen(100.0, false), seen(160.0, false));
    assert_ne!(seen(100.0, true).1, seen(100.0, false).1);
}

#[test]
fn a_note_in_a_closed_dialog_is_hidden_and_not_lost() {
    let mut marked = Marked::with(marker(), &button("Save", (10.0, 20.0)), &SEEING);
    let states = [true, false].map(|is_waiting| {
        marked.tracker.hear_waiting(marked.key, is_waiting);
        marked.page_has(&[]);
        let status = marked.rig.session.board().unwrap().note_status(&"mark".into()).unwrap();
        (status.state, status.is_hidden)
    });
    assert_eq!(states, [(None, true), (Some(ElementState::Lost), false)]);
}

#[test]
fn with_picked_parts_the_name_of_a_board_is_neither_read_nor_guessed() {
    let seen = ["Ledger of Ada", "Other"].map(|title| {
        let mut rig = Rig::granting(&FENCED);
        rig.person(|board| board.rename(title)).unwrap();
        let listed = rig.call("canvas_manage", json!({ "action": "list" }));
        let rename = json!({ "action": "rename", "name": "Ledger of Ada", "requestId": "a" });
        let operation = rig.call("canvas_manage", rename)["operationId"].clone();
        assert!(operation.is_string());
        let undone = rig.call("canvas_undo", json!({ "operationId": operation, "requestId": "b" }));
        (listed["canvases"][0]["name"].clone(), code(&undone).to_owned())
    });
    assert_eq!(seen.to_vec(), vec![(Value::Null, "operation_not_undoable".to_owned()); 2]);
}

fn marker() -> Value {
    let geometry = json!({ "x": 60, "y": 50, "number": 1, "note": "Too small\nand pale" });
    json!({ "id": "mark", "type": "marker", "geometry": geometry })
}

#[test]
fn a_marker_names_its_element_only_to_a_client_that_sees_the_page() {
    let mut marked = Marked::with(marker(), &button("Save", (10.0, 20.0)), &["canvasRead"]);
    assert_eq!(marked.rig.state()["markers"][0].as_object().unwrap().len(), 5);
    marked.rig.allow("ai", &["canvasRead", "pageRead"]);
    let listed = &marked.rig.state()["markers"][0];
    assert_eq!(
        json!([listed["selector"], listed["role"], listed["text"], listed["box"]["width"]]),
        json!(["li:nth-child(2) > button", "button", "Save", 100])
    );
}

#[test]
fn a_mark_is_hidden_on_another_page_without_being_called_lost() {
    let page = |route: &str| PageSummary { route: route.into(), ..PageSummary::default() }.into();
    for under in [vec![button("Save", (10.0, 20.0))], Vec::new()] {
        let (mut rig, mut tracker) = (Rig::granting(&SEEING), Tracker::default());
        let mut go_to = |rig: &mut Rig, route| {
            tracker.hear_page(page(route));
            rig.person(|board| board.follow_elements(&tracker));
        };
        go_to(&mut rig, "/item?id=1");
        rig.draw([rect("mark", 10, 20)]);
        rig.person(|board| {
            let placement = board.take_placement().unwrap();
            board.pin(&placement, &under);
        });
        assert_eq!(rig.state()["objects"][0]["anchor"].is_null(), under.is_empty());
        rig.reload();
        for (route, is_shown) in [("/item?id=2", false), ("/item?id=1&utm_source=mail", true)] {
            go_to(&mut rig, route);
            assert_eq!(rig.shown("mark").is_present(), is_shown, "{route}");
            assert_eq!(rig.person(|board| board.lost_marks().count()), 0);
        }
    }
}

#[test]
fn a_mark_from_a_file_without_words_is_tied_only_to_an_element_like_its_own() {
    let frame = json!({ "x": 10, "y": 20, "width": 100, "height": 60 });
    let anchor = json!({ "selector": "body > button", "role": "button", "box": frame });
    let moved = button("Save", (40.0, 500.0));
    let wider = Element { grip: Area { width: 150.0, ..moved.grip }, ..moved.clone() };
    for (element, corner) in [(moved, (40.0, 500.0)), (wider, (10.0, 20.0))] {
        let mut rig = Rig::granting(&SEEING);
        rig.draw([with(rect("mark", 10, 20), "anchor", anchor.clone())]);
        rig.person(|board| {
            let (id, _) = board.marks_with_positions().remove(0);
            board.tie_by_position(&[(id, element)]);
        });
        let mark = rig.shown("mark");
        assert_eq!(mark.geometry.as_shape().unwrap().frame().origin(), corner.into());
        assert_eq!(mark.hold().is_some(), corner.0 == 40.0);
    }
}

/// A capture of 8 by 8 red pixels.
fn capture() -> Asset {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 8, 8);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[255, 0, 0].repeat(64)).unwrap();
    stamp_as_capture(&mut png);
    Asset { format: ImageFormat::Png, width: 8, height: 8, data: png.into() }
}

fn has_red(preview: &Value) -> bool {
    let file =
        BASE64_STANDARD.decode(preview["dataUrl"].as_str().unwrap().split(',').nth(1).unwrap());
    let (image, _) = inkgate_render::decode_image(&file.unwrap()).unwrap();
    image.to_rgb8().pixels().any(|pixel| pixel.0 == [255, 0, 0])
}

#[test]
fn the_page_view_is_the_capture_at_its_place_in_the_document() {
    let mut rig = Rig::granting(&SEEING);
    let view = Area { x: 0.0, y: 49_000.0, width: 8.0, height: 8.0 };
    rig.page = PageReport { view, groups: Vec::new(), picture: Some(capture()) };
    let preview = rig.call("draw_get_preview", json!({ "view": "page" }));
    assert!(has_red(&preview) && preview["bounds"]["y"] == 49_000);
}

#[test]
fn this_page_sees_no_capture_nor_any_picture_that_was_made_from_one() {
    let (fonts, capture) = (Fonts::bundled(Placeholders).unwrap(), capture());
    let image = |asset| Image { x: 0.0, y: 0.0, width: 8.0, height: 8.0, asset };
    let reference = Reference { image: image(capture.id()), opacity: 1.0 };
    let assets = |_: &_| Some(&capture);
    let scene = Scene::new(&fonts, &assets, []).with_reference(Some(&reference));
    let export = scene.png(reference.image.frame().into(), PictureOptions::within(8)).unwrap();
    let mut rig = Rig::granting(&["canvasRead", "referenceRead"]);
    let mut asset = None;
    rig.edit(|draft, _| {
        asset = Some(draft.add_asset(Asset { data: export.png.into(), ..capture.clone() }));
    });
    rig.draw([json!({ "id": "copy", "type": "image", "geometry": image(asset.unwrap()) })]);

    let page = inkgate_access::ClientId::page(&inkgate_access::Origin("https://a.test".into()));
    rig.allow(&page.0, &["canvasRead", "referenceRead"]);
    let input = json!({ "view": "canvas" });
    assert!(has_red(&rig.call("draw_get_preview", &input)));
    assert!(!has_red(&rig.call_as(&page.0, "draw_get_preview", &input)));
}
