//! `page_act`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Definition, Effect};

/// The most bytes in the files of one call.
pub const MAX_UPLOAD_BYTES: usize = 10 << 20;

/// Uses the page.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct PageAct {
    pub steps: Vec<StepInput>,
    /// The same id returns the first result.
    pub request_id: Option<String>,
    pub tab_id: Option<i32>,
}

/// One step. It has the fields of all actions, since some models' providers refuse a union.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct StepInput {
    pub action: Action,
    pub target: Option<String>,
    pub text: Option<String>,
    pub append: Option<bool>,
    pub option: Option<String>,
    pub checked: Option<bool>,
    pub key: Option<String>,
    pub count: Option<u8>,
    pub button: Option<Button>,
    pub by: Option<Distance>,
    pub to: Option<String>,
    pub source_ref: Option<String>,
    pub url: Option<String>,
    pub gone: Option<String>,
    pub timeout: Option<u32>,
    /// What `inkgate mcp` puts in the place of `sourceRef`.
    #[schemars(skip)]
    pub file: Option<UploadedFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Click,
    Hover,
    Type,
    Select,
    Check,
    Press,
    Scroll,
    Drag,
    Upload,
    Goto,
    Back,
    Reload,
    Wait,
}

/// In the order of `MouseEvent.button`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// In CSS pixels.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number of pixels down, or [x, y]")]
pub enum Distance {
    Down(f64),
    RightAndDown([f64; 2]),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct UploadedFile {
    pub name: String,
    pub media_type: String,
    pub base64: String,
}

impl PageAct {
    /// The step that only `inkgate mcp` can find a file for.
    pub(crate) const UPLOAD_HINT: &str =
        "upload {target, sourceRef: a file's path} asks the person; ";
}

impl Definition for PageAct {
    const NAME: &str = "page_act";
    const TITLE: &str = "Click and type on the web page";
    const EFFECT: Effect = Effect::Changes;
    const OPEN_WORLD: bool = true;
    const DESCRIPTION: &str = "Runs up to 50 steps on the web page, in order. Needs pageAct. \
        target and to: a ref from page_read, or a CSS selector.\n\
        click {target, count?, button?}; hover {target}; type {target, text, append?} replaces a \
        field's, editor's or cell's text; select {target, option: its words, checked?} also opens custom lists; check \
        {target, checked}; press {key: Enter, Control+a…, target?}; scroll {target} into view, or \
        {by: px down or [x,y], target?: panel}; drag {target, to}; \
        goto {url} on this site; back; reload; wait {text | gone: text or ref | target, \
        timeout?: ms}.\n\
        Steps wait for their element, and follow page loads. Returns changes, with refs, so you \
        rarely need to read again. The first failure ends the call: the first error.done steps have \
        run, so do not repeat them.";
    const UNTRUSTED: bool = true;
}
