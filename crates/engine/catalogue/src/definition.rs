//! What makes a tool.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

/// A tool. The type is its input, and the comments on its fields are what a model reads.
pub trait Definition: DeserializeOwned + JsonSchema {
    /// Its name over MCP and WebMCP.
    const NAME: &'static str;
    /// Its name on `window.calcbeDrawAgent`.
    const METHOD: Option<&'static str> = None;
    /// All that a model needs to use it. Every word costs every conversation.
    const DESCRIPTION: &'static str;
    /// Whether it can change anything.
    const EDITS: bool = false;
    /// Whether its result can hold text that someone else wrote.
    const UNTRUSTED: bool = false;
}

/// Who answers a tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// Whoever is asked: it needs no browser and no grant.
    Anyone,
    /// The background. "This page" does not have these tools.
    Hub,
    /// A board, under a grant.
    Board,
}
