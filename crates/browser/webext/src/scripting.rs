//! Running the extension's scripts in web pages.

use inkgate_access::TabId;
pub use inkgate_protocol::page::Obstacle;
use js_sys::Promise;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::value::{done, value_of};
use crate::{BrowserResult, to_js};

#[wasm_bindgen(js_namespace = ["chrome", "scripting"])]
extern "C" {
    #[wasm_bindgen(catch, js_name = executeScript)]
    fn execute_script(injection: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_name = getRegisteredContentScripts)]
    fn registered_scripts() -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_name = registerContentScripts)]
    fn register_scripts(scripts: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_name = updateContentScripts)]
    fn update_scripts(scripts: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_name = unregisterContentScripts)]
    fn unregister_scripts() -> Result<Promise, JsValue>;
}

/// Whose globals a script shares.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum World {
    /// The extension's own.
    Isolated,
    /// The page's.
    Main,
}

/// Files that run one after another in one world.
#[derive(Clone, Copy, Debug)]
pub struct Scripts(pub World, pub &'static [&'static str]);

/// Runs scripts now, in one of a tab's frames or else in all that the extension may enter.
pub async fn execute(tab: TabId, frame: Option<i64>, scripts: Scripts) -> BrowserResult<()> {
    let Scripts(world, files) = scripts;
    let target = match frame {
        Some(frame) => json!({ "tabId": tab, "frameIds": [frame] }),
        None => json!({ "tabId": tab, "allFrames": true }),
    };
    let injection =
        json!({ "target": target, "files": files, "world": world, "injectImmediately": true });
    done(execute_script(&to_js(&injection))).await
}

/// What keeps a board from opening in a tab, if anything does.
pub async fn obstacle(tab: TabId) -> Option<Obstacle> {
    evaluate(tab, "page/obstacle.js").await.unwrap_or(Some(Obstacle::Browser))
}

/// Runs a script in a tab's top frame, and returns its value unless that is null.
pub async fn evaluate<T: DeserializeOwned>(tab: TabId, file: &str) -> BrowserResult<Option<T>> {
    #[derive(Deserialize)]
    struct Outcome<T> {
        result: Option<T>,
    }
    let injection =
        json!({ "target": { "tabId": tab }, "files": [file], "injectImmediately": true });
    let [outcome]: [Outcome<T>; 1] = value_of(execute_script(&to_js(&injection))).await?;
    Ok(outcome.result)
}

/// From now on, runs scripts in every frame that fits one of `patterns`, ahead of the page's own.
/// It takes the place of what was registered, with no gap. Calls must not overlap.
pub async fn register(patterns: &[String], scripts: &[Scripts]) -> BrowserResult<()> {
    #[derive(Deserialize)]
    struct Registered {}

    if patterns.is_empty() {
        return done(unregister_scripts()).await;
    }
    let scripts = scripts.iter().map(|Scripts(world, files)| {
        json!({
            "id": world,
            "world": world,
            "js": files,
            "matches": patterns,
            "runAt": "document_start",
            "allFrames": true,
            "matchOriginAsFallback": true,
        })
    });
    let scripts = to_js(&scripts.collect::<Vec<_>>());
    let is_first = value_of::<Vec<Registered>>(registered_scripts()).await?.is_empty();
    done(if is_first { register_scripts(&scripts) } else { update_scripts(&scripts) }).await
}
