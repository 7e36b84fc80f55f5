//! HTML as tags and the text between them.

use std::borrow::Cow;

use html_escape::decode_html_entities;

pub(super) enum Token<'a> {
    /// With its entities as they are written.
    Text(&'a str),
    Open(Element<'a>),
    /// By its name in lower case.
    Close(String),
}

/// An opening tag.
pub(super) struct Element<'a> {
    /// In lower case.
    pub(super) name: String,
    attributes: &'a str,
}

impl Element<'_> {
    pub(super) fn attribute(&self, wanted: &str) -> Option<Cow<'_, str>> {
        let mut rest = self.attributes;
        loop {
            let (before, after) = rest.split_once('=')?;
            let after = after.trim_start();
            let value;
            (value, rest) = match after.chars().next()? {
                quote @ ('"' | '\'') => after[1..].split_once(quote)?,
                _ => after.split_once(char::is_whitespace).unwrap_or((after, "")),
            };
            if before
                .split_whitespace()
                .next_back()
                .is_some_and(|it| it.eq_ignore_ascii_case(wanted))
            {
                return Some(decode_html_entities(value));
            }
        }
    }
}

/// The tokens of `html` without its comments, unless a tag or a comment never ends.
pub(super) fn tokens(mut html: &str) -> Option<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    while !html.is_empty() {
        if let Some(comment) = html.strip_prefix("<!--") {
            html = comment.split_once("-->")?.1;
        } else if starts_tag(html) {
            let end = tag_end(html)?;
            tokens.push(tag(&html[1..end]));
            html = &html[end + 1..];
        } else {
            let mut starts = html.match_indices('<').map(|(at, _)| at);
            let (text, rest) =
                html.split_at(starts.find(|at| starts_tag(&html[*at..])).unwrap_or(html.len()));
            tokens.push(Token::Text(text));
            html = rest;
        }
    }
    Some(tokens)
}

fn starts_tag(html: &str) -> bool {
    let is_name = |first: char| first.is_ascii_alphabetic() || matches!(first, '/' | '!' | '?');
    html.strip_prefix('<').is_some_and(|rest| rest.starts_with(is_name))
}

/// The first `>` that is not in an attribute's quotes.
fn tag_end(html: &str) -> Option<usize> {
    let (mut quote, mut last) = (None, b'<');
    html.bytes().position(|byte| {
        match quote {
            Some(open) if byte == open => quote = None,
            None if last == b'=' && matches!(byte, b'"' | b'\'') => quote = Some(byte),
            _ => {}
        }
        last = if byte.is_ascii_whitespace() { last } else { byte };
        quote.is_none() && byte == b'>'
    })
}

fn tag(inside: &str) -> Token<'_> {
    if let Some(name) = inside.strip_prefix('/') {
        return Token::Close(name.trim().to_ascii_lowercase());
    }
    let end = inside.find(|it: char| it.is_whitespace() || it == '/').unwrap_or(inside.len());
    Token::Open(Element { name: inside[..end].to_ascii_lowercase(), attributes: &inside[end..] })
}
