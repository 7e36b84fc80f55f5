//! The handle through which the controls reach the board, and the loop that drives its session.

mod charts;
mod connection;
mod notes;
mod page;
mod stopping;
mod store;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use futures::StreamExt;
use futures::channel::oneshot;
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use gloo_timers::future::TimeoutFuture;
use inkgate_anchor::Tracker;
use inkgate_board::{Board, Invalidation, Notice};
use inkgate_document::Edit;
use inkgate_protocol::Frame;
use inkgate_protocol::board::{FromBoard, ToBoard};
use inkgate_render::Fonts;
use inkgate_session::{Progress, Session, Status};
use inkgate_webext::{Link, LinkEvent, random_id};
use sycamore::prelude::*;
use wasm_bindgen_futures::spawn_local;

pub(crate) use connection::Connection;

use crate::pending::PendingRequests;

/// How long the board must be left alone before it tidies its storage or tries a save again.
const IDLE_MS: u32 = 2_000;
/// A journal of this many bytes takes long enough to open that the person is told.
const LONG_JOURNAL: usize = 4 << 20;
/// Time for the browser to paint that notice.
const PAINT_MS: u32 = 40;

/// What the store answered, or why it could not, in words for the person.
pub(crate) type Answer<T = String> = Result<T, String>;

type Update = Box<dyn FnOnce(&mut Board)>;

/// The open board. Clones share it.
#[derive(Clone)]
pub(crate) struct App {
    shared: Rc<Shared>,
    /// Notified whenever the board may have changed, by anyone. Track it, then [`App::read`].
    pub(crate) changed: Signal<()>,
    /// What the person should know about their work. `loads` rises with each new project.
    pub(crate) status: Signal<Status>,
    /// Rises with [`Session::mail_revision`].
    pub(crate) mail: Signal<u64>,
    /// Why the notes of another page are missing, if they are.
    unread_page: Signal<Option<String>>,
    /// Whether a large project is being opened.
    pub(crate) is_opening: Signal<bool>,
    /// Notified when the person presses the browser-wide shortcut.
    pub(crate) shortcut: Signal<()>,
    /// Whether the extension has been unloaded. Edits end right after this is set.
    pub(crate) is_stopped: Signal<bool>,
}

struct Shared {
    session: RefCell<Session>,
    link: Link<FromBoard>,
    ticket: Option<String>,
    /// Over a web page, resolves to the port to `page/watchdog.js`.
    watchdog_port: js_sys::Promise,
    fonts: Rc<Fonts>,
    /// The person's input, while a client's edit is being stored.
    updates: RefCell<VecDeque<Update>>,
    requests: PendingRequests<Answer>,
    /// Dropped each time that the session has worked.
    waiters: RefCell<Vec<oneshot::Sender<()>>>,
    pumping: Cell<bool>,
    paused: Cell<bool>,
    /// Whether anything was stored since the last thumbnail.
    saved: Cell<bool>,
    idle_timer: Cell<Option<Timeout>>,
    /// Ports and timers call from outside the reactive system.
    scope: NodeHandle,
}

impl App {
    /// Starts the session. It lives as long as the document.
    pub(crate) fn start(
        connection: Connection,
        fonts: Rc<Fonts>,
        watchdog_port: js_sys::Promise,
    ) -> Self {
        let Connection { link, mut events, ticket } = connection;
        let shared = Rc::new(Shared {
            session: Session::new(ticket.clone(), fonts.clone(), random_id).into(),
            link,
            ticket,
            watchdog_port,
            fonts,
            updates: RefCell::default(),
            requests: PendingRequests::default(),
            waiters: RefCell::default(),
            pumping: false.into(),
            paused: false.into(),
            saved: false.into(),
            idle_timer: None.into(),
            scope: use_current_scope(),
        });
        let app = Self {
            shared,
            changed: create_signal(()),
            status: create_signal(Status::default()),
            mail: create_signal(0),
            unread_page: create_signal(None),
            is_opening: create_signal(false),
            shortcut: create_signal(()),
            is_stopped: create_signal(false),
        };
        app.guard_unloading();
        app.start_handover();
        let driver = app.clone();
        spawn_local(async move {
            while let Some(event) = events.next().await {
                match event {
                    LinkEvent::Frame(Frame { message: ToBoard::Load { .. }, ref body })
                        if body.len() + driver.shared.session.borrow().import_bytes()
                            > LONG_JOURNAL =>
                    {
                        driver.handle_with_notice(event).await;
                    }
                    _ => driver.handle(event),
                }
            }
            driver.stop();
        });
        app
    }

