//! A library's items, each as a group, in rows.

use inkgate_document::Canvas;
use kurbo::{Point, Rect};

use super::file::Element;
use super::{CORNER, add_elements};
use crate::sketch::Sketch;

/// Between two items, in pixels.
const GAP: f64 = 48.0;

pub(super) fn add<'a>(items: impl Iterator<Item = &'a [Element]>, sketch: &mut Sketch<'_>) {
    let (fonts, right) = (sketch.fonts, Canvas::default().width - CORNER.x);
    let (mut next, mut bottom) = (CORNER, CORNER.y);
    for (number, elements) in items.enumerate() {
        let first = sketch.objects.len();
        // Excalidraw puts no picture in a library.
        add_elements(elements, None, sketch);
        let objects = &mut sketch.objects[first..];
        let boxes = objects.iter().map(|object| object.bounds(fonts));
        let Some(bounds) = boxes.reduce(|all: Rect, one| all.union(one)) else { continue };
        if next.x > CORNER.x && next.x + bounds.width() > right {
            next = Point::new(CORNER.x, bottom + GAP);
        }
        let group = [format!("item-{number}").into()];
        for object in objects {
            object.translate(next - bounds.origin());
            object.groups = object.groups.spliced(0..0, &group);
        }
        (next.x, bottom) = (next.x + bounds.width() + GAP, bottom.max(next.y + bounds.height()));
    }
}
