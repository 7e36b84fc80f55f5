//! A label as plain text: without its quotes, Markdown, HTML, icons and entities.

use pulldown_cmark::{Event, Parser};

use super::formula::without_formulas;
use super::html::{Markup, without_tags};
use crate::error::Result;
use crate::{DiagramError, Label, limits};

/// A label that may be in quotes, and is HTML to Mermaid.
pub(super) fn read(written: &str) -> Result<Label> {
    read_as(&unquoted(written), Markup::Html)
}

/// Without the quotes around the whole of it, inside which a quote may be written `\"`.
pub(super) fn unquoted(written: &str) -> String {
    let written = written.trim();
    // In `"one" or "two"` they are part of the text. In `"<a href="x">"` they are not.
    let is_whole = |inner: &&str| {
        let after_first =
            inner.split_once('"').filter(|(before, _)| !before.ends_with(['\\', '=', ' ']));
        after_first.is_none_or(|(_, after)| !after.starts_with([' ', ',']))
    };
    let inner = between(written, "\"", "\"").filter(is_whole);
    inner.map_or_else(|| written.to_owned(), |inner| inner.replace("\\\"", "\""))
}

/// A label whose quotes are part of it.
pub(super) fn read_as(written: &str, markup: Markup) -> Result<Label> {
    // Markup may well be longer than the words in it, but not without end.
    DiagramError::check(written.len() / 8, limits::TEXT, "characters in a label or an id")?;
    let written = without_formulas(written.trim());
    let written = &*written;
    let markdown = between(written, "`", "`").filter(|inner| !inner.contains('`'));
    let is_all = |marks: &[(&str, &str)]| {
        let whole = markdown.unwrap_or(written).trim();
        let wraps = |(open, close): &(&str, &str)| {
            between(whole, open, close).is_some_and(|it| !it.contains(close))
        };
        marks.iter().any(wraps).then_some(true)
    };
    let bold = is_all(&[("**", "**"), ("<b>", "</b>"), ("<strong>", "</strong>")]);
    let italic = is_all(&[("<i>", "</i>"), ("<em>", "</em>")])
        .or(markdown.and(is_all(&[("*", "*"), ("_", "_")])));
    let text = match markdown {
        Some(markdown) => markdown.lines().map(inline_text).collect::<Vec<_>>().join("\n"),
        None => without_strong_marks(written),
    };
    // "\n" breaks a line, except in a Windows path.
    let text = if text.contains(":\\") { text } else { text.replace("\\n", "\n") };
    let text = without_tags(&text, markup);
    let lines: Vec<_> = text.lines().map(|line| decode_entities(&without_icons(line))).collect();
    let mut label = Label::plain(lines.join("\n").trim())?;
    (label.look.bold, label.look.italic) = (bold, italic);
    Ok(label)
}

fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

/// Authors write `**bold**` outside Markdown strings too.
fn without_strong_marks(text: &str) -> String {
    let is_strong = |part: &str| part.starts_with(char::is_alphanumeric) && !part.ends_with(' ');
    let is_marked = text.matches("**").count().is_multiple_of(2)
        && text.split("**").skip(1).step_by(2).all(is_strong);
    if is_marked { text.replace("**", "") } else { text.to_owned() }
}

/// One line of Markdown without its marks.
fn inline_text(line: &str) -> String {
    // Behind a letter, "1. Start" and "# of calls" are words, not a list and a heading.
    let paragraph = format!("x {}", line.trim());
    let words = Parser::new(&paragraph).filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => Some(text.into_string()),
        _ => None,
    });
    words.collect::<String>().get(2..).unwrap_or_default().to_owned()
}

/// Mermaid writes `#quot;` and `#9829;` for HTML's `&quot;` and `&#9829;`, and takes those too.
fn decode_entities(text: &str) -> String {
    let decode = |piece: &str| {
        let start = piece.strip_suffix(';')?.rfind(['#', '&'])?;
        let name = &piece[start + 1..];
        let is_number = name.starts_with(|first: char| first.is_ascii_digit())
            || piece[..=start].ends_with("&#");
        let entity = format!("&{}{name}", if is_number { "#" } else { "" });
        let is_word = name.trim_end_matches(';').bytes().all(|byte| byte.is_ascii_alphanumeric());
        let character = is_word.then(|| inline_text(&entity)).filter(|it| *it != entity)?;
        Some([piece[..start].strip_suffix('&').unwrap_or(&piece[..start]), &character].concat())
    };
    text.split_inclusive(';')
        .map(|piece| decode(piece).unwrap_or_else(|| piece.to_owned()))
        .collect()
}

/// A line without Font Awesome's names, and with single spaces, as HTML would show it.
fn without_icons(line: &str) -> String {
    let is_icon = |word: &str| {
        word.split_once(":fa-").is_some_and(|(set, _)| set.starts_with("fa") && set.len() <= 3)
    };
    line.split_ascii_whitespace().filter(|word| !is_icon(word)).collect::<Vec<_>>().join(" ")
}
