//! Text that a client may give by naming a file.

use inkgate_protocol::{ToolError, ToolResult};

/// `inkgate mcp` turns a `sourceRef` into inline text, so one that gets here came from a browser.
pub(crate) fn inline_text(
    field: &str,
    text: Option<String>,
    has_source_ref: bool,
) -> ToolResult<String> {
    match (text, has_source_ref) {
        (Some(text), false) => Ok(text),
        (None, false) => Err(ToolError::invalid(field, "give the text here")),
        (Some(_), true) => {
            Err(ToolError::invalid("sourceRef", format!("give {field} or sourceRef, not both")))
        }
        (None, true) => Err(ToolError::invalid(
            "sourceRef",
            format!("only inkgate mcp reads files; give {field}"),
        )),
    }
}
