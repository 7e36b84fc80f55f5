//! Optional access to sites.

use inkgate_access::Origin;
use js_sys::Promise;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::value::value_of;
use crate::{BrowserResult, to_js};

#[wasm_bindgen(js_namespace = ["chrome", "permissions"])]
extern "C" {
    #[wasm_bindgen(catch, js_name = request)]
    fn request_permissions(permissions: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch)]
    fn remove(permissions: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch)]
    fn contains(permissions: &JsValue) -> Result<Promise, JsValue>;
}

/// Asks the person for access to a site, and tells whether it is now held.
///
/// The request is made before the future is polled, because it must happen within a click.
pub fn request(origin: &Origin) -> impl Future<Output = BrowserResult<bool>> + use<> {
    value_of(request_permissions(&site(origin)))
}

/// Whether the extension has access to a site.
pub async fn holds(origin: &Origin) -> BrowserResult<bool> {
    value_of(contains(&site(origin))).await
}

/// Gives up access to a site. It fails for one that the manifest requires.
pub async fn release(origin: &Origin) -> BrowserResult<bool> {
    value_of(remove(&site(origin))).await
}

/// As [`request`], for every site. Nothing less lets the browser picture a tab at any time.
pub fn request_all_sites() -> impl Future<Output = BrowserResult<bool>> {
    value_of(request_permissions(&all_sites()))
}

/// Whether the extension has access to every site.
pub async fn holds_all_sites() -> BrowserResult<bool> {
    value_of(contains(&all_sites())).await
}

fn all_sites() -> JsValue {
    to_js(&json!({ "origins": ["<all_urls>"] }))
}

fn site(origin: &Origin) -> JsValue {
    to_js(&json!({ "origins": [origin.match_pattern()] }))
}
