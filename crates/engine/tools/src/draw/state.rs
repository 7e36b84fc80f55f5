//! `getState`: the grant, the revisions and a page of the objects that the grant shows.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use inkgate_access::{CellAccess, Permission, ProjectId};
use inkgate_board::{GrantedBoard, GrantedObject};
use inkgate_catalogue::draw::GetState;
use inkgate_catalogue::take_within;
use inkgate_diagram::FreePlace;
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
    #[serde(skip_serializing_if = "Option::is_none")]
    free_place: Option<Value>,
    grant: Value,
    next_offset: Option<usize>,
    /// Says which lists are spread over the pages.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    objects: Vec<Box<RawValue>>,
    editable_ids: Vec<&'a Id>,
    selection: Vec<&'a Id>,
    markers: Vec<Box<RawValue>>,
}

/// An object or a marker, ready to be listed.
struct Entry<'a> {
    id: &'a Id,
    json: String,
    is_marker: bool,
    is_editable: bool,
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
    fn run(self, context @ Context { board, .. }: Context<'_>) -> ToolResult<ToolState> {
        let limit =
            super::count("/limit", self.limit.unwrap_or(Self::DEFAULT_LIMIT), Self::MAX_LIMIT)?;
        let own_limit = self.limit.and_then(|limit| NonZeroUsize::new(limit as usize));
        let bytes = context.paging(self.offset, own_limit).bytes;
        let page = board.page(self.page_id.as_ref())?;
        let mut selection: Vec<_> = board.selection().collect();
        let mut markers: Vec<_> = page.objects().filter(|it| it.is_marker()).map(entry).collect();

        // Every page has the whole selection and all markers, unless they would crowd it.
        let selection_bytes: usize = selection.iter().map(|id| id_bytes(id)).sum();
        let marker_bytes: usize = markers.iter().map(|it| it.json.len()).sum();
        let [spreads_selection, spreads_markers] =
            [selection_bytes, marker_bytes].map(|it| it > bytes / 4);
        let hints = [
            spreads_selection.then(|| {
                format!("{} objects are selected; each page lists its own.", selection.len())
            }),
            spreads_markers
                .then(|| format!("The {} markers come after the last object.", markers.len())),
        ];
        let hint = hints.into_iter().flatten().reduce(|first, second| format!("{first} {second}"));
        let spread_selection: BTreeSet<_> =
            selection.extract_if(.., |_| spreads_selection).collect();
        let spread_markers: Vec<_> = markers.extract_if(.., |_| spreads_markers).collect();
        let room = bytes
            - usize::from(!spreads_selection) * selection_bytes
            - usize::from(!spreads_markers) * marker_bytes;

        let asked_for = |id: &Id| self.ids.as_ref().is_none_or(|ids| ids.contains(id));
        let mut all = page.objects().filter(|object| !object.is_marker() && asked_for(object.id()));
        let skipped = all.by_ref().take(self.offset).count();
        let rest = all.map(entry).chain(spread_markers.into_iter().skip(self.offset - skipped));
        let (entries, has_more) =
            take_within(rest, limit as usize, room.min(MAX_OBJECT_BYTES), |it| {
                let mentions =
                    usize::from(it.is_editable) + usize::from(spread_selection.contains(it.id));
                it.json.len() + mentions * id_bytes(it.id)
            });
        let next_offset = has_more.then(|| self.offset + entries.len());
        selection.extend(entries.iter().map(|it| it.id).filter(|id| spread_selection.contains(id)));
        let (last_markers, objects): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|it| it.is_marker);
        markers.extend(last_markers);
        let json = |entries: Vec<Entry<'_>>| {
            entries.into_iter().flat_map(|it| RawValue::from_string(it.json)).collect()
        };
        let ids: Vec<_> = objects.iter().map(|it| it.id).collect();
        let state = State {
            document_id: &board.identity().project,
            session_id: &board.identity().session,
            revision: board.revision(),
            context_revision: board.context_revision(),
            page_id: page.id(),
            canvas: page.canvas(),
            free_place: page.free_place().map(free_place),
            grant: grant(board),
            next_offset,
            hint,
            editable_ids: objects.iter().filter(|it| it.is_editable).map(|it| it.id).collect(),
            objects: json(objects),
            selection,
            markers: json(markers),
        };
        Ok(ToolState::Done(board.show(ids.into_iter(), &state)))
    }
}

fn entry(object: GrantedObject<'_>) -> Entry<'_> {
    let (read, is_marker) = (object.read(), object.is_marker());
    let json = if is_marker { to_json(&marker(read.into_owned())) } else { to_json(&read) };
    Entry { id: object.id(), json, is_marker, is_editable: !is_marker && object.is_editable() }
}

/// What an id adds to a list, with its quotes and comma.
fn id_bytes(id: &Id) -> usize {
    id.as_str().len() + 3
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

/// The free part of a slide, or else the corner from which all is free to the right and down.
fn free_place(place: FreePlace) -> Value {
    let corner = place.corner();
    place.on_slide().map_or(json!({ "x": corner.x, "y": corner.y }), |area| json!(area))
}
