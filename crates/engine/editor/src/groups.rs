//! How the selection stands to the page's groups.
//!
//! The person is inside each group of which only a part is selected. Since that follows from the
//! selection alone, no edit, undo or client can leave it out of date.

use inkgate_board::Board;
use inkgate_document::{Groups, Id, Object};
use rustc_hash::FxHashSet;

use crate::Editor;
use crate::context::{EditorContext, is_pickable};
use crate::frame::Frame;

/// The groups that the person is inside.
#[derive(Default)]
pub(crate) struct OpenGroups {
    paths: FxHashSet<Groups>,
    /// The innermost one that has all of the selection, and the frame around it.
    entered: Groups,
    frame: Option<Frame>,
    /// How many groups have all of the selection, open or not.
    common_depth: usize,
}

/// What is selected and arranged as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unit<'a> {
    Group(&'a [Id]),
    Object(&'a Id),
}

impl<'a> Unit<'a> {
    /// What `object` is part of, seen from inside `depth` of its groups.
    pub(crate) fn at(depth: usize, object: &'a Object) -> Self {
        object.groups.get(..=depth).map_or(Self::Object(&object.id), Self::Group)
    }
}

/// How many groups all of `objects` are in together.
pub(crate) fn common_depth<'a>(objects: impl IntoIterator<Item = &'a Object>) -> usize {
    let mut paths = objects.into_iter().map(|object| &object.groups);
    paths.next().map_or(0, |first| {
        paths.fold(first.len(), |depth, other| depth.min(first.shared_depth(other)))
    })
}

impl Editor {
    /// Whether the selection is a part of a group.
    pub fn is_inside_group(&self, board: &Board) -> bool {
        !self.context(board).entered().is_empty()
    }

    /// Whether the selection is one whole group.
    pub fn is_group_selected(&self, board: &Board) -> bool {
        let context = self.context(board);
        context.selection().len() > 1
            && context.open_groups().common_depth > context.entered().len()
    }
}

impl<'a> EditorContext<'a> {
    fn open_groups(self) -> &'a OpenGroups {
        self.editor.open_groups.get_or_init(|| {
            let touched: FxHashSet<_> = self.selected().flat_map(|it| it.groups.paths()).collect();
            let Some(first) = self.selected().next().filter(|_| !touched.is_empty()) else {
                return OpenGroups::default();
            };
            let others = (self.board.objects()).filter(|it| {
                !it.groups.is_empty() && is_pickable(it) && !self.selection().contains(&it.id)
            });
            let open =
                others.flat_map(|it| it.groups.paths().take_while(|it| touched.contains(it)));
            let open: FxHashSet<_> = open.collect();
            let common_depth = common_depth(self.selected());
            let around = first.groups.paths().take(common_depth);
            let entered = around.take_while(|path| open.contains(path)).last();
            OpenGroups {
                common_depth,
                frame: entered.and_then(|path| Frame::around(self.members(path), self.fonts())),
                entered: entered.unwrap_or_default().into(),
                paths: open.into_iter().map(Groups::from).collect(),
            }
        })
    }

    /// The path of the group that the selection is a part of. It is empty if there is none.
    pub(crate) fn entered(self) -> &'a Groups {
        &self.open_groups().entered
    }

    pub(crate) fn entered_frame(self) -> Option<Frame> {
        self.open_groups().frame
    }

    /// How many of an object's groups the person is inside.
    pub(crate) fn open_depth(self, object: &Object) -> usize {
        object.groups.paths().take_while(|path| self.open_groups().paths.contains(*path)).count()
    }

    /// An object's outermost group that the person is not inside, or else the object.
    pub(crate) fn unit(self, object: &'a Object) -> Unit<'a> {
        Unit::at(self.open_depth(object), object)
    }

    /// What can be picked in a group, from the back to the front.
    pub(crate) fn members(self, path: &[Id]) -> impl Iterator<Item = &'a Object> + Clone {
        self.board.objects().filter(move |it| it.groups.starts_with(path) && is_pickable(it))
    }

    /// The ids of `objects`, and of all that can be picked in their [units](Self::unit).
    pub(crate) fn with_groups(self, objects: impl IntoIterator<Item = &'a Object>) -> Vec<Id> {
        let (mut ids, mut groups) = (Vec::new(), FxHashSet::default());
        for object in objects {
            match self.unit(object) {
                Unit::Group(path) if is_pickable(object) => drop(groups.insert(path)),
                _ => ids.push(object.id.clone()),
            }
        }
        if !groups.is_empty() {
            let is_member = |it: &Object| it.groups.paths().any(|path| groups.contains(path));
            let members = self.board.objects().filter(|it| is_pickable(it) && is_member(it));
            ids.extend(members.map(|object| object.id.clone()));
        }
        ids
    }

    /// The part of the selected group that has `member`.
    pub(crate) fn part_with(self, member: &'a Object) -> Vec<Id> {
        match Unit::at(self.open_groups().common_depth, member) {
            Unit::Group(path) => self.members(path).map(|object| object.id.clone()).collect(),
            Unit::Object(id) => vec![id.clone()],
        }
    }
}
