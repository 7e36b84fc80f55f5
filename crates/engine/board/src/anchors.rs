//! Tying the person's marks to a web page's elements, and following those.

use std::borrow::Cow;

use inkgate_anchor::{Cover, Element, Target, Tracker, WebPage, is_on_its_edge, stays_with_words};
use inkgate_document::{Anchor, Applied, Change, Edit, Geometry, Id, Object, Placed, Presence};
use kurbo::{Point, Rect};

use crate::{Board, Refusal};

/// By what share the box of the same words may differ on another computer.
const SIZE_TOLERANCE: f64 = 0.15;
/// How far from circled or underlined words a marker is still on them.
const ON_WORDS: f64 = 10.0;

/// Marks that the person has just drawn or moved, and what they point at.
#[derive(Debug)]
pub struct Placement {
    /// Where to look for their element.
    pub target: Target,
    /// The part of the document that is in the window, if that is known.
    pub window: Option<Rect>,
    /// Where to look for words, if it is one mark that may be meant for some.
    pub cover: Option<Cover>,
    ids: Vec<Id>,
}

impl Board {
    /// Rises with each change to the stored project.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Shows each anchored mark at its element. The stored project stays as it is, so this also
    /// works on a read-only board, and while an edit is staged.
    pub fn follow_elements(&mut self, tracker: &Tracker) {
        self.invalidations.extend(self.overlay.follow(tracker, &self.project, &*self.fonts));
        self.lay_out();
    }

    /// The same board, to read from another page of its site. None of its marks is on that.
    #[must_use]
    pub fn into_elsewhere(mut self) -> Self {
        let mut draft = self.stored_draft();
        for object in self.page().objects() {
            draft.update(&object.id, |object| {
                let anchor = object.anchor.get_or_insert_default();
                anchor.hold = anchor.hold.take().or(WebPage::background().hold);
                if let Some(hold) = &mut anchor.hold {
                    hold.is_elsewhere = true;
                }
            });
        }
        let edit = draft.finish();
        self.project.replay(edit, |_| ());
        self.lay_out();
        self
    }

