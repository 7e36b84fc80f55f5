//! Where marks are now, kept apart from the stored project.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::mem;
use std::rc::Rc;

use inkgate_document::{
    Change, Draft, Edit, Geometry, Id, Invalidation, Measure, Object, Page, Placed, Presence,
    Project, ProjectView, Reflow,
};
use rustc_hash::FxHashMap;

use crate::passage::fit_back;
use crate::tracker::ElementStates;
use crate::{Tracker, Viewport, WebPage};

/// The marks that the page has moved, hidden or described anew, and the connectors bound to them.
///
/// It is derived from the stored project and from what a [`Tracker`] last saw, and is never stored.
/// Its cost follows the number of marks, whatever else the project holds.
#[derive(Debug, Default)]
pub struct Overlay {
    states: ElementStates,
    viewport: Option<Viewport>,
    objects: FxHashMap<Id, Placed>,
}

impl Overlay {
    /// `project`, with each mark at its element.
    pub fn view<'a>(&'a self, project: &'a Project) -> ProjectView<'a> {
        ProjectView::new(project, &self.objects)
    }

    /// The [node](crate::Candidate::node) that a mark follows, while that is on the page.
    pub fn node_of(&self, object: &Object) -> Option<u32> {
        self.states.node_of(object)
    }

    /// The page under the board, once that has described itself.
    pub fn web_page(&self) -> Option<&Rc<WebPage>> {
        self.states.page.as_ref()
    }

    /// Takes in what `tracker` has seen. Returns what now looks different.
    pub fn follow(
        &mut self,
        tracker: &Tracker,
        project: &Project,
        fonts: &dyn Measure,
    ) -> Vec<Invalidation> {
        self.states = tracker.states();
        self.viewport = tracker.viewport().filter(|_| !project.is_slides());
        self.derive(project, fonts)
    }

    /// Takes in what has changed in `project`. Returns what else now looks different.
    pub fn update(
        &mut self,
        invalidations: &[Invalidation],
        project: &Project,
        fonts: &dyn Measure,
    ) -> Vec<Invalidation> {
        let matters = |it: &Invalidation| match it {
            Invalidation::Object(id) => self.depends_on(id, project.get(id), project),
            _ => false,
        };
        let is_idle = self.states.is_empty() && self.viewport.is_none();
        if is_idle || !invalidations.iter().any(matters) {
            return Vec::new();
        }
        self.derive(project, fonts)
    }

    /// Converts an edit of [the view](Overlay::view) to the edit of `project` that shows the same.
    ///
    /// A mark that keeps its anchor is stored as far from its old place as the edit moved it. A mark
    /// that is new, or has another anchor or none, is stored where it is shown.
    pub fn to_stored(&self, edit: Edit, project: &Project, fonts: &dyn Measure) -> Edit {
        if !self.is_affected_by(&edit, project) {
            return edit;
        }
        let store = |edited: &Object| {
            let pair = self.objects.get(&edited.id).zip(project.get(&edited.id));
            let stored = match pair.filter(|(shown, _)| shown.object.anchor == edited.anchor) {
                Some((shown, stored)) => moved_back(edited, &shown.object, &stored.object),
                None => without_presence(edited),
            };
            without_room(stored.as_ref().unwrap_or(edited)).or(stored)
        };
        convert(&edit, self.view(project), project.into(), fonts, store)
    }

    /// Converts an edit of `project` to the edit that [the view](Overlay::view) would show of it.
    pub fn to_shown<'e>(
        &self,
        edit: &'e Edit,
        project: &Project,
        fonts: &dyn Measure,
    ) -> Cow<'e, Edit> {
        if self.states.is_empty() || !self.is_affected_by(edit, project) {
            return Cow::Borrowed(edit);
        }
        let follow = |object: &Object| self.states.follow(object, fonts);
        Cow::Owned(convert(edit, project.into(), self.view(project), fonts, follow))
    }

    fn derive(&mut self, project: &Project, fonts: &dyn Measure) -> Vec<Invalidation> {
        let mut draft = Draft::new(project, fonts);
        let followed = project.anchored().filter_map(|it| self.states.follow(&it.object, fonts));
        followed.for_each(|mark| draft.replace(mark));
        if let Some(viewport) = &self.viewport {
            for marker in project.pages().iter().flat_map(Page::markers) {
                draft.update(&marker.id, |marker| viewport.give_room(marker));
            }
        }
        let edit = draft.finish();
        let objects = edit.changes().iter().filter_map(Change::placed);
        let objects = objects.map(|placed| (placed.object.id.clone(), placed.clone())).collect();
        let old = mem::replace(&mut self.objects, objects);
        let gone = old.keys().filter(|id| !self.objects.contains_key(*id));
        let changed = self.objects.iter().filter(|(id, now)| old.get(*id) != Some(now));
        gone.chain(changed.map(|(id, _)| id)).cloned().map(Invalidation::Object).collect()
    }

    fn is_affected_by(&self, edit: &Edit, project: &Project) -> bool {
        let matters = |change: &Change| {
            change.object().is_some_and(|id| self.depends_on(id, change.placed(), project))
        };
        edit.changes().iter().any(matters)
    }

    /// Whether the overlay may change when the object `id` becomes `placed`.
    fn depends_on(&self, id: &Id, placed: Option<&Placed>, project: &Project) -> bool {
        let shapes = placed.into_iter().flat_map(|placed| placed.object.bindings());
        let is_mark = |it: &Object| it.anchor.is_some() || it.geometry.as_marker().is_some();
        placed.is_some_and(|placed| is_mark(&placed.object))
            || (!self.objects.is_empty()
                && (shapes.chain([id]).chain(project.connectors_of(id)))
                    .any(|id| self.objects.contains_key(id)))
    }
}

