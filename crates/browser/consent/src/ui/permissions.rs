//! The permission form: who may do what, and for how long.

use inkgate_access::{CellAccess, ClientId, Lifetime, Permissions};
use inkgate_protocol::popup::{ClientKind, FromPopup, Prompt};
use sycamore::prelude::*;
use sycamore::web::tags::{blockquote, div, fieldset, h2, legend, p, section, span};
use web_sys::Event;

use super::controls::{button, foreign, hint, keyed, menu, row, tick, when};
use super::popup::Popup;
use super::site_tools;
use crate::{Checkbox, PermissionForm, wording};

const LIFETIMES: [Lifetime; 5] = [
    Lifetime::Minutes(5),
    Lifetime::Minutes(30),
    Lifetime::Minutes(2 * 60),
    Lifetime::Minutes(8 * 60),
    Lifetime::Tab,
];

pub(super) fn view(popup: Popup) -> View {
    let parts = (
        introduction(popup),
        clients(popup),
        reason(popup),
        keyed(move || asked(popup), move |asked| choices(popup, asked)),
    );
    section().class("consent-form").children(parts).into()
}

/// What a request has ticked: the board's checkboxes, and whether any of the site's tools.
fn asked(popup: Popup) -> (Permissions, bool) {
    popup.overview.with(|overview| match &overview.prompt {
        Some(Prompt::Access { choice, .. }) => (choice.permissions, !choice.tools.is_empty()),
        _ => Default::default(),
    })
}

/// What was asked for comes first, so that it is read before Allow with no scrolling.
fn choices(popup: Popup, (asked, asks_for_tools): (Permissions, bool)) -> View {
    let group = move |title: &'static str, is_asked: bool| {
        let offered = move || {
            let boxes = Checkbox::ALL.into_iter().filter(|it| it.is_in(asked) == is_asked);
            boxes.filter(|it| popup.tab(|tab| tab.board) && is_offered(popup, *it)).collect()
        };
        keyed(offered, move |boxes: Vec<_>| {
            let rows: Vec<_> = boxes.into_iter().map(|it| checkbox_row(popup, it)).collect();
            (!rows.is_empty())
                .then(|| View::from(fieldset().children((legend().children(title), rows))))
        })
    };
    let no_page = when(
        move || asked.page_read && popup.tab(|tab| tab.origin.is_none()),
        || {
            p().class("consent-notice").children(
                "It also asks to see a web page. For that, go to the page, choose “Draw on this \
                 page” under Inkgate's toolbar button, and have it ask again.",
            )
        },
    );
    let is_request = !asked.is_empty() || asks_for_tools;
    let tools =
        |is_asked| View::from((asks_for_tools == is_asked).then(|| site_tools::view(popup)));
    let others = group(if is_request { "Other choices" } else { "On this board" }, false);
    (group("It asks to", true), no_page, tools(true), last_time(popup), others, tools(false)).into()
}

/// The client that is asking, and its reason.
fn request(popup: Popup) -> Option<(ClientId, Option<String>)> {
    popup.overview.with(|overview| match &overview.prompt {
        Some(Prompt::Access { client, reason, .. }) => Some((client.clone(), reason.clone())),
        _ => None,
    })
}

fn introduction(popup: Popup) -> View {
    let words = move |asking: bool| -> View {
        if asking {
            return (h2().children("Allow AI access to this tab?"), tab_line(popup)).into();
        }
        let heading =
            h2().class(popup.is_on_board().then_some("visually-hidden")).children("Give access");
        let promise = hint("An AI can see and change only what you tick here, until you stop it.");
        (heading, promise).into()
    };
    div().class("consent-introduction").children(keyed(move || popup.is_asking(), words)).into()
}

fn reason(popup: Popup) -> View {
    keyed(
        move || request(popup).and_then(|(_, reason)| reason),
        |reason| reason.map(|reason| View::from(blockquote().children(foreign(reason)))),
    )
}

/// Names the tab, since the popup may be in another window.
pub(super) fn tab_line(popup: Popup) -> View {
    keyed(
        move || popup.tab(|tab| (wording::site(tab), wording::title(tab))),
        |(site, title)| {
            let title = (!title.is_empty()).then(|| View::from((" · ", foreign(title))));
            div().class("muted consent-line").children((site, View::from(title)))
        },
    )
}

/// A radio button for each client. A request is about its own client alone.
fn clients(popup: Popup) -> View {
    let offered = move || {
        let asking = request(popup).map(|(client, _)| client);
        popup.overview.with(|overview| {
            let clients = overview.clients.iter();
            clients
                .filter(|client| asking.as_ref().is_none_or(|asking| *asking == client.id))
                .map(|client| (client.id.clone(), client.name.clone(), client.kind.clone()))
                .collect::<Vec<_>>()
        })
    };
    let rows = move |clients: Vec<_>| {
        clients
            .into_iter()
            .map(|(id, name, kind)| client_row(popup, id, name, kind))
            .collect::<Vec<_>>()
    };
    fieldset().children((legend().children("Who"), keyed(offered, rows))).into()
}

