//! The list of stored projects.

mod card;
mod list;

use inkgate_protocol::board::{PROJECTS_QUERY, ProjectKind, ProjectSummary};
use sycamore::prelude::*;
use sycamore::web::bind;
use sycamore::web::tags::{div, input, p, ul};

use self::list::ProjectList;
use crate::context::Context;
use crate::files;
use crate::widgets::{button, keyed};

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
    let (projects, message) = (create_signal(None), create_signal(String::new()));
    let list = ProjectList { cx, projects, message, search: create_node_ref() };
    cx.app.send_thumbnail();
    let is_busy = create_selector(move || cx.tasks.is_busy());
    // A restore may begin or end while the dialog is open, whoever started it.
    create_effect(on(is_busy, move || list.run(async { Ok(String::new()) })));
    let query = create_signal(String::new());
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
    let shown = move || {
        let query = query.get_clone().to_lowercase();
        let matches = |project: &ProjectSummary| {
            project
                .address
                .iter()
                .chain([&project.name])
                .any(|it| it.to_lowercase().contains(&query))
        };
        list.projects
            .get_clone()
            .map(|all| (all.is_empty(), Vec::from_iter(all.into_iter().filter(matches))))
    };
    let cards = keyed(shown, move |shown| -> View {
        let empty = |words| p().class("muted projects-empty").children(words).into();
        match shown {
            None => empty("Loading…"),
            Some((true, _)) => empty("No projects yet. Whatever you draw is kept here by itself."),
            Some((_, found)) if found.is_empty() => empty("No project matches."),
            Some((_, found)) => ul()
                .children(Vec::from_iter(found.into_iter().map(|it| card::card(list, it))))
                .into(),
        }
    });
    let reminder = "Projects live in this browser, and removing Inkgate removes them.";
    // It stays focusable, so that the keyboard does not lose its place.
    let unless_busy = |name, start: fn(Context)| {
        let click = move || {
            if !is_busy.get() {
                start(cx);
            }
        };
        button(name, click).attr("aria-disabled", move || is_busy.get().then_some("true"))
    };
    let footer = (
        p().class("muted").children(reminder),
        unless_busy("Restore…", files::choose_to_restore),
        unless_busy("Export all", files::export_all),
    );
    div()
        .class("projects")
        .children((
            div().class("projects-header").children((search, start.class("primary"))),
            div().class("projects-cards").children(cards),
            p().attr("role", "status").children(move || list.message.get_clone()),
            div().class("projects-messages").children((cx.tasks.view(|| None), cx.toasts.view())),
            div().class("actions").children(footer),
        ))
        .into()
}
