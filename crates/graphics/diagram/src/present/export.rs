//! The Mermaid of any objects, for a file that is passed on.

use inkgate_document::{Dash, Geometry, Head, Measure, Object};
use kurbo::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::left_out::is_loose;
use super::nodes::{Node, holds, nodes_and_labels};
use super::{LeftOut, Present, tips, wording, words};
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
    /// The objects that it does not have.
    pub left_out: Vec<LeftOut>,
    /// How many connectors have heads that a flowchart does not.
    pub other_heads: usize,
}

impl MermaidExport {
    /// The largest diagram among `objects`, or else a flowchart of their shapes and connectors.
    pub fn of(objects: &[&Object], fonts: &dyn Measure) -> Result<Self> {
        let diagrams = Present::all(objects.iter().copied());
        let largest = diagrams.iter().max_by_key(|diagram| diagram.parts.len());
        let Some((diagram, text)) = largest.and_then(|it| Some((it, it.to_mermaid()?))) else {
            return flowchart(objects, fonts);
        };
        let is_sequence = diagram.header().0 == Kind::Sequence;
        let members = diagram.members().filter(|it| is_sequence || !is_loose(it));
        let mut written: FxHashSet<_> = members.map(|it| &it.id).collect();
        let mut reached = Vec::from_iter(written.iter().copied().filter(|_| !is_sequence));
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
            left_out: LeftOut::all(objects, &written, fonts),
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
    // A chart with a graph has no other shape that is only words.
    let title = things.iter().copied().find(|it| {
        let is_of_chart = is_undeclared(it) && !it.groups.is_empty() && !bound.contains(&it.id);
        let is_only_words = it.geometry.as_shape().is_some()
            && it.style.fill.0.is_none()
            && it.style.stroke.0.is_none();
        is_of_chart && is_only_words && !words(it).is_empty()
    });
    let things = things.into_iter().filter(|it| title.is_none_or(|title| title.id != it.id));
    let counts = |it: &&Object| {
        bound.contains(&it.id)
            || it.geometry.as_shape().is_some()
            || matches!(it.geometry, Geometry::Text(_))
    };
    let candidates: Vec<_> = things.filter(counts).map(|it| (it, it.bounds(fonts))).collect();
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
        let texts = labels.get(&object.id).into_iter().flatten();
        places.extend(texts.chain([object]).map(|it| (&it.id, index)));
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
    let (mut flow, mut written) = (Vec2::ZERO, FxHashSet::from_iter(places.keys().copied()));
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
        written.extend(labels.get(&line.id).into_iter().flatten().chain([&line]).map(|it| &it.id));
        other_heads += usize::from(connector.heads().into_iter().flatten().any(Head::is_notation));
    }
    graph.direction = if flow.x.abs() > flow.y.abs() { Direction::Right } else { Direction::Down };
    written.extend(title.map(|it| &it.id));
    let title = title.map(wording);
    let diagram = Diagram { title, kind: Kind::Flowchart, body: Body::Graph(graph.checked()?) };
    let text = mermaid::write(&diagram);
    // Boxes with such heads are written as a class or an ER diagram, where that can say it all.
    let other_heads = if text.starts_with("flowchart") { other_heads } else { 0 };
    Ok(MermaidExport { text, left_out: LeftOut::all(objects, &written, fonts), other_heads })
}
