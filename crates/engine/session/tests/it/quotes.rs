//! Marks on a stretch of a web page's text.

use inkgate_anchor::{Candidate, Element, Excerpt, PassageReport, Run, Tracker};
use inkgate_document::{Area, Geometry, Presence};
use inkgate_render::ink_bounds;
use kurbo::{Rect, Vec2};
use serde_json::{Value, json};

use crate::rig::{Rig, code, create, fonts, with};

const SEEING: [&str; 3] = ["create", "editAll", "pageRead"];
const TEXT: &str = "We ship teh parcel today, and teh invoice follows.";

/// Where `start..end` of a text lies in lines of so many letters, each 10 by 20.
fn lines(start: usize, end: usize, columns: usize) -> Vec<Area> {
    let line = |row: usize| {
        let [from, to] = [start.max(row * columns), end.min((row + 1) * columns)];
        let [x0, x1] = [from, to].map(|at| (10 * (at - row * columns)) as f64);
        Rect::new(x0, 20.0 * row as f64, x1, 20.0 * (row + 1) as f64).into()
    };
    (start / columns..=(end - 1) / columns).map(line).collect()
}

/// A paragraph of one line, with these stretches of [`TEXT`] as its runs.
fn paragraph(spans: impl IntoIterator<Item = (usize, usize)>) -> Element {
    let run = |(start, end)| Run { start, end, lines: lines(start, end, 60) };
    let excerpt =
        Excerpt { text: TEXT.into(), runs: spans.into_iter().map(run).collect(), quote: None };
    let frame = Rect::new(0.0, 0.0, 600.0, 20.0).into();
    let mut element =
        Element { frame, grip: frame, excerpt: Some(excerpt.into()), ..Element::default() };
    element.fingerprint.selector = "p".into();
    element
}

fn quoting(kind: &str) -> Value {
    json!({ "id": "mark", "type": kind, "anchor": { "quote": "teh parcel" } })
}

/// A board on which a client has marked "teh parcel".
fn marked(kind: &str) -> Rig {
    let mut rig = Rig::granting(&SEEING);
    rig.page.groups = vec![vec![paragraph([(8, 18)])]];
    assert_eq!(code(&rig.apply(create([quoting(kind)]))), "ok");
    rig
}

/// The paragraph now has this text, in lines of so many letters.
fn lay_out(rig: &mut Rig, text: &str, columns: usize) {
    let mut tracker = Tracker::default();
    rig.person(|board| {
        let key = tracker.watch(board.page().anchored()).unwrap()[0].key;
        tracker.watch_passages(board.page().anchored());
        tracker.hear(
            key,
            &[Candidate { selected: true, element: paragraph([]), ..Candidate::default() }],
        );
        tracker
            .hear_passages(PassageReport { texts: vec![(0, 1, text.into())], lines: Vec::new() });
        let spans = tracker.locate_passages().unwrap().remove(0).spans.into_iter();
        let lines =
            spans.map(|(number, start, end)| (number, lines(start, end, columns))).collect();
        tracker.hear_passages(PassageReport { texts: Vec::new(), lines });
        board.follow_elements(&tracker);
    });
}

#[test]
fn a_highlight_follows_its_words_line_by_line_and_that_is_never_stored() {
    let mut rig = marked("highlight");
    let (stored, journal) = (rig.object("mark").geometry.clone(), rig.journal());
    lay_out(&mut rig, TEXT, 12);
    let read = rig.state()["objects"][0].take();
    assert_eq!(read["geometry"]["lines"][1], json!({ "x": 0, "y": 20, "width": 60, "height": 20 }));
    assert_eq!(
        (&read["anchor"]["quote"], &read["style"]["stroke"]),
        (&json!("teh parcel"), &json!("#ffd43b"))
    );
    assert_eq!(rig.journal(), journal);
    assert_eq!(
        code(&rig.apply(json!([{ "op": "replace", "object": with(read, "opacity", 0.5) }]))),
        "ok"
    );
    assert_eq!(rig.object("mark").geometry, stored);
}

#[test]
fn edited_words_keep_their_mark_as_changed_and_deleted_ones_lose_it() {
    let mut rig = marked("highlight");
    lay_out(&mut rig, "We ship the packet today, and teh parcel follows.", 60);
    let read = rig.state()["objects"][0].take();
    assert_eq!(
        (&read["geometry"]["lines"][0]["x"], &read["anchor"]["changed"]),
        (&json!(80), &json!(true))
    );
    lay_out(&mut rig, "An invoice follows.", 60);
    assert_eq!(rig.shown("mark").presence(), Presence::Lost);
}

#[test]
fn a_ring_goes_around_its_words_on_each_line() {
    let mut rig = marked("rect");
    let frame = |geometry: &Geometry| geometry.as_shape().unwrap().frame();
    let stored = frame(&rig.object("mark").geometry);
    lay_out(&mut rig, TEXT, 12);
    let shown = rig.shown("mark").clone();
    let rings: Vec<_> =
        [shown.clone()].into_iter().chain(shown.extras()).map(|it| frame(&it.geometry)).collect();
    assert_eq!(rings, [Rect::new(77.0, -2.0, 123.0, 22.0), Rect::new(-3.0, 18.0, 63.0, 42.0)]);
    assert!(ink_bounds(&shown, &fonts()).contains_rect(rings[1]));
    rig.edit(|draft, _| draft.update(&shown.id, |it| it.translate(Vec2::new(2.0, 0.0))));
    assert_eq!(frame(&rig.object("mark").geometry), stored + Vec2::new(2.0, 0.0));
}

