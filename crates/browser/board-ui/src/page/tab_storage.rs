//! Values that outlast a reload of the page.
//!
//! They are in the session storage of the extension's own origin, which no page can read and which
//! ends with the tab. A browser that refuses it only forgets them sooner.

use inkgate_protocol::to_json;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = sessionStorage)]
extern "C" {
    #[wasm_bindgen(catch, js_name = getItem)]
    fn get_item(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_name = setItem)]
    fn set_item(key: &str, value: &str) -> Result<(), JsValue>;
}

pub(super) fn read<T: DeserializeOwned + Default>(key: &str) -> T {
    let json = get_item(key).ok().flatten();
    json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

pub(super) fn write(key: &str, value: &impl Serialize) {
    set_item(key, &to_json(value)).ok();
}
