//! The YAML in `@{ name: value, … }`, after a node's or a participant's id.

use crate::DiagramError;
use crate::error::Result;

/// The names that end a value of several lines, since indentation is gone by now.
const NAMES: &str =
    "alias animate animation constraint curve form h icon img label pos shape type w";

#[derive(Default)]
pub(super) struct Properties<'a>(Vec<(&'a str, String)>);

impl<'a> Properties<'a> {
    /// Takes them from `rest`, if it starts with any.
    pub(super) fn read(rest: &mut &'a str) -> Result<Self> {
        let mut properties = Self::default();
        let Some(mut inside) = rest.strip_prefix("@{") else { return Ok(properties) };
        let unclosed = |missing: char| {
            let start = rest.lines().next().unwrap_or_default();
            DiagramError::invalid(format_args!("{start:.40} has no closing {missing}"))
        };
        loop {
            inside = inside.trim_start_matches(|it: char| it.is_whitespace() || it == ',');
            if let Some(after) = inside.strip_prefix('}') {
                *rest = after;
                return Ok(properties);
            }
            let name;
            (name, inside) =
                inside.split_at(inside.find([':', ',', '\n', '}']).ok_or_else(|| unclosed('}'))?);
            if let Some(after) = inside.strip_prefix(':') {
                inside = after.trim_start_matches([' ', '\t']);
                let value = value(&mut inside).map_err(unclosed)?;
                properties.0.push((name.trim().trim_matches(['"', '\'']), value));
            }
        }
    }

    pub(super) fn get(&self, wanted: &str) -> Option<&str> {
        self.0.iter().rfind(|(name, _)| *name == wanted).map(|(_, value)| &**value)
    }
}

/// Takes a value. The error is the quote that it lacks.
fn value(rest: &mut &str) -> std::result::Result<String, char> {
    let head = &rest[..rest.floor_char_boundary(8)];
    let first_line = head.split_once('\n').map_or(head, |(line, _)| line);
    let style =
        first_line.trim_end().trim_end_matches(|it: char| "+-".contains(it) || it.is_ascii_digit());
    match (rest.chars().next(), style) {
        (Some(quote @ ('"' | '\'')), _) => quoted(rest, quote).ok_or(quote),
        (_, "|") => Ok(block(rest).join("\n")),
        (_, ">") => Ok(block(rest).join(" ")),
        _ => Ok(plain(rest).to_owned()),
    }
}

/// A quote inside is written `\"`, or `''`.
fn quoted(rest: &mut &str, quote: char) -> Option<String> {
    let (mut text, mut characters) = (String::new(), rest[1..].chars());
    let escape = if quote == '"' { '\\' } else { quote };
    loop {
        let character = characters.next()?;
        if character == escape && characters.as_str().starts_with([quote, escape]) {
            text.extend(characters.next());
        } else if character == quote {
            *rest = characters.as_str();
            return Some(text);
        } else {
            text.push(character);
        }
    }
}

/// The lines after a `|` or a `>`.
fn block<'a>(rest: &mut &'a str) -> Vec<&'a str> {
    let mut lines = Vec::new();
    *rest = rest.split_once('\n').map_or("", |(_, after)| after);
    while let Some((line, after)) = rest.split_once('\n') {
        let line = line.trim();
        if line.starts_with('}') || starts_with_name(line) {
            break;
        }
        if let Some(end) = closing_brace(&rest[..rest.len() - after.len()]) {
            lines.push(rest[..end].trim());
            *rest = &rest[end..];
            break;
        }
        lines.push(line);
        *rest = after;
    }
    lines
}

/// A comma ends it only before another name.
fn plain<'a>(rest: &mut &'a str) -> &'a str {
    let ends = |(offset, mark): &(usize, &str)| {
        let after = rest[offset + 1..].trim_start_matches(' ');
        let name =
            after.trim_start_matches(|it: char| it.is_ascii_alphabetic() || "\"'".contains(it));
        *mark != ","
            || after.starts_with(['\n', '}'])
            || name.trim_start_matches(' ').starts_with(':')
    };
    let end = rest.match_indices([',', '\n', '}']).find(ends).map_or(rest.len(), |(end, _)| end);
    let value;
    (value, *rest) = rest.split_at(end);
    value.trim()
}

fn starts_with_name(line: &str) -> bool {
    line.split_once(':').is_some_and(|(start, _)| NAMES.split(' ').any(|name| name == start))
}

/// Where `line` has a `}` that closes no `{` of its own.
fn closing_brace(line: &str) -> Option<usize> {
    let mut depth = 0;
    line.find(|character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        depth < 0
    })
}
