//! What is kept of a page's answers.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

use base64::prelude::{BASE64_STANDARD, Engine};
use futures::FutureExt;
use inkgate_document::Evidence;
use inkgate_evidence::{Address, Aim, Excerpt, Site, locate};
use serde_json::{Value, from_value, json};

const CARD: &str = "function Card() {\n  return _jsxDEV(\"p\", { children: [\n    _jsxDEV(\"b\", {}),\n    _jsxDEV(\"b\", {})] });\n}";

/// Its lines 2, 3 and 4 come from lines 11, 12 and 13.
fn map() -> String {
    let mappings = "AAAA;AAUA;AACA;AACA";
    json!({ "version": 3, "sources": ["Card.jsx"], "names": [], "mappings": mappings }).to_string()
}

fn located(sites: &Value) -> Value {
    let sites: Vec<Site> = from_value(sites.clone()).unwrap();
    let inline = format!("data:application/json;base64,{}", BASE64_STANDARD.encode(map()));
    let fetch = async |url: &str| match url.strip_prefix("http://app/")? {
        "my%20src/Card.jsx?t=1" => Some(format!("{CARD}\n//# sourceMappingURL={inline}")),
        "out/card.js" => Some(format!("{CARD}\n//# sourceMappingURL=../maps/card.map\n")),
        "maps/card.map" => Some(map()),
        _ => Some(CARD.to_owned()),
    };
    json!(locate(&sites, fetch).now_or_never().unwrap())
}

fn made_at(place: &str) -> Value {
    let stack = format!(
        "Error: react-stack-top-frame\n at jsxDEV (http://app/node_modules/react.js:1:1)\n at Card ({place})\n \
         at Object.react_stack_bottom_frame (http://app/bundle.js:9:9)\n at run (http://app/main.js:1:1)"
    );
    json!({ "component": "Card", "place": { "stack": stack } })
}

#[test]
fn a_stack_leads_past_libraries_and_through_the_source_map() {
    let library = made_at("http://app/node_modules/.vite/deps/mui.js:5:5");
    let app = json!({ "component": "App", "place": { "file": "src/App.jsx", "line": 2 } });
    assert_eq!(
        located(&json!([library, made_at("http://app/my%20src/Card.jsx?t=1:3:5"), app])),
        json!({ "components": ["App", "Card"], "file": "my src/Card.jsx", "line": 12 })
    );
    let stack = "jsxDEV@http://app/react.js:1:1\nCard@http://app/out/card.js:4:5\n";
    assert_eq!(
        located(&json!([{ "place": { "stack": stack } }])),
        json!({ "components": [], "file": "maps/Card.jsx", "line": 13 })
    );
}

#[test]
fn a_map_is_found_by_any_form_of_address_and_a_malformed_one_gives_no_source() {
    let file_of = |reference: &str| {
        let sites = [from_value(made_at("http://app/out/[id].js?t=a/b:3:5")).unwrap()];
        let fetch = async |url: &str| match url {
            "http://app/maps/card.map?v=1" => Some(map()),
            _ => Some(format!("{CARD}\n//# sourceMappingURL={reference}")),
        };
        locate(&sites, fetch).now_or_never().unwrap().map(|source| source.file)
    };
    for folder in ["http://app/maps", "//app/maps", "/maps", "./../maps", "../../maps"] {
        assert_eq!(
            file_of(&format!("{folder}/card.map?v=1")).unwrap(),
            "maps/Card.jsx",
            "{folder}"
        );
    }
    let pieces = ["", "/", "//", "..", ":", "?", "#", "%", "[", "@", "é"];
    for (first, second) in pieces.iter().flat_map(|first| pieces.map(|second| (first, second))) {
        for third in pieces {
            assert_eq!(file_of(&format!("{first}{second}{third}")), None);
        }
    }
}

#[test]
fn after_a_hot_reload_a_line_is_given_only_if_one_call_fits() {
    for (tag, line) in [("\"p\"", json!(11)), ("\"b\"", Value::Null), ("Other", Value::Null)] {
        let mut site = made_at("http://app/my%20src/Card.jsx?t=1:4:5");
        site["place"]["reloaded"] = json!({ "code": CARD, "tag": tag });
        let source = located(&json!([site]));
        assert_eq!((&source["file"], &source["line"]), (&json!("my src/Card.jsx"), &line), "{tag}");
    }
}

#[test]
fn what_cannot_be_traced_gives_no_source() {
    let app = json!({ "component": "App", "place": { "file": "src/App.jsx" } });
    let named = |file: &str| json!({ "place": { "file": file } });
    let unmapped = ["http://app/plain.js:3:5", "http://other/out/card.js:3:5"].map(made_at);
    for site in unmapped.into_iter().chain(["", "a\nb", &"a".repeat(501)].map(named)) {
        assert_eq!(located(&json!([site, app])), Value::Null, "{site}");
    }
}

#[test]
fn a_page_cannot_make_its_evidence_large() {
    let site = |at| json!({ "component": format!("C{at}"), "place": { "file": "a.vue" } });
    let source = located(&(0..1_000).map(site).collect());
    assert_eq!(source["components"].as_array().unwrap().len(), 12);
    let (long, mut evidence) = ("é".repeat(100_000), Evidence::default());
    let address = json!({ "url": long, "title": long, "view": area([0, 0, 1, 1]) });
    from_value::<Address>(address).unwrap().add_to(&mut evidence);
    let excerpt = json!({ "context": long, "html": long, "element": area([0, 0, 1, 1]) });
    from_value::<Excerpt>(excerpt).unwrap().add_to(&mut evidence);
    assert!(json!(evidence).to_string().len() < 8_000);
}

fn area([x, y, width, height]: [i32; 4]) -> Value {
    json!({ "x": x, "y": y, "width": width, "height": height })
}

#[test]
fn a_picture_has_its_element_with_a_margin_and_stays_in_the_window() {
    let cases = [
        ([600, 1_400, 100, 40], (610, 1_410), Some([450, 1_310, 400, 220])),
        ([0, 1_000, 100, 40], (50, 1_020), Some([0, 1_000, 400, 220])),
        ([0, 0, 1_280, 9_000], (1_200, 1_700), Some([280, 1_160, 1_000, 640])),
        ([640, 1_400, 0, 0], (640, 1_400), Some([440, 1_290, 400, 220])),
        ([600, 200, 100, 40], (610, 210), None),
    ];
    for (element, spot, expected) in cases {
        let address = json!({ "url": "", "title": "", "view": area([0, 1_000, 1_280, 800]) });
        let element = area(element);
        let aim = json!({ "address": address, "element": element, "shown": element, "spot": spot });
        let crop = from_value::<Aim>(aim).unwrap().crop();
        assert_eq!(crop, expected.map(|it| from_value(area(it)).unwrap()), "{element}");
    }
}
