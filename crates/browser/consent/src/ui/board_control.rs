//! The popup on a board, with the button that opens it and the mark that shows who has access.

use inkgate_protocol::popup::{FromPopup, GrantView};
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{self, div, span};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use super::controls::{button, foreign, icon, keyed, when};
use super::panel::{TITLE, panel};
use super::popup::Popup;
use super::{notes, visibility};
use crate::{PopupKind, wording};

const SPARK: &str = "M11 4l1.9 5.1L18 11l-5.1 1.9L11 18l-1.9-5.1L4 11l5.1-1.9zM19 16v5M16.5 18.5h5";

/// The board's "AI and automation" button and its popup, which also opens when a client asks.
/// While a grant is live, a mark beside the button says so and offers Stop.
///
/// `ticket` proves a frame to be its tab's board. No ancestor may have an opacity, a transform or a
/// filter, or the browser will not vouch that the popup is visible.
#[component(inline_props)]
pub fn AccessControl(#[prop(!optional)] ticket: Option<String>) -> View {
    // Whatever the ticket says, only a document that is the whole tab is out of a page's reach.
    let whole_tab = window().top().ok().flatten().is_some_and(|top| top == window());
    let popup = Popup::connect(
        if whole_tab { PopupKind::OwnTab } else { PopupKind::WebPage },
        ticket,
        None,
    );
    let opener = create_node_ref();
    let toggle = tags::button()
        .r#ref(opener)
        .class(move || {
            if popup.is_asking() || popup.overview.with(|it| !it.waiting.is_empty()) {
                "quiet consent-opener asking"
            } else {
                "quiet consent-opener"
            }
        })
        .attr("aria-label", TITLE)
        .attr("aria-haspopup", "dialog")
        .attr("aria-expanded", move || popup.open.get().to_string())
        .on(events::click, move |_| if popup.open.get() { popup.dismiss() } else { popup.show() })
        .children((icon(SPARK), span().children(TITLE)));
    let announce =
        move || if popup.is_asking() { "An AI tool is waiting for your answer." } else { "" };
    let announcement = span().class("visually-hidden").attr("role", "status").children(announce);
    let dialog = when(move || popup.open.get(), move || dialog(popup, opener));
    // The board moves this into each of its modal dialogs, outside which nothing takes a click.
    let dialog = div().class("consent-holder").children(dialog);
    div()
        .class("consent-control")
        .children((notes::sender(popup), mark(popup), toggle, dialog, announcement))
        .into()
}

fn mark(popup: Popup) -> View {
    let here = move || -> Vec<GrantView> {
        let tab = popup.tab(|tab| Some(tab.id));
        popup.overview.with(|overview| {
            overview.grants.iter().filter(|grant| Some(grant.tab.id) == tab).cloned().collect()
        })
    };
    let names = move || here().into_iter().map(|grant| grant.client_name).collect::<Vec<_>>();
    keyed(names, move |names| {
        (!names.is_empty()).then(|| {
            let stop = button("Stop", move |_| {
                here()
                    .into_iter()
                    .for_each(|grant| popup.send(FromPopup::Stop { grant: grant.id }));
            });
            let (who, verb) = wording::holders(&names);
            let who = span().class("consent-line").children(foreign(who));
            let words = span().attr("role", "status").children((who, span().children(verb)));
            View::from(div().class("consent-mark").children((words, stop)))
        })
    })
}

/// It is not modal, so that the person can select what to grant while it is open.
fn dialog(popup: Popup, opener: NodeRef) -> View {
    let node = create_node_ref();
    let element = |node: NodeRef| node.try_get()?.dyn_into::<HtmlElement>().ok();
    on_mount(move || {
        let Some(dialog) = element(node) else { return };
        dialog.show_popover().ok();
        // A request must not take the keyboard from someone who is typing.
        if !popup.is_asking() {
            dialog.focus().ok();
        }
        if popup.place == PopupKind::WebPage {
            visibility::watch(popup.click_guard, &dialog);
        }
    });
    let key_down = move |event: KeyboardEvent| {
        // The board's one-key shortcuts do not apply in here.
        event.stop_propagation();
        if event.key() == "Escape" {
            // Or it would also close a modal dialog that the popup is over.
            event.prevent_default();
            element(opener).map(|opener| opener.focus());
            popup.dismiss();
        }
    };
    div()
        .r#ref(node)
        .class("panel consent consent-dialog")
        .attr("popover", "manual")
        .attr("role", "dialog")
        .attr("aria-label", TITLE)
        .attr("tabindex", "-1")
        .on(events::keydown, key_down)
        .children(panel(popup))
        .into()
}
