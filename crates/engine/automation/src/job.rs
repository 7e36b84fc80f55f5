//! One call, from its arguments to its reply.

use inkgate_access::Origin;
use inkgate_protocol::{ToolError, ToolResult};

use crate::{PictureWork, Question, StepView};

/// What a job has to know of its grant. The scripts enforce the fence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PageGrant {
    /// The site.
    pub origin: Origin,
    /// "Click and type", which also shows the values of ordinary fields.
    pub may_act: bool,
    /// "Ask before each action".
    pub asks_first: bool,
    /// "Only the parts I pick".
    pub has_picked_parts: bool,
    /// Whether the person has hidden any part.
    pub has_hidden_parts: bool,
}

impl PageGrant {
    /// Whether any of the page is outside.
    pub(crate) fn is_fenced(&self) -> bool {
        self.has_picked_parts || self.has_hidden_parts
    }
}

/// A call under way. No question of it is ever sent twice.
pub trait Job {
    /// Begins, or goes on after the person's yes.
    fn start(&mut self) -> Next;

    /// Takes the JSON that the script answered the last question with.
    fn answered(&mut self, answer: &str) -> Next;

    /// Takes the PNG that [`Next::Picture`] asked for, or why there is none.
    fn pictured(&mut self, _png: Result<Vec<u8>, String>) -> Next {
        self.start()
    }

    /// The document went before it answered. A further question waits for the site's next one.
    fn document_left(&mut self) -> Next;

    /// The error for a call that ends here for `cause`, with how far it got. It may reach a client
    /// that has lost its grant, so it says nothing of the page.
    fn interrupted(&self, cause: ToolError) -> ToolError;

    /// The steps that have run, for the activity list.
    fn steps_done(&self) -> Vec<StepView> {
        Vec::new()
    }

    /// The person has said "don't ask again" during the call.
    fn stop_asking(&mut self) {}
}

/// What a job needs next.
#[derive(Debug)]
pub enum Next {
    /// The script's answer.
    Ask(Question),
    /// The person's yes to these steps.
    Approve(Vec<StepView>),
    /// The browser's work on a picture.
    Picture(PictureWork),
    /// Nothing: this is its envelope, or its error.
    Reply(ToolResult<String>),
}
