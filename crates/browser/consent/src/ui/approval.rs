//! The question about one call of a site's tool that is set to ask.

use inkgate_access::ClientId;
use inkgate_protocol::CallId;
use inkgate_protocol::popup::{CallStage, Decision, FromPopup, PageToolView};
use sycamore::prelude::*;
use sycamore::web::tags::{HtmlButton, code, dd, div, dl, dt, h2, h3, pre};

use super::controls::{foreign, hint};
use super::permissions::{notice, tab_line};
use super::popup::Popup;
use crate::wording;

pub(super) fn view(
    popup: Popup,
    call: CallId,
    client: &ClientId,
    tool: PageToolView,
    arguments: &str,
    stage: CallStage,
) -> View {
    let (name, kind) = client_words(popup, client);
    let (title, late) = match stage {
        CallStage::Awaited => ("Run this site's tool?", None),
        CallStage::Abandoned => (
            "Run this site's tool?",
            Some(
                " has stopped waiting. If you allow this call, it runs only when it is sent again.",
            ),
        ),
        CallStage::Approved => (
            "Allowed, but nothing has run yet",
            Some(
                " had stopped waiting. Tell it to try again: the same call then runs with no question.",
            ),
        ),
    };
    let late = late.map(|words| notice((foreign(name.clone()), words)));
    let facts = dl().class("consent-facts").children((
        dt().children("Who"),
        dd().children((foreign(name), hint(kind))),
        dt().children("Tool"),
        dd().children((code().children(tool.name), hint(foreign(tool.description)))),
        dt().children("Site"),
        dd().children(tool.origin),
    ));
    let question = (h2().children(title), tab_line(popup));
    let input = pre().attr("tabindex", "0").children(wording::arguments(arguments));
    let body = div().class("consent-body").children((
        div().class("consent-introduction").children(question),
        View::from(late),
        facts,
        div().class("consent-introduction").children((h3().children("With this input"), input)),
    ));
    let buttons = if stage == CallStage::Approved {
        let done = popup.refuse_button("OK", move || Some(FromPopup::Dismiss { call }));
        footer((refusal(popup, call, "Take it back"), done.class("primary")))
    } else {
        let always = move || Some(Decision::StopAsking { call });
        let always = popup.answer_button("Allow, and don't ask again", always);
        footer((
            always.class("consent-wide"),
            refusal(popup, call, "Deny"),
            consent(popup, call, "Allow this call"),
        ))
    };
    (body, buttons).into()
}

/// A client's name, and what the system vouches for.
pub(super) fn client_words(popup: Popup, client: &ClientId) -> (String, String) {
    popup.overview.with(|overview| {
        let client = overview.clients.iter().find(|each| each.id == *client);
        client.map(|it| (it.name.clone(), wording::client_kind(&it.kind))).unwrap_or_default()
    })
}

/// The buttons that say no and yes to a call or a proposal.
pub(super) fn answers(popup: Popup, call: CallId, no: &'static str, yes: &'static str) -> View {
    footer((refusal(popup, call, no), consent(popup, call, yes)))
}

fn refusal(popup: Popup, call: CallId, name: &'static str) -> HtmlButton {
    popup.refuse_button(name, move || {
        Some(FromPopup::Decide(Decision::Approve { call, yes: false }))
    })
}

fn consent(popup: Popup, call: CallId, name: &'static str) -> HtmlButton {
    popup.answer_button(name, move || Some(Decision::Approve { call, yes: true })).class("primary")
}

fn footer(buttons: impl Into<View>) -> View {
    div().class("consent-footer").children(div().class("consent-buttons").children(buttons)).into()
}
