//! `page_read`'s job and the words for changes, over blocks that are given by hand.

use inkgate_automation::{Next, PageGrant, describe_changes};
use inkgate_catalogue::{MODEL_READ_BYTES, Tool};
use inkgate_protocol::{ErrorCode, ToolResult};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::{grant, job_for};

fn block(kind: &str, spans: &Value) -> Value {
    json!({ "kind": kind, "gap": 1, "level": usize::from(kind == "heading"), "spans": spans })
}

fn text(words: &str) -> Value {
    block("text", &json!([words]))
}

fn control(number: usize, role: &str, name: &str) -> Value {
    json!({ "control": { "ref": format!("e{number}"), "role": role, "name": name, "states": [] } })
}

/// Runs a call against a script that has `blocks`, and gives at most 700 at a time.
fn call(blocks: &[Value], input: &Value, grant: PageGrant) -> ToolResult<Value> {
    let mut job = job_for(Tool::PageRead, &input.to_string(), grant)?;
    let mut next = job.start();
    loop {
        let question = match next {
            Next::Ask(question) => json!(question),
            Next::Reply(reply) => return Ok(serde_json::from_str(&reply?).unwrap()),
            Next::Approve(_) | Next::Picture(_) => panic!("reading asks only the script"),
        };
        let number = |value: &Value| usize::try_from(value.as_u64().unwrap()).unwrap();
        let indexes: Vec<_> = match question["indexes"].as_array() {
            Some(indexes) => indexes.iter().map(number).collect(),
            None => (number(&question["batch"]["from"])..blocks.len()).take(700).collect(),
        };
        let page = json!({ "url": "https://shop.test/a", "title": "A", "selection": "", "errors": ["Oops"] });
        let found = json!({
            "reading": 7,
            "blocks": indexes.iter().map(|&it| &blocks[it]).collect::<Vec<_>>(),
            "isLast": indexes.last().is_none_or(|last| last + 1 == blocks.len()),
            "page": (question["type"] == "read").then_some(page),
        });
        next = job.answered(&json!({ "found": found }).to_string());
    }
}

/// The Markdown of each reply, to the last.
fn parts(blocks: &[Value], mut input: Value) -> Vec<String> {
    let mut parts = Vec::new();
    loop {
        let reply = call(blocks, &input, grant()).unwrap();
        parts.push(reply["markdown"].as_str().unwrap().to_owned());
        if reply["next"].is_null() {
            return parts;
        }
        input["cursor"] = reply["next"].clone();
    }
}

fn read(blocks: &[Value], input: Value) -> String {
    parts(blocks, input).join("\n")
}

#[test]
fn a_label_is_told_once() {
    let name = block("text", &json!([control(1, "textbox", "Name")]));
    let gift = block("text", &json!([control(2, "checkbox", "Gift"), null, "Gift"]));
    let save = block("text", &json!([control(3, "button", "Save")]));
    assert_eq!(
        read(&[text("Name"), name, gift, text("Save"), save], json!({})),
        "[Name](e1 textbox)\n[Gift](e2 checkbox)\nSave\n[Save](e3 button)"
    );
}

#[test]
fn code_stays_as_it_is_and_apart_from_its_buttons() {
    let code = block("code", &json!(["a[0](x) ```\n  f(e1)\n", control(1, "button", "Copy")]));
    assert_eq!(read(&[code], json!({})), "````\na[0](x) ```\n  f(e1)\n````\n[Copy](e1 button)");
}

#[test]
fn find_gives_a_row_with_its_header_and_a_card_with_its_button() {
    let row = |number: usize| {
        block("row", &json!([format!("Order {number}"), null, control(number, "button", "Pay")]))
    };
    let within = |mut block: Value| {
        block["gap"] = 2.into();
        block
    };
    let buy = |number| within(block("text", &json!([control(number, "button", "Buy")])));
    let header = block("header", &json!(["Name", null, "Do"]));
    let page = [header, row(5), row(15), text("Oak desk"), buy(1), text("Ash desk"), buy(2)];
    assert_eq!(
        read(&page, json!({ "find": "order 5" })),
        "|Name|Do|\n|-|-|\n|Order 5|[Pay](e5 button)|"
    );
    assert_eq!(read(&page, json!({ "find": "DESK ash" })), "Ash desk\n[Buy](e2 button)");
    assert_eq!(read(&page, json!({ "find": "elm" })), "<no match>");
}

#[test]
fn a_search_with_no_match_names_the_panels_that_may_load_more() {
    let page = [block("text", &json!([control(1, "scrollable", "")])), text("Order 1")];
    assert_eq!(
        read(&page, json!({ "find": "order 900" })),
        "<no match, but a panel may load more when it is scrolled>\n[](e1 scrollable)"
    );
    assert!(!read(&page, json!({ "find": "order 1" })).contains("no match"));
}

#[test]
fn the_view_of_controls_keeps_only_headings_that_have_some() {
    let heading = |words| block("heading", &json!([words]));
    let prose = block("text", &json!(["word ".repeat(40), control(1, "link", "More")]));
    let page = [heading("About"), text("Words"), heading("Help"), prose];
    assert_eq!(read(&page, json!({ "view": "controls" })), "# Help\n[More](e1)");
}

