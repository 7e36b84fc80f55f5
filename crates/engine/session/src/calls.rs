//! Running a client's call, up to its answer or its edit.

use inkgate_access::BoardGrant;
use inkgate_anchor::PageQuestion;
use inkgate_board::{Board, Outcome, Proposal, RequestKey, Review};
use inkgate_catalogue::{Arguments, Tool};
use inkgate_document::Edit;
use inkgate_protocol::board::{ToBoard, Verdict};
use inkgate_protocol::{CallId, ErrorCode, ToolError, ToolResult};
use inkgate_render::Fonts;
use inkgate_tools::{AfterPageAnswer, Context, Continuation, ToolState};

/// A call whose tool exists and whose arguments are within the limits.
pub(crate) struct Call {
    pub(crate) id: CallId,
    pub(crate) grant: BoardGrant,
    fingerprint: u64,
    /// Whether it runs again because the person accepted its edit.
    pub(crate) accepted: bool,
    /// What the grant shows of the edit that was put to the person.
    proposed: Option<Edit>,
    /// Whether no client waits for the answer, which is then kept for the same request again.
    pub(crate) unattended: bool,
    pub(crate) tool: Tool,
    arguments: Arguments,
}

/// Where a call stands.
pub(crate) enum Turn {
    /// Over, with this envelope.
    Answered(String),
    /// It wants to make this edit.
    Edits(Box<Proposal>),
    /// Waiting for the person's input to be handled.
    Paused(Continuation),
    /// Waiting for the web page to answer this.
    Asks(PageQuestion, AfterPageAnswer),
}

impl Call {
    pub(crate) fn new(id: CallId, grant: BoardGrant, tool: &str, json: String) -> ToolResult<Self> {
        let tool = Tool::from_name(tool).ok_or_else(no_such_tool)?;
        let arguments = Arguments::new(json)?;
        let fingerprint = arguments.fingerprint(tool);
        let (accepted, proposed, unattended) = Default::default();
        Ok(Self { id, grant, fingerprint, accepted, proposed, unattended, tool, arguments })
    }

    /// The call that carries out the person's answer to a proposal, and that proposal.
    pub(crate) fn decided(
        id: CallId,
        grant: BoardGrant,
        review: Review,
        Verdict { accepted, unattended, .. }: Verdict,
    ) -> ToolResult<(Self, Proposal)> {
        let call = Self::new(id, grant, &review.tool, review.arguments)?;
        let proposed = Some(review.visible_changes);
        Ok((Self { accepted, proposed, unattended, ..call }, review.proposal))
    }

    /// What is kept of this call while its edit waits for the person.
    pub(crate) fn into_review(self, proposal: Proposal) -> Review {
        Review {
            proposed_by: self.key(),
            id: self.id,
            tool: self.tool.name().into(),
            arguments: self.arguments.into_json(),
            proposal,
            visible_changes: self.proposed.unwrap_or_default(),
        }
    }

    pub(crate) fn key(&self) -> RequestKey {
        RequestKey { grant: self.grant.id.clone(), fingerprint: self.fingerprint }
    }

    pub(crate) fn is_ended_by(&self, message: &ToBoard) -> bool {
        matches!(message, ToBoard::Grants { grants } if grants.iter().all(|it| it.id != self.grant.id))
    }

    /// Runs the tool from its start, or the `rest` of it.
    pub(crate) fn advance(
        &mut self,
        board: &Board,
        fonts: &Fonts,
        rest: Option<Continuation>,
    ) -> Turn {
        let (fingerprint, accepted) = (self.fingerprint, self.accepted);
        let Some(granted) = board.granted(&self.grant) else {
            return Turn::Answered(stopped().envelope());
        };
        let context = Context { board: granted, fonts, fingerprint, accepted };
        let step = match rest {
            Some(rest) => rest(context),
            None => inkgate_tools::run(self.tool, &self.arguments, context)
                .unwrap_or_else(|| Err(no_such_tool())),
        };
        match step {
            Ok(ToolState::Done(Outcome::Answer(envelope))) => Turn::Answered(envelope),
            Ok(ToolState::Done(Outcome::Edit(proposal))) => {
                let proposal = board.unseal(proposal);
                let visible_changes = (accepted || self.grant.permissions.review)
                    .then(|| granted.visible_changes(&proposal));
                if accepted && visible_changes != self.proposed {
                    return Turn::Answered(outdated().envelope());
                }
                self.proposed = visible_changes;
                Turn::Edits(proposal)
            }
            Ok(ToolState::Pause(rest)) => Turn::Paused(rest),
            Ok(ToolState::Ask(question, inquiry)) => Turn::Asks(question, inquiry),
            Err(error) => Turn::Answered(error.envelope()),
        }
    }
}

fn no_such_tool() -> ToolError {
    ToolError::new(ErrorCode::InvalidInput, "A board has no such tool.")
}

fn outdated() -> ToolError {
    let message = "The board changed while the person was looking at your edit, so it would now do \
        something that they did not see. Nothing changed. Read the board, and propose it anew.";
    ToolError::new(ErrorCode::RevisionConflict, message)
}

/// The error of a call whose grant ended or changed while it ran.
pub(crate) fn stopped() -> ToolError {
    let message = "The person stopped or changed your access, and nothing was edited.";
    ToolError::new(ErrorCode::AccessNotGranted, message)
}
