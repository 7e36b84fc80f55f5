//! `canvas_search`.

use inkgate_catalogue::cells::CanvasSearch;
use inkgate_catalogue::take_within;
use inkgate_cells::{CellPoint, CellRect, Match, Query};
use inkgate_protocol::{ToolError, ToolResult, to_json};
use serde::Serialize;

use crate::run::BoardTool;
use crate::target::find_page;
use crate::{Context, ToolState};

const MATCHES_AT_A_TIME: usize = 20;
/// A pattern can match a row of any length. Its `bounds` lead to the rest.
const MAX_CONTENT_BYTES: usize = 2_000;

#[derive(Serialize)]
struct Found {
    matches: Vec<Listed>,
    next: Option<CellPoint>,
}

#[derive(Serialize)]
struct Listed {
    origin: CellPoint,
    bounds: CellRect,
    content: String,
}

impl From<Match> for Listed {
    fn from(Match { bounds, mut text }: Match) -> Self {
        if text.len() > MAX_CONTENT_BYTES {
            text.replace_range(text.floor_char_boundary(MAX_CONTENT_BYTES).., "…");
        }
        Self { origin: bounds.origin(), bounds, content: text }
    }
}

impl BoardTool for CanvasSearch {
    fn run(self, context @ Context { board, .. }: Context<'_>) -> ToolResult<ToolState> {
        let cells =
            find_page(board, self.canvas_id.as_deref(), self.page_id.as_ref())?.read_cells()?;
        let viewport = self.viewport.unwrap_or(CellRect::EVERYTHING);
        let matches = Query::new(&self.query, self.regex, self.ignore_case)
            .and_then(|query| cells.search(&query, viewport, self.after, MATCHES_AT_A_TIME + 1))
            .map_err(|error| ToolError::invalid("query", error))?;
        let (matches, has_more) = take_within(
            matches.into_iter().map(Listed::from),
            MATCHES_AT_A_TIME,
            context.paging(0, None).bytes,
            |found| to_json(found).len(),
        );
        let next = matches.last().filter(|_| has_more).map(|last| last.origin);
        Ok(ToolState::answer(&Found { matches, next }))
    }
}
