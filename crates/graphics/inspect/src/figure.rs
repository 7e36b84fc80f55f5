//! An object's body, words and line on the page, each worked out when it is first needed.

use std::cell::OnceCell;
use std::fmt;

use inkgate_document::{Geometry, Measure, Object, VerticalAlign};
use kurbo::{Line, PathEl};

use crate::convex::Convex;
use crate::{Part, Sighted};

/// A shape no thicker than this is a rule, a bar or a dot, and is meant to lie across others.
const THIN: f64 = 12.0;
/// The empty part above and below a line's letters, in font sizes.
const LEADING: f64 = 0.1;
/// How many pieces of one connector are looked at.
const MAX_PIECES: usize = 256;

pub(crate) struct Figure<'a> {
    pub(crate) object: &'a Object,
    pub(crate) fonts: &'a dyn Measure,
    part: Part,
    body: OnceCell<Option<Convex>>,
    words: OnceCell<Vec<Convex>>,
    line: OnceCell<Vec<Line>>,
}

impl<'a> Figure<'a> {
    pub(crate) fn new(Sighted { object, part, .. }: Sighted<'a>, fonts: &'a dyn Measure) -> Self {
        let (body, words, line) = Default::default();
        Self { object, fonts, part, body, words, line }
    }

    pub(crate) fn is_edited(&self) -> bool {
        self.part != Part::Bystander
    }

    /// Whether its text heads what it encloses.
    pub(crate) fn has_title(&self) -> bool {
        self.object.geometry.as_shape().is_some_and(|it| it.vertical_align == VerticalAlign::Top)
    }

    pub(crate) fn encloses(&self, other: &Self) -> bool {
        self.body().zip(other.body()).is_some_and(|(ours, theirs)| ours.holds(theirs))
    }

    /// The area of a shape or an image. Paths are artwork, which overlaps by design.
    pub(crate) fn body(&self) -> Option<&Convex> {
        let body = || {
            let (object, fonts, geometry) = (self.object, self.fonts, &self.object.geometry);
            let frame = match geometry {
                Geometry::Image(image) => image.frame(),
                _ => geometry.as_shape()?.frame(),
            };
            let placement = object.placement(fonts);
            (frame.size().min_side() * object.transform.scale > THIN).then(|| match geometry {
                Geometry::Ellipse(_) => Convex::inscribed(frame, 24, placement),
                Geometry::Diamond(_) => Convex::inscribed(frame, 4, placement),
                _ => Convex::rect(frame, placement),
            })
        };
        self.body.get_or_init(body).as_ref()
    }

    /// The area of each of its texts: its own, its rows, and the labels at its ends.
    pub(crate) fn words(&self) -> impl Iterator<Item = &Convex> {
        let words = || {
            let captions = self.object.captions(self.fonts).map(|(_, caption)| caption);
            let letters = captions.filter(|it| it.frame.width() > 0.0).map(|caption| {
                // The slot of rows has room for each divider as a line, and may pass the shape's edge.
                let shape = self.object.geometry.as_shape().filter(|it| !it.rows.is_empty());
                let frame = shape.map_or(caption.frame, |it| it.frame().intersect(caption.frame));
                let letters = frame.inflate(0.0, -LEADING * caption.block.size);
                Convex::rect(letters, self.object.placement(self.fonts))
            });
            letters.collect()
        };
        self.words.get_or_init(words).iter()
    }

    /// A connector's course, in straight pieces.
    pub(crate) fn line(&self) -> &[Line] {
        self.line.get_or_init(|| {
            let Some(connector) = self.object.geometry.as_connector() else { return Vec::new() };
            let course = &connector.course.0;
            let tolerance = (course.control_box().size().max_side() / 1_000.0).max(1.0);
            let mut points = Vec::new();
            let elements = course.iter().take(MAX_PIECES);
            kurbo::flatten(elements, tolerance, |it| points.extend(PathEl::end_point(&it)));
            points.array_windows().take(MAX_PIECES).map(|&[from, to]| Line::new(from, to)).collect()
        })
    }

    pub(crate) fn crosses(&self, area: &Convex) -> bool {
        self.line().iter().any(|piece| area.is_crossed_by(*piece))
    }
}

impl fmt::Display for Figure<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\"{}\"", self.object.id)
    }
}
