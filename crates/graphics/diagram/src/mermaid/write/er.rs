//! A graph as an ER diagram: its entities in their subgraphs, then its relationships.

use inkgate_document::{Head, Row, Rows};

use super::{Looks, Written, children, direction, ids, is_dashed, line, text, unsaid};
use crate::graph::{Edge, Graph};
use crate::mermaid::er::KEYS;
use crate::mermaid::scan::is_letter;
use crate::{Direction, Label, Symbol};

/// Mermaid takes these for no name unless they are in quotes.
const RESERVED: &str = "class classdef direction end erdiagram many one style subgraph to u";

struct Writer<'a> {
    graph: &'a Graph,
    ids: Vec<String>,
    children: Vec<Vec<usize>>,
    looks: Looks,
    text: String,
}

/// Whether an ER diagram can say what stands at both of an edge's ends.
pub(super) fn can_say(edge: &Edge) -> bool {
    edge.tips.heads().into_iter().all(|head| marks(head).is_some())
        && edge.label.ends.iter().all(String::is_empty)
}

pub(super) fn write(graph: &Graph) -> Written {
    let is_readable = |id: &str| {
        !id.trim().is_empty() && !id.contains(|it: char| it.is_control() || "\"%\\,".contains(it))
    };
    let (ids, text) = (ids(graph, is_readable), "erDiagram\n".to_owned());
    let mut writer =
        Writer { graph, ids, children: children(graph), looks: Looks::default(), text };
    if graph.direction != Direction::Down {
        line(&mut writer.text, 1, format_args!("direction {}", direction(graph.direction)));
    }
    writer.nodes(graph.nodes.len(), 1);
    let Writer { ids, looks, mut text, .. } = writer;
    for edge in graph.edges.iter().filter(|edge| !edge.is_hidden) {
        if !can_say(edge) {
            line(&mut text, 1, unsaid(edge));
        }
        let [from, to] = [edge.from, edge.to].map(|end| name(&ids[end]));
        let [[start, _], [_, end]] = edge.tips.heads().map(|it| marks(it).unwrap_or(["}o", "o{"]));
        let shaft = if is_dashed(edge) { ".." } else { "--" };
        let role = &edge.label.text;
        let role = if is_plain(role) { role.clone() } else { text::in_markdown(role) };
        line(&mut text, 1, format_args!("{from} {start}{shaft}{end} {to} : {role}"));
    }
    looks.define(&mut text);
    Written::new(text, ids, graph)
}

impl Writer<'_> {
    /// Writes what lies in `zone`.
    fn nodes(&mut self, zone: usize, depth: usize) {
        for index in self.children[zone].clone() {
            let (node, id) = (&self.graph.nodes[index], &self.ids[index]);
            let mut heading = name(id);
            if node.label.text != *id || (!is_plain(id) && text::in_markdown(id) != heading) {
                heading += &format!("[{}]", text::in_markdown(&node.label.text));
            }
            if node.symbol == Symbol::Zone {
                line(&mut self.text, depth, format_args!("subgraph {heading}"));
                if let Some(own) = node.direction {
                    line(&mut self.text, depth + 1, format_args!("direction {}", direction(own)));
                }
                self.nodes(index, depth + 1);
                line(&mut self.text, depth, "end");
                continue;
            }
            heading += &self.looks.class(&node.label.look);
            self.entity(&heading, &node.label, depth);
        }
    }

    fn entity(&mut self, heading: &str, label: &Label, depth: usize) {
        if label.rows.is_empty() {
            return line(&mut self.text, depth, heading);
        }
        line(&mut self.text, depth, format_args!("{heading} {{"));
        for row in Rows::iter(&label.rows) {
            if let Row::Text { text, .. } = row
                && !text.trim().is_empty()
            {
                line(&mut self.text, depth + 1, attribute(text));
            }
        }
        line(&mut self.text, depth, "}");
    }
}

/// A row's columns, or else its words, as a type, a name, keys and a comment.
fn attribute(row: &str) -> String {
    let separator = if row.contains('\t') { '\t' } else { ' ' };
    let mut cells = row.trim().split(separator).map(str::trim);
    let mut parts = vec![word(cells.next().unwrap_or_default())];
    let is_keys =
        |cell: &&str| cell.split(',').map(str::trim).all(|it| it.is_empty() || KEYS.contains(&it));
    let mut cells = cells.peekable();
    parts.push(word(cells.next_if(|cell| cell.is_empty() || !is_keys(cell)).unwrap_or_default()));
    let keys: Vec<_> =
        std::iter::from_fn(|| cells.next_if(is_keys)).flat_map(|it| it.split(',')).collect();
    let keys: Vec<_> = keys.into_iter().map(str::trim).filter(|it| !it.is_empty()).collect();
    let comment = cells.collect::<Vec<_>>().join(" ");
    parts.extend((!keys.is_empty()).then(|| keys.join(", ")));
    parts.extend((!comment.is_empty()).then(|| text::in_quotes(&comment)));
    parts.join(" ")
}

fn word(cell: &str) -> String {
    let tilded = text::with_tildes(cell);
    let word = tilded.as_deref().unwrap_or(cell);
    let is_word = word.starts_with(|it: char| it.is_alphabetic() || it == '_' || it == '*')
        && word
            .chars()
            .skip(1)
            .all(|it| is_letter(it) || "-[](),.".contains(it) || (it == '~' && tilded.is_some()))
        && word.matches('(').count() == word.matches(')').count()
        && !word.ends_with(',')
        && !KEYS.iter().any(|key| {
            word.split(|it| !is_letter(it)).next().is_some_and(|it| it.eq_ignore_ascii_case(key))
        });
    match word {
        "" => "` `".to_owned(),
        _ if is_word => word.to_owned(),
        _ => format!("`{}`", text::escaped(cell, false)),
    }
}

fn is_plain(name: &str) -> bool {
    let first = name.split('-').next().unwrap_or_default();
    name.starts_with(char::is_alphabetic)
        && name.split('-').all(|word| !word.is_empty() && word.chars().all(is_letter))
        && !RESERVED.split(' ').any(|word| word.eq_ignore_ascii_case(first))
}

fn name(id: &str) -> String {
    if is_plain(id) { id.to_owned() } else { format!("\"{id}\"") }
}

/// A cardinality at the start of a line, and at its end.
fn marks(head: Option<Head>) -> Option<[&'static str; 2]> {
    match head? {
        Head::ExactlyOne | Head::One => Some(["||", "||"]),
        Head::ZeroOrOne => Some(["|o", "o|"]),
        Head::OneOrMany => Some(["}|", "|{"]),
        Head::ZeroOrMany | Head::Many => Some(["}o", "o{"]),
        _ => None,
    }
}
