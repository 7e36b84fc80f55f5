//! What the person must know about where their work is kept.

use inkgate_protocol::board::{ProjectKind, Storage};
use inkgate_session::Status;
use sycamore::prelude::*;
use sycamore::web::tags::{div, p};

use super::projects;
use crate::context::Context;
use crate::files;
use crate::widgets::{button, icon_button, icons, keeps_focus, keyed};

pub(super) fn banners(cx: Context) -> View {
    // Saves come and go all the time, and must not build a banner again under the pointer.
    let status = move || Status {
        unsaved: false,
        is_working: false,
        proposal: None,
        ..cx.app.status.get_clone()
    };
    let all = move |status: Status| {
        [
            save_failed(cx, &status),
            busy(cx, &status),
            load_failed(cx, &status),
            offer(cx, &status),
            storage(cx, &status),
        ]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
    };
    div().class("banners").attr("role", "status").children(keyed(status, all)).into()
}

fn banner(class: &'static str, words: impl Into<View>, actions: impl Into<View>) -> View {
    keeps_focus(div().class(class)).children((p().children(words), actions.into())).into()
}

fn warning(words: String, actions: impl Into<View>) -> View {
    banner("panel toast warning", words, actions)
}

fn save_failed(cx: Context, status: &Status) -> Option<View> {
    let cause = status.save_error.as_ref()?;
    let words = format!("Your latest changes are not saved: {cause}. Inkgate keeps trying.");
    Some(warning(words, button(files::SAVE.name, move || (files::SAVE.run)(cx))))
}

/// Takes the board off its page, and asks first if that would lose work.
pub(super) fn close_board(cx: Context) {
    let app = cx.app;
    if app.status.with_untracked(|status| status.save_error.is_none()) {
        return app.close();
    }
    cx.dialogs.open("Close without saving?", move || {
        let save = move || {
            cx.dialogs.close();
            (files::SAVE.run)(cx);
        };
        let buttons = div().class("actions").children((
            button("Close anyway", move || app.close()),
            button(files::SAVE.name, save).class("primary").bool_attr("autofocus", true),
        ));
        let words = "The browser has not stored your latest changes. Closing the board loses them.";
        div().class("file-form").children((p().children(words), buttons)).into()
    });
}

fn busy(cx: Context, status: &Status) -> Option<View> {
    let (project, app) = (status.busy.clone()?, cx.app);
    let has_board = app.read(|_| ()).is_some() && !app.is_taken_over();
    let words = match app.is_taken_over() {
        true => "Another tab took over this project, so it cannot be edited here.",
        false => "That project is open in another tab. Only one tab can edit it.",
    };
    let take = button("Take over here", move || app.open_project(project.clone(), true));
    let other = match has_board {
        true => icon_button("Dismiss", icons::CLOSE, move || app.dismiss()),
        false => button("New project", move || app.new_project(ProjectKind::Freeform)),
    };
    Some(warning(words.to_owned(), (take.class("primary"), other)))
}

fn load_failed(cx: Context, status: &Status) -> Option<View> {
    let words = status.load_error.clone()?;
    let is_a_file = status.storage == Some(Storage::Source);
    let others = (!is_a_file).then(|| button(projects::NAME, move || projects::open(cx)).into());
    Some(warning(words, View::from(others)))
}

fn offer(cx: Context, status: &Status) -> Option<View> {
    let (project, app) = (status.offer.clone()?, cx.app);
    let words = "The page has moved on. This board stays, since an AI has access to it.";
    let switch = button("Show this page's board", move || app.open_project(project.clone(), false));
    let dismiss = icon_button("Dismiss", icons::CLOSE, move || app.dismiss());
    Some(banner("panel toast", words, (switch, dismiss)))
}

fn storage(cx: Context, status: &Status) -> Option<View> {
    match status.storage? {
        Storage::Stored => None,
        Storage::Source => {
            Some(banner("panel toast", "This board follows a file, and is read-only.", ()))
        }
        Storage::Private => {
            let save = button(files::SAVE.name, move || (files::SAVE.run)(cx));
            Some(banner(
                "panel toast",
                "This board is not stored: the window is private, or the browser's storage is unavailable.",
                save,
            ))
        }
    }
}
