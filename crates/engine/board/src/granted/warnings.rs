//! What looks wrong about an edit, judged from what the grant shows and nothing else.

use std::collections::BTreeMap;

use inkgate_document::{Change, Invalidation, Page, PageId, Project};
use inkgate_inspect::{MAX_WARNINGS, Part, Sighted, Warning, inspect};
use inkgate_render::{Fonts, Index, ink_bounds};
use kurbo::Rect;
use rustc_hash::FxHashSet;

use super::draft::knows;
use super::nearby::Nearby;
use super::{GrantedBoard, GrantedEdit};

/// Up to this many edited objects, each is looked around. Past it, one look takes in them all.
const MAX_LOOKS: usize = 64;

/// Where the stored objects lie, so that a small edit need not visit a whole page. It is built when a
/// client first edits, and catches up only when one does again.
#[derive(Default)]
pub(crate) struct WarningIndex {
    index: Option<Index>,
    missed: Vec<Invalidation>,
}

impl WarningIndex {
    pub(crate) fn note(&mut self, invalidations: &[Invalidation], project: &Project) {
        if self.index.is_some() {
            self.missed.extend(
                invalidations.iter().filter(|it| matches!(it, Invalidation::Object(_))).cloned(),
            );
        }
        // By now, starting afresh is less work than catching up.
        if self.missed.len() > project.object_count() {
            *self = Self::default();
        }
    }

    pub(super) fn of(&mut self, project: &Project, page: &Page, fonts: &Fonts) -> &Index {
        let index = self.index.get_or_insert_default();
        index.sync(project, page, &std::mem::take(&mut self.missed), fonts);
        index
    }
}

impl GrantedBoard<'_> {
    /// What a look at the picture after `edit` would show to be wrong with the objects it touches.
    pub fn warnings(self, edit: &GrantedEdit, fonts: &Fonts) -> Vec<Warning> {
        let edit = self.as_read(&edit.edit);
        let changes = edit.changes();
        let touched: FxHashSet<_> = changes.iter().filter_map(Change::object).collect();
        let mut pages: BTreeMap<&PageId, Vec<_>> = BTreeMap::new();
        for placed in changes.iter().filter_map(Change::placed) {
            if placed.object.visible && knows(self, placed) {
                let before = self.project.get(&placed.object.id);
                let part =
                    before.map_or(Part::Created, |it| Part::Changed(ink_bounds(&it.object, fonts)));
                let seen = (placed, ink_bounds(&placed.object, fonts), part);
                pages.entry(&placed.page).or_default().push(seen);
            }
        }
        let mut warning_index = self.board.warning_index.borrow_mut();
        let (nearby, mut warnings) = (Nearby::new(self, fonts), Vec::new());
        for (page, edited) in pages {
            let Some(page) = self.board.project.page(page) else { continue };
            let mut looks: Vec<Rect> = edited.iter().map(|(_, bounds, _)| *bounds).collect();
            if looks.len() > MAX_LOOKS {
                looks = Vec::from_iter(looks.into_iter().reduce(|all, next| all.union(next)));
            }
            let mut found = FxHashSet::default();
            let bystanders = nearby
                .touching(&mut warning_index, page, &looks)
                .filter(|(it, _)| !touched.contains(&it.object.id) && found.insert(it.serial))
                .map(|(placed, bounds)| (placed, bounds, Part::Bystander));
            let mut seen: Vec<_> = bystanders.chain(edited).collect();
            // The index's own order depends on objects that the grant does not show.
            seen.sort_by_key(|(placed, ..)| (&placed.rank, &placed.object.id));
            let seen: Vec<_> = seen
                .into_iter()
                .map(|(placed, bounds, part)| Sighted { object: &placed.object, bounds, part })
                .collect();
            warnings.extend(inspect(&seen, page.settings().canvas, fonts));
        }
        warnings.truncate(MAX_WARNINGS);
        warnings
    }
}
