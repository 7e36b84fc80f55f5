//! Which circles, arrows and highlights belong to a note.

use inkgate_anchor::Target;
use inkgate_document::{Geometry, Hold, Id, Measure, Object};
use kurbo::{Rect, Vec2};

use crate::Board;

/// How far from a mark the tip of its note may be.
const NEAR: f64 = 32.0;
/// A larger mark frames more than one note, and belongs only to one on its own element.
const LARGEST_MARK: f64 = 360.0;
/// A marker on an element that is no taller means all of it.
const TALLEST_ROW: f64 = 120.0;

impl Board {
    /// What goes out of sight when a marker is resolved: the text that it answers, and the person's
    /// wordless marks that are at it and at no other open note.
    pub fn drawing_of(&self, id: &Id) -> Vec<Id> {
        let Some(marker) = self.project.get(id).map(|it| &*it.object) else { return Vec::new() };
        let (page, fonts) = (self.page(), self.fonts());
        let is_its_own = |it: &Object| {
            it.id == *id || self.text_answered_by(id).is_some_and(|text| text.id == it.id)
        };
        let mut others = self.notes();
        others.extend(page.markers().filter(|it| it.visible && it.text() == Some("")));
        others.retain(|it| !is_its_own(it) && self.is_open(it));
        let others: Vec<_> = others.iter().filter_map(|it| self.project.get(&it.id)).collect();
        let marks = page.anchored().filter(|mark| {
            mark.visible
                && mark.texts().next().is_none()
                && !matches!(mark.geometry, Geometry::Marker(_) | Geometry::Image(_))
                && is_at(mark, marker, fonts)
                && self.is_own(mark)
                && !others.iter().any(|other| is_at(mark, &other.object, fonts))
        });
        self.text_answered_by(id).into_iter().chain(marks).map(|it| it.id.clone()).collect()
    }
}

/// It goes by where both are stored, since a reply can come while their page does not show.
fn is_at(mark: &Object, note: &Object, fonts: &dyn Measure) -> bool {
    let Some((one, other)) = mark.hold().zip(note.hold()) else { return false };
    let layer = |it: &Hold| (it.page.as_ref().map(|it| it.address()), it.fingerprint.transient);
    let frame = |it: &Object| Some(it.element_anchor()?.frame?.rect());
    let shared = frame(mark).zip(frame(note)).filter(|_| one.fingerprint == other.fingerprint);
    let is_on_all = one.passage.is_none() && other.passage.is_none();
    let area = match &mark.geometry {
        Geometry::Connector(_) => Rect::from_center_size(Target::of(mark, fonts).spot, (0.0, 0.0)),
        _ => mark.bounds(fonts),
    };
    // Their element may have moved between the two.
    let moved = shared.map_or(Vec2::ZERO, |(then, now)| now.origin() - then.origin());
    let meant = match note.geometry {
        Geometry::Marker(_) => Rect::from_center_size(Target::of(note, fonts).spot, (0.0, 0.0)),
        _ => note.bounds(fonts),
    };
    let may_be_its = shared.is_some() || area.size().max_side() <= LARGEST_MARK;
    layer(one) == layer(other)
        && (shared.is_some_and(|(_, frame)| is_on_all && frame.height() <= TALLEST_ROW)
            || (may_be_its && (area + moved).inset(NEAR).overlaps(meant)))
}
