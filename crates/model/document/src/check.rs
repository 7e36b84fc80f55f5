//! What a change must meet before it applies.

use crate::{Asset, Change, Edit, EditError, Faults, Page, PageId, Placed, Project, limits};

/// How much a project holds.
#[derive(Clone, Copy)]
pub(crate) struct Totals {
    pages: u64,
    objects: u64,
    cells: u64,
}

impl Project {
    pub(crate) fn totals(&self) -> Totals {
        Totals {
            pages: self.pages().len() as u64,
            objects: self.object_count() as u64,
            cells: self.pages().iter().map(|page| page.cells.occupied()).sum(),
        }
    }

    /// Whether all that `change` names is there. A project cannot hold a change that fails this.
    pub(crate) fn check_references(&self, change: &Change) -> Result<(), EditError> {
        let page = |id: &PageId| self.page(id).ok_or_else(|| EditError::NoPage(id.clone()));
        match change {
            Change::Put(Placed { page: id, .. }) | Change::Cells(id, _) => drop(page(id)?),
            Change::Remove(id) if self.get(id).is_none() => {
                return Err(EditError::NoObject(id.clone()));
            }
            Change::RemovePage(id) => {
                let Page { stack, cells, .. } = page(id)?;
                if !stack.is_empty() || !cells.is_empty() {
                    return Err(EditError::PageInUse(id.clone()));
                }
            }
            _ => {}
        }
        let missing = change.needed_asset().filter(|id| self.asset(id).is_none());
        missing.map_or(Ok(()), |id| Err(EditError::NoAsset(id.clone())))
    }

    /// Whether its values are within this version's limits.
    pub(crate) fn check_limits(&self, change: &Change, before: Totals) -> Result<(), EditError> {
        match change {
            Change::Put(Placed { object, .. }) => {
                valid(format_args!("object {:.40}", object.id), |faults| object.check(faults))
            }
            Change::PutPage(id, _, settings) => {
                // Finding a page takes a look at each, so far too many are not all added first.
                self.check_page_count(before)?;
                valid(format_args!("page {id:.40}"), |faults| {
                    faults.id("/id", id.as_str());
                    settings.check(faults);
                })
            }
            Change::Asset(_, Some(Asset { width, height, data, .. })) => {
                let pixels = u64::from(*width) * u64::from(*height);
                at_most(pixels, 0, limits::IMAGE_PIXELS, "pixels in an image")?;
                at_most(data.len() as u64, 0, limits::IMAGE_BYTES as u64, "bytes in an image")
            }
            Change::Name(name) => {
                valid("the name", |faults| faults.text("", name, limits::NAME_LENGTH))
            }
            Change::Remove(_) | Change::Cells(..) | Change::RemovePage(_) | Change::Asset(..) => {
                Ok(())
            }
        }
    }

    fn check_page_count(&self, before: Totals) -> Result<(), EditError> {
        at_most(self.pages().len() as u64, before.pages, limits::PAGES as u64, "pages in a project")
    }

    pub(crate) fn check_totals(&self, edit: &Edit, before: Totals) -> Result<(), EditError> {
        if self.pages().is_empty() {
            return Err(EditError::LastPage);
        }
        self.check_page_count(before)?;
        let Totals { objects, cells, .. } = self.totals();
        at_most(objects, before.objects, limits::OBJECTS as u64, "objects in a project")?;
        at_most(cells, before.cells, limits::CELLS, "cells in a project")?;
        let overflows = |page: &&Page| {
            let room = page.settings.slide_rect();
            room.is_some_and(|room| page.cells.bounds().is_some_and(|it| !room.contains_rect(it)))
        };
        let mut changed = edit.0.iter().filter_map(|change| match change {
            Change::Cells(id, _) | Change::PutPage(id, ..) => self.page(id),
            _ => None,
        });
        changed.find(overflows).map_or(Ok(()), |page| Err(EditError::OutsideSlide(page.id.clone())))
    }
}

fn valid(subject: impl ToString, check: impl FnOnce(&mut Faults)) -> Result<(), EditError> {
    let mut faults = Faults::default();
    check(&mut faults);
    let first = faults.into_vec().into_iter().next();
    first.map_or(Ok(()), move |fault| {
        Err(EditError::Invalid { subject: subject.to_string(), fault })
    })
}

/// A project that was stored past a limit can still be edited, as long as it does not grow.
fn at_most(count: u64, before: u64, limit: u64, what: &'static str) -> Result<(), EditError> {
    if count <= limit.max(before) { Ok(()) } else { Err(EditError::TooMany { limit, what }) }
}
