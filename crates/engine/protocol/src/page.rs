//! The link between a page's content script, one per frame, and the background.
//!
//! The page controls everything that comes this way, except [`FromPage::Policy`]. It is all one
//! client, "This page".

use inkgate_access::Origin;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{CallId, ToolDefinition};

/// The name of the port.
pub const PORT: &str = "page";

/// From a content script to the background.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FromPage {
    /// The first message of each connection, and again when the route or the title changes.
    /// The origin comes from the browser, never from here.
    Hello {
        /// The path, query and fragment of the page's address.
        route: String,
        /// The page's title.
        title: String,
    },
    /// "This page" runs one of Inkgate's tools. The body is its arguments.
    Call {
        /// Pairs it with the reply.
        call: CallId,
        /// The tool's MCP name.
        tool: String,
    },
    /// How much of [`ToPage::Board`] the page took.
    Registered {
        /// The WebMCP names that are Inkgate's own. They are never page tools.
        tools: Vec<String>,
        /// The global and the tool names that the page already had, and that were left alone.
        taken: Vec<String>,
    },
    /// The body is a JSON array of this frame's own tools, each a [`PageToolDefinition`].
    Tools {
        /// Whether the page has asked, with `waitForToolsUntil()`, that its list be waited for.
        #[serde(default)]
        pending: bool,
    },
    /// The content script's own report, which it never takes from the page. It may come again.
    Policy(Box<PolicyFacts>),
    /// The frame has forms that are tools, and lacks the script for them.
    Forms,
    /// The body is what a page's tool returned, as text.
    Ran {
        /// Which run.
        call: CallId,
        /// How it ended.
        outcome: RunOutcome,
    },
    /// Where a tool has navigated to. The body is a JSON array of the text of each JSON-LD script there.
    Destination {
        /// The path, query and fragment. `None` if it is on another origin, or in another window.
        route: Option<String>,
    },
}

/// A site's own tool. A remembered choice holds a hash of this JSON, so a new field must be left out
/// of it while it has its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PageToolDefinition {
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
    #[cfg_attr(test, ts(type = "unknown"))]
    pub input_schema: Value,
    /// The JSON Schema of its result.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    #[cfg_attr(test, ts(type = "unknown"))]
    pub output_schema: Value,
    /// What the site claims about it.
    #[serde(default)]
    pub annotations: PageToolHints,
}

/// WebMCP's hints about a tool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub struct PageToolHints {
    /// It changes nothing, and has no `consequentialHint`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub read_only_hint: bool,
    /// Its result holds text that others wrote.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub untrusted_content_hint: bool,
    /// It is meant for the site's developers.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub debugging: bool,
}

/// What the browser shows a content script of its frame's `tools` permissions policy.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PolicyFacts {
    /// The browser's own answer, if it has WebMCP.
    pub verdict: Option<bool>,
    /// The document's `Permissions-Policy` header, if the background saw one.
    pub header: String,
    /// What the frame is called among its parent's `children`.
    pub token: String,
    /// How many ancestors it has.
    pub depth: u32,
    /// Whether its parent has no content script to report it.
    pub is_parent_silent: bool,
    /// The frames in it that have asked to be reported.
    pub children: Vec<ChildFrame>,
}

/// A frame's element, as the document around it has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChildFrame {
    /// The token of the document in it.
    pub token: String,
    /// Its `allow` attribute.
    pub allow: String,
    /// The origin of its `src` attribute, unless it inherits its parent's.
    #[cfg_attr(test, ts(type = "string", optional))]
    pub source: Option<Origin>,
}

/// How a run of a page's tool ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum RunOutcome {
    /// The body is its value.
    Returned,
    /// The body is its error's message.
    Threw,
    /// The page has no such tool any more.
    Missing,
    /// It set out for another page. The body is its value, if it had one by then.
    Navigated,
    /// Its value is over the limit.
    TooLarge,
}

/// How a board first shows over a page. Its frame has this as the query of its address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum StartMode {
    /// Ready to draw, with the keyboard's focus.
    #[default]
    Focused,
    /// Ready to draw. The page keeps the focus until the person does, and so its open menus.
    Quiet,
    /// Out of the way: the marks show, and the page takes the pointer and the keys.
    Browsing,
}

/// Why no board can open on a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Obstacle {
    /// The browser lets no extension in.
    Browser,
    /// It is the browser's viewer for PDF files.
    Pdf,
    /// The site has sandboxed it, and no frame in it can run.
    Sandbox,
}

/// A board that has outlived the extension that put it on its page.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct StoppedBoard {
    /// How it showed.
    pub start_mode: StartMode,
    /// Whether it can pass its unstored work on to another board.
    pub hands_over: bool,
}

/// From the background to a content script.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ToPage {
    /// A board is open in this tab. Top frame only; it may come again, and is then an update.
    Board {
        /// What the frame must show the background. `None` in `board.html`, which is the board.
        ticket: Option<String>,
        /// How the frame first shows.
        start_mode: StartMode,
        /// The methods of `window.calcbeDrawAgent`, each with its tool's name.
        methods: Vec<(String, String)>,
        /// The tools to register with WebMCP.
        tools: Vec<ToolDefinition>,
    },
    /// The board closed: take away the frame, the global and the tools.
    NoBoard,
    /// Start or stop sending [`FromPage::Tools`].
    Share {
        /// Whether the site's tools are shared.
        on: bool,
    },
    /// What the frame's permissions policy says of tools, so that the page can be told.
    Policy {
        /// Whether its tools count.
        allowed: bool,
    },
    /// The body is the envelope that answers a call.
    Reply {
        /// Which call.
        call: CallId,
    },
    /// Run one of this frame's own tools. The body is its arguments.
    Run {
        /// Pairs it with [`FromPage::Ran`].
        call: CallId,
        /// The page's name for the tool.
        tool: String,
    },
    /// Abort a run's signal.
    Abort {
        /// Which run.
        call: CallId,
    },
}
