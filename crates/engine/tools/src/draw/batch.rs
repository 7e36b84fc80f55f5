//! `validateBatch` and `applyBatch`, which run the same checks.

use inkgate_board::{Elements, GrantedDraft, GrantedEdit, Outcome, Request, Touched};
use inkgate_catalogue::draw::{ApplyBatch, Batch, MAX_OPERATIONS, PROTOCOL_VERSION, ValidateBatch};
use inkgate_catalogue::{Diagnostic, refusal};
use inkgate_document::PageId;
use inkgate_inspect::Warning;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use serde::Serialize;

use super::operation::perform;
use crate::context::Attempt;
use crate::run::BoardTool;
use crate::target::{check_revision, with_current_values};
use crate::{Context, ToolState, page};

/// Enough for a fault in every operation, and still a reply that fits.
const MAX_DIAGNOSTICS: usize = MAX_OPERATIONS;
/// How many objects a conflict names. The next try names the next ones.
const MAX_UNREAD_IDS: usize = 100;

/// A batch that passed every check.
enum Prepared<'a> {
    /// It was applied before, with this answer.
    Repeated(&'a str),
    Ready(&'a PageId, GrantedEdit, Option<Request>),
}

#[derive(Serialize)]
struct Validation {
    valid: bool,
    diagnostics: Vec<Diagnostic>,
    warnings: Vec<Warning>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Applied<'a> {
    page_id: &'a PageId,
    context_revision: u64,
    #[serde(flatten)]
    touched: Touched,
    warnings: Vec<Warning>,
}

impl BoardTool for ValidateBatch {
    fn run(self, context: Context<'_>) -> ToolResult<ToolState> {
        start(self.0, context, validate)
    }
}

impl BoardTool for ApplyBatch {
    fn run(self, context: Context<'_>) -> ToolResult<ToolState> {
        start(self.0, context, apply)
    }
}

/// Checks a batch's form and finds the elements that it anchors to, for `rest`.
fn start(
    batch: Batch,
    context: Context<'_>,
    rest: fn(&Batch, Context<'_>, Elements) -> ToolResult<ToolState>,
) -> ToolResult<ToolState> {
    // "This page" is many scripts, which the board cannot tell apart, so it cannot know what one of
    // them has read. Each says that itself.
    if let Some(field) = batch.missing_field().filter(|_| context.board.grant().client.is_page()) {
        let error = ToolError::new(ErrorCode::InvalidInput, format!("missing field `{field}`"));
        return Err(refusal(vec![Diagnostic { path: format!("/{field}"), error }]));
    }
    let targets = page::targets(&batch.operations);
    page::with_elements(context, targets, move |context, found| rest(&batch, context, found))
}

#[expect(clippy::unnecessary_wraps, reason = "it is given to start")]
fn validate(batch: &Batch, context: Context<'_>, elements: Elements) -> ToolResult<ToolState> {
    let (diagnostics, warnings) = match prepare(batch, context, elements) {
        Ok(Prepared::Ready(_, edit, _)) => {
            (Vec::new(), context.board.warnings(&edit, context.fonts))
        }
        Ok(Prepared::Repeated(_)) => (Vec::new(), Vec::new()),
        Err(diagnostics) => (diagnostics, Vec::new()),
    };
    Ok(ToolState::answer(&Validation { valid: diagnostics.is_empty(), diagnostics, warnings }))
}

fn apply(
    batch: &Batch,
    context @ Context { board, .. }: Context<'_>,
    elements: Elements,
) -> ToolResult<ToolState> {
    Ok(ToolState::Done(match prepare(batch, context, elements).map_err(refusal)? {
        Prepared::Repeated(reply) => Outcome::Repeat(reply.to_owned()),
        Prepared::Ready(page_id, edit, request) => {
            let (context_revision, touched) = (board.context_revision(), board.touched(&edit));
            let warnings = board.warnings(&edit, context.fonts);
            board.propose(edit, request, &Applied { page_id, context_revision, touched, warnings })
        }
    }))
}

fn prepare<'a>(
    batch: &Batch,
    context: Context<'a>,
    elements: Elements,
) -> Result<Prepared<'a>, Vec<Diagnostic>> {
    let at = |path: &'static str| move |error| vec![Diagnostic { path: path.to_owned(), error }];
    let attempt = context.attempt(batch.request_id.as_deref(), batch.expected_revision);
    let request = match attempt.map_err(at("/requestId"))? {
        Attempt::First(request) => request,
        Attempt::Repeated(reply) => return Ok(Prepared::Repeated(reply)),
    };
    let mut diagnostics = stale_fields(batch, context);
    if batch.operations.len() > MAX_OPERATIONS {
        let message = format!("A batch has at most {MAX_OPERATIONS} operations. Split it.");
        return Err(at("/operations")(ToolError::new(ErrorCode::LimitExceeded, message)));
    }
    let page = context.board.page(batch.page_id.as_ref()).map_err(at("/pageId"))?;
    let mut draft = page.draft().with_elements(elements);
    for (index, operation) in batch.operations.iter().enumerate() {
        diagnostics.extend(perform(operation.get(), &mut draft).into_iter().map(|fault| {
            Diagnostic { path: format!("/operations/{index}{}", fault.path), ..fault }
        }));
        if diagnostics.len() >= MAX_DIAGNOSTICS {
            break;
        }
    }
    diagnostics.splice(..0, unseen_changes(batch, context, page.id(), &draft));
    if !diagnostics.is_empty() {
        return Err(diagnostics);
    }
    draft.carry_zones();
    draft.make_legible(context.fonts);
    Ok(Prepared::Ready(page.id(), draft.finish().map_err(at("/operations"))?, request))
}

