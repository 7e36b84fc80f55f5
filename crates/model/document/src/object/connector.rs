//! Lines and arrows whose ends can follow other objects.

use kurbo::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Arrowheads, Commands, Head, is_default};
use crate::Id;

/// A line or arrow whose ends can follow other objects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Connector {
    /// Its start.
    pub from: End,
    /// Its end.
    pub to: End,
    /// Points that it passes on the way, each `[x, y]`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub via: Vec<(f64, f64)>,
    /// For `from` and `to`, the spot in a bound object that the line aims at: `[x, y]` from the
    /// centre of its box, as shares of its width and height.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aim: [(f64, f64); 2],
    /// Its kind of line.
    #[serde(default)]
    pub route: Route,
    /// Which ends have an arrowhead.
    #[serde(default)]
    pub arrowheads: Arrowheads,
    /// What its arrowheads look like.
    #[serde(default, skip_serializing_if = "is_default")]
    pub head: Head,
    /// The head at `from`, whatever `arrowheads` and `head` say.
    #[serde(skip_serializing_if = "is_default")]
    pub from_head: Option<Head>,
    /// The head at `to`, whatever `arrowheads` and `head` say.
    #[serde(skip_serializing_if = "is_default")]
    pub to_head: Option<Head>,
    /// Shown beside its start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_text: String,
    /// Shown beside its end.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_text: String,
    /// Shown along it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    /// The text's size. 16 if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub font_size: Option<f64>,
    /// How far along the line the text stands, from 0 to 1. Half-way if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub text_at: Option<f64>,
    /// Whether the text stands above the line, or right of an upright one, and not on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text_beside: bool,
    /// The line as drawn. Inkgate works it out from the rest; only files hold it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub course: Commands,
}

impl Connector {
    /// A straight arrow with no text. A [`Draft`](crate::Draft) works out its course.
    pub fn new(from: End, to: End) -> Self {
        Self {
            from,
            to,
            via: Vec::new(),
            aim: Default::default(),
            route: Route::default(),
            arrowheads: Arrowheads::default(),
            head: Head::default(),
            from_head: None,
            to_head: None,
            from_text: String::new(),
            to_text: String::new(),
            text: String::new(),
            font_size: None,
            text_at: None,
            text_beside: false,
            course: Commands::default(),
        }
    }

    /// Turns each end that is bound to an object that `frees` into a point, where it is.
    pub fn unbind(&mut self, frees: impl Fn(&Id) -> bool) {
        for (end, place) in self.ends_mut() {
            if end.bound().is_some_and(&frees) {
                *end = place.into();
            }
        }
    }

    /// Each end, with the place where the course has it.
    pub fn ends_mut(&mut self) -> [(&mut End, Point); 2] {
        let course = self.course.0.elements();
        let [start, end] = [course.first(), course.last()]
            .map(|element| element.and_then(kurbo::PathEl::end_point).unwrap_or_default());
        [(&mut self.from, start), (&mut self.to, end)]
    }
}

/// One end of a connector.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields, expecting = "an end is either {id} or {x, y}")]
pub enum End {
    /// On the outline of an object, wherever that goes.
    Bound {
        /// The object.
        id: Id,
    },
    /// At a fixed point.
    Free {
        /// Its x.
        x: f64,
        /// Its y.
        y: f64,
    },
}

impl End {
    /// The object that this end follows.
    pub fn bound(&self) -> Option<&Id> {
        match self {
            Self::Bound { id } => Some(id),
            Self::Free { .. } => None,
        }
    }
}

impl From<Point> for End {
    fn from(Point { x, y }: Point) -> Self {
        Self::Free { x, y }
    }
}

/// A connector's kind of line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Route {
    /// The shortest way.
    #[default]
    Straight,
    /// Only across and down.
    Elbow,
    /// A smooth curve.
    Curved,
}
