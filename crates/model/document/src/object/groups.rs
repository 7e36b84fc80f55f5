//! The groups that an object is in.

use std::borrow::Borrow;
use std::ops::{Deref, Range};

use schemars::JsonSchema;
use serde::Serialize;

use crate::FaultKind::{Invalid, TooLarge};
use crate::{Faults, Id, limits};

/// A path of groups, from the outermost to the innermost.
///
/// A group is nothing but the objects whose paths begin with its own. So any objects form a tree,
/// whichever of them an edit, an undo or a grant takes in, and no object tells of another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Groups(Vec<Id>);

/// [`Groups`] in JSON. A reader that knows only `groupId` still sees what moves together.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct GroupFields<'a> {
    /// Objects with the same one are selected and moved together.
    #[serde(skip_serializing_if = "Option::is_none")]
    group_id: Option<&'a Id>,
    /// The groups inside that one, from the outermost to the innermost.
    #[serde(default, skip_serializing_if = "<[Id]>::is_empty")]
    subgroups: &'a [Id],
}

impl Groups {
    /// The path of each group, from the outermost to the innermost.
    pub fn paths(&self) -> impl DoubleEndedIterator<Item = &[Id]> + Clone {
        (0..self.len()).map(|last| &self[..=last])
    }

    /// How many groups this path and `other` both lead through.
    pub fn shared_depth(&self, other: &[Id]) -> usize {
        self.iter().zip(other).take_while(|(one, other)| one == other).count()
    }

    /// The path of a group inside the innermost one.
    #[must_use]
    pub fn with_inner(&self, inner: Id) -> Self {
        self.iter().cloned().chain([inner]).collect()
    }

    /// This path with the groups at `levels` replaced.
    #[must_use]
    pub fn spliced(&self, levels: Range<usize>, with: &[Id]) -> Self {
        self[..levels.start].iter().chain(with).chain(&self[levels.end..]).cloned().collect()
    }

    /// This path with the change that took `from` to `to`, unless it differs from `from` at the same
    /// levels.
    pub(crate) fn with_change(&self, from: &Self, to: &Self) -> Option<Self> {
        if self == from {
            return Some(to.clone());
        }
        let mut changes = [from.difference(self), from.difference(to)];
        changes.sort_by_key(|(levels, _)| (levels.start, levels.end));
        let [(outer, outer_ids), (inner, inner_ids)] = changes;
        (outer.end <= inner.start && outer != inner)
            .then(|| from.spliced(inner, inner_ids).spliced(outer, outer_ids))
    }

    /// The levels of this path that `other` replaces, and what with.
    fn difference<'a>(&self, other: &'a Self) -> (Range<usize>, &'a [Id]) {
        let start = self.shared_depth(other);
        let ends = self[start..].iter().rev().zip(other[start..].iter().rev());
        let kept = ends.take_while(|(one, other)| one == other).count();
        (start..self.len() - kept, &other[start..other.len() - kept])
    }

    pub(super) fn fields(&self) -> GroupFields<'_> {
        GroupFields { group_id: self.first(), subgroups: self.get(1..).unwrap_or_default() }
    }

    pub(super) fn read(group_id: Option<Id>, subgroups: Vec<Id>, faults: &mut Faults) -> Self {
        if group_id.is_none() && !subgroups.is_empty() {
            faults.add(Invalid, "/subgroups", "needs a groupId: the group that they are inside");
        }
        Self(group_id.into_iter().chain(subgroups).collect())
    }

    pub(super) fn check(&self, faults: &mut Faults) {
        let Some((outermost, inner)) = self.split_first() else { return };
        faults.id("/groupId", outermost.as_str());
        if self.len() > limits::GROUP_DEPTH {
            let message = format_args!("groups nest at most {} deep", limits::GROUP_DEPTH);
            return faults.add(TooLarge, "/subgroups", message);
        }
        for (index, group) in inner.iter().enumerate() {
            faults.within(format_args!("/subgroups/{index}"), |it| it.id("", group.as_str()));
        }
    }
}

/// Groups deeper than [`limits::GROUP_DEPTH`] are left out, so their members join the one around.
impl FromIterator<Id> for Groups {
    fn from_iter<Ids: IntoIterator<Item = Id>>(ids: Ids) -> Self {
        Self(ids.into_iter().take(limits::GROUP_DEPTH).collect())
    }
}

impl From<&[Id]> for Groups {
    fn from(path: &[Id]) -> Self {
        path.iter().cloned().collect()
    }
}

impl Deref for Groups {
    type Target = [Id];

    fn deref(&self) -> &[Id] {
        &self.0
    }
}

impl Borrow<[Id]> for Groups {
    fn borrow(&self) -> &[Id] {
        self
    }
}
