//! Reading what a script has answered.

use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub(crate) fn parse<Answer: DeserializeOwned>(json: &str) -> ToolResult<Answer> {
    let message = "Inkgate's script gave an answer that cannot be read. Try again.";
    serde_json::from_str(json).map_err(|_| ToolError::new(ErrorCode::ToolFailed, message))
}

/// The answer to a question about what a ref or a selector names.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Located<Found> {
    /// What was asked for.
    Found(Found),
    /// Why the selector cannot be used.
    Refused(String),
    /// It has to name one element, and names none that the client may see.
    Nothing,
    /// It has to name one element, and names more.
    Several,
}

impl<Found> Located<Found> {
    /// `field` is the argument that has the ref or the selector.
    pub(crate) fn found(self, field: &str) -> ToolResult<Found> {
        Err(match self {
            Self::Found(found) => return Ok(found),
            Self::Refused(why) => ToolError::invalid(field, why),
            Self::Several => ToolError::invalid(field, "it matches several elements. Name one"),
            Self::Nothing => {
                let message =
                    "No visible element matches the target. Read the page again for current refs.";
                ToolError::new(ErrorCode::ElementNotFound, message)
            }
        })
    }
}
