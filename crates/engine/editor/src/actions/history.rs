//! Undo and redo, and making sure that the person learns what they did.

use inkgate_board::{Board, Refusal};
use inkgate_document::{Applied, Change, Id, Invalidation, Object, Placed};
use kurbo::Rect;
use rustc_hash::FxHashSet;

use crate::{Editor, Tool};

type Travel = fn(&mut Board) -> Result<Option<Applied>, Refusal>;

impl Editor {
    /// Undoes or redoes, and selects what that brings back, so that the person sees it. What they
    /// cannot see they are told, in a sentence that starts with `command`.
    pub(super) fn travel(&mut self, board: &mut Board, step: Travel, command: &str) {
        let page = board.focus().page().clone();
        let applied = step(board).unwrap_or_else(|refusal| {
            self.note(Err(refusal));
            None
        });
        let invalidations = board.take_invalidations();
        self.apply_invalidations(board, &invalidations);
        let touched: FxHashSet<&Id> = (invalidations.iter())
            .filter_map(|it| if let Invalidation::Object(id) = it { Some(id) } else { None })
            .collect();
        let objects = touched.iter().filter_map(|id| self.context(board).get(id));
        let leaders = objects.filter(|object| !object.bindings().any(|to| touched.contains(to)));
        let shown: Vec<Id> = leaders.map(|object| object.id.clone()).collect();
        if self.tool == Tool::Select && !shown.is_empty() {
            self.select(board, shown);
        }
        if let Some(applied) = &applied {
            self.follow_history(board, &applied.edit);
        }
        let has_turned = page != *board.focus().page();
        let screen = Screen { board, visible: self.camera.visible(), has_turned };
        let unseen = applied.and_then(|applied| screen.unseen_change(&applied));
        self.notice = unseen.map(|words| format!("{command} {words}."));
    }
}

/// What the person has in view after an undo or redo.
struct Screen<'a> {
    board: &'a Board,
    visible: Rect,
    has_turned: bool,
}

impl Screen<'_> {
    /// A new name is always told. Anything else is told only if nothing of the edit shows.
    fn unseen_change(&self, applied: &Applied) -> Option<String> {
        let outline =
            applied.steps().find_map(|(before, after)| self.outline_change(before, after));
        outline.or_else(|| {
            let steps = applied.steps().filter(|(_, after)| !matches!(after, Change::Asset(..)));
            let mut unseen = steps.map(|(before, after)| self.unseen(before, after));
            let words = unseen.next()??;
            unseen.all(|other| other.is_some()).then(|| format!("changed {words}"))
        })
    }

    fn outline_change(&self, before: &Change, after: &Change) -> Option<String> {
        match (before, after) {
            (_, Change::Name(name)) => Some(format!("renamed the project to “{name}”")),
            (Change::PutPage(_, old_rank, old), Change::PutPage(_, rank, new)) => {
                let name = &new.name;
                let renamed = (old.name != *name).then(|| format!("renamed the page to “{name}”"));
                renamed.or_else(|| (old_rank != rank).then(|| format!("moved the slide “{name}”")))
            }
            (Change::PutPage(.., old), Change::RemovePage(_)) if !self.has_turned => {
                Some(format!("removed the slide “{}”", old.name))
            }
            _ => None,
        }
    }

    /// What a change did, unless it shows.
    fn unseen(&self, before: &Change, after: &Change) -> Option<&'static str> {
        match (before.placed(), after.placed(), after) {
            (None, None, Change::Cells(page, patch)) => {
                let is_here = page == self.board.focus().page();
                let shows = patch.bounds().is_some_and(|it| it.frame().overlaps(self.visible));
                (!(is_here && shows)).then_some("cells outside the view")
            }
            (None, None, _) => None,
            (Some(old), Some(new), _) if let Some(words) = undrawn_change(old, new) => Some(words),
            (old, new, _) => {
                let mut drawn =
                    old.into_iter().chain(new).filter(|it| it.object.visible).peekable();
                match drawn.peek() {
                    None => Some("a hidden object"),
                    Some(_) => {
                        (!drawn.any(|it| self.shows(it))).then_some("something outside the view")
                    }
                }
            }
        }
    }

    /// A mark is not stored where it is shown, so it is taken to be in view.
    fn shows(&self, Placed { page, object, .. }: &Placed) -> bool {
        let is_mark = |id| {
            self.board.project().get(id).is_some_and(|it| it.object.element_anchor().is_some())
        };
        page == self.board.focus().page()
            && (object.element_anchor().is_some()
                || object.bindings().any(is_mark)
                || object.bounds(self.board.fonts()).overlaps(self.visible))
    }
}

/// What differs between two states of an object that are painted alike.
fn undrawn_change(before: &Placed, after: &Placed) -> Option<&'static str> {
    let (old, new) = (&*before.object, &*after.object);
    let Object {
        geometry,
        visible,
        opacity,
        transform,
        style,
        id: _,
        drawn: _,
        label,
        locked,
        groups,
        anchor,
    } = new;
    let looks = (&old.geometry, &old.visible, &old.opacity, &old.transform, &old.style);
    if before.rank != after.rank || looks != (geometry, visible, opacity, transform, style) {
        return None;
    }
    let differences = [
        (old.locked != *locked, "an object's lock"),
        (old.groups != *groups, "an object's group"),
        (old.label != *label, "an object's label"),
        (old.anchor != *anchor, "what a mark is anchored to"),
    ];
    let found = differences.into_iter().find_map(|(differs, words)| differs.then_some(words));
    Some(found.unwrap_or("nothing that is drawn"))
}
