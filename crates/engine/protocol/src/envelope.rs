//! What every tool resolves to: `{ok: true, …}` or `{ok: false, error: {code, message, …}}`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io;

use serde::{Deserialize, Serialize};
use serde_json::ser::{CompactFormatter, Formatter};
use serde_json::{Serializer, Value};

/// The outcome of a step in a tool.
pub type ToolResult<T> = Result<T, ToolError>;

/// The kinds of failure that a caller can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names are the documentation, and each error has a message")]
pub enum ErrorCode {
    AccessExpired,
    AccessNotGranted,
    AmbiguousTarget,
    BrowserUnavailable,
    CanvasNotFound,
    CaptureUnavailable,
    ContextChanged,
    DialogOpen,
    DuplicateId,
    ElementNotFound,
    ElementNotUsable,
    InvalidInput,
    LimitExceeded,
    NeedsPerson,
    NoEffect,
    ObjectLocked,
    OperationNotUndoable,
    OutOfBounds,
    OutcomeUnknown,
    PageNotFound,
    PermissionDenied,
    RequestIdReused,
    ReviewPending,
    ReviewRejected,
    RevisionConflict,
    RuntimeUnavailable,
    SourceBackedCanvas,
    StaleSession,
    StorageFailed,
    TabUnavailable,
    ToolFailed,
    UnsupportedVersion,
    WriteCancelled,
    WriteFailed,
}

/// Why a call failed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct ToolError {
    /// The kind of failure.
    pub code: ErrorCode,
    /// The cause, and the next step.
    pub message: String,
    /// Further fields that help a retry.
    #[serde(flatten)]
    pub details: BTreeMap<String, Value>,
}

impl ToolError {
    /// An error whose `message` names the cause and the next step.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), details: BTreeMap::new() }
    }

    /// The error for one top-level field of the arguments.
    pub fn invalid(field: &str, problem: impl Display) -> Self {
        let path = format!("/{field}");
        Self::new(ErrorCode::InvalidInput, format!("{path}: {problem}.")).with("path", path)
    }

    /// The error for a grant that lacks the permission that `what` needs.
    pub fn denied(what: &str, permission: inkgate_access::Permission) -> Self {
        let (label, name) = (permission.label(), permission.name());
        let message = format!(
            "{what} needs the permission \"{label}\" ({name} in request_access). Ask the person for it."
        );
        Self::new(ErrorCode::PermissionDenied, message)
    }

    /// The error for a picture of a web page that could not be taken.
    pub fn no_picture(why: &str) -> Self {
        let message = format!("There is no picture of the page: {}.", why.trim_end_matches('.'));
        Self::new(ErrorCode::CaptureUnavailable, message)
    }

    /// Adds a field beside the code and the message.
    #[must_use]
    pub fn with(mut self, field: &str, value: impl Serialize) -> Self {
        self.details.insert(field.to_owned(), serde_json::json!(value));
        self
    }

    /// The envelope of a failed call, as JSON.
    pub fn envelope(&self) -> String {
        format!(r#"{{"ok":false,"error":{}}}"#, to_json(self))
    }
}

/// The envelope of a successful call, as JSON. `fields` is a struct or a map.
pub fn success(fields: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Success<Fields> {
        ok: bool,
        #[serde(flatten)]
        fields: Fields,
    }
    to_json(&Success { ok: true, fields })
}

/// The code in the envelope of a failed call. A success, which may be large, is never parsed.
pub fn failure_code(envelope: &str) -> Option<ErrorCode> {
    #[derive(Deserialize)]
    struct Failure {
        error: Cause,
    }
    #[derive(Deserialize)]
    struct Cause {
        code: ErrorCode,
    }
    let failure = envelope.starts_with(r#"{"ok":false"#).then_some(envelope)?;
    serde_json::from_str::<Failure>(failure).ok().map(|failure| failure.error.code)
}

/// One of our own types as JSON.
#[expect(clippy::expect_used, reason = "only a map with keys that are not text can fail")]
pub fn to_json(value: &impl Serialize) -> String {
    let mut json = Vec::with_capacity(128);
    let written = value.serialize(&mut Serializer::with_formatter(&mut json, WholeNumbers));
    written.ok().and(String::from_utf8(json).ok()).expect("messages are plain data")
}

/// Writes `10`, not `10.0`, as JavaScript does: a model pays for each token that it reads.
struct WholeNumbers;

impl Formatter for WholeNumbers {
    fn write_f64<W: io::Write + ?Sized>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        match value as i32 {
            whole if f64::from(whole) == value => self.write_i32(writer, whole),
            _ => CompactFormatter.write_f64(writer, value),
        }
    }
}
