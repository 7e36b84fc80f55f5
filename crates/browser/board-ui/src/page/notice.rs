//! A notice that leads to the list of notes.

use sycamore::prelude::*;
use sycamore::web::tags::{div, p};

use crate::widgets::{button, icon_button, icons, keeps_focus, keyed};

/// It shows while there are `words`. Opening the list from it also dismisses it.
pub(super) fn notice(
    words: impl FnMut() -> Option<String> + 'static,
    open_list: impl Fn() + Copy + 'static,
    dismiss: impl Fn() + Copy + 'static,
) -> View {
    let show = move || {
        batch(|| {
            open_list();
            dismiss();
        });
    };
    let panel = move |words: String| {
        View::from(keeps_focus(div().class("panel toast")).children((
            p().children(words),
            button("Show notes", show),
            icon_button("Dismiss", icons::CLOSE, dismiss),
        )))
    };
    div().attr("role", "status").children(keyed(words, move |words| words.map(panel))).into()
}
