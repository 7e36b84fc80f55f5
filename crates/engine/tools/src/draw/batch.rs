//! `validateBatch` and `applyBatch`, which run the same checks.

use inkgate_board::{Elements, GrantedEdit, Outcome, Request, Touched};
use inkgate_document::PageId;
use inkgate_inspect::Warning;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::PROTOCOL_VERSION;
use super::operation::{Operation, perform};
use crate::definition::{BoardTool, Definition};
use crate::diagnostic::{Diagnostic, refusal};
use crate::target::{check_revision, with_current_values};
use crate::{Context, ToolState, page};

pub(super) const MAX_OPERATIONS: usize = 10_000;
/// Enough for a fault in every operation, and still a reply that fits.
const MAX_DIAGNOSTICS: usize = MAX_OPERATIONS;

/// Operations on objects, and the state that they were written for.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Batch {
    protocol_version: u32,
    document_id: String,
    session_id: String,
    request_id: String,
    expected_revision: u64,
    context_revision: u64,
    grant_id: String,
    /// create/replace {object}; update {id, changes: partial object}; delete {id};
    /// reorder {id, to}; arrange {ids, how}
    #[schemars(with = "Vec<Operation>", length(max = MAX_OPERATIONS))]
    operations: Vec<Box<RawValue>>,
    page_id: Option<PageId>,
    canvas_id: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct ValidateBatch(Batch);

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct ApplyBatch(Batch);

impl Definition for ValidateBatch {
    const NAME: &str = "draw_validate_batch";
    const METHOD: Option<&str> = Some("validateBatch");
    const DESCRIPTION: &str = "A dry run of draw_apply_batch: returns valid, every fault \
        (diagnostics) and warnings. Optional, since a bad batch changes nothing.";
}

impl Definition for ApplyBatch {
    const NAME: &str = "draw_apply_batch";
    const METHOD: Option<&str> = Some("applyBatch");
    const DESCRIPTION: &str = "Edits objects: all or nothing, one undo step. From draw_get_state \
        take documentId, sessionId, contextRevision, grantId (grant.id) and expectedRevision \
        (revision; or the last edit's). protocolVersion is 1. Use a new requestId for each edit; \
        after outcome_unknown resend the same batch. Mend the warnings it returns.\n\
        Object: {id, type, geometry, style?: {stroke, fill (CSS colour or \"none\"), strokeWidth, \
        dash: dashed|dotted, textColor, bold, font: mono}, transform?: {x, y, scale, rotation \
        (degrees)}, opacity? (0-1), groupId?, label? (not drawn), \
        anchor?: {selector}}. Geometry by type, in px, y down:\n\
        rect, ellipse, diamond: {x, y, width, height, text? (wraps, centred, grows the shape), \
        fontSize?, radius? (rect)}\n\
        text: {x, y (first baseline), text, fontSize, align?: left|center|right, maxWidth?}\n\
        connector: {from, to (each {id} to follow a shape, or {x, y}), route?: \
        straight|elbow|curved, arrowheads?: none|start|end|both, text?}\n\
        path: {commands: [[\"M\",x,y], [\"L\",x,y], [\"Q\",…], [\"C\",…], [\"Z\"]]}";
    const EDITS: bool = true;
}

/// A batch that passed every check.
enum Prepared<'a> {
    /// It was applied before, with this answer.
    Repeated(&'a str),
    Ready(GrantedEdit, Request),
}

#[derive(Serialize)]
struct Validation {
    valid: bool,
    diagnostics: Vec<Diagnostic>,
    warnings: Vec<Warning>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Applied {
    context_revision: u64,
    #[serde(flatten)]
    touched: Touched,
    warnings: Vec<Warning>,
}

impl BoardTool for ValidateBatch {
    fn run(self, context: Context<'_>) -> ToolResult<ToolState> {
        let selectors = page::selectors(&self.0.operations);
        page::with_elements(context, selectors, move |context, found| {
            Ok(self.0.validate(context, found))
        })
    }
}

impl BoardTool for ApplyBatch {
    fn run(self, context: Context<'_>) -> ToolResult<ToolState> {
        let selectors = page::selectors(&self.0.operations);
        page::with_elements(context, selectors, move |context, found| self.0.apply(context, found))
    }
}

impl Batch {
    fn validate(&self, context: Context<'_>, elements: Elements) -> ToolState {
        let (diagnostics, warnings) = match self.prepare(context, elements) {
            Ok(Prepared::Ready(edit, _)) => {
                (Vec::new(), context.board.warnings(&edit, context.fonts))
            }
            Ok(Prepared::Repeated(_)) => (Vec::new(), Vec::new()),
            Err(diagnostics) => (diagnostics, Vec::new()),
        };
        ToolState::answer(&Validation { valid: diagnostics.is_empty(), diagnostics, warnings })
    }

