//! Small values that outlast a reload, and can be read before the first frame is painted.
//!
//! They are in the web storage of the extension's own origin, which no page can read. A browser
//! that refuses it only forgets them sooner.

use inkgate_protocol::to_json;
use js_sys::{Reflect, global};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Storage;
    #[wasm_bindgen(method, catch, js_name = getItem)]
    fn get_item(this: &Storage, key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = setItem)]
    fn set_item(this: &Storage, key: &str, value: &str) -> Result<(), JsValue>;
}

/// How long a value is kept.
#[derive(Clone, Copy)]
pub(crate) enum WebStorage {
    /// Until the tab closes.
    Tab,
    /// On disk, for every tab.
    Profile,
}

impl WebStorage {
    pub(crate) fn read<T: DeserializeOwned + Default>(self, key: &str) -> T {
        let json = self.open().and_then(|storage| storage.get_item(key)).ok().flatten();
        json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
    }

    pub(crate) fn write(self, key: &str, value: &impl Serialize) {
        self.open().and_then(|storage| storage.set_item(key, &to_json(value))).ok();
    }

    fn open(self) -> Result<Storage, JsValue> {
        let name = match self {
            Self::Tab => "sessionStorage",
            Self::Profile => "localStorage",
        };
        Reflect::get(&global(), &name.into()).map(JsCast::unchecked_into)
    }
}
