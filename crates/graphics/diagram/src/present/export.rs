//! The Mermaid of any objects, for a file that is passed on.

use inkgate_document::{Dash, Geometry, Head, Id, Measure, Object};
use kurbo::{Rect, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Present, tips, wording, words};
use crate::error::Result;
use crate::graph::{Edge, Graph};
use crate::mermaid::{self, Kind};
use crate::objects::palette;
use crate::{Body, Diagram, DiagramError, Direction, Label, Look, Symbol, limits};

/// Objects as Mermaid.
#[derive(Debug)]
pub struct MermaidExport {
    /// One diagram.
    pub text: String,
    /// How many of the objects it does not have.
    pub left_out: usize,
    /// How many connectors have heads that a flowchart does not.
    pub other_heads: usize,
}

/// An object that is a node, or a zone.
struct Node<'a> {
    object: &'a Object,
    bounds: Rect,
    is_zone: bool,
}

impl MermaidExport {
    /// The largest diagram among `objects`, or else a flowchart of their shapes and connectors.
    pub fn of(objects: &[&Object], fonts: &dyn Measure) -> Result<Self> {
        let diagrams = Present::all(objects.iter().copied());
        let largest = diagrams.iter().max_by_key(|diagram| diagram.parts.len());
        let Some((diagram, text)) = largest.and_then(|it| Some((it, it.to_mermaid()?))) else {
            return flowchart(objects, fonts);
        };
        let mut written: FxHashSet<_> = diagram.members().map(|it| &it.id).collect();
        let mut reached = Vec::from_iter(
            written.iter().copied().filter(|_| diagram.header().0 != Kind::Sequence),
        );
        while let Some(id) = reached.pop() {
            for (_, connector) in diagram.others.connectors.get(id).into_iter().flatten() {
                if connector.bindings().count() == 2 && written.insert(&connector.id) {
                    let shapes =
                        connector.bindings().filter(|it| diagram.others.shapes.contains_key(it));
                    reached.extend(shapes.filter(|shape| written.insert(shape)));
                }
            }
        }
        Ok(Self {
            text: without_unshown_ids(&text)?,
            left_out: objects.len() - written.len(),
            other_heads: 0,
        })
    }
}

/// A node's id is often the words that it was first drawn with, so one that says more than its label
/// gets another.
fn without_unshown_ids(text: &str) -> Result<String> {
    let letters = |text: &str| text.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
    let says_more = |key: &str, label: &Label| {
        let is_numbered = key.trim_end_matches(|it: char| it.is_ascii_digit()).len() <= 1;
        !is_numbered && text.contains(key) && !letters(&label.text).contains(&letters(key))
    };
    let mut diagram = mermaid::read(text)?;
    let mut ids = (1..).map(|number| format!("n{number}")).filter(|id| !text.contains(id));
    match &mut diagram.body {
        Body::Graph(graph) => {
            let nodes = graph.nodes.iter().filter(|it| !it.symbol.is_dot());
            let keys = nodes.filter(|it| says_more(&it.key, &it.label)).map(|it| it.key.clone());
            graph.rename(&keys.zip(ids).collect::<Vec<_>>());
        }
        Body::Sequence(sequence) => {
            for it in sequence.participants.iter_mut().filter(|it| says_more(&it.key, &it.label)) {
                it.key = ids.next().unwrap_or_default();
            }
        }
    }
    Ok(mermaid::write(&diagram))
}

