//! What every edit names: a board and a page, and how it guards against repeats and conflicts.

use inkgate_board::{GrantedBoard, GrantedEdit, GrantedPage, Outcome, Request};
use inkgate_catalogue::cells;
use inkgate_document::PageId;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use serde::Serialize;

use crate::context::Attempt;
use crate::{Context, ToolState};

#[derive(Clone)]
pub(crate) struct Target {
    pub(crate) page: Option<PageId>,
    pub(crate) canvas: Option<String>,
    pub(crate) request: Option<String>,
    pub(crate) revision: Option<u64>,
}

/// The inputs that end with the fields which every edit of cells has.
macro_rules! target_from {
    ($($input:ident),*) => {$(
        impl From<&cells::$input> for Target {
            fn from(input: &cells::$input) -> Self {
                Self {
                    page: input.page_id.clone(),
                    canvas: input.canvas_id.clone(),
                    request: input.request_id.clone(),
                    revision: input.expected_revision,
                }
            }
        }
    )*};
}

target_from!(CanvasWrite, CanvasRender, CanvasErase, CanvasFill, CanvasUndo, CanvasManage);

impl Target {
    /// Runs `rest` if the call is new and current. A repeated call gets its first answer.
    pub(crate) fn guard<'a>(
        &self,
        context @ Context { board, .. }: Context<'a>,
        rest: impl FnOnce(GrantedPage<'a>, Option<Request>) -> ToolResult<ToolState>,
    ) -> ToolResult<ToolState> {
        let request = match context.attempt(self.request.as_deref(), self.revision)? {
            Attempt::First(request) => request,
            Attempt::Repeated(reply) => return Ok(ToolState::Done(Outcome::Repeat(reply.into()))),
        };
        let page = find_page(board, self.canvas.as_deref(), self.page.as_ref())?;
        check_revision(context, self.revision)?;
        rest(page, request)
    }

    /// Ends a tool with the edit and the answer that `prepare` makes.
    pub(crate) fn edit<'a, Fields: Serialize>(
        &self,
        context: Context<'a>,
        prepare: impl FnOnce(GrantedPage<'a>) -> ToolResult<(GrantedEdit, Fields)>,
    ) -> ToolResult<ToolState> {
        self.guard(context, |page, request| {
            let (edit, fields) = prepare(page)?;
            Ok(ToolState::Done(context.board.propose(edit, request, &fields)))
        })
    }
}

/// The page that a call names, or the active one.
pub(crate) fn find_page<'a>(
    board: GrantedBoard<'a>,
    canvas: Option<&str>,
    page: Option<&PageId>,
) -> ToolResult<GrantedPage<'a>> {
    if canvas.is_some_and(|id| board.identity().project.0 != id) {
        let message = "No board of yours has that canvasId. canvas_manage lists those that do.";
        return Err(ToolError::new(ErrorCode::CanvasNotFound, message));
    }
    board.page(page)
}

/// Refuses an edit that was written for another revision. One that the person has accepted is
/// checked against what they saw instead, so that unrelated work does not stop it.
pub(crate) fn check_revision(context: Context<'_>, expected: Option<u64>) -> ToolResult<()> {
    let Context { board, accepted, .. } = context;
    let Some(expected) = expected.filter(|it| !accepted && *it != board.revision()) else {
        return Ok(());
    };
    let message = format!(
        "The board is at revision {}, not {expected}. Read what changed (changedIds), then send \
         the edit with that revision and a new requestId.",
        board.revision()
    );
    Err(with_current_values(ToolError::new(ErrorCode::RevisionConflict, message), board, expected))
}

/// Adds what a retry needs, so that it can do without a full read.
pub(crate) fn with_current_values(
    error: ToolError,
    board: GrantedBoard<'_>,
    expected: u64,
) -> ToolError {
    error
        .with("revision", board.revision())
        .with("contextRevision", board.context_revision())
        .with("changedIds", board.changed_since(expected))
}
