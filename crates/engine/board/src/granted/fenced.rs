//! What a grant with a fence shows of marks that follow the page.
//!
//! The board cannot tell what is inside the fence, so such a grant has the stored project, without
//! anchors. Only where the page's scripts say that a mark's element is inside does it show more.

use std::collections::{BTreeMap, BTreeSet};

use inkgate_anchor::Element;
use inkgate_document::{Anchor, Geometry, Id, Marker, Object};
use serde::Serialize;

use super::{GrantedBoard, GrantedObject};

/// By their nodes, the elements of marks that are inside a fence, as its client may know them.
pub type MarkedElements = BTreeMap<u32, Element>;

/// All that a client reads of a marker.
#[derive(Serialize)]
pub struct GrantedMarker {
    id: Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    x: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    y: Option<f64>,
    number: u32,
    note: String,
    #[serde(flatten)]
    element: Option<Box<Anchor>>,
}

impl<'a> GrantedBoard<'a> {
    /// The nodes to ask the page about for these objects, each once. None without a fence.
    pub fn marked_nodes(self, objects: impl Iterator<Item = GrantedObject<'a>>) -> Vec<u32> {
        if !self.grant.is_fenced {
            return Vec::new();
        }
        let mut seen = BTreeSet::new();
        let nodes = objects.filter_map(|it| self.board.overlay.node_of(it.object));
        nodes.filter(|node| seen.insert(*node)).collect()
    }

    /// An object where the person sees it, if all the elements that move it are `inside`.
    pub(super) fn followed(self, object: &'a Object, inside: &MarkedElements) -> &'a Object {
        let may_follow =
            |it: &Object| it.element_anchor().is_none() || self.element_of(it, inside).is_some();
        let shape = |id: &Id| self.board.project.get(id).map(|it| &*it.object);
        let follows = !inside.is_empty()
            && may_follow(object)
            && object.bindings().filter_map(shape).all(may_follow);
        let shown = follows.then(|| self.board.followed().get(&object.id)).flatten();
        // Whether it is on this page may depend on text outside the fence.
        shown.map(|it| &*it.object).filter(|it| !it.is_elsewhere()).unwrap_or(object)
    }

    /// Whether the client may know where an object is. A marker sits at the edge of its element's
    /// words, and so would tell where they end.
    pub(super) fn shows_place(self, object: &Object, inside: &MarkedElements) -> bool {
        let has_tip = object.geometry.as_marker().is_some_and(|marker| marker.side.is_some());
        !(self.grant.is_fenced && has_tip) || self.element_of(object, inside).is_some()
    }

    fn element_of<'e>(self, object: &Object, inside: &'e MarkedElements) -> Option<&'e Element> {
        inside.get(&self.board.overlay.node_of(object)?)
    }
}

impl GrantedObject<'_> {
    /// A marker as the client reads it: at its element, and naming that, if it is `inside`.
    pub fn read_marker(self, inside: &MarkedElements) -> Option<GrantedMarker> {
        let Self { view, object } = self;
        let read = view.read(view.followed(object, inside)).into_owned();
        let Geometry::Marker(Marker { x, y, number, note, .. }) = read.geometry else {
            return None;
        };
        let (x, y) = view.shows_place(object, inside).then_some((x, y)).unzip();
        let element = view.element_of(object, inside).map(|it| it.summary().into()).or(read.anchor);
        Some(GrantedMarker { id: read.id, x, y, number, note, element })
    }
}
