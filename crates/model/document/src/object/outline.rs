//! Where an object lies: its outline, its box and its place on the page.

use kurbo::{Affine, BezPath, Ellipse, Point, Rect, Shape as _, Vec2};

use super::{End, Geometry, Marker, Measure, Object, Shape};

/// How far, in pixels, the curves that stand for arcs may stray from them.
const TOLERANCE: f64 = 0.05;

impl Object {
    /// The geometry's box, before the transform and without the stroke.
    pub fn frame(&self, fonts: &dyn Measure) -> Rect {
        match &self.geometry {
            Geometry::Path(path) => tight_box(&path.commands.0),
            Geometry::Rect(shape) | Geometry::Ellipse(shape) | Geometry::Diamond(shape) => {
                shape.frame()
            }
            Geometry::Text(_) => self.text_slot(fonts).map_or(Rect::ZERO, |slot| slot.frame),
            Geometry::Connector(connector) => tight_box(&connector.course.0),
            Geometry::Image(image) => image.frame(),
            Geometry::Highlight(highlight) => highlight.frame(),
            Geometry::Marker(Marker { x, y, .. }) => {
                Rect::from_center_size((*x, *y), (2.0 * Marker::RADIUS, 2.0 * Marker::RADIUS))
            }
        }
    }

    /// The line that is stroked, before the transform. Text and images have their box.
    pub fn outline(&self, fonts: &dyn Measure) -> BezPath {
        match &self.geometry {
            Geometry::Path(path) => path.commands.0.clone(),
            Geometry::Connector(connector) => connector.course.0.clone(),
            Geometry::Highlight(highlight) => highlight.outline(),
            Geometry::Rect(shape @ Shape { form: Some(form), .. }) => form.outline(shape.frame()),
            Geometry::Rect(shape) if shape.radius > 0.0 => {
                shape.frame().to_rounded_rect(shape.radius).to_path(TOLERANCE)
            }
            Geometry::Rect(_) | Geometry::Text(_) | Geometry::Image(_) => {
                self.frame(fonts).to_path(TOLERANCE)
            }
            Geometry::Ellipse(_) | Geometry::Marker(_) => {
                let mut outline = Ellipse::from_rect(self.frame(fonts)).to_path(TOLERANCE);
                outline.close_path();
                outline
            }
            Geometry::Diamond(shape) => {
                let (frame, centre) = (shape.frame(), shape.frame().center());
                let mut outline = BezPath::new();
                outline.move_to((centre.x, frame.y0));
                outline.line_to((frame.x1, centre.y));
                outline.line_to((centre.x, frame.y1));
                outline.line_to((frame.x0, centre.y));
                outline.close_path();
                outline
            }
        }
    }

    /// Takes the geometry to its place on the page.
    pub fn placement(&self, fonts: &dyn Measure) -> Affine {
        self.transform.about(|| self.frame(fonts).center())
    }

    /// The upright box around the geometry on the page, without the stroke.
    pub fn bounds(&self, fonts: &dyn Measure) -> Rect {
        let frame = self.frame(fonts);
        let placement = self.transform.about(|| frame.center());
        if self.transform.rotation == 0.0 {
            placement.transform_rect_bbox(frame)
        } else {
            tight_box(&(placement * self.outline(fonts)))
        }
    }

    /// Moves the geometry itself, so that its coordinates keep saying where the object is.
    pub fn translate(&mut self, by: Vec2) {
        match &mut self.geometry {
            Geometry::Path(path) => path.commands.0.apply_affine(Affine::translate(by)),
            Geometry::Connector(connector) => connector.apply(Affine::translate(by)),
            Geometry::Highlight(highlight) => {
                highlight.lines.iter_mut().for_each(|it| (it.x, it.y) = (it.x + by.x, it.y + by.y));
            }
            other => other.position_mut().into_iter().for_each(|[x, y]| {
                (*x, *y) = (*x + by.x, *y + by.y);
            }),
        }
    }

    /// Moves an edited copy of `original` by `by`, which is the way from `original` to `moved`.
    /// Coordinates that the edit left alone become exactly those of `moved`, with no rounding.
    pub fn translate_like(&mut self, by: Vec2, original: &Self, moved: &Self) {
        fn keep<T: Clone + PartialEq>(value: &mut T, [edited, original, moved]: [&T; 3]) {
            if edited == original {
                value.clone_from(moved);
            }
        }
        let mut known = [&*self, original, moved].map(|object| object.geometry.clone());
        self.translate(by);
        match (&mut self.geometry, &mut known) {
            (Geometry::Path(path), [Geometry::Path(a), Geometry::Path(b), Geometry::Path(c)]) => {
                keep(&mut path.commands, [a, b, c].map(|it| &it.commands));
            }
            (
                Geometry::Connector(line),
                [Geometry::Connector(a), Geometry::Connector(b), Geometry::Connector(c)],
            ) => {
                let known = [&**a, b, c];
                keep(&mut line.from, known.map(|it| &it.from));
                keep(&mut line.to, known.map(|it| &it.to));
                keep(&mut line.via, known.map(|it| &it.via));
                keep(&mut line.course, known.map(|it| &it.course));
            }
            (other, known) => {
                if let Some(position) = other.position_mut()
                    && let [Some(a), Some(b), Some(c)] =
                        known.each_mut().map(Geometry::position_mut)
                {
                    for (axis, value) in position.into_iter().enumerate() {
                        keep(value, [a[axis], b[axis], c[axis]]);
                    }
                }
            }
        }
    }
}

impl Geometry {
    /// The `x` and `y` of a type that one point places.
    pub(crate) fn position(&self) -> Option<[f64; 2]> {
        match self {
            Self::Path(_) | Self::Connector(_) | Self::Highlight(_) => None,
            Self::Rect(it) | Self::Ellipse(it) | Self::Diamond(it) => Some([it.x, it.y]),
            Self::Text(text) => Some([text.x, text.y]),
            Self::Image(image) => Some([image.x, image.y]),
            Self::Marker(marker) => Some([marker.x, marker.y]),
        }
    }

    pub(crate) fn position_mut(&mut self) -> Option<[&mut f64; 2]> {
        match self {
            Self::Path(_) | Self::Connector(_) | Self::Highlight(_) => None,
            Self::Rect(shape) | Self::Ellipse(shape) | Self::Diamond(shape) => {
                Some([&mut shape.x, &mut shape.y])
            }
            Self::Text(text) => Some([&mut text.x, &mut text.y]),
            Self::Image(image) => Some([&mut image.x, &mut image.y]),
            Self::Marker(marker) => Some([&mut marker.x, &mut marker.y]),
        }
    }
}

impl super::Connector {
    /// Moves the free ends, the points on the way and the course.
    pub fn apply(&mut self, affine: Affine) {
        for end in [&mut self.from, &mut self.to] {
            if let End::Free { x, y } = *end {
                *end = End::from(affine * Point::new(x, y));
            }
        }
        for point in &mut self.via {
            *point = (affine * Point::from(*point)).into();
        }
        self.course.0.apply_affine(affine);
    }
}

/// A path of one point has no segment, and so no box but that point.
fn tight_box(path: &BezPath) -> Rect {
    if path.segments().next().is_some() { path.bounding_box() } else { path.control_box() }
}
