//! The state of the open dialog, which its cards and buttons share.

use inkgate_protocol::board::ProjectSummary;
use inkgate_protocol::copies::{Copies, CopiesQuestion};
use sycamore::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::context::Context;

#[derive(Clone, Copy)]
pub(super) struct ProjectList {
    pub(super) cx: Context,
    /// `None` until the store has answered.
    pub(super) projects: Signal<Option<Vec<ProjectSummary>>>,
    /// `None` unless a host keeps copies.
    pub(super) copies: Signal<Option<Copies>>,
    /// What the person searches for.
    pub(super) query: Signal<String>,
    /// How the last action went.
    pub(super) message: Signal<String>,
    /// The search field, which takes the focus when a card gives it up.
    pub(super) search: NodeRef,
}

impl ProjectList {
    /// Whether the search finds a project.
    pub(super) fn finds(self, name: &str, address: Option<&str>) -> bool {
        let query = self.query.with(|query| query.to_lowercase());
        address.into_iter().chain([name]).any(|it| it.to_lowercase().contains(&query))
    }

    /// Does `work`, says how it went, and reads the list again. The dialog may close meanwhile.
    pub(super) fn run(self, work: impl Future<Output = Result<String, String>> + 'static) {
        spawn_local(async move {
            let outcome = work.await;
            let projects = self.cx.app.projects().await;
            let outcome = projects.as_ref().map_err(Clone::clone).and(outcome);
            let outcome = outcome.map_err(|cause| format!("That did not work: {cause}."));
            match outcome {
                Ok(words) | Err(words) if self.projects.is_alive() => {
                    self.message.set(words);
                    self.projects.set(Some(projects.unwrap_or_default()));
                }
                Ok(_) => {}
                Err(words) => self.cx.toasts.warn(words),
            }
            // The list does not wait for the host, which may be writing a large copy.
            let copies = self.cx.app.copies(CopiesQuestion::List).await;
            if self.copies.is_alive() {
                self.copies.set(copies.ok());
            }
        });
    }
}
