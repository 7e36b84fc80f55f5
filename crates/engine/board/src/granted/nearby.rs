//! Finding the objects that a grant lists in a part of a page.

use inkgate_document::{Page, Placed};
use inkgate_render::{Fonts, ink_bounds};
use kurbo::Rect;

use super::{GrantedBoard, WarningIndex};

pub(super) struct Nearby<'a> {
    view: GrantedBoard<'a>,
    fonts: &'a Fonts,
    /// The objects that anchors have taken from where the index has them, each with its ink's bounds.
    displaced: Vec<(&'a Placed, Rect)>,
}

impl<'a> Nearby<'a> {
    pub(super) fn new(view: GrantedBoard<'a>, fonts: &'a Fonts) -> Self {
        let displaced = (view.project.replacements())
            .filter(|it| it.object.visible && it.object.is_present())
            .map(|it| (it, ink_bounds(&it.object, fonts)));
        Self { view, fonts, displaced: displaced.collect() }
    }

    /// The visible objects that touch `areas`, each with its ink's bounds and maybe more than once.
    /// Their order depends on objects that the grant does not show.
    pub(super) fn touching<'i>(
        &'i self,
        index: &'i mut WarningIndex,
        page: &'i Page,
        areas: &'i [Rect],
    ) -> impl Iterator<Item = (&'i Placed, Rect)> {
        let index = index.of(&self.view.board.project, page, self.fonts);
        let stored = (areas.iter().flat_map(move |area| index.touching(*area)))
            .filter(|it| self.view.project.replacement(&it.placed.object.id).is_none())
            .map(|it| (&it.placed, it.bounds));
        let displaced = self.displaced.iter().copied().filter(move |(it, bounds)| {
            it.page == *page.id() && areas.iter().any(|area| area.overlaps(*bounds))
        });
        stored.chain(displaced).filter(|(it, _)| self.view.lists(it))
    }
}
