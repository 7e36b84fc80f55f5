//! The popup as a document of its own: under the toolbar button, or in a window about one tab.

use inkgate_access::TabId;
use inkgate_webext::tabs;
use sycamore::prelude::*;
use sycamore::web::tags::main;
use wasm_bindgen_futures::spawn_local;

use super::controls::when;
use super::panel::panel;
use super::popup::Popup;
use crate::PopupKind;

/// Fills `popup.html`. With `?tab=N` it is about that tab, and otherwise about the one in front.
pub fn start_popup() {
    spawn_local(async {
        let (place, tab) = match named_tab() {
            Some(tab) => (PopupKind::Window, Some(tab)),
            None => (PopupKind::Toolbar, tabs::current().await.ok().flatten().map(|tab| tab.id)),
        };
        sycamore::render(move || {
            let popup = Popup::connect(place, None, tab);
            let class = if place == PopupKind::Window {
                "consent consent-window"
            } else {
                "consent consent-toolbar"
            };
            main()
                .class(class)
                .children(when(move || popup.open.get(), move || panel(popup)))
                .into()
        });
    });
}

fn named_tab() -> Option<TabId> {
    let query = window().location().search().ok()?;
    query.strip_prefix("?tab=")?.parse().ok().map(TabId)
}
