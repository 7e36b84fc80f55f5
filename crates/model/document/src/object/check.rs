//! Which objects are valid.

use std::fmt::Display;
use std::ops::RangeInclusive;

use kurbo::{BezPath, PathEl, Point, Rect};

use super::{Connector, End, Geometry, Highlight, Object, Path, Shape};
use crate::FaultKind::{Invalid, TooLarge};
use crate::Faults;
use crate::limits::{self, COORDINATE};

const COORDINATES: RangeInclusive<f64> = -COORDINATE..=COORDINATE;
const LENGTHS: RangeInclusive<f64> = 0.0..=2.0 * COORDINATE;
const FRACTIONS: RangeInclusive<f64> = 0.0..=1.0;

impl Object {
    /// Notes every value that is out of range.
    pub fn check(&self, faults: &mut Faults) {
        faults.id("/id", self.id.as_str());
        self.groups.check(faults);
        faults.text("/label", &self.label, limits::NAME_LENGTH);
        faults.fraction("/opacity", self.opacity);
        faults.within("/transform", |faults| {
            faults.point(Point::new(self.transform.x, self.transform.y));
            faults.number("/scale", self.transform.scale, 1.0 / limits::SCALE..=limits::SCALE);
            faults.number("/rotation", self.transform.rotation, COORDINATES);
        });
        faults.number("/style/strokeWidth", self.style.stroke_width, 0.0..=limits::PEN_SIZE);
        match self.anchor.as_ref().and_then(|anchor| anchor.quote.as_deref()) {
            Some(quote) => faults.text("/anchor/quote", quote, limits::QUOTE_LENGTH),
            None if self.geometry == Geometry::Highlight(Highlight::default()) => {
                faults.add(Invalid, "/anchor", "a highlight needs {quote}: the words to lie on");
            }
            None => {}
        }
        faults.within("/geometry", |faults| {
            self.geometry.check(faults);
            faults.text("/text", self.text().unwrap_or_default(), limits::TEXT_LENGTH);
        });
    }
}

impl Geometry {
    fn check(&self, faults: &mut Faults) {
        match self {
            Self::Path(path) => path.check(faults),
            Self::Rect(shape) => {
                shape.check(faults);
                if shape.form.is_some() && !shape.rows.is_empty() {
                    faults.add(Invalid, "/rows", "a rect has rows or a form, not both");
                }
            }
            Self::Ellipse(shape) | Self::Diamond(shape) => {
                shape.check(faults);
                if shape.radius != 0.0 {
                    faults.add(Invalid, "/radius", "only a rect has a radius");
                }
                if shape.form.is_some() {
                    faults.add(Invalid, "/form", "only a rect has a form");
                }
                if !shape.rows.is_empty() {
                    faults.add(Invalid, "/rows", "only a rect has rows");
                }
            }
            Self::Text(text) => {
                faults.point(Point::new(text.x, text.y));
                faults.font_size(Some(text.font_size));
                if let Some(width) = text.max_width {
                    faults.number("/maxWidth", width, 1.0..=*LENGTHS.end());
                }
                faults.count("/spans", text.spans.len());
                if !text.spans.iter().flat_map(|span| [span.start, span.end]).is_sorted() {
                    faults.add(Invalid, "/spans", "spans must be in order, and must not overlap");
                }
            }
            Self::Connector(connector) => connector.check(faults),
            Self::Image(image) => faults.frame(image.x, image.y, image.width, image.height),
            Self::Highlight(highlight) => highlight.check(faults),
            Self::Marker(marker) => marker.check(faults),
        }
    }
}

impl Shape {
    fn check(&self, faults: &mut Faults) {
        faults.frame(self.x, self.y, self.width, self.height);
        faults.number("/radius", self.radius, LENGTHS);
        faults.text("/rows", &self.rows.0, limits::TEXT_LENGTH);
        faults.font_size(self.font_size);
    }
}

impl Highlight {
    fn check(&self, faults: &mut Faults) {
        faults.count("/lines", self.lines.len());
        for (index, line) in self.lines.iter().enumerate() {
            faults.within(format_args!("/lines/{index}"), |faults| {
                faults.frame(line.x, line.y, line.width, line.height);
            });
        }
    }
}

