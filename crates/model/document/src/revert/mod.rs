//! Taking back one edit that has later edits on top of it.
//!
//! It is a three-way merge of the states before the edit, after it and now. A field goes back only
//! if it still has the value that the edit gave it, and what follows from fields is worked out anew.

mod connectors;
mod fields;
mod objects;
mod pages;
mod timeline;

pub(crate) use fields::Merge;
pub use timeline::{LaterEdit, Timeline};

use crate::{Edit, Measure, Placed};

/// Whoever takes an edit back. Nothing that they do not see decides whether that succeeds.
pub trait Reverter {
    /// Whether they know of this object.
    fn sees(&self, placed: &Placed) -> bool;
    /// Whether they know what objects are anchored to.
    fn sees_anchors(&self) -> bool;
    /// Whether they may take back what the edit did to this object.
    fn may_revert(&self, object: &ObjectStates<'_>) -> bool;
}

/// What one id has named. A state with another serial is another object.
#[derive(Clone, Copy, Debug)]
pub struct ObjectStates<'a> {
    /// Before the edit.
    pub before: Option<&'a Placed>,
    /// Right after it.
    pub after: Option<&'a Placed>,
    /// In the project now.
    pub now: Option<&'a Placed>,
}

/// As much of an edit as can be taken back.
#[derive(Debug)]
pub struct Reversal {
    /// What takes it back.
    pub edit: Edit,
    /// Whether any of it has to stay.
    pub is_partial: bool,
}

impl Timeline<'_> {
    /// Takes back the edit, except where later work has changed it or depends on it.
    pub fn revert(&self, reverter: &dyn Reverter, fonts: &dyn Measure) -> Reversal {
        let (mut draft, keeps_objects) = objects::revert(self, reverter, fonts);
        let (changes, keeps_more) = pages::revert(self, &draft);
        draft.include(&changes);
        Reversal { edit: draft.finish(), is_partial: keeps_objects || keeps_more }
    }
}
