//! What a job can ask of the page's scripts.

use std::time::Duration;

use serde::Serialize;

/// Each has a handler of the same name in `extension/automation`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Question {
    /// The page's headings, controls and regions, nearest to the window first.
    Outline {
        /// Only those in what this ref or selector names.
        target: Option<String>,
        /// The most that are wanted.
        limit: usize,
    },
}

impl Question {
    /// Whether it can change the page, so that a restart must know that it was asked.
    pub fn has_effect(&self) -> bool {
        match self {
            Self::Outline { .. } => false,
        }
    }

    /// How long its answer may take.
    pub fn patience(&self) -> Duration {
        match self {
            Self::Outline { .. } => Duration::from_secs(10),
        }
    }
}
