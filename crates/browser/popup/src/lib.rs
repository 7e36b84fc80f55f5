//! The wasm of `popup.html`. It has a module of its own so that Stop never waits for a board's.
#![cfg(target_arch = "wasm32")]

use wasm_bindgen::prelude::*;

/// Runs the toolbar popup, or the permission window, in this document.
#[wasm_bindgen]
pub fn start() {
    inkgate_webext::report_panics();
    inkgate_consent::start_popup();
}
