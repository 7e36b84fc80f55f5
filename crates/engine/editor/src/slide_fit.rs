//! Keeping what is pasted or dropped on a slide inside its edges, where exports end.

use inkgate_document::{Measure, Object};
use kurbo::{Rect, TranslateScale, Vec2};

/// Between the edge of a slide and what had to shrink to fit it.
const MARGIN: f64 = 24.0;

/// The box around objects and their texts.
pub(crate) fn extent(objects: &[Object], fonts: &dyn Measure) -> Option<Rect> {
    let boxes = objects.iter().flat_map(|object| {
        let texts = object.captions(fonts).map(|(_, caption)| caption.frame);
        let texts = texts.map(|frame| object.placement(fonts).transform_rect_bbox(frame));
        texts.chain([object.bounds(fonts)])
    });
    boxes.reduce(|all, one| all.union(one))
}

/// Makes objects smaller together, if they are too large for `slide`.
pub(crate) fn shrink(objects: &mut [Object], slide: Rect, fonts: &dyn Measure) {
    let is_too_large = |it: &Rect| it.width() > slide.width() || it.height() > slide.height();
    let Some(extent) = extent(objects, fonts).filter(is_too_large) else { return };
    let room = slide.inset(-MARGIN.min(slide.size().min_side() / 8.0));
    let scale = (room.width() / extent.width()).min(room.height() / extent.height());
    objects.iter_mut().for_each(|object| object.zoom(TranslateScale::scale(scale), fonts));
}

/// The shortest move that takes `extent` inside `slide`, or else its top left corner.
pub(crate) fn way_inside(extent: Rect, slide: Rect) -> Vec2 {
    Vec2::new(
        (slide.x1 - extent.x1).min(0.0).max(slide.x0 - extent.x0),
        (slide.y1 - extent.y1).min(0.0).max(slide.y0 - extent.y0),
    )
}
