//! The part of the form that grants a site's own tools, one by one.

use inkgate_access::ToolAccess;
use inkgate_protocol::popup::{ClientKind, PageToolView};
use sycamore::prelude::*;
use sycamore::web::tags::{code, fieldset, legend};

use super::controls::{hint, keyed, menu, row, tick, when};
use super::popup::Popup;
use super::site;

pub(super) fn view(popup: Popup) -> View {
    // A page needs no leave to call its own tools.
    let outside = move || {
        popup.read(|form, overview| {
            form.client(overview).is_some_and(|client| client.kind != ClientKind::Page)
        })
    };
    let has_tools = move || popup.tab(|tab| !tab.tools.is_empty());
    let tools = move || {
        let rows = keyed(
            move || popup.tab(|tab| (tab.tools.clone(), tab.origin.clone())),
            move |(tools, origin)| {
                tools
                    .into_iter()
                    .map(|tool| tool_row(popup, tool, origin.as_deref()))
                    .collect::<Vec<_>>()
            },
        );
        fieldset().children((legend().children("This site's own tools"), rows, remember(popup)))
    };
    // The toolbar's first screen has the switch already, and a board in a page cannot ask for a site.
    let could_share = move || {
        outside()
            && !has_tools()
            && popup.tab(|tab| tab.origin.is_some())
            && (popup.is_on_board() || popup.is_asking())
    };
    let share = move || match popup.is_on_board() {
        true => when(
            move || !popup.tab(|tab| tab.shared),
            || hint("If this site offers tools to AI, share them from Inkgate's toolbar button."),
        ),
        false => site::share(popup),
    };
    (when(move || outside() && has_tools(), tools), when(could_share, share)).into()
}

fn tool_row(popup: Popup, tool: PageToolView, site: Option<&str>) -> View {
    let PageToolView { key, name, description, origin, read_only } = tool;
    let key = create_signal(key);
    let access =
        move || popup.form.with(|form| key.with(|key| form.choice.tools.get(key).copied()));
    let set = move |access: Option<ToolAccess>| {
        popup.edit(|choice, _| {
            match access {
                Some(access) => choice.tools.insert(key.get_clone(), access),
                None => choice.tools.remove(&key.get_clone()),
            };
        });
    };
    let first = ToolAccess::usual(read_only);
    let checkbox =
        tick("checkbox", move || access().is_some(), move |on, _| set(on.then_some(first)));
    let how = format!("How {name} runs");
    let mode = when(
        move || access().is_some(),
        move || {
            let entries = [(ToolAccess::Ask, "Ask every time"), (ToolAccess::Allow, "Allow")];
            let entries = entries.map(|(access, words)| (access, words.to_owned()));
            menu(how.clone(), entries.into(), access, move |access| set(Some(access)))
        },
    );
    let explanation =
        if Some(&*origin) == site { description } else { format!("From {origin}: {description}") };
    row(checkbox, code().children(name), move || explanation.clone(), mode)
}

fn remember(popup: Popup) -> View {
    let checkbox = tick(
        "checkbox",
        move || popup.form.with(|form| form.choice.remember),
        move |on, _| popup.edit(|choice, _| choice.remember = on),
    );
    let explain = || "Skip this question next time, on this site".to_owned();
    row(checkbox, "Remember these tools", explain, View::default())
}
