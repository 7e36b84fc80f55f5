//! The tools that only `inkgate mcp` has. They are the only ways to a write on disk.
#![expect(missing_docs, reason = "a comment on a field is listed to every model, and costs tokens")]

use inkgate_document::PageId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Definition, Effect};

/// Opens a file as a board.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FileOpen {
    /// A path in the workspace
    pub file: String,
    /// Also hand it to the person in the browser; editing then needs request_access
    #[serde(default)]
    pub show: bool,
}

impl Definition for FileOpen {
    const NAME: &str = "file_open";
    const TITLE: &str = "Open a file as a board";
    const EFFECT: Effect = Effect::Overwrites;
    const DESCRIPTION: &str = "Opens a .svg, .png or .inkgate file as a board, or names a new one, \
        with no browser and no grant. Use it to put a diagram in a repository, or to update one. \
        Returns its diagrams as Mermaid, and a canvasId for the draw_* and canvas_* tools, whose \
        edits are saved to the file at once. Other files are imported, and saved under a new name.";
    const UNTRUSTED: bool = true;
}

/// Writes a copy of a board.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct FileExport {
    /// A path in the workspace
    pub file: String,
    pub canvas_id: Option<String>,
    pub page_id: Option<PageId>,
    #[serde(default)]
    pub overwrite: bool,
}

impl Definition for FileExport {
    const NAME: &str = "file_export";
    const TITLE: &str = "Export a board to a file";
    const EFFECT: Effect = Effect::Overwrites;
    const DESCRIPTION: &str = "Writes what you can see of a board, in the browser or in a file, \
        to a .svg, .png, .inkgate, .drawio, .excalidraw, .mmd, .txt or .ansi file.";
}

/// A board's answer to [`FileExport`], from which `inkgate mcp` makes the file.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BoardCopy {
    /// The page that was named, or else the active one.
    pub page_id: PageId,
    /// The text of a project file with what the grant shows.
    pub project: String,
}
