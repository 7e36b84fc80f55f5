//! Style sheets as rules, and rules as declarations.

/// Conditional rules inside more than this many others are left out.
const MAX_NESTING: u32 = 8;

#[derive(Clone, Copy)]
pub(in crate::svg) struct Declaration<'a> {
    pub(in crate::svg) name: &'a str,
    pub(in crate::svg) value: &'a str,
    pub(super) is_important: bool,
}

/// Each character of `text` that is outside quotes and brackets, the outermost brackets included.
pub(super) fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut quote, mut depth, mut is_escaped) = (None, 0_usize, false);
    text.char_indices().filter(move |&(_, character)| {
        match (character, quote) {
            _ if std::mem::take(&mut is_escaped) => {}
            ('\\', _) => is_escaped = true,
            (_, Some(open)) => quote = quote.filter(|_| character != open),
            ('"' | '\'', _) => quote = Some(character),
            ('(' | '[' | '{', _) => {
                depth += 1;
                return depth == 1;
            }
            (')' | ']' | '}', _) => {
                depth = depth.saturating_sub(1);
                return depth == 0;
            }
            _ => return depth == 0,
        }
        false
    })
}

/// The text before and after the first of `separators` that is outside quotes and brackets.
pub(super) fn split_once<'a>(text: &'a str, separators: &[char]) -> Option<(&'a str, &'a str)> {
    let (at, found) = outermost(text).find(|(_, character)| separators.contains(character))?;
    Some((&text[..at], &text[at + found.len_utf8()..]))
}

/// The trimmed parts between the separators that are outside quotes and brackets.
pub(super) fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let parts = split_once(text, &[separator]);
        rest = parts.map(|(_, after)| after);
        Some(parts.map_or(text, |(before, _)| before).trim())
    })
}

/// What is inside the bracket with which `text` starts, and what follows it.
pub(super) fn bracketed(text: &str) -> (&str, &str) {
    let (inside, after) = split_once(text, &[')', ']', '}']).unwrap_or((text, ""));
    (inside.get(1..).unwrap_or_default(), after)
}

pub(super) fn without_comments(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some((before, comment)) = rest.split_once("/*") {
        kept.push_str(before);
        rest = comment.split_once("*/").map_or("", |(_, after)| after);
    }
    kept + rest
}

/// The declarations of a rule's body or a `style` attribute.
pub(in crate::svg) fn declarations(text: &str) -> impl Iterator<Item = Declaration<'_>> {
    split(text, ';').filter_map(|declaration| {
        let (name, value) = declaration.split_once(':')?;
        let flagged = value.rsplit_once('!');
        let flagged = flagged.filter(|(_, flag)| flag.trim().eq_ignore_ascii_case("important"));
        let value = flagged.map_or(value, |(value, _)| value).trim();
        Some(Declaration { name: name.trim(), value, is_important: flagged.is_some() })
    })
}

/// Passes the selectors and the body of each rule that holds on a light screen to `emit`.
pub(super) fn rules<'a>(mut sheet: &'a str, depth: u32, emit: &mut impl FnMut(&'a str, &'a str)) {
    while let Some((at, sign)) = outermost(sheet).find(|(_, it)| matches!(it, '{' | ';')) {
        let (head, body) = (sheet[..at].trim(), &sheet[at..]);
        let inside;
        (inside, sheet) = if sign == '{' { bracketed(body) } else { ("", &body[1..]) };
        match head.strip_prefix('@') {
            Some(condition) if depth < MAX_NESTING && holds(condition) => {
                rules(inside, depth + 1, emit);
            }
            None if !inside.trim().is_empty() => emit(head, inside),
            _ => {}
        }
    }
}

fn holds(condition: &str) -> bool {
    match condition.to_ascii_lowercase().split_at(condition.find([' ', '(']).unwrap_or(0)) {
        ("media", queries) => is_for_light_screen(queries),
        ("supports" | "layer", rest) => !rest.trim_start().starts_with("not"),
        _ => false,
    }
}

/// Whether a list of media queries holds for a picture on a light screen of no known size.
pub(super) fn is_for_light_screen(queries: &str) -> bool {
    let holds = |part: &str| {
        let part = part.replace(char::is_whitespace, "");
        matches!(
            part.trim_start_matches("only"),
            "" | "all" | "screen" | "(prefers-color-scheme:light)"
        )
    };
    queries.split(',').any(|query| query.split(" and ").all(holds))
}