    /// What text is measured and drawn with.
    pub(crate) fn fonts(&self) -> &Rc<Fonts> {
        &self.shared.fonts
    }

    /// What proves a frame to be its tab's board.
    pub(crate) fn ticket(&self) -> Option<String> {
        self.shared.ticket.clone()
    }

    /// Whether the board lies over a web page, and is not in a tab of its own.
    pub(crate) fn is_on_page(&self) -> bool {
        window().top().is_ok_and(|top| top != Some(window()))
    }

    /// Looks at the board, if a project is open. Not from inside [`App::update`].
    pub(crate) fn read<T>(&self, look: impl FnOnce(&Board) -> T) -> Option<T> {
        self.shared.session.try_borrow().ok()?.board().map(look)
    }

    /// Looks at the edit that waits for the person's answer, if there is one.
    pub(crate) fn read_proposal<T>(&self, look: impl FnOnce(&Board, &Edit) -> T) -> Option<T> {
        let session = self.shared.session.try_borrow().ok()?;
        let board = session.board()?;
        Some(look(board, &board.to_shown(session.proposal()?.edit())))
    }

    /// Shows each anchored mark at its element, at once. Not from inside [`App::update`].
    pub(crate) fn follow_elements(&self, tracker: &RefCell<Tracker>) {
        self.with_session(|session| session.follow_elements(&tracker.borrow()));
    }

    /// Lets the person's input change the board: at once, or in its turn if a client's edit is
    /// being stored. It is dropped if no project is open for editing.
    pub(crate) fn update(&self, change: impl FnOnce(&mut Board) + 'static) {
        self.shared.updates.borrow_mut().push_back(Box::new(change));
        self.pump();
    }

