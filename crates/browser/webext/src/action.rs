//! The toolbar button.

use js_sys::Promise;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::value::done;
use crate::{BrowserResult, to_js};

#[wasm_bindgen(js_namespace = ["chrome", "action"])]
extern "C" {
    #[wasm_bindgen(catch, js_name = setBadgeText)]
    fn set_badge_text(details: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_name = setBadgeBackgroundColor)]
    fn set_badge_background(details: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_name = setTitle)]
    fn set_title(details: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_name = openPopup)]
    fn show_popup() -> Result<Promise, JsValue>;
}

/// Opens the button's popup.
pub async fn open_popup() -> BrowserResult<()> {
    done(show_popup()).await
}

/// Sets the button's badge, its CSS colour, and the tooltip that screen readers also speak.
pub async fn show(badge: &str, color: &str, title: &str) -> BrowserResult<()> {
    // Started together, so that a later call cannot be overtaken by a part of this one.
    let calls = [
        set_badge_background(&to_js(&json!({ "color": color }))),
        set_badge_text(&to_js(&json!({ "text": badge }))),
        set_title(&to_js(&json!({ "title": title }))),
    ];
    for call in calls {
        done(call).await?;
    }
    Ok(())
}
