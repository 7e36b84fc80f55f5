//! What stands at each end of a connector.

use kurbo::{ParamCurve, PathSeg, Point, Vec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Connector;

/// Which ends of a connector have an arrowhead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Arrowheads {
    /// Neither.
    None,
    /// At `from`.
    Start,
    /// At `to`.
    #[default]
    End,
    /// Both.
    Both,
}

/// The look of an arrowhead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Head {
    /// Two barbs.
    #[default]
    Open,
    /// A filled triangle.
    Triangle,
    /// A filled circle.
    Dot,
    /// An X.
    Cross,
    /// Inheritance.
    HollowTriangle,
    /// Composition.
    Diamond,
    /// Aggregation.
    HollowDiamond,
    /// A provided interface.
    HollowDot,
    /// A bar.
    One,
    /// A crow's foot.
    Many,
    /// Two bars.
    ExactlyOne,
    /// A bar and a circle.
    ZeroOrOne,
    /// A crow's foot and a bar.
    OneOrMany,
    /// A crow's foot and a circle.
    ZeroOrMany,
}

impl Arrowheads {
    /// The value for whether the start, and the end, has a head.
    pub fn at(ends: [bool; 2]) -> Self {
        match ends {
            [false, false] => Self::None,
            [true, false] => Self::Start,
            [false, true] => Self::End,
            [true, true] => Self::Both,
        }
    }

    /// Whether the start, and the end, has a head.
    pub fn ends(self) -> [bool; 2] {
        [matches!(self, Self::Start | Self::Both), matches!(self, Self::End | Self::Both)]
    }
}

impl Head {
    /// The length of an arrow's barb on a line of this width. Every head is drawn to that scale.
    pub fn length(stroke_width: f64) -> f64 {
        8.0 + 2.5 * stroke_width
    }

    /// Whether it is a sign of class or ER diagrams, which touches the shape that it is bound to.
    pub fn is_notation(self) -> bool {
        !matches!(self, Self::Open | Self::Triangle | Self::Dot | Self::Cross)
    }
}

impl Connector {
    /// The heads that are drawn at its start and at its end.
    pub fn heads(&self) -> [Option<Head>; 2] {
        let [from, to] = self.arrowheads.ends().map(|has_head| has_head.then_some(self.head));
        [self.from_head.or(from), self.to_head.or(to)]
    }

    /// Gives each end its head. An end gets a field of its own only if the two heads differ.
    pub fn set_heads(&mut self, heads: [Option<Head>; 2]) {
        self.arrowheads = Arrowheads::at(heads.map(|head| head.is_some()));
        (self.from_head, self.to_head) = (None, None);
        match heads {
            [Some(from), Some(to)] if from != to => [self.from_head, self.to_head] = heads,
            [from, to] => self.head = from.or(to).unwrap_or(self.head),
        }
    }

    /// The tip of its start (0) or its end (1), and the unit vector from there along the line.
    /// That aims at what a head of this `length` covers, since a curve's tangent can look askew.
    pub fn heading(&self, end: usize, length: f64) -> Option<(Point, Vec2)> {
        let course = if end == 0 { &self.course.0 } else { &self.course.0.reverse_subpaths() };
        let tip = course.segments().next()?.start();
        let points = |it: PathSeg| (1..=16).map(move |step| it.eval(f64::from(step) / 16.0));
        let back = course.segments().flat_map(points).find(|it| it.distance(tip) > 0.7 * length);
        let back = back.or_else(|| course.current_position().filter(|last| *last != tip))?;
        Some((tip, (back - tip).normalize()))
    }
}
