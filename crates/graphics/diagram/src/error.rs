//! Why a diagram is not drawn.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::limits;

/// Why a diagram is not drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{place}{cause}")]
pub struct DiagramError {
    /// Where the fault is.
    pub place: ErrorLocation,
    /// What is wrong, and what to write instead.
    pub cause: String,
    /// Whether the diagram is valid, but past a limit.
    pub is_too_large: bool,
}

/// The place of a fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ErrorLocation {
    /// The diagram as a whole.
    Whole,
    /// A line of the Mermaid as it was given, from 1.
    Line(usize),
    /// A JSON Pointer into the nodes, edges and groups.
    Field(String),
}

pub(crate) type Result<T> = std::result::Result<T, DiagramError>;

impl DiagramError {
    /// A fault that has no place yet.
    pub fn invalid(cause: impl Display) -> Self {
        Self { place: ErrorLocation::Whole, cause: cause.to_string(), is_too_large: false }
    }

    /// Refuses a `count` that is past its `limit`.
    pub fn check(count: usize, limit: usize, what: &str) -> std::result::Result<(), Self> {
        if count <= limit {
            return Ok(());
        }
        let cause = format_args!("a diagram has at most {limit} {what}; split it into several");
        Err(Self { is_too_large: true, ..Self::invalid(cause) })
    }

    /// Refuses a chart whose layout has passed `limit`.
    pub fn costly_chart(limit: impl Display) -> Self {
        let cause = format_args!(
            "the layout of a chart may take at most {limit}; look for a very large number or \
            span of time in it, or split it into several"
        );
        Self { is_too_large: true, ..Self::invalid(cause) }
    }

    /// Refuses a chart whose layout has passed [`limits::CHART_TIME`].
    pub fn slow_chart() -> Self {
        Self::costly_chart(format_args!("{} seconds", limits::CHART_TIME.as_secs()))
    }

    /// The same fault at `place`, unless it has a place already.
    pub(crate) fn at(self, place: ErrorLocation) -> Self {
        if self.place == ErrorLocation::Whole { Self { place, ..self } } else { self }
    }
}

impl Display for ErrorLocation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole => Ok(()),
            Self::Line(line) => write!(formatter, "line {line}: "),
            Self::Field(path) => write!(formatter, "{path}: "),
        }
    }
}
