//! Tools that look at a web page.
#![expect(missing_docs, reason = "a comment on a field is listed to every model, and costs tokens")]

mod act;
mod read;

use std::num::NonZeroUsize;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Definition;

pub use act::{Action, Button, Distance, MAX_UPLOAD_BYTES, PageAct, StepInput, UploadedFile};
pub use read::{PageRead, View};

/// Lists what is on the page.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PageOutline {
    /// Only this part: a ref or a selector
    pub selector: Option<String>,
    #[serde(default)]
    pub offset: usize,
    pub limit: Option<NonZeroUsize>,
    #[serde(rename = "canvasId")]
    pub canvas_id: Option<String>,
    #[serde(rename = "tabId")]
    pub tab_id: Option<i32>,
}

impl Definition for PageOutline {
    const NAME: &str = "page_outline";
    const TITLE: &str = "Outline the web page";
    const OPEN_WORLD: bool = true;
    const DESCRIPTION: &str = "The web page's headings, controls and regions: selector, role, \
        text, box (board coordinates). Needs pageRead. Give what you draw there anchor: \
        {selector} and it follows the element.";
    const UNTRUSTED: bool = true;
}
