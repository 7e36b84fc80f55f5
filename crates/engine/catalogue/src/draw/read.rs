//! `getState` and `getPreview`.

use std::collections::BTreeSet;

use inkgate_document::{Id, PageId};
use schemars::JsonSchema;
use serde::Deserialize;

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
    _canvas: Option<String>,
}

impl GetState {
    pub const DEFAULT_LIMIT: u32 = 100;
    pub const MAX_LIMIT: u32 = 10_000;
}

impl Definition for GetState {
    const NAME: &str = "draw_get_state";
    const TITLE: &str = "Read the board";
    const METHOD: Option<&str> = Some("getState");
    const DESCRIPTION: &str = "Reads what your grant shows: objects (back to front; pass \
        nextOffset as offset until it is null), editableIds, the person's selection and numbered markers (these \
        need canvasRead; pageRead adds each one's element), the canvas size, and \
        freePlace: right of and below it lies no work that your grant hides.";
    const UNTRUSTED: bool = true;
}

/// Makes a picture.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct GetPreview {
    pub view: View,
    #[serde(default)]
    pub include_reference: bool,
    #[schemars(range(min = 1, max = GetPreview::MAX_SIDE))]
    pub max_size: Option<u32>,
    pub page_id: Option<PageId>,
    #[serde(rename = "canvasId")]
    _canvas: Option<String>,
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
}

impl Definition for GetPreview {
    const NAME: &str = "draw_get_preview";
    const TITLE: &str = "Take a picture";
    const OPEN_WORLD: bool = true;
    const METHOD: Option<&str> = Some("getPreview");
    const DESCRIPTION: &str = "A PNG (1024 px by default) to check your work. selection: the \
        objects that you may edit. canvas: everything (needs canvasRead). page: the web page in view (pageRead).";
    const UNTRUSTED: bool = true;
}
