//! The Draw API: tools for objects.

mod batch;
mod diagram;
mod operation;
mod preview;
mod state;

use inkgate_protocol::{ErrorCode, ToolError, ToolResult};

/// The field at `path`, if it is from 1 to `most`.
fn count(path: &str, value: u32, most: u32) -> ToolResult<u32> {
    let code = match value {
        0 => ErrorCode::InvalidInput,
        _ if value > most => ErrorCode::LimitExceeded,
        _ => return Ok(value),
    };
    Err(ToolError::new(code, format!("{path}: must be from 1 to {most}.")).with("path", path))
}
