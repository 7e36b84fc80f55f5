//! Telling the person how an export or a restore went.

use inkgate_consent::wording::count;

use crate::widgets::Toasts;

/// A file that is no backup at all can have a problem on each of a million lines.
const MAX_LISTED: usize = 50;

/// What did not work, a sentence each.
#[derive(Default)]
pub(super) struct Problems {
    listed: Vec<String>,
    unlisted: usize,
}

impl Problems {
    pub(super) fn add(&mut self, problem: String) {
        if self.listed.len() < MAX_LISTED {
            self.listed.push(problem);
        } else {
            self.unlisted += 1;
        }
    }

    /// Shows `summary` above the problems, until the person dismisses it.
    pub(super) fn report(self, toasts: Toasts, summary: String, has_failed: bool) {
        let is_warning = has_failed || !self.listed.is_empty();
        let more =
            (self.unlisted > 0).then(|| format!("And {}.", count(self.unlisted, "more problem")));
        let text = Vec::from_iter([summary].into_iter().chain(self.listed).chain(more)).join("\n");
        if is_warning { toasts.warn(text) } else { toasts.inform(text) }
    }
}
