//! A popup's state, and its link to the background.

use futures::StreamExt;
use gloo_timers::callback::Timeout;
use gloo_timers::future::TimeoutFuture;
use inkgate_access::{Origin, Permission, TabId};
use inkgate_form::PermissionForm;
use inkgate_protocol::popup::{Decision, FromPopup, Overview, PORT, TabView};
use inkgate_webext::{Link, LinkEvent, permissions, runtime};
use sycamore::prelude::*;
use sycamore::web::tags::HtmlButton;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, MouseEvent};

use super::controls::button;
use crate::{ClickGuard, ClickVerdict, PopupKind, STEADY_MS};

/// What every view of one popup shares. It lasts as long as the document.
#[derive(Clone, Copy)]
pub(super) struct Popup {
    pub(super) place: PopupKind,
    pub(super) overview: Signal<Overview>,
    pub(super) form: Signal<PermissionForm>,
    pub(super) open: Signal<bool>,
    pub(super) click_guard: Signal<ClickGuard>,
    /// The person has answered a request, so the popup closes unless another is waiting.
    answered: Signal<bool>,
    /// The person has just answered, so a further click belongs to that answer.
    has_just_answered: Signal<bool>,
    link: Signal<Link<FromPopup>>,
}

impl Popup {
    /// Connects a closed popup to the background. Outside a board, the first overview opens it.
    pub(super) fn connect(place: PopupKind, ticket: Option<String>, tab: Option<TabId>) -> Self {
        let (link, mut events) = Link::open::<Overview>(PORT);
        let popup = Self {
            place,
            overview: create_signal(Overview::default()),
            form: create_signal(PermissionForm::default()),
            open: create_signal(false),
            click_guard: create_signal(ClickGuard::new(place)),
            answered: create_signal(false),
            has_just_answered: create_signal(false),
            link: create_signal(link),
        };
        let scope = use_current_scope();
        spawn_local(async move {
            while let Some(event) = events.next().await {
                match event {
                    LinkEvent::Connected => {
                        popup.send(FromPopup::Hello { ticket: ticket.clone(), tab });
                    }
                    LinkEvent::Frame(frame) => scope.run_in(|| popup.receive(frame.message)),
                    LinkEvent::Disconnected => {}
                }
            }
        });
        popup
    }

    /// Whether it belongs to a board, rather than being a document of its own.
    pub(super) fn is_on_board(self) -> bool {
        matches!(self.place, PopupKind::WebPage | PopupKind::OwnTab)
    }

    pub(super) fn send(self, message: FromPopup) {
        self.link.with_untracked(|link| link.send(message));
    }

    /// Reads the form beside the overview, and tracks both.
    pub(super) fn read<T>(self, read: impl FnOnce(&PermissionForm, &Overview) -> T) -> T {
        self.form.with(|form| self.overview.with(|overview| read(form, overview)))
    }

    /// Reads the tab that the popup is about, or gives the default if there is none.
    pub(super) fn tab<T: Default>(self, read: impl FnOnce(&TabView) -> T) -> T {
        self.overview.with(|overview| overview.tab.as_ref().map(read).unwrap_or_default())
    }

    pub(super) fn is_asking(self) -> bool {
        self.overview.with(|overview| overview.prompt.is_some())
    }

    /// Changes what is ticked.
    pub(super) fn edit(self, change: impl FnOnce(&mut PermissionForm, &Overview)) {
        self.form.update(|form| self.overview.with_untracked(|overview| change(form, overview)));
    }

    pub(super) fn show(self) {
        self.form.set(self.overview.with_untracked(PermissionForm::opening));
        self.click_guard.set(ClickGuard::new(self.place));
        if self.place == PopupKind::WebPage {
            self.note(ClickGuard::changed);
        }
        self.open.set(true);
    }

    pub(super) fn close(self) {
        if self.is_on_board() {
            self.open.set(false);
        } else {
            window().close().ok();
        }
    }

    /// Closes it with no answer. A client's question waits, but the person's own notes are not sent.
    pub(super) fn dismiss(self) {
        if self.overview.with_untracked(|overview| overview.offer.is_some()) {
            self.send(FromPopup::KeepNotes);
        }
        self.close();
    }

    /// Sends a decision if `event` is the person's own, hands it off if that is in doubt, and tells
    /// whether either happened.
    pub(super) fn decide(self, event: &Event, decision: Decision) -> bool {
        match self.click_guard.get_untracked().judge(event.is_trusted(), clock()) {
            ClickVerdict::Count => self.carry_out(decision),
            ClickVerdict::HandOff => self.send(FromPopup::HandOff(decision)),
            ClickVerdict::Ignore => return false,
        }
        true
    }

