//! Extension events, with listeners that unregister on drop.

use wasm_bindgen::prelude::*;

type Callback = Closure<dyn FnMut(JsValue)>;

#[wasm_bindgen]
extern "C" {
    /// An event of the extension APIs, such as a port's `onMessage`.
    pub type Event;

    #[wasm_bindgen(method, js_name = addListener)]
    fn add_listener(this: &Event, callback: &Callback);

    #[wasm_bindgen(method, catch, js_name = removeListener)]
    fn remove_listener(this: &Event, callback: &Callback) -> Result<(), JsValue>;
}

impl Event {
    /// Calls `callback` with each event's first argument, until the listener is dropped.
    pub fn listen(self, callback: impl FnMut(JsValue) + 'static) -> Listener {
        let callback = Closure::new(callback);
        self.add_listener(&callback);
        Listener { event: self, callback }
    }
}

/// A registered callback.
#[must_use = "a listener unregisters when it is dropped"]
pub struct Listener {
    event: Event,
    callback: Callback,
}

impl Drop for Listener {
    fn drop(&mut self) {
        // This throws only once the extension is unloaded, when no event can come anyway.
        self.event.remove_listener(&self.callback).ok();
    }
}
