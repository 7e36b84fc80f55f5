//! Which of a page's loose shapes are nodes, and which of its words are their labels.

use inkgate_document::{Geometry, Id, Object};
use kurbo::Rect;
use rustc_hash::{FxHashMap, FxHashSet};

/// Words that are objects of their own, by the id of what they label.
type Labels<'a> = FxHashMap<&'a Id, Vec<&'a Object>>;

/// An object that is a node, or a zone.
pub(super) struct Node<'a> {
    pub(super) object: &'a Object,
    pub(super) bounds: Rect,
    pub(super) is_zone: bool,
}

/// A node has a connector, holds others or has words. Words are the label of a blank shape that they
/// lie in, or else of a node or a connector that they are grouped with.
pub(super) fn nodes_and_labels<'a>(
    candidates: &[(&'a Object, Rect)],
    lines: &[&'a Object],
    bound: &FxHashSet<&Id>,
) -> (Vec<Node<'a>>, Labels<'a>) {
    let mut labels = texts_in_boxes(candidates, bound);
    let taken: FxHashSet<_> = labels.values().flatten().map(|text| &text.id).collect();
    let candidates =
        Vec::from_iter(candidates.iter().copied().filter(|it| !taken.contains(&it.0.id)));
    let is_node = |object: &Object| bound.contains(&object.id) || labels.contains_key(&object.id);
    let node = |&(object, bounds): &(&'a Object, Rect)| {
        let is_inside = |(other, at): &(&Object, Rect)| {
            holds(bounds, *at)
                && (is_node(other)
                    || (has_words(other)
                        && other.geometry.as_shape().is_some()
                        && !are_grouped(object, other)))
        };
        let is_zone =
            matches!(object.geometry, Geometry::Rect(_)) && candidates.iter().any(is_inside);
        Node { object, bounds, is_zone }
    };
    let (mut nodes, loose): (Vec<_>, Vec<_>) =
        candidates.iter().map(node).partition(|it| it.is_zone || is_node(it.object));
    let mut alone = Vec::new();
    let lines_by_group: FxHashMap<_, _> =
        lines.iter().filter_map(|it| Some((it.groups.first()?, *it))).collect();
    for part in loose.into_iter().filter(|it| has_words(it.object)) {
        let centre = part.bounds.center();
        let distance = |node: &&Node<'_>| {
            let outside = if node.bounds.contains(centre) {
                0.0
            } else {
                node.bounds.center().distance(centre)
            };
            (outside as u64, node.bounds.area() as u64)
        };
        let nearest =
            nodes.iter().filter(|it| are_grouped(it.object, part.object)).min_by_key(distance);
        let line = || lines_by_group.get(part.object.groups.first()?).copied();
        match nearest.map(|node| node.object).or_else(line) {
            Some(owner) => labels.entry(&owner.id).or_default().push(part.object),
            None => alone.push(part),
        }
    }
    nodes.append(&mut alone);
    (nodes, labels)
}

pub(super) fn holds(outer: Rect, inner: Rect) -> bool {
    outer.contains_rect(inner) && outer.area() > inner.area()
}

fn has_words(object: &Object) -> bool {
    object.texts().next().is_some()
}

fn are_grouped(one: &Object, other: &Object) -> bool {
    one.groups.shared_depth(&other.groups) > 0
}

/// The texts that lie in each shape with no words of its own, from the top down. A shape around
/// other shapes takes just one, as its title, and none that a group or a connector has a claim to.
fn texts_in_boxes<'a>(candidates: &[(&'a Object, Rect)], bound: &FxHashSet<&Id>) -> Labels<'a> {
    let is_bound = |object: &Object| bound.contains(&object.id);
    // Such as a piece of an icon, or the band at the head of a lane.
    let is_decoration = |object: &Object, bounds: Rect| {
        let decorates = |&(node, around): &(&Object, Rect)| {
            let is_band = around.origin().distance(bounds.origin()) < 1.0;
            (is_bound(node) || is_band)
                && !has_words(node)
                && holds(around, bounds)
                && are_grouped(node, object)
        };
        !is_bound(object) && candidates.iter().any(decorates)
    };
    let (mut texts, mut shapes): (Vec<_>, Vec<_>) =
        candidates.iter().copied().partition(|(it, _)| matches!(it.geometry, Geometry::Text(_)));
    shapes.retain(|&(it, bounds)| !is_decoration(it, bounds));
    texts.retain(|(it, _)| has_words(it));
    texts.sort_by(|(_, a), (_, b)| a.y0.total_cmp(&b.y0).then(a.x0.total_cmp(&b.x0)));
    let mut labels = Labels::default();
    for (text, at) in texts {
        let around =
            shapes.iter().filter(|(_, it)| it.contains(at.center()) && it.area() > at.area());
        let smallest = around.min_by(|a, b| a.1.area().total_cmp(&b.1.area()));
        let Some(&(shape, bounds)) = smallest.filter(|(it, _)| !has_words(it)) else { continue };
        let earlier = labels.get(&shape.id);
        let fits = if shapes.iter().any(|&(_, other)| holds(bounds, other)) {
            earlier.is_none()
                && !is_bound(text)
                && (text.groups.is_empty() || are_grouped(text, shape))
        } else {
            // Texts that each have connectors are nodes, and the shape is their zone.
            let is_rival = |&(other, at): &(&Object, Rect)| {
                other.id != text.id && is_bound(other) && holds(bounds, at)
            };
            !is_bound(text) || !candidates.iter().any(is_rival)
        };
        if fits {
            labels.entry(&shape.id).or_default().push(text);
        }
    }
    labels
}
