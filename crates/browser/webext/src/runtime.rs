//! The extension's own addresses and connections.

use inkgate_access::TabId;
use js_sys::{Promise, Reflect};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::value::value_of;
use crate::{BrowserError, BrowserResult, Port, to_js};

#[wasm_bindgen(js_namespace = ["chrome", "runtime"])]
extern "C" {
    /// The full address of one of the extension's files.
    #[wasm_bindgen(js_name = getURL)]
    pub fn url(path: &str) -> String;

    /// Reloads the extension.
    pub fn reload();

    #[wasm_bindgen(catch, js_name = getContexts)]
    fn contexts(filter: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_name = connect)]
    fn connect_to_background(info: &JsValue) -> Result<Port, JsValue>;

    #[wasm_bindgen(catch, js_name = connectNative)]
    fn connect_to_host(name: &str) -> Result<Port, JsValue>;
}

#[wasm_bindgen(js_namespace = chrome)]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = runtime)]
    static RUNTIME: JsValue;
}

/// Whether the extension is still loaded. A frame in a web page outlives it.
pub fn is_loaded() -> bool {
    let field = |object: JsValue, name: &&str| Reflect::get(&object, &(*name).into());
    let id = ["chrome", "runtime", "id"].iter().try_fold(js_sys::global().into(), field);
    id.is_ok_and(|id| id.is_string())
}

/// Opens a port to the background. It fails once the extension is unloaded.
pub fn connect(name: &str) -> BrowserResult<Port> {
    Ok(connect_to_background(&to_js(&json!({ "name": name })))?)
}

/// Starts a native host. One that is missing shows as a port that closes with a reason.
pub fn connect_native(name: &str) -> BrowserResult<Port> {
    Ok(connect_to_host(name)?)
}

/// The address of a tab that shows one of the extension's own pages.
pub async fn own_page_in(tab: TabId) -> BrowserResult<Option<String>> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Context {
        document_url: String,
    }
    let filter = to_js(&json!({ "tabIds": [tab], "frameIds": [0] }));
    Ok(value_of::<Vec<Context>>(contexts(&filter)).await?.pop().map(|it| it.document_url))
}

/// Why `port` closed. Call it from its `onDisconnect` listener, where alone Chromium tells.
pub fn disconnect_reason(port: &JsValue) -> Option<BrowserError> {
    let field = |object: &JsValue, name: &str| {
        Reflect::get(object, &name.into()).ok().filter(JsValue::is_object)
    };
    let in_chromium = RUNTIME.with(|runtime| field(runtime, "lastError"));
    field(port, "error").or(in_chromium).map(BrowserError::from)
}

/// Whether the extension runs in Firefox.
pub fn is_firefox() -> bool {
    url("").starts_with("moz-extension:")
}
