//! `canvas_read`.

use inkgate_access::ProjectId;
use inkgate_board::CellReader;
use inkgate_catalogue::cells::{CanvasRead, Detail, Representation};
use inkgate_catalogue::{Listed, Paging};
use inkgate_cells::{CellRect, Grid, MAX_EXACT_AREA, Run, Style};
use inkgate_document::PageId;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult, to_json};
use inkgate_render::{Fonts, PictureOptions, Scene};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::run::BoardTool;
use crate::target::find_page;
use crate::{Context, ToolState};

/// A list of cells up to this size fits in one MCP message even escaped.
const MAX_CELL_BYTES: usize = 3 << 20;
/// At this size a slide, or a screenful of text, is sharp enough to read.
const PICTURE_SIDE: u32 = 1_536;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Reading<'a> {
    canvas_id: &'a ProjectId,
    page_id: &'a PageId,
    revision: u64,
    viewport: Option<CellRect>,
    sample_size: i64,
    next_offset: Option<usize>,
    #[serde(flatten)]
    body: Body<'a>,
}

#[derive(Serialize)]
#[serde(tag = "mode", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Body<'a> {
    Text {
        content: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        styles: Option<Vec<Styled<'a>>>,
    },
    Sampled {
        content: String,
        hint: String,
    },
    Cells {
        cells: Vec<Box<RawValue>>,
    },
    Image {
        mime_type: &'static str,
        width: u32,
        height: u32,
        data_url: String,
    },
}

/// A style, and where it is used.
#[derive(Serialize)]
struct Styled<'a> {
    #[serde(flatten)]
    style: &'a Style,
    bounds: Vec<CellRect>,
}

#[derive(Serialize)]
struct ListedCell<'a> {
    x: i64,
    y: i64,
    char: &'a str,
    #[serde(flatten)]
    style: Option<&'a Style>,
}

impl BoardTool for CanvasRead {
    fn run(self, context @ Context { board, fonts, .. }: Context<'_>) -> ToolResult<ToolState> {
        let page = find_page(board, self.canvas_id.as_deref(), self.page_id.as_ref())?;
        let cells = page.read_cells()?;
        let mut viewport = self.viewport.or_else(|| cells.bounds());
        let rect = viewport.unwrap_or(CellRect::new(0, 0, 1, 1));
        let (paging, mut next_offset) = (context.paging(self.offset, self.limit), None);
        let (sample_size, body) = match (self.representation, viewport) {
            (Representation::Text, None) => {
                (1, Body::Text { content: String::new(), styles: None })
            }
            (Representation::Text, _) => {
                let read = |part| text(cells, part, self.style == Some(Detail::Appearance));
                let part;
                (part, next_offset) =
                    part_to_read(cells, rect, paging, |it| to_json(&read(it).1).len())?;
                viewport = Some(part);
                read(part)
            }
            (Representation::Cells, _) => {
                let listed = list(cells, rect, self.style != Some(Detail::None), paging)?;
                next_offset = listed.next_offset;
                (1, Body::Cells { cells: listed.items })
            }
            (Representation::Image, _) => (1, picture(cells, rect, fonts)?),
        };
        let (canvas_id, revision) = (&board.identity().project, board.revision());
        Ok(ToolState::answer(&Reading {
            canvas_id,
            page_id: page.id(),
            revision,
            viewport,
            sample_size,
            next_offset,
            body,
        }))
    }
}

