//! A graph as a state diagram. `[*]` means something else in each state, so each has its own
//! transitions.

use inkgate_document::Form;

use super::{Written, children, direction, line, style_nodes, text};
use crate::graph::{Edge, Graph, Node};
use crate::mermaid::css;
use crate::{Direction, Symbol};

struct Writer<'a> {
    graph: &'a Graph,
    /// For each zone, and last for the whole.
    children: Vec<Vec<usize>>,
    transitions: Vec<Vec<&'a Edge>>,
    /// An edge at each node that has any.
    edges: Vec<Option<&'a Edge>>,
    written: Written,
}

/// `None` if a state diagram cannot say what the graph does.
pub(super) fn write(graph: &Graph) -> Option<Written> {
    let (count, mut written) = (graph.nodes.len(), Written::default());
    written.text.push_str("stateDiagram-v2\n");
    if graph.direction != Direction::Down {
        line(&mut written.text, 1, format_args!("direction {}", direction(graph.direction)));
    }
    let (mut transitions, mut edges) = (vec![Vec::new(); count + 1], vec![None; count]);
    for edge in &graph.edges {
        (edges[edge.from], edges[edge.to]) = (Some(edge), Some(edge));
        if !is_note(&graph.nodes[edge.from]) && !is_note(&graph.nodes[edge.to]) {
            transitions[scope(graph, edge).unwrap_or(count)].push(edge);
        }
    }
    let mut writer = Writer { graph, children: children(graph), transitions, edges, written };
    writer.body(count, 1);
    let text = &mut writer.written.text;
    // Only a default gives `[*]` a look.
    let terminal = graph.nodes.iter().find(|node| is_terminal(node));
    if let Some(css) = terminal.map(|it| css(&it.label.look)).filter(|css| !css.is_empty()) {
        line(text, 1, format_args!("classDef default {css}"));
    }
    let named = graph.nodes.iter().filter(|node| !node.key.contains(' '));
    style_nodes(text, named.map(|node| (&node.key, node.label.look.clone())));
    let is_faithful = writer.written.read().is_some_and(|it| structure(&it) == structure(graph));
    is_faithful.then_some(writer.written)
}

fn is_terminal(node: &Node) -> bool {
    matches!(node.symbol, Symbol::Start | Symbol::End)
}

/// No state's id has a space.
fn is_note(node: &Node) -> bool {
    node.symbol == Symbol::Form(Form::Note) && node.key.contains(' ')
}

fn is_region(node: &Node) -> bool {
    node.symbol == Symbol::Zone && node.key.contains(' ')
}

/// The zone that a transition is written in.
fn scope(graph: &Graph, edge: &Edge) -> Option<usize> {
    match [edge.from, edge.to].map(|end| &graph.nodes[end]).into_iter().find(|it| is_terminal(it)) {
        Some(terminal) => terminal.parent,
        None => graph
            .lineage(edge.from)
            .skip(1)
            .find(|it| *it != edge.to && graph.lies_in(edge.to, *it)),
    }
}

/// Each node with its zone, and each edge. `[*]` is there only through its edges.
fn structure(graph: &Graph) -> [Vec<[&str; 2]>; 2] {
    let zone = |node: &Node| node.parent.map_or("", |zone| &graph.nodes[zone].key);
    let nodes = graph.nodes.iter().filter(|it| !is_terminal(it)).map(|it| [&it.key, zone(it)]);
    let mut lists: [Vec<_>; 2] =
        [nodes.collect(), graph.edges.iter().map(|it| graph.ends(it)).collect()];
    lists.iter_mut().for_each(|list| list.sort_unstable());
    lists
}

impl Writer<'_> {
    fn line(&mut self, depth: usize, statement: impl std::fmt::Display) {
        line(&mut self.written.text, depth, statement);
    }

    fn body(&mut self, zone: usize, depth: usize) {
        let (nodes, mut regions) = (&self.graph.nodes, 0..);
        for child in std::mem::take(&mut self.children[zone]) {
            if is_region(&nodes[child]) {
                if regions.next() != Some(0) {
                    self.line(depth, "--");
                }
                self.body(child, depth);
            } else if is_note(&nodes[child]) {
                self.note(child, depth);
            } else if !is_terminal(&nodes[child]) {
                self.state(child, depth);
            }
        }
        for Edge { from, to, label, .. } in std::mem::take(&mut self.transitions[zone]) {
            let [from, to] =
                [*from, *to].map(|it| if is_terminal(&nodes[it]) { "[*]" } else { &nodes[it].key });
            let colon = if label.text.is_empty() { "" } else { " : " };
            let words = text::marked(&label.text, &label.look);
            self.line(depth, format_args!("{from} --> {to}{colon}{words}"));
        }
    }

    fn state(&mut self, index: usize, depth: usize) {
        let Node { key, label, symbol, parent, direction: own, .. } = &self.graph.nodes[index];
        let is_plain = label.text == *key;
        let named = if is_plain {
            key.clone()
        } else {
            format!("{} as {key}", text::in_quotes(&label.text))
        };
        match symbol {
            Symbol::Bar => self.line(depth, format_args!("state {key} <<fork>>")),
            Symbol::Choice => self.line(depth, format_args!("state {key} <<choice>>")),
            Symbol::Zone => {
                self.line(depth, format_args!("state {named} {{"));
                if let Some(own) = own {
                    self.line(depth + 1, format_args!("direction {}", direction(*own)));
                }
                self.body(index, depth + 1);
                self.line(depth, "}");
            }
            _ if !is_plain => self.line(depth, format_args!("state {named}")),
            _ if parent.is_some() || self.edges[index].is_none() => self.line(depth, key),
            _ => {}
        }
    }

    /// The reader numbers the notes as they come.
    fn note(&mut self, index: usize, depth: usize) {
        let (nodes, number) = (&self.graph.nodes, self.written.aliases.len() + 1);
        let Node { key, label, .. } = &nodes[index];
        self.written.aliases.push((format!("note {number}"), key.clone()));
        let Some(edge) = self.edges[index] else {
            return self
                .line(depth, format_args!("note {} as N{number}", text::in_quotes(&label.text)));
        };
        let (side, state) =
            if edge.from == index { ("left", edge.to) } else { ("right", edge.from) };
        let words = text::marked(&label.text, &label.look);
        self.line(depth, format_args!("note {side} of {} : {words}", nodes[state].key));
    }
}
