//! Keeping a mark on its words as they move, grow and break into other lines.

use inkgate_document::{Area, Fit, Geometry, Highlight, Hold, Measure, Object, Reflow, Shape};
use kurbo::{Affine, Rect, Vec2};

use super::Lines;
use crate::Target;

/// A mark that points at words is still theirs when it is moved to within so many pixels of them.
const BESIDE: f64 = 48.0;

/// The box that a mark with this fit keeps to.
pub(super) fn grip_of(fit: Fit, lines: &[Area]) -> Option<Area> {
    match fit {
        Fit::FirstLine | Fit::EachLine => lines.first().copied(),
        Fit::LastLine => lines.last().copied(),
        Fit::AllLines => {
            lines.iter().map(|it| it.rect()).reduce(|all, one| all.union(one)).map(Area::from)
        }
    }
}

/// An outline that is close around words, or a line under them, is stretched with them.
pub(super) fn choose_fit(mark: &Object, lines: &[Area], fonts: &dyn Measure) -> Fit {
    let can_stretch = matches!(mark.geometry, Geometry::Path(_))
        || (mark.geometry.as_shape().is_some() && mark.texts().next().is_none());
    let spot = Target::of(mark, fonts).spot;
    let distance = |line: &Area| line.rect().center().distance(spot);
    match lines {
        [_] if can_stretch && hugs(mark.bounds(fonts), lines) => Fit::EachLine,
        _ if can_stretch && hugs(mark.bounds(fonts), lines) => Fit::AllLines,
        [first, .., last] if distance(last) < distance(first) => Fit::LastLine,
        _ => Fit::FirstLine,
    }
}

/// Whether a mark starts and ends about where these lines do.
pub(super) fn hugs(bounds: Rect, lines: &[Area]) -> bool {
    let Some(words) = grip_of(Fit::AllLines, lines).map(Area::rect) else { return false };
    let line = lines[0].height.min(lines[0].width.max(16.0));
    let across = (2.0 * line).max(0.25 * words.width());
    let down = 1.5 * line + 0.25 * words.height();
    words.inflate(across, down).contains_rect(bounds)
        && bounds.width() >= words.width() / 2.0
        && bounds.inflate(across, 1.5 * line).contains_rect(words)
}

/// Makes a shape a close outline of a line.
pub(super) fn surround(geometry: &mut Geometry, line: Rect) {
    let margin = match geometry {
        Geometry::Rect(_) => Vec2::new(3.0, 2.0),
        _ => Vec2::new(0.5, 0.25) * line.size().min_side(),
    };
    if let Some(shape) = geometry.as_shape_mut() {
        set_frame(shape, line.inflate(margin.x, margin.y));
    }
}

/// Whether a marker, an arrow or a text that the person has moved still means the same words.
pub fn stays_with_words(mark: &Object, fonts: &dyn Measure) -> bool {
    let points =
        matches!(mark.geometry, Geometry::Marker(_) | Geometry::Connector(_) | Geometry::Text(_));
    let hold = mark.hold().filter(|hold| points && hold.passage.is_some());
    hold.is_some_and(|it| {
        it.grip.rect().inflate(BESIDE, BESIDE).contains(Target::of(mark, fonts).spot)
    })
}

/// Takes a mark to where its words are in an element that has the box `frame`. Returns its hold
/// there, unless none of the words shows.
pub(crate) fn carry(mark: &mut Object, hold: &Hold, found: &Lines, frame: Area) -> Option<Hold> {
    let fit = hold.passage.as_ref()?.fit;
    let moved = |by: Vec2| {
        let by = by + frame.rect().origin().to_vec2();
        found.boxes.iter().map(|line| Area::from(line.rect() + by)).collect::<Vec<_>>()
    };
    let lines = moved(Vec2::ZERO);
    let mut now = Hold { grip: grip_of(fit, &lines)?, ..hold.clone() };
    let (from, mut extras) = (hold.grip.rect(), Vec::new());
    match (&mut mark.geometry, fit) {
        (Geometry::Highlight(highlight), _) => {
            highlight.lines = moved(highlight.lines.first()?.rect().origin() - from.origin());
        }
        (geometry, Fit::EachLine | Fit::AllLines) => {
            for line in lines.iter().skip(1).filter(|_| fit == Fit::EachLine) {
                let mut extra = geometry.clone();
                extra.as_shape_mut().into_iter().for_each(|shape| shape.text.clear());
                stretch(&mut extra, from, line.rect());
                extras.push(extra);
            }
            stretch(geometry, from, now.grip.rect());
        }
        (geometry, Fit::FirstLine | Fit::LastLine) => {
            if geometry.as_marker().is_some() {
                extras.push(Geometry::Highlight(Highlight { lines }));
            }
            mark.translate(now.spot() - hold.spot());
        }
    }
    now.reflow = Reflow { is_edited: found.is_edited, extras };
    Some(now)
}

/// The geometry to store for an edited copy of `shown`, if following does more than move `stored`.
pub(crate) fn fit_back(edited: &Object, shown: &Object, stored: &Object) -> Option<Geometry> {
    let fit = stored.passage()?.fit;
    let mut back = stored.clone();
    match (&edited.geometry, &shown.geometry) {
        (edited, shown) if edited == shown => {}
        (Geometry::Highlight(edited), Geometry::Highlight(shown)) => {
            back.translate(edited.boxes().next()?.origin() - shown.boxes().next()?.origin());
        }
        (edited, _) if matches!(fit, Fit::EachLine | Fit::AllLines) => {
            back.geometry.clone_from(edited);
            stretch(&mut back.geometry, shown.hold()?.grip.rect(), stored.hold()?.grip.rect());
        }
        _ => return None,
    }
    Some(back.geometry)
}

/// Gives a shape or a path the margins around `to` that it has around `from`.
fn stretch(geometry: &mut Geometry, from: Rect, to: Rect) {
    let stretched = |frame: Rect| {
        let (x0, x1) = stretch_side((frame.x0, frame.x1), (from.x0, from.x1), (to.x0, to.x1));
        let (y0, y1) = stretch_side((frame.y0, frame.y1), (from.y0, from.y1), (to.y0, to.y1));
        Rect::new(x0, y0, x1, y1)
    };
    match geometry {
        _ if from == to => {}
        Geometry::Path(path) => {
            let old = path.commands.0.control_box();
            let new = stretched(old);
            let ratio = |new: f64, old: f64| if old > 0.0 { new / old } else { 1.0 };
            let (across, down) =
                (ratio(new.width(), old.width()), ratio(new.height(), old.height()));
            let scaled =
                Affine::translate(-old.origin().to_vec2()).then_scale_non_uniform(across, down);
            path.commands.0.apply_affine(scaled.then_translate(new.origin().to_vec2()));
        }
        other => {
            other.as_shape_mut().into_iter().for_each(|it| set_frame(it, stretched(it.frame())));
        }
    }
}

/// A mark that is much thinner than the words, as a line under them is, keeps its thickness.
fn stretch_side((low, high): (f64, f64), from: (f64, f64), to: (f64, f64)) -> (f64, f64) {
    let (length, was, is) = (high - low, from.1 - from.0, to.1 - to.0);
    if length < was / 2.0 {
        let low = to.0 + (low - from.0) * is / was;
        return (low, low + length);
    }
    let low = low + to.0 - from.0;
    (low, low + (length + is - was).max(is / 2.0))
}

fn set_frame(shape: &mut Shape, frame: Rect) {
    Area { x: shape.x, y: shape.y, width: shape.width, height: shape.height } = frame.into();
}
