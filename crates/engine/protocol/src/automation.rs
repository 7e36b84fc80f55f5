//! The link between the background and the scripts that read and use a page. They run in the
//! isolated world of the top frame, and nothing on this link passes through the page's own.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::CallId;
use crate::fence::{FenceStop, PageAccess, ScriptFence};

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
    /// What the overlay shows from now on.
    Show(PageAccess),
    /// Answers [`FromAutomation::Sighted`].
    Found {
        /// By its id, the node of each part that is found.
        nodes: BTreeMap<String, u32>,
        /// The hidden parts that the person has said are not at this address. The others are lost.
        absent: Vec<String>,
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
    /// Where it holds.
    pub fence: ScriptFence,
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
    /// The fence ends a call.
    Fenced {
        /// Which call.
        call: CallId,
        /// Why.
        why: FenceStop,
    },
    /// The body lists a `PartSighting` for each part that may have changed.
    Sighted {
        /// The page's whole address at that moment.
        address: String,
    },
    /// The person is done with the picker. The body lists each part's `id`, and a new one's `element`.
    Picked,
    /// The person has left the picker without a change.
    Cancelled,
    /// The person wants the form of a grant.
    Change {
        /// Its id.
        grant: String,
    },
    /// The person has pressed Stop on the page.
    Stop,
    /// One of the page's own dialogs has opened or closed. The page can forge this.
    Dialog {
        /// Which of the two.
        open: bool,
    },
    /// The script threw.
    Failed {
        /// Which call.
        call: CallId,
    },
}
