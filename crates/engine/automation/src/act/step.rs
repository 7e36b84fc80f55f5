//! A step that has been checked, as the script gets it and as the person is shown it.

use std::time::Duration;

use inkgate_catalogue::page::UploadedFile;
use serde::Serialize;

use super::key::Key;
use crate::StepView;

/// One thing to do on the page. A `target` is a ref or a selector.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "action", rename_all = "camelCase")]
#[expect(missing_docs, reason = "they are the actions and fields of `page_act`")]
pub enum Step {
    Click {
        target: String,
        count: u8,
        button: u8,
    },
    Hover {
        target: String,
    },
    Type {
        target: String,
        text: String,
        append: bool,
    },
    Select {
        target: String,
        option: String,
        checked: bool,
    },
    Check {
        target: String,
        checked: bool,
    },
    Press {
        target: Option<String>,
        key: Key,
    },
    Scroll {
        target: Option<String>,
        by: Option<[f64; 2]>,
    },
    Drag {
        target: String,
        to: String,
    },
    Upload {
        target: String,
        #[cfg_attr(
            feature = "typescript",
            ts(type = "{ name: string, mediaType: string, base64: string }")
        )]
        file: UploadedFile,
    },
    Goto {
        url: String,
    },
    Back,
    Reload,
    Wait {
        until: Awaited,
        timeout: u32,
    },
}

/// What a `wait` ends with.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "WaitCondition"))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Awaited {
    Text { text: String, present: bool },
    Element { target: String, present: bool },
    Time,
}

/// The elements of a step that the person is to be asked about.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "StepPin"))]
pub struct Pin {
    /// Refs or selectors.
    pub targets: Vec<String>,
    /// What is written beside them on the page.
    pub words: String,
}

impl Step {
    pub(super) fn targets(&self) -> Vec<String> {
        match self {
            Self::Click { target, .. }
            | Self::Hover { target }
            | Self::Type { target, .. }
            | Self::Select { target, .. }
            | Self::Check { target, .. }
            | Self::Upload { target, .. } => vec![target.clone()],
            Self::Press { target, .. } | Self::Scroll { target, .. } => {
                target.iter().cloned().collect()
            }
            Self::Drag { target, to } => vec![target.clone(), to.clone()],
            Self::Goto { .. } | Self::Back | Self::Reload | Self::Wait { .. } => Vec::new(),
        }
    }

    pub(super) fn navigates(&self) -> bool {
        matches!(self, Self::Goto { .. } | Self::Back | Self::Reload)
    }

    /// Whether only the page's changes can tell what it did.
    pub(super) fn is_blind(&self) -> bool {
        matches!(
            self,
            Self::Click { .. } | Self::Hover { .. } | Self::Press { .. } | Self::Drag { .. }
        )
    }

    /// How long it may wait by its own wish.
    pub(crate) fn waiting_time(&self) -> Duration {
        let Self::Wait { timeout, .. } = self else { return Duration::ZERO };
        Duration::from_millis((*timeout).into())
    }

    /// A copy for finding its elements, without what may be large.
    pub(super) fn without_content(&self) -> Self {
        match self {
            Self::Upload { target, file } => {
                let (name, media_type) = (file.name.clone(), file.media_type.clone());
                let file = UploadedFile { name, media_type, base64: String::new() };
                Self::Upload { target: target.clone(), file }
            }
            other => other.clone(),
        }
    }

    /// What it does, in a word or two.
    pub(super) fn verb(&self) -> &'static str {
        match self {
            Self::Click { button: 1, .. } => "Middle-click",
            Self::Click { button: 2, .. } => "Right-click",
            Self::Click { count: 2, .. } => "Double-click",
            Self::Click { count: 3, .. } => "Triple-click",
            Self::Click { .. } => "Click",
            Self::Hover { .. } => "Point at",
            Self::Type { append: true, .. } => "Add text to",
            Self::Type { text, .. } if text.is_empty() => "Clear",
            Self::Type { .. } => "Type in",
            Self::Select { checked: false, .. } => "Clear a choice in",
            Self::Select { .. } => "Choose in",
            Self::Check { checked: true, .. } => "Tick",
            Self::Check { .. } => "Untick",
            Self::Press { .. } => "Press a key in",
            Self::Scroll { by: None, .. } => "Scroll to",
            Self::Scroll { .. } => "Scroll",
            Self::Drag { .. } => "Drag",
            Self::Upload { .. } => "Upload a file to",
            Self::Goto { .. } => "Go to",
            Self::Back => "Go back",
            Self::Reload => "Reload the page",
            Self::Wait { .. } => "Wait",
        }
    }

    /// What the page shows beside its element. The page cannot read it.
    pub(super) fn caption(&self) -> String {
        match self {
            Self::Upload { file, .. } => format!("Upload {}", file.name),
            _ => self.verb().to_owned(),
        }
    }

    /// The step in the person's words, given the labels of its elements.
    pub(super) fn view<'a>(&self, labels: impl Iterator<Item = &'a str>) -> StepView {
        let labels: Vec<_> = labels.collect();
        let element = match self {
            Self::Press { .. } | Self::Scroll { .. } if labels.is_empty() => "the page".to_owned(),
            _ => labels.join(" to "),
        };
        let text = match self {
            Self::Type { text, .. } if !text.is_empty() => Some(text.clone()),
            Self::Select { option: text, .. } | Self::Goto { url: text } => Some(text.clone()),
            Self::Press { key, .. } => Some(key.to_string()),
            Self::Upload { file, .. } => {
                Some(format!("{} ({} kB)", file.name, size_of(file).div_ceil(1000)))
            }
            _ => None,
        };
        StepView { action: self.verb().to_owned(), element, text }
    }
}

/// A file's length in bytes.
pub(super) fn size_of(file: &UploadedFile) -> usize {
    file.base64.trim_end_matches('=').len() * 3 / 4
}
