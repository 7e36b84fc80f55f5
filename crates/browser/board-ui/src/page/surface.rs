//! The state of the link to the page, and the port that carries it.

use std::cell::{Cell, OnceCell, RefCell};

use futures::lock::Mutex;
use gloo_events::EventListener;
use gloo_timers::future::TimeoutFuture;
use inkgate_anchor::{FromSurface, PageReport, Site, ToSurface, Tracker, Viewport};
use inkgate_document::Area;
use inkgate_protocol::page::StartMode;
use inkgate_protocol::to_json;
use inkgate_render::Index;
use inkgate_screen::{Screen, Shot};
use kurbo::Point;
use sycamore::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{MessageEvent, MessagePort};

use super::picker::Picked;
use super::sheets::Sheets;
use super::sightings;
use crate::app::App;
use crate::editor::EditorHandle;
use crate::pending::PendingRequests;
use crate::widgets::{Menus, Stage};

/// The page under the board. In a tab of its own there is none, and this does nothing.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    pub(super) shared: &'static Shared,
    pub(super) app: &'static App,
    pub(super) editor: EditorHandle,
    pub(super) stage: Stage,
    pub(super) menus: Menus,
    /// The port and timers call from outside the reactive system.
    pub(super) scope: NodeHandle,
    /// Whether the page has the pointer and the keys.
    pub(crate) is_browsing: Signal<bool>,
    /// Whether the board's coordinates are the document's. Slides keep their own.
    pub(crate) is_following: Signal<bool>,
    /// Notified when the page has scrolled.
    pub(crate) moved: Signal<()>,
    /// Known once the page has connected.
    pub(super) site: Signal<Option<Site>>,
    /// Notified when the page's controls may have moved.
    pub(super) rearranged: Signal<()>,
    /// Where the pointer is on the drawing area.
    pub(super) pointer: Signal<Option<Point>>,
    /// What the picker has found there.
    pub(super) picked: Signal<Option<Picked>>,
}

#[derive(Default)]
pub(super) struct Shared {
    start_mode: StartMode,
    port: OnceCell<MessagePort>,
    sheets: RefCell<Option<Sheets>>,
    pub(super) requests: PendingRequests<Option<PageReport>>,
    pub(super) recordings: PendingRequests<String>,
    pub(super) control_requests: PendingRequests<Vec<Area>>,
    /// Held through a capture, so that the end of one cannot show the board to the next. It has
    /// the pause after the last.
    pub(super) capture_lock: Mutex<Option<TimeoutFuture>>,
    pub(super) tracker: RefCell<Tracker>,
    /// How far the wheel has turned towards the picker's next step.
    pub(super) wheel_turn: Cell<f64>,
    pub(super) viewport: Cell<Viewport>,
    /// Whether the person has let go of the page, to reach what lies beyond its edges.
    pub(super) is_free: Cell<bool>,
    /// Where the camera's corner was last put. If it is elsewhere, the person has moved it.
    pub(super) camera_corner: Cell<Option<(u64, Point)>>,
    /// The load and the change of the board that the watched elements were last chosen for.
    pub(super) followed: Cell<Option<(u64, u64)>>,
}

impl Surface {
    /// Connects, once `port` resolves.
    pub(crate) fn start(
        app: &'static App,
        editor: EditorHandle,
        stage: Stage,
        menus: Menus,
        port: js_sys::Promise,
    ) -> Self {
        let query = window().location().search().unwrap_or_default();
        let start_mode = serde_json::from_value(query.trim_start_matches('?').into());
        let start_mode = start_mode.unwrap_or_default();
        let tracker = sightings::resumed_tracker().into();
        let surface = Self {
            // It lives as long as the document, and a handle that is `Copy` suits closures.
            shared: Box::leak(Box::new(Shared { start_mode, tracker, ..Shared::default() })),
            app,
            editor,
            stage,
            menus,
            scope: use_current_scope(),
            is_browsing: create_signal(start_mode == StartMode::Browsing),
            is_following: create_signal(false),
            moved: create_signal(()),
            site: create_signal(None),
            rearranged: create_signal(()),
            pointer: create_signal(None),
            picked: create_signal(None),
        };
        create_effect(on(app.changed, move || surface.answer_call()));
        spawn_local(async move {
            if let Ok(port) = JsFuture::from(port).await {
                surface.scope.run_in(|| surface.connect(port.unchecked_into()));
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

    pub(super) fn show_marks(self, are_shown: bool) {
        self.shared.sheets.borrow().iter().for_each(|sheets| sheets.set_hidden(!are_shown));
    }

    /// As [`Screen::paint`], on the sheets if the board lies on a page.
    pub(crate) fn paint(
        self,
        screen: &mut Screen,
        shot: Shot<'_>,
        index: &mut Index,
    ) -> Result<bool, JsValue> {
        match self.shared.sheets.borrow_mut().as_mut() {
            Some(sheets) if self.is_following.get_untracked() => {
                return sheets.paint(screen, shot, index, self.shared.viewport.get());
            }
            Some(sheets) => sheets.detach(&self.stage.node.get())?,
            None => {}
        }
        screen.paint(shot, index)
    }

    fn connect(self, port: MessagePort) {
        EventListener::new(&port, "message", move |event| {
            let json = event.unchecked_ref::<MessageEvent>().data().as_string();
            if let Some(message) = json.and_then(|json| serde_json::from_str(&json).ok()) {
                self.scope.run_in(|| self.receive(message));
            }
        })
        .forget();
        port.start();
        sightings::keep_on_leaving(&self.shared.tracker);
        self.shared.port.set(port).ok();
        let request_frame = move || self.scope.run_in(|| self.moved.set(()));
        self.shared.sheets.replace(Sheets::find(
            &self.stage.node.get(),
            self.app.fonts().clone(),
            request_frame,
        ));
        self.report_covered_areas();
        create_effect(on(self.app.changed, move || self.sync_with_board()));
        self.watch_dialogs();
        self.watch_other_pages();
        self.mark_selections(self.shared.start_mode);
    }

    fn receive(self, message: FromSurface) {
        match message {
            FromSurface::Moved { viewport, moves, matches } => {
                self.page_moved(viewport, &moves, &matches);
            }
            FromSurface::Recorded { id, answer } => self.shared.recordings.resolve(id, answer),
            FromSurface::Missing { waiting } => self.elements_missing(&waiting),
            FromSurface::Page(page) => {
                self.shared.tracker.borrow_mut().hear_page(page.into());
                self.app.follow_elements(&self.shared.tracker);
            }
            FromSurface::Passages(report) => self.passages_changed(report),
            FromSurface::Key(key) => self.dispatch_key(&key),
            FromSurface::Site(site) => self.site.set(Some(site)),
            FromSurface::Rearranged => self.rearranged.set(()),
            FromSurface::Controls { id, boxes } => self.shared.control_requests.resolve(id, boxes),
            FromSurface::Report { id, report } => self.shared.requests.resolve(id, report),
        }
    }

    pub(super) fn send(self, message: &ToSurface) {
        self.shared.port.get().map(|port| port.post_message(&to_json(message).into()));
    }
}
