//! The state of the open dialog, which its cards and buttons share.

use inkgate_protocol::board::ProjectSummary;
use sycamore::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::context::Context;

#[derive(Clone, Copy)]
pub(super) struct ProjectList {
    pub(super) cx: Context,
    /// `None` until the store has answered.
    pub(super) projects: Signal<Option<Vec<ProjectSummary>>>,
    /// How the last action went.
    pub(super) message: Signal<String>,
    /// The search field, which takes the focus when a card gives it up.
    pub(super) search: NodeRef,
}

impl ProjectList {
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
        });
    }
}