impl Path {
    fn check(&self, faults: &mut Faults) {
        let count = self.commands.0.elements().len();
        if count == 0 {
            faults.add(Invalid, "/commands", "a path needs at least one command");
        }
        faults.count("/commands", count);
        if let Some(index) = first_stray(&self.commands.0, COORDINATE) {
            let message = format_args!("coordinates must be within ±{COORDINATE}");
            faults.add(Invalid, format_args!("/commands/{index}"), message);
        }
        if ![0, count].contains(&self.pressure.len()) {
            faults.add(Invalid, "/pressure", "needs one number for each command, or none");
        } else if let Some(at) = self.pressure.iter().position(|it| !(0.0..=1.0).contains(it)) {
            faults.fraction(format_args!("/pressure/{at}"), self.pressure[at].into());
        }
    }
}

impl Connector {
    fn check(&self, faults: &mut Faults) {
        for (path, end) in [("/from", &self.from), ("/to", &self.to)] {
            if let End::Free { x, y } = *end {
                faults.within(path, |faults| faults.point(Point::new(x, y)));
            }
        }
        faults.count("/via", self.via.len());
        let stray = |&(x, y): &(f64, f64)| !COORDINATES.contains(&x) || !COORDINATES.contains(&y);
        if let Some(at) = self.via.iter().position(stray) {
            faults.within(format_args!("/via/{at}"), |faults| faults.point(self.via[at].into()));
        }
        for share in self.aim.iter().flat_map(|&(x, y)| [x, y]) {
            faults.number("/aim", share, -0.5..=0.5);
        }
        // A course follows its shapes, which a transform can carry past the usual limit.
        if first_stray(&self.course.0, 4.0 * COORDINATE * limits::SCALE).is_some() {
            faults.add(Invalid, "/course", "the line runs too far from the origin");
        }
        faults.text("/fromText", &self.from_text, limits::NAME_LENGTH);
        faults.text("/toText", &self.to_text, limits::NAME_LENGTH);
        faults.fraction("/textAt", self.text_at.unwrap_or_default());
        faults.font_size(self.font_size);
    }
}

/// The first command with a coordinate past `limit`, or one that is no number.
fn first_stray(path: &BezPath, limit: f64) -> Option<usize> {
    let allowed = Rect::new(-limit, -limit, limit.next_up(), limit.next_up());
    path.elements().iter().position(|element| match *element {
        PathEl::MoveTo(to) | PathEl::LineTo(to) => !allowed.contains(to),
        PathEl::QuadTo(by, to) => ![by, to].iter().all(|it| allowed.contains(*it)),
        PathEl::CurveTo(one, two, to) => ![one, two, to].iter().all(|it| allowed.contains(*it)),
        PathEl::ClosePath => false,
    })
}

impl Faults {
    pub(crate) fn number(&mut self, path: impl Display, value: f64, range: RangeInclusive<f64>) {
        if !range.contains(&value) {
            let (least, most) = range.into_inner();
            self.add(Invalid, path, format_args!("must be from {least} to {most}, not {value:?}"));
        }
    }

    pub(crate) fn fraction(&mut self, path: impl Display, value: f64) {
        if !FRACTIONS.contains(&value) {
            let message = format_args!("is a fraction from 0 to 1 (0.5 is 50%), not {value:?}");
            self.add(Invalid, path, message);
        }
    }

    pub(crate) fn frame(&mut self, x: f64, y: f64, width: f64, height: f64) {
        self.point(Point::new(x, y));
        self.number("/width", width, LENGTHS);
        self.number("/height", height, LENGTHS);
    }

    pub(crate) fn text(&mut self, path: &str, text: &str, limit: usize) {
        if text.len() > limit && text.chars().nth(limit).is_some() {
            self.add(TooLarge, path, format_args!("is longer than {limit} characters"));
        }
    }

    pub(crate) fn id(&mut self, path: &str, id: &str) {
        self.text(path, id, limits::ID_LENGTH);
        if id.is_empty() || id.contains(char::is_control) {
            self.add(Invalid, path, "an id is text that is not empty and has no control character");
        }
    }

    pub(crate) fn point(&mut self, point: Point) {
        self.number("/x", point.x, COORDINATES);
        self.number("/y", point.y, COORDINATES);
    }

    fn font_size(&mut self, size: Option<f64>) {
        if let Some(size) = size {
            self.number("/fontSize", size, 0.1..=limits::PEN_SIZE);
        }
    }

    fn count(&mut self, path: &str, count: usize) {
        let limit = limits::PATH_COMMANDS;
        if count > limit {
            self.add(TooLarge, path, format_args!("has {count} items, and the limit is {limit}"));
        }
    }
}
