//! What the board is busy with. The style sheet holds each back a moment, so quick work never shows.

use std::pin::pin;

use futures::FutureExt;
use futures::channel::oneshot;
use futures::future::{Either, Shared, select};
use inkgate_consent::keyed;
use sycamore::prelude::*;
use sycamore::web::tags::{div, p, progress, span};

use super::button::button;
use super::focus::keeps_focus;

/// The work that the person has started, and can cancel.
#[derive(Clone, Copy)]
pub(crate) struct Tasks {
    rows: Signal<Vec<Row>>,
    scope: NodeHandle,
}

/// One piece of that work. It shows until it is dropped.
pub(crate) struct Task {
    tasks: Tasks,
    row: Row,
    row_scope: NodeHandle,
    cancelled: Shared<oneshot::Receiver<()>>,
}

/// Progress changes its signals and not the row, whose button may be under the pointer.
#[derive(Clone, Copy)]
struct Row {
    label: Signal<String>,
    /// From 0 to 1, if it is known.
    fraction: Signal<Option<f64>>,
    /// Dropping it cancels the task.
    running: Signal<Option<oneshot::Sender<()>>>,
    is_over: Signal<bool>,
}

impl Tasks {
    pub(crate) fn new() -> Self {
        Self { rows: create_signal(Vec::new()), scope: use_current_scope() }
    }

    pub(crate) fn start(self, label: String) -> Task {
        let (running, cancelled) = oneshot::channel();
        self.scope.run_in(|| {
            let row_scope = create_child_scope(|| ());
            let row = row_scope.run_in(|| Row {
                label: create_signal(label),
                fraction: create_signal(None),
                running: create_signal(Some(running)),
                is_over: create_signal(false),
            });
            self.rows.update(|rows| rows.push(row));
            Task { tasks: self, row, row_scope, cancelled: cancelled.shared() }
        })
    }

    /// Shows `label` until `work` ends. Gives nothing if the person cancels it.
    pub(crate) async fn run<T>(self, label: String, work: impl Future<Output = T>) -> Option<T> {
        self.start(label).unless_cancelled(work).await
    }

    pub(crate) fn is_busy(self) -> bool {
        self.rows.with(|rows| !rows.is_empty())
    }

    /// Where the tasks are shown. `other_work` names work that cannot be cancelled here.
    pub(crate) fn view(self, other_work: impl Fn() -> Option<&'static str> + 'static) -> View {
        let tasks = move || self.rows.get_clone().into_iter().map(Row::view).collect::<Vec<_>>();
        let other = keyed(other_work, |label| label.map(|label| panel(label, ())));
        div().class("tasks").attr("role", "status").children((View::from(tasks), other)).into()
    }
}

impl Task {
    pub(crate) fn set_progress(&self, label: String, fraction: f64) {
        self.tasks.scope.run_in(|| {
            self.row.label.set(label);
            self.row.fraction.set(Some(fraction));
        });
    }

    /// Gives nothing, and drops `work`, if the person has cancelled the task or does meanwhile.
    pub(crate) async fn unless_cancelled<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        match select(self.cancelled.clone(), pin!(work)).await {
            Either::Left(_) => None,
            Either::Right((outcome, _)) => Some(outcome),
        }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.tasks.scope.run_in(|| {
            self.row.is_over.set(true);
            self.tasks.rows.update(|rows| rows.retain(|row| !row.is_over.get_untracked()));
            self.row_scope.dispose();
        });
    }
}

impl Row {
    fn view(self) -> View {
        let bar = progress()
            .attr("aria-label", "Progress")
            .attr("value", move || self.fraction.get().map(|it| it.to_string()))
            .bool_attr("hidden", move || self.fraction.get().is_none());
        let cancel = button("Cancel", move || drop(self.running.take()));
        panel(move || self.label.get_clone(), (bar, cancel))
    }
}

fn panel(label: impl Into<View>, controls: impl Into<View>) -> View {
    let parts = (span().class("spinner"), p().children(label), controls.into());
    keeps_focus(div().class("panel toast task")).children(parts).into()
}
