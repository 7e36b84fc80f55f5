//! What a grant to create is told, at Allow, about the work that it does not show.

use std::collections::BTreeMap;

use inkgate_cells::CellRect;
use inkgate_diagram::FreePlace;
use inkgate_document::{Object, Page, PageId};

use crate::Board;
use crate::scope::GrantScope;

impl Board {
    /// The free place of each page that is not free as a whole.
    pub(crate) fn free_places(&self, scope: &GrantScope) -> BTreeMap<PageId, FreePlace> {
        let pages = self.project.pages().iter();
        let places = pages.map(|page| (page.id().clone(), self.free_place(page, scope)));
        places.filter(|(_, place)| *place != FreePlace::default()).collect()
    }

    fn free_place(&self, page: &Page, scope: &GrantScope) -> FreePlace {
        let is_unseen = |object: &&Object| {
            object.visible && self.project.get(&object.id).is_some_and(|it| !scope.shows(it))
        };
        let objects = (!scope.shows_all_objects()).then(|| self.view_for(scope).objects(page));
        let objects = objects.into_iter().flatten().filter(is_unseen).map(|object| {
            let stroke = object.style.stroke_width * object.transform.scale / 2.0;
            object.bounds(self.fonts()).inflate(stroke, stroke)
        });
        let readable = scope.readable_cells(page.id());
        let runs = (readable != Some(CellRect::EVERYTHING)).then(|| page.cells().runs());
        let cells = (runs.into_iter().flatten().map(|run| run.rect()))
            .filter(|run| readable.is_none_or(|rect| !rect.contains_rect(*run)));
        FreePlace::clear_of(objects.chain(cells.map(CellRect::frame)), page.settings())
    }

    /// Whether the project shows nothing but what the grant's client drew.
    pub(crate) fn holds_only_work_of(&self, scope: &GrantScope) -> bool {
        self.project.pages().iter().all(|page| page.cells().is_empty())
            && self.project.objects().all(|placed| !placed.object.visible || scope.drew(placed))
    }
}
