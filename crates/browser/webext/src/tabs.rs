//! Tabs and windows. A frame inside a web page has neither API in Firefox.

use inkgate_access::TabId;
use js_sys::Promise;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::value::{done, value_of};
use crate::{BrowserResult, Event, to_js};

#[wasm_bindgen(js_namespace = ["chrome", "tabs"])]
extern "C" {
    #[wasm_bindgen(catch, js_name = query)]
    fn query_tabs(filter: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_name = get)]
    fn get_tab(tab: i32) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_name = create)]
    fn create_tab(properties: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_name = update)]
    fn update_tab(tab: i32, properties: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_name = reload)]
    fn reload_tab(tab: i32) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_name = captureVisibleTab)]
    fn capture_tab(window: i32, options: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(thread_local_v2, js_name = onActivated)]
    static ACTIVATED: JsValue;

    #[wasm_bindgen(catch, js_name = remove)]
    fn remove_tab(tab: i32) -> Result<Promise, JsValue>;
}

#[wasm_bindgen(js_namespace = ["chrome", "windows"])]
extern "C" {
    #[wasm_bindgen(catch, js_name = create)]
    fn create_window(properties: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_name = update)]
    fn update_window(window: i32, properties: &JsValue) -> Result<Promise, JsValue>;
}

/// A tab as the browser describes it.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tab {
    /// Its id.
    pub id: TabId,
    /// Its window's id.
    pub window_id: i32,
    /// Its address, where the extension has access to it.
    pub url: Option<String>,
    /// Its title, likewise.
    pub title: Option<String>,
    /// Whether it is the one in front in its window.
    pub active: bool,
    /// Whether its window is private.
    pub incognito: bool,
    /// `"loading"`, `"complete"` or `"unloaded"`.
    pub status: Option<String>,
    /// Whether the browser has unloaded it to save memory.
    #[serde(default)]
    pub discarded: bool,
    /// Whether the browser has stopped its scripts. Chromium only.
    #[serde(default)]
    pub frozen: bool,
    /// When it was last in front.
    pub last_accessed: Option<f64>,
}

async fn query(filter: Value) -> BrowserResult<Vec<Tab>> {
    value_of(query_tabs(&to_js(&filter))).await
}

/// The tab in front of the caller's window: the one that a toolbar popup is about.
pub async fn current() -> BrowserResult<Option<Tab>> {
    Ok(query(json!({ "active": true, "currentWindow": true })).await?.pop())
}

/// The tab that the person is using, or was before a popup window took the focus.
pub async fn front() -> BrowserResult<Option<Tab>> {
    let filter = json!({ "active": true, "windowType": "normal", "lastFocusedWindow": true });
    if let Some(tab) = query(filter).await?.pop() {
        return Ok(Some(tab));
    }
    Ok(front_of_each_window().await?.pop())
}

/// The one that was used last comes last.
async fn front_of_each_window() -> BrowserResult<Vec<Tab>> {
    let mut tabs = query(json!({ "active": true, "windowType": "normal" })).await?;
    tabs.sort_by_key(|tab| tab.last_accessed.map(|time| time as u64));
    Ok(tabs)
}

/// Every tab.
pub async fn all() -> BrowserResult<Vec<Tab>> {
    query(json!({})).await
}

/// The tabs whose address fits a match pattern.
pub async fn matching(pattern: &str) -> BrowserResult<Vec<Tab>> {
    query(json!({ "url": pattern })).await
}

/// One tab. It fails if that is closed.
pub async fn get(tab: TabId) -> BrowserResult<Tab> {
    value_of(get_tab(tab.0)).await
}

/// Opens a tab in front, in a new window if the browser has none.
pub async fn open(url: &str) -> BrowserResult<Tab> {
    let properties = to_js(&json!({ "url": url }));
    match value_of::<Tab>(create_tab(&properties)).await {
        Ok(tab) => focus_window(&tab).await.map(|()| tab),
        Err(error) => open_window(&properties).await?.ok_or(error),
    }
}

async fn open_window(properties: &JsValue) -> BrowserResult<Option<Tab>> {
    #[derive(Deserialize)]
    struct Window {
        tabs: Vec<Tab>,
    }
    Ok(value_of::<Window>(create_window(properties)).await?.tabs.pop())
}

/// Opens a tab behind the one in front, in a window that is not private.
pub async fn open_behind(url: &str) -> BrowserResult<()> {
    let front = front_of_each_window().await?.into_iter().rfind(|tab| !tab.incognito);
    done(match front.map(|tab| tab.window_id) {
        Some(id) => create_tab(&to_js(&json!({ "url": url, "windowId": id, "active": false }))),
        None => create_window(&to_js(&json!({ "url": url, "incognito": false }))),
    })
    .await
}

/// Opens a small window with no toolbar, and returns its tab.
pub async fn open_popup(url: &str, [width, height]: [u32; 2]) -> BrowserResult<Option<Tab>> {
    let properties = json!({ "url": url, "type": "popup", "width": width, "height": height });
    open_window(&to_js(&properties)).await
}

/// Brings a tab and its window to the front.
pub async fn raise(tab: TabId) -> BrowserResult<()> {
    focus_window(&value_of(update_tab(tab.0, &to_js(&json!({ "active": true })))).await?).await
}

async fn focus_window(tab: &Tab) -> BrowserResult<()> {
    done(update_window(tab.window_id, &to_js(&json!({ "focused": true })))).await
}

/// A PNG, as a `data:` URL, of whichever tab is in front in a window.
pub async fn capture(window: i32) -> BrowserResult<String> {
    value_of(capture_tab(window, &to_js(&json!({ "format": "png" })))).await
}

/// Fires when another tab comes to the front of its window.
pub fn on_activated() -> Event {
    ACTIVATED.with(|event| event.clone().unchecked_into())
}

/// Reloads a tab.
pub async fn reload(tab: TabId) -> BrowserResult<()> {
    done(reload_tab(tab.0)).await
}

/// Closes a tab.
pub async fn close(tab: TabId) -> BrowserResult<()> {
    done(remove_tab(tab.0)).await
}
