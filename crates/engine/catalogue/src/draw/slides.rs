//! `drawSlides`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Definition, Effect};

/// A deck, as Markdown.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct DrawSlides {
    pub markdown: Option<String>,
    /// A file's path, instead of markdown
    pub source_ref: Option<String>,
    pub request_id: Option<String>,
    pub canvas_id: Option<String>,
}

impl Definition for DrawSlides {
    const NAME: &str = "draw_slides";
    const TITLE: &str = "Draw slides";
    const EFFECT: Effect = Effect::Changes;
    const METHOD: Option<&str> = Some("drawSlides");
    const DESCRIPTION: &str = "Makes a deck of editable slides from Markdown split by --- (Marp): \
        headings, lists, tables, code, quotes and mermaid, each fitted to its slide. Needs create \
        and cells, on a slides board or a new .inkgate file. To update it, send the whole deck \
        again with the same first title; the person's changes are kept.";
    const UNTRUSTED: bool = true;
}
