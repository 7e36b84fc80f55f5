//! Reads that end where a model's tool would cut them.

use inkgate_catalogue::MODEL_READ_BYTES;
use inkgate_protocol::board::{ProjectKind, Storage};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::rig::{Rig, code, rect};

const PAGE: &str = "page:https://a.test";

/// Every reply of a read, each checked for its length.
fn read_all(rig: &mut Rig, tool: &str, mut input: Value) -> Vec<Value> {
    let mut replies = Vec::new();
    loop {
        let reply = rig.call(tool, &input);
        assert_eq!(code(&reply), "ok", "{reply}");
        assert!(reply.to_string().len() < MODEL_READ_BYTES + 1_000);
        input["offset"] = reply["nextOffset"].clone();
        replies.push(reply);
        if input["offset"].is_null() {
            return replies;
        }
    }
}

fn joined(replies: &[Value], list: &str) -> Value {
    replies.iter().flat_map(|reply| reply[list].as_array().unwrap().clone()).collect()
}

#[test]
fn a_model_reads_each_object_marker_and_selected_id_once_and_a_limit_lifts_the_cut() {
    let mut rig = Rig::granting(&["editAll"]);
    let ids: Vec<_> = (0..300).map(|n| format!("{n:040}")).collect();
    rig.draw(ids.iter().enumerate().map(|(n, id)| {
        let mut object = rect(id, 0, 0);
        object["label"] = "語".repeat(n * 7 % 900).into();
        object
    }));
    rig.draw((1..=60).map(|n| {
        let geometry = json!({ "x": n, "y": 0, "number": n, "note": "note ".repeat(200) });
        json!({ "id": format!("m{n}"), "type": "marker", "geometry": geometry })
    }));
    rig.select(&ids.iter().map(String::as_str).collect::<Vec<_>>());
    let whole = rig.call("draw_get_state", json!({ "limit": 10_000 }));
    let replies = read_all(&mut rig, "draw_get_state", json!({}));
    for (list, count) in
        [("objects", 300), ("editableIds", 300), ("selection", 300), ("markers", 60)]
    {
        assert_eq!(whole[list].as_array().unwrap().len(), count);
        assert_eq!(joined(&replies, list), whole[list], "{list}");
    }
    assert!(replies[0]["hint"].as_str().unwrap().contains("60 markers"));

    rig.allow(PAGE, &["editAll"]);
    let of_page = rig.call_as(PAGE, "draw_get_state", "{}");
    assert_eq!((&of_page["nextOffset"], &of_page["markers"]), (&json!(100), &whole["markers"]));
}

#[test]
fn an_object_longer_than_a_reply_comes_whole_and_alone() {
    let mut rig = Rig::granting(&["canvasRead"]);
    let geometry = json!({ "x": 0, "y": 0, "fontSize": 9, "text": "word\n".repeat(7_000) });
    rig.draw([json!({ "id": "long", "type": "text", "geometry": geometry }), rect("next", 0, 0)]);
    let state = rig.state();
    assert_eq!(state["objects"][0]["geometry"]["text"], geometry["text"]);
    assert_eq!(state["nextOffset"], 1);
}

#[test]
fn a_model_reads_each_cell_and_match_once() {
    let mut rig = Rig::granting(&["cells:all"]);
    let row = format!("{}\n", "\"".repeat(1_500));
    rig.call("canvas_write", json!({ "at": [0, 0], "content": row.repeat(25) }));
    let input = json!({ "representation": "cells", "viewport": [0, 0, 100, 25] });
    let replies = read_all(&mut rig, "canvas_read", input.clone());
    let mut limited = input;
    limited["limit"] = 2_500.into();
    assert!(replies.len() > 1);
    assert_eq!(joined(&replies, "cells"), rig.call("canvas_read", limited)["cells"]);

    let (mut rows, mut after) = (Vec::new(), Value::Null);
    while rows.is_empty() || !after.is_null() {
        let found =
            rig.call("canvas_search", json!({ "query": ".+", "regex": true, "after": after }));
        assert!(found.to_string().len() < MODEL_READ_BYTES + 1_000);
        rows.extend(found["matches"].as_array().unwrap().iter().map(|it| it["origin"][1].clone()));
        after = found["next"].clone();
    }
    assert_eq!(rows, (0..25).collect::<Vec<_>>());
}

#[test]
fn a_model_reads_each_slide_once() {
    let mut rig = Rig::of(ProjectKind::Slides, Storage::Stored);
    rig.allow("ai", &["cells:all"]);
    for _ in 0..50 {
        rig.call("canvas_manage", json!({ "action": "create_page", "name": "n".repeat(900) }));
    }
    let replies = read_all(&mut rig, "canvas_manage", json!({ "action": "list_pages" }));
    let whole = rig.call("canvas_manage", json!({ "action": "list_pages", "limit": 51 }));
    assert_eq!((replies.len(), &joined(&replies, "pages")), (2, &whole["pages"]));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn the_parts_of_a_text_join_up_with_no_character_lost_at_a_cut(
        height in prop_oneof![Just(1_usize), 2..200_usize],
        pattern in "[a語─]{1,4}語",
        limit in proptest::option::of(301..9_000_usize),
    ) {
        let mut rig = Rig::granting(&["cells:all"]);
        let row = pattern.repeat(20_000 / height / inkgate_cells::text_width(&pattern) as usize);
        let content = format!("{row}\n").repeat(height);
        rig.call("canvas_write", json!({ "at": [-7, 3], "content": content }));
        let mut input = json!({ "limit": limit });
        let mut read = String::new();
        loop {
            let reply = rig.call("canvas_read", &input);
            prop_assert!(limit.is_some() || reply.to_string().len() < MODEL_READ_BYTES + 1_000);
            let rows = reply["content"].as_str().unwrap().lines().skip(2);
            read.extend(rows.map(|row| row.split_once('│').unwrap().1));
            input["offset"] = reply["nextOffset"].clone();
            if input["offset"].is_null() {
                break;
            }
        }
        prop_assert!(read == row.repeat(height));
    }
}
