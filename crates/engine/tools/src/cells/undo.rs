//! `canvas_undo`.

use inkgate_catalogue::cells::CanvasUndo;
use inkgate_protocol::ToolResult;
use serde_json::json;

use crate::run::BoardTool;
use crate::target::Target;
use crate::{Context, ToolState};

impl BoardTool for CanvasUndo {
    fn run(self, context: Context<'_>) -> ToolResult<ToolState> {
        Target::from(&self).edit(context, |_| {
            Ok((context.board.revert(&self.operation_id)?, json!({ "undone": self.operation_id })))
        })
    }
}
