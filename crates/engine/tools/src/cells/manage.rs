//! `canvas_manage`.

use inkgate_board::{GrantedBoard, GrantedEdit, GrantedPage};
use inkgate_catalogue::cells::{Action, CanvasManage};
use inkgate_document::PageId;
use inkgate_protocol::board::ProjectKind;
use inkgate_protocol::{ToolError, ToolResult};
use serde::Serialize;
use serde_json::json;

use crate::run::BoardTool;
use crate::target::{Target, find_page};
use crate::{Context, ToolState};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Changed {
    /// The page that was made or changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    page_id: Option<PageId>,
}

impl BoardTool for CanvasManage {
    fn run(self, context @ Context { board, .. }: Context<'_>) -> ToolResult<ToolState> {
        refuse_idle_fields(&self)?;
        if !matches!(self.action, Action::List | Action::ListPages) {
            return Target::from(&self).edit(context, |page| {
                let (edit, page_id) = change(&self, board, page)?;
                Ok((edit, Changed { page_id }))
            });
        }
        find_page(board, self.canvas_id.as_deref(), self.page_id.as_ref())?;
        let id = &board.identity().project;
        let kind = if board.is_slides() { ProjectKind::Slides } else { ProjectKind::Freeform };
        Ok(ToolState::answer(&match self.action {
            Action::List => json!({ "canvases": [
                { "canvasId": id, "name": board.name(), "kind": kind, "readOnly": board.is_read_only() },
            ] }),
            _ => {
                let paging = context.paging(self.offset.unwrap_or(0), self.limit);
                let pages = paging.list(board.page_summaries());
                json!({ "canvasId": id, "nextOffset": pages.next_offset, "pages": pages.items })
            }
        }))
    }
}

fn change<'a>(
    input: &CanvasManage,
    board: GrantedBoard<'a>,
    page: GrantedPage<'a>,
) -> ToolResult<(GrantedEdit, Option<PageId>)> {
    let name = input.name.as_deref();
    let new_name = || name.ok_or_else(|| ToolError::invalid("name", "give the new name"));
    if input.action == Action::Rename {
        return Ok((board.rename(new_name()?)?, None));
    }
    let outline = board.outline()?;
    let same = |edit| (edit, page.id().clone());
    let (edit, page_id) = match input.action {
        Action::CreatePage => {
            outline.create_page(name, input.size, input.index.unwrap_or(usize::MAX))?
        }
        Action::DuplicatePage => outline.duplicate_page(page, name)?,
        Action::RenamePage => same(outline.rename_page(page, new_name()?)?),
        Action::ReorderPage => {
            let index =
                input.index.ok_or_else(|| ToolError::invalid("index", "give the new place"))?;
            same(outline.reorder_page(page, index)?)
        }
        Action::DeletePage => same(outline.delete_page(page)?),
        Action::List | Action::ListPages | Action::Rename => {
            return Err(ToolError::invalid("action", "does not change a page"));
        }
    };
    Ok((edit, Some(page_id)))
}

/// A field that the action would ignore means that the caller expects something else of it.
fn refuse_idle_fields(input: &CanvasManage) -> ToolResult<()> {
    use Action::{CreatePage, DuplicatePage, ListPages, Rename, RenamePage, ReorderPage};
    if input.name.as_ref().is_some_and(|name| name.trim().is_empty()) {
        return Err(ToolError::invalid("name", "must not be blank"));
    }
    let uses = |actions: &[Action]| actions.contains(&input.action);
    let idle = [
        ("name", input.name.is_some() && !uses(&[Rename, CreatePage, RenamePage, DuplicatePage])),
        ("index", input.index.is_some() && !uses(&[CreatePage, ReorderPage])),
        ("size", input.size.is_some() && !uses(&[CreatePage])),
        ("offset", input.offset.is_some() && !uses(&[ListPages])),
        ("limit", input.limit.is_some() && !uses(&[ListPages])),
        ("pageId", input.page_id.is_some() && uses(&[Rename])),
    ];
    let first = idle.iter().find(|(_, is_idle)| *is_idle);
    first.map_or(Ok(()), |(field, _)| {
        Err(ToolError::invalid(field, "this action has no use for it"))
    })
}
