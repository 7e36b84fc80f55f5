//! `getState`: the grant, the revisions and a page of the objects that the grant shows.

use inkgate_access::{CellAccess, Permission, ProjectId};
use inkgate_board::GrantedBoard;
use inkgate_catalogue::draw::GetState;
use inkgate_document::{Anchor, Canvas, Geometry, Id, Marker, Object, PageId};
use inkgate_protocol::{ToolResult, to_json};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::run::BoardTool;
use crate::{Context, ToolState};

/// A page of large objects ends early, so that its reply fits in one MCP message even escaped.
const MAX_OBJECT_BYTES: usize = 3 << 20;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct State<'a> {
    document_id: &'a ProjectId,
    session_id: &'a str,
    revision: u64,
    context_revision: u64,
    page_id: &'a PageId,
    canvas: Canvas,
    grant: Value,
    objects: Vec<Box<RawValue>>,
    editable_ids: Vec<&'a Id>,
    next_offset: Option<usize>,
    selection: Vec<&'a Id>,
    markers: Vec<ListedMarker>,
}

#[derive(Serialize)]
struct ListedMarker {
    id: Id,
    #[serde(flatten)]
    marker: Marker,
    #[serde(flatten)]
    element: Option<Box<Anchor>>,
}

impl BoardTool for GetState {
    fn run(self, Context { board, .. }: Context<'_>) -> ToolResult<ToolState> {
        let limit =
            super::count("/limit", self.limit.unwrap_or(Self::DEFAULT_LIMIT), Self::MAX_LIMIT)?
                as usize;
        let page = board.page(self.page_id.as_ref())?;
        let asked_for = |id: &Id| self.ids.as_ref().is_none_or(|ids| ids.contains(id));
        let listed = page.objects().filter(|object| !object.is_marker() && asked_for(object.id()));
        let mut listed = listed.skip(self.offset).peekable();
        let (mut objects, mut editable_ids, mut bytes) = (Vec::new(), Vec::new(), 0);
        while let Some(object) =
            listed.next_if(|_| objects.len() < limit && bytes < MAX_OBJECT_BYTES)
        {
            let json = to_json(&object.read());
            bytes += json.len();
            objects.extend(RawValue::from_string(json));
            editable_ids.extend(object.is_editable().then_some(object.id()));
        }
        Ok(ToolState::answer(&State {
            document_id: &board.identity().project,
            session_id: &board.identity().session,
            revision: board.revision(),
            context_revision: board.context_revision(),
            page_id: page.id(),
            canvas: page.canvas(),
            grant: grant(board),
            next_offset: listed.peek().map(|_| self.offset + objects.len()),
            objects,
            editable_ids,
            selection: board.selection().collect(),
            markers: (page.objects().filter(|object| object.is_marker()))
                .filter_map(|object| marker(object.read().into_owned()))
                .collect(),
        }))
    }
}

fn marker(Object { id, geometry, anchor, .. }: Object) -> Option<ListedMarker> {
    match geometry {
        Geometry::Marker(marker) => Some(ListedMarker { id, marker, element: anchor }),
        _ => None,
    }
}

fn grant(board: GrantedBoard<'_>) -> Value {
    let (grant, permissions) = (board.grant(), board.grant().permissions);
    let (cells_page, cells) = match (permissions.cells, board.granted_cells()) {
        (Some(CellAccess::All), _) => (None, json!("all")),
        (_, Some((page, rect))) => (Some(page), json!(rect)),
        _ => (None, Value::Null),
    };
    let mut fields = json!({
        "id": grant.id,
        "expiresAt": grant.expires_at,
        "cells": cells,
        "review": permissions.review,
    });
    for permission in Permission::of_boards().filter(|it| *it != Permission::Cells) {
        let (initial, rest) = permission.name().split_at(1);
        fields[format!("allow{}{rest}", initial.to_uppercase())] =
            permissions.has(permission).into();
    }
    if let Some(page) = cells_page {
        fields["cellsPageId"] = json!(page);
    }
    fields
}
