//! The tools that the background answers: access, and a page's own tools.
#![expect(missing_docs, reason = "a comment on a field is listed to every model, and costs tokens")]

use std::num::NonZeroUsize;

use inkgate_access::Permission;
use inkgate_protocol::board::ProjectKind;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{Definition, Effect};

/// Asks the person for a grant.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RequestAccess {
    #[schemars(length(min = 1), description = Permission::GLOSSARY)]
    pub permissions: Vec<Permission>,
    /// Shown to the person
    pub reason: Option<String>,
    /// Open a new board of this kind
    pub open: Option<ProjectKind>,
    /// Open this page in a new tab
    pub url: Option<String>,
}

impl Definition for RequestAccess {
    const NAME: &str = "request_access";
    const TITLE: &str = "Ask for access";
    const EFFECT: Effect = Effect::Adds;
    const DESCRIPTION: &str = "Start here. Asks the person to let you use the Inkgate board (a \
        drawing over their browser tab; one opens if there is none), the web page in front, or its \
        own tools. Ask only for what you need. Returns status: granted (perhaps less: see missing), \
        denied or pending (call again).";
    const UNTRUSTED: bool = true;
}

/// Lists the caller's grants.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListAccess {}

impl Definition for ListAccess {
    const NAME: &str = "list_access";
    const TITLE: &str = "List access";
    const DESCRIPTION: &str = "Your live grants: tabId, origin, title, canvasId, permissions, \
        expiry. With several boards, pass canvasId to the other tools.";
    const UNTRUSTED: bool = true;
}

/// Lists the page tools that the caller may call.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct PageToolsList {
    pub tab_id: Option<i32>,
    #[serde(default)]
    pub offset: usize,
    pub limit: Option<NonZeroUsize>,
}

impl Definition for PageToolsList {
    const NAME: &str = "page_tools_list";
    const TITLE: &str = "List the page's tools";
    const OPEN_WORLD: bool = true;
    const DESCRIPTION: &str = "The web page's own (WebMCP) tools that you were granted.";
    const UNTRUSTED: bool = true;
}

/// Calls one of a page's own tools.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct PageToolCall {
    pub name: String,
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    pub arguments: Option<Box<RawValue>>,
    pub tab_id: Option<i32>,
    pub frame_id: Option<i64>,
}

impl Definition for PageToolCall {
    const NAME: &str = "page_tool_call";
    const TITLE: &str = "Call a page's tool";
    const EFFECT: Effect = Effect::Changes;
    const OPEN_WORLD: bool = true;
    const DESCRIPTION: &str = "Calls a tool from page_tools_list. After outcome_unknown it may \
        have run: check before you repeat it.";
    const UNTRUSTED: bool = true;
}
