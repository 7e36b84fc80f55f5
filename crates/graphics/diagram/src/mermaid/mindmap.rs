//! Mindmaps, as trees whose nodes are nested by their indentation.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use inkgate_document::Form;

use super::scan::{Scanner, markdown};
use super::source::Source;
use crate::error::Result;
use crate::graph::{Edge, Graph};
use crate::{DiagramError, Label, Symbol, Tips};

/// Brackets that start others come after them. A bang becomes a circle, and a cloud a stadium.
pub(super) const SHAPES: [(&str, &str, Symbol); 6] = [
    ("((", "))", Symbol::Circle),
    ("))", "((", Symbol::Circle),
    ("{{", "}}", Symbol::Form(Form::Hexagon)),
    ("(", ")", PLAIN),
    (")", "(", Symbol::Stadium),
    ("[", "]", Symbol::Box),
];
/// The symbol of a node with no brackets.
pub(super) const PLAIN: Symbol = Symbol::Rounded;
const ROOT_TEXT_SIZE: f64 = 20.0;

/// Gives ids to the nodes that have none. They are hashes, since a file keeps a node's id after its
/// words have been replaced.
#[derive(Default)]
pub(super) struct Keys(FxHashMap<String, u64>);

impl Keys {
    /// The id of the next node with this text.
    pub(super) fn peek(&self, text: &str) -> String {
        let count = self.0.get(text).copied().unwrap_or(0);
        format!("t{:010x}", xxh3_64_with_seed(text.as_bytes(), count) >> 24)
    }

    pub(super) fn take(&mut self, text: &str) -> String {
        let key = self.peek(text);
        *self.0.entry(text.to_owned()).or_default() += 1;
        key
    }
}

/// Reads all that follows the word `mindmap`.
pub(super) fn read(source: &Source, rest: &str) -> Result<Graph> {
    let (mut graph, mut keys) = (Graph::default(), Keys::default());
    // The last node and those above it, each with its indentation.
    let mut path: Vec<(usize, usize)> = Vec::new();
    let (mut line, mut counted) =
        (source.text[..source.text.len() - rest.len()].matches('\n').count(), rest);
    Scanner(rest).statements(source, |text| {
        line += counted[..counted.len() - text.0.len()].matches('\n').count();
        counted = text.0;
        if is_decoration(text.0) {
            text.line();
            return Ok(());
        }
        let (id, symbol, mut label) = node(text)?;
        let mut key = id.to_owned();
        // Mermaid lets several nodes have one id.
        while key.is_empty() || graph.find(&key).is_some() {
            key = keys.take(&label.text);
        }
        let (node, indent) = (graph.node(&key, symbol)?, source.indents[line]);
        path.truncate(path.partition_point(|(_, outer)| *outer < indent));
        match path.last() {
            Some((parent, _)) => {
                graph.connect(Edge::new(*parent, node, Label::default(), Tips::NONE))?;
            }
            None if node == 0 => {
                (label.look.bold, label.look.font_size) = (Some(true), Some(ROOT_TEXT_SIZE));
            }
            None => {
                return Err(DiagramError::invalid(format_args!(
                    "a mindmap has one root; indent \"{:.40}\" further than that",
                    label.text
                )));
            }
        }
        graph.nodes[node].label = label;
        path.push((node, indent));
        Ok(())
    })?;
    graph.checked()
}

/// An icon or a class, which are for the page's own style sheet.
fn is_decoration(text: &str) -> bool {
    text.starts_with("::icon(") || text.starts_with(":::")
}

/// `id((text))` or the like, or else a line of plain words.
fn node<'a>(text: &mut Scanner<'a>) -> Result<(&'a str, Symbol, Label)> {
    let mut shaped = *text;
    let id = shaped.until(|rest| rest.starts_with(['(', ')', '[', '{', '\n']));
    // Of "Costs (yearly)" Mermaid would show only "yearly".
    let is_prose = |open: &str| open == "(" && id.contains(' ');
    if let Some((open, close, symbol)) = SHAPES.iter().find(|(open, ..)| shaped.take(open))
        && let Some(words) = enclosed(&mut shaped, close)?
        && !is_prose(open)
    {
        *text = shaped;
        return Ok((id.trim(), *symbol, markdown(words)?));
    }
    let words = text.until(|rest| rest.starts_with('\n') || rest.starts_with("::icon("));
    Ok(("", PLAIN, markdown(words.trim())?))
}

/// Takes a node's text and its closing bracket, if only a comment or a decoration follows that.
fn enclosed<'a>(text: &mut Scanner<'a>, close: &str) -> Result<Option<&'a str>> {
    let closes = |mut rest: Scanner<'_>| {
        rest.take(close) && (rest.is_at_line_end() || is_decoration(rest.peek()))
    };
    let mut after = *text;
    if let Some(words) = after.quoted()?.filter(|_| closes(after)) {
        *text = after;
        return Ok(text.take(close).then_some(words));
    }
    let words = text
        .until(|rest| rest.starts_with('\n') || (rest.starts_with(close) && closes(Scanner(rest))));
    Ok(text.take(close).then_some(words))
}
