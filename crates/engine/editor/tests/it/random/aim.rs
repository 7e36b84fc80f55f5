//! What a deed may change, and the check that it changed nothing else.

use std::collections::BTreeSet;

use inkgate_cells::{CellRect, Grid};
use inkgate_document::{End, Geometry, Groups, Id, Measure, Object, Page};

/// What the person aimed at.
#[derive(Debug, Default)]
pub(super) struct Aim {
    /// These objects may change or go, unless they are locked.
    pub(super) objects: BTreeSet<Id>,
    /// Whether they may only move.
    pub(super) only_moves: bool,
    /// Whether their connectors may be bound to something else, or to nothing.
    pub(super) rebinds: bool,
    /// Whether there may be new objects.
    pub(super) adds: bool,
    /// Whether they may take other places in the stack.
    pub(super) restacks: bool,
    /// Whether only their groups may change. That goes for locked ones too.
    pub(super) regroups: bool,
    /// The cells that may change.
    pub(super) cells: Vec<CellRect>,
}

impl Aim {
    pub(super) fn at(objects: impl IntoIterator<Item = Id>) -> Self {
        Self { objects: objects.into_iter().collect(), ..Self::default() }
    }

    /// Panics at any difference between two states of a page that was not aimed at.
    pub(super) fn check(&self, before: &Page, after: &Page, fonts: &dyn Measure) {
        let find = |page: &Page, id: &Id| page.objects().find(|it| it.id == *id).cloned();
        for old in before.objects() {
            let (id, new) = (&old.id, find(after, &old.id));
            if new.as_ref() == Some(old) {
                continue;
            }
            if self.regroups && self.objects.contains(id) {
                let ungrouped = |it: &Object| Object { groups: Groups::default(), ..it.clone() };
                assert_eq!(new.as_deref().map(ungrouped), Some(ungrouped(old)));
                continue;
            }
            let is_aimed_at = self.objects.contains(id) && !old.locked;
            let Some(new) = new else {
                assert!(is_aimed_at && !self.only_moves, "{id} is gone");
                continue;
            };
            let kept = old.bindings().filter(|end| find(after, end).is_some());
            assert!((is_aimed_at && self.rebinds) || kept.eq(new.bindings()), "{id} came off");
            if is_aimed_at && !self.only_moves {
                continue;
            }
            if old.geometry.as_connector().is_some() {
                let follows = old.bindings().any(|end| self.objects.contains(end));
                assert!(is_aimed_at || follows, "{id} took another way");
                assert_eq!(without_way(old), without_way(&new));
            } else {
                assert!(is_aimed_at, "{id} changed");
                let [was, is] = [old, &new].map(|it| it.bounds(fonts).size().to_vec2());
                assert!((was - is).length() < 0.01, "{id} was resized");
                assert_eq!((&old.style, old.text()), (&new.style, new.text()));
            }
        }
        assert!(
            self.adds || after.objects().all(|it| find(before, &it.id).is_some()),
            "new objects"
        );
        let stack = |page: &Page, other: &Page| -> Vec<Id> {
            let ids = page.objects().map(|it| it.id.clone());
            ids.filter(|id| {
                find(other, id).is_some() && !(self.restacks && self.objects.contains(id))
            })
            .collect()
        };
        assert_eq!(stack(before, after), stack(after, before));
        assert_eq!(self.other_cells(before), self.other_cells(after));
    }

    fn other_cells(&self, page: &Page) -> Grid {
        let mut cells = page.cells().clone();
        for area in &self.cells {
            cells.apply(&cells.erasing(*area));
        }
        cells
    }
}

/// A connector, less all that follows from where its shapes are.
fn without_way(object: &Object) -> Object {
    let mut object = object.clone();
    if let Geometry::Connector(line) = &mut object.geometry {
        let nowhere = || End::Free { x: 0.0, y: 0.0 };
        (line.from, line.to, line.text_at) = (nowhere(), nowhere(), None);
        // A corner scales the labels between the shapes that it scales.
        (line.via, line.aim, line.course, line.font_size) = Default::default();
    }
    object
}
