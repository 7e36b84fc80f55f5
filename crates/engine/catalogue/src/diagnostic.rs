//! The faults of a call, each with its place in the arguments.

use inkgate_document::{Fault, FaultKind};
use inkgate_protocol::{ErrorCode, ToolError};
use serde::Serialize;

/// One fault of a call, and its place.
#[derive(Debug, Serialize)]
pub struct Diagnostic {
    /// A JSON Pointer into the arguments.
    pub path: String,
    /// What is wrong there.
    #[serde(flatten)]
    pub error: ToolError,
}

impl From<Fault> for Diagnostic {
    fn from(Fault { kind, path, message }: Fault) -> Self {
        let code = match kind {
            FaultKind::Invalid => ErrorCode::InvalidInput,
            FaultKind::TooLarge => ErrorCode::LimitExceeded,
        };
        Self { path, error: ToolError::new(code, message) }
    }
}

/// The error of a call with these faults: the first one's, with all of them beside it.
pub fn refusal(diagnostics: Vec<Diagnostic>) -> ToolError {
    let Some(Diagnostic { path, error }) = diagnostics.first() else {
        return ToolError::new(ErrorCode::InvalidInput, "The arguments are not valid.");
    };
    let separator = if path.is_empty() { "" } else { ": " };
    let message = format!("{path}{separator}{}", error.message);
    ToolError { message, ..error.clone() }.with("path", path).with("diagnostics", diagnostics)
}
