//! The questions that wait in other tabs.

use inkgate_protocol::popup::{FromPopup, Waiting};
use sycamore::prelude::*;
use sycamore::web::tags::{div, h3, li, section, strong, ul};

use super::controls::{button, foreign, keyed};
use super::popup::Popup;

pub(super) fn view(popup: Popup) -> View {
    let entry = move |Waiting { tab, title, client_name }| -> View {
        let name = format!("Show the question of {client_name}");
        let what = div().children((
            strong().children(foreign(client_name)),
            div().class("muted consent-line").children(foreign(title)),
        ));
        let show = button("Show", move |_| {
            popup.send(FromPopup::Show { tab });
            popup.close();
        });
        li().class("consent-waiting").children((what, show.attr("aria-label", name))).into()
    };
    keyed(
        move || popup.overview.with(|overview| overview.waiting.clone()),
        move |waiting| {
            let entries: Vec<_> = waiting.into_iter().map(entry).collect();
            (!entries.is_empty()).then(|| {
                let (title, list) = ("Waiting for you in another tab", ul().class("consent-list"));
                View::from(section().children((h3().children(title), list.children(entries))))
            })
        },
    )
}
