//! A board's part of `file_export`.

use inkgate_board::Outcome;
use inkgate_catalogue::files::{BoardCopy, FileExport};
use inkgate_protocol::{ErrorCode, MAX_MESSAGE_BYTES, ToolError, ToolResult, success};

use crate::run::BoardTool;
use crate::target::find_page;
use crate::{Context, ToolState};

impl BoardTool for FileExport {
    fn run(self, Context { board, .. }: Context<'_>) -> ToolResult<ToolState> {
        let page = find_page(board, self.canvas_id.as_deref(), self.page_id.as_ref())?;
        let project = board.to_file(self.page_id.is_some().then_some(page))?;
        let envelope = success(&BoardCopy { page_id: page.id().clone(), project });
        if envelope.len() > MAX_MESSAGE_BYTES {
            let message = "What you can see of the board is over 16 MiB, so nothing was written. \
                Pass a pageId, or ask the person to save the board to a file.";
            return Err(ToolError::new(ErrorCode::LimitExceeded, message));
        }
        Ok(ToolState::Done(Outcome::Answer(envelope)))
    }
}
