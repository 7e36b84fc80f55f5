//! From a tool of the catalogue to its code.

use inkgate_catalogue::{Arguments, Definition, Tool, cells, draw, files};
use inkgate_protocol::ToolResult;

use crate::{Context, ToolState};

/// A tool that runs on a board.
pub(crate) trait BoardTool: Definition {
    fn run(self, context: Context<'_>) -> ToolResult<ToolState>;
}

/// Runs `tool` on a board. `None` if it is answered elsewhere.
pub fn run(
    tool: Tool,
    arguments: &Arguments,
    context: Context<'_>,
) -> Option<ToolResult<ToolState>> {
    let start = match tool {
        Tool::GetState => start::<draw::GetState>,
        Tool::ValidateBatch => start::<draw::ValidateBatch>,
        Tool::ApplyBatch => start::<draw::ApplyBatch>,
        Tool::GetPreview => start::<draw::GetPreview>,
        Tool::DrawDiagram => start::<draw::DrawDiagram>,
        Tool::DrawSlides => start::<draw::DrawSlides>,
        Tool::CanvasWrite => start::<cells::CanvasWrite>,
        Tool::CanvasRender => start::<cells::CanvasRender>,
        Tool::CanvasErase => start::<cells::CanvasErase>,
        Tool::CanvasFill => start::<cells::CanvasFill>,
        Tool::CanvasRead => start::<cells::CanvasRead>,
        Tool::CanvasSearch => start::<cells::CanvasSearch>,
        Tool::CanvasUndo => start::<cells::CanvasUndo>,
        Tool::CanvasManage => start::<cells::CanvasManage>,
        Tool::FileExport => start::<files::FileExport>,
        Tool::FileOpen
        | Tool::RequestAccess
        | Tool::ListAccess
        | Tool::Describe
        | Tool::PageOutline
        | Tool::NotesWait
        | Tool::NoteReply
        | Tool::PageToolsList
        | Tool::PageRead
        | Tool::PageAct
        | Tool::PageToolCall => return None,
    };
    Some(start(arguments, context))
}

fn start<Input: BoardTool>(arguments: &Arguments, context: Context<'_>) -> ToolResult<ToolState> {
    arguments.read::<Input>()?.run(context)
}
