//! `drawSlides`: a deck from its Markdown alone.

use inkgate_board::{DeckChanges, Request};
use inkgate_catalogue::draw::DrawSlides;
use inkgate_deck::{Deck, DeckError, Layout, Step, Warning};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use serde::Serialize;

use crate::run::BoardTool;
use crate::source::inline_text;
use crate::target::Target;
use crate::{ChartAnswer, Context, Continuation, ToolState};

const KEPT: &str = "The slides in kept are no longer in the Markdown as they were, and stay because \
    someone has worked on them. Tell the person.";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Drawn<'a> {
    #[serde(flatten)]
    changes: DeckChanges,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'static str>,
    warnings: &'a [Warning],
}

impl BoardTool for DrawSlides {
    fn run(self, context: Context<'_>) -> ToolResult<ToolState> {
        let Self { markdown, source_ref, request_id: request, canvas_id: canvas } = self;
        Target { page: None, canvas, request, revision: None }.guard(context, |_, request| {
            context.board.deck_target()?;
            let markdown = inline_text("markdown", markdown, source_ref.is_some())?;
            carry_on(Layout::new(&markdown).map_err(refused)?, request, context)
        })
    }
}

/// Between two slides the person can work, and stop it.
fn carry_on(
    layout: Layout,
    request: Option<Request>,
    context: Context<'_>,
) -> ToolResult<ToolState> {
    Ok(match layout.advance(context.fonts).map_err(refused)? {
        Step::Paused(layout) => {
            ToolState::Pause(Box::new(|context| carry_on(layout, request, context)))
        }
        Step::NeedsChart(mut layout, source) => {
            let then = |answer: ChartAnswer| -> Continuation {
                Box::new(move |context| {
                    layout.take_chart(answer?, context.fonts);
                    carry_on(layout, request, context)
                })
            };
            ToolState::LayOut(source, Box::new(then))
        }
        Step::Done(deck) => draw(&deck, request, context)?,
    })
}

fn draw(
    deck: &Deck,
    request: Option<Request>,
    Context { board, .. }: Context<'_>,
) -> ToolResult<ToolState> {
    let (edit, changes) = board.deck_target()?.draw(deck)?;
    let edit = board.suggest_name(edit, deck.title().filter(|_| !changes.updated));
    let message = (!changes.kept.is_empty()).then_some(KEPT);
    let drawn = Drawn { changes, message, warnings: deck.warnings() };
    Ok(ToolState::Done(board.propose(edit, request, &drawn)))
}

#[expect(clippy::needless_pass_by_value, reason = "it is given to map_err")]
fn refused(error: DeckError) -> ToolError {
    let code = match error {
        DeckError::Empty => ErrorCode::InvalidInput,
        DeckError::TooLarge { .. } => ErrorCode::LimitExceeded,
    };
    ToolError::new(code, format!("Nothing was drawn: {error}.")).with("path", "/markdown")
}
