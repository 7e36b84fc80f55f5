//! What is always allowed, and forgetting it.

use inkgate_access::Subject;
use inkgate_protocol::popup::{FromPopup, RememberedView};
use sycamore::prelude::*;
use sycamore::web::tags::{div, h3, li, section, strong, ul};

use super::controls::{button, foreign, hint, keyed, when};
use super::permissions::notice;
use super::popup::Popup;
use crate::wording;

pub(super) fn view(popup: Popup) -> View {
    let unstored = when(
        move || popup.overview.with(|overview| overview.is_memory_unstored),
        || {
            notice(
                "The browser could not store your latest change to what is remembered, and Inkgate \
                 keeps trying. If the disk is full, free some space before you close the browser.",
            )
        },
    );
    (unstored, list(popup)).into()
}

fn list(popup: Popup) -> View {
    keyed(
        move || popup.overview.with(|overview| overview.remembered.clone()),
        move |choices| {
            let title = format!("Remembered: {}", wording::count(choices.len(), "choice"));
            let entries: Vec<_> = choices.into_iter().rev().map(|it| entry(popup, it)).collect();
            (!entries.is_empty()).then(|| {
                let list = ul().class("consent-list").children(entries);
                View::from(section().children((h3().children(title), list)))
            })
        },
    )
}

fn entry(popup: Popup, remembered: RememberedView) -> View {
    let RememberedView { identity, subject, place, choice, is_stopped } = remembered;
    let name = format!("Forget {} on {place}", identity.name);
    let place = match subject {
        Subject::Site(_) | Subject::Pages(_) => View::from((" on ", foreign(place))),
        Subject::Project(_) => (" on the project “", foreign(place), "”").into(),
    };
    let state = if is_stopped { "Paused by Stop" } else { "Always allowed" };
    let what = div().children((
        div().children((strong().children(foreign(identity.name.clone())), place)),
        hint(wording::client_kind(&identity.kind)),
        hint(format!("{state}: {}", wording::allowance(&choice))),
    ));
    let forget = button("Forget", move |_| {
        popup.send(FromPopup::Forget { identity: identity.clone(), subject: subject.clone() });
    });
    li().children((what, forget.attr("aria-label", name))).into()
}
