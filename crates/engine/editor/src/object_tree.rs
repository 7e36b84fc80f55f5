//! The page's objects in their groups, as the rows of a list.

use std::ops::{Range, RangeInclusive};

use inkgate_board::Board;
use inkgate_document::{Groups, Id, Object};
use rustc_hash::FxHashMap;

use crate::context::is_pickable;

/// The rows, and what is in their groups, so that no row has to search the page.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct ObjectTree {
    rows: Vec<TreeRow>,
    /// The objects that are in groups, in the order of the rows.
    grouped: Vec<Id>,
    /// The part of those that is in each group that has a row.
    members: FxHashMap<Groups, Range<usize>>,
}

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

impl ObjectTree {
    /// Front first. A group stands where its frontmost member does, and its members follow unless it
    /// `is_folded`. A group of one object, or of one other group, has no row.
    pub fn new(board: &Board, is_folded: impl Fn(&[Id]) -> bool) -> Self {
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
        let mut tree = Self::default();
        'objects: for (place, object) in objects {
            let (mut depth, mut size_around, start) = (0, usize::MAX, tree.grouped.len());
            tree.grouped.extend((!object.groups.is_empty()).then(|| object.id.clone()));
            for path in object.groups.paths() {
                let (front, size) = groups[path];
                if (2..size_around).contains(&size) {
                    if front == place {
                        tree.rows.push(TreeRow { item: TreeItem::Group(path.into()), depth });
                        tree.members.insert(path.into(), start..start + size);
                    }
                    if is_folded(path) {
                        continue 'objects;
                    }
                    (depth, size_around) = (depth + 1, size);
                }
            }
            tree.rows.push(TreeRow { item: TreeItem::Object(object.id.clone()), depth });
        }
        tree
    }

    /// From the top of the list.
    pub fn rows(&self) -> &[TreeRow] {
        &self.rows
    }

    /// A row's object, or all that is in its group, from the bottom of the list.
    pub fn objects<'a>(&self, board: &'a Board, item: &TreeItem) -> Vec<&'a Object> {
        let ids = match item {
            TreeItem::Object(id) => std::slice::from_ref(id),
            TreeItem::Group(path) => {
                &self.grouped[self.members.get(path).cloned().unwrap_or_default()]
            }
        };
        ids.iter().rev().filter_map(|id| board.project().get(id)).map(|it| &*it.object).collect()
    }

    /// What choosing a row selects. Hidden and locked members count only if there are no others.
    pub fn selection(&self, board: &Board, item: &TreeItem) -> Vec<Id> {
        let objects = self.objects(board, item);
        let takes_all = !objects.iter().any(|object| is_pickable(object));
        let chosen = objects.into_iter().filter(|object| takes_all || is_pickable(object));
        chosen.map(|object| object.id.clone()).collect()
    }

    /// What choosing a range of rows selects. A group counts only through its members, as far as
    /// those are among the rows.
    pub fn selection_of_rows(&self, board: &Board, range: RangeInclusive<usize>) -> Vec<Id> {
        let rows = self.rows.get(range).unwrap_or_default();
        let has_members =
            |index: usize| rows.get(index + 1).is_some_and(|it| it.depth > rows[index].depth);
        (0..rows.len())
            .filter(|index| !has_members(*index))
            .flat_map(|index| self.selection(board, &rows[index].item))
            .collect()
    }
}
