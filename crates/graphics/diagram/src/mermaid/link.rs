//! The links of a flowchart: `-->`, `-. text .->`, `<==>|text|` and the rest.

use inkgate_document::{Dash, Head};

use super::label;
use crate::error::Result;
use crate::graph::Edge;
use crate::{DiagramError, Look, Tips, limits};

/// Dashes past this many add no more rows.
pub(super) const MAX_LENGTH: usize = 10;
/// How far ahead the end of a link with text inside is looked for.
const MAX_TEXT_BYTES: usize = 4 * limits::TEXT;

/// The end of a link, or all of one that has no text inside.
struct Shaft {
    bytes: usize,
    length: usize,
    head: Option<Head>,
}

/// Takes the link that `rest` starts with, if it does, as an edge whose ends are still to be set.
pub(super) fn read(rest: &mut &str) -> Result<Option<Edge>> {
    let tail = rest.bytes().next().filter(|first| *first != b'>').and_then(head);
    let body = &rest[usize::from(tail.is_some())..];
    let line = match body.as_bytes() {
        [b'-', b'.', ..] | [b'.', b'-' | b'.', ..] => b'.',
        [first @ (b'-' | b'=' | b'~'), second, ..] if first == second => *first,
        _ => return Ok(None),
    };
    let closing = || {
        let inside = &body[2..body.floor_char_boundary(MAX_TEXT_BYTES)];
        let quoted = inside.trim_start().strip_prefix('"').and_then(|it| it.split_once('"'));
        let start = inside.len() - quoted.map_or(inside, |(_, after)| after).len();
        let end = inside[start..].find('\n').map_or(inside.len(), |end| start + end);
        let found = |at| {
            inside
                .split_at_checked(at)
                .and_then(|(text, end)| Some((text, shaft(end, line)?, &body[2 + at..])))
        };
        (start..end).find_map(found)
    };
    // Mermaid would read `--ok-->` as a circle that points at "k".
    let is_a_word = |shaft: &Shaft| {
        matches!(shaft.head, Some(Head::Dot | Head::Cross))
            && shaft.bytes == 3
            && body[3..].starts_with(char::is_lowercase)
            && closing().is_some_and(|(text, ..)| !text.contains([';', '(', '[']))
    };
    let (mut text, shaft, from) = match shaft(body, line).filter(|shaft| !is_a_word(shaft)) {
        Some(shaft) => ("", shaft, body),
        None => closing().ok_or_else(|| {
            let start = rest.lines().next().unwrap_or_default();
            DiagramError::invalid(format_args!(
                "the link {start:.40} has no end; write A --> B or A -- text --> B"
            ))
        })?,
    };
    *rest = &from[shaft.bytes..];
    if let Some(piped) = rest.trim_start_matches([' ', '\t']).strip_prefix('|') {
        let quoted = piped.trim_start().strip_prefix('"').and_then(|it| it.split_once('"'));
        let after = quoted.map_or(piped, |(_, after)| after);
        let end = after.find('|').filter(|end| !after[..*end].contains("-->"));
        let end = end.ok_or_else(|| DiagramError::invalid("a link's |text has no closing |"))?;
        (text, *rest) = (&piped[..piped.len() - after.len() + end], &after[end + 1..]);
    }
    let mut label = label::read(text)?;
    label.look.dash = (line == b'.').then_some(Dash::Dashed);
    label.look.width = (line == b'=').then_some(Look::THICK);
    let tips = Tips::new([tail.map(|it| shaft.head.unwrap_or(it)), shaft.head]);
    let (length, is_hidden) = (shaft.length.min(MAX_LENGTH), line == b'~');
    Ok(Some(Edge { length, is_hidden, ..Edge::new(0, 0, label, tips) }))
}

fn head(byte: u8) -> Option<Head> {
    match byte {
        b'>' | b'<' => Some(Head::Triangle),
        b'o' => Some(Head::Dot),
        b'x' => Some(Head::Cross),
        _ => None,
    }
}

/// The shaft that `text` starts with, drawn with the character `line`.
fn shaft(text: &str, line: u8) -> Option<Shaft> {
    let bytes = text.as_bytes();
    let start = usize::from(line == b'.' && text.starts_with('-'));
    let count = bytes[start..].iter().take(100).take_while(|byte| **byte == line).count();
    let end = start + count + usize::from(line == b'.');
    let head = bytes.get(end).copied().filter(|last| *last != b'<' && line != b'~').and_then(head);
    let length = match line {
        b'.' if bytes.get(end - 1) == Some(&b'-') => count,
        b'.' => 0,
        _ => (count + usize::from(head.is_some())).saturating_sub(2),
    };
    (length > 0).then_some(Shaft { bytes: end + usize::from(head.is_some()), length, head })
}
