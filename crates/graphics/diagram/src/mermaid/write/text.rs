//! Plain text as a label that Mermaid takes for nothing else.

use crate::Look;
use crate::mermaid::scan::with_generics;

/// For between brackets or bars, with quotes if it needs them.
pub(super) fn quoted(text: &str) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || it == ' ');
    if is_plain { text.to_owned() } else { in_quotes(text) }
}

pub(super) fn in_quotes(text: &str) -> String {
    if text.is_empty() { "\" \"".to_owned() } else { format!("\"{}\"", escaped(text, false)) }
}

/// In quotes, for a place where Mermaid reads Markdown.
pub(super) fn in_markdown(text: &str) -> String {
    let quoted = in_quotes(text);
    let piece = |(at, character): (usize, char)| {
        let is_in_word = quoted[..at].ends_with(char::is_alphanumeric)
            && quoted[at + character.len_utf8()..].starts_with(char::is_alphanumeric);
        let is_mark = character == '*' || (character == '_' && !is_in_word);
        if is_mark { entity(character) } else { character.to_string() }
    };
    quoted.char_indices().map(piece).collect()
}

/// Text with `List<int>` as `List~int~`, if it reads back the same.
pub(super) fn with_tildes(text: &str) -> Option<String> {
    Some(text.replace(['<', '>'], "~")).filter(|tilded| with_generics(tilded) == text)
}

/// For the rest of a line, where no statement can give it a look.
pub(super) fn marked(text: &str, look: &Look) -> String {
    let text = escaped(text, true);
    match (look.bold, look.italic) {
        (Some(true), _) => format!("<b>{text}</b>"),
        (_, Some(true)) => format!("<i>{text}</i>"),
        _ => text,
    }
}

pub(super) fn entity(character: char) -> String {
    match character {
        '"' => "#quot;".to_owned(),
        '<' => "#lt;".to_owned(),
        _ => format!("#{};", u32::from(character)),
    }
}

/// Outside quotes Mermaid takes `#` for the start of a comment.
pub(super) fn escaped(text: &str, is_bare: bool) -> String {
    let (mut pieces, mut is_before_entity) = (Vec::new(), false);
    for (offset, character) in text.char_indices().rev() {
        let (before, after) = (&text[..offset], &text[offset + character.len_utf8()..]);
        let is_markup = match character {
            '"' | '\\' | '`' | ';' => true,
            '#' => is_bare,
            '&' => is_before_entity,
            '<' => after.starts_with(|next: char| next.is_alphabetic() || next == '/'),
            '*' | '%' | '$' => after.starts_with(character),
            '\'' => before.is_empty() || after.is_empty(),
            ':' => matches!(before, "wrap" | "nowrap") || after.starts_with("fa-"),
            _ => false,
        };
        is_before_entity = is_markup;
        pieces.push(match character {
            '\n' => "<br>".to_owned(),
            _ if is_markup => entity(character),
            _ => character.to_string(),
        });
    }
    pieces.into_iter().rev().collect()
}