    fn carry_out(self, decision: Decision) {
        let request = self.site_to_ask_for(&decision).as_ref().map(permissions::request);
        match request {
            // The answer closes a window, and with it the browser's own prompt.
            Some(request) if self.place == PopupKind::Window => spawn_local(async move {
                drop(request.await);
                self.send(FromPopup::Decide(decision));
            }),
            _ => self.send(FromPopup::Decide(decision)),
        }
    }

    /// The site that a grant needs the browser's lasting access to. The toolbar button's access
    /// covers no new tab and no other day, and in Firefox not even the next page.
    fn site_to_ask_for(self, decision: &Decision) -> Option<Origin> {
        let Decision::Allow { tab, consent, .. } = decision else { return None };
        let follows_links = consent.choice.has(Permission::PageAct) && runtime::is_firefox();
        let is_needed = tab.is_unopened() || consent.remember.page || follows_links;
        let origin = untrack(|| self.tab(|tab| tab.origin.clone()))?;
        (is_needed && !self.is_on_board()).then(|| Origin(origin.into()))
    }

    /// A button that gives something away. `decision` is what it would send, if anything.
    pub(super) fn answer_button(
        self,
        name: &'static str,
        decision: impl Fn() -> Option<Decision> + 'static,
    ) -> HtmlButton {
        let decision = create_memo(decision);
        let click = move |event: &Event| {
            if decision.get_clone().is_some_and(|decision| self.decide(event, decision)) {
                self.finish();
            }
        };
        let hands_off =
            move || self.click_guard.get().judge(true, clock()) == ClickVerdict::HandOff;
        button(name, click)
            .disabled(move || decision.with(Option::is_none))
            .attr("aria-disabled", move || self.click_guard.get().is_settling(clock()).to_string())
            .attr("aria-haspopup", move || hands_off().then_some("dialog"))
    }

    /// A button that says no. That gives nothing away, so it needs no trusted click, but the second
    /// click of a double click must not refuse the next question unseen.
    pub(super) fn refuse_button(
        self,
        name: &'static str,
        refusal: impl Fn() -> Option<FromPopup> + 'static,
    ) -> HtmlButton {
        let click = move |event: &Event| {
            let is_repeat = event.dyn_ref::<MouseEvent>().is_some_and(|click| click.detail() > 1);
            if !is_repeat && !self.has_just_answered.get() {
                refusal().into_iter().for_each(|refusal| self.send(refusal));
                self.finish();
            }
        };
        button(name, click).attr("aria-disabled", move || self.has_just_answered.get().to_string())
    }

    /// Closes the popup after an answer. Closing a window denies the next request, so it stays for that.
    fn finish(self) {
        self.has_just_answered.set(true);
        Timeout::new(STEADY_MS, move || self.has_just_answered.set(false)).forget();
        if self.is_on_board() || !untrack(|| self.is_asking()) {
            self.close();
        } else {
            self.answered.set(true);
        }
    }

    pub(super) fn note(self, news: impl FnOnce(&mut ClickGuard, f64)) {
        note(self.click_guard, news);
    }

    fn receive(self, overview: Overview) {
        let before = self.overview.get_clone_untracked();
        let changed = !overview.asks_the_same_as(&before);
        let (was_asking, asking) = (before.prompt.is_some(), overview.prompt.is_some());
        let reopened = self.form.with_untracked(|form| form.replacement(&before, &overview));
        self.overview.set(overview);

        if !self.open.get_untracked() {
            if !self.is_on_board() || changed && asking {
                self.show();
            }
            // The second click of a double click must not answer the next request.
            if changed && was_asking {
                self.note(ClickGuard::changed);
            }
        } else if was_asking && !asking && (self.is_on_board() || self.answered.get_untracked()) {
            self.close();
        } else if let Some(form) = reopened {
            // A switch's own effect comes back this way, and must not hold up the next switch.
            let has_other_client = self.form.with_untracked(|old| old.client != form.client);
            self.form.set(form);
            if changed || has_other_client {
                self.note(ClickGuard::changed);
            }
        }
    }
}

/// Tells a click guard something, with the time, and has its buttons look again in half a second.
pub(super) fn note(click_guard: Signal<ClickGuard>, news: impl FnOnce(&mut ClickGuard, f64)) {
    click_guard.update(|click_guard| news(click_guard, clock()));
    spawn_local(async move {
        // A browser may round its clock down, so this waits a little longer.
        TimeoutFuture::new(STEADY_MS + 20).await;
        if click_guard.is_alive() {
            click_guard.update(|_| {});
        }
    });
}

/// Milliseconds on the document's monotonic clock.
pub(super) fn clock() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}
