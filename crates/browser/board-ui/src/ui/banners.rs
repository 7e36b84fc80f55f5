//! What the person must know about where their work is kept.

use inkgate_protocol::board::Storage;
use inkgate_session::{FileStatus, Status};
use sycamore::prelude::*;
use sycamore::web::tags::{div, p};

use super::{file_status, projects};
use crate::context::Context;
use crate::files;
use crate::widgets::{button, icon_button, icons, keeps_focus, keyed};

pub(super) fn banners(cx: Context) -> View {
    // Saves come and go all the time, and must not build a banner again under the pointer.
    let status = move || Status {
        unsaved: false,
        is_working: false,
        must_confirm_leaving: false,
        proposal: None,
        file: cx.app.status.with(|it| Some(FileStatus { is_behind: false, ..it.file.clone()? })),
        ..cx.app.status.get_clone()
    };
    let all = move |status: Status| {
        [
            save_failed(cx, &status),
            file_failed(cx, &status),
            notice(cx, &status),
            load_failed(cx, &status),
            offer(cx, &status),
            storage(cx, &status),
        ]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
    };
    div()
        .class("banners")
        .attr("role", "status")
        .children((keyed(status, all), projects::offer_of_copies(cx)))
        .into()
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

fn file_failed(cx: Context, status: &Status) -> Option<View> {
    let (words, actions) = file_status::trouble(cx, status.file.as_ref()?)?;
    Some(warning(words, actions))
}

fn notice(cx: Context, status: &Status) -> Option<View> {
    Some(warning(status.notice.clone()?, dismiss(cx)))
}

fn dismiss(cx: Context) -> View {
    icon_button("Dismiss", icons::CLOSE, move || cx.app.dismiss()).into()
}

fn load_failed(cx: Context, status: &Status) -> Option<View> {
    let words = status.load_error.clone()?;
    let is_a_file = status.storage == Some(Storage::Source);
    let others = (!is_a_file).then(|| button(projects::NAME, move || projects::open(cx)).into());
    Some(warning(words, View::from(others)))
}

fn offer(cx: Context, status: &Status) -> Option<View> {
    let (project, app) = (status.offer.clone()?, cx.app);
    let words = match status.save_error.is_some() || status.storage == Some(Storage::Private) {
        true => "The page has moved on. This board stays, since its work is not stored.",
        false => "The page has moved on. This board stays, since an AI has access to it.",
    };
    let switch = button("Show this page's board", move || app.open_project(project.clone(), false));
    Some(banner("panel toast", words, (switch, dismiss(cx))))
}

fn storage(cx: Context, status: &Status) -> Option<View> {
    match status.storage? {
        Storage::Stored => None,
        Storage::Source => {
            Some(banner("panel toast", "This board follows a file, and is read-only.", ()))
        }
        Storage::OtherTab => {
            let project = cx.app.read(|board| board.identity().project.clone())?;
            let edit = button("Edit here", move || {
                // One may say that the board cannot be edited.
                cx.toasts.clear();
                cx.app.open_project(project.clone(), true);
            });
            let words = "This is a live view. A project is edited in one tab at a time.";
            Some(banner("panel toast", words, edit.class("primary")))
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