    /// What an edit of the stored project would do to [what the person sees](Board::view).
    pub fn to_shown<'e>(&self, edit: &'e Edit) -> Cow<'e, Edit> {
        self.overlay.to_shown(edit, &self.project, self.fonts())
    }

    /// The edit of the stored project that an edit of [what the person sees](Board::view) comes to.
    pub(crate) fn to_stored(&self, edit: Edit) -> Edit {
        self.overlay.to_stored(self.without_layout(edit), &self.project, self.fonts())
    }

    /// An undo or redo, with its connectors led to where their marks are stored now. Tying a mark
    /// anew is no undo step, and may have changed that place since.
    pub(crate) fn with_connectors_renewed(&self, edit: Edit) -> Edit {
        let restored = edit.changes().iter().filter_map(Change::placed);
        let has_marks =
            self.project.anchored().chain(restored).any(|it| it.object.anchor.is_some());
        if self.project.is_slides() || !has_marks {
            return edit;
        }
        let mut draft = self.stored_draft();
        draft.include(&edit);
        draft.finish()
    }

    /// What the person has drawn or moved since the last call.
    pub fn take_placement(&mut self) -> Option<Placement> {
        let ids = std::mem::take(&mut self.placed);
        let objects = ids.iter().filter_map(|id| self.view().get(id)).map(|it| &*it.object);
        let objects: Vec<_> = objects.collect();
        let cover = match objects[..] {
            [only] if is_on_its_edge(only) || stays_with_words(only, self.fonts()) => return None,
            [only] if only.geometry.as_marker().is_some() => {
                self.cover_at(Target::of(only, self.fonts()).spot)
            }
            [only] => Cover::of(only, self.fonts()),
            _ => None,
        };
        let target = Target::of_all(objects, self.fonts())?;
        Some(Placement { target, window: None, cover, ids })
    }

    /// That of the frontmost mark which circles, underlines or highlights the words at `spot`.
    fn cover_at(&self, spot: Point) -> Option<Cover> {
        let is_there = |mark: &Object| match &mark.geometry {
            Geometry::Highlight(highlight) => highlight.boxes().any(|line| line.contains(spot)),
            _ => mark.hold().is_some_and(|it| it.grip.rect().inset(ON_WORDS).contains(spot)),
        };
        self.objects()
            .rev()
            .filter(|it| it.passage().is_some() && it.visible && it.is_present() && is_there(it))
            .find_map(|it| Cover::of(it, self.fonts()))
    }

    /// Ties marks to the element that they mean, of those that were under them. It is stored, and
    /// is undone with the step that placed them. A marker alone moves out of its element's way.
    pub fn pin(&mut self, Placement { target, window, ids, .. }: &Placement, under: &[Element]) {
        let (element, mut spot) = (target.choose(under), target.spot);
        let earlier = self.ties_of(ids);
        let mut draft = self.draft();
        if let (Some(element), [id]) = (element, &ids[..]) {
            draft.update(id, |object| {
                let Some(marker) = object.geometry.as_marker_mut() else { return };
                let (tip, side) = element.pin(spot, *window, &self.discs_except(id));
                (marker.x, marker.y) = (tip + side.offset()).into();
                (marker.side, spot) = (Some(side), tip);
            });
        }
        for id in ids {
            draft.update(id, |object| {
                match element {
                    Some(element) => element.tie_drawn(object, spot, self.fonts()),
                    None => object.anchor = self.web_page().map(|_| WebPage::background().into()),
                }
                object.anchor = object.anchor.take().map(|it| self.stamped(*it, spot).into());
            });
        }
        let edit = self.to_stored(draft.finish());
        // A mark that cannot be tied stays where it was drawn.
        self.commit_unlisted(edit).ok();
        self.renew_evidence(&earlier);
    }

    fn discs_except(&self, id: &Id) -> Vec<Rect> {
        let markers = self.view().markers(self.page());
        let others = markers.filter(|it| it.id != *id && it.visible && it.is_present());
        others.map(|it| it.bounds(self.fonts())).collect()
    }

    /// The [node](inkgate_anchor::Candidate::node) that a mark follows, while that is on the page.
    pub fn node_of(&self, object: &Object) -> Option<u32> {
        self.overlay.node_of(object)
    }

    /// The web page under the board, if there is one.
    pub fn web_page(&self) -> Option<&WebPage> {
        self.overlay.web_page().map(AsRef::as_ref)
    }

    /// The anchor that keeps an object on no element to the web page that it is made on.
    pub(crate) fn background_anchor(&self, object: &Object) -> Option<Box<Anchor>> {
        self.web_page().filter(|_| !self.project.is_slides())?;
        Some(self.stamped(WebPage::background(), object.bounds(self.fonts()).center()).into())
    }

    /// Gives that anchor to the bound connectors that an edit creates, which are never placed.
    pub(crate) fn with_connectors_stamped(&self, edit: Edit) -> Edit {
        let lacks_page = |Placed { object, .. }: &&Placed| {
            object.bindings().next().is_some()
                && object.anchor.is_none()
                && self.project.get(&object.id).is_none()
        };
        let first = edit.changes().iter().filter_map(Change::placed).find(lacks_page);
        let Some(anchor) = first.and_then(|it| self.background_anchor(&it.object)) else {
            return edit;
        };
        edit.rewritten(|change| {
            let stamped = change.placed().filter(lacks_page).map(|placed| {
                let object =
                    Object { anchor: Some(anchor.clone()), ..Object::clone(&placed.object) };
                Change::Put(Placed { object: object.into(), ..placed.clone() })
            });
            stamped.or_else(|| Some(change.clone()))
        })
    }

    /// The marks that came in a file without the page's words, each with its element's position.
    pub fn marks_with_positions(&self) -> Vec<(Id, String)> {
        let loose = self.page().anchored().filter(|it| it.hold().is_none());
        loose
            .filter_map(|it| Some((it.id.clone(), it.element_anchor()?.selector.clone())))
            .collect()
    }

    /// Ties each of those to the element at its position, if that has the same role and size.
    pub fn tie_by_position(&mut self, found: &[(Id, Element)]) {
        let is_near = |was: f64, now: f64| (was - now).abs() <= SIZE_TOLERANCE * was;
        let mut draft = self.draft();
        for (id, element) in found {
            draft.update(id, |object| {
                let loose = object.anchor.as_ref().filter(|it| it.hold.is_none());
                let was = loose.filter(|it| it.role == element.role).and_then(|it| it.frame);
                let now = element.grip;
                if let Some(was) = was
                    && is_near(was.width, now.width)
                    && is_near(was.height, now.height)
                {
                    object.translate(now.rect().center() - was.rect().center());
                    let spot = Target::of(object, self.fonts()).spot;
                    object.anchor = Some(self.stamped(element.anchor(spot), spot).into());
                }
            });
        }
        let edit = self.to_stored(draft.finish());
        // A mark that cannot be tied stays where the file has it.
        self.commit_unlisted(edit).ok();
    }

    /// The visible marks of this web page whose elements are not on it.
    pub fn lost_marks(&self) -> impl Iterator<Item = &Object> {
        self.view()
            .anchored(self.page())
            .filter(|object| object.visible && object.presence() == Presence::Lost)
            .filter(|object| !object.is_elsewhere())
    }

    /// Unties a mark, which then shows where its element was last seen.
    pub fn untie(&mut self, id: &Id) -> Result<(), Refusal> {
        let mut draft = self.draft();
        draft.update(id, |object| {
            // It still belongs to its page.
            let page = object.hold().and_then(|hold| hold.page.clone());
            object.anchor = page.map(|page| {
                let mut anchor = WebPage::background();
                anchor.hold.iter_mut().for_each(|hold| hold.page = Some(page.clone()));
                anchor.into()
            });
        });
        let edit = draft.finish();
        self.commit(edit)
    }

    /// Takes a mark off its element, and places it anew so that it points at `spot`.
    pub fn place_again(&mut self, id: &Id, spot: Point) -> Result<(), Refusal> {
        let mut draft = self.draft();
        draft.update(id, |object| {
            object.anchor = None;
            object.translate(spot - Target::of(object, self.fonts()).spot);
            if let Some(marker) = object.geometry.as_marker_mut() {
                marker.evidence = None;
            }
        });
        let edit = draft.finish();
        self.commit(edit)?;
        self.placed = vec![id.clone()];
        Ok(())
    }

    pub(crate) fn note_placement(&mut self, applied: &Applied) {
        let fonts = &*self.fonts;
        let placed = applied.steps().filter_map(|(before, after)| {
            let now = &after.placed()?.object;
            let is_placed = before.placed().map(|it| &it.object).is_none_or(|was| {
                (was.text(), &was.anchor) == (now.text(), &now.anchor)
                    && was.bounds(fonts) != now.bounds(fonts)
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
