//! The one way a project changes.

use std::sync::Arc;

use inkgate_cells::{CellRect, Patch};
use serde::{Deserialize, Serialize};

use crate::{Asset, AssetId, Fault, Id, Object, PageId, PageSettings, Rank};

/// An object, and its place in the project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placed {
    /// Its page.
    pub page: PageId,
    /// Its place in that page's stack.
    pub rank: Rank,
    /// Given when the object is created, and kept through changes and undo. An id can be used
    /// again once it is free, so only this tells one object from its namesake.
    pub serial: u64,
    /// The object.
    #[serde(serialize_with = "Object::serialize_tersely")]
    pub object: Arc<Object>,
}

/// Sets one part of a project, so its inverse is a change that sets the part back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Change {
    /// Adds an object, or replaces the one with its id.
    Put(Placed),
    /// Takes an object away.
    Remove(Id),
    /// Writes and erases cells.
    Cells(PageId, Patch),
    /// Adds a page, or changes the settings or the place of the one with this id.
    PutPage(PageId, Rank, Box<PageSettings>),
    /// Takes an empty page away.
    RemovePage(PageId),
    /// Adds a picture, or takes it away.
    Asset(AssetId, Option<Asset>),
    /// Renames the project.
    Name(String),
}

/// Changes that apply together or not at all. A [`Draft`](crate::Draft) builds one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Edit(pub(crate) Vec<Change>);

impl Edit {
    /// The changes, in the order they apply.
    pub fn changes(&self) -> &[Change] {
        &self.0
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// This edit, then `next`, as one.
    #[must_use]
    pub fn then(mut self, mut next: Self) -> Self {
        self.0.append(&mut next.0);
        self
    }

    /// The edit of what `rewrite` makes of each change.
    #[must_use]
    pub fn rewritten(&self, rewrite: impl FnMut(&Change) -> Option<Change>) -> Self {
        Self(self.0.iter().filter_map(rewrite).collect())
    }
}

impl FromIterator<Change> for Edit {
    fn from_iter<Changes: IntoIterator<Item = Change>>(changes: Changes) -> Self {
        Self(changes.into_iter().collect())
    }
}

impl Change {
    /// The object that this change sets.
    pub fn object(&self) -> Option<&Id> {
        match self {
            Self::Put(placed) => Some(&placed.object.id),
            Self::Remove(id) => Some(id),
            _ => None,
        }
    }

    /// The object as this change leaves it.
    pub fn placed(&self) -> Option<&Placed> {
        match self {
            Self::Put(placed) => Some(placed),
            _ => None,
        }
    }

    /// The picture that the project must have for this change to apply.
    pub(crate) fn needed_asset(&self) -> Option<&AssetId> {
        match self {
            Self::Put(placed) => placed.object.geometry.stored_asset(),
            Self::PutPage(_, _, settings) => settings.reference_asset(),
            _ => None,
        }
    }
}

/// An edit that was applied, and the edit that takes it back.
#[derive(Clone, Debug)]
pub struct Applied {
    /// What was applied.
    pub edit: Edit,
    /// What undoes it exactly.
    pub inverse: Arc<Edit>,
    pub(crate) first_new_serial: u64,
}

impl Applied {
    /// Whether this edit brought the object into being, and did not just change or restore it.
    pub fn creates(&self, placed: &Placed) -> bool {
        placed.serial >= self.first_new_serial
    }

    /// Each change, after the one that would take it back: the state before, and the state after.
    pub fn steps(&self) -> impl Iterator<Item = (&Change, &Change)> {
        self.inverse.0.iter().rev().zip(&self.edit.0)
    }
}

/// What has to be painted again.
#[derive(Clone, Debug, PartialEq)]
pub enum Invalidation {
    /// An object came, changed or went. The project has its present state.
    Object(Id),
    /// Cells changed.
    Cells(PageId, CellRect),
    /// The pages, their settings, the pictures or the project's name changed.
    Outline,
}

/// Why an edit was refused. The project is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    /// A value is out of range.
    #[error("{subject} is not valid: {fault}")]
    Invalid {
        /// The object or page.
        subject: String,
        /// The first thing wrong with it.
        fault: Fault,
    },
    /// An object that is to be removed is not there.
    #[error("there is no object {0}")]
    NoObject(Id),
    /// A page is not there.
    #[error("there is no page {0}")]
    NoPage(PageId),
    /// A picture is not there.
    #[error("there is no picture {0}")]
    NoAsset(AssetId),
    /// A page that is to be removed has objects or cells.
    #[error("page {0} is not empty")]
    PageInUse(PageId),
    /// No page would be left.
    #[error("a project needs at least one page")]
    LastPage,
    /// Cells would lie outside their slide.
    #[error("cells would lie outside slide {0}")]
    OutsideSlide(PageId),
    /// The project would be past a limit.
    #[error("the limit is {limit} {what}")]
    TooMany {
        /// The limit.
        limit: u64,
        /// What it counts.
        what: &'static str,
    },
}