    fn apply(
        &self,
        context @ Context { board, .. }: Context<'_>,
        elements: Elements,
    ) -> ToolResult<ToolState> {
        Ok(ToolState::Done(match self.prepare(context, elements).map_err(refusal)? {
            Prepared::Repeated(reply) => Outcome::Answer(reply.to_owned()),
            Prepared::Ready(edit, request) => {
                let (context_revision, touched) = (board.context_revision(), board.touched(&edit));
                let warnings = board.warnings(&edit, context.fonts);
                board.propose(edit, Some(request), &Applied { context_revision, touched, warnings })
            }
        }))
    }

    fn prepare<'a>(
        &self,
        context: Context<'a>,
        elements: Elements,
    ) -> Result<Prepared<'a>, Vec<Diagnostic>> {
        let at =
            |path: &'static str| move |error| vec![Diagnostic { path: path.to_owned(), error }];
        let board = context.board;
        let request = context.request(&self.request_id, true).map_err(at("/requestId"))?;
        // A retry carries the revision it was first sent with, so look for its receipt first.
        if let Some(reply) = board.receipt(&request).map_err(at("/requestId"))? {
            return Ok(Prepared::Repeated(reply));
        }
        let mut diagnostics = self.stale_fields(context);
        if self.operations.len() > MAX_OPERATIONS {
            let message = format!("A batch has at most {MAX_OPERATIONS} operations. Split it.");
            return Err(at("/operations")(ToolError::new(ErrorCode::LimitExceeded, message)));
        }
        let mut draft = board
            .page(self.page_id.as_ref())
            .map_err(at("/pageId"))?
            .draft()
            .with_elements(elements);
        for (index, operation) in self.operations.iter().enumerate() {
            diagnostics.extend(perform(operation.get(), &mut draft).into_iter().map(|fault| {
                Diagnostic { path: format!("/operations/{index}{}", fault.path), ..fault }
            }));
            if diagnostics.len() >= MAX_DIAGNOSTICS {
                break;
            }
        }
        if !diagnostics.is_empty() {
            return Err(diagnostics);
        }
        Ok(Prepared::Ready(draft.finish().map_err(at("/operations"))?, request))
    }

    /// Whether the batch was written for this board as it is now.
    fn stale_fields(&self, Context { board, accepted, .. }: Context<'_>) -> Vec<Diagnostic> {
        use ErrorCode::{PermissionDenied, StaleSession, UnsupportedVersion};
        let fault = |path: &str, error| Diagnostic { path: path.to_owned(), error };
        let (identity, error) = (board.identity(), ToolError::new);
        let mut ids = self.canvas_id.iter().chain([&self.document_id]);
        let other = if self.protocol_version != PROTOCOL_VERSION {
            fault("/protocolVersion", error(UnsupportedVersion, "The only version is 1."))
        } else if ids.any(|id| *id != identity.project.0) {
            let message = "The board shows another project now. Read the state again.";
            fault("/documentId", error(StaleSession, message))
        } else if !accepted && self.session_id != identity.session {
            // A proposal outlasts a reload, and is checked against what the person saw.
            fault(
                "/sessionId",
                error(StaleSession, "The board was reloaded. Read the state again."),
            )
        } else if self.grant_id != board.grant().id.0 {
            let message = "That is not your live grant. Read the state for its id.";
            fault("/grantId", error(PermissionDenied, message))
        } else {
            let revision = check_revision(board, self.expected_revision).err();
            // The person may look around before they accept, and their yes is the latest word.
            let moved_on = !accepted && self.context_revision != board.context_revision();
            let context = moved_on.then(|| {
                let message = "The person changed the selection, a marker, the page or your grant. \
                    If the edit still fits, send it with this contextRevision and a new requestId.";
                with_current_values(
                    error(ErrorCode::ContextChanged, message),
                    board,
                    self.expected_revision,
                )
                .with("selection", board.selection().collect::<Vec<_>>())
            });
            let faults = [("/expectedRevision", revision), ("/contextRevision", context)];
            return faults.into_iter().filter_map(|(path, it)| Some(fault(path, it?))).collect();
        };
        vec![other]
    }
}
