use serde_json::json;

use super::{fields, freeform};
use crate::rig::code;

#[test]
fn an_empty_page_reads_as_nothing() {
    let reply = freeform().call("canvas_read", "{}");
    assert_eq!(fields(&reply, &["viewport", "mode", "content"]), json!([null, "text", ""]));
}

#[test]
fn a_vast_viewport_is_sampled_and_says_how_to_zoom_in() {
    let mut rig = freeform();
    rig.write([5, 5], "needle");
    let viewport = json!([0, 0, 1i64 << 50, 1i64 << 50]);
    let reply = rig.call("canvas_read", json!({ "viewport": viewport }));
    assert_eq!(reply["mode"], "sampled");
    assert!(reply["content"].as_str().unwrap().contains("0│▘"));
    assert!(reply["hint"].as_str().unwrap().contains("zoom in"));
    let listed =
        rig.call("canvas_read", json!({ "viewport": viewport, "representation": "cells" }));
    assert_eq!(listed["cells"].as_array().unwrap().len(), 6);
    let picture =
        rig.call("canvas_read", json!({ "viewport": viewport, "representation": "image" }));
    assert!(picture["dataUrl"].as_str().unwrap().starts_with("data:image/png;base64,"));
}

#[test]
fn appearance_lists_each_style_once() {
    let mut rig = freeform();
    rig.call(
        "canvas_write",
        json!({ "at": [0, 0], "content": "a b\nc", "style": { "color": "red" } }),
    );
    rig.write([4, 0], "plain");
    let reply = rig.call("canvas_read", json!({ "style": "appearance" }));
    assert_eq!(
        reply["styles"],
        json!([{ "color": "red", "bounds": [[0, 0, 3, 1], [0, 1, 1, 1]] }])
    );
}

#[test]
fn a_list_of_cells_with_a_limit_is_refused_rather_than_cut() {
    let mut rig = freeform();
    rig.write([0, 0], &format!("{}\n", "a".repeat(1_000)).repeat(200));
    assert_eq!(
        code(&rig.call("canvas_read", json!({ "representation": "cells", "limit": 200_000 }))),
        "limit_exceeded"
    );
}

#[test]
fn search_goes_on_from_next_until_it_is_null() {
    let mut rig = freeform();
    rig.write([-3, -1], &"認証 認証 認証\n".repeat(10));
    let first = rig.call("canvas_search", json!({ "query": "認証" }));
    assert_eq!(
        first["matches"][1],
        json!({ "origin": [2, -1], "bounds": [2, -1, 4, 1], "content": "認証" })
    );
    let second = rig.call("canvas_search", json!({ "query": "認証", "after": first["next"] }));
    let counts = [&first, &second].map(|reply| reply["matches"].as_array().unwrap().len());
    assert_eq!((counts, &second["next"]), ([20, 10], &json!(null)));
    assert_eq!(
        code(&rig.call("canvas_search", json!({ "query": "(", "regex": true }))),
        "invalid_input"
    );
}