#[test]
fn a_quote_that_is_absent_or_ambiguous_is_refused_with_the_way_out() {
    let bare = Element { excerpt: None, ..paragraph([]) };
    for (selector, found, words) in [
        ("", vec![], "is not in the visible text. Copy"),
        ("", vec![paragraph([(8, 11)]), paragraph([(30, 33)])], "more than once. Quote more"),
        ("p", vec![bare], "visible text of what the selector matches"),
        ("p", vec![], "matches no visible element"),
    ] {
        let mut rig = Rig::granting(&SEEING);
        rig.page.groups = vec![found];
        let mark =
            with(quoting("highlight"), "anchor", json!({ "quote": "teh", "selector": selector }));
        let error = rig.apply(create([mark]))["error"].to_string();
        assert!(error.contains(words), "{error}");
    }
    let unquoted =
        Rig::granting(&SEEING).apply(create([json!({ "id": "a", "type": "highlight" })]));
    assert_eq!(unquoted["error"]["path"], "/operations/0/object/anchor");
}

#[test]
fn only_a_client_that_sees_the_whole_page_reads_a_quote() {
    for permissions in [&["create", "editAll"][..], &["create", "editAll", "pickedParts"]] {
        let mut rig = marked("highlight");
        rig.allow("ai", permissions);
        let read = rig.state()["objects"][0].take();
        assert!(
            read["geometry"]["lines"].is_array() && !read.to_string().contains("teh"),
            "{read}"
        );
    }
    let mut rig = Rig::granting(&["create"]);
    assert_eq!(code(&rig.apply(create([quoting("highlight")]))), "permission_denied");
    assert_eq!(rig.questions, []);
}

#[test]
fn a_mark_without_the_page_s_words_has_no_quote_and_keeps_its_lines() {
    let rig = marked("highlight");
    let (mark, bare) = (rig.object("mark"), rig.object("mark").without_page_words());
    assert!(mark.has_page_words() && !json!(bare).to_string().contains("teh"));
    assert_eq!(bare.geometry, mark.geometry);
}

#[test]
fn drawing_around_under_or_over_words_quotes_them() {
    let words = paragraph([(0, 2), (3, 7), (8, 11), (12, 18), (19, 24), (24, 25), (26, 29)]);
    let ring = |x: i32, width: i32| json!({ "id": "mark", "type": "ellipse", "geometry": { "x": x, "y": -5, "width": width, "height": 30 } });
    let stroke =
        |commands| json!({ "id": "mark", "type": "path", "geometry": { "commands": commands } });
    let sweep =
        with(stroke(json!([["M", 82, 12], ["L", 176, 8]])), "style", json!({ "strokeWidth": 20 }));
    for (mark, quote) in [
        (ring(72, 46), Some("teh")),
        (ring(184, 72), Some("today")),
        (stroke(json!([["M", 118, 22], ["L", 181, 23]])), Some("parcel")),
        (
            stroke(json!([
                ["M", 75, 0],
                ["L", 115, -4],
                ["L", 115, 24],
                ["L", 74, 22],
                ["L", 76, 3]
            ])),
            Some("teh"),
        ),
        (with(sweep, "opacity", 0.4), Some("teh parcel")),
        (stroke(json!([["M", 80, -30], ["L", 110, 40]])), None),
        (ring(400, 60), None),
    ] {
        let mut rig = Rig::new();
        rig.draw([mark.clone()]);
        rig.person(|board| {
            let placement = board.take_placement().unwrap();
            let chosen = placement.cover.as_ref().and_then(|cover| cover.choose(&words, &[]));
            board.pin(&placement, chosen.as_slice());
        });
        let tied = rig.object("mark");
        assert_eq!(tied.anchor.as_ref().and_then(|it| it.quote.as_deref()), quote, "{mark}");
        assert_eq!(matches!(tied.geometry, Geometry::Highlight(_)), mark["opacity"].is_number());
    }
}

#[test]
fn a_marker_on_marked_words_quotes_them_and_has_the_mark_as_its_drawing() {
    let words = paragraph([(0, 2), (3, 7), (8, 11), (12, 18), (19, 24)]);
    let ring = json!({ "id": "ring", "type": "ellipse", "geometry": { "x": 72, "y": -5, "width": 46, "height": 30 } });
    for (x, quote) in [(95, Some("teh")), (400, None)] {
        let mut rig = Rig::new();
        let note = json!({ "id": "note", "type": "marker", "geometry": { "x": x, "y": 10, "number": 1, "note": "Typo" } });
        for mark in [ring.clone(), note] {
            rig.draw([mark]);
            rig.person(|board| {
                let placement = board.take_placement().unwrap();
                let chosen = placement.cover.as_ref().and_then(|cover| cover.choose(&words, &[]));
                board.pin(&placement, &[chosen.unwrap_or_else(|| paragraph([]))]);
            });
        }
        let note = rig.object("note").clone();
        assert_eq!(note.anchor.as_ref().and_then(|it| it.quote.as_deref()), quote);
        let drawing = rig.person(|board| board.drawing_of(&note.id));
        assert_eq!(drawing.len(), usize::from(quote.is_some()));
    }
}
