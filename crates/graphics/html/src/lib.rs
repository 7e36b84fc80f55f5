//! The HTML in labels and in Markdown, as tags and the text between them.

use std::ops::Range;

use html5gum::{DefaultEmitter, Error, Tokenizer};

/// A piece of HTML.
#[derive(Debug, PartialEq, Eq)]
pub enum Token {
    /// With its entities decoded.
    Text(String),
    /// An opening tag.
    Open(Element),
    /// A closing tag, by its name in lower case.
    Close(String),
    /// What a browser would hide though it is no comment, such as `<?php … ?>` or a tag with no end.
    Other,
}

/// An opening tag.
#[derive(Debug, PartialEq, Eq)]
pub struct Element {
    /// In lower case.
    pub name: String,
    attributes: Vec<(String, String)>,
}

impl Element {
    /// The decoded value of an attribute, by its name in lower case.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(it, _)| it == name).map(|(_, value)| &**value)
    }
}

/// The tokens of `html` without its comments, each with the bytes that it was read from.
pub fn tokens(html: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
    use html5gum::Token::{Comment, Doctype, EndTag, ProcessingInstruction, StartTag};
    let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).filter_map(move |Ok(token)| {
        let (token, span) = match token {
            StartTag(tag) => {
                let attributes =
                    tag.attributes.iter().map(|(it, value)| (string(it), string(value)));
                let element = Element { name: string(&tag.name), attributes: attributes.collect() };
                (Token::Open(element), tag.span)
            }
            EndTag(tag) => (Token::Close(string(&tag.name)), tag.span),
            html5gum::Token::String(text) => (Token::Text(string(&text)), text.span),
            Comment(it) if html.get(it.span.start..)?.starts_with("<!--") => return None,
            Comment(comment) => (Token::Other, comment.span),
            Doctype(doctype) => (Token::Other, doctype.span),
            ProcessingInstruction(instruction) => (Token::Other, instruction.span),
            html5gum::Token::Error(error) => match error.value {
                Error::EofInTag | Error::EofInComment => (Token::Other, error.span),
                _ => return None,
            },
        };
        Some((token, span.start..span.end))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_have_their_bytes_and_text_is_decoded() {
        let html = "é &lt; <A title='a > b'>x</a><!-- note -->";
        let (tokens, bytes): (Vec<_>, Vec<_>) = tokens(html).unzip();
        let [Token::Text(text), Token::Open(link), _, Token::Close(end)] = &tokens[..] else {
            panic!("{tokens:?}");
        };
        assert_eq!([&**text, &*link.name, &**end], ["é < ", "a", "a"]);
        assert_eq!(link.attribute("title"), Some("a > b"));
        assert_eq!([1, 3].map(|it| &html[bytes[it].clone()]), ["<A title='a > b'>", "</a>"]);
    }

    #[test]
    fn words_that_a_browser_would_hide_are_not_dropped_in_silence() {
        for html in ["a <b c", "a <!-- b", "<?php a ?>", "<![CDATA[a]]>", "</3 a>", "<!DOCTYPE a>"]
        {
            assert!(tokens(html).any(|(token, _)| token == Token::Other), "{html}");
        }
    }
}
