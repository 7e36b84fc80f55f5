//! Telling a page's script of a panic. No Rust can run after one, so the script tells the person.

use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type CustomEvent;

    #[wasm_bindgen(constructor)]
    fn new(kind: &str, options: &Object) -> CustomEvent;

    #[wasm_bindgen(js_name = dispatchEvent)]
    fn dispatch_event(event: &CustomEvent);
}

/// From now on a panic sends the window a `panic` event, whose `detail` is the message.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let options = Object::new();
        Reflect::set(&options, &"detail".into(), &panic.to_string().into()).ok();
        dispatch_event(&CustomEvent::new("panic", &options));
    }));
}
