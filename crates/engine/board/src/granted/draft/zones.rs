//! Zones that a batch moves. What they hold is worked out among the objects that the grant shows, so
//! the outcome tells of no others.

use std::collections::BTreeMap;

use inkgate_document::{Geometry, Holders, Id, Measure, Object};
use kurbo::{Point, Vec2};
use rustc_hash::FxHashMap;

use super::{GrantedDraft, GrantedPage, is_new};

/// Less than this, in pixels, is what rounding leaves.
const NOISE: f64 = 1e-6;

impl GrantedDraft<'_> {
    /// Moves what the moved zones held along with them, as far as the client may edit it. What the
    /// draft has itself moved or lined up stays where that put it.
    pub fn carry_zones(&mut self) {
        let (view, fonts) = (self.view(), self.view().fonts());
        let mut pages = BTreeMap::<_, FxHashMap<&Id, Vec2>>::new();
        for placed in self.draft.changed().filter(|it| it.object.is_zone()) {
            let old = view.project.get(&placed.object.id).filter(|it| it.serial == placed.serial);
            if let Some(old) = old.filter(|old| old.object.is_zone())
                && let Some(by) = plain_move(&old.object, &placed.object, fonts)
            {
                pages.entry(&old.page).or_default().insert(&old.object.id, by);
            }
        }
        for (page, moves) in pages {
            let Some(page) = view.board.project.page(page) else { continue };
            let objects: Vec<_> = GrantedPage { view, page }.visible().collect();
            let holders = Holders::among(&objects, fonts);
            for (index, object) in objects.iter().enumerate() {
                let by = holders.around(index).map(|zone| &objects[zone].id).find_map(|zone| {
                    moves.get(zone).copied().or(self.arranged.contains(zone).then_some(Vec2::ZERO))
                });
                if let Some(by) = by.filter(|by| *by != Vec2::ZERO && self.is_carried(object)) {
                    self.translate(&object.id, by);
                }
            }
        }
    }

    /// A connector between two objects that the client knows only follows those.
    fn is_carried(&self, old: &Object) -> bool {
        let (view, fonts) = (self.view(), self.view().fonts());
        self.target(&old.id).is_ok_and(|now| {
            let is_untouched =
                match old.geometry.as_connector().zip(now.object.geometry.as_connector()) {
                    Some((old, now)) => {
                        (&old.from, &old.to, &old.via) == (&now.from, &now.to, &now.via)
                    }
                    None => position(old, fonts) == position(&now.object, fonts),
                };
            is_untouched
                && !self.arranged.contains(&old.id)
                && !is_new(view, now)
                && old.bindings().filter(|id| !self.is_outside(id)).count() < 2
        })
    }
}

/// Where an object was put. Unlike its bounds, that stays when its words, size or angle change.
fn position(object: &Object, fonts: &dyn Measure) -> Point {
    let point = match &object.geometry {
        Geometry::Text(text) => Point::new(text.x, text.y),
        _ => object.frame(fonts).origin(),
    };
    point + Vec2::new(object.transform.x, object.transform.y)
}

/// How far an object has moved, if it has, and is neither resized nor turned.
fn plain_move(old: &Object, new: &Object, fonts: &dyn Measure) -> Option<Vec2> {
    let [before, after] = [old, new].map(|object| object.bounds(fonts));
    let by = after.origin() - before.origin();
    let has_its_form = (after.size() - before.size()).to_vec2().hypot() < NOISE
        && old.transform.rotation == new.transform.rotation;
    (has_its_form && by.hypot() > NOISE).then_some(by)
}