/// For each revision that a batch leaves out, the board goes by what its client has read.
fn unseen_changes(
    batch: &Batch,
    Context { board, accepted, .. }: Context<'_>,
    page: &PageId,
    draft: &GrantedDraft<'_>,
) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    if accepted {
        return faults;
    }
    if batch.expected_revision.is_none() && !draft.unread().is_empty() {
        let message = "This edit would overwrite objects that have changed since you last read \
            them, or that you have not read since you were restarted. Nothing changed. Read them \
            (draw_get_state with changedIds as ids), then send the edit again if it still fits.";
        let ids: Vec<_> = draft.unread().iter().take(MAX_UNREAD_IDS).collect();
        let error = ToolError::new(ErrorCode::RevisionConflict, message).with("changedIds", ids);
        faults.push(Diagnostic { path: "/operations".to_owned(), error });
    }
    let names_page = batch.page_id.is_some() || batch.context_revision.is_some();
    if !names_page && draft.has_created() && !board.knows_active_page() {
        let message = format!(
            "The slide in front is {page}, which may not be the one that you last read. Nothing \
             changed. Send the edit again with the pageId of the slide that you mean."
        );
        let error = ToolError::new(ErrorCode::ContextChanged, message).with("pageId", page);
        faults.push(Diagnostic { path: "/pageId".to_owned(), error });
    }
    faults
}

/// Whether the batch was written for this board as it is now, as far as it says.
fn stale_fields(
    batch: &Batch,
    context @ Context { board, accepted, .. }: Context<'_>,
) -> Vec<Diagnostic> {
    use ErrorCode::{PermissionDenied, StaleSession, UnsupportedVersion};
    let fault = |path: &str, error| Diagnostic { path: path.to_owned(), error };
    let (identity, error) = (board.identity(), ToolError::new);
    let mut ids = batch.canvas_id.iter().chain(&batch.document_id);
    let other = if batch.protocol_version.is_some_and(|it| it != PROTOCOL_VERSION) {
        fault("/protocolVersion", error(UnsupportedVersion, "The only version is 1."))
    } else if ids.any(|id| *id != identity.project.0) {
        let message = "The board shows another project now. Read the state again.";
        fault("/documentId", error(StaleSession, message))
    } else if !accepted && batch.session_id.as_ref().is_some_and(|id| *id != identity.session) {
        // A proposal outlasts a reload, and is checked against what the person saw.
        fault("/sessionId", error(StaleSession, "The board was reloaded. Read the state again."))
    } else if batch.grant_id.as_ref().is_some_and(|id| *id != board.grant().id.0) {
        let message = "That is not your live grant. Read the state for its id.";
        fault("/grantId", error(PermissionDenied, message))
    } else {
        let revision = check_revision(context, batch.expected_revision).err();
        // The person may look around before they accept, and their yes is the latest word.
        let moved_on =
            !accepted && batch.context_revision.is_some_and(|it| it != board.context_revision());
        let context = moved_on.then(|| {
            let message = "The person changed the selection, a marker, the page or your grant. \
                If the edit still fits, send it with this contextRevision and a new requestId.";
            with_current_values(
                error(ErrorCode::ContextChanged, message),
                board,
                batch.expected_revision.unwrap_or(board.revision()),
            )
            .with("selection", board.selection().collect::<Vec<_>>())
        });
        let faults = [("/expectedRevision", revision), ("/contextRevision", context)];
        return faults.into_iter().filter_map(|(path, it)| Some(fault(path, it?))).collect();
    };
    vec![other]
}
