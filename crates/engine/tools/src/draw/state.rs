//! `getState`: the grant, the revisions and a page of the objects that the grant shows.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use inkgate_access::{CellAccess, Permission, ProjectId};
use inkgate_board::{GrantedBoard, GrantedObject, GrantedPage, MarkedElements};
use inkgate_catalogue::draw::GetState;
use inkgate_catalogue::take_within;
use inkgate_diagram::FreePlace;
use inkgate_document::{Canvas, Id, PageId};
use inkgate_protocol::{ToolResult, to_json};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::diagram_list::{Diagrams, ListedDiagram};
use crate::page::with_marked_elements;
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
    /// Only in the first part of a state.
    #[serde(skip_serializing_if = "Option::is_none")]
    diagrams: Option<Vec<ListedDiagram>>,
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

impl BoardTool for GetState {
    fn run(self, context @ Context { board, .. }: Context<'_>) -> ToolResult<ToolState> {
        let markers = board.page(self.page_id.as_ref())?.objects().filter(|it| it.is_marker());
        let nodes = board.marked_nodes(markers);
        with_marked_elements(context, nodes, move |context, inside| state(&self, context, inside))
    }
}

fn state(input: &GetState, context: Context<'_>, inside: &MarkedElements) -> ToolResult<ToolState> {
    let (board, limit) = (context.board, input.most_objects()?);
    let own_limit = input.limit.and_then(|limit| NonZeroUsize::new(limit as usize));
    let bytes = context.paging(input.offset, own_limit).bytes;
    let page = board.page(input.page_id.as_ref())?;
    let mut repeated = Repeated::of(board, page, inside);
    let spread = repeated.take_long_lists(bytes / 4);
    let room = (bytes - repeated.selection_bytes() - repeated.marker_bytes()).min(MAX_OBJECT_BYTES);
    let listed = (input.offset == 0).then(|| Diagrams::within(page, room / 4 * 3));
    let room = room - listed.as_ref().map_or(0, |listed| listed.bytes);

    let asked_for = |id: &Id| input.ids.as_ref().is_none_or(|ids| ids.contains(id));
    let mut all = page.objects().filter(|object| !object.is_marker() && asked_for(object.id()));
    let skipped = all.by_ref().take(input.offset).count();
    let hints = [spread.hint(), listed.as_ref().and_then(Diagrams::hint)].into_iter().flatten();
    let hint = hints.reduce(|first, second| format!("{first} {second}"));
    let (diagrams, selected) = (listed.map(|it| it.items), BTreeSet::from_iter(spread.selection));
    let rest = all
        .map(|it| entry(it, inside))
        .chain(spread.markers.into_iter().skip(input.offset - skipped));
    let (entries, has_more) = take_within(rest, limit as usize, room, |it| {
        let mentions = usize::from(it.is_editable) + usize::from(selected.contains(it.id));
        it.json.len() + mentions * id_bytes(it.id)
    });
    let next_offset = has_more.then(|| input.offset + entries.len());
    repeated.selection.extend(entries.iter().map(|it| it.id).filter(|id| selected.contains(id)));
    let (markers, objects): (Vec<_>, Vec<_>) = entries.into_iter().partition(|it| it.is_marker);
    repeated.markers.extend(markers);

    let ids: Vec<_> = objects.iter().map(|it| it.id).collect();
    let state = State { next_offset, hint, diagrams, ..State::new(board, page, objects, repeated) };
    Ok(ToolState::Done(page.show(ids.into_iter(), &state)))
}

impl<'a> State<'a> {
    fn new(
        board: GrantedBoard<'a>,
        page: GrantedPage<'a>,
        objects: Vec<Entry<'a>>,
        Repeated { selection, markers }: Repeated<'a>,
    ) -> Self {
        let json = |entries: Vec<Entry<'_>>| {
            entries.into_iter().flat_map(|it| RawValue::from_string(it.json)).collect()
        };
        Self {
            document_id: &board.identity().project,
            session_id: &board.identity().session,
            revision: board.revision(),
            context_revision: board.context_revision(),
            page_id: page.id(),
            canvas: page.canvas(),
            free_place: page.free_place().map(free_place),
            grant: grant(board),
            next_offset: None,
            hint: None,
            diagrams: None,
            editable_ids: objects.iter().filter(|it| it.is_editable).map(|it| it.id).collect(),
            objects: json(objects),
            selection,
            markers: json(markers),
        }
    }
}

/// The lists that every page of the state has whole, unless they would crowd it.
#[derive(Default)]
struct Repeated<'a> {
    selection: Vec<&'a Id>,
    markers: Vec<Entry<'a>>,
}

impl<'a> Repeated<'a> {
    fn of(board: GrantedBoard<'a>, page: GrantedPage<'a>, inside: &MarkedElements) -> Self {
        let markers = page.objects().filter(|it| it.is_marker()).map(|it| entry(it, inside));
        Self { selection: board.selection().collect(), markers: markers.collect() }
    }

    fn selection_bytes(&self) -> usize {
        self.selection.iter().map(|id| id_bytes(id)).sum()
    }

    fn marker_bytes(&self) -> usize {
        self.markers.iter().map(|it| it.json.len()).sum()
    }

    /// Takes out each list of over `bytes`, to be spread over the pages.
    fn take_long_lists(&mut self, bytes: usize) -> Self {
        let mut long = Self::default();
        if self.selection_bytes() > bytes {
            long.selection.append(&mut self.selection);
        }
        if self.marker_bytes() > bytes {
            long.markers.append(&mut self.markers);
        }
        long
    }

    /// Tells a model that these lists are spread.
    fn hint(&self) -> Option<String> {
        let (selected, markers) = (self.selection.len(), self.markers.len());
        let hints = [
            (selected > 0)
                .then(|| format!("{selected} objects are selected; each page lists its own.")),
            (markers > 0).then(|| format!("The {markers} markers come after the last object.")),
        ];
        hints.into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
    }
}

fn entry<'a>(object: GrantedObject<'a>, inside: &MarkedElements) -> Entry<'a> {
    let is_marker = object.is_marker();
    let json =
        if is_marker { to_json(&object.read_marker(inside)) } else { to_json(&object.read()) };
    Entry { id: object.id(), json, is_marker, is_editable: !is_marker && object.is_editable() }
}

/// What an id adds to a list, with its quotes and comma.
fn id_bytes(id: &Id) -> usize {
    id.as_str().len() + 3
}

fn grant(board: GrantedBoard<'_>) -> Value {
    let (grant, permissions) = (board.grant(), board.grant().permissions);
    let permissions = permissions.with(Permission::PageRead, grant.reads_page());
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
    for &permission in Permission::ALL {
        if let Some(flag) = permission.state_flag() {
            fields[flag] = permissions.has(permission).into();
        }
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
