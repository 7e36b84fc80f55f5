//! The link between the background and the scripts that read and use a page. They run in the
//! isolated world of the top frame, and nothing on this link passes through the page's own.

use serde::{Deserialize, Serialize};

use crate::CallId;

/// The name of the port.
pub const PORT: &str = "automation";

/// From the background to the scripts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ToAutomation {
    /// The body is a question of this call.
    Ask {
        /// Which call.
        call: CallId,
        /// Its grant.
        grant: ScriptGrant,
        /// The lowest number that its client has not been given as a ref, in any document.
        next_ref: u32,
    },
    /// A call is over, perhaps before its question was answered.
    End {
        /// Which call.
        call: CallId,
    },
}

/// The part of a grant that the scripts enforce.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ScriptGrant {
    /// Its id.
    pub id: String,
    /// Whether it includes "Click and type".
    pub may_act: bool,
}

/// From the scripts to the background.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FromAutomation {
    /// The body answers a call's question.
    Answer {
        /// Which call.
        call: CallId,
        /// As in [`ToAutomation::Ask`], after the refs of this answer.
        next_ref: u32,
    },
    /// The script threw.
    Failed {
        /// Which call.
        call: CallId,
    },
}
