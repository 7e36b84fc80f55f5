//! The board's port, and the browser's event loop.

use inkgate_protocol::board::{FromBoard, PORT, ToBoard};
use inkgate_webext::{Link, LinkEvents};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

/// An open port whose events nobody reads yet.
pub(crate) struct Connection {
    pub(super) link: Link<FromBoard>,
    pub(super) events: LinkEvents<ToBoard>,
    pub(super) ticket: Option<String>,
}

impl Connection {
    pub(crate) fn open(ticket: Option<String>) -> Self {
        let (link, events) = Link::open(PORT);
        Self { link, events, ticket }
    }
}

/// Resolves after the browser has had a turn. A timer would take a second in a hidden tab.
pub(super) async fn next_task() {
    let Ok(channel) = web_sys::MessageChannel::new() else { return };
    let delivered = js_sys::Promise::new(&mut |resolve, _| {
        channel.port1().set_onmessage(Some(&resolve));
    });
    if channel.port2().post_message(&JsValue::NULL).is_ok() {
        JsFuture::from(delivered).await.ok();
    }
    channel.port1().close();
}
