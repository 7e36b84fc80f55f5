//! One thing that looks wrong.

use inkgate_document::Id;
use serde::Serialize;

use crate::figure::Figure;

/// One thing that looks wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Warning {
    /// Its kind.
    #[serde(rename = "code")]
    pub kind: WarningKind,
    /// The objects that it is about, in the order that the message names them.
    pub ids: Vec<Id>,
    /// What is wrong, and how to mend it.
    pub message: String,
}

/// The kinds of warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum WarningKind {
    /// Text sticks out of a shape, or a shape is too narrow for one of its words.
    TextOverflow,
    /// Text meets other text, a line or a shape that covers it.
    TextCollision,
    /// Two shapes overlap, and neither holds the other.
    ShapesOverlap,
    /// A connector crosses a shape that it neither starts nor ends in.
    ConnectorThroughShape,
    /// Text has nearly the colour of what is behind it.
    LowContrast,
    /// An object is far from the canvas.
    OffCanvas,
}

impl WarningKind {
    pub(crate) fn about(self, figures: &[&Figure<'_>], message: String) -> Warning {
        let ids = figures.iter().map(|figure| figure.object.id.clone()).collect();
        Warning { kind: self, ids, message }
    }
}
