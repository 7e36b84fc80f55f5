//! What the toolbar offers for the tab in front: a board, and sharing the site's tools.

use inkgate_access::{Origin, Permission};
use inkgate_protocol::popup::FromPopup;
use inkgate_webext::scripting::{self, Obstacle};
use inkgate_webext::{BrowserResult, permissions, runtime, tabs};
use sycamore::prelude::*;
use sycamore::web::tags::{div, h2, section};
use wasm_bindgen_futures::spawn_local;

use super::controls::{button, hint, keyed, row, tick, when};
use super::popup::Popup;
use crate::{PopupKind, wording};

pub(super) fn view(popup: Popup) -> View {
    let is_site = move || origin(popup).is_some();
    let start = move |message: FromPopup| {
        popup.send(message);
        if popup.place == PopupKind::Toolbar {
            popup.close();
        }
    };
    let found = find_obstacle(popup);
    let obstacle = move || match is_site() {
        true => found.get(),
        false => (!popup.tab(|tab| tab.board)).then_some(Obstacle::Browser),
    };
    let draw = button("Draw on this page", move |_| start(FromPopup::DrawOnPage));
    let draw = draw.class("primary").disabled(move || !is_site() || obstacle().is_some());
    let open = button("Open a board", move |_| start(FromPopup::OpenBoard));
    let parts = (
        h2().class("visually-hidden").children("This tab"),
        div().class("consent-start").children((draw, open)),
        keyed(obstacle, |obstacle| obstacle.map(explain)),
        when(is_site, move || (share(popup), keep_board(popup), pictures(popup))),
    );
    section().children(parts).into()
}

fn find_obstacle(popup: Popup) -> Signal<Option<Obstacle>> {
    let found = create_signal(None);
    let site = create_selector(move || popup.tab(|tab| tab.origin.as_ref().map(|_| tab.id)));
    create_effect(move || {
        let Some(tab) = site.get() else { return };
        spawn_local(async move {
            let obstacle = scripting::obstacle(tab).await;
            if found.is_alive() {
                found.set(obstacle);
            }
        });
    });
    found
}

fn explain(obstacle: Obstacle) -> View {
    let cause = match obstacle {
        Obstacle::Browser => "The browser lets no extension draw on this page.",
        Obstacle::Pdf => "No extension can draw on the browser's PDF viewer.",
        Obstacle::Sandbox => "This site has sandboxed the page, so no board can run on it.",
    };
    hint(format!("{cause} “Open a board” opens one in a new tab."))
}

fn origin(popup: Popup) -> Option<Origin> {
    popup.tab(|tab| tab.origin.as_deref().map(|origin| Origin(origin.into())))
}

pub(super) fn share(popup: Popup) -> View {
    let shared = create_selector(move || popup.tab(|tab| tab.shared));
    let refusals = create_signal(());
    let checked = move || {
        refusals.track();
        shared.get()
    };
    let checkbox = tick("checkbox", checked, move |on, _| {
        // The browser's own prompt may close this popup, so the wish is sent first.
        popup.send(FromPopup::Share { on });
        let Some(request) = origin(popup).filter(|_| on).as_ref().map(permissions::request) else {
            return;
        };
        spawn_local(async move {
            if !request.await.unwrap_or(false) {
                popup.send(FromPopup::Share { on: false });
                if refusals.is_alive() {
                    refusals.set(());
                }
            }
        });
    });
    let found = move || popup.tab(|tab| tab.tools.len());
    let explain = move || match (shared.get(), found()) {
        (false, _) => Permission::PageTools.hint().to_owned(),
        (true, 0) => "None found. A page offers its tools as it loads.".to_owned(),
        (true, found) => {
            format!("{} found. Each is off until you allow it.", wording::count(found, "tool"))
        }
    };
    let reload = move || {
        button("Reload page", move |_| {
            if let Some(tab) = popup.tab(|tab| Some(tab.id)) {
                spawn_local(async move { drop(tabs::reload(tab).await) });
            }
        })
    };
    row(
        checkbox,
        "Share this site's tools",
        explain,
        when(move || shared.get() && found() == 0, reload),
    )
}

/// Firefox takes away the toolbar button's access to a tab when it reloads, and the board with it.
fn keep_board(popup: Popup) -> View {
    let Some(origin) = origin(popup).filter(|_| runtime::is_firefox()) else {
        return View::default();
    };
    let site = origin.clone();
    offer_access(
        async move { permissions::holds(&site).await },
        move || permissions::request(&origin),
        move || popup.tab(|tab| tab.board && !tab.shared),
        "Keep the board",
        "To bring the board back by itself after a reload, Inkgate needs access to this site.",
    )
}

/// The toolbar button's access to a tab covers pictures of it, but only for a while.
fn pictures(popup: Popup) -> View {
    let is_wanted = move || {
        let sees_page = popup
            .overview
            .with(|it| it.grants.iter().any(|grant| grant.choice.permissions.page_read));
        sees_page || popup.tab(|tab| tab.board)
    };
    offer_access(
        permissions::holds_all_sites(),
        permissions::request_all_sites,
        is_wanted,
        "Allow on all sites",
        "Notes and AI tools get pictures of a tab only after you open this popup there. To skip that step:",
    )
}

/// Offers to ask the browser for an access, while that is wanted and not held.
fn offer_access<Request: Future<Output = BrowserResult<bool>> + 'static>(
    holds: impl Future<Output = BrowserResult<bool>> + 'static,
    request: impl Fn() -> Request + Clone + 'static,
    is_wanted: impl Fn() -> bool + 'static,
    name: &'static str,
    why: &'static str,
) -> View {
    let held = create_signal(true);
    let note = move |answer: Result<bool, _>| {
        if held.is_alive() {
            held.set(answer.unwrap_or(false));
        }
    };
    spawn_local(async move { note(holds.await) });
    let offer = move || {
        let request = request.clone();
        let ask = button(name, move |_| {
            let answer = request();
            spawn_local(async move { note(answer.await) });
        });
        div().class("consent-again").children((hint(why), ask))
    };
    when(move || !held.get() && is_wanted(), offer)
}
