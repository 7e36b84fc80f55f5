//! The wasm of a board, in a frame or in a tab.
//!
//! Imports run one way, from each of these modules to those after it: `ui`, `files`, `context`,
//! `page`, `paper`, `editor`, `widgets`, `app`, `pending`, `web_storage`.
#![cfg(target_arch = "wasm32")]

mod app;
mod context;
mod editor;
mod files;
mod page;
mod paper;
mod pending;
mod ui;
mod web_storage;
mod widgets;

use sycamore::prelude::*;
use wasm_bindgen::prelude::*;

use crate::app::App;
use crate::context::Context;

/// Runs a board in this document. Over a web page, the ports resolve to the ways to the content
/// script and to the watchdog, and `ticket` proves the frame to be its tab's board.
#[wasm_bindgen]
pub async fn start(
    page_port: js_sys::Promise,
    watchdog_port: js_sys::Promise,
    ticket: Option<String>,
) -> Result<(), JsValue> {
    inkgate_webext::report_panics();
    // The background wakes while the fonts load.
    let connection = app::Connection::open(ticket);
    let fonts = inkgate_screen::load_fonts(&document().fonts()).await?;
    sycamore::render(move || {
        ui::board(Context::new(App::start(connection, fonts, watchdog_port), page_port))
    });
    Ok(())
}
