//! Finding room on a page.

use inkgate_document::Canvas;
use kurbo::{Axis, Point, Rect, Size, Vec2};

use super::FreePlace;

/// Where a diagram starts on an empty page, clear of the toolbar.
const CORNER: Point = Point::new(60.0, 90.0);
/// Between a diagram and anything else.
const GAP: f64 = 48.0;
/// Between a diagram and the edge of its free place.
pub(super) const MARGIN: f64 = 16.0;
/// How many heights on the canvas are tried.
const ROWS: u8 = 8;

/// The top left corner of room in `free` that is clear of `taken`: on the canvas if there is any,
/// or else the nearest to its right or below it.
pub(super) fn free_corner(size: Size, taken: &[Rect], canvas: Canvas, free: FreePlace) -> Point {
    let start = free.corner() + Vec2::new(MARGIN, MARGIN);
    let start = Point::new(start.x.max(CORNER.x), start.y.max(CORNER.y));
    let open = Rect::new(start.x, start.y, canvas.width, canvas.height);
    let on_slide = free.on_slide().map(|area| area.rect().inflate(-MARGIN, -MARGIN));
    let mut areas = on_slide.into_iter().chain([open]);
    areas.find_map(|area| corner_within(area, size, taken)).unwrap_or_else(|| {
        let [right, below] = [Axis::Horizontal, Axis::Vertical]
            .map(|axis| slide(Rect::from_origin_size(start, size), axis, taken));
        if right.x / canvas.width <= below.y / canvas.height { right } else { below }
    })
}

fn corner_within(area: Rect, size: Size, taken: &[Rect]) -> Option<Point> {
    let spare = area.height() - size.height;
    let rows = (0..=ROWS)
        .filter(|_| spare > 0.0)
        .map(|row| (area.y0 + spare * f64::from(row) / f64::from(ROWS)).floor());
    let mut places =
        rows.map(|y| slide(Rect::from_origin_size((area.x0, y), size), Axis::Horizontal, taken));
    places.find(|corner| corner.x + size.width <= area.x1)
}

/// Where the corner of `place` is once it has moved along `axis` past all that is in its way.
fn slide(place: Rect, axis: Axis, taken: &[Rect]) -> Point {
    let ((low, high), (mut start, end)) = (place.get_coords(axis.cross()), place.get_coords(axis));
    let is_in_lane = |rect: &Rect| {
        rect.get_coords(axis.cross()).0 < high && rect.get_coords(axis.cross()).1 > low
    };
    let lane = taken.iter().map(|rect| rect.inflate(GAP, GAP)).filter(is_in_lane);
    let mut spans: Vec<_> = lane.map(|rect| rect.get_coords(axis)).collect();
    spans.sort_by(|one, other| one.0.total_cmp(&other.0));
    let length = end - start;
    for (from, to) in spans {
        if from < start + length {
            start = start.max(to.ceil());
        }
    }
    axis.pack_point(start, low)
}

/// The shortest step up, down or sideways that takes `frame` clear of `others`.
pub(super) fn step_aside(frame: Rect, others: &[Rect]) -> Vec2 {
    let ways = [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)].map(Vec2::from);
    let mut steps = (1..=40).flat_map(|length| ways.map(|way| way * 20.0 * f64::from(length)));
    let is_clear =
        |step: &Vec2| !others.iter().any(|it| it.overlaps((frame + *step).inset(0.75 * GAP)));
    steps.find(is_clear).unwrap_or_default()
}
