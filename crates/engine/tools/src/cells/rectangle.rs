//! `canvas_erase` and `canvas_fill`.

use inkgate_board::GrantedEdit;
use inkgate_cells::{CellPoint, CellRect, Patch, StyleChange};
use inkgate_protocol::{ToolError, ToolResult};
use serde_json::json;

use crate::definition::{BoardTool, Definition};
use crate::{Context, ToolState};

edit_input! {
    /// Erases a rectangle.
    CanvasErase {
        at: CellPoint,
        size: [i64; 2],
    }
}

edit_input! {
    /// Restyles a rectangle.
    CanvasFill {
        at: CellPoint,
        size: [i64; 2],
        /// Given fields are set; null clears one.
        style: StyleChange,
        #[serde(default)]
        include_blank: bool,
    }
}

impl Definition for CanvasErase {
    const NAME: &str = "canvas_erase";
    const DESCRIPTION: &str = "Erases the cells in the rectangle at [x,y] of size [w,h].";
    const EDITS: bool = true;
}

impl Definition for CanvasFill {
    const NAME: &str = "canvas_fill";
    const DESCRIPTION: &str = "Restyles the cells in a rectangle and keeps their text. \
        includeBlank also paints gaps.";
    const EDITS: bool = true;
}

impl BoardTool for CanvasErase {
    fn run(self, context: Context<'_>) -> ToolResult<ToolState> {
        let rect = rectangle(self.at, self.size)?;
        self.target()
            .edit(context, |page| Ok(counted(page.write_cells()?.erase(rect)?, "erasedCells")))
    }
}

impl BoardTool for CanvasFill {
    fn run(self, context: Context<'_>) -> ToolResult<ToolState> {
        let rect = rectangle(self.at, self.size)?;
        self.target().edit(context, |page| {
            let edit = page.write_cells()?.fill(rect, &self.style, self.include_blank)?;
            Ok(counted(edit, "styledCells"))
        })
    }
}

fn rectangle(at: CellPoint, [width, height]: [i64; 2]) -> ToolResult<CellRect> {
    CellRect::new(at.x, at.y, width, height)
        .checked()
        .map_err(|error| ToolError::invalid("size", error))
}

/// The edit, with the number of columns that it affects and the box around them.
fn counted(edit: GrantedEdit, field: &str) -> (GrantedEdit, serde_json::Value) {
    let count = edit.patch().map_or(0, |patch| patch.erased().max(patch.written().occupied()));
    let answer = json!({ field: count, "bounds": edit.patch().and_then(Patch::bounds) });
    (edit, answer)
}
