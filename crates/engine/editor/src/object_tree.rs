//! The page's objects in their groups, as the rows of a list.

use inkgate_board::Board;
use inkgate_document::{Groups, Id, Object};
use rustc_hash::FxHashMap;

use crate::context::is_pickable;

/// What a row stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TreeItem {
    /// One object.
    Object(Id),
    /// The group with this path.
    Group(Groups),
}

/// One row of the list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TreeRow {
    /// What it stands for.
    pub item: TreeItem,
    /// How many rows of groups it is under.
    pub depth: usize,
}

impl From<&Id> for TreeItem {
    fn from(id: &Id) -> Self {
        Self::Object(id.clone())
    }
}

impl TreeItem {
    /// The object, or all that is in the group.
    pub fn objects<'a>(&self, board: &'a Board) -> Vec<&'a Object> {
        match self {
            Self::Object(id) => Vec::from_iter(board.project().get(id).map(|it| &*it.object)),
            Self::Group(path) => {
                let objects = board.page().objects().map(AsRef::<Object>::as_ref);
                objects.filter(|object| object.groups.starts_with(path)).collect()
            }
        }
    }

    /// What choosing it selects. Hidden and locked members count only if there are no others.
    pub fn selection(&self, board: &Board) -> Vec<Id> {
        let objects = self.objects(board);
        let takes_all = !objects.iter().any(|object| is_pickable(object));
        let chosen = objects.into_iter().filter(|object| takes_all || is_pickable(object));
        chosen.map(|object| object.id.clone()).collect()
    }
}

/// Front first. A group stands where its frontmost member does, and its members follow unless it
/// `is_folded`. A group of one object, or of one other group, has no row.
pub fn object_tree(board: &Board, is_folded: impl Fn(&[Id]) -> bool) -> Vec<TreeRow> {
    let mut objects: Vec<_> = board.page().objects().rev().enumerate().collect();
    // The place of each group's frontmost member, and how many it has.
    let mut groups = FxHashMap::<&[Id], (usize, usize)>::default();
    for &(place, object) in &objects {
        object.groups.paths().for_each(|path| groups.entry(path).or_insert((place, 0)).1 += 1);
    }
    if !groups.is_empty() {
        objects.sort_by_cached_key(|&(place, object)| {
            Vec::from_iter(object.groups.paths().map(|path| groups[path].0).chain([place]))
        });
    }
    let mut rows = Vec::with_capacity(objects.len());
    'objects: for (place, object) in objects {
        let (mut depth, mut size_around) = (0, usize::MAX);
        for path in object.groups.paths() {
            let (front, size) = groups[path];
            if (2..size_around).contains(&size) {
                let row = || TreeRow { item: TreeItem::Group(path.into()), depth };
                rows.extend((front == place).then(row));
                if is_folded(path) {
                    continue 'objects;
                }
                (depth, size_around) = (depth + 1, size);
            }
        }
        rows.push(TreeRow { item: TreeItem::Object(object.id.clone()), depth });
    }
    rows
}
