//! The permission form: who may do what, and for how long.

use inkgate_access::{ClientId, Lifetime, Permission};
use inkgate_form::{Group, PermissionForm};
use inkgate_protocol::popup::{AccessPrompt, ClientKind, ClientView, FromPopup, RecentProject};
use sycamore::prelude::*;
use sycamore::web::tags::{blockquote, div, fieldset, h2, legend, p, section, span};
use web_sys::Event;

use super::controls::{button, day, foreign, hint, keyed, menu, row, tick, time_of_day, when};
use super::popup::Popup;
use super::rows::Rows;
use super::{fence, notes, site};
use crate::wording;

const LIFETIMES: [Lifetime; 5] = [
    Lifetime::Minutes(5),
    Lifetime::Minutes(30),
    Lifetime::Minutes(2 * 60),
    Lifetime::Minutes(8 * 60),
    Lifetime::Tab,
];

pub(super) fn view(popup: Popup) -> View {
    let rows = Rows::new(popup);
    let asked = move || request(popup, |request| request.asked.clone());
    let parts = (
        introduction(popup),
        clients(popup),
        reason(popup),
        recent_projects(popup),
        keyed(move || (asked(), is_sending(popup)), move |(asked, _)| choices(popup, rows, &asked)),
    );
    section().class("consent-form").children(parts).into()
}

/// Reads the form that is put to the person, or gives the default if there is none.
fn request<T: Default>(popup: Popup, read: impl FnOnce(&AccessPrompt) -> T) -> T {
    popup.overview.with(|overview| overview.request().map(read).unwrap_or_default())
}

/// Whether Allow also sends notes, in which case the person may choose another client.
fn is_sending(popup: Popup) -> bool {
    popup.overview.with(|overview| overview.offer.is_some())
}

/// What was asked for comes first, so that it is read before Allow with no scrolling.
fn choices(popup: Popup, rows: Rows, asked: &[Permission]) -> View {
    let (asks_to_see, asks_for_tools) =
        (asked.iter().any(|it| it.is_of_page()), asked.contains(&Permission::PageTools));
    let no_page = when(
        move || asks_to_see && popup.tab(|tab| tab.origin.is_none()),
        || {
            notice(
                "It asks for a web page. Go to that page and press Inkgate's toolbar button, which \
                 lets Inkgate in there.",
            )
        },
    );
    let tools = |is_asked: bool| {
        let list = || rows.fieldset(Group::Tools, Permission::PageTools.label());
        View::from(
            (asks_for_tools == is_asked).then(|| View::from((sharing(popup, is_asked), list()))),
        )
    };
    let with_fence =
        |group, title| View::from((rows.fieldset(group, title), fence::view(popup, group)));
    let others = if asked.is_empty() { "On this board" } else { "Other choices" };
    let parts = (
        with_fence(Group::Asked, if is_sending(popup) { "Let it" } else { "It asks to" }),
        notes::offered(popup),
        no_page,
        tools(true),
        with_fence(Group::Existing, "Allowed before"),
        last_time(popup),
        rows.fieldset(Group::Other, others),
        with_fence(Group::Page, "On this page"),
        tools(false),
    );
    parts.into()
}

pub(super) fn notice(words: impl Into<View>) -> View {
    p().class("consent-notice").children(words).into()
}

/// The way to a site's tools, while the tab has none to show. A page could trick the click that
/// shares it, so that switch is never on a board.
fn sharing(popup: Popup, is_asked: bool) -> View {
    let state = move || {
        let is_outside = popup.read(|form, overview| {
            form.client(overview).is_some_and(|client| client.kind != ClientKind::Page)
        });
        let has_tools = popup.tab(|tab| !tab.tools.is_empty());
        (is_outside && !has_tools).then(|| popup.tab(|tab| tab.origin.is_some()))
    };
    let shared = move || popup.tab(|tab| tab.shared);
    keyed(state, move |has_site| match has_site {
        Some(false) if is_asked => notice(
            "It asks to use a web page's own tools. Go to that page, press Inkgate's toolbar \
             button, and tick “Share this site's tools”.",
        ),
        Some(true) if popup.is_on_board() => when(
            move || !shared(),
            || hint("If this site offers tools to AI, share them from Inkgate's toolbar button."),
        ),
        Some(true) if is_asked => {
            let why = || {
                notice("It asks to use this site's own tools. Share them to see which there are.")
            };
            (when(move || !shared(), why), site::share(popup)).into()
        }
        _ => View::default(),
    })
}

