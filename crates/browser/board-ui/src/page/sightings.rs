//! Keeps what the marks' elements last looked like across a reload of the page.
//!
//! It is in the session storage of the extension's own origin, which no page can read and which
//! ends with the tab. A browser that refuses it only leaves the marks with what they have stored.

use std::cell::RefCell;

use gloo_events::EventListener;
use inkgate_anchor::Tracker;
use inkgate_protocol::to_json;
use sycamore::prelude::window;
use wasm_bindgen::prelude::*;

const KEY: &str = "sightings";

#[wasm_bindgen(js_namespace = sessionStorage)]
extern "C" {
    #[wasm_bindgen(catch, js_name = getItem)]
    fn get_item(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_name = setItem)]
    fn set_item(key: &str, value: &str) -> Result<(), JsValue>;
}

/// A tracker that knows what the last one in this tab had seen.
pub(super) fn resumed_tracker() -> Tracker {
    let json = get_item(KEY).ok().flatten();
    Tracker::resume(json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default())
}

pub(super) fn keep_on_leaving(tracker: &'static RefCell<Tracker>) {
    let keep = move |_: &_| drop(set_item(KEY, &to_json(&tracker.borrow().sightings())));
    EventListener::new(&window(), "pagehide", keep).forget();
}
