//! Keeps what the marks' elements last looked like across a reload of the page.

use std::cell::RefCell;

use gloo_events::EventListener;
use inkgate_anchor::Tracker;
use sycamore::prelude::window;

use crate::web_storage::WebStorage;

const KEY: &str = "sightings";

/// A tracker that knows what the last one in this tab had seen.
pub(super) fn resumed_tracker() -> Tracker {
    Tracker::resume(WebStorage::Tab.read(KEY))
}

pub(super) fn keep_on_leaving(tracker: &'static RefCell<Tracker>) {
    let keep = move |_: &_| WebStorage::Tab.write(KEY, &tracker.borrow().sightings());
    EventListener::new(&window(), "pagehide", keep).forget();
}