    /// Keeps the board from leaving its project while `work` prepares and makes an edit.
    pub(crate) async fn expecting_edit<T>(&self, work: impl Future<Output = T>) -> T {
        struct Guard<'a>(&'a App);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                self.0.with_session(Session::end_expected_edit);
            }
        }
        self.with_session(Session::expect_edit);
        let _guard = Guard(self);
        work.await
    }

    /// What has to be painted again.
    pub(crate) fn take_invalidations(&self) -> Vec<Invalidation> {
        self.shared.session.borrow_mut().take_invalidations()
    }

    /// Where a client drew last, once.
    pub(crate) fn take_notice(&self) -> Option<Notice> {
        self.shared.session.borrow_mut().take_notice()
    }

    /// Takes the board off its page, once its work is stored or the person has given that up.
    pub(crate) fn close(&self) {
        self.send_thumbnail();
        self.shared.link.send(FromBoard::Close);
    }

    /// The person has seen the offer, the notice or the error in the status.
    pub(crate) fn dismiss(&self) {
        self.with_session(Session::dismiss);
    }

    /// The person's answer to whether work that is not stored may be left behind.
    pub(crate) fn confirm_leaving(&self, leave: bool) {
        self.with_session(|session| session.confirm_leaving(leave));
    }

    fn with_session(&self, change: impl FnOnce(&mut Session)) {
        change(&mut self.shared.session.borrow_mut());
        self.pump();
    }

    /// Resolves once `holds` is true of the session.
    async fn until(&self, holds: impl Fn(&Session) -> bool) {
        while !holds(&self.shared.session.borrow()) {
            let (sender, worked) = oneshot::channel();
            self.shared.waiters.borrow_mut().push(sender);
            worked.await.ok();
        }
    }

    /// Reading a long journal, storing it and painting it each take a turn of their own.
    async fn handle_with_notice(&self, event: LinkEvent<ToBoard>) {
        self.shared.scope.run_in(|| self.is_opening.set(true));
        TimeoutFuture::new(PAINT_MS).await;
        self.shared.paused.set(true);
        self.handle(event);
        TimeoutFuture::new(PAINT_MS).await;
        self.resume();
        TimeoutFuture::new(PAINT_MS).await;
        self.shared.scope.run_in(|| self.is_opening.set(false));
    }

    fn handle(&self, event: LinkEvent<ToBoard>) {
        match event {
            LinkEvent::Connected => {
                // These were made while there was no port.
                self.shared.requests.cancel_all();
                self.shared.session.borrow_mut().connected();
            }
            LinkEvent::Disconnected => self.shared.requests.cancel_all(),
            LinkEvent::Frame(frame) => match frame.message {
                ToBoard::Answer { id, error } => {
                    if let Ok(id) = id.0.try_into() {
                        self.shared.requests.resolve(id, error.map_or(Ok(frame.body), Err));
                    }
                }
                ToBoard::Shortcut => self.shared.scope.run_in(|| self.shortcut.set(())),
                ToBoard::Saved { .. } => {
                    self.shared.saved.set(true);
                    self.shared.session.borrow_mut().receive(frame);
                }
                _ => self.shared.session.borrow_mut().receive(frame),
            },
        }
        self.pump();
    }

    /// Works until the session waits, and then tells the controls.
    fn pump(&self) {
        if self.shared.pumping.replace(true) {
            return;
        }
        loop {
            self.work();
            let status = self.shared.session.borrow().status();
            let mail = self.shared.session.borrow().mail_revision();
            let tell = || {
                if self.mail.get_untracked() != mail {
                    self.mail.set(mail);
                }
                if self.status.with_untracked(|shown| *shown != status) {
                    self.status.set(status);
                }
                self.changed.set(());
            };
            self.shared.scope.run_in(|| batch(tell));
            // The controls may have answered with input of their own.
            if self.shared.updates.borrow().is_empty() || self.shared.session.borrow().is_staging()
            {
                break;
            }
        }
        self.shared.pumping.set(false);
        self.shared.waiters.take();
        // A failed save must get its next try, however busy the person or a client keeps the board.
        let is_failing = self.status.with_untracked(|status| status.save_error.is_some());
        let (app, due) = (self.clone(), self.shared.idle_timer.take().filter(|_| is_failing));
        self.shared.idle_timer.set(due.or_else(|| Some(Timeout::new(IDLE_MS, move || app.idle()))));
    }

    fn work(&self) {
        let mut session = self.shared.session.borrow_mut();
        loop {
            while !session.is_staging()
                && let Some(update) = self.next_update()
            {
                session.board_mut().map(update);
            }
            let progress = if self.shared.paused.get() { Progress::Idle } else { session.step() };
            session.take_outbox().into_iter().for_each(|frame| self.shared.link.send(frame));
            match progress {
                Progress::Worked => {}
                Progress::Idle => return,
                Progress::Yield => return self.pause(),
            }
        }
    }

    fn next_update(&self) -> Option<Update> {
        self.shared.updates.borrow_mut().pop_front()
    }

    fn pause(&self) {
        self.shared.paused.set(true);
        let app = self.clone();
        spawn_local(async move {
            connection::next_task().await;
            app.resume();
        });
    }

    fn resume(&self) {
        self.shared.paused.set(false);
        self.pump();
    }

    fn idle(&self) {
        self.shared.idle_timer.take();
        self.shared.session.borrow_mut().idle();
        self.send_thumbnail();
        // Pumping sets this timer again, so an idle board must not pump.
        if self.shared.session.borrow().has_saves() {
            self.pump();
        }
    }

    /// Has the browser ask before it unloads work that is not stored. If the person leaves anyway,
    /// the lines that were waiting their turn still go out.
    fn guard_unloading(&self) {
        let (app, options) = (self.clone(), EventListenerOptions::enable_prevent_default());
        EventListener::new_with_options(&window(), "beforeunload", options, move |event| {
            let shared = &app.shared;
            let is_file_behind = shared.session.borrow_mut().hurry_file();
            if is_file_behind {
                app.pump();
            }
            // Input that waits behind a client's edit is work too.
            if is_file_behind
                || shared.session.borrow().would_lose_work()
                || !shared.updates.borrow().is_empty()
            {
                event.prevent_default();
            }
        })
        .forget();
        let app = self.clone();
        EventListener::new(&window(), "pagehide", move |_| {
            let saves = app.shared.session.borrow().last_saves();
            app.shared.saved.update(|saved| saved || !saves.is_empty());
            saves.into_iter().for_each(|it| app.shared.link.send(it));
            app.send_thumbnail();
        })
        .forget();
        let app = self.clone();
        // The person may be on their way to the list of projects in another tab.
        EventListener::new(&document(), "visibilitychange", move |_| app.send_thumbnail()).forget();
    }
}
