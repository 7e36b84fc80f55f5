//! What the board is busy with. The style sheet holds each back a moment, so quick work never shows.

use futures::future::{AbortHandle, abortable};
use inkgate_consent::keyed;
use sycamore::prelude::*;
use sycamore::web::tags::{div, p, span};

use super::button::button;
use super::focus::keeps_focus;

/// The work that the person has started, and can cancel.
#[derive(Clone, Copy)]
pub(crate) struct Tasks {
    running: Signal<Vec<Task>>,
    scope: NodeHandle,
}

#[derive(Clone)]
struct Task {
    label: String,
    cancel: AbortHandle,
}

impl Tasks {
    pub(crate) fn new() -> Self {
        Self { running: create_signal(Vec::new()), scope: use_current_scope() }
    }

    /// Shows `label` until `work` ends. Gives nothing if the person cancels it.
    pub(crate) async fn run<T>(self, label: String, work: impl Future<Output = T>) -> Option<T> {
        let (work, cancel) = abortable(work);
        let task = Task { label, cancel: cancel.clone() };
        self.scope.run_in(|| self.running.update(|tasks| tasks.push(task)));
        let outcome = work.await.ok();
        cancel.abort();
        let remove = |tasks: &mut Vec<Task>| tasks.retain(|it| !it.cancel.is_aborted());
        self.scope.run_in(|| self.running.update(remove));
        outcome
    }

    /// Where the tasks are shown. `other_work` names work that cannot be cancelled here.
    pub(crate) fn view(self, other_work: impl Fn() -> Option<&'static str> + 'static) -> View {
        let tasks = move || {
            let row = |Task { label, cancel }| row(label, button("Cancel", move || cancel.abort()));
            self.running.get_clone().into_iter().map(row).collect::<Vec<_>>()
        };
        let other = keyed(other_work, |label| label.map(|label| row(label.to_owned(), ())));
        div().class("tasks").attr("role", "status").children((View::from(tasks), other)).into()
    }
}

fn row(label: String, action: impl Into<View>) -> View {
    let parts = (span().class("spinner"), p().children(label), action.into());
    keeps_focus(div().class("panel toast task")).children(parts).into()
}
