//! Whether the connection works, and what is remembered.

use inkgate_protocol::popup::{ClientKind, FromPopup, Overview};
use sycamore::prelude::*;
use sycamore::web::tags::{a, code, dd, details, div, dl, dt, h3, p, section, strong, summary};

use super::controls::{button, keyed, time_of_day, when};
use super::popup::Popup;
use crate::activity::failure;

pub(super) fn view(popup: Popup) -> View {
    // None of these proves the next, so each has a line of its own.
    let fact = |name: &'static str, words: fn(&Overview) -> String| {
        (dt().children(name), dd().children(move || popup.overview.with(words)))
    };
    let facts =
        (fact("Tools", registered), fact("Connected", connected), fact("Last call", last_call));
    let facts = dl().class("consent-facts muted").children(facts);
    let status = section().children((
        h3().children("Status"),
        facts,
        taken(popup),
        host(popup),
        guide(popup),
    ));
    status.into()
}

fn registered(overview: &Overview) -> String {
    let counts = overview.tab.as_ref().map_or((0, 0), |tab| (tab.registered, tab.tools.len()));
    match counts {
        (0, 0) => "None in this page".to_owned(),
        (ours, 0) => format!("{ours} of Inkgate's registered in this page"),
        (0, theirs) => format!("{theirs} of the site's registered"),
        (ours, theirs) => format!("{ours} of Inkgate's and {theirs} of the site's registered"),
    }
}

fn connected(overview: &Overview) -> String {
    let outside = overview.clients.iter().filter(|client| client.kind != ClientKind::Page);
    let names: Vec<_> = outside.map(|client| &*client.name).collect();
    if names.is_empty() { "No AI program or extension".to_owned() } else { names.join(", ") }
}

fn last_call(overview: &Overview) -> String {
    let calls =
        overview.clients.iter().filter_map(|client| Some((client, client.last_call.as_ref()?)));
    let Some((client, call)) = calls.max_by_key(|(_, call)| call.at) else {
        return "None yet".to_owned();
    };
    let outcome = call.error.map_or("worked".to_owned(), |code| failure(code).to_lowercase());
    format!("{} by {} at {}, {outcome}", call.tool, client.name, time_of_day(call.at))
}

fn taken(popup: Popup) -> View {
    keyed(
        move || popup.tab(|tab| tab.taken.join(", ")),
        |names| {
            (!names.is_empty()).then(|| {
                let words = (
                    "This page already has ",
                    code().children(names),
                    ", which Inkgate left alone.",
                );
                View::from(p().class("consent-notice").children(words))
            })
        },
    )
}

/// With the helper in place and nobody connected, what is left to do lies in the AI tool.
fn guide(popup: Popup) -> View {
    let is_alone = |overview: &Overview| {
        overview.host_error.is_none()
            && overview.clients.iter().all(|it| it.kind == ClientKind::Page)
    };
    when(
        move || popup.overview.with(is_alone),
        || a().href("welcome.html#connect").target("_blank").children("Connect an AI tool"),
    )
}

fn host(popup: Popup) -> View {
    let advice = move |error: String| {
        let steps = (
            "Programs such as Claude, Cursor and VS Code reach Inkgate through its helper. Run ",
            code().children("inkgate setup"),
            " in a terminal to add it, or ",
            code().children("inkgate doctor"),
            " if you have. Drawing works without it.",
        );
        let reason =
            details().class("muted").children((summary().children("What the browser said"), error));
        let again = button("Look again", move |_| popup.send(FromPopup::FindHost));
        let title = strong().children("To connect an AI program");
        View::from(div().class("consent-advice").children((
            title,
            p().children(steps),
            reason,
            again,
        )))
    };
    keyed(
        move || popup.overview.with(|overview| overview.host_error.clone()),
        move |error| error.map(advice),
    )
}
