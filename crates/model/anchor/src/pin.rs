//! Where a marker sits, so that it leaves its element in sight and stays in the window.

use inkgate_document::{Marker, Object, Presence, Room, Side};
use kurbo::{Point, Rect, Size};

use crate::{Element, Viewport};

/// An element that is no taller is meant as a whole. On a larger one the spot matters.
pub(crate) const TALLEST_LINE: f64 = 120.0;
/// So is one with no longer side. No marker goes further than this from the click.
const SMALL: f64 = 320.0;
/// Words with no more padding than this fill their element.
const PADDING: f64 = 64.0;
/// How near to an edge a tip counts as on it.
const ON_EDGE: f64 = 8.0;
/// Between a card or a disc and the edge of the window.
const MARGIN: f64 = 3.0;

const CORNERS: [Side; 4] = [Side::TopRight, Side::BottomRight, Side::TopLeft, Side::BottomLeft];

impl Element {
    /// The tip and the side for a marker that was put at `spot`: on the element's edge, or on the
    /// spot itself if the element is large. Its disc is in the `window`, and off the `taken` ones.
    pub fn pin(&self, spot: Point, window: Option<Rect>, taken: &[Rect]) -> (Point, Side) {
        if let Some(&[line, ..]) = self.quoted_lines() {
            return Self { frame: line, grip: line, ..Self::default() }.pin(spot, window, taken);
        }
        let frame = self.frame.rect();
        let words = self.grip.rect().intersect(frame);
        let is_filled =
            frame.width() - words.width() <= PADDING && frame.height() - words.height() <= PADDING;
        let body = if is_filled || words.is_zero_area() { frame } else { words };
        let is_text = self.grip != self.frame && !(self.control && is_filled);
        let sides: &[Side] = match body.size() {
            size if is_text && size.height > TALLEST_LINE => &[Side::Right, Side::Left],
            _ if is_text => &[Side::Right, Side::Left, Side::Top, Side::Bottom],
            // At a corner it covers least of the next control in the row.
            size if size.max_side() <= SMALL => &CORNERS,
            size if size.height <= TALLEST_LINE => &[Side::Top, Side::Bottom],
            _ => &[],
        };
        let on_edge = sides.iter().map(|&side| (edge(body, side, spot), side));
        let near = on_edge.filter(|(tip, _)| tip.distance(spot) <= SMALL);
        let mut places = near.chain(CORNERS.map(|side| (spot, side)));
        let is_free = |&(tip, side): &(Point, Side)| {
            let disc = disc_at(tip + side.offset());
            window.is_none_or(|window| window.contains_rect(disc))
                && !taken.iter().any(|other| other.overlaps(disc))
        };
        places.find(is_free).unwrap_or((spot, Side::TopRight))
    }
}

/// The point of a box's edge on that side which is nearest to `spot`.
fn edge(body: Rect, side: Side, spot: Point) -> Point {
    let way = side.offset();
    // Corners are often round.
    let Rect { x0, y0, x1, y1 } = body.inset(if CORNERS.contains(&side) { -2.0 } else { 2.0 });
    let along = |way: f64, spot: f64, start: f64, end: f64| match way {
        0.0 if end - start <= 3.0 * Marker::RADIUS => start.midpoint(end),
        0.0 => spot.min(end - Marker::RADIUS).max(start + Marker::RADIUS),
        ..0.0 => start,
        _ => end,
    };
    Point::new(along(way.x, spot.x, x0, x1), along(way.y, spot.y, y0, y1)).round()
}

fn disc_at(centre: Point) -> Rect {
    Rect::from_center_size(centre, Size::new(2.0, 2.0) * Marker::RADIUS)
}

/// Whether a marker's tip is on the edge of its element or of that element's words. A small move
/// leaves it there, and must not tie it to whatever lies next to the element.
pub fn is_on_its_edge(object: &Object) -> bool {
    let tip = object.geometry.as_marker().filter(|it| it.side.is_some()).map(Marker::tip);
    let is_on =
        |area: Rect, tip| area.inset(ON_EDGE).contains(tip) && !area.inset(-ON_EDGE).contains(tip);
    tip.is_some_and(|tip| boxes(object).any(|area| is_on(area, tip)))
}

/// The box of a mark's element, then that of the element's words.
fn boxes(object: &Object) -> impl Iterator<Item = Rect> {
    let frame = object.anchor.as_ref().and_then(|anchor| anchor.frame);
    frame.into_iter().chain(object.hold().map(|hold| hold.grip)).map(|it| it.rect())
}

impl Viewport {
    /// The part of the document that is in the window.
    pub fn window(&self) -> Rect {
        Rect::from_origin_size((self.x, self.y), self.window)
    }

    /// Tells a marker the room for its card, and brings a disc that juts out of that back in.
    pub(crate) fn give_room(&self, object: &mut Object) {
        let Some(marker) = object.geometry.as_marker() else { return };
        let (tip, centre) = (marker.tip(), Point::new(marker.x, marker.y));
        let window = self.window();
        let mut area = Rect::from_origin_size((self.left, 0.0), self.document);
        if !area.inset(Marker::RADIUS).contains(tip) {
            return;
        }
        if (window.x0..=window.x1).contains(&tip.x) {
            (area.x0, area.x1) = (window.x0, window.x1);
        }
        // The others scroll with the document, and their cards must not jump as they pass an edge.
        if object.presence() == Presence::Fixed && (window.y0..=window.y1).contains(&tip.y) {
            (area.y0, area.y1) = (window.y0, window.y1);
        }
        // A marker with no tip lies where the person put it, and so does its card if that fits.
        let is_pinned = marker.side.is_some() && object.element_anchor().is_some();
        let element = boxes(object).find(|it| is_pinned && !it.contains(centre));
        let room = Room { area: area.inset(-MARGIN), element };
        if is_pinned {
            object.translate(room.way_in(disc_at(centre)));
        }
        if let Some(marker) = object.geometry.as_marker_mut() {
            marker.room = Some(room.into());
        }
    }
}
