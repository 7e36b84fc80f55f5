//! Tying the person's marks to a web page's elements, and following those.

use inkgate_anchor::{Element, Target, Tracker};
use inkgate_document::{Applied, Id, Object, Presence};

use crate::{Board, Refusal};

/// Marks that the person has just drawn or moved, and what they point at.
#[derive(Debug)]
pub struct Placement {
    /// Where to look for their element.
    pub target: Target,
    ids: Vec<Id>,
}

impl Board {
    /// Rises with each change to the project, whether it is an edit or not.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Takes each anchored mark to its element. That is no edit: it is not stored, not undone and
    /// not counted for any client.
    pub fn follow_elements(&mut self, tracker: &Tracker) {
        let mut draft = self.draft();
        let followed = self.page().anchored().filter_map(|it| tracker.follow(it, self.fonts()));
        followed.for_each(|object| draft.replace(object));
        let edit = draft.finish();
        if !edit.is_empty() {
            // Only an element beyond the limit of coordinates is refused. Its marks stay behind.
            self.apply(edit).ok();
        }
    }

    /// What the person has drawn or moved since the last call.
    pub fn take_placement(&mut self) -> Option<Placement> {
        let ids = std::mem::take(&mut self.placed);
        let objects = ids.iter().filter_map(|id| self.project.get(id)).map(|it| &*it.object);
        let target = Target::of_all(objects, self.fonts())?;
        Some(Placement { target, ids })
    }

    /// Ties marks to the element that they mean, of those that were under them. It is stored, and
    /// is a part of the undo step that placed them.
    pub fn pin(&mut self, Placement { target, ids }: &Placement, under: &[Element]) {
        let anchor = target.choose(under).map(|element| Box::new(element.anchor(target.spot)));
        let mut draft = self.draft();
        for id in ids {
            draft.update(id, |object| object.anchor.clone_from(&anchor));
        }
        let edit = draft.finish();
        // A mark that cannot be tied stays where it was drawn.
        self.commit_unlisted(edit).ok();
    }

    /// The visible marks whose elements are not on the page.
    pub fn lost_marks(&self) -> impl Iterator<Item = &Object> {
        self.page()
            .anchored()
            .filter(|object| object.visible && object.presence() == Presence::Lost)
    }

    /// Unties the lost marks, which then show where their elements were last seen.
    pub fn release_lost_marks(&mut self) -> Result<(), Refusal> {
        let mut draft = self.draft();
        self.lost_marks().for_each(|it| draft.update(&it.id, |object| object.anchor = None));
        let edit = draft.finish();
        self.commit(edit)
    }

    pub(crate) fn note_placement(&mut self, applied: &Applied) {
        let fonts = &*self.fonts;
        let placed = applied.steps().filter_map(|(before, after)| {
            let now = &after.placed()?.object;
            let is_placed = before.placed().map(|it| &it.object).is_none_or(|was| {
                was.text() == now.text() && was.bounds(fonts) != now.bounds(fonts)
            });
            // A bound connector goes where its shapes go.
            (is_placed && now.bindings().next().is_none()).then(|| now.id.clone())
        });
        let placed: Vec<_> = placed.collect();
        if !placed.is_empty() {
            self.placed = placed;
        }
    }
}
