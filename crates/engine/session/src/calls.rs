//! Running a client's call, up to its answer or its edit.

use inkgate_access::BoardGrant;
use inkgate_board::{Board, Outcome, Proposal, Reading, RequestKey, Review, Seen};
use inkgate_catalogue::{Arguments, Tool};
use inkgate_diagram::ChartSource;
use inkgate_document::PageId;
use inkgate_protocol::board::{PageRequest, ToBoard, Verdict};
use inkgate_protocol::{CallId, ErrorCode, ToolError, ToolResult, failure_code};
use inkgate_render::Fonts;
use inkgate_tools::{AfterChart, AfterPageAnswer, Context, Continuation, ToolState};

/// A call whose tool exists and whose arguments are within the limits.
pub(crate) struct Call {
    pub(crate) id: CallId,
    pub(crate) grant: BoardGrant,
    fingerprint: u64,
    /// Whether it runs again because the person accepted its edit.
    pub(crate) accepted: bool,
    /// The edit that was put to the person.
    proposed: Option<Seen>,
    /// What it makes new ids from, once it has started.
    id_base: Option<u64>,
    /// The page that was active when it started.
    active_page: Option<PageId>,
    /// Whether no client waits for the answer, which is then kept for the same request again.
    pub(crate) unattended: bool,
    pub(crate) tool: Tool,
    arguments: Arguments,
}

/// Where a call stands.
pub(crate) enum Turn {
    /// Over, with this envelope.
    Answered(String),
    /// Over, with the envelope of the edit that it made when it was first sent.
    Repeated(String),
    /// Over, with an answer that shows objects.
    Read(Reading),
    /// It wants to make this edit.
    Edits(Box<Proposal>),
    /// Waiting for the person's input to be handled.
    Paused(Continuation),
    /// Waiting for the web page to answer this.
    Asks(PageRequest, AfterPageAnswer),
    /// Waiting for the host to lay this chart out.
    LaysOut(ChartSource, AfterChart),
}

impl Call {
    pub(crate) fn new(id: CallId, grant: BoardGrant, tool: &str, json: String) -> ToolResult<Self> {
        let tool = Tool::from_name(tool).ok_or_else(no_such_tool)?;
        let arguments = Arguments::new(json)?;
        let fingerprint = arguments.fingerprint(tool);
        let (accepted, proposed, id_base, active_page, unattended) = Default::default();
        Ok(Self {
            id,
            grant,
            fingerprint,
            accepted,
            proposed,
            id_base,
            active_page,
            unattended,
            tool,
            arguments,
        })
    }

    /// The call that carries out the person's answer to a proposal, and that proposal.
    pub(crate) fn decided(
        id: CallId,
        grant: BoardGrant,
        review: Review,
        Verdict { accepted, unattended, .. }: Verdict,
    ) -> ToolResult<(Self, Proposal)> {
        let call = Self::new(id, grant, &review.tool, review.arguments)?;
        let (proposed, id_base) = (Some(review.seen), Some(review.id_base));
        let active_page = review.active_page;
        Ok((Self { accepted, proposed, id_base, active_page, unattended, ..call }, review.proposal))
    }

    /// What is kept of this call while its edit waits for the person.
    pub(crate) fn into_review(self, proposal: Proposal) -> Review {
        Review {
            proposed_by: self.key(),
            id: self.id,
            tool: self.tool.name().into(),
            arguments: self.arguments.into_json(),
            proposal,
            seen: self.proposed.unwrap_or_default(),
            id_base: self.id_base.unwrap_or_default(),
            active_page: self.active_page,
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
        // Proposals that wait together were made at one revision, and must not share new ids.
        let offset = if self.grant.permissions.review { fingerprint >> 32 } else { 0 };
        let granted = granted
            .with_id_base(*self.id_base.get_or_insert(granted.revision() + offset))
            .with_active_page(self.active_page.get_or_insert_with(|| board.page().id().clone()));
        let context = Context { board: granted, fonts, fingerprint, accepted };
        let step = match rest {
            Some(rest) => rest(context),
            None => inkgate_tools::run(self.tool, &self.arguments, context)
                .unwrap_or_else(|| Err(no_such_tool())),
        };
        match step {
            Ok(ToolState::Done(Outcome::Answer(envelope))) => Turn::Answered(envelope),
            Ok(ToolState::Done(Outcome::Repeat(envelope))) => Turn::Repeated(envelope),
            Ok(ToolState::Done(Outcome::Read(reading))) => Turn::Read(reading),
            Ok(ToolState::Done(Outcome::Edit(proposal))) => {
                let proposal = board.unseal(proposal);
                let seen =
                    (accepted || self.grant.permissions.review).then(|| granted.seen(&proposal));
                if accepted && seen != self.proposed {
                    return Turn::Answered(outdated().envelope());
                }
                self.proposed = seen;
                Turn::Edits(proposal)
            }
            Ok(ToolState::Pause(rest)) => Turn::Paused(rest),
            Ok(ToolState::Ask(question, inquiry)) => Turn::Asks(question, inquiry),
            Ok(ToolState::LayOut(source, then)) => Turn::LaysOut(source, then),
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

/// Tells the person why the edit that they accepted changed nothing. `envelope` is its answer.
pub(crate) fn not_applied(name: &str, envelope: &str) -> String {
    use ErrorCode::*;
    let reason = match failure_code(envelope) {
        None => "the board already looks that way",
        Some(AccessNotGranted | AccessExpired) => "its access has ended or changed",
        Some(PermissionDenied) => "something that it needs is gone, or is no longer in its grant",
        Some(ObjectLocked) => "an object that it changes is locked now",
        Some(StorageFailed) => "it could not be saved",
        Some(LimitExceeded) => "it would take the project past a limit",
        Some(_) => "the board has changed since, so it would not have done just what you saw",
    };
    format!("The edit by “{name}” was not applied: {reason}.")
}