fn introduction(popup: Popup) -> View {
    let words = move |(asking, url): (bool, Option<String>)| -> View {
        if let Some(url) = url {
            let site = popup.tab(wording::site);
            let heading = h2().children(format!("Open {site} for an AI?"));
            let address = p().class("consent-url").children(url);
            let note = hint("It opens in a new tab, signed in as you are there.");
            return (heading, address, note).into();
        }
        if asking {
            let question = move || {
                let about_fence =
                    popup.read(|form, overview| form.view(overview)?.fence_question());
                let about_notes = is_sending(popup).then_some("Send your notes to an AI tool?");
                about_fence.or(about_notes).unwrap_or("Allow AI access to this tab?")
            };
            return (h2().children(keyed(question, |words| words)), tab_line(popup)).into();
        }
        let heading =
            h2().class(popup.is_on_board().then_some("visually-hidden")).children("Give access");
        let promise = hint("An AI can see and change only what you tick here, until you stop it.");
        (heading, promise).into()
    };
    let question = move || (popup.is_asking(), request(popup, |request| request.url.clone()));
    div().class("consent-introduction").children(keyed(question, words)).into()
}

fn reason(popup: Popup) -> View {
    keyed(
        move || request(popup, |request| request.reason.clone()),
        |reason| reason.map(|reason| View::from(blockquote().children(foreign(reason)))),
    )
}

/// A request that opened a new board can be answered on an earlier project instead.
fn recent_projects(popup: Popup) -> View {
    let offer = move || request(popup, |it| Some((it.client.clone(), it.recent.clone())));
    let list = move |(client, recent): (ClientId, Vec<RecentProject>)| {
        let names = recent.iter().map(|it| format!("{} · {}", it.name, day(it.changed_at)));
        let entries =
            [(None, "A new board".to_owned())].into_iter().chain((0..).map(Some).zip(names));
        let (entries, shown) = (entries.collect(), recent.iter().position(|it| it.is_shown));
        let choose = move |index: Option<usize>| {
            let project = index.and_then(|index| recent.get(index)).map(|it| it.id.clone());
            popup.send(FromPopup::ChooseProject { client: client.clone(), project });
        };
        let list = menu("Project".to_owned(), entries, move || Some(shown), choose);
        View::from(div().class("consent-setting").children(("Project", list)))
    };
    keyed(offer, move |offer| offer.filter(|(_, recent)| !recent.is_empty()).map(list))
}

/// Names the tab, since the popup may be in another window.
pub(super) fn tab_line(popup: Popup) -> View {
    keyed(
        move || popup.tab(|tab| (wording::site(tab), tab.title.clone())),
        |(site, title)| {
            let title = (!title.is_empty()).then(|| View::from((" · ", foreign(title))));
            div().class("muted consent-line").children((site, View::from(title)))
        },
    )
}

/// A radio button for each client. A request is about its own client alone.
fn clients(popup: Popup) -> View {
    let offered = move || {
        let asking = request(popup, |request| Some(request.client.clone()));
        popup.overview.with(|overview| {
            let clients = overview.clients.iter();
            clients
                .filter(|client| match overview.offer {
                    Some(_) => client.kind != ClientKind::Page,
                    None => asking.as_ref().is_none_or(|asking| *asking == client.id),
                })
                .map(|client| (client.id.clone(), client.name.clone(), about(client)))
                .collect::<Vec<_>>()
        })
    };
    let rows = move |clients: Vec<_>| {
        let rows = clients.into_iter().map(|(id, name, about)| client_row(popup, id, name, about));
        rows.collect::<Vec<_>>()
    };
    let chats = move || popup.read(|form, overview| wording::covered_chats(form.client(overview)?));
    let chats = keyed(chats, |chats| {
        chats.map(|words| View::from(p().class("muted consent-chats").children(words)))
    });
    fieldset().children((legend().children("Who"), keyed(offered, rows), chats)).into()
}

