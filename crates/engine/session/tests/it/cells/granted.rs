use inkgate_cells::CellRect;
use serde_json::{Value, json};

use super::slides;
use crate::rig::{Rig, code, with};

/// A slide with `row` on it, and a grant for its columns 3 to 7.
fn granting_a_rectangle_of(row: &str) -> Rig {
    let mut rig = slides();
    rig.allow("writer", &["cells:all"]);
    rig.stop("ai");
    rig.call_as("writer", "canvas_write", json!({ "at": [0, 0], "content": row }));
    rig.person(|board| board.select_cells(Some(CellRect::new(3, 0, 5, 1))));
    rig.allow("ai", &["cells:selected"]);
    rig
}

#[test]
fn reading_needs_a_permission_and_editing_the_one_for_cells() {
    let mut rig = Rig::granting(&["editAll", "create"]);
    assert_eq!(code(&rig.call("canvas_read", "{}")), "permission_denied");
    assert_eq!(code(&rig.call("canvas_search", json!({ "query": "a" }))), "permission_denied");
    rig.allow("ai", &["canvasRead"]);
    assert_eq!(code(&rig.call("canvas_read", "{}")), "ok");
    assert_eq!(code(&rig.write([0, 0], "")), "permission_denied");
}

#[test]
fn nothing_outside_a_rectangle_shows_in_any_reading() {
    let readings = |row| -> Vec<Value> {
        let mut rig = granting_a_rectangle_of(row);
        let mut replies = vec![rig.call("canvas_search", json!({ "query": ".+", "regex": true }))];
        for representation in ["text", "cells", "image"] {
            for viewport in [json!(null), json!([0, 0, 20, 2]), json!([0, 0, 300, 100])] {
                let input = json!({ "representation": representation, "viewport": viewport });
                replies.push(rig.call("canvas_read", with(input, "style", "appearance")));
            }
        }
        replies
    };
    let with_secrets = readings("ab世 in界 secret\nsecret");
    assert_eq!(with_secrets[0]["matches"][0]["content"], "in");
    assert_eq!(with_secrets, readings("     in"));
}

#[test]
fn an_edit_that_would_touch_anything_outside_fails_whole() {
    let mut rig = granting_a_rectangle_of("ab世 in界");
    let area = |x, width| json!({ "at": [x, 0], "size": [width, 1] });
    let attempts = [
        ("canvas_write", json!({ "at": [4, 0], "content": "a\nb" })),
        ("canvas_write", json!({ "at": [3, 0], "content": "ab" })),
        ("canvas_write", json!({ "at": [7, 0], "content": "a" })),
        ("canvas_write", json!({ "at": [4, 0], "content": "a", "pageId": "page-2" })),
        (
            "canvas_render",
            json!({ "at": [4, 0], "source": "a\n ", "format": "raw", "writeMode": "replace" }),
        ),
        ("canvas_erase", area(3, 2)),
        ("canvas_erase", area(20, 1)),
        ("canvas_fill", with(area(6, 2), "style", json!({ "color": "red" }))),
        ("canvas_manage", json!({ "action": "create_page" })),
    ];
    for (tool, input) in attempts {
        let reply = rig.call(tool, &input);
        assert!(matches!(code(&reply), "permission_denied" | "page_not_found"), "{input}");
    }
    assert_eq!(rig.texts(), ["ab世 in界", ""]);
    rig.write([3, 0], " our");
    assert_eq!(rig.texts()[0], "ab世our界");
}

#[test]
fn a_rectangle_hides_other_pages_names_and_work_elsewhere() {
    let mut rig = granting_a_rectangle_of("");
    let revision = rig.state()["revision"].clone();
    rig.call_as("writer", "canvas_write", json!({ "at": [8, 0], "content": "beside" }));
    assert_eq!(rig.state()["revision"], revision);
    let pages = rig.call("canvas_manage", json!({ "action": "list_pages" }));
    assert_eq!(pages["pages"], json!([{ "pageId": "page-1", "size": [100, 27], "active": true }]));
    assert_eq!(
        rig.call("canvas_manage", json!({ "action": "list" }))["canvases"][0]["name"],
        json!(null)
    );
}
