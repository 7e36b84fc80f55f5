//! One project in the list: opening, renaming and deleting it.

use inkgate_document::limits::NAME_LENGTH;
use inkgate_protocol::board::{ProjectSummary, Question};
use inkgate_protocol::file::is_file;
use js_sys::Date;
use sycamore::prelude::*;
use sycamore::web::tags::{bdi, div, form, img, input, li, p, span};
use sycamore::web::{bind, events};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{HtmlInputElement, KeyboardEvent, MouseEvent, SubmitEvent};

use super::list::ProjectList;
use crate::widgets::{button, focus, icon_button, icons, keyed};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Showing,
    Renaming,
    Deleting,
}

pub(super) fn card(list: ProjectList, project: ProjectSummary) -> View {
    let (cx, mode) = (list.cx, create_signal(Mode::Showing));
    let is_open = cx.editor.read(|_, board| board.identity().project == project.id) == Some(true);
    let picture = project.thumbnail.clone().map(|source| img().src(source).alt("").into());
    let badge = is_open.then(|| span().class("badge").children("On this board").into());
    let id = project.id.clone();
    let open = button(View::from(picture), move || {
        if !is_open {
            cx.app.open_project(id.clone(), false);
        }
        cx.dialogs.close();
    });
    let open = open.class("thumbnail").attr("aria-label", format!("Open {}", project.name));
    let foot = keyed(
        move || mode.get(),
        move |shown| match shown {
            Mode::Showing => details(&project, mode),
            Mode::Renaming => rename(list, project.clone(), mode),
            Mode::Deleting => delete(list, project.clone(), mode),
        },
    );
    li().children((open, View::from(badge), foot)).into()
}

fn details(project: &ProjectSummary, mode: Signal<Mode>) -> View {
    let style =
        inkgate_webext::to_js(&serde_json::json!({ "dateStyle": "medium", "timeStyle": "short" }));
    let changed = match project.changed_at.0 {
        0 => "Restored, with no date".into(),
        time => Date::new(&(time as f64).into()).to_locale_string("default", &style),
    };
    let line = |text: String| {
        div().class("muted").attr("title", text.clone()).children(bdi().children(text))
    };
    let file = is_file(&project.id).then(|| "Saved to a file".to_owned());
    let address = project.address.clone().or(file).map(|address| line(address).into());
    let words = (name(&project.name), View::from(address), line(changed.into()));
    let action = |verb, icon, next| {
        icon_button(verb, icon, move || mode.set(next))
            .attr("aria-label", format!("{verb} {}", project.name))
    };
    let actions = (
        action("Rename", icons::RENAME, Mode::Renaming),
        action("Delete", icons::TRASH, Mode::Deleting),
    );
    div().class("facts").children((div().children(words), actions)).into()
}

/// A long name is cut in the middle if it ends in a remark, which may be all that sets it apart.
pub(super) fn name(name: &str) -> View {
    const LONGEST_REMARK: usize = 16;
    let is_remark = |at: &usize| name.ends_with(')') && name.len() - at <= LONGEST_REMARK;
    let (start, remark) = name.split_at(name.rfind(" (").filter(is_remark).unwrap_or(name.len()));
    let parts = (bdi().children(start.to_owned()), span().children(remark.to_owned()));
    div().class("name").attr("title", name.to_owned()).children(parts).into()
}

/// Ends a card's question, whose field or button has the focus.
fn finish(list: ProjectList, mode: Signal<Mode>) {
    focus(list.search);
    mode.set(Mode::Showing);
}

fn rename(list: ProjectList, project: ProjectSummary, mode: Signal<Mode>) -> View {
    let (name, node) = (create_signal(project.name), create_node_ref());
    on_mount(move || {
        let field: HtmlInputElement = node.get().unchecked_into();
        field.focus().ok();
        field.select();
    });
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let (app, id, name) = (list.cx.app, project.id.clone(), name.get_clone().trim().to_owned());
        finish(list, mode);
        if !name.is_empty() {
            list.run(async move { app.rename_project(id, name).await.map(|()| String::new()) });
        }
    };
    let cancel = move |event: KeyboardEvent| {
        if event.key() == "Escape" && !event.is_composing() {
            event.prevent_default();
            finish(list, mode);
        }
    };
    let field = input()
        .r#ref(node)
        .attr("aria-label", "Project name")
        .attr("maxlength", NAME_LENGTH.to_string())
        .bind(bind::value, name)
        .on(events::keydown, cancel);
    let save = button("Rename", || ()).r#type("submit");
    form().class("facts").on(events::submit, submit).children((field, save)).into()
}

/// A page could fade or cover its board to trick this click, so there it only leads the way.
fn delete(list: ProjectList, project: ProjectSummary, mode: Signal<Mode>) -> View {
    let (app, title) = (list.cx.app, name(&project.name));
    let (question, confirm) = if app.is_on_page() {
        (
            View::from("Delete it from Inkgate's own tab."),
            button("Go there", move || app.open_projects_tab()),
        )
    } else {
        let (is_in_use, has_file) = (is_open_elsewhere(list, &project), is_file(&project.id));
        let erase = move |event: MouseEvent| {
            let (id, done) = (project.id.clone(), format!("Deleted “{}”.", project.name));
            if event.is_trusted() {
                list.run(async move {
                    app.ask(Question::Delete(id), String::new()).await.map(|_| done)
                });
            }
        };
        let question = move || match (is_in_use.get(), list.copies.with(Option::is_some)) {
            _ if has_file => "Delete it from this browser? Its file stays as it is.",
            (true, true) => "Another tab is editing it. Move it to the bin?",
            (true, false) => "Another tab is editing it. Delete it for good, with that tab's work?",
            (false, true) => "Move it to the bin?",
            (false, false) => "Delete it for good?",
        };
        (View::from(question), button("Delete", || ()).class("danger").on(events::click, erase))
    };
    let node = create_node_ref();
    on_mount(move || focus(node));
    let cancel = button("Cancel", move || finish(list, mode)).r#ref(node);
    div().class("facts asking").children((title, p().children(question), cancel, confirm)).into()
}

/// Asks the store again, since the list may have been open for a long time.
fn is_open_elsewhere(list: ProjectList, project: &ProjectSummary) -> Signal<bool> {
    let (id, answer) = (project.id.clone(), create_signal(project.is_open_elsewhere));
    spawn_local(async move {
        if let Ok(projects) = list.cx.app.projects().await
            && answer.is_alive()
        {
            answer.set(projects.iter().any(|it| it.id == id && it.is_open_elsewhere));
        }
    });
    answer
}
