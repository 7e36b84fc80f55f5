//! What a tool works with, and how far it has got.

use std::num::NonZeroUsize;

use inkgate_anchor::{PageQuestion, PageReport};
use inkgate_board::{GrantedBoard, Outcome, Request};
use inkgate_catalogue::Paging;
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

impl Context<'_> {
    /// The part of a list that this call gets. "This page" is a script, and can take any length.
    pub(crate) fn paging(self, offset: usize, limit: Option<NonZeroUsize>) -> Paging {
        let paging = Paging::for_model(offset, limit);
        if self.board.grant().client.is_page() {
            Paging { bytes: usize::MAX, ..paging }
        } else {
            paging
        }
    }

    /// This call as a request that may come again.
    pub(crate) fn request(self, id: &str, guarded: bool) -> ToolResult<Request> {
        if id.is_empty() || id.len() > MAX_REQUEST_ID {
            let problem = format!("must have 1 to {MAX_REQUEST_ID} characters");
            return Err(ToolError::invalid("requestId", problem));
        }
        Ok(Request { id: id.to_owned(), fingerprint: self.fingerprint, guarded })
    }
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
    Ask(PageQuestion, AfterPageAnswer),
}

/// Turns the web page's answer into the rest of the tool that asked.
pub type AfterPageAnswer = Box<dyn FnOnce(ToolResult<PageReport>) -> Continuation>;

impl ToolState {
    /// Asks the web page, if the grant lets `what` see it.
    pub(crate) fn ask(
        context: Context<'_>,
        what: &str,
        question: PageQuestion,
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