fn client_row(popup: Popup, id: ClientId, name: String, kind: ClientKind) -> View {
    let client = create_signal(PermissionForm { client: Some(id), ..PermissionForm::default() });
    let chosen = move || popup.form.with(|form| client.with(|this| this.client == form.client));
    let choose = move |_, _: &Event| {
        if let Some(id) = client.get_clone().client {
            popup.form.set(popup.overview.with(|overview| PermissionForm::about(&id, overview)));
        }
    };
    let holds =
        move || popup.overview.with(|overview| client.with(|this| this.grant(overview).is_some()));
    let badge = when(holds, || span().class("consent-badge").children("Has access"));
    let radio = tick("radio", chosen, choose).name("client");
    row(radio, foreign(name), move || wording::client_kind(&kind), badge)
}

fn last_time(popup: Popup) -> View {
    let offer = move || {
        popup.read(|form, overview| {
            let again = form.as_last_time(overview)?;
            let kind = &form.client(overview)?.kind;
            Some((wording::summary(&again.choice, overview.tab.as_ref()?, kind), again))
        })
    };
    keyed(offer, move |offer| {
        offer.map(|(summary, again)| {
            let decision = move || popup.overview.with(|overview| again.decision(overview));
            let allow = popup.answer_button("Allow as last time", decision);
            View::from(div().class("consent-again").children((hint(summary), allow)))
        })
    })
}

fn is_offered(popup: Popup, checkbox: Checkbox) -> bool {
    popup.read(|form, overview| {
        let chosen = form.client(overview).zip(overview.tab.as_ref());
        chosen.is_none_or(|(client, tab)| checkbox.is_offered(&client.kind, tab))
    })
}

fn checkbox_row(popup: Popup, checkbox: Checkbox) -> View {
    let ticked = move || popup.form.with(|form| checkbox.is_in(form.choice.permissions));
    let control = tick("checkbox", ticked, move |on, _| {
        popup.edit(|choice, tab| checkbox.set(&mut choice.permissions, on, tab));
    });
    let explain = move || popup.tab(|tab| wording::checkbox_hint(checkbox, tab));
    let reach = when(move || checkbox == Checkbox::Cells && ticked(), move || cell_reach(popup));
    row(control, checkbox.name(), explain, reach)
}

fn cell_reach(popup: Popup) -> View {
    keyed(
        move || popup.tab(|tab| tab.selected_cells),
        move |selected| {
            let size =
                selected.map_or("none".to_owned(), |[columns, rows]| format!("{columns} × {rows}"));
            menu(
                "Which cells".to_owned(),
                vec![
                    (CellAccess::All, "All cells".to_owned()),
                    (CellAccess::Selected, format!("Selected ({size})")),
                ],
                move || popup.form.with(|form| form.choice.permissions.cells),
                move |reach| popup.edit(|choice, _| choice.permissions.cells = Some(reach)),
            )
        },
    )
}

/// How long it lasts, what it means for the person's data, and the buttons.
pub(super) fn footer(popup: Popup) -> View {
    let kind = move || {
        popup.read(|form, overview| form.client(overview).map(|client| client.kind.clone()))
    };
    let lifetime = keyed(kind, move |kind| {
        let kind = kind.unwrap_or(ClientKind::Local(None));
        menu(
            "Access ends".to_owned(),
            LIFETIMES.map(|lifetime| (lifetime, wording::lifetime(lifetime, &kind))).into(),
            move || popup.form.with(|form| Some(form.choice.lifetime)),
            move |lifetime| popup.edit(|choice, _| choice.lifetime = lifetime),
        )
    });
    // A request ticks tools that may be scrolled out of view.
    let tools = move || popup.form.with(|form| wording::ticked_tools(&form.choice));
    let parts = (
        keyed(tools, |tools| tools.map(|tools| View::from(p().children(tools)))),
        div().class("consent-lifetime").children(("Access ends", lifetime)),
        hint("What an AI is shown may be processed by its service."),
        buttons(popup),
    );
    div().class("consent-footer").children(parts).into()
}

fn buttons(popup: Popup) -> View {
    let grant =
        move || popup.read(|form, overview| form.grant(overview).map(|grant| grant.id.clone()));
    let stop = keyed(grant, move |grant| {
        grant.map(|grant| {
            let stop = move |_: &Event| popup.send(FromPopup::Stop { grant: grant.clone() });
            View::from(button("Stop AI access", stop).class("danger"))
        })
    });
    let deny = button("Deny", move |_| {
        if let Some((client, _)) = request(popup) {
            popup.send(FromPopup::Deny { client });
        }
        popup.finish();
    });
    let allow =
        popup.answer_button("Allow AI access", move || popup.read(PermissionForm::decision));
    div().class("consent-buttons").children((stop, deny, allow.class("primary"))).into()
}
