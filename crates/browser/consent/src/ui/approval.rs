//! The question about one call of a site's tool that is set to ask.

use inkgate_access::ClientId;
use inkgate_protocol::CallId;
use inkgate_protocol::popup::{Decision, FromPopup, PageToolView};
use sycamore::prelude::*;
use sycamore::web::tags::{code, dd, div, dl, dt, h2, h3, pre};

use super::controls::{button, foreign, hint};
use super::permissions::tab_line;
use super::popup::Popup;
use crate::wording;

pub(super) fn view(
    popup: Popup,
    call: CallId,
    client: &ClientId,
    tool: PageToolView,
    arguments: &str,
) -> View {
    let (name, kind) = client_words(popup, client);
    let facts = dl().class("consent-facts").children((
        dt().children("Who"),
        dd().children((foreign(name), hint(kind))),
        dt().children("Tool"),
        dd().children((code().children(tool.name), hint(foreign(tool.description)))),
        dt().children("Site"),
        dd().children(tool.origin),
    ));
    let question = (h2().children("Run this site's tool?"), tab_line(popup));
    let input = pre().attr("tabindex", "0").children(wording::arguments(arguments));
    let body = div().class("consent-body").children((
        div().class("consent-introduction").children(question),
        facts,
        div().class("consent-introduction").children((h3().children("With this input"), input)),
    ));
    (body, answers(popup, call, "Deny", "Allow this call")).into()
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
    // A refusal gives nothing away, so it needs no trusted click.
    let refuse = button(no, move |_| {
        popup.send(FromPopup::Decide(Decision::Approve { call, yes: false }));
        popup.finish();
    });
    let approve = popup.answer_button(yes, move || Some(Decision::Approve { call, yes: true }));
    let buttons = div().class("consent-buttons").children((refuse, approve.class("primary")));
    div().class("consent-footer").children(buttons).into()
}
