//! Joining two versions of a project that have each changed since they were the same.
//!
//! What only one of them changed is taken as it is. Where both changed one field or one cell, ours
//! stays in its place and theirs is added beside it. A change wins over a deletion.

mod cells;
mod difference;
mod groups;
mod objects;
mod order;
mod pages;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::revert::Merge;
use crate::{
    Change, Edit, Groups, Id, Measure, Object, Page, PageId, PageSettings, Placed, Project, Rank,
};

/// Something as it was, and as each side has it now.
#[derive(Clone, Copy, Debug)]
pub struct Versions<T> {
    /// What both sides began with.
    pub base: T,
    /// The side that keeps its place in a conflict.
    pub ours: T,
    /// The other side.
    pub theirs: T,
}

/// What the two sides changed in different ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conflicts {
    /// How many objects and rows of cells are there twice.
    pub doubled: usize,
    /// How many objects one side deleted and the other changed.
    pub undeleted: usize,
    /// Whether that goes for a name or a page's setting, of which there can be only ours.
    pub settings: bool,
}

impl<T: Copy> Versions<T> {
    fn map<Part>(self, part: impl Fn(T) -> Part) -> Versions<Part> {
        Versions { base: part(self.base), ours: part(self.ours), theirs: part(self.theirs) }
    }

    fn swapped(self) -> Self {
        Self { ours: self.theirs, theirs: self.ours, ..self }
    }
}

impl<T: PartialEq> Versions<T> {
    /// The one new version, unless there are two.
    fn agreed(self) -> Option<T> {
        match self {
            Self { base, ours, theirs } if ours == base => Some(theirs),
            Self { base, ours, theirs } => (theirs == base || theirs == ours).then_some(ours),
        }
    }
}

impl Versions<&Project> {
    /// The project with both sides' changes. `new_id` names the second version of an object.
    pub fn merge(self, fonts: &dyn Measure, new_id: &dyn Fn() -> Id) -> (Project, Conflicts) {
        let renumbered = pages::renumber(self);
        let projects = Versions {
            base: self.base,
            ours: self.ours,
            theirs: renumbered.as_ref().unwrap_or(self.theirs),
        };
        let mut merger = Merger { projects, fonts, new_id, conflicts: Conflicts::default() };
        (merger.project(), merger.conflicts)
    }
}

struct Merger<'a> {
    projects: Versions<&'a Project>,
    fonts: &'a dyn Measure,
    new_id: &'a dyn Fn() -> Id,
    conflicts: Conflicts,
}

impl Merger<'_> {
    fn project(&mut self) -> Project {
        let Versions { ours, theirs, .. } = self.projects;
        let name = self.projects.map(Project::name).agreed();
        self.conflicts.settings |= name.is_none();
        let mut changes = vec![Change::Name(name.unwrap_or(ours.name()).to_owned())];

        let mut stacks = FxHashMap::<PageId, Vec<_>>::default();
        let mut objects = self.objects();
        self.projects.reunite_groups(&mut objects);
        for placed in objects {
            stacks.entry(placed.page).or_default().push(placed.object);
        }
        let ids = order::merge(&self.projects.map(|it| it.pages().iter().map(Page::id).collect()));
        let mut content = Vec::new();
        for (id, rank) in ids.into_iter().zip(Rank::sequence()) {
            let pages = self.projects.map(|project| project.page(id));
            let mut stack = stacks.remove(id).unwrap_or_default();
            let (cells, rows) = self.cells(pages);
            stack.extend(rows.into_iter().map(Into::into));
            let is_in_use = !stack.is_empty() || !cells.is_empty();
            let Some(settings) = self.settings(pages, is_in_use) else { continue };
            content.push(Change::PutPage(id.clone(), rank, settings.into()));
            content.push(Change::Cells(id.clone(), cells.into()));
            for (object, rank) in stack.into_iter().zip(Rank::sequence()) {
                let serial = content.len() as u64;
                content.push(Change::Put(Placed { page: id.clone(), rank, serial, object }));
            }
        }
        let needed: FxHashSet<_> = content.iter().filter_map(Change::needed_asset).collect();
        changes.extend(needed.into_iter().map(|id| {
            Change::Asset(id.clone(), theirs.asset(id).or_else(|| ours.asset(id)).cloned())
        }));
        if content.is_empty() {
            // Each side deleted the pages that the other kept.
            let Page { id, rank, settings, .. } = ours.first_page();
            content.push(Change::PutPage(id.clone(), rank.clone(), settings.clone().into()));
        }
        Project::from_stored(Edit(changes).then(Edit(content)), |_| ())
    }

    /// `None` if the page is deleted.
    fn settings(
        &mut self,
        pages: Versions<Option<&Page>>,
        is_in_use: bool,
    ) -> Option<PageSettings> {
        let settings = pages.map(|page| page.map(Page::settings));
        match (settings.agreed(), settings) {
            (Some(Some(agreed)), _) => Some(agreed.clone()),
            (Some(None), _) if !is_in_use => None,
            (_, Versions { base, ours: Some(ours), theirs: Some(theirs) }) => {
                let (mut merge, mut merged) = (Merge::default(), ours.clone());
                base.into_iter().for_each(|base| merge.page(&mut merged, theirs, base));
                self.conflicts.settings |= base.is_none() || merge.has_conflict;
                Some(merged)
            }
            (_, Versions { ours, theirs, .. }) => ours.or(theirs).cloned(),
        }
    }

    /// The second version of something, which belongs to no group and no diagram.
    fn second(&mut self, object: Object) -> Object {
        self.conflicts.doubled += 1;
        Object { id: (self.new_id)(), groups: Groups::default(), drawn: None, ..object }
    }
}
