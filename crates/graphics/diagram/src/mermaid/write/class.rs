//! A graph as a class diagram: its classes and notes in their namespaces, then its relations.

use inkgate_document::{Form, Head, Row};

use super::{Looks, Written, children, direction, ids, is_dashed, line, text, unsaid};
use crate::graph::{Edge, Graph};
use crate::mermaid::class::{HEADS, KEYWORDS, interface_key, namespace_key, note_key};
use crate::mermaid::scan::is_letter;
use crate::{Direction, Label, Symbol, Tips};

struct Writer<'a> {
    graph: &'a Graph,
    /// What the text calls each node.
    names: Vec<String>,
    /// The id that each node has when the text is read.
    keys: Vec<String>,
    children: Vec<Vec<usize>>,
    /// The edges at each node.
    edges: Vec<Vec<&'a Edge>>,
    notes: usize,
    looks: Looks,
    text: String,
}

/// Whether a class diagram has both of an edge's heads.
pub(super) fn can_say(edge: &Edge) -> bool {
    let [from, to] = edge.tips.heads();
    mark(0, from).and(mark(1, to)).is_some()
}

pub(super) fn write(graph: &Graph) -> Written {
    let is_readable = |id: &str| {
        // Notes and lollipops are numbered as they are read, and may then take such an id.
        !["note ", "interface "].iter().any(|start| id.starts_with(start))
            && !id.trim_matches(['-', '.', ' ']).is_empty()
            && !id.contains(|it: char| it.is_control() || "`~,\"%".contains(it))
    };
    let keys = ids(graph, is_readable);
    let mut edges = vec![Vec::new(); graph.nodes.len()];
    let shown = graph.edges.iter().filter(|edge| !edge.is_hidden);
    shown
        .clone()
        .for_each(|edge| [edge.from, edge.to].into_iter().for_each(|it| edges[it].push(edge)));
    let names = keys.iter().map(|key| name(key)).collect();
    let (children, looks, text) = (children(graph), Looks::default(), "classDiagram\n".to_owned());
    let mut writer = Writer { graph, names, keys, children, edges, notes: 0, looks, text };
    if graph.direction != Direction::Down {
        line(&mut writer.text, 1, format_args!("direction {}", direction(graph.direction)));
    }
    writer.nodes(graph.nodes.len(), "", 1);
    let mut interfaces = 1..;
    for edge in shown {
        for end in [edge.from, edge.to] {
            if writer.is_interface(end) {
                writer.keys[end] = interface_key(interfaces.next().unwrap_or_default());
                writer.names[end] = name(&graph.nodes[end].label.text.replace(['`', '\n'], " "));
            }
        }
        writer.relation(edge);
    }
    let Writer { keys, looks, mut text, .. } = writer;
    looks.define(&mut text);
    Written::new(text, keys, graph)
}

