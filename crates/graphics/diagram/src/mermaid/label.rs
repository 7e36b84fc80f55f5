//! A label as plain text: without its quotes, Markdown, HTML, icons and entities.

use pulldown_cmark::{Event, Parser};

use crate::error::Result;
use crate::{DiagramError, Label, limits};

/// Any other `<word>` is text, as in `Vec<T>`.
const TAGS: &str = "a b big br center code del div em font h1 h2 h3 h4 h5 h6 hr i img li ol p pre \
    s small span strong sub sup tt u ul";
const LINE_ENDS: [&str; 4] = ["br", "hr", "li", "div"];

pub(super) fn read(written: &str) -> Result<Label> {
    // Markup may well be longer than the words in it, but not without end.
    DiagramError::check(written.len() / 8, limits::TEXT, "characters in a label or an id")?;
    let written = written.trim();
    let written = between(written, "\"", "\"").unwrap_or(written).trim();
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
    let text = decode_entities(&without_tags(&text));
    let lines: Vec<_> = text.lines().map(without_icons).collect();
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

fn without_tags(html: &str) -> String {
    let mut parts = html.split('<');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (tag, after) = part.split_once('>').unwrap_or_default();
        let name = tag.trim_start_matches('/').split([' ', '/']).next().unwrap_or_default();
        let name = name.to_ascii_lowercase();
        // `Map<A>` and `Box<S>` are generics; the tags of one letter are written small.
        let is_generic = tag.len() == 1 && tag != name && !html.contains(&format!("</{tag}>"));
        if is_generic || !TAGS.split(' ').any(|known| known == name) {
            text.extend(["<", part]);
            continue;
        }
        if name == "br" || (LINE_ENDS.contains(&&*name) && !text.ends_with('\n')) {
            text.push('\n');
        }
        text.push_str(if name == "br" { after.trim_start_matches('\n') } else { after });
    }
    text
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
