//! Short messages at the foot of the board.

use gloo_timers::callback::Timeout;
use inkgate_consent::keyed;
use sycamore::prelude::*;
use sycamore::web::tags::{div, p};

use super::button::icon_button;
use super::focus::keeps_focus;
use super::icons;

const SHOWN_MS: u32 = 4_000;

/// The message that is shown, if one is.
#[derive(Clone, Copy)]
pub(crate) struct Toasts {
    shown: Signal<Option<Toast>>,
}

#[derive(Clone, PartialEq)]
struct Toast {
    text: String,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Brief,
    Lasting,
    Warning,
    Refusal,
}

impl Toasts {
    pub(crate) fn new() -> Self {
        Self { shown: create_signal(None) }
    }

    /// Says that something worked. It goes by itself.
    pub(crate) fn show(self, text: impl Into<String>) {
        self.shown.set(Some(Toast { text: text.into(), kind: Kind::Brief }));
    }

    /// Says how long work ended. It stays until the person dismisses it.
    pub(crate) fn inform(self, text: impl Into<String>) {
        self.shown.set(Some(Toast { text: text.into(), kind: Kind::Lasting }));
    }

    /// Says that something did not work, or not wholly. It stays until the person dismisses it.
    pub(crate) fn warn(self, text: impl Into<String>) {
        self.shown.set(Some(Toast { text: text.into(), kind: Kind::Warning }));
    }

    /// Says why an edit was not made. It stays until one is, or the person dismisses it.
    pub(crate) fn refuse(self, text: impl Into<String>) {
        self.shown.set(Some(Toast { text: text.into(), kind: Kind::Refusal }));
    }

    /// Follows an edit that was made.
    pub(crate) fn clear_refusal(self) {
        if self.shown.with_untracked(|it| it.as_ref().is_some_and(|it| it.kind == Kind::Refusal)) {
            self.clear();
        }
    }

    pub(crate) fn clear(self) {
        self.shown.set(None);
    }

    /// Where the message is shown.
    pub(crate) fn view(self) -> View {
        let show = move |Toast { text, kind }| {
            let dismiss = move || self.clear();
            let timer = (kind == Kind::Brief).then(|| Timeout::new(SHOWN_MS, dismiss));
            let button =
                timer.is_none().then(|| icon_button("Dismiss", icons::CLOSE, dismiss).into());
            on_cleanup(move || drop(timer));
            let class = match kind {
                Kind::Warning | Kind::Refusal => "panel toast warning",
                Kind::Brief | Kind::Lasting => "panel toast",
            };
            View::from(keeps_focus(div().class(class)).children((p().children(text), button)))
        };
        let toast = keyed(move || self.shown.get_clone(), move |toast| toast.map(show));
        div().attr("role", "status").children(toast).into()
    }
}
