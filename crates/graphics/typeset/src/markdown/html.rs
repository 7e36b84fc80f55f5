//! The HTML that READMEs use, as the events of the Markdown that means the same. What has a tag that
//! is not known here stays HTML, so that no word is lost.

use std::collections::HashSet;

use inkgate_html::{Element, Token, tokens};
use pulldown_cmark::{Alignment, CodeBlockKind, Event, HeadingLevel, LinkType, Tag, TagEnd};

/// Elements inside more than this many others give only their text.
const MAX_OPEN: usize = 40;
/// Cells past this many start a new row.
const MAX_COLUMNS: usize = 32;
/// A block with more cells than this stays HTML.
const MAX_CELLS: usize = 10_000;

/// What an element stands for.
enum Meaning {
    /// Only its content.
    Nothing,
    Block(Tag<'static>),
    Span(Tag<'static>),
    Code,
    Superscript,
    Image,
    Break,
    Rule,
    /// A part of a table that is not whole in its block, and so is set as lines.
    Row,
    Cell,
}

/// Something that has started and not ended.
struct Open {
    /// The name of an element, and none for Markdown.
    name: Option<String>,
    end: Option<TagEnd>,
    is_code: bool,
}

/// Turns the HTML among Markdown's events into the events that mean the same.
#[derive(Default)]
pub struct HtmlTranslator<'a> {
    /// The names in the document's closing tags.
    closed: HashSet<&'a str>,
    open: Vec<Open>,
    /// The block of HTML that is being collected.
    block: Option<String>,
    /// Whether blocks can only be lines, as in a paragraph or a table's cell.
    is_inline: bool,
    /// Whether there is text since the last block or break began.
    has_text: bool,
    /// What white space and blocks have put between that text and the next.
    separator: Option<Event<'a>>,
    events: Vec<Event<'a>>,
}

impl<'a> HtmlTranslator<'a> {
    /// For the events of `source`.
    pub fn new(source: &'a str) -> Self {
        let name = |rest: &'a str| rest.split(|it: char| !it.is_ascii_alphanumeric()).next();
        Self { closed: source.split("</").skip(1).filter_map(name).collect(), ..Self::default() }
    }

    /// Whether it is a word in angle brackets, as in `Vec<U>` or `cp <source> <dest>`.
    fn is_placeholder(&self, html: &str) -> bool {
        let name = html.trim().trim_matches(['<', '>']);
        let needs_no_end = ["br", "hr", "li", "p"].iter().any(|it| it.eq_ignore_ascii_case(name));
        name.chars().all(char::is_alphanumeric) && !needs_no_end && !self.closed.contains(name)
    }

