//! A page's connection to the background, which outlives the background's restarts.

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::rc::{Rc, Weak};

use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use gloo_timers::callback::{Interval, Timeout};
use inkgate_protocol::Frame;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Listener, Port, Reader, runtime};

const FIRST_PAUSE_MS: u32 = 50;
const LONGEST_PAUSE_MS: u32 = 30_000;
/// A port does not always close when the extension is unloaded, and no browser says that it has been.
const UNLOAD_CHECK_MS: u32 = 500;

/// What happens on a [`Link`].
#[derive(Debug)]
pub enum LinkEvent<Incoming> {
    /// A new connection: say hello. This is the first event, and follows each `Disconnected`.
    Connected,
    /// A frame from the background.
    Frame(Frame<Incoming>),
    /// The background stopped. What was sent and not answered may or may not have arrived.
    Disconnected,
}

/// The stream of a link's events. It ends when the extension is unloaded or the link is dropped.
pub type LinkEvents<Incoming> = UnboundedReceiver<LinkEvent<Incoming>>;

/// The sending side of a connection to the background. Dropping the last clone closes it.
pub struct Link<Outgoing> {
    shared: Rc<Shared>,
    outgoing: PhantomData<fn(Outgoing)>,
}

struct Shared {
    name: &'static str,
    state: RefCell<State>,
    /// Grows while connections close unanswered, so that a refused page does not spin.
    pause_ms: Cell<u32>,
    _unload_check: Interval,
}

enum State {
    Open { port: Port, _listeners: [Listener; 2] },
    Waiting { _retry: Timeout },
    Ended,
}

impl<Outgoing: Serialize> Link<Outgoing> {
    /// Connects to the background's port of this name, and again whenever that closes.
    pub fn open<Incoming: DeserializeOwned + 'static>(
        name: &'static str,
    ) -> (Self, LinkEvents<Incoming>) {
        let (sender, events) = unbounded();
        let shared = Rc::new_cyclic(|shared: &Weak<Shared>| {
            let shared = Weak::clone(shared);
            let check = move || shared.upgrade().iter().for_each(|it| it.end_if_unloaded());
            let _unload_check = Interval::new(UNLOAD_CHECK_MS, check);
            Shared { name, state: State::Ended.into(), pause_ms: 0.into(), _unload_check }
        });
        shared.connect(sender);
        (Self { shared, outgoing: PhantomData }, events)
    }

    /// Sends a message or a frame. Between `Disconnected` and `Connected` it is dropped.
    pub fn send(&self, frame: impl Into<Frame<Outgoing>>) {
        if let State::Open { port, .. } = &*self.shared.state.borrow() {
            // A port that has just closed throws, and `Disconnected` is then on its way.
            port.send(&frame.into()).ok();
        }
    }
}

impl<Outgoing> Clone for Link<Outgoing> {
    fn clone(&self) -> Self {
        Self { shared: Rc::clone(&self.shared), outgoing: PhantomData }
    }
}

impl Shared {
    fn end_if_unloaded(&self) {
        if !runtime::is_loaded() {
            self.state.replace(State::Ended);
        }
    }

    fn connect<Incoming: DeserializeOwned + 'static>(
        self: &Rc<Self>,
        events: UnboundedSender<LinkEvent<Incoming>>,
    ) {
        let Ok(port) = runtime::connect(self.name) else {
            self.state.replace(State::Ended);
            return;
        };
        events.unbounded_send(LinkEvent::Connected).ok();
        let on_message = port.on_message().listen({
            let (shared, events) = (Rc::downgrade(self), events.clone());
            let mut reader = Reader::new(usize::MAX);
            move |message| {
                if let (Some(shared), Ok(Some(frame))) = (shared.upgrade(), reader.push(&message)) {
                    shared.pause_ms.set(0);
                    events.unbounded_send(LinkEvent::Frame(frame)).ok();
                }
            }
        });
        let on_disconnect = port.on_disconnect().listen({
            let shared = Rc::downgrade(self);
            move |port| {
                // Chromium logs an error that nobody has read.
                runtime::disconnect_reason(&port);
                events.unbounded_send(LinkEvent::Disconnected).ok();
                if let Some(shared) = shared.upgrade() {
                    shared.retry(events.clone());
                }
            }
        });
        self.state.replace(State::Open { port, _listeners: [on_message, on_disconnect] });
    }

    fn retry<Incoming: DeserializeOwned + 'static>(
        self: &Rc<Self>,
        events: UnboundedSender<LinkEvent<Incoming>>,
    ) {
        let pause = self.pause_ms.get();
        self.pause_ms.set((pause * 2).clamp(FIRST_PAUSE_MS, LONGEST_PAUSE_MS));
        let shared = Rc::downgrade(self);
        let retry = Timeout::new(pause, move || {
            if let Some(shared) = shared.upgrade() {
                shared.connect(events);
            }
        });
        self.state.replace(State::Waiting { _retry: retry });
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        if let State::Open { port, .. } = self.state.get_mut() {
            port.close();
        }
    }
}