/// The part of `viewport` that one reply shows as text, and the offset of the rest. Offsets count
/// columns in reading order. A part is whole rows, or else a piece of one row.
fn part_to_read(
    cells: CellReader<'_>,
    viewport: CellRect,
    Paging { offset, limit, bytes }: Paging,
    size: impl Fn(CellRect) -> usize,
) -> ToolResult<(CellRect, Option<usize>)> {
    if viewport.area() > MAX_EXACT_AREA {
        return Ok((viewport, None));
    }
    let (width, area) = (viewport.width as usize, viewport.area() as usize);
    if offset >= area {
        return Err(ToolError::invalid("offset", "is past the end of the viewport"));
    }
    let (x, y) = (viewport.x + (offset % width) as i64, viewport.y + (offset / width) as i64);
    let part = |length: usize| {
        CellRect::new(x, y, length.min(width) as i64, length.div_ceil(width) as i64)
    };
    let most = limit.min(if offset % width == 0 { area - offset } else { width - offset % width });
    let lengths: Vec<_> = (1..=most).filter(|it| *it < width || it % width == 0).collect();
    let fits = |length: &usize| bytes == usize::MAX || size(part(*length)) <= bytes;
    // Most reads fit whole, and need no search.
    let fitting = lengths.last().filter(|all| fits(all));
    let fitting = fitting.or_else(|| lengths[..lengths.partition_point(fits)].last());
    let mut length = fitting.copied().unwrap_or(1);
    // A wide character across the cut would be in neither part.
    let across = CellRect::new(x + length as i64 - 1, y, 2, 1);
    if (offset + length) % width != 0
        && cells.runs(across).flat_map(Run::cells).any(|cell| cell.rect() == across)
    {
        length += 1;
    }
    Ok((part(length), Some(offset + length).filter(|next| *next < area)))
}

fn text(cells: CellReader<'_>, viewport: CellRect, has_styles: bool) -> (i64, Body<'_>) {
    let ruled = cells.ruled(viewport);
    let (size, content) = (ruled.sample_size, ruled.text);
    if size == 1 {
        return (
            size,
            Body::Text { content, styles: has_styles.then(|| styles(cells.runs(viewport))) },
        );
    }
    let hint = format!(
        "Each symbol stands for {size}×{size} cells and shows which quarters hold any. To zoom in, \
         take a viewport of at most {MAX_EXACT_AREA} cells (w×h) from the rulers, or use canvas_search."
    );
    (size, Body::Sampled { content, hint })
}

/// The styles other than plain, in order of first use. Words in a row that share one are one box.
fn styles<'a>(runs: impl Iterator<Item = Run<'a>>) -> Vec<Styled<'a>> {
    let (mut styles, mut indices) = (Vec::new(), FxHashMap::default());
    let mut previous: Option<Run<'_>> = None;
    for run in runs {
        let last = previous.replace(run).filter(|last| last.y == run.y && last.style == run.style);
        if run.style.is_plain() {
            continue;
        }
        let index = *indices.entry(run.style).or_insert_with(|| {
            styles.push(Styled { style: run.style, bounds: Vec::new() });
            styles.len() - 1
        });
        let joins = last.is_some_and(|last| last.right() == run.x || !run.style.shows_on_blank());
        let boxes = &mut styles[index].bounds;
        let joined = boxes.pop_if(|_| joins).map_or(run.rect(), |before| before.union(run.rect()));
        boxes.push(joined);
    }
    styles
}

fn list(
    cells: CellReader<'_>,
    viewport: CellRect,
    has_styles: bool,
    paging: Paging,
) -> ToolResult<Listed> {
    let all = || cells.runs(viewport).flat_map(Run::cells);
    let listed =
        Paging { bytes: paging.bytes.min(MAX_CELL_BYTES), ..paging }.list(all().map(|cell| {
            let style = has_styles.then_some(&**cell.style);
            ListedCell { x: cell.x, y: cell.y, char: cell.text, style }
        }));
    // A caller that expects all that it asked for must not take a part for the whole.
    let is_cut = paging.bytes > MAX_CELL_BYTES && listed.items.len() < paging.limit;
    let Some(unlisted) = listed.next_offset.filter(|_| is_cut).and_then(|next| all().nth(next))
    else {
        return Ok(listed);
    };
    let message = format!(
        "The viewport has too many cells to list; they fit up to row {}. Read it in parts, or as text.",
        unlisted.y - 1
    );
    Err(ToolError::new(ErrorCode::LimitExceeded, message))
}

fn picture<'a>(cells: CellReader<'_>, viewport: CellRect, fonts: &Fonts) -> ToolResult<Body<'a>> {
    let grid: Grid = cells.runs(viewport).collect();
    let scene = Scene::new(fonts, &|_| None, []).with_cells(&grid, viewport);
    let picture =
        scene.png(viewport.into(), PictureOptions::within(PICTURE_SIDE)).map_err(|error| {
            ToolError::new(ErrorCode::LimitExceeded, format!("{error}. Read a smaller viewport."))
        })?;
    let (width, height, data_url) = (picture.width, picture.height, picture.data_url());
    Ok(Body::Image { mime_type: "image/png", width, height, data_url })
}
