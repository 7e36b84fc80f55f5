//! Text under a key, in the extension's own storage.

use std::collections::BTreeMap;

use js_sys::Promise;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::value::{done, value_of};
use crate::{BrowserResult, to_js};

#[wasm_bindgen(js_namespace = ["chrome", "storage"])]
extern "C" {
    type StorageArea;

    #[wasm_bindgen(thread_local_v2, js_name = session)]
    static SESSION: StorageArea;

    #[wasm_bindgen(thread_local_v2, js_name = local)]
    static LOCAL: StorageArea;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, catch)]
    fn get(this: &StorageArea, key: &str) -> Result<Promise, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn set(this: &StorageArea, items: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn remove(this: &StorageArea, key: &str) -> Result<Promise, JsValue>;
}

/// How long something is kept.
#[derive(Clone, Copy, Debug)]
pub enum Area {
    /// In memory, until the browser closes.
    Session,
    /// On disk.
    Local,
}

impl Area {
    fn with<T>(self, use_it: impl FnOnce(&StorageArea) -> T) -> T {
        match self {
            Self::Session => SESSION.with(use_it),
            Self::Local => LOCAL.with(use_it),
        }
    }

    /// The text under `key`.
    pub async fn get(self, key: &str) -> BrowserResult<Option<String>> {
        Ok(value_of::<BTreeMap<String, String>>(self.with(|area| area.get(key))).await?.remove(key))
    }

    /// Keeps `text` under `key`.
    pub async fn set(self, key: &str, text: &str) -> BrowserResult<()> {
        done(self.with(|area| area.set(&to_js(&json!({ key: text }))))).await
    }

    /// Removes what is under `key`.
    pub async fn remove(self, key: &str) -> BrowserResult<()> {
        done(self.with(|area| area.remove(key))).await
    }
}
