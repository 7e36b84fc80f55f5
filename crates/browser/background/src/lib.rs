//! The background: it tells the hub what the browser says, and does what the hub asks.
//! It decides nothing.
#![cfg(target_arch = "wasm32")]

mod capture;
mod collage;
mod database;
mod describe;
mod driver;
mod effects;
mod policy;
mod ports;
mod scripts;
mod store;

use std::rc::Rc;

use inkgate_access::TabId;
use inkgate_hub::{Event, PortId};
use inkgate_webext::{Port, action, from_js, runtime, scripting, tabs};
use wasm_bindgen::prelude::*;

use crate::driver::Driver;
use crate::ports::Script;

/// What `background.js` passes the browser's events to.
#[wasm_bindgen]
pub struct Background(Rc<Driver>);

#[wasm_bindgen]
impl Background {
    /// Takes up where the last background stopped, or failed.
    pub async fn start(script: Script, has_failed: bool) -> Self {
        // `background.js` catches it, tells the person, and starts a new instance.
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
        let driver = Driver::start(script).await;
        driver.handle(if has_failed { Event::Failed } else { Event::Tick });
        Self(driver)
    }

    /// One of the extension's own parts opened a port, which gets this number.
    pub fn connected(&self, id: u32, port: Port) {
        self.0.connected(PortId(id), port);
    }

    /// Another extension did.
    pub fn connected_from_outside(&self, id: u32, port: Port) {
        self.0.connected_from_outside(PortId(id), port);
    }

    /// A message came on a port.
    pub fn message(&self, id: u32, message: &JsValue) {
        self.0.message(PortId(id), message);
    }

    /// A port closed, and the browser may have said why.
    pub fn closed(&self, id: u32, reason: Option<String>) {
        self.0.closed(PortId(id), reason);
    }

    /// A tab changed.
    pub fn tab_updated(&self, tab: &JsValue) {
        if let Ok(tab) = from_js(tab) {
            self.0.handle(Event::TabUpdated(describe::tab(tab)));
        }
    }

    /// The person pressed the keyboard shortcut in a tab.
    pub fn shortcut(&self, tab: &JsValue) {
        let Ok(tab) = from_js(tab).map(describe::tab) else { return };
        let driver = Rc::clone(&self.0);
        wasm_bindgen_futures::spawn_local(async move {
            match scripting::obstacle(tab.id).await {
                // The popup says why, and offers a board in a tab of its own.
                Some(_) => drop(action::open_popup().await),
                None => driver.handle(Event::Shortcut(tab)),
            }
        });
    }

    /// A tab is gone.
    pub fn tab_closed(&self, tab: i32) {
        self.0.handle(Event::TabClosed(TabId(tab)));
    }

    /// One of the browser's windows came to the front.
    pub fn focused(&self) {
        self.0.handle(Event::Focused);
    }

    /// The extension gained or lost a permission.
    pub fn permissions_changed(&self) {
        self.0.handle(Event::HostPermissionsChanged);
    }

    /// A frame of a site that the extension has access to got the response with its document.
    pub fn responded(&self, response: &JsValue) {
        if let Ok(response) = from_js(response) {
            self.0.policies.note(response);
        }
    }

    /// Resolves to the `Permissions-Policy` header of the frame that asks.
    pub fn policy_of(&self, asker: &JsValue, is_loading: bool) -> js_sys::Promise {
        let (driver, asker) = (Rc::clone(&self.0), from_js(asker));
        wasm_bindgen_futures::future_to_promise(async move {
            let Ok(asker) = asker else { return Ok("".into()) };
            Ok(driver.policies.of(asker, is_loading).await.into())
        })
    }

    /// The extension was installed, or it or the browser was updated.
    pub fn installed(&self, reason: &str) {
        self.0.handle(if reason == "install" { Event::Started } else { Event::Tick });
        if reason == "install" {
            wasm_bindgen_futures::spawn_local(async {
                drop(tabs::open(&runtime::url("welcome.html")).await);
            });
        }
    }

    /// The browser has started.
    pub fn browser_started(&self) {
        self.0.handle(Event::Started);
    }

    /// The browser has a newer release of the extension.
    pub fn update_available(&self) {
        self.0.handle(Event::UpdateAvailable);
    }

    /// The browser woke the background.
    pub fn woken(&self) {
        self.0.handle(Event::Tick);
    }
}
