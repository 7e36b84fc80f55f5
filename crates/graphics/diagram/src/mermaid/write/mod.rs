//! Writing Mermaid that reads back as the same diagram.

mod flowchart;
mod sequence;
mod state;
mod text;

use std::fmt::{Display, Write};

use super::{Kind, css};
use crate::graph::Graph;
use crate::{Body, Diagram, Direction, Look};

/// The Mermaid of a graph.
#[derive(Default)]
pub(crate) struct Written {
    text: String,
    /// Each id in the text that is not its node's own, and the node's.
    pub(crate) aliases: Vec<(String, String)>,
}

pub(crate) fn write(diagram: &Diagram) -> String {
    let title = diagram.title.iter().filter(|title| !title.text.is_empty()).map(|title| {
        // A title is bold by itself.
        let look = Look { italic: title.look.italic, ..Look::default() };
        format!("---\ntitle: \"{}\"\n---\n", text::marked(&title.text, &look))
    });
    let body = match &diagram.body {
        Body::Graph(graph) => write_graph(graph, diagram.kind).text,
        Body::Sequence(sequence) => sequence::write(sequence),
    };
    title.chain([body.trim_end().to_owned()]).collect()
}

/// A state diagram that the person has changed into what only a flowchart can say becomes one.
pub(crate) fn write_graph(graph: &Graph, kind: Kind) -> Written {
    (kind == Kind::State)
        .then(|| state::write(graph))
        .flatten()
        .unwrap_or_else(|| flowchart::write(graph))
}

impl Written {
    /// The graph that the text gives, with the nodes' own ids.
    pub(crate) fn read(&self) -> Option<Graph> {
        let Body::Graph(mut graph) = super::read(&self.text).ok()?.body else { return None };
        graph.rename(&self.aliases);
        Some(graph)
    }
}

/// Adds an indented line.
fn line(text: &mut String, depth: usize, statement: impl Display) {
    let _ = writeln!(text, "{:indent$}{statement}", "", indent = 2 * depth);
}

fn direction(direction: Direction) -> &'static str {
    match direction {
        Direction::Down => "TB",
        Direction::Right => "LR",
        Direction::Up => "BT",
        Direction::Left => "RL",
    }
}

/// The nodes in each zone, and last those in none.
fn children(graph: &Graph) -> Vec<Vec<usize>> {
    let mut children = vec![Vec::new(); graph.nodes.len() + 1];
    for (index, node) in graph.nodes.iter().enumerate() {
        children[node.parent.unwrap_or(graph.nodes.len())].push(index);
    }
    children
}

/// The CSS of each look that is not the default, and the names that have it, joined by commas.
fn by_look(named: impl Iterator<Item = (impl Display, Look)>) -> Vec<(String, String)> {
    let (mut groups, mut places) =
        (Vec::<(String, String)>::new(), rustc_hash::FxHashMap::default());
    for (name, css) in named.map(|(name, look)| (name, css(&look))).filter(|it| !it.1.is_empty()) {
        let place = *places.entry(css.clone()).or_insert(groups.len());
        match groups.get_mut(place) {
            Some((_, names)) => _ = write!(names, ",{name}"),
            None => groups.push((css, name.to_string())),
        }
    }
    groups
}

fn style_nodes(text: &mut String, named: impl Iterator<Item = (impl Display, Look)>) {
    for ((css, ids), number) in by_look(named).into_iter().zip(1..) {
        if ids.contains(',') {
            line(text, 1, format_args!("classDef look{number} {css}"));
            line(text, 1, format_args!("class {ids} look{number}"));
        } else {
            line(text, 1, format_args!("style {ids} {css}"));
        }
    }
}