/// What the system vouches for, and what tells this run from another.
fn about(client: &ClientView) -> String {
    let folder = client.folder.as_ref().map(|folder| format!(" in {folder}")).unwrap_or_default();
    let start = client.since.map(|since| format!("\nStarted at {}{folder}", time_of_day(since)));
    wording::client_kind(&client.kind) + &start.unwrap_or_default()
}

fn client_row(popup: Popup, id: ClientId, name: String, about: String) -> View {
    let id = create_signal(id);
    let chosen = move || popup.form.with(|form| id.with(|id| form.client.as_ref() == Some(id)));
    let choose = move |_, _: &Event| {
        popup.edit(|form, overview| {
            let client = overview.clients.iter().find(|client| client.id == id.get_clone());
            *form = client.map(|it| PermissionForm::choosing(it, overview)).unwrap_or_default();
        });
    };
    let holds =
        move || popup.overview.with(|overview| id.with(|id| overview.grant_here(id).is_some()));
    let badge = when(holds, || span().class("consent-badge").children("Has access"));
    let radio = tick("radio", chosen, choose).name("client");
    row(radio, foreign(name), move || about.clone(), badge)
}

fn last_time(popup: Popup) -> View {
    let offer = move || {
        popup.read(|form, overview| {
            form.as_last_time(overview).map(|it| (it.summary(), it.decision()))
        })
    };
    keyed(offer, move |offer| {
        offer.map(|(summary, decision)| {
            let allow = popup.answer_button("Allow as last time", move || decision.clone());
            View::from(div().class("consent-again").children((hint(summary), allow)))
        })
    })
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
            move || Some(popup.form.with(PermissionForm::lifetime)),
            move |lifetime| popup.edit(|form, _| form.set_lifetime(lifetime)),
        )
    });
    let tools = move || popup.read(|form, overview| form.view(overview)?.tool_count());
    let fence = move || popup.read(|form, overview| form.view(overview)?.part_count());
    let parts = (
        keyed(tools, |tools| tools.map(|tools| View::from(p().children(tools)))),
        keyed(fence, |fence| fence.map(|fence| View::from(p().children(fence)))),
        Rows::new(popup).list(Group::Footer),
        div().class("consent-setting").children(("Access ends", lifetime)),
        hint("What an AI is shown may be processed by its service."),
        buttons(popup),
    );
    div().class("consent-footer").children(parts).into()
}

/// On a live grant's form, Deny refuses a request for more. With no request there is nothing to deny.
fn buttons(popup: Popup) -> View {
    let grant =
        move || popup.read(|form, overview| form.grant(overview).map(|grant| grant.id.clone()));
    let is_request = move || request(popup, |request| !request.asked.is_empty());
    let stop = keyed(grant, move |grant| {
        grant.map(|grant| {
            let stop = move |_: &Event| popup.send(FromPopup::Stop { grant: grant.clone() });
            View::from(button("Stop AI access", stop).class("danger"))
        })
    });
    let refuse = keyed(
        move || is_request() || grant().is_none(),
        move |denies| {
            popup.refuse_button(if denies { "Deny" } else { "Cancel" }, move || {
                request(popup, |request| Some(FromPopup::Deny { client: request.client.clone() }))
            })
        },
    );
    let label = move || popup.read(|form, overview| Some(form.view(overview)?.allow_label()));
    let allow = keyed(
        move || label().unwrap_or(wording::ALLOW),
        move |label| {
            let decision = move || popup.read(|form, overview| form.view(overview)?.decision());
            popup.answer_button(label, decision).class("primary")
        },
    );
    let keeps = when(
        move || is_request() && grant().is_some(),
        || hint("If you deny this, it keeps the access that it has now."),
    );
    (keeps, div().class("consent-buttons").children((stop, refuse, allow))).into()
}
