//! The parts of HTML that are not there to be seen.

use inkgate_html::{Token, tokens};

/// A comment, a style sheet or a script.
pub(super) enum Unseen<'a> {
    Comment(&'a str),
    Style,
    Script,
}

/// `html` without such parts, and each of them with its offset.
pub(super) fn take_unseen(html: &str) -> (String, Vec<(usize, Unseen<'_>)>) {
    const KINDS: [(&str, &str); 3] =
        [("<!--", "-->"), ("<style", "</style>"), ("<script", "</script>")];
    let lower = html.to_ascii_lowercase();
    let (mut rest, mut parts, mut at) = (String::new(), Vec::new(), 0);
    for (start, _) in lower.match_indices('<') {
        let is_longer_name =
            |rest: &str| rest.starts_with(|it: char| it.is_alphanumeric() || it == '-');
        let opens = |open: &str| {
            lower[start..]
                .strip_prefix(open)
                .is_some_and(|rest| open == "<!--" || !is_longer_name(rest))
        };
        let kind = KINDS.iter().find(|(open, _)| start >= at && opens(open));
        let Some(&(open, close)) = kind else { continue };
        let inside = start + open.len();
        let end = lower[inside..].find(close).map_or(html.len(), |length| inside + length);
        rest += &html[at..start];
        parts.push(match open {
            "<!--" => (start, Unseen::Comment(html[inside..end].trim_matches('-'))),
            "<style" => (start, Unseen::Style),
            _ => (start, Unseen::Script),
        });
        at = html.len().min(end + close.len());
    }
    (rest + &html[at..], parts)
}

/// The text between the tags, with single spaces.
pub(super) fn without_tags(html: &str) -> String {
    let texts = tokens(html).map(|(token, _)| match token {
        Token::Text(text) => text,
        _ => " ".to_owned(),
    });
    Vec::from_iter(String::from_iter(texts).split_whitespace()).join(" ")
}
