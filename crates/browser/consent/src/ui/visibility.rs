//! Asks the browser whether a popup inside a web page is in plain view.

use gloo_events::EventListener;
use inkgate_webext::to_js;
use js_sys::Array;
use serde_json::json;
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, IntersectionObserver};

use super::popup::note;
use crate::ClickGuard;

/// The share of the popup that must be on screen. Rounding keeps it a hair under 1.
const WHOLE: f64 = 0.99;
/// The window's event for [`controls_moved`].
const MOVED: &str = "controlsmoved";

#[wasm_bindgen]
extern "C" {
    /// An `IntersectionObserverEntry`, with the field that only version 2 of that API has.
    type Entry;

    #[wasm_bindgen(method, getter = isVisible)]
    fn is_visible(entry: &Entry) -> Option<bool>;

    #[wasm_bindgen(method, getter = intersectionRatio)]
    fn share_on_screen(entry: &Entry) -> f64;
}

/// Keeps a click guard informed about `panel`, until the current scope ends.
pub(super) fn watch(guard: Signal<ClickGuard>, panel: &Element) {
    let report = Closure::<dyn Fn(Array)>::new(move |entries: Array| {
        for entry in entries.iter().map(Entry::unchecked_from_js) {
            let visible = entry.is_visible() == Some(true) && entry.share_on_screen() >= WHOLE;
            note(guard, |click_guard, now| click_guard.saw(visible, now));
        }
    });
    // 100 ms is the shortest delay that browsers allow with `trackVisibility`.
    let options = to_js(&json!({ "threshold": WHOLE, "trackVisibility": true, "delay": 100 }));
    let callback = report.as_ref().unchecked_ref();
    let Ok(observer) = IntersectionObserver::new_with_options(callback, options.unchecked_ref())
    else {
        return;
    };
    observer.observe(panel);
    // The page sets the frame's size, and with it where the buttons are.
    let resized = ["resize", MOVED]
        .map(|name| EventListener::new(&window(), name, move |_| note(guard, ClickGuard::changed)));
    let returned = EventListener::new(&document(), "visibilitychange", move |_| {
        note(guard, ClickGuard::changed);
    });
    on_cleanup(move || {
        observer.disconnect();
        drop((report, resized, returned));
    });
}

/// Starts the wait of every click guard again. The board makes way for a web page's controls, so
/// the page could otherwise steer a button under the pointer.
pub fn controls_moved() {
    web_sys::Event::new(MOVED).and_then(|event| window().dispatch_event(&event)).ok();
}
