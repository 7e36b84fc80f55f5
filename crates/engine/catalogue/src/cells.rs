//! The `canvas_*` tools: cells, pages, and undoing one's own edits.
#![expect(missing_docs, reason = "a comment on a field is listed to every model, and costs tokens")]

use std::num::NonZeroUsize;

use inkgate_cells::{CellPoint, CellRect, Style, StyleChange};
use inkgate_document::PageId;
use inkgate_typeset::Format;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Definition, Effect};

/// Declares the input of a tool that edits: its own fields, then those that they all have.
/// `#[serde(flatten)]` would do the same, but its errors cannot name the field at fault.
macro_rules! edit_input {
    ($(#[$about:meta])* $name:ident { $($fields:tt)* }) => {
        $(#[$about])*
        #[derive(Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields, rename_all = "camelCase")]
        pub struct $name {
            $($fields)*
            pub page_id: Option<PageId>,
            pub canvas_id: Option<String>,
            pub request_id: Option<String>,
            pub expected_revision: Option<u64>,
        }
    };
}

edit_input! {
    /// Writes literal text.
    CanvasWrite {
        pub at: CellPoint,
        pub content: Option<String>,
        /// A file's path, instead of content.
        pub source_ref: Option<String>,
        /// One for the whole stroke.
        pub style: Option<Style>,
    }
}

edit_input! {
    /// Typesets a source.
    CanvasRender {
        pub at: CellPoint,
        pub source: Option<String>,
        /// A file's path, instead of source.
        pub source_ref: Option<String>,
        /// raw is as canvas_write.
        pub format: Format,
        #[schemars(range(min = 1, max = inkgate_typeset::MAX_WIDTH))]
        pub width: Option<usize>,
        #[serde(default)]
        pub write_mode: WriteMode,
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum WriteMode {
    #[default]
    Patch,
    Replace,
}

impl Definition for CanvasWrite {
    const NAME: &str = "canvas_write";
    const TITLE: &str = "Write text in cells";
    const EFFECT: Effect = Effect::Overwrites;
    const DESCRIPTION: &str = "Writes literal text to the board's grid of cells at [x,y] (column, \
        row; y down). CJK and emoji take 2 columns. No wrapping; whitespace is transparent and \
        erases nothing. Colours are CSS; attrs: {bold, italic, underline, strike, inverse}. \
        Returns bounds [x,y,w,h], to check with canvas_read.";
}

impl Definition for CanvasRender {
    const NAME: &str = "canvas_render";
    const TITLE: &str = "Typeset text in cells";
    const EFFECT: Effect = Effect::Overwrites;
    const DESCRIPTION: &str = "Typesets Markdown (aligned tables, highlighted code; a mermaid \
        fence becomes a text diagram, so prefer it to drawing boxes by hand) or terminal \
        output into cells at [x,y]. width: columns (Markdown 80, ANSI 400). replace clears the \
        footprint first.";
}

edit_input! {
    /// Erases a rectangle.
    CanvasErase {
        pub at: CellPoint,
        pub size: [i64; 2],
    }
}

edit_input! {
    /// Restyles a rectangle.
    CanvasFill {
        pub at: CellPoint,
        pub size: [i64; 2],
        /// Given fields are set; null clears one.
        pub style: StyleChange,
        #[serde(default)]
        pub include_blank: bool,
    }
}

impl Definition for CanvasErase {
    const NAME: &str = "canvas_erase";
    const TITLE: &str = "Erase cells";
    const EFFECT: Effect = Effect::Overwrites;
    const DESCRIPTION: &str = "Erases the cells in the rectangle at [x,y] of size [w,h].";
}

impl Definition for CanvasFill {
    const NAME: &str = "canvas_fill";
    const TITLE: &str = "Restyle cells";
    const EFFECT: Effect = Effect::Overwrites;
    const DESCRIPTION: &str = "Restyles the cells in a rectangle and keeps their text. \
        includeBlank also paints gaps.";
}

/// Reads cells.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct CanvasRead {
    pub viewport: Option<CellRect>,
    #[serde(default)]
    pub representation: Representation,
    pub style: Option<Detail>,
    #[serde(default)]
    pub offset: usize,
    pub limit: Option<NonZeroUsize>,
    pub page_id: Option<PageId>,
    pub canvas_id: Option<String>,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Representation {
    #[default]
    Text,
    Cells,
    Image,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Detail {
    None,
    Appearance,
}

impl Definition for CanvasRead {
    const NAME: &str = "canvas_read";
    const TITLE: &str = "Read cells";
    const DESCRIPTION: &str = "Reads the cells in viewport [x,y,w,h] (default: all). Text has x and \
        y rulers; over 20,000 cells of area it is sampled to block symbols. Never write rulers or \
        symbols back. If nextOffset is not null, call again with it as offset.";
    const UNTRUSTED: bool = true;
}

/// Finds text.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct CanvasSearch {
    pub query: String,
    #[serde(default)]
    pub regex: bool,
    #[serde(default)]
    pub ignore_case: bool,
    pub viewport: Option<CellRect>,
    pub after: Option<CellPoint>,
    pub page_id: Option<PageId>,
    pub canvas_id: Option<String>,
}

impl Definition for CanvasSearch {
    const NAME: &str = "canvas_search";
    const TITLE: &str = "Search cells";
    const DESCRIPTION: &str = "Finds text within rows of cells: 20 matches with their bounds. For more, pass next as after.";
    const UNTRUSTED: bool = true;
}

edit_input! {
    /// Undoes one of the caller's edits.
    CanvasUndo {
        pub operation_id: String,
    }
}

impl Definition for CanvasUndo {
    const NAME: &str = "canvas_undo";
    const TITLE: &str = "Undo an edit";
    const EFFECT: Effect = Effect::Overwrites;
    const DESCRIPTION: &str = "Undoes one of your own edits, of cells or objects, unless a later one changed the same fields or cells, or depends on it.";
}

edit_input! {
    /// Lists and changes boards and pages.
    CanvasManage {
        pub action: Action,
        pub name: Option<String>,
        pub index: Option<usize>,
        pub size: Option<[u16; 2]>,
        pub offset: Option<usize>,
        pub limit: Option<NonZeroUsize>,
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    List,
    Rename,
    ListPages,
    CreatePage,
    RenamePage,
    ReorderPage,
    DuplicatePage,
    DeletePage,
}

impl Definition for CanvasManage {
    const NAME: &str = "canvas_manage";
    const TITLE: &str = "Manage boards and slides";
    const EFFECT: Effect = Effect::Changes;
    const DESCRIPTION: &str = "Lists or renames boards, and manages slides (100×27 cells unless \
        given a size; index counts from 0). Other tools use the active page unless given a pageId.";
    const UNTRUSTED: bool = true;
}
