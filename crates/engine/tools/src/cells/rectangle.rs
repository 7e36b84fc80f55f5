//! `canvas_erase` and `canvas_fill`.

use inkgate_board::GrantedEdit;
use inkgate_catalogue::cells::{CanvasErase, CanvasFill};
use inkgate_cells::{CellPoint, CellRect, Patch};
use inkgate_protocol::{ToolError, ToolResult};
use serde_json::json;

use crate::run::BoardTool;
use crate::target::Target;
use crate::{Context, ToolState};

impl BoardTool for CanvasErase {
    fn run(self, context: Context<'_>) -> ToolResult<ToolState> {
        let rect = rectangle(self.at, self.size)?;
        Target::from(&self)
            .edit(context, |page| Ok(counted(page.write_cells()?.erase(rect)?, "erasedCells")))
    }
}

impl BoardTool for CanvasFill {
    fn run(self, context: Context<'_>) -> ToolResult<ToolState> {
        let rect = rectangle(self.at, self.size)?;
        Target::from(&self).edit(context, |page| {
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
