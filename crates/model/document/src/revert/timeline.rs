//! What a project held before and after each of its last edits, read from their inverses.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ObjectStates;
use crate::{Change, Edit, Id, PageId, PageSettings, Placed, Project, Rank};

/// An edit on top of the one that is to be taken back.
#[derive(Clone, Copy, Debug)]
pub struct LaterEdit<'a> {
    /// What would undo it.
    pub inverse: &'a Edit,
    /// False if it has been taken back, or itself takes back another edit.
    pub stands: bool,
}

/// Each step that set one object, in order, and where its inverse has the object as it was before.
type Earlier = SmallVec<[(usize, usize); 1]>;

/// An edit, which is step 0, and the edits that lead from it to the project as it is now.
#[derive(Debug)]
pub struct Timeline<'a> {
    pub(super) project: &'a Project,
    pub(super) inverse: &'a Edit,
    pub(super) later: Vec<LaterEdit<'a>>,
    objects: FxHashMap<&'a Id, Earlier>,
}

impl<'a> Timeline<'a> {
    /// `inverse` would have undone the edit when it was made. `later` is in the order they were made.
    pub fn new(project: &'a Project, inverse: &'a Edit, later: Vec<LaterEdit<'a>>) -> Self {
        let mut objects = FxHashMap::<_, Earlier>::default();
        let steps = std::iter::once(inverse).chain(later.iter().map(|edit| edit.inverse));
        for (step, edit) in steps.enumerate() {
            // An inverse ends with the oldest state.
            for (index, change) in edit.changes().iter().enumerate().rev() {
                if let Some(earlier) = change.object().map(|id| objects.entry(id).or_default())
                    && earlier.last().is_none_or(|(last, _)| *last != step)
                {
                    earlier.push((step, index));
                }
            }
        }
        Self { project, inverse, later, objects }
    }

    /// What would have undone the edit when it was made.
    pub fn inverse(&self) -> &'a Edit {
        self.inverse
    }

    /// The objects that the edit created or changed and that are still there, as they are now.
    pub fn remaining_objects(&self) -> impl Iterator<Item = &'a Placed> {
        self.edited().filter_map(|(_, it)| it.now.filter(|now| is_same(it.after, now)))
    }

    /// The objects that the edit set.
    pub(super) fn edited(&self) -> impl Iterator<Item = (&'a Id, ObjectStates<'a>)> {
        self.inverse.changes().iter().filter_map(|change| {
            let id = change.object()?;
            let (before, after, now) = (change.placed(), self.after(id, 0), self.project.get(id));
            Some((id, ObjectStates { before, after, now }))
        })
    }

    pub(super) fn before(&self, id: &Id, step: usize) -> Option<&'a Placed> {
        let earlier = self.earlier(id);
        match earlier.get(earlier.partition_point(|(other, _)| *other < step)) {
            Some(&(0, index)) => self.inverse.changes()[index].placed(),
            Some(&(step, index)) => self.later[step - 1].inverse.changes()[index].placed(),
            None => self.project.get(id),
        }
    }

    pub(super) fn after(&self, id: &Id, step: usize) -> Option<&'a Placed> {
        self.before(id, step + 1)
    }

    /// The later steps that set this object, in order.
    pub(super) fn later_steps(&self, id: &Id) -> impl Iterator<Item = usize> {
        self.earlier(id).iter().map(|(step, _)| *step).filter(|step| *step > 0)
    }

    /// What `read` finds in the first later step that set some part, which is that part as the edit
    /// left it. `None` if no later step set it.
    pub(super) fn left_by_edit<T>(&self, read: impl Fn(&'a Change) -> Option<T>) -> Option<T> {
        self.later.iter().flat_map(|edit| edit.inverse.changes().iter().rev()).find_map(read)
    }

    /// The pages that the edit deleted.
    pub(super) fn deleted_pages(&self) -> Vec<&'a PageId> {
        let changes = self.inverse.changes().iter();
        let pages = changes.filter_map(|change| match change {
            Change::PutPage(id, ..) => Some(id),
            _ => None,
        });
        pages.filter(|id| self.page_after(id).is_none()).collect()
    }

    /// A page's place and settings as the edit left them.
    pub(super) fn page_after(&self, id: &PageId) -> Option<(&'a Rank, &'a PageSettings)> {
        let left = self.left_by_edit(|change| match change {
            Change::PutPage(page, rank, settings) if page == id => Some(Some((rank, &**settings))),
            Change::RemovePage(page) if page == id => Some(None),
            _ => None,
        });
        left.unwrap_or_else(|| self.project.page(id).map(|page| (&page.rank, &page.settings)))
    }

    fn earlier(&self, id: &Id) -> &[(usize, usize)] {
        self.objects.get(id).map_or(&[], |earlier| earlier)
    }
}

/// Whether `state` is a state of this very object, and not of a namesake.
pub(super) fn is_same(state: Option<&Placed>, placed: &Placed) -> bool {
    state.is_some_and(|state| state.serial == placed.serial)
}
