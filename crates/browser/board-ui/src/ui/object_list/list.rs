//! The state that the panel and its rows share.

use std::collections::HashSet;

use inkgate_document::Groups;
use inkgate_editor::{ObjectTree, TreeItem, TreeRow};
use sycamore::prelude::*;

use crate::context::Context;

#[derive(Clone, Copy)]
pub(super) struct ObjectList {
    pub(super) cx: Context,
    pub(super) scroller: NodeRef,
    /// Every row, whether it exists or not.
    pub(super) tree: ReadSignal<ObjectTree>,
    /// The index of the first row that exists.
    pub(super) first: Signal<usize>,
    /// The rows that exist.
    pub(super) rows: ReadSignal<Vec<TreeRow>>,
    pub(super) count: ReadSignal<usize>,
    /// The groups whose members have no rows.
    pub(super) folded: Signal<HashSet<Groups>>,
    /// Where a range that Shift selects begins.
    pub(super) anchor: Signal<Option<TreeItem>>,
}

impl ObjectList {
    pub(super) fn index_of(self, item: &TreeItem) -> Option<usize> {
        self.tree.with_untracked(|tree| tree.rows().iter().position(|row| row.item == *item))
    }

    pub(super) fn set_folded(self, group: &Groups, is_folded: bool) {
        self.folded.update(|folded| match is_folded {
            true => folded.insert(group.clone()),
            false => folded.remove(group),
        });
    }
}
