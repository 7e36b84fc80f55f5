//! Ports that carry [`Frame`]s, in pieces.

use inkgate_protocol::{Assembler, Frame, FrameError, Piece};
use js_sys::{Array, JsString};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::{BrowserResult, Event};

/// Browsers refuse a message over 64 MiB, and JSON can make text six times longer.
const PIECE_BYTES: usize = 8 << 20;

#[wasm_bindgen]
extern "C" {
    /// One end of a connection between two parts of the browser, or to a native host.
    #[derive(Clone, PartialEq)]
    pub type Port;

    /// The name that it was opened with.
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Port) -> String;

    /// The browser's own account of who opened it.
    #[wasm_bindgen(method, getter)]
    pub fn sender(this: &Port) -> JsValue;

    /// Fires for each message.
    #[wasm_bindgen(method, getter = onMessage)]
    pub fn on_message(this: &Port) -> Event;

    /// Fires when the other end closes.
    #[wasm_bindgen(method, getter = onDisconnect)]
    pub fn on_disconnect(this: &Port) -> Event;

    #[wasm_bindgen(method, catch, js_name = postMessage)]
    fn post_message(this: &Port, message: &JsValue) -> Result<(), JsValue>;

    #[wasm_bindgen(method, catch)]
    fn disconnect(this: &Port) -> Result<(), JsValue>;

    #[derive(Debug)]
    type TextEncoder;

    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;

    #[wasm_bindgen(method)]
    fn encode(this: &TextEncoder, text: &JsString) -> Vec<u8>;
}

impl Port {
    /// Sends one browser message. It fails if the port is closed.
    pub fn post(&self, message: &JsValue) -> BrowserResult<()> {
        Ok(self.post_message(message)?)
    }

    /// Sends a frame. It fails if the port is closed.
    pub fn send(&self, frame: &Frame<impl Serialize>) -> BrowserResult<()> {
        // Joined in JavaScript, since a copy made here would enlarge the wasm's memory for good.
        let mut header = Some(frame.header());
        let mut text =
            |text: &str| JsString::from(header.take().unwrap_or_default()).concat(&text.into());
        Piece::split(&frame.body, PIECE_BYTES).try_for_each(|piece| match piece {
            Piece::Last(last) => self.post(&text(&last)),
            Piece::More([more]) => self.post(&Array::of1(&text(&more))),
        })
    }

    /// Closes the port, if it is still open. Only the other end hears of it.
    pub fn close(&self) {
        self.disconnect().ok();
    }
}

/// Joins the messages of one port into frames.
#[derive(Debug)]
pub struct Reader {
    assembler: Assembler,
    /// The bindings' own way of reading a string goes a character at a time, and triples the
    /// memory for one that is not ASCII.
    encoder: TextEncoder,
}

impl Reader {
    /// A reader for frames of up to `limit` bytes.
    pub fn new(limit: usize) -> Self {
        Self { assembler: Assembler::new(limit), encoder: TextEncoder::new() }
    }

    /// Returns the frame that `message` completes. After an error, close the port.
    pub fn push<Message: DeserializeOwned>(
        &mut self,
        message: &JsValue,
    ) -> Result<Option<Frame<Message>>, FrameError> {
        // Anything but a piece reads as empty text, which is no frame.
        let text = |value: &JsValue| {
            let bytes = value.dyn_ref().map(|text| self.encoder.encode(text));
            String::from_utf8(bytes.unwrap_or_default()).unwrap_or_default().into()
        };
        let piece = match message.dyn_ref::<Array>() {
            Some(array) => Piece::More([text(&array.get(0))]),
            None => Piece::Last(text(message)),
        };
        self.assembler.push(piece)?.map(Frame::decode).transpose()
    }
}
