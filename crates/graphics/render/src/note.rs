//! A note's picture: what the page showed, with the person's drawing on it.

use inkgate_document::{ElementPicture, Geometry, Object, Project};
use kurbo::{Rect, Vec2};

use crate::{Fonts, ImageError, Picture, Scene};

const GRAY: u8 = 128;
/// Scaling mixes a pixel into its neighbours, so gray reaches this much further.
const BLEED: f64 = 2.0;
const SIZE_TOLERANCE: f64 = 1.5;

/// Paints the picture that `marker` has stored, with its own disc and the `marks` near it. `None` if
/// it has no picture.
///
/// The marker, the marks and the areas to paint `gray` are given where they are now, and keep their
/// distance from the marker's element. If that has changed its size since, the marks are where they
/// were drawn. Other markers are left out, since they are other notes.
pub fn note_picture<'a>(
    fonts: &Fonts,
    project: &'a Project,
    marker: &'a Object,
    marks: impl IntoIterator<Item = &'a Object>,
    gray: &[Rect],
) -> Result<Option<Picture>, ImageError> {
    let stored = marker.geometry.as_marker().and_then(|it| it.evidence.as_ref()?.picture.as_ref());
    let Some(ElementPicture { asset, bounds, element }) = stored else { return Ok(None) };
    let Some(capture) = project.asset(asset) else { return Ok(None) };
    let has_reflowed = frame_of(marker).is_some_and(|now| {
        (now.size() - element.rect().size()).to_vec2().length() > SIZE_TOLERANCE
    });
    let placed = |object: &'a Object| {
        project.get(&object.id).filter(|_| has_reflowed).map_or(object, |stored| &stored.object)
    };
    let back = |it| frame_of(it).map_or(Vec2::ZERO, |now| element.rect().origin() - now.origin());
    let (back, marks_back) = (back(marker), back(placed(marker)));
    let as_then = |object: &'a Object| {
        let mut object = Object { anchor: None, ..placed(object).clone() };
        if let Geometry::Marker(marker) = &mut object.geometry {
            // Its words go with the picture, and would cover it.
            marker.note.clear();
            marker.thread.clear();
        }
        object.translate(marks_back);
        object
    };
    let drawing = marks.into_iter().filter(|mark| goes_with(mark, marker));
    let objects: Vec<_> = drawing.map(as_then).chain([as_then(marker)]).collect();
    let longest = capture.width.max(capture.height);
    let assets = |id: &_| project.asset(id);
    let mut painting =
        Scene::new(fonts, &assets, &objects).begin_over(capture, *bounds, longest)?;
    let to_pixels = painting.view.page_to_surface();
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(GRAY, GRAY, GRAY, u8::MAX);
    for area in gray {
        let pixels = to_pixels.transform_rect_bbox(*area + back).inflate(BLEED, BLEED).expand();
        let Rect { x0, y0, x1, y1 } = pixels.intersect(painting.view.clip);
        if let Some(area) = tiny_skia::Rect::from_ltrb(x0 as f32, y0 as f32, x1 as f32, y1 as f32)
            && x0 < x1
            && y0 < y1
        {
            painting.pixmap.fill_rect(area, &paint, tiny_skia::Transform::identity(), None);
        }
    }
    painting.finish(fonts).map(Some)
}

fn frame_of(object: &Object) -> Option<Rect> {
    Some(object.anchor.as_ref()?.frame?.rect())
}

/// While a marker's element is out of sight, as in a closed dialog, its drawing is the marks that are
/// out of sight with it, on that element or on one in it or around it.
fn goes_with(mark: &Object, marker: &Object) -> bool {
    let is_nested = || {
        let frames = frame_of(mark).zip(frame_of(marker));
        frames.is_some_and(|(one, other)| one.contains_rect(other) || other.contains_rect(one))
    };
    let address = |it: &Object| it.hold()?.page.as_ref().map(|page| page.address());
    mark.geometry.as_marker().is_none()
        && (!(mark.is_elsewhere() || marker.is_elsewhere()) || address(mark) == address(marker))
        && mark.is_present() == marker.is_present()
        && (marker.is_present() || is_nested())
}
