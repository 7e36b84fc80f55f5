//! Applying edits that were stored: whatever today's limits are, and whatever is missing.

use std::sync::Arc;

use crate::{
    Applied, Change, Edit, EditError, Geometry, Page, PageId, PageSettings, Placed, Project, Rank,
    limits,
};

impl Project {
    /// Builds the project that [`Project::to_edit`] describes, as [`Project::replay`] does.
    pub fn from_stored(edit: Edit, skipped: impl FnMut(&Change)) -> Self {
        let mut project = Self::without_pages();
        project.replay(edit, skipped);
        project
    }

    /// Applies an edit that was accepted once. In a sound journal all of it fits. After a damaged
    /// line, a missing page is made anew, and any other change that does not fit is `skipped`.
    pub fn replay(&mut self, edit: Edit, mut skipped: impl FnMut(&Change)) -> Applied {
        let first_new_serial = self.next_serial();
        let mut steps = (Vec::with_capacity(edit.0.len()), Vec::with_capacity(edit.0.len()));
        let mut make = |project: &mut Self, change: Change| {
            steps.extend(project.set(&change).map(|inverse| (change, inverse)));
        };
        for mut change in edit.0 {
            if let Change::Put(Placed { page, .. }) | Change::Cells(page, _) = &change
                && self.page(page).is_none()
            {
                let stand_in = self.stand_in_page(page.clone());
                skipped(&stand_in);
                make(self, stand_in);
            }
            let checked = self.check_references(&change);
            if checked.is_err() {
                skipped(&change);
            }
            match (checked, &mut change) {
                (Ok(()), _) => {}
                (Err(EditError::NoAsset(_)), Change::PutPage(.., page)) => page.reference = None,
                (Err(_), _) => continue,
            }
            make(self, change);
        }
        if self.pages().is_empty() {
            let stand_in = self.stand_in_page(self.new_page_ids().next().unwrap_or_default());
            make(self, stand_in);
        }
        let (edit, mut inverse) = steps;
        inverse.reverse();
        Applied { edit: Edit(edit), inverse: Edit(inverse).into(), first_new_serial }
    }

    /// Makes a project whole after changes were lost: connectors let go of shapes that are not
    /// there, and pages that stand in for slides become slides.
    pub fn repair(&mut self) {
        let objects = self.pages().iter().flat_map(Page::objects);
        let dangling = objects.filter(|object| object.bindings().any(|id| self.get(id).is_none()));
        let unbound = dangling.filter_map(|object| {
            let mut placed = self.get(&object.id)?.clone();
            if let Geometry::Connector(connector) = &mut Arc::make_mut(&mut placed.object).geometry
            {
                connector.unbind(|id| self.get(id).is_none());
            }
            Some(Change::Put(placed))
        });
        let sizes = self.pages().iter().find_map(|page| page.settings.slide);
        let size = sizes.or((self.pages().len() > 1).then_some(PageSettings::DEFAULT_SLIDE));
        let stand_ins = self.pages().iter().filter(|page| page.settings.name == STAND_IN);
        let slides = stand_ins.filter_map(|page| Some(as_slide(page, size?)));
        let repairs = Edit(unbound.chain(slides).collect());
        self.replay(repairs, |_| ());
    }

    fn stand_in_page(&self, id: PageId) -> Change {
        let rank = Rank::between(self.pages().last().map(Page::rank), None);
        Change::PutPage(id, rank, PageSettings::freeform(STAND_IN).into())
    }
}

const STAND_IN: &str = "Recovered page";

/// Makes `page` a slide of at least this size, with room for its cells.
fn as_slide(page: &Page, [columns, rows]: [u16; 2]) -> Change {
    let needed = page.cells.bounds().map_or([0, 0], |cells| [cells.right(), cells.bottom()]);
    let [right, bottom] = needed.map(|side| side.clamp(0, limits::SLIDE_SIDE.into()) as u16);
    let settings = PageSettings::slide(STAND_IN, [columns.max(right), rows.max(bottom)]);
    Change::PutPage(page.id.clone(), page.rank.clone(), settings.into())
}
