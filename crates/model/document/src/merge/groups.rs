//! Keeping a group whole, where one side has added to it and the other has put it elsewhere.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Versions;
use crate::{Id, Page, Placed, Project};

impl Versions<&Project> {
    /// Takes the objects that still have a group's old path to its new one.
    pub(super) fn reunite_groups(self, merged: &mut [Placed]) {
        let mut moves = moved_groups(self.base, self.theirs);
        moves.extend(moved_groups(self.base, self.ours));
        for Placed { object, .. } in merged {
            let found = object.groups.paths().rev().find_map(|path| moves.get_key_value(path));
            if let Some((old, new)) = found {
                let groups = object.groups.spliced(0..old.len(), new);
                Arc::make_mut(object).groups = groups;
            }
        }
    }
}

/// The new path of each group that `side` has put into another or taken out of one, by its old path.
fn moved_groups<'a>(base: &'a Project, side: &'a Project) -> FxHashMap<&'a [Id], &'a [Id]> {
    let present: FxHashSet<_> = side.objects().flat_map(|it| it.object.groups.paths()).collect();
    let mut moves = FxHashMap::default();
    for object in side.pages().iter().flat_map(Page::objects) {
        let paths = base.get(&object.id).into_iter().flat_map(|it| it.object.groups.paths());
        for old in paths.filter(|old| !present.contains(old)) {
            let new = object.groups.paths().find(|new| new.last() == old.last());
            moves.extend(new.map(|new| (old, new)));
        }
    }
    moves
}
