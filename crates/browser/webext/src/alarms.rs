//! Timers that wake a stopped background.

use js_sys::Promise;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::value::done;
use crate::{BrowserResult, to_js};

#[wasm_bindgen(js_namespace = ["chrome", "alarms"])]
extern "C" {
    #[wasm_bindgen(catch, js_name = create)]
    fn create_alarm(name: &str, when: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_name = clear)]
    fn clear_alarm(name: &str) -> Result<Promise, JsValue>;
}

/// Rings every half minute, which is as often as Chromium allows.
pub async fn start(name: &str) -> BrowserResult<()> {
    // Firefox's returns no promise.
    let call = create_alarm(name, &to_js(&json!({ "periodInMinutes": 0.5 })));
    done(call.map(|value| Promise::resolve(&JsValue::from(value)))).await
}

/// Stops an alarm, if it is set.
pub async fn stop(name: &str) -> BrowserResult<()> {
    done(clear_alarm(name)).await
}
