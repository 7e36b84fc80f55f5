//! The list of stored projects.

mod bin;
mod card;
mod list;
mod offer;

use inkgate_protocol::board::{PROJECTS_QUERY, ProjectKind, ProjectSummary};
use sycamore::prelude::*;
use sycamore::web::bind;
use sycamore::web::tags::{div, input, p, ul};

use self::list::ProjectList;
pub(super) use self::offer::banner as offer_of_copies;
use crate::context::Context;
use crate::files;
use crate::widgets::{button, keyed, pressed};

pub(super) const NAME: &str = "Projects…";

const TITLE: &str = "Projects";

pub(super) fn open(cx: Context) {
    cx.dialogs.open(TITLE, move || content(cx));
}

/// While it is, progress and messages show in the dialog, which makes all else inert.
pub(super) fn is_open(cx: Context) -> bool {
    cx.dialogs.is_open(TITLE)
}

/// A board on a page sends the person here to delete a project.
pub(super) fn open_if_asked(cx: Context) {
    let is_asked = window().location().search().is_ok_and(|query| query == PROJECTS_QUERY);
    let is_loaded = create_selector(move || cx.app.status.with(|status| status.loads > 0));
    create_effect(on(is_loaded, move || {
        if is_asked && is_loaded.get() {
            open(cx);
        }
    }));
}

fn content(cx: Context) -> View {
    let (projects, copies) = (create_signal(None), create_signal(None));
    let (query, message) = (create_signal(String::new()), create_signal(String::new()));
    let list = ProjectList { cx, projects, copies, query, message, search: create_node_ref() };
    cx.app.send_thumbnail();
    let is_busy = create_selector(move || cx.tasks.is_busy());
    // A restore may begin or end while the dialog is open, whoever started it.
    create_effect(on(is_busy, move || list.run(async { Ok(String::new()) })));
    let search = input()
        .r#ref(list.search)
        .r#type("search")
        .attr("aria-label", "Search projects")
        .attr("placeholder", "Search by name or address")
        .bool_attr("autofocus", true)
        .bind(bind::value, query);
    let start = button("New project", move || {
        cx.app.new_project(ProjectKind::Freeform);
        cx.dialogs.close();
    });
    let shows_bin = create_signal(false);
    let either = move |bin: fn(ProjectList) -> View, projects: fn(ProjectList) -> View| {
        keyed(
            move || shows_bin.get(),
            move |is_bin| if is_bin { bin(list) } else { projects(list) },
        )
    };
    let header = (search, bin_switch(list, shows_bin), start.class("primary"));
    div()
        .class("projects")
        .children((
            div().class("projects-header").children(header),
            div().class("projects-cards").children((offer::row(list), either(bin::rows, cards))),
            p().attr("role", "status").children(move || list.message.get_clone()),
            div().class("projects-messages").children((cx.tasks.view(|| None), cx.toasts.view())),
            div().class("actions").children(either(bin::footer, footer)),
        ))
        .into()
}

/// Only a host keeps a bin. Over a page, which could trick a click in it, this only leads the way.
fn bin_switch(list: ProjectList, shows_bin: Signal<bool>) -> View {
    let app = list.cx.app;
    let switch = move || match app.is_on_page() {
        true => app.open_projects_tab(),
        false => shows_bin.set(!shows_bin.get()),
    };
    let is_absent = move || list.copies.with(Option::is_none) && !shows_bin.get();
    pressed(button("Bin", switch), move || shows_bin.get()).bool_attr("hidden", is_absent).into()
}

fn cards(list: ProjectList) -> View {
    let shown = move || {
        let is_found = |it: &ProjectSummary| list.finds(&it.name, it.address.as_deref());
        list.projects
            .get_clone()
            .map(|all| (all.is_empty(), Vec::from_iter(all.into_iter().filter(is_found))))
    };
    keyed(shown, move |shown| -> View {
        let empty = |words| p().class("muted projects-empty").children(words).into();
        match shown {
            None => empty("Loading…"),
            Some((true, _)) => empty("No projects yet. Whatever you draw is kept here by itself."),
            Some((_, found)) if found.is_empty() => empty("No project matches."),
            Some((_, found)) => ul()
                .children(Vec::from_iter(found.into_iter().map(|it| card::card(list, it))))
                .into(),
        }
    })
}

fn footer(list: ProjectList) -> View {
    let cx = list.cx;
    let reminder = move || match list.copies.with(|it| it.as_ref().map(|it| it.problem.clone())) {
        None => "Projects live in this browser, and removing Inkgate removes them.".to_owned(),
        Some(None) => {
            "A copy of each project is kept on this computer, outside the browser.".to_owned()
        }
        Some(Some(problem)) => problem,
    };
    // It stays focusable, so that the keyboard does not lose its place.
    let unless_busy = |name, start: fn(Context)| {
        let click = move || {
            if !cx.tasks.is_busy() {
                start(cx);
            }
        };
        button(name, click).attr("aria-disabled", move || cx.tasks.is_busy().then_some("true"))
    };
    let restore = unless_busy("Restore…", files::choose_to_restore);
    (p().class("muted").children(reminder), restore, unless_busy("Export all", files::export_all))
        .into()
}
