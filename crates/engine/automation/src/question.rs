//! What a job can ask of the page's scripts.

use std::time::Duration;

use serde::Serialize;

use crate::{Pin, Step};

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
    /// The first two elements that each ref or selector names, with all that an anchor needs.
    FindAnchors {
        /// Each ref or selector, and if words in it are meant, the spellings to try for those.
        targets: Vec<(String, Option<Vec<String>>)>,
    },
    /// For each element that a mark follows, what an outline would say of it if it is inside.
    FindMarked {
        /// The numbers that the board knows them by.
        nodes: Vec<u32>,
    },
    /// Hides Inkgate's own elements, brings a part into view, and says what to paint over.
    FramePicture {
        /// The part. Without it, what is in the window.
        target: Option<String>,
        /// How far down the part the wanted rows begin.
        from: f64,
    },
    /// Whether all that is to be painted over has stayed where it was.
    CheckPicture,
    /// Puts the scroll back, and shows Inkgate's own elements again. So does the call's end.
    EndPicture,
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
    /// Finds a step's elements, and waits briefly until they can be used.
    Prepare {
        /// The step.
        step: Step,
        /// Whether the call has asked nothing before.
        is_first: bool,
    },
    /// Finds and outlines the elements of the steps that the person is to be asked about.
    Pin {
        /// One for each step.
        pins: Vec<Pin>,
    },
    /// Takes the step that was just prepared, and waits for the page to react.
    Perform {
        /// The step.
        step: Step,
        /// What the page shows beside its element.
        words: String,
        /// Whether no step follows, so that the script can look for changes while it waits.
        is_last: bool,
    },
    /// Waits for the page that a step has begun to load.
    Arrive,
    /// What the steps have changed.
    Finish,
}

impl Question {
    /// Whether it can change the page, so that a restart must know that it was asked.
    pub fn has_effect(&self) -> bool {
        matches!(self, Self::Perform { .. })
    }

    /// How long its answer may take.
    pub fn patience(&self) -> Duration {
        match self {
            Self::Read { .. } | Self::ReadOn { .. } | Self::ReadAgain { .. } => {
                Duration::from_secs(30)
            }
            Self::Prepare { .. } | Self::Pin { .. } => Duration::from_secs(7),
            Self::Perform { step, .. } => Duration::from_secs(15) + step.waiting_time(),
            Self::FindMarked { .. } => Duration::from_secs(5),
            Self::Arrive => Duration::from_secs(20),
            Self::Finish => Duration::from_secs(10),
            Self::Outline { .. } | Self::CheckPicture | Self::EndPicture => Duration::from_secs(10),
            Self::FindAnchors { .. } | Self::FramePicture { .. } => Duration::from_secs(30),
        }
    }
}
