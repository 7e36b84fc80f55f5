//! Making groups, taking them apart, and going in and out of them.

use inkgate_board::Board;
use inkgate_document::{Draft, Groups, Id, Object, limits};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Editor;
use crate::context::EditorContext;
use crate::groups::{Unit, common_depth};

/// An object that goes elsewhere, with any groups that it has inside `depth`.
struct Regrouping<'a> {
    object: &'a Object,
    depth: usize,
    /// What takes the place of its groups down to that depth.
    parent: Groups,
}

impl Editor {
    pub(super) fn group(&mut self, board: &mut Board) {
        let is_too_deep = self.edit(board, |context, draft| {
            let members =
                if context.has_units(2) { context.in_selected_units() } else { Vec::new() };
            let (entered, parent) =
                (context.entered(), context.entered().with_inner(context.board.new_id()));
            let new_depth =
                |it: &Object| entered.len() + 1 + it.groups.len() - context.open_depth(it);
            if members.iter().any(|object| new_depth(object) > limits::GROUP_DEPTH) {
                return true;
            }
            context.gather(draft, &members);
            let moved = |object| Regrouping {
                object,
                depth: context.open_depth(object),
                parent: parent.clone(),
            };
            context.regroup(draft, members.into_iter().map(moved).collect());
            false
        });
        if is_too_deep == Some(true) {
            let limit = limits::GROUP_DEPTH;
            self.complaint = Some(format!("Nothing changed: groups nest at most {limit} deep."));
        }
    }

    /// Takes the selected groups apart. If there are none, the selection leaves its own group.
    pub(super) fn ungroup(&mut self, board: &mut Board) {
        self.edit(board, |context, draft| {
            let mut units = FxHashMap::<_, Vec<_>>::default();
            for object in context.in_selected_units() {
                units.entry(context.unit(object)).or_default().push(object);
            }
            let has_group = units.keys().any(|unit| matches!(unit, Unit::Group(_)));
            let mut moves = Vec::new();
            for (unit, members) in units {
                // A group of nothing but one other group cannot be told from that, so both go.
                let depth = common_depth(members.iter().copied());
                let parent = match unit {
                    Unit::Group(path) => path,
                    Unit::Object(_) if has_group => continue,
                    Unit::Object(_) => &members[0].groups[..],
                };
                let parent = Groups::from(&parent[..parent.len().saturating_sub(1)]);
                let moved = |object| Regrouping { object, depth, parent: parent.clone() };
                moves.extend(members.into_iter().map(moved));
            }
            context.regroup(draft, moves);
        });
    }

    /// Selects the part of the selected group that has `member`, or else its frontmost part.
    pub(crate) fn enter_group(&mut self, board: &mut Board, member: Option<&Id>) {
        let context = self.context(board);
        let member = member.map_or_else(|| context.stacked().pop(), |id| context.get(id));
        if let Some(part) = member.map(|member| context.part_with(member)) {
            self.select(board, part);
        }
    }

    /// Selects the group that the selection is a part of, or else nothing.
    pub(super) fn leave_group(&mut self, board: &mut Board) {
        let context = self.context(board);
        let path = Some(context.entered()).filter(|path| !path.is_empty());
        let members = path.into_iter().flat_map(|path| context.members(path));
        let ids: Vec<_> = members.map(|object| object.id.clone()).collect();
        self.select(board, ids);
    }
}

impl<'a> EditorContext<'a> {
    /// Whether the selection has so many things that move separately.
    pub(super) fn has_units(self, count: usize) -> bool {
        let mut seen = FxHashSet::default();
        self.editable().filter(|object| seen.insert(self.unit(object))).nth(count - 1).is_some()
    }

    /// From the back to the front, and with the hidden and locked members of groups, which would
    /// otherwise be left in a group of their own.
    fn in_selected_units(self) -> Vec<&'a Object> {
        let units: FxHashSet<_> = self.editable().map(|object| self.unit(object)).collect();
        self.board.objects().filter(|object| units.contains(&self.unit(object))).collect()
    }

    /// Brings `members` up to the frontmost of them, so that nothing lies between. A zone must not
    /// come to cover what it holds, so that goes along.
    fn gather(self, draft: &mut Draft<'_>, members: &[&Object]) {
        let moved = members.iter().copied().chain(self.contents());
        let moved: FxHashSet<_> = moved.map(|object| &object.id).collect();
        let stack: Vec<_> = self.board.objects().map(|object| &object.id).collect();
        let mut runs = stack.chunk_by(|one, next| moved.contains(one) == moved.contains(next));
        if let Some(front) = runs.rfind(|run| moved.contains(run[0])) {
            draft.stack_under(front[0], runs.flatten().copied().filter(|id| moved.contains(id)));
        }
    }

    /// A group that comes to stand beside one of the same name gets a new name.
    fn regroup(self, draft: &mut Draft<'_>, moves: Vec<Regrouping<'a>>) {
        let present: FxHashSet<_> = self.board.objects().flat_map(|it| it.groups.paths()).collect();
        let (mut new_paths, mut taken) = (FxHashMap::default(), FxHashSet::default());
        for Regrouping { object, depth, parent } in moves {
            let groups = match object.groups.get(..=depth) {
                Some(old) => {
                    let new = new_paths.entry(old).or_insert_with(|| {
                        let path = parent.with_inner(old[depth].clone());
                        let is_free = !present.contains(&*path) && taken.insert(path.clone());
                        if is_free { path } else { parent.with_inner(self.board.new_id()) }
                    });
                    object.groups.spliced(0..old.len(), new)
                }
                None => parent,
            };
            draft.update(&object.id, |object| object.groups = groups);
        }
    }
}
