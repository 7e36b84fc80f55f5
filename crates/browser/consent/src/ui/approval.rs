//! The questions about one call: of a site's tool that is set to ask, or of steps on the page.

use inkgate_access::ClientId;
use inkgate_protocol::CallId;
use inkgate_protocol::popup::{CallStage, Decision, FromPopup, PageToolView, StepView};
use sycamore::prelude::*;
use sycamore::web::tags::{HtmlButton, code, dd, div, dl, dt, h2, h3, li, ol, pre, strong};

use super::controls::{footer, foreign, hint};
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
    let facts = (
        dt().children("Tool"),
        dd().children((code().children(tool.name), hint(foreign(tool.description)))),
        dt().children("Site"),
        dd().children(tool.origin),
    );
    let input = pre().attr("tabindex", "0").children(wording::arguments(arguments));
    let details = (h3().children("With this input"), input).into();
    let body = body(popup, "Run this site's tool?", client, stage, facts.into(), details);
    (body, buttons(popup, call, stage, true)).into()
}

pub(super) fn steps(
    popup: Popup,
    call: CallId,
    client: &ClientId,
    steps: Vec<StepView>,
    stage: CallStage,
    can_stop_asking: bool,
) -> View {
    let step = |StepView { action, element, text }| {
        let text = text.map(|text| View::from(pre().children(wording::plain(&text))));
        let words = (strong().children(action), " ", foreign(wording::plain(&element)));
        View::from(li().children((View::from(words), View::from(text))))
    };
    let steps: Vec<_> = steps.into_iter().map(step).collect();
    let title = if steps.len() == 1 { "Allow this step?" } else { "Allow these steps?" };
    let details = (
        ol().class("consent-steps").children(steps),
        hint("Each element is outlined on the page."),
    );
    let body = body(popup, title, client, stage, View::default(), details.into());
    (body, buttons(popup, call, stage, can_stop_asking)).into()
}

fn body(
    popup: Popup,
    question: &'static str,
    client: &ClientId,
    stage: CallStage,
    facts: View,
    details: View,
) -> View {
    let (name, kind) = client_words(popup, client);
    let (title, late) = match stage {
        CallStage::Awaited => (question, None),
        CallStage::Abandoned => (
            question,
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
    let who = (dt().children("Who"), dd().children((foreign(name), hint(kind))));
    let parts = (
        div().class("consent-introduction").children((h2().children(title), tab_line(popup))),
        View::from(late),
        dl().class("consent-facts").children((View::from(who), facts)),
        div().class("consent-introduction").children(details),
    );
    div().class("consent-body").children(parts).into()
}

fn buttons(popup: Popup, call: CallId, stage: CallStage, can_stop_asking: bool) -> View {
    if stage == CallStage::Approved {
        let done = popup.refuse_button("OK", move || Some(FromPopup::Dismiss { call }));
        return footer((refusal(popup, call, "Take it back"), done.class("primary")));
    }
    let always = can_stop_asking.then(|| {
        let decision = move || Some(Decision::StopAsking { call });
        View::from(
            popup.answer_button("Allow, and don't ask again", decision).class("consent-wide"),
        )
    });
    footer((
        View::from(always),
        refusal(popup, call, "Deny"),
        consent(popup, call, "Allow this call"),
    ))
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
