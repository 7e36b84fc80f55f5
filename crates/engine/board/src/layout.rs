//! What only the person's screen has: marks that are out of the way, and notes that keep off each other.
//!
//! It depends on replies, on other notes and on all of the page, so no grant reads through it.

use std::mem;

use inkgate_anchor::Target;
use inkgate_document::{
    Card, Change, Edit, Id, Invalidation, Object, Placed, Presence, ProjectView,
};
use inkgate_protocol::notes::PageDialog;
use kurbo::Rect;
use rustc_hash::FxHashMap;

use crate::Board;

/// How far around its usual place a card looks for a free one.
const SEARCH_RADIUS: f64 = 240.0;
/// The search takes time by the square of this.
const MOST_OBSTACLES: usize = 16;

type Objects = FxHashMap<Id, Placed>;

#[derive(Default)]
pub(crate) struct Layout {
    dialogs: Vec<PageDialog>,
    /// What differs from [`Board::followed`].
    adjusted: Objects,
    /// Those and the overlay's objects, unless nothing is adjusted.
    shown: Objects,
}

impl Board {
    /// The project as the person sees it, with each anchored mark at its element.
    pub fn view(&self) -> ProjectView<'_> {
        match self.layout.adjusted.is_empty() {
            true => self.followed(),
            false => ProjectView::new(&self.project, &self.layout.shown),
        }
    }

    /// Takes in which of the page's dialogs and menus are open.
    pub fn make_way_for(&mut self, dialogs: Vec<PageDialog>) {
        self.layout.dialogs = dialogs;
        self.lay_out();
    }

    /// Whether the layout may change with an object that has just changed.
    pub(crate) fn layout_depends_on(&self, id: &Id) -> bool {
        let is_mark = |it: &Object| it.anchor.is_some() || it.geometry.as_marker().is_some();
        !self.layout.adjusted.is_empty()
            || self.project.get(id).is_some_and(|it| is_mark(&it.object))
    }

    pub(crate) fn lay_out(&mut self) {
        let mut adjusted = self.hidden_marks();
        self.move_cards(&mut adjusted);
        let overlay = self.followed().replacements().filter(|_| !adjusted.is_empty());
        self.layout.shown = overlay.chain(adjusted.values()).cloned().map(keyed).collect();
        let old = mem::replace(&mut self.layout.adjusted, adjusted);
        let now = &self.layout.adjusted;
        let differing = old.keys().chain(now.keys()).filter(|id| old.get(*id) != now.get(*id));
        self.invalidations.extend(differing.cloned().map(Invalidation::Object));
    }

    /// An edit of [the view](Board::view) as an edit of [`Board::followed`].
    pub(crate) fn without_layout(&self, edit: Edit) -> Edit {
        if self.layout.adjusted.is_empty() {
            return edit;
        }
        let restore = |object: &mut Object| {
            let followed = self.followed().get(&object.id).map(|it| it.object.presence());
            if object.presence() == Presence::Hidden {
                set_presence(object, followed.unwrap_or_default());
            }
            set_obstacles(object, None);
        };
        edit.rewritten(|change| {
            let restored = change.placed().map(|placed| Change::Put(altered(placed, restore)));
            restored.or_else(|| Some(change.clone()))
        })
    }

    /// The drawings of resolved notes, and the marks whose place a dialog covers.
    fn hidden_marks(&self) -> Objects {
        let (view, page) = (self.followed(), self.project.first_page());
        let markers = page.markers().filter_map(|it| it.geometry.as_marker());
        let resolved = markers.filter(|it| it.resolved).flat_map(|it| &it.drawing);
        let is_covered = |mark: &&Object| {
            let spot = || Target::of(mark, self.fonts()).spot;
            mark.is_present() && self.dialogs_over(mark).any(|area| area.contains(spot()))
        };
        let marks = (!self.layout.dialogs.is_empty()).then(|| view.anchored(page));
        let covered = marks.into_iter().flatten().filter(is_covered).map(|it| &it.id);
        let hidden = resolved.chain(covered).filter_map(|id| view.get(id));
        hidden.map(|it| keyed(altered(it, |mark| set_presence(mark, Presence::Hidden)))).collect()
    }

    /// The boxes of the dialogs that are in front of a mark's element, or of the bare background.
    fn dialogs_over(&self, mark: &Object) -> impl Iterator<Item = Rect> {
        let dialogs = self.layout.dialogs.iter();
        let node = (dialogs.len() > 0).then(|| self.node_of(mark)).flatten();
        let is_on_background = mark.element_anchor().is_none();
        dialogs
            .filter(move |it| node.map_or(is_on_background, |node| it.behind.contains(&node)))
            .map(|it| it.area.rect())
    }

    /// Moves each card that would cover a disc, an earlier card or a dialog.
    fn move_cards(&self, adjusted: &mut Objects) {
        let (view, fonts) = (self.followed(), self.fonts());
        let has_room = |it: &Object| it.geometry.as_marker().is_some_and(|it| it.room.is_some());
        let markers: Vec<_> = (view.markers(self.project.first_page()))
            .filter(|it| it.visible && it.is_present() && has_room(it))
            .filter(|it| !adjusted.contains_key(&it.id))
            .collect();
        let mut taken: Vec<_> = markers.iter().map(|it| (*it, it.bounds(fonts))).collect();
        for marker in markers {
            let card = |it: &Object| it.card(fonts).map(|card| card.frame);
            let field = || Some(marker.text_slot(fonts)?.frame.inset(Card::PADDING));
            let Some(usual) = card(marker).or_else(field) else { continue };
            // A card must not jump as it scrolls past one that stays in the window.
            let others = taken.iter().filter(|(other, area)| {
                area.overlaps(usual.inset(SEARCH_RADIUS))
                    && other.presence() == marker.presence()
                    && other.id != marker.id
            });
            let mut near: Vec<_> = others.map(|it| it.1).collect();
            near.sort_by_key(|area| area.center().distance_squared(usual.center()) as u64);
            near.truncate(MOST_OBSTACLES);
            near.extend(self.dialogs_over(marker));
            let is_in_the_way = near.iter().any(|area| area.overlaps(usual));
            let moved = view
                .get(&marker.id)
                .filter(|_| is_in_the_way)
                .map(|placed| altered(placed, |marker| set_obstacles(marker, Some(&near))));
            let shown = moved.as_ref().map_or(marker, |it| &it.object);
            taken.extend(card(shown).map(|frame| (marker, frame)));
            adjusted.extend(moved.map(keyed));
        }
    }
}

fn keyed(placed: Placed) -> (Id, Placed) {
    (placed.object.id.clone(), placed)
}

fn altered(placed: &Placed, change: impl FnOnce(&mut Object)) -> Placed {
    let mut object = Object::clone(&placed.object);
    change(&mut object);
    Placed { object: object.into(), ..placed.clone() }
}

fn set_presence(mark: &mut Object, presence: Presence) {
    if let Some(hold) = mark.anchor.as_mut().and_then(|anchor| anchor.hold.as_mut()) {
        hold.presence = presence;
    }
}

fn set_obstacles(object: &mut Object, obstacles: Option<&[Rect]>) {
    if let Some(marker) = object.geometry.as_marker_mut() {
        marker.obstacles = obstacles.map(Into::into);
    }
}