fn flowchart(objects: &[&Object], fonts: &dyn Measure) -> Result<MermaidExport> {
    // The first release's diagrams have such records too, but have bound connectors.
    let is_undeclared = |it: &Object| it.drawn.as_ref().is_some_and(|it| it.declared.is_none());
    let has_graph = objects.iter().any(|it| is_undeclared(it) && it.bindings().next().is_some());
    let (lines, things): (Vec<&Object>, Vec<&Object>) = (objects.iter().copied())
        .filter(|it| has_graph || !is_undeclared(it))
        .partition(|it| it.geometry.as_connector().is_some());
    if things.is_empty() && lines.len() < objects.len() {
        return Err(DiagramError::invalid("a board does not keep the Mermaid of a chart"));
    }
    let bound: FxHashSet<_> = lines.iter().flat_map(|line| line.bindings()).collect();
    let counts = |it: &&Object| {
        bound.contains(&it.id)
            || it.geometry.as_shape().is_some()
            || matches!(it.geometry, Geometry::Text(_))
    };
    let candidates: Vec<_> =
        things.into_iter().filter(counts).map(|it| (it, it.bounds(fonts))).collect();
    DiagramError::check(candidates.len(), limits::NODES, "shapes and texts")?;
    let (nodes, labels) = nodes_and_labels(&candidates, &lines, &bound);
    let label_of = |object: &Object| {
        let grouped = labels.get(&object.id).into_iter().flatten().copied();
        let texts = [object].into_iter().chain(grouped).map(words).filter(|it| !it.is_empty());
        let text = Vec::from_iter(texts).join("\n").chars().take(limits::TEXT).collect();
        Label { text, ..wording(object) }
    };

    let (mut graph, mut places) = (Graph::default(), FxHashMap::default());
    for (number, Node { object, is_zone, .. }) in (1..).zip(&nodes) {
        let is_figure = matches!(object.geometry, Geometry::Path(_) | Geometry::Image(_));
        let symbol = if *is_zone {
            Symbol::Zone
        } else if is_figure {
            Symbol::Box
        } else {
            palette::symbol(object)
        };
        let index = graph.node(&format!("n{number}"), symbol)?;
        graph.nodes[index].label = label_of(object);
        places.insert(&object.id, index);
    }
    for (index, node) in nodes.iter().enumerate() {
        let around = nodes
            .iter()
            .enumerate()
            .filter(|(_, zone)| zone.is_zone && holds(zone.bounds, node.bounds));
        if let Some((zone, _)) =
            around.min_by(|a, b| a.1.bounds.area().total_cmp(&b.1.bounds.area()))
        {
            graph.adopt(zone, index);
        }
    }
    let (mut flow, mut written) = (Vec2::ZERO, Vec::from_iter(places.keys().copied()));
    let mut other_heads = 0;
    for line in lines {
        let Some(connector) = line.geometry.as_connector() else { continue };
        let [Some(&from), Some(&to)] =
            [&connector.from, &connector.to].map(|end| places.get(end.bound()?))
        else {
            continue;
        };
        let dash = (line.style.dash != Dash::Solid).then_some(Dash::Dashed);
        let label = Label { look: Look { dash, ..Look::default() }, ..label_of(line) };
        graph.connect(Edge::new(from, to, label, tips(connector)))?;
        flow += nodes[to].bounds.center() - nodes[from].bounds.center();
        written.push(&line.id);
        other_heads += usize::from(connector.heads().into_iter().flatten().any(Head::is_notation));
    }
    graph.direction = if flow.x.abs() > flow.y.abs() { Direction::Right } else { Direction::Down };
    let written =
        written.len() + written.iter().filter_map(|id| labels.get(id)).map(Vec::len).sum::<usize>();
    let diagram =
        Diagram { title: None, kind: Kind::Flowchart, body: Body::Graph(graph.checked()?) };
    let text = mermaid::write(&diagram);
    // Boxes with such heads are written as a class or an ER diagram, where that can say it all.
    let other_heads = if text.starts_with("flowchart") { other_heads } else { 0 };
    Ok(MermaidExport { text, left_out: objects.len() - written, other_heads })
}

/// A node has a connector, holds others or has words. Words that are grouped with a node or a
/// connector are its label, and are returned by its id.
fn nodes_and_labels<'a>(
    candidates: &[(&'a Object, Rect)],
    lines: &[&'a Object],
    bound: &FxHashSet<&Id>,
) -> (Vec<Node<'a>>, FxHashMap<&'a Id, Vec<&'a Object>>) {
    let has_words = |object: &Object| object.texts().next().is_some();
    let are_grouped = |one: &Object, other: &Object| one.groups.shared_depth(&other.groups) > 0;
    let node = |&(object, bounds): &(&'a Object, Rect)| {
        let is_inside = |(other, at): &(&Object, Rect)| {
            holds(bounds, *at)
                && (bound.contains(&other.id)
                    || (has_words(other)
                        && other.geometry.as_shape().is_some()
                        && !are_grouped(object, other)))
        };
        let is_zone =
            matches!(object.geometry, Geometry::Rect(_)) && candidates.iter().any(is_inside);
        Node { object, bounds, is_zone }
    };
    let (mut nodes, loose): (Vec<_>, Vec<_>) =
        candidates.iter().map(node).partition(|it| it.is_zone || bound.contains(&it.object.id));
    let (mut labels, mut alone) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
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

fn holds(outer: Rect, inner: Rect) -> bool {
    outer.contains_rect(inner) && outer.area() > inner.area()
}
