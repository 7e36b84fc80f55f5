//! A tree as a mindmap.

use super::{Written, ids, line, text};
use crate::graph::Graph;
use crate::mermaid::mindmap::{Keys, PLAIN, SHAPES};
use crate::mermaid::scan::is_letter;
use crate::tree::Forest;

/// `None` unless the graph is one tree with no words on its lines and no rows.
pub(super) fn write(graph: &Graph) -> Option<Written> {
    let forest = Forest::of(graph).filter(|forest| forest.roots.len() == 1)?;
    if graph.nodes.iter().any(|node| !node.label.rows.is_empty()) {
        return None;
    }
    let is_readable =
        |id: &str| !id.is_empty() && id.chars().all(|it| is_letter(it) || it == '-' || it == '.');
    let (ids, mut keys, mut text) =
        (ids(graph, is_readable), Keys::default(), "mindmap\n".to_owned());
    let mut waiting = vec![(forest.roots[0], 1)];
    while let Some((index, depth)) = waiting.pop() {
        let (node, id) = (&graph.nodes[index], &ids[index]);
        let words = &node.label.text;
        let has_no_id = keys.peek(words) == *id;
        if has_no_id {
            keys.take(words);
        }
        let is_bare = words.starts_with(char::is_alphanumeric)
            && words.chars().all(|it| it.is_alphanumeric() || " ,.-/?!'".contains(it))
            && !words.to_lowercase().starts_with("mindmap");
        let shape = SHAPES.iter().find(|(.., symbol)| *symbol == node.symbol);
        let (open, close) = shape.map_or(("(", ")"), |(open, close, _)| (*open, *close));
        let label = if is_bare { words.clone() } else { text::in_markdown(words) };
        match has_no_id {
            true if is_bare && node.symbol == PLAIN => line(&mut text, depth, label),
            true => line(&mut text, depth, format_args!("{open}{label}{close}")),
            false => line(&mut text, depth, format_args!("{id}{open}{label}{close}")),
        }
        waiting.extend(forest.children[index].iter().rev().map(|child| (*child, depth + 1)));
    }
    Some(Written::new(text, ids, graph))
}
