//! Storing what the page showed when a marker was tied to it.

use std::sync::Arc;

use inkgate_document::{Asset, Evidence, Fingerprint, Id, Marker, Object};
use kurbo::Point;

use crate::Board;

/// A marker and what it points at. Evidence comes late, and is kept only while this still holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Tie {
    id: Id,
    subject: Subject,
}

#[derive(Clone, Debug, PartialEq)]
enum Subject {
    Element(Fingerprint),
    Background(Point),
}

/// A tied marker as the person sees it now.
#[derive(Clone, Debug)]
pub struct TiedMarker {
    /// Its centre in the document.
    pub spot: Point,
    /// The node that it follows, while that is on the page.
    pub node: Option<u32>,
    /// What it has recorded so far.
    pub evidence: Option<Arc<Evidence>>,
}

impl Tie {
    fn of(object: &Object) -> Option<Self> {
        let marker = object.geometry.as_marker()?;
        let subject = match object.element_anchor().and(object.hold()) {
            Some(hold) => Subject::Element(hold.fingerprint.clone()),
            None => Subject::Background(Point::new(marker.x, marker.y)),
        };
        Some(Self { id: object.id.clone(), subject })
    }

    /// Whether it is to an element, and not to the bare background.
    pub fn has_element(&self) -> bool {
        matches!(self.subject, Subject::Element(_))
    }
}

impl Board {
    /// Whether [`Board::take_ties`] has any.
    pub fn has_ties(&self) -> bool {
        !self.tied.is_empty()
    }

    /// The markers that the person has tied since the last call, and that have no evidence yet.
    pub fn take_ties(&mut self) -> Vec<Tie> {
        std::mem::take(&mut self.tied)
    }

    /// The visible, open markers of the active page that have no picture.
    pub fn ties_without_picture(&self) -> Vec<Tie> {
        let lacks = |marker: &Marker| !marker.resolved && marker.picture().is_none();
        let markers = self.page().markers().filter(|it| it.visible && !self.is_read_only());
        let lacking = markers.filter(|it| it.geometry.as_marker().is_some_and(lacks));
        lacking.filter_map(Tie::of).collect()
    }

    /// `None` once the marker is gone, or points at something else.
    pub fn tied_marker(&self, tie: &Tie) -> Option<TiedMarker> {
        self.tie_of(&tie.id).filter(|now| now == tie)?;
        let shown = &self.view().get(&tie.id)?.object;
        Some(TiedMarker {
            spot: shown.bounds(self.fonts()).center(),
            node: self.overlay.node_of(shown),
            evidence: shown.geometry.as_marker()?.evidence.clone(),
        })
    }

    /// Adds to a marker's evidence, with the picture that `change` names. It is stored, and is
    /// undone with the step that placed the marker.
    pub fn amend_evidence(
        &mut self,
        tie: &Tie,
        picture: Option<Asset>,
        change: impl FnOnce(&mut Evidence),
    ) {
        let Some(TiedMarker { evidence, .. }) = self.tied_marker(tie) else { return };
        let mut evidence = evidence.unwrap_or_default();
        change(Arc::make_mut(&mut evidence));
        let mut draft = self.stored_draft();
        if let Some(picture) = picture {
            draft.add_asset(picture);
        }
        draft.update(&tie.id, |object| set_evidence(object, Some(evidence)));
        let edit = draft.finish();
        // In a full project the note does without.
        self.commit_unlisted(edit).ok();
    }

    pub(crate) fn ties_of(&self, ids: &[Id]) -> Vec<Tie> {
        ids.iter().filter_map(|id| self.tie_of(id)).collect()
    }

    /// Drops the evidence of markers that have just been tied, and asks for new. One that has
    /// stayed on its element keeps what it has.
    pub(crate) fn renew_evidence(&mut self, earlier: &[Tie]) {
        let is_recorded = |tie: &Tie| {
            tie.has_element() && self.tied_marker(tie).is_some_and(|it| it.evidence.is_some())
        };
        let stale = earlier.iter().filter(|tie| !is_recorded(tie));
        let ties: Vec<_> = stale.filter_map(|tie| self.tie_of(&tie.id)).collect();
        let mut draft = self.stored_draft();
        ties.iter().for_each(|tie| draft.update(&tie.id, |object| set_evidence(object, None)));
        let edit = draft.finish();
        if self.commit_unlisted(edit).is_ok() {
            self.tied.extend(ties);
        }
    }

    fn tie_of(&self, id: &Id) -> Option<Tie> {
        Tie::of(&self.project.get(id)?.object)
    }
}

fn set_evidence(object: &mut Object, evidence: Option<Arc<Evidence>>) {
    if let Some(marker) = object.geometry.as_marker_mut() {
        marker.evidence = evidence;
    }
}

/// Whether two states of a marker differ in their evidence alone, which no grant shows.
pub(crate) fn only_evidence(was: &Object, now: &Object) -> bool {
    let markers = was.geometry.as_marker().zip(now.geometry.as_marker());
    markers.is_some_and(|(earlier, marker)| {
        let mut amended = was.clone();
        set_evidence(&mut amended, marker.evidence.clone());
        earlier.evidence != marker.evidence && amended == *now
    })
}
