//! What a tool works with, and how far it has got.

use std::num::NonZeroUsize;

use inkgate_anchor::PageReport;
use inkgate_board::{GrantedBoard, Outcome, Request};
use inkgate_catalogue::Paging;
use inkgate_diagram::{Chart, ChartSource, DiagramError};
use inkgate_protocol::board::PageRequest;
use inkgate_protocol::{ToolError, ToolResult, success};
use inkgate_render::Fonts;
use serde::Serialize;

/// The longest `requestId`, in bytes.
const MAX_REQUEST_ID: usize = 256;

/// All that a tool has to work with.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The board, as the caller's grant shows it.
    pub board: GrantedBoard<'a>,
    /// What text is drawn with.
    pub fonts: &'a Fonts,
    /// Stands for the call's tool and arguments.
    pub fingerprint: u64,
    /// Whether the person has seen this call's edit and accepted it.
    pub accepted: bool,
}

impl<'a> Context<'a> {
    /// The part of a list that this call gets. "This page" is a script, and can take any length.
    pub(crate) fn paging(self, offset: usize, limit: Option<NonZeroUsize>) -> Paging {
        let paging = Paging::for_model(offset, limit);
        if self.board.grant().client.is_page() {
            Paging { bytes: usize::MAX, ..paging }
        } else {
            paging
        }
    }

    /// Looks this call up by its `requestId`. A retry carries the revision that it was first sent
    /// with, so this comes before every other check.
    pub(crate) fn attempt(
        self,
        id: Option<&str>,
        revision: Option<u64>,
    ) -> ToolResult<Attempt<'a>> {
        let Some(id) = id else { return Ok(Attempt::First(None)) };
        if id.is_empty() || id.len() > MAX_REQUEST_ID {
            let problem = format!("must have 1 to {MAX_REQUEST_ID} characters");
            return Err(ToolError::invalid("requestId", problem));
        }
        let request = Request {
            id: id.to_owned(),
            fingerprint: self.fingerprint,
            guarded: revision.is_some(),
        };
        Ok(self.board.receipt(&request)?.map_or(Attempt::First(Some(request)), Attempt::Repeated))
    }
}

/// Whether an edit has been made before.
pub(crate) enum Attempt<'a> {
    /// No. With a request, it can be known when it comes again.
    First(Option<Request>),
    /// Yes, with this answer.
    Repeated(&'a str),
}

/// The rest of a tool that paused.
pub type Continuation = Box<dyn FnOnce(Context<'_>) -> ToolResult<ToolState>>;

/// How far a tool has got.
pub enum ToolState {
    /// To its end.
    Done(Outcome),
    /// Through work that may have taken long. What the person did meanwhile comes first, and the
    /// tool goes on with the board and the grant as they are then.
    Pause(Continuation),
    /// To a question for the web page, whose answer lets it go on.
    Ask(PageRequest, AfterPageAnswer),
    /// To a chart, which the board's host has to lay out.
    LayOut(ChartSource, AfterChart),
}

/// A chart or the fault in its Mermaid, unless the host could not tell.
pub type ChartAnswer = ToolResult<Result<Chart, DiagramError>>;

/// Turns a chart into the rest of the tool that waited for it.
pub type AfterChart = Box<dyn FnOnce(ChartAnswer) -> Continuation>;

/// Turns the web page's answer into the rest of the tool that asked.
pub type AfterPageAnswer = Box<dyn FnOnce(ToolResult<PageReport>) -> Continuation>;

impl ToolState {
    /// Asks the web page, if the grant lets `what` see it.
    pub(crate) fn ask(
        context: Context<'_>,
        what: &str,
        question: PageRequest,
        then: impl FnOnce(Context<'_>, ToolResult<PageReport>) -> ToolResult<Self> + 'static,
    ) -> ToolResult<Self> {
        context.board.check_page_read(what)?;
        Ok(Self::Ask(question, Box::new(|report| Box::new(|context| then(context, report)))))
    }

    /// Ends a tool that changes nothing.
    pub(crate) fn answer(fields: &impl Serialize) -> Self {
        Self::Done(Outcome::Answer(success(fields)))
    }
}
