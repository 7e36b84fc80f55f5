//! `canvas_write` and `canvas_render`.

use inkgate_catalogue::cells::{CanvasRender, CanvasWrite, WriteMode};
use inkgate_cells::CellRect;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use inkgate_typeset::{Diagnostic, Typeset, TypesetError, render_with_dictionary};
use serde::Serialize;

use crate::run::BoardTool;
use crate::source::inline_text;
use crate::target::Target;
use crate::{Context, ToolState};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Written {
    bounds: Option<CellRect>,
    written_cells: u64,
    skipped_whitespace_cells: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagnostics: Option<Vec<Diagnostic>>,
}

impl BoardTool for CanvasWrite {
    fn run(self, context: Context<'_>) -> ToolResult<ToolState> {
        let stroke =
            Stroke { target: Target::from(&self), mode: WriteMode::Patch, has_diagnostics: false };
        let content = inline_text("content", self.content, self.source_ref.is_some())?;
        stroke.draw(context, || {
            let typeset = inkgate_typeset::write(&content, self.at, self.style.unwrap_or_default());
            typeset.map_err(|error| explain(&error, "content"))
        })
    }
}

impl BoardTool for CanvasRender {
    fn run(self, context: Context<'_>) -> ToolResult<ToolState> {
        let stroke =
            Stroke { target: Target::from(&self), mode: self.write_mode, has_diagnostics: true };
        let source = inline_text("source", self.source, self.source_ref.is_some())?;
        stroke.draw(context, || {
            let (format, dictionary) = (self.format, Some(context.fonts as _));
            let typeset = render_with_dictionary(&source, format, self.at, self.width, dictionary);
            typeset.map_err(|error| explain(&error, "source"))
        })
    }
}

struct Stroke {
    target: Target,
    mode: WriteMode,
    has_diagnostics: bool,
}

impl Stroke {
    /// Typesets apart from the board, lets the person's input through, and only then writes.
    fn draw(
        self,
        context: Context<'_>,
        typeset: impl FnOnce() -> ToolResult<Typeset>,
    ) -> ToolResult<ToolState> {
        let Self { target, mode, has_diagnostics } = self;
        target.clone().guard(context, |page, _| {
            // A caller that may not write is refused before it can cause any work.
            page.write_cells()?;
            let visit = context.board.visit();
            let Typeset { cells, footprint, skipped_whitespace, diagnostics } = typeset()?;
            let written = Written {
                bounds: cells.bounds(),
                written_cells: cells.occupied(),
                skipped_whitespace_cells: skipped_whitespace,
                diagnostics: has_diagnostics.then_some(diagnostics),
            };
            Ok(ToolState::Pause(Box::new(move |context| {
                if context.board.visit() != visit {
                    let message = "The person switched project or slide while the text was \
                        rendering. Nothing was written. Look at the board before you try again.";
                    return Err(ToolError::new(ErrorCode::WriteCancelled, message));
                }
                let cleared = footprint.filter(|_| mode == WriteMode::Replace);
                target
                    .edit(context, |page| Ok((page.write_cells()?.write(cells, cleared)?, written)))
            })))
        })
    }
}

fn explain(error: &TypesetError, field: &str) -> ToolError {
    match error {
        TypesetError::Control { line, column, .. } => {
            let advice = "For terminal output use canvas_render with format \"ansi\"";
            ToolError::invalid(field, format!("{error}. {advice}"))
                .with("line", line)
                .with("column", column)
        }
        TypesetError::Width => ToolError::invalid("width", error),
        TypesetError::Position(_) => ToolError::invalid("at", error),
        TypesetError::TooManyCells => {
            ToolError::new(ErrorCode::LimitExceeded, format!("Nothing was written: {error}."))
        }
        TypesetError::TooDeep(_) | TypesetError::TooMuchWork => {
            let message = format!("Nothing was written: {error}. Send a simpler source.");
            ToolError::new(ErrorCode::WriteFailed, message)
        }
    }
}
