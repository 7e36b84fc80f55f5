//! What the board is busy with. The style sheet holds each back a moment, so quick work never shows.

use futures::future::{AbortHandle, abortable};
use sycamore::prelude::*;
use sycamore::web::tags::{div, p, span};

use super::{button, keeps_focus, keyed};
use crate::ui::Studio;

/// Work that the person has started, and can cancel.
#[derive(Clone)]
pub(crate) struct ProgressTask {
    words: String,
    cancel: AbortHandle,
}

impl Studio {
    /// Says what is going on until `work` ends. Gives nothing if the person cancels it.
    pub(crate) async fn busy<T>(self, words: String, work: impl Future<Output = T>) -> Option<T> {
        let (work, cancel) = abortable(work);
        let task = ProgressTask { words, cancel: cancel.clone() };
        self.outlive(|| self.tasks.update(|tasks| tasks.push(task)));
        let outcome = work.await.ok();
        cancel.abort();
        self.outlive(|| self.tasks.update(|tasks| tasks.retain(|it| !it.cancel.is_aborted())));
        outcome
    }
}

/// Where work in progress is shown.
pub(crate) fn progress(studio: Studio) -> View {
    let tasks = move || {
        let row =
            |ProgressTask { words, cancel }| row(words, button("Cancel", move || cancel.abort()));
        studio.tasks.get_clone().into_iter().map(row).collect::<Vec<_>>()
    };
    let app = studio.app();
    let own_work = move || match (app.is_opening.get(), app.status.with(|it| it.is_working)) {
        (true, _) => Some("Opening the project…"),
        (_, true) => Some("An AI tool is at work…"),
        _ => None,
    };
    let own_work = keyed(own_work, |words| words.map(|words| row(words.to_owned(), ())));
    div().class("tasks").attr("role", "status").children((View::from(tasks), own_work)).into()
}

fn row(words: String, action: impl Into<View>) -> View {
    let parts = (span().class("spinner"), p().children(words), action.into());
    keeps_focus(div().class("panel toast task")).children(parts).into()
}
