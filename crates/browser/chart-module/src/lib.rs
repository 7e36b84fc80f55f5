//! The wasm that lays charts out, which the file worker loads on demand.

use wasm_bindgen::prelude::*;

/// Takes the JSON of a `ChartRequest`, and gives that of what [`inkgate_charts::render`] returns.
#[wasm_bindgen]
pub fn render(request: &str, now: f64) -> Result<String, JsError> {
    let chart = inkgate_charts::render(&serde_json::from_str(request)?, now as i64);
    Ok(serde_json::to_string(&chart)?)
}
