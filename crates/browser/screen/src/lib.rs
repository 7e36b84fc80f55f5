//! Paints a page on a browser canvas.
//!
//! Redrawing ten thousand objects takes longer than a frame, so the page is kept in tiles. Panning
//! only moves them, an edit repaints the part that it touched, and what does not fit in one frame
//! is finished in the next ones.

#![cfg(target_arch = "wasm32")]

mod bitmaps;
mod canvas;
mod fonts;
mod layer;
mod screen;
mod shot;

pub use fonts::load_fonts;
pub use screen::Screen;
pub use shot::Shot;

use wasm_bindgen::JsValue;

fn window() -> Result<web_sys::Window, JsValue> {
    web_sys::window().ok_or_else(|| "there is no window".into())
}

fn document() -> Result<web_sys::Document, JsValue> {
    window()?.document().ok_or_else(|| "there is no document".into())
}
