//! Short messages at the foot of the board.

use gloo_timers::callback::Timeout;
use sycamore::prelude::*;
use sycamore::web::tags::{div, p};

use super::{icon_button, icons, keeps_focus, keyed};
use crate::ui::Studio;

const SHOWN_MS: u32 = 4_000;

/// The message that is shown.
#[derive(Clone, PartialEq)]
pub(crate) struct Toast {
    text: String,
    is_warning: bool,
}

impl Studio {
    /// Says that something worked. It goes by itself.
    pub(crate) fn toast(self, text: impl Into<String>) {
        self.toast.set(Some(Toast { text: text.into(), is_warning: false }));
    }

    /// Says that something did not work, or not wholly. It stays until the person dismisses it.
    pub(crate) fn warn(self, text: impl Into<String>) {
        self.toast.set(Some(Toast { text: text.into(), is_warning: true }));
    }
}

/// Where the message is shown.
pub(crate) fn toasts(studio: Studio) -> View {
    let show = move |Toast { text, is_warning }| {
        let dismiss = move || studio.toast.set(None);
        let timer = (!is_warning).then(|| Timeout::new(SHOWN_MS, dismiss));
        on_cleanup(move || drop(timer));
        let button = is_warning.then(|| icon_button("Dismiss", icons::CLOSE, dismiss).into());
        let class = if is_warning { "panel toast warning" } else { "panel toast" };
        View::from(keeps_focus(div().class(class)).children((p().children(text), button)))
    };
    let toast = keyed(move || studio.toast.get_clone(), move |toast| toast.map(show));
    div().attr("role", "status").children(toast).into()
}