    /// The events that stand for `event`. Each that starts something is matched by a later one.
    pub fn translate(&mut self, event: Event<'a>) -> impl Iterator<Item = Event<'a>> {
        match (event, &mut self.block) {
            (Event::Start(Tag::HtmlBlock), block) => *block = Some(String::new()),
            (Event::Html(html) | Event::Text(html), Some(block)) => block.push_str(&html),
            (Event::End(TagEnd::HtmlBlock), block) => {
                let html = block.take().unwrap_or_default();
                self.html_block(html);
            }
            (Event::InlineHtml(html), _) => match known_tokens(&html) {
                Some(tokens) if !self.is_placeholder(&html) => self.inline(&tokens),
                _ => self.words(Event::InlineHtml(html.clone())),
            },
            (Event::Start(tag), _) => {
                self.open.push(Open { name: None, end: None, is_code: false });
                self.emit(Event::Start(tag));
            }
            (Event::End(tag), _) => {
                self.close_from(self.open.len() - self.open_elements().count());
                self.open.pop();
                self.emit(Event::End(tag));
            }
            (Event::Text(text), _) if self.open.last().is_some_and(|it| it.is_code) => {
                self.words(Event::Code(text));
            }
            (event, _) => self.words(event),
        }
        self.events.drain(..)
    }

    fn html_block(&mut self, html: String) {
        let Some(tokens) = known_tokens(&html).filter(|_| !self.is_placeholder(&html)) else {
            let (start, end) = (Event::Start(Tag::HtmlBlock), Event::End(TagEnd::HtmlBlock));
            return [start, Event::Html(html.into()), end].into_iter().for_each(|it| self.emit(it));
        };
        if tokens.iter().all(|token| matches!(token, Token::Text(text) if text.trim().is_empty())) {
            return;
        }
        let outside = self.open.len();
        self.open.push(Open { name: None, end: Some(TagEnd::Paragraph), is_code: false });
        self.emit(Event::Start(Tag::Paragraph));
        let mut rest = &tokens[..];
        while let [first, others @ ..] = rest {
            rest = others;
            match first {
                Token::Open(Element { name, .. }) if name == "table" => {
                    self.table(take_content(&mut rest, name));
                }
                Token::Open(Element { name, .. }) if name == "pre" => {
                    self.preformatted(take_content(&mut rest, name));
                }
                token => self.token(token),
            }
        }
        self.close_from(outside);
    }

    fn inline(&mut self, tokens: &[Token]) {
        self.is_inline = true;
        tokens.iter().for_each(|token| self.token(token));
        self.is_inline = false;
    }

    fn token(&mut self, token: &Token) {
        match token {
            Token::Text(text) => self.text(text),
            Token::Open(element) => self.element(element),
            Token::Close(name) if name == "br" => self.emit(Event::HardBreak),
            Token::Close(name) => self.close(name),
            Token::Other => {}
        }
    }

    fn text(&mut self, text: &str) {
        for (index, word) in text.split(|it: char| it.is_ascii_whitespace()).enumerate() {
            let is_code = self.open_elements().any(|it| it.is_code);
            if index > 0 {
                self.separator.get_or_insert(if is_code {
                    Event::Code(" ".into())
                } else {
                    Event::SoftBreak
                });
            }
            if !word.is_empty() {
                let word = word.to_owned().into();
                self.words(if is_code { Event::Code(word) } else { Event::Text(word) });
            }
        }
    }

    fn element(&mut self, element: &Element) {
        let name = &element.name;
        let mut open = Open { name: Some(name.clone()), end: None, is_code: false };
        // These need no closing tag before the next of their kind.
        if matches!(&**name, "li" | "p") {
            let is_bound = |it: &&str| it == name || matches!(*it, "ul" | "ol");
            if self.open_elements().filter_map(|it| it.name.as_deref()).find(is_bound) == Some(name)
            {
                self.close(name);
            }
        }
        match meaning(name, Some(element)).unwrap_or(Meaning::Nothing) {
            Meaning::Nothing => return,
            Meaning::Break => return self.emit(Event::HardBreak),
            Meaning::Rule if !self.is_inline => return self.emit(Event::Rule),
            Meaning::Rule | Meaning::Row => return self.end_line(),
            Meaning::Cell => return self.text(" "),
            Meaning::Image => return self.image(element),
            Meaning::Superscript if self.has_text && self.separator.is_none() => {
                return self.text("^");
            }
            Meaning::Superscript => return,
            _ if self.open_elements().count() == MAX_OPEN => return,
            Meaning::Code => open.is_code = true,
            Meaning::Block(tag) if self.is_inline => {
                self.end_line();
                self.text(if tag == Tag::Item { "• " } else { "" });
            }
            Meaning::Block(tag) | Meaning::Span(tag) => {
                open.end = Some(tag.to_end());
                self.emit(Event::Start(tag));
            }
        }
        self.open.push(open);
    }

    fn image(&mut self, element: &Element) {
        let [dest_url, description] =
            ["src", "alt"].map(|name| attribute(Some(element), name).into());
        let (title, id) = ("".into(), "".into());
        self.emit(Event::Start(Tag::Image { link_type: LinkType::Inline, dest_url, title, id }));
        self.words(Event::Text(description));
        self.emit(Event::End(TagEnd::Image));
    }

    fn preformatted(&mut self, content: &[Token]) {
        let pieces = content.iter().map(|token| match token {
            Token::Text(text) => text,
            Token::Open(element) if element.name == "br" => "\n",
            _ => "",
        });
        let code = String::from_iter(pieces).trim_matches('\n').to_owned();
        self.emit(Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)));
        self.emit(Event::Text(code.into()));
        self.emit(Event::End(TagEnd::CodeBlock));
    }

    fn table(&mut self, content: &[Token]) {
        let starts = |token: &Token, names: &[&str]| matches!(token, Token::Open(element) if names.contains(&&*element.name));
        let mut rows: Vec<Vec<&[Token]>> = Vec::new();
        for row in content.split(|token| starts(token, &["tr"])) {
            let mut pieces = row.chunk_by(|_, next| !starts(next, &["td", "th"])).peekable();
            // A caption, or text that has strayed out of the cells, goes above the table.
            let stray = pieces.next_if(|piece| !starts(&piece[0], &["td", "th"]));
            self.inline(stray.unwrap_or_default());
            let cells: Vec<_> = pieces.flat_map(spanned).collect();
            rows.extend(cells.chunks(MAX_COLUMNS).map(Vec::from));
        }
        let Some(columns) = rows.iter().map(Vec::len).max() else { return };
        self.emit(Event::Start(Tag::Table(vec![Alignment::None; columns])));
        for cell in rows.iter().flat_map(|row| (0..columns).map(|column| row.get(column))) {
            let (cell, outside) = (cell.copied().unwrap_or_default(), self.open.len());
            self.open.push(Open { name: None, end: Some(TagEnd::TableCell), is_code: false });
            self.emit(Event::Start(Tag::TableCell));
            self.inline(cell);
            self.close_from(outside);
        }
        self.emit(Event::End(TagEnd::Table));
    }

    /// The open elements that a closing tag can reach, from the inside out.
    fn open_elements(&self) -> impl Iterator<Item = &Open> {
        self.open.iter().rev().take_while(|it| it.name.is_some())
    }

    fn close(&mut self, name: &str) {
        let inside = self.open_elements().position(|it| it.name.as_deref() == Some(name));
        if let Some(inside) = inside {
            self.close_from(self.open.len() - 1 - inside);
        }
        if matches!(meaning(name, None), Some(Meaning::Block(_))) {
            self.end_line();
        }
    }

