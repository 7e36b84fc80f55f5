//! The edit from one project to another.

use inkgate_cells::Grid;
use rustc_hash::FxHashSet;

use super::order::in_order;
use crate::{Change, Edit, Id, Page, Placed, Project, Rank};

impl Project {
    /// The edit that makes this project look and read as `target` does. Objects are matched by id,
    /// and keep their serials, and their ranks as far as the order allows.
    pub fn changes_to(&self, target: &Self) -> Edit {
        let mut changes = Vec::new();
        if self.name() != target.name() {
            changes.push(Change::Name(target.name().to_owned()));
        }
        let pages = target.pages();
        let images = pages.iter().flat_map(Page::objects).map(|it| it.geometry.stored_asset());
        let references = pages.iter().map(|page| page.settings.reference_asset());
        let mut seen = FxHashSet::default();
        for id in images.chain(references).flatten().filter(|id| seen.insert(*id)) {
            if self.asset(id) != target.asset(id) {
                changes.push(Change::Asset(id.clone(), target.asset(id).cloned()));
            }
        }
        for page in self.pages() {
            let gone = page.objects().filter(|object| target.on(page, &object.id).is_none());
            changes.extend(gone.map(|object| Change::Remove(object.id.clone())));
        }

        let mut serials = self.next_serial()..;
        let page_ranks = ranks(pages.iter().map(|page| self.page(&page.id).map(Page::rank)));
        for (page, rank) in pages.iter().zip(page_ranks) {
            let old = self.page(&page.id);
            if old.is_none_or(|old| (&old.rank, &old.settings) != (&rank, &page.settings)) {
                changes.push(Change::PutPage(page.id.clone(), rank, page.settings.clone().into()));
            }
            changes.extend(cells(page, old.map_or(&Grid::default(), Page::cells), &page.cells));
            let olds = || page.objects().map(|object| self.on(page, &object.id));
            let ranks = ranks(olds().map(|old| old.map(|old| &old.rank)));
            for ((object, old), rank) in page.objects().zip(olds()).zip(ranks) {
                if old.is_none_or(|old| (&old.rank, &old.object) != (&rank, object)) {
                    let serial = old.map(|old| old.serial).or_else(|| serials.next());
                    let (page, object) = (page.id.clone(), object.clone());
                    changes.extend(
                        serial.map(|serial| Change::Put(Placed { page, rank, serial, object })),
                    );
                }
            }
        }
        for page in self.pages().iter().filter(|page| target.page(&page.id).is_none()) {
            changes.extend(cells(page, &page.cells, &Grid::default()));
            changes.push(Change::RemovePage(page.id.clone()));
        }
        Edit(changes)
    }

    /// An object on another page is another object.
    fn on(&self, page: &Page, id: &Id) -> Option<&Placed> {
        self.get(id).filter(|placed| placed.page == page.id)
    }
}

fn cells(page: &Page, from: &Grid, to: &Grid) -> Option<Change> {
    (from != to).then(|| Change::Cells(page.id.clone(), from.changes_to(to)))
}

/// Rising ranks, with as many of the `old` ones in their places as possible.
fn ranks<'a>(old: impl Iterator<Item = Option<&'a Rank>>) -> Vec<Rank> {
    let kept = in_order(&old.collect::<Vec<_>>());
    let mut ranks = Vec::with_capacity(kept.len());
    for stretch in kept.split_inclusive(Option::is_some) {
        let above = stretch.last().copied().flatten();
        for kept in stretch {
            ranks.push(kept.map_or_else(|| Rank::between(ranks.last(), above), Rank::clone));
        }
    }
    ranks
}
