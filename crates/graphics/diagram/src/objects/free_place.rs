//! A part of a page that is clear of work which its client cannot see.

use inkgate_document::{Area, PageSettings, limits};
use kurbo::{Point, Rect};
use serde::{Deserialize, Serialize};

/// A place starts at a multiple of this, so that it tells little about the work that it avoids.
const STEP: f64 = 200.0;
/// A slide is divided into this many columns and rows, for the same reason.
const PARTS: usize = 8;
/// Around the work that a place avoids.
const CLEARANCE: f64 = 8.0;
/// Work that starts further from the origin is in no diagram's way.
const REACH: f64 = limits::COORDINATE / 4.0;

/// Where a diagram may go. By default that is anywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FreePlace {
    /// All is free from here to the right and down. One of the two is 0.
    corner: (f64, f64),
    /// The largest free part of a slide that is not free as a whole.
    on_slide: Option<Area>,
}

impl FreePlace {
    /// A place that is clear of all of `work`.
    pub fn clear_of(work: impl Iterator<Item = Rect>, page: &PageSettings) -> Self {
        let frame = page.canvas.frame();
        let (mut end, mut taken) = (Point::ZERO, [[false; PARTS]; PARTS]);
        for rect in work.map(|rect| rect.inflate(CLEARANCE, CLEARANCE)) {
            if rect.x1.min(rect.y1) > 0.0 && rect.x0.max(rect.y0) < REACH {
                end = Point::new(end.x.max(rect.x1), end.y.max(rect.y1));
                let columns = parts(rect.x0, rect.x1, frame.width());
                for row in &mut taken[parts(rect.y0, rect.y1, frame.height())] {
                    row[columns.clone()].fill(true);
                }
            }
        }
        let [x, y] = [end.x, end.y].map(|end| ((end / STEP).ceil() * STEP).min(2.0 * REACH));
        let corner = if x / frame.width() <= y / frame.height() { (x, 0.0) } else { (0.0, y) };
        let on_slide = (page.slide.is_some() && end != Point::ZERO)
            .then(|| largest_free_part(&taken, frame))
            .flatten();
        Self { corner, on_slide }
    }

    /// The point from which all is free to the right and down.
    pub fn corner(self) -> Point {
        self.corner.into()
    }

    /// The part of a slide that is free as well, if the slide has work to avoid.
    pub fn on_slide(self) -> Option<Area> {
        self.on_slide
    }

    pub(super) fn contains(self, rect: Rect) -> bool {
        self == Self::default()
            || (rect.x0 >= self.corner.0 && rect.y0 >= self.corner.1)
            || self.on_slide.is_some_and(|area| area.rect().contains_rect(rect))
    }
}

/// The parts of a side of this `length` that a span touches.
fn parts(from: f64, to: f64, length: f64) -> std::ops::Range<usize> {
    let scale = PARTS as f64 / length;
    let [from, to] = [(from * scale).floor(), (to * scale).ceil()];
    (from as usize).min(PARTS)..(to as usize).min(PARTS)
}

fn largest_free_part(taken: &[[bool; PARTS]; PARTS], slide: Rect) -> Option<Area> {
    let spans = || (0..PARTS).flat_map(|from| (from + 1..=PARTS).map(move |to| from..to));
    let blocks = spans().flat_map(|rows| spans().map(move |columns| (rows.clone(), columns)));
    let (rows, columns) = blocks
        .filter(|(rows, columns)| {
            taken[rows.clone()].iter().all(|row| !row[columns.clone()].contains(&true))
        })
        .max_by_key(|(rows, columns)| rows.len() * columns.len())?;
    let at = |column: usize, row: usize| {
        let [x, y] = [column, row].map(|part| part as f64 / PARTS as f64);
        Point::new(x * slide.width(), y * slide.height())
    };
    let Rect { x0, y0, x1, y1 } =
        Rect::from_points(at(columns.start, rows.start), at(columns.end, rows.end)).trunc();
    Some(Area { x: x0, y: y0, width: x1 - x0, height: y1 - y0 })
}
