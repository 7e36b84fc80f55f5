//! The HTML in a label, told from words in angle brackets.

use inkgate_html::{Element, Token, tokens};

/// Any other `<word>` is text, as in `Vec<T>`.
const TAGS: &str = "a b big blockquote br caption center code del div em font h1 h2 h3 h4 h5 h6 hr \
    i img ins kbd li mark ol p pre s small span strike strong sub sup table tbody td tfoot th thead \
    tr tt u ul";
const LINE_ENDS: &str = "caption div h1 h2 h3 h4 h5 h6 hr li p table tr";

/// What Mermaid takes a label for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Markup {
    /// HTML, in which a tag need not be closed.
    Html,
    /// Plain text with `<br>`, as in a sequence. A tag that is closed is still meant as one.
    Plain,
}

pub(super) fn without_tags(html: &str, markup: Markup) -> String {
    let lowered = html.to_ascii_lowercase();
    // Each `<` starts anew, so that the one of `x<y` swallows no tag after it.
    let mut parts = html.split('<');
    let mut text = parts.next().unwrap_or_default().to_owned();
    let mut opened = Vec::new();
    for part in parts {
        let part = format!("<{part}");
        let Some((Token::Open(Element { name, .. }) | Token::Close(name), bytes)) =
            tokens(&part).next()
        else {
            text.push_str(&part);
            continue;
        };
        let (tag, after) = part.split_at_checked(bytes.end).unwrap_or((&part, ""));
        let is_tag = |name: &&str| {
            let is_at_start = text.trim_end_matches(' ').chars().last().is_none_or(|it| it == '\n');
            *name == "br"
                || tag.contains('=')
                || opened.contains(name)
                || lowered.contains(&format!("</{name}>"))
                // `Map<A>` is a generic, and "send <code>" has a placeholder.
                || (markup == Markup::Html && (is_at_start || ["hr", "li", "p"].contains(&tag.trim_start_matches('<').trim_end_matches(['/', ' ', '>']))))
        };
        let known = TAGS.split(' ').find(|known| *known == name);
        let Some(name) = known.filter(is_tag) else {
            text.push_str(&part);
            continue;
        };
        opened.push(name);
        let ends_line = LINE_ENDS.split(' ').any(|it| it == name);
        match name {
            "br" => text.push('\n'),
            "td" | "th" => text.push(' '),
            _ if ends_line && !text.trim_end_matches(' ').ends_with('\n') => text.push('\n'),
            _ => {}
        }
        text.push_str(if name == "br" || ends_line {
            after.trim_start_matches('\n')
        } else {
            after
        });
    }
    text
}
