//! Reading and writing Mermaid: flowcharts, mindmaps, and sequence, state, class and ER diagrams.
//!
//! Where Mermaid refuses text whose meaning is plain, such as brackets in a label that has no
//! quotes, it is read as it was meant.

mod activations;
pub(crate) mod chart;
mod class;
mod er;
mod flowchart;
mod formula;
mod html;
mod label;
mod link;
mod mindmap;
mod properties;
mod scan;
mod sequence;
mod shape;
mod source;
mod state;
mod styles;
mod write;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::{Body, Diagram, DiagramError, Direction, ErrorLocation, limits};
use source::Source;
pub(crate) use styles::{css, look};
pub(crate) use write::{write, write_graph};

/// The kinds of diagram that Mermaid has beside those that are drawn.
const OTHER_KINDS: &str = "c4 info json yaml";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Kind {
    #[default]
    Flowchart,
    Sequence,
    State,
    Class,
    Er,
    Mindmap,
}

/// Whether pasted text is meant as a diagram of a kind that is drawn. It may still have faults.
pub fn is_mermaid(text: &str) -> bool {
    let source = Source::new(&text[..text.floor_char_boundary(limits::SOURCE_BYTES)]);
    let (kind, rest) = header(&source.text);
    let (first_line, body) = rest.split_once(['\n', ';']).unwrap_or((rest, ""));
    // Prose can start with the word "graph" too, but no direction follows it there.
    let is_header = match (kind_of(kind), first_line.trim()) {
        (Some(Kind::Flowchart), "") => body.contains("--"),
        (Some(Kind::Flowchart), word) => direction(word).is_ok(),
        (None, _) => chart::is_meant(kind, first_line, body),
        (_, word) => word.is_empty(),
    };
    is_header && !body.trim().is_empty()
}

pub(crate) fn read(text: &str) -> Result<Diagram> {
    DiagramError::check(text.len(), limits::SOURCE_BYTES, "bytes of Mermaid")?;
    let mut source = Source::new(text);
    let mut title = source.title.take();
    let (word, rest) = header(&source.text);
    let body = match kind_of(word) {
        Some(Kind::Flowchart) => flowchart::read(&source, rest).map(Body::Graph),
        Some(Kind::State) => state::read(&source, rest).map(Body::Graph),
        Some(Kind::Class) => class::read(&source, rest).map(Body::Graph),
        Some(Kind::Er) => er::read(&source, rest).map(Body::Graph),
        Some(Kind::Mindmap) => mindmap::read(&source, rest).map(Body::Graph),
        Some(Kind::Sequence) => sequence::read(&source, rest, &mut title).map(Body::Sequence),
        None => Err(unknown_kind(word)),
    };
    let at_header = |error: DiagramError| error.at(ErrorLocation::Line(source.line_of(word)));
    let title = title.map(|title| label::read(&title)).transpose().map_err(at_header)?;
    Ok(Diagram { title, kind: kind_of(word).unwrap_or_default(), body: body.map_err(at_header)? })
}

/// The first word, and all after it.
fn header(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|it: char| it.is_whitespace() || it == ';').unwrap_or(text.len()))
}

fn kind_of(word: &str) -> Option<Kind> {
    match word.to_ascii_lowercase().as_str() {
        "flowchart" | "flowchart-elk" | "flowchart-v2" | "graph" => Some(Kind::Flowchart),
        "sequencediagram" => Some(Kind::Sequence),
        "statediagram" | "statediagram-v2" => Some(Kind::State),
        "classdiagram" | "classdiagram-v2" => Some(Kind::Class),
        "erdiagram" => Some(Kind::Er),
        "mindmap" => Some(Kind::Mindmap),
        _ => None,
    }
}

fn unknown_kind(word: &str) -> DiagramError {
    const KINDS: &str =
        "flowchart, sequenceDiagram, stateDiagram-v2, classDiagram, erDiagram or mindmap";
    let stem = word.split(['-', ':']).next().unwrap_or_default();
    DiagramError::invalid(match word {
        "" => format!("there is no diagram; start with {KINDS}"),
        _ if chart::spelling(word).is_some() => {
            format!(
                "{word} is not drawn as cells; give it to draw_diagram, or open it as a .mmd file"
            )
        }
        _ if OTHER_KINDS.split(' ').any(|kind| kind.eq_ignore_ascii_case(stem)) => {
            format!("{word:.40} is not drawn; write it as a {KINDS}")
        }
        _ => format!("a diagram starts with {KINDS}, not \"{word:.40}\""),
    })
}

fn direction(word: &str) -> Result<Direction> {
    match word.trim().to_ascii_uppercase().as_str() {
        // Mermaid takes BR too, and draws it downwards.
        "TB" | "TD" | "BR" | "V" => Ok(Direction::Down),
        "LR" | ">" => Ok(Direction::Right),
        "BT" | "^" => Ok(Direction::Up),
        "RL" | "<" => Ok(Direction::Left),
        _ => Err(DiagramError::invalid(format_args!(
            "the direction is TB, LR, BT or RL, not \"{:.40}\"",
            word.trim()
        ))),
    }
}

/// The first word of a statement, and the rest of it.
fn first_word(statement: &str) -> (&str, &str) {
    let statement = statement.trim();
    let (word, rest) = statement.split_once(char::is_whitespace).unwrap_or((statement, ""));
    (word, rest.trim_start())
}

/// The words of a label that a library has read, without its markup.
pub(crate) fn plain_text(written: &str) -> Result<String> {
    Ok(label::read_as(written, html::Markup::Html)?.text)
}
