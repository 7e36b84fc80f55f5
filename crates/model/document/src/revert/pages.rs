//! Taking back what an edit did to cells, pages and the project's name.

use inkgate_cells::Patch;

use super::fields::Merge;
use super::timeline::Timeline;
use crate::{Change, Draft, Edit, Page, PageId};

/// Returns the changes, and whether anything has to stay. `draft` has the objects as they will be.
pub(super) fn revert(timeline: &Timeline<'_>, draft: &Draft<'_>) -> (Edit, bool) {
    let (project, restored) = (timeline.project, timeline.deleted_pages());
    let (mut merge, mut changes) = (Merge::default(), Vec::new());
    for change in timeline.inverse.changes() {
        match change {
            Change::Cells(page, patch) => {
                let has_page = restored.contains(&page) || project.page(page).is_some();
                let (patch, is_overwritten) = spare_later_cells(timeline, page, patch);
                merge.has_conflict |= is_overwritten || !has_page;
                if has_page && !patch.is_empty() {
                    changes.push(Change::Cells(page.clone(), patch));
                }
            }
            Change::PutPage(id, rank, settings) => {
                match (timeline.page_after(id), project.page(id)) {
                    (None, None) => changes.push(change.clone()),
                    (Some((rank_after, settings_after)), Some(page)) => {
                        let mut merged = (page.rank.clone(), page.settings.clone());
                        merge.field(&mut merged.0, rank, rank_after);
                        merge.page(&mut merged.1, settings, settings_after);
                        if (&merged.0, &merged.1) != (&page.rank, &page.settings) {
                            changes.push(Change::PutPage(id.clone(), merged.0, merged.1.into()));
                        }
                    }
                    _ => merge.has_conflict = true,
                }
            }
            Change::RemovePage(id) => {
                let is_unused = project.page(id).is_some_and(|page| {
                    timeline.page_after(id) == Some((&page.rank, &page.settings))
                        && is_emptied(page, draft, &changes)
                });
                if merge.reverts(true, !is_unused || project.pages().len() == 1) {
                    changes.push(change.clone());
                }
            }
            Change::Name(before) => {
                let after = timeline.left_by_edit(|change| match change {
                    Change::Name(name) => Some(name),
                    _ => None,
                });
                if merge.reverts(true, after.is_some_and(|after| after != project.name())) {
                    changes.push(Change::Name(before.clone()));
                }
            }
            // A picture that nothing shows is dropped by the next snapshot.
            Change::Asset(..) | Change::Put(_) | Change::Remove(_) => {}
        }
    }
    (Edit(changes), merge.has_conflict)
}

/// `patch` without the cells that later edits wrote or erased, and whether there are any.
fn spare_later_cells(timeline: &Timeline<'_>, page: &PageId, patch: &Patch) -> (Patch, bool) {
    let standing = timeline.later.iter().filter(|edit| edit.stands);
    let (mut spared, mut is_overwritten) = (patch.clone(), false);
    for change in standing.flat_map(|edit| edit.inverse.changes()) {
        if let Change::Cells(other, later) = change
            && other == page
            && spared.overlaps(later)
        {
            (spared, is_overwritten) = (spared.without(later), true);
        }
    }
    (spared, is_overwritten)
}

/// Whether `draft` and `changes` leave nothing on a page that the edit added.
fn is_emptied(page: &Page, draft: &Draft<'_>, changes: &[Change]) -> bool {
    let erased = changes.iter().map(|change| match change {
        Change::Cells(id, patch) if *id == page.id => patch.erased(),
        _ => 0,
    });
    page.objects().all(|object| draft.get(&object.id).is_none())
        && page.cells.occupied() == erased.sum::<u64>()
}
