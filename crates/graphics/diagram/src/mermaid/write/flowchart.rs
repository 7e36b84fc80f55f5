//! A graph as a flowchart: its nodes in their subgraphs, then its links, then their looks.

use inkgate_document::{Arrowheads, Dash, Head, Row};

use super::{Written, by_look, children, direction, ids, line, style_nodes, text};
use crate::graph::{Edge, Graph, Node};
use crate::mermaid::flowchart::KEYWORDS;
use crate::mermaid::link::MAX_LENGTH;
use crate::mermaid::scan::is_letter;
use crate::mermaid::shape::{brackets_of, name_of};
use crate::{Look, Symbol, limits};

/// Beside the words that start a statement, Mermaid takes these for no id.
const RESERVED: [&str; 7] = ["end", "graph", "flowchart", "default", "call", "href", "interpolate"];

pub(super) fn write(graph: &Graph) -> Written {
    let (ids, mut text) =
        (ids(graph, is_readable), format!("flowchart {}\n", direction(graph.direction)));
    nodes(&mut text, graph, &ids, &children(graph), graph.nodes.len());
    // Mermaid draws a head at a link's start only if its end has one too.
    let mut edges = graph.edges.clone();
    let reversed = Vec::from_iter((0..edges.len()).filter(|index| edges[*index].points_back()));
    reversed.iter().for_each(|index| edges[*index].reverse());
    let links: Vec<_> = edges.iter().map(link).collect();
    for (edge, (link, _)) in edges.iter().zip(&links) {
        line(&mut text, 1, format_args!("{} {link} {}", ids[edge.from], ids[edge.to]));
    }
    style_nodes(&mut text, ids.iter().zip(graph.nodes.iter().map(|it| it.label.look.clone())));
    for (css, numbers) in by_look(links.into_iter().map(|(_, look)| look).enumerate()) {
        line(&mut text, 1, format_args!("linkStyle {numbers} {css}"));
    }
    Written { reversed, ..Written::new(text, ids, graph) }
}

fn is_readable(id: &str) -> bool {
    id.split(['-', '.']).all(|word| !word.is_empty() && word.chars().all(is_letter))
        && !KEYWORDS.contains(&id)
        && !RESERVED.contains(&id)
}

/// Writes what lies in `zone`.
fn nodes(text: &mut String, graph: &Graph, ids: &[String], children: &[Vec<usize>], zone: usize) {
    for &index in &children[zone] {
        let (node, id, depth) = (&graph.nodes[index], &ids[index], graph.lineage(index).count());
        if node.symbol != Symbol::Zone {
            line(text, depth, format_args!("{id}{}", shape(node, id)));
            continue;
        }
        line(text, depth, format_args!("subgraph {id}{}", shape(node, id)));
        if let Some(own) = node.direction {
            line(text, depth + 1, format_args!("direction {}", direction(own)));
        }
        nodes(text, graph, ids, children, index);
        line(text, depth, "end");
    }
}

/// What follows a node's id.
fn shape(Node { symbol, label, .. }: &Node, id: &str) -> String {
    let symbol = match symbol {
        Symbol::Zone | Symbol::Table => Symbol::Box,
        Symbol::Choice => Symbol::Diamond,
        other => *other,
    };
    let rows = label.rows.iter().filter_map(|row| match row {
        Row::Text { text, .. } => Some(text.replace('\t', " ")),
        Row::Divider => None,
    });
    let words = Vec::from_iter([label.text.clone()].into_iter().chain(rows)).join("\n");
    let words = &words[..words.floor_char_boundary(if label.rows.is_empty() {
        usize::MAX
    } else {
        limits::TEXT
    })];
    match (brackets_of(symbol), name_of(symbol)) {
        _ if symbol == Symbol::Box && words == id => String::new(),
        (Some([open, close]), _) => format!("{open}{}{close}", text::quoted(words)),
        (None, name) if symbol.is_dot() || symbol == Symbol::Bar => format!("@{{ shape: {name} }}"),
        (None, name) => format!("@{{ shape: {name}, label: {} }}", text::in_quotes(words)),
    }
}

/// A link with its text, and what of its look that does not say.
fn link(Edge { label, tips, length, is_hidden, .. }: &Edge) -> (String, Look) {
    let (mut look, length) = (label.look.clone(), (*length).clamp(1, MAX_LENGTH));
    if *is_hidden {
        return ("~".repeat(length + 2), Look::default());
    }
    let [tail, head] = match tips.head {
        Head::Dot | Head::HollowDot => ["o", "o"],
        Head::Cross => ["x", "x"],
        _ => ["<", ">"],
    };
    let tail = if tips.at == Arrowheads::Both { tail } else { "" };
    let head = if matches!(tips.at, Arrowheads::End | Arrowheads::Both) { head } else { "" };
    let shaft = if look.dash.take_if(|dash| *dash == Dash::Dashed).is_some() {
        format!("-{}-", ".".repeat(length))
    } else {
        let is_thick = look.width.take_if(|width| *width == Look::THICK).is_some();
        (if is_thick { "=" } else { "-" }).repeat(length + 2 - head.len())
    };
    let words =
        [&*label.ends[0], &label.text, &label.ends[1]].into_iter().filter(|it| !it.is_empty());
    let words = Some(Vec::from_iter(words).join(" ")).filter(|it| !it.is_empty());
    let words = words.map(|words| format!("|{}|", text::quoted(&words)));
    (format!("{tail}{shaft}{head}{}", words.unwrap_or_default()), look)
}
