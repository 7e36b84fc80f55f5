//! A graph, from its objects and those that have been joined to them.

use std::collections::BTreeMap;

use inkgate_document::{Dash, Id, Object};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{Part, Present, tips, wording};
use crate::declaration::{Reference, Role};
use crate::graph::{Edge, Graph};
use crate::objects::palette;
use crate::{Direction, Label, Look, Symbol, Tips, limits};

/// A graph, and which of its edges the diagram did not draw.
pub(super) struct Read<'a> {
    pub(super) graph: Graph,
    /// The connectors of its last edges.
    pub(super) added: Vec<&'a Object>,
}

#[derive(Default)]
struct Reader<'a> {
    graph: Graph,
    by_object: FxHashMap<&'a Id, usize>,
    by_reference: FxHashMap<Reference, usize>,
}

/// `None` if it has no node, or has grown past a limit.
pub(super) fn read<'a>(present: &Present<'a>, direction: Direction) -> Option<Read<'a>> {
    let mut reader = Reader::default();
    reader.graph.direction = direction;
    let parts = present.parts.iter().filter(|part| part.declaration.role == Role::Plain);
    let (lines, nodes): (Vec<_>, Vec<_>) = parts.partition(|part| part.connector().is_some());
    let nodes: Vec<_> = nodes.into_iter().filter_map(|it| Some((reader.node(it)?, it))).collect();
    let mut edges = Vec::new();
    for (node, Part { declaration, .. }) in nodes {
        let find = |reference| reader.by_reference.get(&reference).copied();
        let zone = declaration.within.and_then(find);
        for &(rank, to, length) in &declaration.hidden {
            let edge = |to| Edge::new(node, to, Label::default(), Tips::NONE);
            edges.extend(find(to).map(|to| (rank, Edge { length, is_hidden: true, ..edge(to) })));
        }
        if let Some(zone) = zone.filter(|zone| reader.graph.nodes[*zone].symbol == Symbol::Zone) {
            reader.graph.adopt(zone, node);
        }
    }
    let connectors = reader.add_joined(present, &lines)?;
    edges.extend(lines.iter().filter_map(|it| Some((it.declaration.rank?, reader.edge(it)?))));
    edges.sort_by_key(|(rank, _)| *rank);
    let (added, more): (_, Vec<_>) =
        connectors.into_iter().filter_map(|it| Some((it, reader.added_edge(it)?))).unzip();
    for edge in edges.into_iter().map(|(_, edge)| edge).chain(more) {
        reader.graph.connect(edge).ok()?;
    }
    Some(Read { graph: reader.graph.checked().ok()?, added })
}

/// The id in Mermaid of an object that no diagram drew.
pub(super) fn key_of(object: &Object) -> String {
    format!("n{:08x}", xxh3_64(object.id.as_str().as_bytes()) as u32)
}

impl<'a> Reader<'a> {
    fn node(&mut self, part: &Part<'a>) -> Option<usize> {
        let id = part.declaration.id.as_ref().filter(|id| self.graph.find(id).is_none())?;
        let index = self.graph.node(id, part.symbol()).ok()?;
        let node = &mut self.graph.nodes[index];
        (node.label, node.direction) = (part.label(), part.declaration.direction);
        self.by_object.insert(&part.object.id, index);
        self.by_reference.insert(Reference::to(id), index);
        Some(index)
    }

    /// Adds each shape that connectors lead to from the diagram, and returns the connectors that
    /// are not among its own `lines`.
    fn add_joined(
        &mut self,
        present: &Present<'a>,
        lines: &[&Part<'a>],
    ) -> Option<Vec<&'a Object>> {
        let (mut shapes, mut connectors) = (BTreeMap::new(), BTreeMap::new());
        let mut reached: Vec<&Id> = lines.iter().flat_map(|it| it.object.bindings()).collect();
        reached.extend(self.by_object.keys());
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(id) = reached.pop() {
            let shape = present.others.shapes.get(id).copied();
            if (shape.is_some() || self.by_object.contains_key(id)) && seen.insert(id) {
                shapes.extend(shape);
                for &(place, connector) in present.others.connectors.get(id).into_iter().flatten() {
                    connectors.insert(place, connector);
                    reached.extend(connector.bindings());
                }
            }
            if shapes.len() > limits::NODES {
                return None;
            }
        }
        for shape in shapes.into_values() {
            let index = self.graph.node(&key_of(shape), palette::symbol(shape)).ok()?;
            self.graph.nodes[index].label = wording(shape);
            self.by_object.insert(&shape.id, index);
        }
        Some(connectors.into_values().collect())
    }

    /// `None` if one of its ends has come loose.
    fn edge(&self, part: &Part<'a>) -> Option<Edge> {
        let (now, drawn) = part.connector().zip(part.record.object.geometry.as_connector())?;
        let [from, to] =
            [(0, &now.from, &drawn.from), (1, &now.to, &drawn.to)].map(|(end, now, drawn)| {
                let declared = part.declaration.ends.filter(|_| drawn.bound().is_none());
                let bound = now.bound().and_then(|id| self.by_object.get(id));
                bound.or_else(|| self.by_reference.get(&declared?[end])).copied()
            });
        let length = part.declaration.length.unwrap_or(1);
        Some(Edge { length, ..Edge::new(from?, to?, part.label(), tips(now)) })
    }

    fn added_edge(&self, object: &Object) -> Option<Edge> {
        let connector = object.geometry.as_connector()?;
        let [from, to] = [&connector.from, &connector.to].map(|it| self.by_object.get(it.bound()?));
        let dash = Some(object.style.dash).filter(|dash| *dash != Dash::Solid);
        let label = Label { look: Look { dash, ..Look::default() }, ..wording(object) };
        Some(Edge::new(*from?, *to?, label, tips(connector)))
    }
}