impl Writer<'_> {
    /// Whether a node is only the name at a lollipop.
    fn is_interface(&self, node: usize) -> bool {
        let [edge] = self.edges[node][..] else { return false };
        let ([from, to], it) = (edge.tips.heads(), &self.graph.nodes[node]);
        let heads = if edge.from == node { [from, to] } else { [to, from] };
        it.symbol == Symbol::Text
            && it.label.text.contains(is_letter)
            && heads == [Some(Head::HollowDot), None]
    }

    /// Whether a node is a note with at most a plain line to a class.
    fn is_note(&self, node: usize) -> bool {
        let is_tie = |edge: &&Edge| {
            (edge.from, edge.tips.heads(), &*edge.label.text) == (node, Tips::NONE.heads(), "")
                && matches!(self.graph.nodes[edge.to].symbol, Symbol::Table | Symbol::Box)
        };
        self.graph.nodes[node].symbol == Symbol::Form(Form::Note)
            && self.edges[node].len() <= 1
            && self.edges[node].iter().all(is_tie)
    }

    /// Writes what lies in `zone`, whose whole name is `path`.
    fn nodes(&mut self, zone: usize, path: &str, depth: usize) {
        for index in self.children[zone].clone() {
            let node = &self.graph.nodes[index];
            if node.symbol == Symbol::Zone {
                let own = self.keys[index].strip_prefix(&namespace_key(path));
                let id = own.unwrap_or(&self.keys[index]).replace('.', "_");
                let id = if id.is_empty() { "_".to_owned() } else { id };
                let title = &node.label.text;
                let label = (*title != id).then(|| format!("[{}]", text::in_markdown(title)));
                let heading = format!("namespace {}{} {{", name(&id), label.unwrap_or_default());
                line(&mut self.text, depth, heading);
                self.keys[index] = namespace_key(&format!("{path}{id}"));
                self.nodes(index, &format!("{path}{id}."), depth + 1);
                line(&mut self.text, depth, "}");
            } else if self.is_note(index) {
                self.notes += 1;
                self.keys[index] = note_key(self.notes);
                let class =
                    self.edges[index].first().map(|it| format!("for {} ", self.names[it.to]));
                let words = text::in_quotes(&node.label.text);
                line(
                    &mut self.text,
                    depth,
                    format_args!("note {}{words}", class.unwrap_or_default()),
                );
            } else if !self.is_interface(index) {
                self.class(index, &node.label, depth);
            }
        }
    }

    fn class(&mut self, index: usize, label: &Label, depth: usize) {
        let mut lines: Vec<_> = label.text.split('\n').collect();
        let mut body = Vec::new();
        while let [first, _, ..] = lines[..]
            && let Some(word) = first.strip_prefix('«').and_then(|it| it.strip_suffix('»'))
        {
            body.push(format!("<<{}>>", braceless(&text::escaped(word, false))));
            lines.remove(0);
        }
        body.extend(label.rows.iter().filter_map(member));
        let (title, key) = (lines.join("\n"), &self.keys[index]);
        let is_generic = |rest: &&str| {
            rest.starts_with('~') && rest.ends_with('~') && !rest.contains(['"', '`', '\n', '{'])
        };
        let shown = match text::with_tildes(&title).as_ref().and_then(|it| it.strip_prefix(key)) {
            _ if title == *key => String::new(),
            Some(generic) if is_generic(&generic) => generic.to_owned(),
            _ => format!("[{}]", text::in_markdown(&title)),
        };
        let heading =
            format!("class {}{shown}{}", self.names[index], self.looks.class(&label.look));
        if body.is_empty() {
            return line(&mut self.text, depth, heading);
        }
        line(&mut self.text, depth, format_args!("{heading} {{"));
        body.iter().for_each(|member| line(&mut self.text, depth + 1, member));
        line(&mut self.text, depth, "}");
    }

    fn relation(&mut self, edge: &Edge) {
        let is_zone = |end: usize| self.graph.nodes[end].symbol == Symbol::Zone;
        if self.is_note(edge.from) {
            return;
        }
        if !can_say(edge) {
            line(&mut self.text, 1, unsaid(edge));
        }
        // Mermaid would take a namespace for a new class.
        let comment = if is_zone(edge.from) || is_zone(edge.to) { "%% " } else { "" };
        let heads = edge.tips.heads();
        let [start, end] = [0, 1].map(|end| {
            // The name at a lollipop is no class.
            let is_lost = heads[end] == Some(Head::HollowDot)
                && mark(1 - end, heads[1 - end]).is_none_or(str::is_empty)
                && !self.is_interface([edge.from, edge.to][end]);
            mark(end, heads[end]).filter(|_| !is_lost).unwrap_or_default()
        });
        let [from_text, to_text] = edge.label.ends.each_ref().map(|words| match &**words {
            "" => String::new(),
            words => format!("{} ", text::in_quotes(words)),
        });
        let shaft = if is_dashed(edge) { ".." } else { "--" };
        let [from, to] = [edge.from, edge.to].map(|end| &self.names[end]);
        let words =
            text::marked(&edge.label.text, &edge.label.look).replace(':', &text::entity(':'));
        let colon = if words.is_empty() { "" } else { " : " };
        let relation = format!("{from} {from_text}{start}{shaft}{end} {to_text}{to}{colon}{words}");
        line(&mut self.text, 1, format_args!("{comment}{relation}"));
    }
}

/// `None` for a divider, since Mermaid sorts members by itself.
fn member(row: Row<'_>) -> Option<String> {
    let Row::Text { text, is_static, is_abstract } = row else { return None };
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = match text.rsplit_once(") : ").filter(|(_, result)| !result.contains(')')) {
        Some((signature, result)) => format!("{signature}) {result}"),
        None => text,
    };
    let mut text = braceless(&text::escaped(&text::with_tildes(&text).unwrap_or(text), false));
    match (is_static, is_abstract) {
        _ if text.is_empty() => return None,
        (true, _) => text.push('$'),
        (_, true) => text.push('*'),
        _ if text.ends_with(['$', '*']) => {
            let sign = text.pop().map(text::entity);
            text.extend(sign);
        }
        _ => {}
    }
    Some(text)
}

fn braceless(text: &str) -> String {
    text.replace('{', &text::entity('{')).replace('}', &text::entity('}'))
}

fn name(id: &str) -> String {
    let is_plain = id.split(['-', '.']).all(|word| !word.is_empty() && word.chars().all(is_letter));
    let first = id.split(['-', '.']).next().unwrap_or_default();
    let is_reserved = KEYWORDS.contains(&first) || ["o", "href", "call"].contains(&first);
    if is_plain && !is_reserved { id.to_owned() } else { format!("`{id}`") }
}

fn mark(end: usize, head: Option<Head>) -> Option<&'static str> {
    let Some(head) = head else { return Some("") };
    let head = if head == Head::Triangle { Head::Open } else { head };
    HEADS[end].into_iter().find(|(_, it)| *it == head).map(|(mark, _)| mark)
}
