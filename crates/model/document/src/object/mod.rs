//! Objects: what they are, where they lie, and which ones are valid.

mod anchor;
mod card;
mod check;
mod commands;
mod connector;
mod declared;
mod detour;
mod drawn;
mod elbow;
mod form;
mod geometry;
mod groups;
mod head;
mod marker;
mod outline;
mod page_words;
mod passage;
mod read;
mod route;
mod signals;
mod span;
mod stamp;
mod state;
mod steer;
mod style;
mod table;
mod terse;
mod text;
mod text_part;
mod zoom;

use std::sync::Arc;

use kurbo::{Affine, Point};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use anchor::{Anchor, Area, Fingerprint, Hold, Presence};
pub use card::{Card, Excerpt, Room};
pub use commands::Commands;
pub use connector::{Connector, End, Route};
pub use declared::Declared;
pub use drawn::Drawn;
pub use form::Form;
pub use geometry::{Geometry, Image, Path, Shape, Text};
pub use groups::Groups;
pub use head::{Arrowheads, Head};
pub use marker::{ElementPicture, Evidence, Marker, Reply, Side, SourceLocation};
pub use passage::{Fit, Highlight, Passage, Reflow};
pub use signals::{Phrase, RowDigest, RowSignals, Signals};
pub use span::Span;
pub use stamp::PageStamp;
pub use state::NoteState;
pub use steer::Obstacles;
pub use style::{Dash, FontFamily, Paint, Style};
pub use table::{Row, Rows, Table};
pub use text::{
    ASCENT, Align, Caption, LINE_HEIGHT, MAX_WORD_WIDTH, Measure, TextBlock, VerticalAlign,
};
pub use text_part::TextPart;

use crate::Id;

/// One thing on a page. It holds all that is needed to draw it.
#[derive(Clone, Debug, PartialEq, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Object {
    /// Unique in the project.
    pub id: Id,
    /// Its type, and its form before the transform.
    #[serde(flatten)]
    pub geometry: Geometry,
    /// A name. It is not drawn.
    #[serde(default)]
    pub label: String,
    /// A hidden object is in no picture.
    #[serde(default = "read::yes")]
    pub visible: bool,
    /// No client can change a locked object.
    #[serde(default)]
    pub locked: bool,
    /// From 0 to 1.
    #[serde(default = "read::one")]
    pub opacity: f64,
    /// Where the geometry ends up.
    #[serde(default)]
    pub transform: Transform,
    /// How it is painted.
    #[serde(default)]
    pub style: Style,
    /// The groups that it is in.
    #[serde(flatten)]
    #[schemars(with = "groups::GroupFields<'static>")]
    pub groups: Groups,
    /// The element of the web page that it moves with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor: Option<Box<Anchor>>,
    /// Where it came from, if a diagram drew it. Clients neither read nor set this.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub drawn: Option<Arc<Drawn>>,
}

impl Object {
    /// An object with every default.
    pub fn new(id: impl Into<Id>, geometry: Geometry) -> Self {
        Self {
            id: id.into(),
            geometry,
            label: String::new(),
            visible: true,
            locked: false,
            opacity: 1.0,
            transform: Transform::default(),
            style: Style::default(),
            groups: Groups::default(),
            anchor: None,
            drawn: None,
        }
    }

    /// The objects that this one's ends are bound to.
    pub fn bindings(&self) -> impl Iterator<Item = &Id> {
        let ends = self.geometry.as_connector().map(|connector| [&connector.from, &connector.to]);
        ends.into_iter().flatten().filter_map(End::bound)
    }
}

/// Scales, then turns, about the centre of the geometry's box, then moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Transform {
    /// The move to the right.
    pub x: f64,
    /// The move down.
    pub y: f64,
    /// Above 0.
    pub scale: f64,
    /// Degrees clockwise.
    pub rotation: f64,
}

impl Default for Transform {
    fn default() -> Self {
        Self { x: 0.0, y: 0.0, scale: 1.0, rotation: 0.0 }
    }
}

impl Transform {
    /// The matrix. Finding the centre may mean measuring text, so it is asked for only if needed.
    fn about(&self, centre: impl FnOnce() -> Point) -> Affine {
        let shift = Affine::translate((self.x, self.y));
        if self.scale == 1.0 && self.rotation == 0.0 {
            return shift;
        }
        let centre = centre();
        shift
            * Affine::rotate_about(self.rotation.to_radians(), centre)
            * Affine::scale_about(self.scale, centre)
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