#[test]
fn a_fence_keeps_back_the_path_the_title_and_the_errors() {
    let reply = |grant| call(&[text("Hi")], &json!({}), grant).unwrap();
    assert_eq!(reply(grant())["errors"], json!(["Oops"]));
    assert_eq!(reply(PageGrant { has_hidden_parts: true, ..grant() })["errors"], Value::Null);
    assert_eq!(
        reply(PageGrant { has_picked_parts: true, ..grant() }),
        json!({ "ok": true, "url": "https://shop.test", "markdown": "Hi" })
    );
}

#[test]
fn bad_input_is_refused_before_the_page_is_asked() {
    for (input, code) in [
        (json!({ "target": "a".repeat(1001) }), ErrorCode::LimitExceeded),
        (json!({ "find": "a".repeat(201) }), ErrorCode::LimitExceeded),
        (json!({ "cursor": "next" }), ErrorCode::InvalidInput),
        (json!({ "cursor": "7f3" }), ErrorCode::InvalidInput),
        (json!({ "view": "html" }), ErrorCode::InvalidInput),
    ] {
        assert_eq!(job_for(Tool::PageRead, &input.to_string(), grant()).err().unwrap().code, code);
    }
}

#[test]
fn a_new_document_is_read_from_its_start_but_never_from_a_cursor() {
    let after_leaving = |input: Value| {
        let mut job = job_for(Tool::PageRead, &input.to_string(), grant()).unwrap();
        job.start();
        job.document_left()
    };
    assert!(matches!(after_leaving(json!({})), Next::Ask(_)));
    let refused = after_leaving(json!({ "cursor": "7p3" }));
    assert!(matches!(refused, Next::Reply(Err(error)) if error.code == ErrorCode::ContextChanged));
}

fn changes(appeared: &[Value], changed: &[Value], went: &[Value]) -> String {
    let some = |blocks: &[Value]| json!({ "first": blocks[..blocks.len().min(40)], "count": blocks.len() });
    let raw = json!({
        "appeared": some(appeared), "changed": some(changed), "moved": some(&[]), "went": some(went),
        "wentRefs": [], "isPartial": false,
    });
    describe_changes(serde_json::from_value(raw).unwrap())
}

#[test]
fn changes_are_listed_by_kind_and_stay_short() {
    assert_eq!(changes(&[], &[], &[]), "");
    assert_eq!(
        changes(&[text("Saved")], &[text("<gone>")], &[text("Draft")]),
        "<appeared>\nSaved\n<changed>\n\\<gone>\n<gone>\nDraft"
    );
    let links: Vec<_> = (0..200).map(|number| control(number, "link", "A long name")).collect();
    let many = vec![text(&"word ".repeat(400)); 5000];
    let told = changes(&[block("text", &json!(links))], &many, &many);
    assert!(told.len() < 1800 && told.contains("(e0)") && told.ends_with("<4998 more>"), "{told}");
}

#[test]
fn a_long_dialog_is_cut_before_its_buttons() {
    let edge = |kind| json!({ "kind": kind, "region": "dialog", "gap": 1, "spans": [] });
    let mut dialog = vec![edge("open")];
    dialog.extend(vec![text(&"word ".repeat(30)); 30]);
    dialog.extend([block("text", &json!([control(9, "button", "Create")])), edge("close")]);
    let told = changes(&dialog, &[], &[]);
    assert!(told.len() < 2400 && told.contains(" more>\n[Create](e9 button)"), "{told}");
}

/// Text made of the pieces of Inkgate's own words.
fn forgery() -> impl Strategy<Value = String> {
    let pieces = [
        "[",
        "]",
        "(",
        ")",
        "e",
        "9",
        "e9",
        "](e9 button)",
        "\\",
        "\"",
        "`",
        "<",
        "\n",
        "\u{2028}",
        " ",
        "|",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..8).prop_map(|it| it.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, ..Default::default() })]

    #[test]
    fn page_text_never_passes_for_a_control_or_a_note(
        kind in prop::sample::select(vec!["text", "heading", "item", "row", "code"]),
        words in prop::array::uniform8(forgery()),
    ) {
        let mut field = control(1, "select", &words[0]);
        field["control"]["value"] = json!(words[1]);
        field["control"]["options"] = json!([words[2]]);
        let spans = json!([words[3], { "code": words[4] }, { "image": words[5] }, words[6], field, words[7]]);
        let markdown = read(&[block(kind, &spans)], json!({}));
        prop_assert!(!markdown.contains("](e9"), "{markdown}");
        prop_assert_eq!(markdown.matches("](e1 select").count(), 1);
        let is_one_line = !markdown.contains(['\n', '\u{2028}']) && !markdown.starts_with('<');
        prop_assert!(kind == "code" || is_one_line, "{markdown}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 6, ..Default::default() })]

    #[test]
    fn paging_skips_and_repeats_nothing(lengths in prop::collection::vec(0..60_usize, 300..1500)) {
        let lines: Vec<_> = lengths.iter().enumerate().map(|(at, length)| format!("line {at}{}", " word".repeat(*length))).collect();
        let rows: Vec<_> = lines.iter().map(|line| block("row", &json!([line]))).collect();
        for input in [json!({}), json!({ "find": "line" })] {
            let parts = parts(&rows, input);
            prop_assert!(parts.len() > 1 && parts.iter().all(|part| part.len() <= MODEL_READ_BYTES));
            prop_assert_eq!(parts.join("\n"), lines.join("\n"));
        }
    }
}
