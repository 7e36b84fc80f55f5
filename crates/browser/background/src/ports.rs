//! Ports: reading what comes on each as the messages of its kind.

use std::collections::BTreeMap;
use std::rc::Rc;

use inkgate_hub::{Event, PortId};
use inkgate_protocol::client::{HOST_NAME, ToHost};
use inkgate_protocol::{Frame, FrameError, automation, board, page, popup};
use inkgate_webext::{BrowserResult, Port, Reader, runtime};
use js_sys::JSON;
use wasm_bindgen::prelude::*;

use crate::describe;
use crate::driver::Driver;

/// The name of the port that other extensions open.
const MCP_PORT: &str = "mcp";
/// Room for the largest project's journal.
const LARGEST_FRAME: usize = 1 << 30;

#[wasm_bindgen]
extern "C" {
    /// The part of `background.js` that holds the ports.
    pub type Script;

    /// Has a port's events passed on, and returns its number.
    #[wasm_bindgen(method)]
    fn listen(this: &Script, port: &Port) -> u32;

    #[wasm_bindgen(method)]
    fn close(this: &Script, id: u32);
}

#[derive(Default)]
pub(crate) struct Ports {
    open: BTreeMap<PortId, Open>,
    host: Option<PortId>,
}

struct Open {
    port: Port,
    kind: Kind,
    reader: Reader,
}

#[derive(Clone, Copy)]
enum Kind {
    Board,
    Page,
    Automation,
    Popup,
    Sidebar,
    Host,
}

impl Open {
    fn read(&mut self, id: PortId, message: &JsValue) -> Result<Option<Event>, FrameError> {
        Ok(match self.kind {
            Kind::Board => self.reader.push(message)?.map(|frame| Event::Board(id, frame)),
            Kind::Page => self.reader.push(message)?.map(|frame| Event::Page(id, frame)),
            Kind::Automation => self.reader.push(message)?.map(|it| Event::Automation(id, it)),
            Kind::Popup => self.reader.push(message)?.map(|frame| Event::Popup(id, frame.message)),
            Kind::Host => self.reader.push(message)?.map(Event::Host),
            Kind::Sidebar => {
                let json = JSON::stringify(message).ok().and_then(|json| json.as_string());
                json.map(|json| Event::Sidebar(id, json))
            }
        })
    }
}

impl Driver {
    pub(crate) fn connected(self: &Rc<Self>, id: PortId, port: Port) {
        let name = port.name();
        let kind = match name.as_str() {
            board::PORT => Some(Kind::Board),
            page::PORT => Some(Kind::Page),
            automation::PORT => Some(Kind::Automation),
            popup::PORT => Some(Kind::Popup),
            _ => None,
        };
        let Some((kind, sender)) = kind.zip(describe::sender(&port)) else {
            return self.script.close(id.0);
        };
        self.admit(id, port, kind);
        self.handle(Event::Connected { port: id, name, sender });
    }

    pub(crate) fn connected_from_outside(self: &Rc<Self>, id: PortId, port: Port) {
        let Some(extension) = describe::extension(&port).filter(|_| port.name() == MCP_PORT) else {
            return self.script.close(id.0);
        };
        self.admit(id, port, Kind::Sidebar);
        self.handle(Event::SidebarConnected(id, extension));
    }

    fn admit(&self, id: PortId, port: Port, kind: Kind) {
        let open = Open { port, kind, reader: Reader::new(LARGEST_FRAME) };
        self.ports.borrow_mut().open.insert(id, open);
    }

    pub(crate) fn message(self: &Rc<Self>, id: PortId, message: &JsValue) {
        let read = self.ports.borrow_mut().open.get_mut(&id).map(|open| open.read(id, message));
        match read {
            Some(Ok(Some(event))) => self.handle(event),
            Some(Err(error @ FrameError::TooLarge(_))) => self.closed(id, Some(error.to_string())),
            // A page can forge headers. That must not cost the person the link to their board.
            Some(Ok(None) | Err(FrameError::Header(_))) | None => {}
        }
    }

    pub(crate) fn closed(self: &Rc<Self>, id: PortId, reason: Option<String>) {
        self.close(id);
        let host = self.ports.borrow_mut().host.take_if(|host| *host == id);
        self.handle(if host.is_some() { Event::HostClosed(reason) } else { Event::Closed(id) });
    }

    pub(crate) fn close(&self, id: PortId) {
        self.ports.borrow_mut().open.remove(&id);
        self.script.close(id.0);
    }

    /// Sending fails only on a port that has closed, which the hub is about to hear of.
    pub(crate) fn send(&self, id: PortId, send: impl FnOnce(&Port) -> BrowserResult<()>) {
        if let Some(open) = self.ports.borrow().open.get(&id) {
            send(&open.port).ok();
        }
    }

    pub(crate) fn send_to_host(&self, frame: &Frame<ToHost>) {
        if let Some(host) = self.ports.borrow().host {
            self.send(host, |port| port.send(frame));
        }
    }

    pub(crate) fn connect_host(self: &Rc<Self>) {
        let port = match runtime::connect_native(HOST_NAME) {
            Ok(port) => port,
            Err(error) => return self.report(async { Event::HostClosed(Some(error.0)) }),
        };
        let id = PortId(self.script.listen(&port));
        self.admit(id, port, Kind::Host);
        self.ports.borrow_mut().host = Some(id);
    }
}
