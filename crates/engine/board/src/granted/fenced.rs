//! What a grant with a fence shows of marks that follow the page.
//!
//! The board cannot tell what is inside the fence, so such a grant has the stored project, without
//! anchors. Only where the page's scripts say that a mark's element is inside does it show more.

use std::collections::{BTreeMap, BTreeSet};

use inkgate_anchor::Element;
use inkgate_document::{Id, Object};

use super::{GrantedBoard, GrantedObject};

/// By their nodes, the elements of marks that are inside a fence, as its client may know them.
pub type MarkedElements = BTreeMap<u32, Element>;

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
        let shown = follows.then(|| self.board.view().get(&object.id)).flatten();
        // Whether it is on this page may depend on text outside the fence.
        shown.map(|it| &*it.object).filter(|it| !it.is_elsewhere()).unwrap_or(object)
    }

    fn element_of<'e>(self, object: &Object, inside: &'e MarkedElements) -> Option<&'e Element> {
        inside.get(&self.board.overlay.node_of(object)?)
    }
}

impl GrantedObject<'_> {
    /// A marker as the client reads it: at its element, and naming that, if it is `inside`.
    pub fn read_marker(self, inside: &MarkedElements) -> Object {
        let mut marker = self.view.read(self.view.followed(self.object, inside)).into_owned();
        if let Some(element) = self.view.element_of(self.object, inside) {
            marker.anchor = Some(element.summary().into());
        }
        marker
    }
}
