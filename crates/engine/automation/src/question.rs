//! What a job can ask of the page's scripts.

use std::time::Duration;

use serde::Serialize;

/// Each has a handler of the same name in `extension/automation`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Question {
    /// Starts a reading of the page.
    Read {
        /// Only what this ref or selector names.
        target: Option<String>,
        /// Whether to leave out navigation and the like.
        only_content: bool,
        /// Its first blocks.
        batch: crate::Batch,
    },
    /// Goes on with a reading.
    ReadOn {
        /// Its number.
        reading: u32,
        /// Its next blocks.
        batch: crate::Batch,
    },
    /// Blocks that a reading has given before, now with refs.
    ReadAgain {
        /// Its number.
        reading: u32,
        /// Which of its blocks.
        indexes: Vec<usize>,
    },
}

impl Question {
    /// Whether it can change the page, so that a restart must know that it was asked.
    pub fn has_effect(&self) -> bool {
        match self {
            Self::Read { .. } | Self::ReadOn { .. } | Self::ReadAgain { .. } => false,
        }
    }

    /// How long its answer may take.
    pub fn patience(&self) -> Duration {
        match self {
            Self::Read { .. } | Self::ReadOn { .. } | Self::ReadAgain { .. } => {
                Duration::from_secs(30)
            }
        }
    }
}
