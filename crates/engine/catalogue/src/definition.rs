//! What makes a tool.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

/// A tool. The type is its input, and the comments on its fields are what a model reads.
pub trait Definition: DeserializeOwned + JsonSchema {
    /// Its name over MCP and WebMCP.
    const NAME: &'static str;
    /// Its name for people.
    const TITLE: &'static str;
    /// Its name on `window.calcbeDrawAgent`.
    const METHOD: Option<&'static str> = None;
    /// All that a model needs to use it. Every word costs every conversation.
    const DESCRIPTION: &'static str;
    /// The most that a call can do.
    const EFFECT: Effect = Effect::Reads;
    /// Whether it reaches past Inkgate's own boards, to a web page.
    const OPEN_WORLD: bool = false;
    /// Whether its result can hold text that someone else wrote.
    const UNTRUSTED: bool = false;
}

/// The most that a call of a tool can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It changes nothing.
    Reads,
    /// It adds, and leaves what is there.
    Adds,
    /// It can replace what is there, and the same call again changes nothing more.
    Overwrites,
    /// It can replace or delete what is there, and the same call again can change more.
    Changes,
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
    /// `inkgate mcp`, whose clients alone have these tools.
    File,
    /// The background and a script in the page, under a grant. "This page" does not have these tools.
    Page,
}
