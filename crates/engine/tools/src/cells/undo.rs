//! `canvas_undo`.

use inkgate_protocol::ToolResult;
use serde_json::json;

use crate::definition::{BoardTool, Definition};
use crate::{Context, ToolState};

edit_input! {
    /// Undoes one of the caller's edits.
    CanvasUndo {
        operation_id: String,
    }
}

impl Definition for CanvasUndo {
    const NAME: &str = "canvas_undo";
    const DESCRIPTION: &str = "Undoes one of your own edits, of cells or objects, unless a later one changed the same fields or cells, or depends on it.";
    const EDITS: bool = true;
}

impl BoardTool for CanvasUndo {
    fn run(self, context: Context<'_>) -> ToolResult<ToolState> {
        self.target().edit(context, |_| {
            Ok((context.board.revert(&self.operation_id)?, json!({ "undone": self.operation_id })))
        })
    }
}
