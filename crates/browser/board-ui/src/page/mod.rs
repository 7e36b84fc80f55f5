//! The web page under the board: following it, asking it, and getting out of its way.

mod actions;
mod following;
mod lost;
mod mode;
mod picker;
mod questions;
mod sheets;

use std::cell::{Cell, OnceCell, RefCell};

use gloo_events::EventListener;
use inkgate_anchor::{Element, FromSurface, ToSurface, Tracker, Viewport};
use inkgate_protocol::page::StartMode;
use inkgate_protocol::to_json;
use kurbo::Point;
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{MessageEvent, MessagePort};

pub(crate) use actions::menu_items;
pub(crate) use lost::lost_marks;
pub(crate) use mode::mode_switch;
pub(crate) use picker::picker;

use crate::ui::Studio;
use questions::Questions;
use sheets::Sheets;

/// The page under the board. In a tab of its own there is none, and this does nothing.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    shared: &'static Shared,
    studio: Studio,
    /// Whether the page has the pointer and the keys.
    pub(crate) is_browsing: Signal<bool>,
    /// Whether the board's coordinates are the document's. Slides keep their own.
    pub(crate) is_following: Signal<bool>,
    /// Notified when the page has scrolled.
    pub(crate) moved: Signal<()>,
    /// Where the pointer is on the drawing area.
    pointer: Signal<Option<Point>>,
}

#[derive(Default)]
struct Shared {
    start_mode: StartMode,
    port: OnceCell<MessagePort>,
    sheets: RefCell<Option<Sheets>>,
    questions: Questions,
    tracker: RefCell<Tracker>,
    /// What the picker last found, and where, while the page had the focus.
    picked: RefCell<Option<(Point, Vec<Element>)>>,
    viewport: Cell<Viewport>,
    /// Whether the person has let go of the page, to reach what lies beyond its edges.
    is_free: Cell<bool>,
    /// Where the camera's middle was last put. If it is elsewhere, the person has moved it.
    steered: Cell<Option<(u64, Point)>>,
    /// The load and the change of the board that the marks were last followed for.
    followed: Cell<Option<(u64, u64)>>,
}

impl Surface {
    /// Connects, once `port` resolves.
    pub(crate) fn start(studio: Studio, port: js_sys::Promise) -> Self {
        let query = window().location().search().unwrap_or_default();
        let start_mode = serde_json::from_value(query.trim_start_matches('?').into());
        let start_mode = start_mode.unwrap_or_default();
        let surface = Self {
            // It lives as long as the document, and a handle that is `Copy` suits closures.
            shared: Box::leak(Box::new(Shared { start_mode, ..Shared::default() })),
            studio,
            is_browsing: create_signal(start_mode == StartMode::Browsing),
            is_following: create_signal(false),
            moved: create_signal(()),
            pointer: create_signal(None),
        };
        create_effect(on(studio.app().changed, move || surface.answer_call()));
        spawn_local(async move {
            if let Ok(port) = JsFuture::from(port).await {
                studio.outlive(|| surface.connect(port.unchecked_into()));
            }
        });
        surface
    }

    /// Whether the board may take the keyboard's focus as it opens.
    pub(crate) fn takes_focus(self) -> bool {
        self.shared.start_mode == StartMode::Focused
    }

    /// Whether the page has the focus while the person draws. It passes the keys on, and keeps
    /// the menus that losing the focus would close.
    pub(crate) fn has_focus(self) -> bool {
        self.is_following.get_untracked() && document().has_focus() == Ok(false)
    }

    fn connect(self, port: MessagePort) {
        EventListener::new(&port, "message", move |event| {
            let json = event.unchecked_ref::<MessageEvent>().data().as_string();
            if let Some(message) = json.and_then(|json| serde_json::from_str(&json).ok()) {
                self.studio.outlive(|| self.hear(message));
            }
        })
        .forget();
        port.start();
        self.shared.port.set(port).ok();
        self.shared.sheets.replace(Sheets::find(self));
        self.keep_covering();
        create_effect(on(self.studio.app().changed, move || self.sync_with_board()));
    }

    fn hear(self, message: FromSurface) {
        match message {
            FromSurface::Moved { viewport, sightings } => self.page_moved(viewport, &sightings),
            FromSurface::Key(key) => self.press(&key),
            FromSurface::Report { id, report } => self.shared.questions.answer(id, report),
        }
    }

    fn send(self, message: &ToSurface) {
        self.shared.port.get().map(|port| port.post_message(&to_json(message).into()));
    }
}