/// Makes an edit of `to` from an edit of `from`. `convert_mark` gives an anchored object as `to`
/// would have it, if that differs. Connectors go with the objects at their ends.
fn convert(
    edit: &Edit,
    from: ProjectView<'_>,
    to: ProjectView<'_>,
    fonts: &dyn Measure,
    convert_mark: impl Fn(&Object) -> Option<Object>,
) -> Edit {
    let (mut source, mut target) = (Draft::new(from, fonts), Draft::new(to, fonts));
    source.include(edit);
    target.include(&edit.rewritten(|change| {
        let converted = change.placed().and_then(|placed| {
            Some(Placed { object: convert_mark(&placed.object)?.into(), ..placed.clone() })
        });
        Some(converted.map_or_else(|| change.clone(), Change::Put))
    }));
    let edited = || edit.changes().iter().filter_map(Change::object);
    // Tying a mark anew moves it in one of the two only, and its connectors with it.
    let followers = edited().flat_map(|id| from.stored().connectors_of(id));
    let is_bound = |it: &&Placed| it.object.bindings().next().is_some();
    for id in edited().chain(followers).collect::<BTreeSet<_>>() {
        let Some(Placed { object, .. }) = source.get(id).filter(is_bound) else { continue };
        let connector = convert_mark(object).unwrap_or_else(|| {
            let mut connector = Object::clone(object);
            carry_via(&mut connector, [&source, &target], [from, to], fonts);
            connector
        });
        // Once it is set, the draft leaves its points on the way alone.
        target.reroute(id);
        target.replace(connector);
    }
    target.finish()
}

/// Takes a connector's points on the way from the first of `drafts` to the second. `bases` are what
/// those drafts edit.
fn carry_via(
    object: &mut Object,
    drafts: [&Draft<'_>; 2],
    bases: [ProjectView<'_>; 2],
    fonts: &dyn Measure,
) {
    let Geometry::Connector(connector) = &mut object.geometry else { return };
    if connector.via.is_empty() {
        return;
    }
    let after = drafts.map(|draft| connector.end_boxes(fonts, |id| draft.get(id)));
    let before = bases.map(|base| base.get(&object.id)?.object.geometry.as_connector());
    // Carrying there and back is not exact, so points that nothing has moved are not carried.
    if let [Some(old), Some(counterpart)] = before
        && old.via == connector.via
        && old.end_boxes(fonts, |id| bases[0].get(id)) == after[0]
        && counterpart.end_boxes(fonts, |id| bases[1].get(id)) == after[1]
    {
        connector.via.clone_from(&counterpart.via);
        if old.text_at == connector.text_at {
            connector.text_at = counterpart.text_at;
        }
    } else if let [Some(from), Some(to)] = after {
        connector.carry_via(from, to);
    }
}

/// An edited copy of `shown`, less the way that following has taken `stored`.
fn moved_back(edited: &Object, shown: &Object, stored: &Object) -> Option<Object> {
    // On no element, it has moved only if it is a connector, and then with the objects at its ends.
    if stored.element_anchor().is_none() && !shown.is_elsewhere() {
        return None;
    }
    let by = stored.hold()?.spot() - shown.hold()?.spot();
    let mut mark = Object { anchor: stored.anchor.clone(), ..edited.clone() };
    match fit_back(edited, shown, stored) {
        Some(geometry) => mark.geometry = geometry,
        None => mark.translate_like(by, shown, stored),
    }
    Some(mark)
}

/// A copy of a mark may tell how the page showed its original, which no stored object does.
fn without_presence(object: &Object) -> Option<Object> {
    object.hold().filter(|it| {
        (it.presence, it.drift, &it.reflow) != (Presence::InFlow, (0.0, 0.0), &Reflow::default())
    })?;
    let mut object = object.clone();
    let hold = object.anchor.as_mut()?.hold.as_mut()?;
    (hold.presence, hold.is_waiting, hold.is_elsewhere, hold.drift, hold.reflow) =
        Default::default();
    Some(object)
}

fn without_room(object: &Object) -> Option<Object> {
    object.geometry.as_marker()?.room.as_ref()?;
    let mut object = object.clone();
    object.geometry.as_marker_mut()?.room = None;
    Some(object)
}
