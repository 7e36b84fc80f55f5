//! A fence as the page's scripts are told it.

use inkgate_access::{Fence, PagePart};
use serde::{Deserialize, Serialize};

use crate::automation::ScriptGrant;

/// The parts that the scripts enforce, or only outline.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScriptFence {
    /// `None` for the whole page.
    pub picked: Option<Vec<ScriptPart>>,
    /// They win over all else.
    pub hidden: Vec<ScriptPart>,
}

/// A part to look for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScriptPart {
    /// Its id.
    pub id: String,
    /// The JSON of the `Fingerprint` to search by, if it has one.
    pub fingerprint: Option<String>,
}

impl From<&Fence> for ScriptFence {
    fn from(fence: &Fence) -> Self {
        let part = |part: &PagePart| ScriptPart {
            id: part.id.to_string(),
            fingerprint: part.fingerprint.as_ref().or(part.digest.as_ref()).cloned(),
        };
        let list = |parts: &[PagePart]| parts.iter().map(part).collect();
        Self { picked: fence.only_picked.then(|| list(&fence.picked)), hidden: list(&fence.hidden) }
    }
}

/// All that the overlay shows of access to its page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PageAccess {
    /// The grants that may see the page, each with its client's name.
    pub holders: Vec<(String, ScriptGrant)>,
    /// Whether a board shows its own mark there.
    pub has_board: bool,
    /// The fence of the form that waits for Allow. It allows nothing.
    pub draft: Option<ScriptFence>,
    /// Set while the person picks parts for that.
    pub picking: Option<Picking>,
}

/// What the picker is open for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Picking {
    /// The client's name.
    pub who: String,
    /// Whether the parts are to be hidden.
    pub hides: bool,
    /// How many there may be.
    pub most: usize,
}

/// Why the fence ends a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum FenceStop {
    /// A hidden part cannot be found.
    HiddenPartLost,
    /// No picked part can.
    PickedPartsLost,
    /// A part turned out to be another element than the answer took it for.
    PartMoved,
    /// A step opened a dialog, menu or list outside. The body describes that as a new part.
    PopupOutside,
}
