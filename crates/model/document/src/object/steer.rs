//! Taking an elbow around what is in its way, and its text to where it can be read.

use kurbo::{ParamCurve, PathSeg, Point, Rect, Shape as _};

use super::detour::detour;
use super::{Connector, Geometry, Measure, Object, VerticalAlign};

/// How near a line or its text may come to a box.
const MARGIN: f64 = 4.0;
/// A connector with more points on its way counts as a path.
const MAX_VIA: usize = 64;

/// What a connector should keep clear of.
#[derive(Debug, Default)]
pub struct Obstacles {
    /// The boxes that it must not cross, apart from those at its ends.
    pub boxes: Vec<Rect>,
    /// The straight pieces of other lines, which it had better not run along.
    pub lines: Vec<Rect>,
}

impl Obstacles {
    /// How far around a connector its new way may lead.
    pub const REACH: f64 = 240.0;
    /// Among more objects than this, a connector is left as it is.
    pub const MAX_NEAR: usize = 400;

    /// Whether an object can be in the way at all. That takes no measuring, which is slow for a path.
    pub fn heeds(object: &Object) -> bool {
        match &object.geometry {
            Geometry::Path(_) | Geometry::Highlight(_) | Geometry::Marker(_) => false,
            Geometry::Connector(connector) => connector.via.len() <= MAX_VIA,
            _ => true,
        }
    }

    /// Those of `others` that a connector between `ends` should keep clear of.
    pub fn among<'a>(
        others: impl IntoIterator<Item = &'a Object>,
        ends: [&Object; 2],
        fonts: &dyn Measure,
    ) -> Self {
        let frames = ends.map(|end| end.bounds(fonts));
        let (mut obstacles, mut labelled) = (Self::default(), Vec::new());
        for other in others.into_iter().filter(|other| Self::heeds(other)) {
            if let Geometry::Connector(connector) = &other.geometry {
                obstacles.lines.extend(connector.pieces());
                continue;
            }
            let frame = other.bounds(fonts);
            let has_text = other.geometry.as_shape().is_some_and(|shape| !shape.text.is_empty());
            labelled.extend(has_text.then_some(frame));
            match &other.geometry {
                // A zone is there to be crossed, and what an end lies on cannot be avoided.
                Geometry::Rect(shape) if shape.vertical_align == VerticalAlign::Top => {}
                _ if frames.iter().any(|end| end.overlaps(frame)) => {}
                _ => obstacles.boxes.push(frame),
            }
        }
        // What holds other boxes is a zone too.
        obstacles
            .boxes
            .retain(|zone| !labelled.iter().any(|it| it != zone && zone.contains_rect(*it)));
        obstacles
    }
}

impl Connector {
    /// Makes it an elbow's way from the first of `points` to the last. A straight one keeps its
    /// middle, which fixes its ports.
    pub fn pass_through(&mut self, points: &[Point]) {
        self.via = match points {
            [start, end] => vec![start.midpoint(*end).into()],
            [_, corners @ .., _] => corners.iter().map(|corner| (*corner).into()).collect(),
            _ => Vec::new(),
        };
    }

    /// The box around each piece of its course.
    pub fn pieces(&self) -> impl Iterator<Item = Rect> {
        self.course.0.segments().map(|piece| piece.bounding_box())
    }

    /// Whether its course meets any of `boxes`.
    pub fn crosses(&self, boxes: &[Rect]) -> bool {
        self.pieces().any(|piece| boxes.iter().any(|it| it.overlaps(piece.inset(MARGIN))))
    }
}

impl Object {
    /// Routes an elbow between `ends`, by a new way if its own crosses an obstacle.
    pub fn steer(&mut self, ends: [&Self; 2], obstacles: &Obstacles, fonts: &dyn Measure) {
        let find = |id: &_| ends.into_iter().find(|end| end.id == *id);
        let frames = ends.map(|end| end.bounds(fonts));
        self.route(fonts, find);
        let Geometry::Connector(connector) = &mut self.geometry else { return };
        if connector.crosses(&obstacles.boxes)
            && frames[0] != frames[1]
            && let Some(points) = detour(frames, obstacles.boxes.clone(), &obstacles.lines)
        {
            connector.pass_through(&points);
            self.route(fonts, find);
        }
        self.clear_text(&[&obstacles.boxes[..], &frames].concat(), fonts);
    }

    /// Moves a text that lies on a box or a corner to the middle of the longest piece with room.
    fn clear_text(&mut self, boxes: &[Rect], fonts: &dyn Measure) {
        let Some(text) = self.caption(fonts).map(|caption| caption.frame.inset(MARGIN)) else {
            return;
        };
        let Geometry::Connector(connector) = &mut self.geometry else { return };
        let (mut straights, corners): (Vec<_>, Vec<_>) =
            connector.course.0.segments().partition(|piece| matches!(piece, PathSeg::Line(_)));
        let is_clear = |text: Rect| {
            !corners
                .iter()
                .map(PathSeg::bounding_box)
                .chain(boxes.iter().copied())
                .any(|it| it.overlaps(text))
        };
        if connector.text_beside || is_clear(text) {
            return;
        }
        straights.sort_by_key(|piece| -(piece.start().distance(piece.end()) as i64));
        let mut middles = straights.iter().map(|piece| piece.eval(0.5));
        if let Some(middle) = middles.find(|it| is_clear(Rect::from_center_size(*it, text.size())))
        {
            connector.text_at = Some(connector.course.fraction_at(middle));
        }
    }
}
