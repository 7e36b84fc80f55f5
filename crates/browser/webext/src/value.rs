//! Plain data and errors on their way between Rust and the browser.

use js_sys::{JSON, Promise, Reflect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

/// The outcome of a call to the browser.
pub type BrowserResult<T> = Result<T, BrowserError>;

/// Why the browser refused, in its own words.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct BrowserError(pub String);

impl From<JsValue> for BrowserError {
    fn from(thrown: JsValue) -> Self {
        // `runtime.lastError` has a message without being an `Error`.
        let message = Reflect::get(&thrown, &"message".into()).ok();
        Self(message.and_then(|text| text.as_string()).unwrap_or_else(|| format!("{thrown:?}")))
    }
}

/// Plain data as a JavaScript value.
pub fn to_js(value: &impl Serialize) -> JsValue {
    JSON::parse(&inkgate_protocol::to_json(value)).unwrap_or_default()
}

/// A JavaScript value as plain data. `undefined` reads as `null`.
pub fn from_js<T: DeserializeOwned>(value: &JsValue) -> BrowserResult<T> {
    let json = JSON::stringify(value)?.as_string();
    // Firefox passes on a page title with half of a surrogate pair, which serde would refuse.
    serde_json::from_str(&inkgate_protocol::well_formed(json.as_deref().unwrap_or("null")))
        .map_err(|error| BrowserError(error.to_string()))
}

/// Waits for the value of a call, which may throw at once or reject later.
pub(crate) async fn value_of<T: DeserializeOwned>(
    call: Result<Promise, JsValue>,
) -> BrowserResult<T> {
    from_js(&JsFuture::from(call?).await?)
}

/// Waits for a call whose value is of no use.
pub(crate) async fn done(call: Result<Promise, JsValue>) -> BrowserResult<()> {
    JsFuture::from(call?).await?;
    Ok(())
}
