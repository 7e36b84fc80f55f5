//! Writing Mermaid that reads back as the same diagram.

mod class;
mod er;
mod flowchart;
mod mindmap;
mod sequence;
mod state;
mod text;

use std::fmt::{Display, Write};

use inkgate_document::Dash;
use rustc_hash::{FxHashMap, FxHashSet};

use super::scan::is_letter;
use super::{Kind, css};
use crate::graph::{Edge, Graph, Node};
use crate::{Body, Diagram, Direction, Look, Symbol};

/// The Mermaid of a graph.
#[derive(Default)]
pub(crate) struct Written {
    text: String,
    /// Each id in the text that is not its node's own, and the node's.
    pub(crate) aliases: Vec<(String, String)>,
    /// The edges that run the other way in the text.
    pub(crate) reversed: Vec<usize>,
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

/// A state diagram or a mindmap that the person has changed into what only a flowchart can say
/// becomes one. A flowchart with rows or crow's feet becomes the kind that has those, if it can.
pub(crate) fn write_graph(graph: &Graph, kind: Kind) -> Written {
    let has_only_boxes = graph.has_notation()
        && graph
            .nodes
            .iter()
            .all(|it| matches!(it.symbol, Symbol::Table | Symbol::Box | Symbol::Zone));
    let fits = |can_say| has_only_boxes && graph.edges.iter().all(can_say);
    let own = match kind {
        Kind::State if !graph.has_notation() => state::write(graph),
        Kind::Mindmap => mindmap::write(graph),
        Kind::Er => Some(er::write(graph)),
        Kind::Class => Some(class::write(graph)),
        _ if fits(class::can_say as fn(&Edge) -> bool) => Some(class::write(graph)),
        _ if fits(er::can_say) => Some(er::write(graph)),
        _ => None,
    };
    own.unwrap_or_else(|| flowchart::write(graph))
}

impl Written {
    /// `ids` are those that the nodes of `graph` have in the text.
    fn new(text: String, ids: Vec<String>, graph: &Graph) -> Self {
        let aliases = ids.into_iter().zip(&graph.nodes).filter(|(id, node)| *id != node.key);
        let aliases = aliases.map(|(id, node)| (id, node.key.clone())).collect();
        Self { text, aliases, reversed: Vec::new() }
    }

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
    let (mut groups, mut places) = (Vec::<(String, String)>::new(), FxHashMap::default());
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

/// Each node's own id, or the nearest to it that Mermaid can read.
fn ids(graph: &Graph, is_readable: impl Fn(&str) -> bool) -> Vec<String> {
    let mut taken = FxHashSet::default();
    let id = |(index, node): (usize, &Node)| {
        if is_readable(&node.key) {
            return node.key.clone();
        }
        let mut id: String =
            node.key.chars().take(40).map(|it| if is_letter(it) { it } else { '_' }).collect();
        while !is_readable(&id) || graph.find(&id).is_some() || !taken.insert(id.clone()) {
            id = format!("{id}_{index}");
        }
        id
    };
    graph.nodes.iter().enumerate().map(id).collect()
}

/// The classes of the kinds whose `style` statement cannot name every node.
#[derive(Default)]
struct Looks(FxHashMap<String, usize>);

impl Looks {
    /// What gives a node this look, after its name.
    fn class(&mut self, look: &Look) -> String {
        let (css, next) = (css(look), self.0.len() + 1);
        if css.is_empty() { css } else { format!(":::look{}", self.0.entry(css).or_insert(next)) }
    }

    fn define(self, text: &mut String) {
        let mut classes = Vec::from_iter(self.0);
        classes.sort_by_key(|(_, number)| *number);
        for (css, number) in classes {
            line(text, 1, format_args!("classDef look{number} {css}"));
        }
    }
}

fn is_dashed(edge: &Edge) -> bool {
    edge.label.look.dash.is_some_and(|dash| dash != Dash::Solid)
}

/// A comment with what stands at the ends of an edge, for a kind that cannot say it.
fn unsaid(edge: &Edge) -> String {
    let [from, to] = [0, 1].map(|end| {
        let head = edge.tips.heads()[end].map_or("no head".to_owned(), |it| format!("{it:?}"));
        match &*edge.label.ends[end] {
            "" => head,
            words => format!("{head} with {}", text::in_quotes(words)),
        }
    });
    format!("%% On the board, the next line goes from {from} to {to}")
}
