//! Stopping when the extension is unloaded, and passing the work on to the next board.
//!
//! A frame outlives its extension. The frame that replaces it has the same fragment in its
//! address, which names a channel that only the extension's own documents can use.

use futures::StreamExt;
use futures::channel::mpsc;
use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use inkgate_access::ProjectId;
use inkgate_protocol::Frame;
use inkgate_protocol::board::tab_of_ticket;
use inkgate_session::{Handover, Session, UnstoredWork};
use inkgate_webext::runtime;
use serde::{Deserialize, Serialize};
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{BroadcastChannel, MessageEvent, MessagePort};

use super::App;

/// The watchdog hides a stopped board that falls silent, since its frame may have crashed.
const HEARTBEAT_MS: u32 = 500;

/// Between two boards of one page. They may be of different releases, so these never change.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Message {
    /// A new board has started.
    Replace,
    /// The body is the journal of a stopped board's unstored work.
    Work { original: Option<ProjectId> },
    /// The new board has that work.
    Taken,
}

impl App {
    /// The extension is gone. Whatever the person has entered goes in first.
    pub(super) fn stop(&self) {
        if !self.is_stopped.get_untracked() {
            self.shared.requests.cancel_all();
            self.with_session(Session::abandon_calls);
            self.shared.scope.run_in(|| self.is_stopped.set(true));
            self.with_session(Session::stop);
            self.tell_watchdog("stopped");
            let app = self.clone();
            Interval::new(HEARTBEAT_MS, move || app.tell_watchdog("stopped")).forget();
        }
    }

    /// Whether a stopped board has work that the store lacks.
    pub(crate) fn would_lose_work(&self) -> bool {
        self.shared.session.borrow().would_lose_work()
    }

    /// Takes a stopped board off its page.
    pub(crate) fn close_stopped(&self) {
        self.tell_watchdog("close");
    }

    /// Only `page/watchdog.js` is left to hear it.
    fn tell_watchdog(&self, message: &'static str) {
        let port = JsFuture::from(self.shared.watchdog_port.clone());
        spawn_local(async move {
            if let Ok(port) = port.await {
                port.unchecked_into::<MessagePort>().post_message(&message.into()).ok();
            }
        });
    }

    /// Replaces the page's stopped board, if it has one, and will give way to the next in turn.
    pub(super) fn start_handover(&self) {
        let name = window().location().hash().ok().filter(|_| self.is_on_page());
        // The page can choose the fragment, but cannot join two tabs by it.
        let name =
            name.zip(self.ticket()).map(|(name, it)| format!("{name}/{}", tab_of_ticket(&it)));
        let Some(channel) = name.and_then(|name| BroadcastChannel::new(&name).ok()) else { return };
        let (sender, mut frames) = mpsc::unbounded();
        EventListener::new(&channel, "message", move |event| {
            let text = event.unchecked_ref::<MessageEvent>().data().as_string();
            if let Some(frame) = text.and_then(|text| Frame::decode(text).ok()) {
                sender.unbounded_send(frame).ok();
            }
        })
        .forget();
        let (app, send) = (self.clone(), move |frame: Frame<Message>| {
            channel.post_message(&frame.encode().into()).ok();
        });
        send(Message::Replace.into());
        spawn_local(async move {
            while let Some(frame) = frames.next().await {
                app.hear_other_board(frame).await.map(&send);
            }
        });
    }

    /// Returns the answer.
    async fn hear_other_board(&self, frame: Frame<Message>) -> Option<Frame<Message>> {
        match (frame.message, runtime::is_loaded()) {
            (Message::Replace, false) => {
                self.stop();
                let work = self.shared.session.borrow().unstored_work();
                if work.is_none() {
                    self.close_stopped();
                }
                return work.map(|UnstoredWork { original, journal }| Frame {
                    message: Message::Work { original },
                    body: journal,
                });
            }
            (Message::Taken, false) => self.close_stopped(),
            (Message::Work { original }, true) => {
                let work = UnstoredWork { original, journal: frame.body };
                return self.take_over_work(work).await.then(|| Message::Taken.into());
            }
            _ => {}
        }
        None
    }

    /// Tells whether this board now has the work.
    async fn take_over_work(&self, work: UnstoredWork) -> bool {
        let loads = || self.status.with_untracked(|status| status.loads);
        // A damaged project is replaced by its recovered copy first.
        self.until(|session| loads() > 0 && !session.is_importing()).await;
        let (before, handover) = (loads(), self.shared.session.borrow_mut().take_over_work(work));
        self.pump();
        self.until(|session| !session.is_importing()).await;
        handover == Handover::Stored || (handover == Handover::Importing && loads() > before)
    }
}
