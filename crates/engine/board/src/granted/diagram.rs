//! Which diagram a client means by an id, and where it may draw one.

use std::collections::BTreeMap;

use inkgate_diagram::{Addition, Diagram, DiagramId, FreePlace, Present, Stamp};
use inkgate_document::{Change, Object, Placed};
use inkgate_render::{Fonts, ink_bounds};
use kurbo::Rect;
use rustc_hash::FxHashSet;

use super::{GrantedBoard, GrantedPage};
use crate::authors::Author;

/// The stamp of a diagram that the caller may draw.
#[derive(Clone, Copy)]
pub struct GrantedStamp(pub(super) Stamp);

impl From<GrantedStamp> for Stamp {
    fn from(GrantedStamp(stamp): GrantedStamp) -> Self {
        stamp
    }
}

impl GrantedBoard<'_> {
    /// The stamp of a new diagram.
    pub fn new_diagram(self, id: &str) -> GrantedStamp {
        GrantedStamp(DiagramId::new(id, std::iter::empty()).stamp(self.salt()))
    }
}

impl<'a> GrantedPage<'a> {
    /// The id and the present Mermaid of each diagram that the grant shows whole.
    pub fn diagrams(self) -> impl Iterator<Item = (String, String)> {
        self.whole_diagrams().filter_map(|it| it.to_mermaid().map(|mermaid| (it.id, mermaid)))
    }

    /// Prepares `diagram` to take the place of the one with this stamp, and returns the objects that
    /// it names beside its own.
    pub fn prepare_update(
        self,
        GrantedStamp(stamp): GrantedStamp,
        diagram: &mut Diagram,
    ) -> Vec<Addition> {
        let present = Present::all(self.visible()).into_iter().find(|it| it.stamp == stamp);
        present.map(|present| diagram.succeed(&present)).unwrap_or_default()
    }

    /// A hidden object counts as a deleted one, or its absence would tell that it is there.
    pub(super) fn whole_diagrams(self) -> impl Iterator<Item = Present<'a>> {
        let GrantedBoard { board, scope, .. } = self.view;
        let is_outside = |object: &&Object| {
            let is_shown = || board.project.get(&object.id).is_some_and(|it| scope.shows(it));
            object.drawn.is_some() && object.visible && !is_shown()
        };
        let outside = Present::all(self.page.objects().map(AsRef::as_ref).filter(is_outside));
        let partial: FxHashSet<_> = outside.into_iter().map(|it| it.stamp).collect();
        Present::all(self.visible()).into_iter().filter(move |it| !partial.contains(&it.stamp))
    }

    pub(super) fn visible(self) -> impl Iterator<Item = &'a Object> {
        self.shown().filter(|object| object.visible)
    }

    /// Where the objects would be that the client's waiting proposals create here.
    pub fn proposed_bounds(self, fonts: &Fonts) -> Vec<Rect> {
        let GrantedBoard { board, grant, .. } = self.view;
        let changes = board.metadata.reviews.edits_of(&grant.id).flat_map(|edit| edit.changes());
        let created =
            changes.filter_map(Change::placed).filter(|Placed { page, object, .. }| {
                page == self.id() && object.visible && board.project.get(&object.id).is_none()
            });
        created.map(|placed| ink_bounds(&placed.object, fonts)).collect()
    }

    /// The diagram with this id that the client may update: one that it drew, or else one whose
    /// objects it may all edit, locks aside. Of several it is the newest.
    pub fn diagram(self, id: &str) -> Option<GrantedStamp> {
        let GrantedBoard { board, grant, scope, .. } = self.view;
        let clients = board.metadata.earlier_clients.iter().chain([&grant.client]);
        let id = DiagramId::new(id, clients.map(|client| &*client.0));
        let mut diagrams = BTreeMap::<Stamp, Vec<&Placed>>::new();
        for object in self.page.objects() {
            if let Some(stamp) = id.stamp_of(object)
                && let Some(placed) = board.project.get(&object.id)
                && (object.visible || scope.shows(placed))
            {
                diagrams.entry(stamp).or_default().push(placed);
            }
        }
        let record = board.metadata.authors.get(&Author::of(grant));
        let claims = diagrams.into_iter().filter_map(|(stamp, mut members)| {
            members.sort_unstable_by_key(|placed| placed.serial);
            // Whoever adds a node to a diagram has not drawn it. Its first object may be outside the
            // grant, if that was hidden or deleted at Allow.
            let first = members.first()?;
            let began =
                scope.drew(first) || record.is_some_and(|it| it.drawn.contains(first.serial));
            let drew = began && members.iter().any(|placed| scope.drew(placed));
            let age = members.iter().find(|placed| scope.shows(placed))?.serial;
            (drew || members.iter().all(|placed| scope.covers(placed)))
                .then_some((drew, age, stamp))
        });
        claims.max().map(|(.., stamp)| GrantedStamp(stamp))
    }

    /// Where nothing lay at Allow that the grant does not show. Only a grant to create has one.
    pub fn free_place(self) -> Option<FreePlace> {
        let scope = self.view.scope;
        let place = scope.free_places.get(self.id()).copied().unwrap_or_default();
        scope.permissions.create.then_some(place)
    }

    /// Whether it is a slide.
    pub fn is_slide(self) -> bool {
        self.page.settings().slide.is_some()
    }
}
