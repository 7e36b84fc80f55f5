//! What the script says of a step.

use serde::Deserialize;

/// The answer to `pin`, `prepare`, `perform`, `arrive` or, if a dialog comes first, `finish`.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[expect(missing_docs, reason = "the variants say what their fields are")]
pub enum ActAnswer {
    /// The elements of each step, up to the first step that has none yet.
    Pinned { steps: Vec<Vec<Named>> },
    /// The step's elements can be used. The page `has_moved` if its address is no longer the one
    /// at which the person was asked.
    Ready {
        elements: Vec<Named>,
        #[serde(default)]
        has_moved: bool,
    },
    /// They no longer can, and nothing was done.
    NotReady,
    /// The step was not taken.
    Refused { fault: Fault },
    /// The step was taken, or begun and given up with a `fault`.
    Performed {
        fault: Option<Fault>,
        reading: Option<Reading>,
        remark: Option<Remark>,
        /// Whether the page has begun to load another.
        is_leaving: bool,
    },
    /// The page has come to rest, or has waited in vain for the next one.
    Arrived { is_new_page: bool, is_leaving: bool },
    /// The page is about to show a dialog, or shows one.
    Dialog { kind: DialogKind, text: String, has_begun: bool },
}

/// An element as the client and the person know it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "NamedElement"))]
pub struct Named {
    #[serde(rename = "ref")]
    pub(super) reference: String,
    pub(super) label: String,
}

/// What a field, list or checkbox shows after a step.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "StepReading"))]
pub struct Reading {
    /// Whether that is exactly what was asked for.
    pub(super) holds: bool,
    /// Never given for a secret field.
    pub(super) shows: Option<String>,
}

/// Why a step cannot be taken.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "StepFault"))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Fault {
    NotFound {
        target: String,
    },
    BadSelector {
        target: String,
        reason: String,
    },
    Ambiguous {
        target: String,
        count: usize,
        first: Vec<Named>,
    },
    Disabled,
    ReadOnly,
    /// By something outside the fence, if it has no name.
    Covered {
        by: Option<Named>,
    },
    Unreachable,
    WrongKind,
    /// A date, time, number or colour field would drop the text.
    WrongFormat {
        example: String,
    },
    NoOption {
        options: Vec<String>,
        count: usize,
    },
    ReachesOutside,
    SecretAppend,
    NoFocus,
    NoDrop,
    NoEditor,
    OtherSite,
    NoHistory,
    TimedOut,
    Gesture {
        wanted: Gesture,
    },
}

/// What the browser does only for a person.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Gesture {
    NewTab,
    OtherProgram,
    FilePicker,
    Clipboard,
    FullScreen,
}

/// What is worth knowing of a step that was taken.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "StepRemark"))]
#[serde(rename_all = "camelCase")]
pub enum Remark {
    WentWhenPressed,
    StillBusy,
    ScrolledToEnd,
    RowMoved,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum DialogKind {
    Alert,
    Confirm,
    Prompt,
    Print,
    Leave,
}
