//! The messages between Inkgate's parts, one module for each kind of link.
//!
//! Every link carries [`Frame`]s. A message's documentation says what its body holds.

pub mod activity;
pub mod automation;
pub mod board;
pub mod client;
pub mod copies;
pub mod fence;
pub mod file;
pub mod notes;
pub mod page;
pub mod popup;

mod envelope;
mod frame;
mod json;
#[cfg(test)]
mod typescript;

pub use envelope::{ErrorCode, ToolError, ToolResult, failure_code, success, to_json};
pub use frame::{Assembler, Frame, FrameError, Piece};
pub use json::well_formed;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The most bytes in a tool's arguments or result.
pub const MAX_MESSAGE_BYTES: usize = 16 << 20;
/// The most in a call that `inkgate mcp` has put a file into. The file itself may have
/// [`MAX_MESSAGE_BYTES`], and JSON spells line ends, quotes and escapes at greater length.
pub const MAX_BYTES_WITH_A_FILE: usize = 3 * MAX_MESSAGE_BYTES;

/// Pairs a call with its reply on one link. The caller picks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CallId(pub u64);

/// A tool as MCP and WebMCP list it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ToolDefinition {
    /// The name to call it by.
    pub name: String,
    /// A name for people.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub title: Option<String>,
    /// What it does, for a model.
    #[serde(default)]
    pub description: String,
    /// The JSON Schema of its arguments.
    #[serde(default)]
    #[cfg_attr(test, ts(type = "object"))]
    pub input_schema: Value,
    /// Hints about its effects.
    #[serde(default)]
    pub annotations: Hints,
}

/// What a tool claims about itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub struct Hints {
    /// It changes nothing.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub read_only_hint: bool,
    /// Its result holds text that others wrote.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub untrusted_content_hint: bool,
}