    fn close_from(&mut self, depth: usize) {
        for end in self.open.split_off(depth).into_iter().rev().filter_map(|it| it.end) {
            self.emit(Event::End(end));
        }
    }

    fn end_line(&mut self) {
        self.separator = Some(Event::HardBreak);
    }

    fn words(&mut self, event: Event<'a>) {
        self.separate();
        self.has_text = true;
        self.events.push(event);
    }

    fn separate(&mut self) {
        self.events.extend(self.separator.take().filter(|_| self.has_text));
    }

    fn emit(&mut self, event: Event<'a>) {
        use TagEnd::{Emphasis, Image, Link, Strikethrough, Strong};
        let is_span = |tag| matches!(tag, Emphasis | Strong | Strikethrough | Link | Image);
        match &event {
            // The space goes before a link, and counts for any at the start of its text.
            Event::Start(tag) if is_span(tag.to_end()) && self.separator.is_some() => {
                self.separate();
                self.has_text = false;
            }
            Event::Start(tag) if is_span(tag.to_end()) => {}
            Event::End(tag) if is_span(*tag) => {}
            _ => (self.has_text, self.separator) = (false, None),
        }
        self.events.push(event);
    }
}

fn known_tokens(html: &str) -> Option<Vec<Token>> {
    let is_known = |token: &Token| match token {
        Token::Text(_) => true,
        Token::Other => false,
        // The cells beside it in later rows would stand under the wrong heading.
        Token::Open(cell) if cell.attribute("rowspan").is_some_and(|it| it != "1") => false,
        Token::Open(Element { name, .. }) | Token::Close(name) => meaning(name, None).is_some(),
    };
    let is_cell =
        |token: &&Token| matches!(token, Token::Open(it) if matches!(&*it.name, "td" | "th"));
    Some(Vec::from_iter(tokens(html).map(|(token, _)| token)))
        .filter(|it| it.iter().all(is_known) && it.iter().filter(is_cell).count() <= MAX_CELLS)
}

/// Takes what lies before the closing tag of this name, and that tag.
fn take_content<'t>(tokens: &mut &'t [Token], name: &str) -> &'t [Token] {
    let mut parts = tokens.splitn(2, |token| matches!(token, Token::Close(it) if it == name));
    let content = parts.next().unwrap_or_default();
    *tokens = parts.next().unwrap_or_default();
    content
}

/// A cell, and an empty one for each further column that it spans.
fn spanned(cell: &[Token]) -> impl Iterator<Item = &[Token]> {
    let span = match cell.first() {
        Some(Token::Open(element)) => attribute(Some(element), "colspan").parse().unwrap_or(1),
        _ => 1,
    };
    [cell].into_iter().chain(std::iter::repeat_n(&[][..], span.clamp(1, MAX_COLUMNS) - 1))
}

fn attribute(element: Option<&Element>, name: &str) -> String {
    element.and_then(|it| it.attribute(name)).unwrap_or_default().to_owned()
}

fn meaning(name: &str, element: Option<&Element>) -> Option<Meaning> {
    Some(match name {
        "p" | "div" | "center" | "details" | "section" | "figure" | "figcaption" | "caption"
        | "dl" | "dt" | "dd" | "pre" => Meaning::Block(Tag::Paragraph),
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "summary" => {
            let level = name[1..].parse::<usize>().ok().and_then(|it| it.try_into().ok());
            let (id, classes, attrs) = Default::default();
            Meaning::Block(Tag::Heading {
                level: level.unwrap_or(HeadingLevel::H4),
                id,
                classes,
                attrs,
            })
        }
        "blockquote" => Meaning::Block(Tag::BlockQuote(None)),
        "ul" => Meaning::Block(Tag::List(None)),
        "ol" => {
            let first: u32 = attribute(element, "start").parse().unwrap_or(1);
            Meaning::Block(Tag::List(Some(first.into())))
        }
        "li" => Meaning::Block(Tag::Item),
        "b" | "strong" => Meaning::Span(Tag::Strong),
        "i" | "em" | "var" | "cite" => Meaning::Span(Tag::Emphasis),
        "s" | "del" | "strike" => Meaning::Span(Tag::Strikethrough),
        "a" => match attribute(element, "href") {
            address if address.is_empty() => Meaning::Nothing,
            address => {
                let (dest_url, title, id) = (address.into(), "".into(), "".into());
                Meaning::Span(Tag::Link { link_type: LinkType::Inline, dest_url, title, id })
            }
        },
        "code" | "kbd" | "samp" | "tt" => Meaning::Code,
        "sup" => Meaning::Superscript,
        "img" => Meaning::Image,
        "br" => Meaning::Break,
        "hr" => Meaning::Rule,
        "table" | "tr" => Meaning::Row,
        "td" | "th" => Meaning::Cell,
        "span" | "sub" | "small" | "u" | "ins" | "mark" | "abbr" | "font" | "picture"
        | "source" | "thead" | "tbody" | "tfoot" | "colgroup" | "col" => Meaning::Nothing,
        _ => return None,
    })
}
