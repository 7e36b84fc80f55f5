//! The library's errors, in the form of those of any other diagram.

use inkgate_diagram::{ChartSource, DiagramError, ErrorLocation};
use merman::{OperationControl, RenderError, Renderer};

pub(crate) fn of(error: RenderError, source: &ChartSource, renderer: &Renderer) -> DiagramError {
    match error {
        RenderError::Parse(diagnostic) => {
            let message = diagnostic.terminal_safe_message();
            // It starts with "Diagram parse error (pie): ".
            let cause = message.split_once("): ").map_or(&*message, |(_, cause)| cause);
            let span = diagnostic.terminal_diagnostic_details().span;
            let offset =
                span.map(|span| span.start).or_else(|| search(&message, &source.text, renderer));
            let place = offset.map_or(ErrorLocation::Whole, |offset| line_at(offset, source));
            DiagramError { place, ..DiagramError::invalid(cause.trim_end_matches('.')) }
        }
        RenderError::ResourceLimitExceeded(limit) => {
            let what = limit.id.trim_start_matches("max_").replace('_', " ");
            let cause = format_args!(
                "the chart is past its limit of {} {what}; split it into several",
                limit.maximum
            );
            DiagramError { is_too_large: true, ..DiagramError::invalid(cause) }
        }
        error => DiagramError::invalid(error),
    }
}

/// The end of the first line with which `text` has the fault, for one that comes with no place.
fn search(message: &str, text: &str, renderer: &Renderer) -> Option<usize> {
    let has_fault =
        |end: usize| match renderer.prepare_semantic(&text[..=end], OperationControl::new()) {
            Err(RenderError::Parse(diagnostic)) => diagnostic.terminal_safe_message() == message,
            _ => false,
        };
    let ends = Vec::from_iter(text.match_indices('\n').map(|(end, _)| end));
    ends.get(ends.partition_point(|end| !has_fault(*end))).copied()
}

fn line_at(offset: usize, ChartSource { text, skipped_lines, .. }: &ChartSource) -> ErrorLocation {
    let before = text.trim_end().bytes().take(offset);
    ErrorLocation::Line(skipped_lines + before.filter(|byte| *byte == b'\n').count() + 1)
}
