//! The popup itself: a header, a body that scrolls, and buttons that stay in view.

use inkgate_protocol::popup::{FromPopup, Overview, Prompt};
use sycamore::prelude::*;
use sycamore::web::tags::{div, h1};

use super::controls::{button, icon, keyed, when};
use super::popup::Popup;
use super::{
    activity, approval, grants, notes, permissions, proposal, remembered, site, status, waiting,
};

pub(super) const CROSS: &str = "M6 6l12 12M18 6L6 18";

/// The name of the popup on a board, and of the button that opens it.
pub(super) const TITLE: &str = "AI and automation";

pub(super) fn panel(popup: Popup) -> View {
    let shows_activity = create_signal(false);
    // A request for access has its form follow the overview, and is not built again.
    let screen = move || match popup.overview.with(|overview| overview.prompt.clone()) {
        Some(Prompt::Access(_)) => (None, false),
        None => (None, shows_activity.get()),
        question => (question, false),
    };
    let content = keyed(screen, move |screen| match screen {
        (Some(Prompt::Call { call, client, tool, arguments, stage }), _) => {
            approval::view(popup, call, &client, tool, &arguments, stage)
        }
        (Some(Prompt::Steps { call, client, steps, stage, can_stop_asking }), _) => {
            approval::steps(popup, call, &client, steps, stage, can_stop_asking)
        }
        (Some(Prompt::Notes(readers)), _) => notes::question(popup, &readers),
        (Some(Prompt::Proposal(proposed)), _) => proposal::view(popup, proposed),
        (_, true) => activity::view(popup),
        (_, false) => access(popup),
    });
    (header(popup, shows_activity), content).into()
}

fn header(popup: Popup, shows_activity: Signal<bool>) -> View {
    let toggle = move || {
        button("Activity", move |_| shows_activity.set(!shows_activity.get()))
            .class("quiet")
            .attr("aria-pressed", move || shows_activity.get().to_string())
    };
    let (title, action) = if popup.is_on_board() {
        let close = button("", move |_| popup.dismiss()).class("icon").attr("aria-label", "Close");
        (TITLE, close.children(icon(CROSS)))
    } else {
        let any_grant = move || popup.overview.with(|overview| !overview.grants.is_empty());
        let stop = button("Stop all AI access", move |_| popup.send(FromPopup::StopAll));
        ("Inkgate", stop.class(move || if any_grant() { "danger" } else { "quiet" }))
    };
    div()
        .class("consent-header")
        .children((h1().children(title), when(move || !popup.is_asking(), toggle), action))
        .into()
}

fn access(popup: Popup) -> View {
    let has_form = move || popup.overview.with(has_something_to_grant);
    let is_home = move || !popup.is_on_board() && !popup.is_asking();
    // At home the form lies under other things, and Allow must not show without it.
    let form = move |is_home: bool| -> View {
        let form = permissions::view(popup);
        match is_home {
            true => {
                div().class("consent-inset").children((form, permissions::footer(popup))).into()
            }
            false => form,
        }
    };
    let body = div().class("consent-body").children((
        when(move || !popup.is_asking(), move || waiting::view(popup)),
        when(is_home, move || (site::view(popup), grants::view(popup), remembered::view(popup))),
        when(has_form, move || keyed(is_home, form)),
        when(move || popup.is_on_board() && !popup.is_asking(), move || remembered::view(popup)),
        when(move || !popup.is_asking(), move || status::view(popup)),
    ));
    (body, when(move || has_form() && !is_home(), move || permissions::footer(popup))).into()
}

fn has_something_to_grant(overview: &Overview) -> bool {
    let offers = overview.tab.as_ref().is_some_and(|tab| tab.board || tab.origin.is_some());
    overview.prompt.is_some() || offers && !overview.clients.is_empty()
}
