//! The loop around the hub, and its timer.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::lock::Mutex;
use gloo_timers::callback::Timeout;
use inkgate_access::Time;
use inkgate_hub::{Event, Hub};
use inkgate_webext::now;

use crate::describe;
use crate::policy::Policies;
use crate::ports::{Ports, Script};
use crate::store::Store;

/// Timers overflow after 24 days, and the hub does not mind an early tick.
const LONGEST_SLEEP_MS: u64 = 3_600_000;

pub(crate) struct Driver {
    hub: RefCell<Hub>,
    pub(crate) ports: RefCell<Ports>,
    pub(crate) script: Script,
    pub(crate) store: Store,
    pub(crate) policies: Policies,
    /// The match patterns to register next. Registrations must not overlap, and only the latest counts.
    pub(crate) patterns: Cell<Option<Vec<String>>>,
    pub(crate) registering: Mutex<()>,
    timer: RefCell<Option<(Time, Timeout)>>,
}

impl Driver {
    pub(crate) async fn start(script: Script) -> Rc<Self> {
        let (store, restored) = Store::open().await;
        Rc::new(Self {
            hub: Hub::new(describe::browser(), &restored, now()).into(),
            ports: RefCell::default(),
            script,
            store,
            policies: Policies::default(),
            patterns: Cell::default(),
            registering: Mutex::default(),
            timer: RefCell::default(),
        })
    }

    pub(crate) fn handle(self: &Rc<Self>, event: Event) {
        let now = now();
        let effects = self.hub.borrow_mut().handle(event, now);
        for effect in effects {
            self.perform(effect);
        }
        let deadline = self.hub.borrow().next_deadline();
        if let Some(deadline) = deadline {
            self.wake_by(deadline, now);
        }
    }

    /// A timer that is already set for earlier is left alone, so most events touch none.
    fn wake_by(self: &Rc<Self>, deadline: Time, now: Time) {
        if self.timer.borrow().as_ref().is_some_and(|(due, _)| *due <= deadline) {
            return;
        }
        let sleep = deadline.0.saturating_sub(now.0).min(LONGEST_SLEEP_MS);
        let driver = Rc::clone(self);
        let timeout = Timeout::new(sleep as u32, move || {
            driver.timer.take();
            driver.handle(Event::Tick);
        });
        self.timer.replace(Some((deadline, timeout)));
    }
}
