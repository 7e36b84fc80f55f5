//! What a picture's source would give away that the picture does not show.
//!
//! People cover a secret with a box or a scribble before they share a picture. So this errs on the
//! side of finding something: it compares boxes, not pixels.

use inkgate_cells::Grid;
use inkgate_document::{Geometry, Object, Project};
use inkgate_render::{Fonts, ink_bounds};
use kurbo::{Point, Rect};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{RTree, RTreeObject};
use rustc_hash::FxHashSet;

use crate::picture::has_metadata;

/// An object that is at most this opaque cannot be seen.
const FAINT: f64 = 0.05;
/// A line that is at least this wide can blot out words.
const BROAD_STROKE: f64 = 6.0;
/// A path with more commands can be a scribble.
const PLAIN_PATH: usize = 8;
/// Points that are closer than this differ only by rounding.
const SAME_PLACE: f64 = 0.5;
/// An image with more pixels than this for each one shown, along a side, has words that were illegible.
const MOST_REDUCTION: f64 = 2.0;

/// Why a picture tells less than its objects do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unshown {
    CutOff,
    Replies,
    Covered,
    Originals,
}

impl Unshown {
    pub(crate) fn what(self) -> &'static str {
        match self {
            Self::CutOff => "what lies outside the slide",
            Self::Replies => "replies and resolved notes",
            Self::Covered => "what is covered or transparent",
            Self::Originals => "an image's full resolution or its metadata",
        }
    }

    /// Whether any SVG has it among its own elements, so that a source tells no more.
    pub(crate) fn is_in_any_svg(self) -> bool {
        matches!(self, Self::Covered | Self::Originals)
    }
}

/// Something that can be covered.
#[derive(Clone, Copy)]
struct Part {
    /// Its place from the back.
    layer: usize,
    /// Words and images lose something under any overlap; a shape only if all of it is covered.
    is_detailed: bool,
}

/// `objects` go from the back to the front, over `cells`.
pub(crate) fn find(objects: &[&Object], cells: &Grid, fonts: &Fonts) -> Option<Unshown> {
    let mut markers = objects.iter().filter_map(|object| object.geometry.as_marker());
    if markers.any(|marker| marker.resolved || !marker.thread.is_empty()) {
        return Some(Unshown::Replies);
    }
    let is_faint = |it: &&Object| it.opacity <= FAINT && drawn_at(it, fonts).is_none();
    let is_covered = objects.iter().any(is_faint) || overlap(objects, cells, fonts);
    is_covered.then_some(Unshown::Covered)
}

/// What the files of images tell beyond a PNG that has `scale` pixels for each of the page's.
pub(crate) fn in_images(objects: &[&Object], project: &Project, scale: f64) -> Option<Unshown> {
    let mut read = FxHashSet::default();
    let tells_more = objects.iter().any(|object| {
        let Geometry::Image(image) = &object.geometry else { return false };
        let most = object.transform.scale * scale * MOST_REDUCTION;
        project.asset(&image.asset).is_some_and(|asset| {
            f64::from(asset.width) > image.width * most
                || f64::from(asset.height) > image.height * most
                || (read.insert(&image.asset) && has_metadata(asset))
        })
    });
    tells_more.then_some(Unshown::Originals)
}

fn overlap(objects: &[&Object], cells: &Grid, fonts: &Fonts) -> bool {
    let entry = |rect: Rect, layer, is_detailed| {
        GeomWithData::new(rectangle(rect), Part { layer, is_detailed })
    };
    let mut parts = Vec::new();
    if objects.iter().any(|object| can_cover(object)) {
        parts.extend(cells.runs().map(|run| entry(run.rect().frame(), 0, true)));
    }
    for (layer, object) in (1..).zip(objects) {
        let is_image = object.geometry.asset().is_some();
        parts.push(entry(object.bounds(fonts), layer, is_image));
        let words = object.captions(fonts).map(|(_, caption)| caption.frame);
        let words = words.map(|frame| object.placement(fonts).transform_rect_bbox(frame));
        parts.extend(words.map(|frame| entry(frame, layer, true)));
    }
    let parts = RTree::bulk_load(parts);
    (1..).zip(objects).filter(|(_, object)| can_cover(object)).any(|(layer, object)| {
        let cover = ink_bounds(object, fonts);
        let near = parts.locate_in_envelope_intersecting(rectangle(cover).envelope());
        near.filter(|part| part.data.layer < layer).any(|part| {
            let ([x0, y0], [x1, y1]) = (part.geom().lower(), part.geom().upper());
            // The pieces of a chart's icon lie on one another, and hide nothing of anyone's.
            let is_by_design = || {
                let pieces = [*object, objects[part.data.layer - 1]].map(|it| drawn_at(it, fonts));
                matches!(pieces, [Some(one), Some(other)] if one.distance(other) < SAME_PLACE)
            };
            part.data.is_detailed
                || (cover.contains_rect(Rect::new(x0, y0, x1, y1)) && !is_by_design())
        })
    })
}

/// Where the corner of its diagram is, if this is a piece with no words that looks as it was drawn.
fn drawn_at(object: &Object, fonts: &Fonts) -> Option<Point> {
    let record = object.drawn.as_deref().filter(|_| object.texts().next().is_none())?;
    let [now, was] = [object, &record.object].map(|it| it.bounds(fonts));
    let is_same = (&object.style, object.opacity) == (&record.object.style, record.object.opacity)
        && (now.size() - was.size()).to_vec2().hypot() < SAME_PLACE;
    is_same.then(|| Point::from(record.origin) + (now.origin() - was.origin()))
}

fn can_cover(object: &Object) -> bool {
    let style = &object.style;
    let is_filled = style.fill.0.is_some();
    let is_broad =
        style.stroke.0.is_some() && style.stroke_width * object.transform.scale >= BROAD_STROKE;
    match &object.geometry {
        Geometry::Text(_) | Geometry::Highlight(_) => false,
        Geometry::Image(_) | Geometry::Marker(_) => true,
        Geometry::Connector(_) => is_broad,
        Geometry::Path(path) => {
            is_filled || is_broad || path.commands.0.elements().len() > PLAIN_PATH
        }
        Geometry::Rect(_) | Geometry::Ellipse(_) | Geometry::Diamond(_) => is_filled || is_broad,
    }
}

fn rectangle(rect: Rect) -> Rectangle<[f64; 2]> {
    Rectangle::from_corners([rect.x0, rect.y0], [rect.x1, rect.y1])
}
