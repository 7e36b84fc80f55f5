//! Ports: reading what comes on each as the messages of its kind.

use std::collections::BTreeMap;
use std::rc::Rc;

use gloo_timers::callback::Interval;
use inkgate_hub::{Event, PortId};
use inkgate_protocol::client::{HOST_NAME, ToHost};
use inkgate_protocol::{Frame, FrameError, board, page, popup};
use inkgate_webext::{BrowserResult, Listener, Port, Reader, runtime};
use js_sys::JSON;
use wasm_bindgen::JsValue;

use crate::describe;
use crate::driver::Driver;

/// The name of the port that other extensions open.
const MCP_PORT: &str = "mcp";
/// Browsers stop a background after 30 s without an event or a call, whatever ports are open.
const HEARTBEAT_MS: u32 = 20_000;
/// Room for the largest project's journal.
const LARGEST_FRAME: usize = 1 << 30;

#[derive(Default)]
pub(crate) struct Ports {
    open: BTreeMap<PortId, Open>,
    host: Option<Host>,
}

struct Open {
    port: Port,
    kind: Kind,
    reader: Reader,
    /// An MCP client takes a closed port for the end, where the extension's own parts reconnect.
    _heartbeat: Option<Interval>,
}

#[derive(Clone, Copy)]
enum Kind {
    Board,
    Page,
    Popup,
    Sidebar,
}

struct Host {
    port: Port,
    _listeners: [Listener; 2],
}

impl Open {
    fn read(&mut self, id: PortId, message: &JsValue) -> Result<Option<Event>, FrameError> {
        Ok(match self.kind {
            Kind::Board => self.reader.push(message)?.map(|frame| Event::Board(id, frame)),
            Kind::Page => self.reader.push(message)?.map(|frame| Event::Page(id, frame)),
            Kind::Popup => self.reader.push(message)?.map(|frame| Event::Popup(id, frame.message)),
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
            popup::PORT => Some(Kind::Popup),
            _ => None,
        };
        let Some((kind, sender)) = kind.zip(describe::sender(&port)) else { return port.close() };
        self.admit(id, port, kind);
        self.handle(Event::Connected { port: id, name, sender });
    }

    pub(crate) fn connected_from_outside(self: &Rc<Self>, id: PortId, port: Port) {
        let Some(extension) = describe::extension(&port).filter(|_| port.name() == MCP_PORT) else {
            return port.close();
        };
        self.admit(id, port, Kind::Sidebar);
        self.handle(Event::SidebarConnected(id, extension));
    }

    fn admit(&self, id: PortId, port: Port, kind: Kind) {
        let heartbeat =
            matches!(kind, Kind::Sidebar).then(|| Interval::new(HEARTBEAT_MS, runtime::stay_awake));
        let open = Open { port, kind, reader: Reader::new(LARGEST_FRAME), _heartbeat: heartbeat };
        self.ports.borrow_mut().open.insert(id, open);
    }

    pub(crate) fn message(self: &Rc<Self>, id: PortId, message: &JsValue) {
        let read = self.ports.borrow_mut().open.get_mut(&id).map(|open| open.read(id, message));
        match read {
            Some(Ok(Some(event))) => self.handle(event),
            Some(Err(FrameError::TooLarge(_))) => {
                self.close(id);
                self.handle(Event::Closed(id));
            }
            // A page can forge headers. That must not cost the person the link to their board.
            Some(Ok(None) | Err(FrameError::Header(_))) | None => {}
        }
    }

    pub(crate) fn closed(self: &Rc<Self>, id: PortId) {
        self.ports.borrow_mut().open.remove(&id);
        self.handle(Event::Closed(id));
    }

    pub(crate) fn close(&self, id: PortId) {
        if let Some(open) = self.ports.borrow_mut().open.remove(&id) {
            open.port.close();
        }
    }

    /// Sending fails only on a port that has closed, which the hub is about to hear of.
    pub(crate) fn send(&self, id: PortId, send: impl FnOnce(&Port) -> BrowserResult<()>) {
        if let Some(open) = self.ports.borrow().open.get(&id) {
            send(&open.port).ok();
        }
    }

    pub(crate) fn send_to_host(&self, frame: &Frame<ToHost>) {
        if let Some(host) = &self.ports.borrow().host {
            host.port.send(frame).ok();
        }
    }

    pub(crate) fn connect_host(self: &Rc<Self>) {
        let port = match runtime::connect_native(HOST_NAME) {
            Ok(port) => port,
            Err(error) => return self.report(async { Event::HostClosed(Some(error.0)) }),
        };
        let (driver, mut reader) = (Rc::clone(self), Reader::new(LARGEST_FRAME));
        let on_message = port.on_message().listen(move |message| {
            if let Ok(Some(frame)) = reader.push(&message) {
                driver.handle(Event::Host(frame));
            }
        });
        let driver = Rc::clone(self);
        let on_disconnect = port.on_disconnect().listen(move |port| {
            let reason = runtime::disconnect_reason(&port).map(|error| error.0);
            driver.ports.borrow_mut().host = None;
            driver.handle(Event::HostClosed(reason));
        });
        self.ports.borrow_mut().host = Some(Host { port, _listeners: [on_message, on_disconnect] });
    }
}
