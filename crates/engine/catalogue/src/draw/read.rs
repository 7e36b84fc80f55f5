//! `getState` and `getPreview`.

use std::collections::BTreeSet;

use inkgate_document::{Area, Id, PageId};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Definition;

/// Reads the state.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct GetState {
    #[serde(default)]
    pub offset: usize,
    #[schemars(range(min = 1, max = GetState::MAX_LIMIT))]
    pub limit: Option<u32>,
    pub ids: Option<BTreeSet<Id>>,
    pub page_id: Option<PageId>,
    #[serde(rename = "canvasId")]
    pub canvas_id: Option<String>,
}

impl GetState {
    pub const DEFAULT_LIMIT: u32 = 100;
    pub const MAX_LIMIT: u32 = 10_000;

    pub fn most_objects(&self) -> ToolResult<u32> {
        count("/limit", self.limit.unwrap_or(Self::DEFAULT_LIMIT), Self::MAX_LIMIT)
    }
}

impl Definition for GetState {
    const NAME: &str = "draw_get_state";
    const TITLE: &str = "Read the board";
    const METHOD: Option<&str> = Some("getState");
    const DESCRIPTION: &str = "Reads what your grant shows: objects (back to front; pass \
        nextOffset as offset until it is null), editableIds, the person's selection and numbered markers (these \
        need canvasRead; pageRead adds each one's element), the canvas size, diagrams (each one's id \
        and present Mermaid, with the person's changes: edit that to update it), and \
        freePlace: right of and below it lies no work that your grant hides.";
    const UNTRUSTED: bool = true;
}

/// Makes a picture.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct GetPreview {
    pub view: View,
    /// With view page, only this part: a ref or a selector
    pub target: Option<String>,
    #[serde(default)]
    pub include_reference: bool,
    #[schemars(range(min = 1, max = GetPreview::MAX_SIDE))]
    pub max_size: Option<u32>,
    pub page_id: Option<PageId>,
    #[serde(rename = "canvasId")]
    pub canvas_id: Option<String>,
    #[serde(rename = "tabId")]
    pub tab_id: Option<i32>,
}

/// The reply to [`GetPreview`].
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    mime_type: &'static str,
    width: u32,
    height: u32,
    /// The part of the page that the picture covers.
    bounds: Area,
    data_url: String,
}

impl Preview {
    pub fn new((width, height): (u32, u32), bounds: Area, data_url: String) -> Self {
        Self { mime_type: "image/png", width, height, bounds, data_url }
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum View {
    Selection,
    Canvas,
    Page,
}

impl GetPreview {
    pub const DEFAULT_SIDE: u32 = 1_024;
    pub const MAX_SIDE: u32 = 4_096;

    /// The most pixels on a side.
    pub fn side(&self) -> ToolResult<u32> {
        count("/maxSize", self.max_size.unwrap_or(Self::DEFAULT_SIDE), Self::MAX_SIDE)
    }

    /// Whether a call's arguments ask for the web page, whatever else is wrong with them.
    pub fn is_of_page(arguments: &str) -> bool {
        #[derive(Deserialize)]
        struct Asked {
            view: View,
        }
        serde_json::from_str(arguments).is_ok_and(|Asked { view }| view == View::Page)
    }
}

impl Definition for GetPreview {
    const NAME: &str = "draw_get_preview";
    const TITLE: &str = "Take a picture";
    const OPEN_WORLD: bool = true;
    const METHOD: Option<&str> = Some("getPreview");
    const DESCRIPTION: &str = "A PNG (1024 px by default) to check your work. selection: the \
        objects that you may edit. canvas: everything (needs canvasRead). page: the web page in view, or its target (pageRead).";
    const UNTRUSTED: bool = true;
}

/// The field at `path`, if it is from 1 to `most`.
fn count(path: &str, value: u32, most: u32) -> ToolResult<u32> {
    let code = match value {
        0 => ErrorCode::InvalidInput,
        _ if value > most => ErrorCode::LimitExceeded,
        _ => return Ok(value),
    };
    Err(ToolError::new(code, format!("{path}: must be from 1 to {most}.")).with("path", path))
}
