//! What is left of a note's evidence beside hidden parts.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

use inkgate_document::{Area, Object};
use inkgate_evidence::{HiddenParts, Shareable};
use kurbo::Rect;
use serde_json::json;

const NODE: u32 = 7;

fn area(y: f64, width: f64) -> Area {
    Area { x: 0.0, y, width, height: 20.0 }
}

/// Its element was at 500 when the window was at 400, and is at `now`.
fn marker(now: Area) -> Object {
    let picture =
        json!({ "asset": "a", "bounds": area(450.0, 400.0), "element": area(500.0, 90.0) });
    let evidence = json!({
        "url": "", "title": "", "context": "", "html": "<p>", "viewport": area(400.0, 1280.0), "picture": picture,
    });
    let geometry = json!({ "x": 0, "y": 0, "number": 1, "evidence": evidence });
    let anchor = json!({ "selector": "p", "box": now });
    let object = json!({ "id": "m", "type": "marker", "geometry": geometry, "anchor": anchor });
    serde_json::from_str(&object.to_string()).unwrap()
}

/// A header at the top of a window that is not scrolled.
fn header() -> HiddenParts {
    let (areas, view) = (vec![area(0.0, 300.0)], area(0.0, 1280.0));
    HiddenParts {
        ids: vec!["a".into()],
        is_lost: false,
        fixed: areas.clone(),
        areas,
        view,
        clear: vec![NODE],
    }
}

#[test]
fn a_fixed_part_is_masked_where_it_was_in_the_window() {
    let picture = Some(vec![Rect::new(0.0, 0.0, 300.0, 20.0), Rect::new(0.0, 430.0, 300.0, 450.0)]);
    let shared = header().shareable(&marker(area(530.0, 90.0)), Some(NODE));
    assert_eq!(shared, Shareable { element: true, context: false, picture });
}

#[test]
fn what_cannot_be_masked_is_held_back() {
    let same = marker(area(500.0, 90.0));
    let cases = [
        (HiddenParts::default().shareable(&same, None), (true, true)),
        (header().shareable(&same, Some(NODE + 1)), (false, true)),
        (header().shareable(&same, None), (false, false)),
        (header().shareable(&Object { anchor: None, ..same.clone() }, None), (false, false)),
        (HiddenParts { is_lost: true, ..header() }.shareable(&same, Some(NODE)), (false, false)),
        (header().shareable(&marker(area(500.0, 120.0)), Some(NODE)), (true, false)),
        (
            HiddenParts { view: area(0.0, 900.0), ..header() }.shareable(&same, Some(NODE)),
            (true, false),
        ),
    ];
    for (index, (shared, expected)) in cases.into_iter().enumerate() {
        assert_eq!((shared.element, shared.picture.is_some()), expected, "case {index}");
    }
}
