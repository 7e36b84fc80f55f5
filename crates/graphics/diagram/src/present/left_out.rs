//! What the Mermaid of some objects lacks of them.

use inkgate_document::{Geometry, Id, Measure, Object};
use rustc_hash::{FxHashMap, FxHashSet};

/// An object that the Mermaid does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftOut {
    /// A connector that does not join two nodes.
    LooseArrow,
    /// An image.
    Picture,
    /// A path.
    Stroke,
    /// A marker or a highlight.
    Mark,
    /// A shape with no words and no connector.
    BlankShape,
    /// Anything else, which is no part of the one diagram that was written.
    Outside,
}

impl LeftOut {
    /// One for each of `objects` that is neither `written` nor a piece of the drawing of a node.
    pub(super) fn all(
        objects: &[&Object],
        written: &FxHashSet<&Id>,
        fonts: &dyn Measure,
    ) -> Vec<Self> {
        let (kept, rest): (Vec<&Object>, Vec<&Object>) =
            objects.iter().copied().partition(|it| written.contains(&it.id));
        let mut frames = FxHashMap::<_, Vec<_>>::default();
        for node in kept.into_iter().filter(|it| it.geometry.as_connector().is_none()) {
            if let Some(group) = node.groups.last() {
                frames.entry(group).or_default().push(node.bounds(fonts));
            }
        }
        let is_piece = |object: &Object| {
            let mut nodes =
                object.groups.last().and_then(|it| frames.get(it)).into_iter().flatten();
            nodes.any(|node| node.overlaps(object.bounds(fonts)))
        };
        let kind = |object: &Object| match Self::of(object) {
            Self::Stroke | Self::BlankShape if is_piece(object) => None,
            kind => Some(kind),
        };
        rest.into_iter().filter_map(kind).collect()
    }

    fn of(object: &Object) -> Self {
        let is_drawn = object.drawn.is_some();
        match &object.geometry {
            Geometry::Image(_) => Self::Picture,
            Geometry::Marker(_) | Geometry::Highlight(_) => Self::Mark,
            Geometry::Connector(_) if is_loose(object) => Self::LooseArrow,
            Geometry::Connector(_) => Self::Outside,
            _ if is_drawn || object.texts().next().is_some() => Self::Outside,
            Geometry::Path(_) => Self::Stroke,
            _ => Self::BlankShape,
        }
    }
}

/// Whether a connector has a free end that no diagram gave it.
pub(super) fn is_loose(connector: &Object) -> bool {
    let drawn = connector.drawn.as_ref().map_or(2, |it| it.object.bindings().count());
    connector.bindings().count() < drawn
}
