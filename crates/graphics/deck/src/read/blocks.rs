//! The events of one section's Markdown as blocks.

use std::mem::take;
use std::rc::Rc;

use inkgate_document::Align;
use pulldown_cmark::{Alignment, BlockQuoteKind, CodeBlockKind, Event, Tag, TagEnd};

use super::html::without_tags;
use super::picture::picture;
use crate::WarningKind;
use crate::content::{Block, ColumnId, Content, Context, Marker, Quote, TableHead};
use crate::warning::Warnings;
use crate::words::{Emphasis, Role, Words};

/// What a list takes on the left of its items, in ems.
const BULLET_INDENT: f64 = 1.15;
const NUMBER_INDENT: f64 = 1.55;
const DIGIT_WIDTH: f64 = 0.65;
/// Deeper lists are indented no further.
const MAX_INDENT: f64 = 9.0;

#[derive(Default)]
pub(super) struct Blocks {
    blocks: Vec<Block>,
    context: Context,
    /// What the context and the emphasis were outside each open tag.
    outer: Vec<(Context, Emphasis)>,
    /// For each open list, the number of its next item if it has numbers.
    lists: Vec<Option<u64>>,
    marker: Option<Marker>,
    heading: Option<usize>,
    words: Words,
    emphasis: Emphasis,
    /// The language and the text of the open block of code.
    code: Option<(String, String)>,
    /// The alignments of the open table, and its cells so far.
    table: Option<(Vec<Align>, Vec<Words>)>,
    /// The address and the description of each open picture.
    pictures: Vec<(String, String)>,
    /// The address and the words of the open link.
    link: Option<(String, String)>,
}

impl Blocks {
    pub(super) fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Puts what follows into a column, or into none.
    pub(super) fn set_column(&mut self, column: Option<ColumnId>) {
        self.context.column = column;
    }

    pub(super) fn finish(mut self) -> Vec<Block> {
        self.end_words();
        self.blocks
    }

    pub(super) fn take(&mut self, event: Event<'_>, line: usize, warnings: &mut Warnings) {
        match event {
            Event::Start(tag) => self.start(tag, line),
            Event::End(tag) => self.end(tag, warnings),
            Event::Text(text)
            | Event::InlineHtml(text)
            | Event::InlineMath(text)
            | Event::DisplayMath(text) => self.write(&text, self.emphasis.role),
            Event::Html(html) => {
                warnings.add(WarningKind::HtmlSimplified, line);
                self.write(&without_tags(&html), Role::Prose);
            }
            Event::Code(code) => self.write(&code, Role::Code),
            Event::FootnoteReference(name) => self.write(&format!("[{name}]"), Role::Aside),
            Event::SoftBreak => self.write(" ", self.emphasis.role),
            Event::HardBreak => self.write("\n", self.emphasis.role),
            Event::TaskListMarker(is_done) => self.marker = Some(Marker::Task { is_done }),
            Event::Rule => {
                self.end_words();
                self.push(Content::Rule);
            }
        }
    }

    fn write(&mut self, text: &str, role: Role) {
        if let Some((_, verbatim)) = self.code.as_mut().or(self.pictures.last_mut()) {
            return verbatim.push_str(text);
        }
        self.link.iter_mut().for_each(|(_, words)| words.push_str(text));
        self.words.push(text, Emphasis { role, ..self.emphasis });
    }

    fn start(&mut self, tag: Tag<'_>, line: usize) {
        let is_block = !is_span(tag.to_end());
        if is_block && self.table.is_none() {
            self.end_words();
            self.context.element += usize::from(self.outer.is_empty());
        }
        self.outer.push((self.context, self.emphasis));
        self.context.line = line;
        match tag {
            Tag::Heading { level, .. } => self.heading = Some(level as usize),
            Tag::List(first) => self.start_list(first),
            Tag::Item => {
                let next = self.lists.last_mut().and_then(Option::as_mut);
                let number = next.map(|next| std::mem::replace(next, *next + 1));
                self.marker = Some(number.map_or(Marker::Bullet, Marker::Number));
            }
            Tag::BlockQuote(alert) => {
                self.context.quote.get_or_insert(Quote { line, alert });
                if let Some(alert) = alert {
                    let bold = Emphasis { bold: true, ..Emphasis::default() };
                    self.push(Content::Paragraph(Words::new(alert_title(alert), bold)));
                }
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
                let language = info.split([' ', ',', '{', ':']).next().unwrap_or_default();
                self.code = Some((language.to_ascii_lowercase(), String::new()));
            }
            Tag::CodeBlock(CodeBlockKind::Indented) => self.code = Some(Default::default()),
            Tag::Table(aligns) => {
                self.table = Some((aligns.into_iter().map(align).collect(), Vec::new()));
            }
            Tag::FootnoteDefinition(name) => self.words.push(&format!("[{name}] "), Role::Aside),
            Tag::Strong => self.emphasis.bold = true,
            Tag::Emphasis => self.emphasis.italic = true,
            Tag::Strikethrough => self.emphasis.struck = true,
            Tag::Link { dest_url, .. } => {
                (self.emphasis.role, self.link) =
                    (Role::Link, Some((dest_url.into_string(), String::new())));
            }
            Tag::Image { dest_url, .. } => {
                self.pictures.push((dest_url.into_string(), String::new()));
            }
            _ => {}
        }
    }

    fn start_list(&mut self, first: Option<u64>) {
        self.end_item();
        let digits = |number: u64| f64::from(number.max(1).ilog10());
        let indent = first.map_or(BULLET_INDENT, |it| NUMBER_INDENT + DIGIT_WIDTH * digits(it));
        self.context.indent = MAX_INDENT.min(self.context.indent + indent);
        self.context.depth += 1;
        self.lists.push(first);
    }

    fn end(&mut self, tag: TagEnd, warnings: &mut Warnings) {
        match tag {
            TagEnd::Image => self.end_picture(warnings),
            TagEnd::Link => {
                let (address, words) = self.link.take().unwrap_or_default();
                let shows_address = !words.is_empty()
                    && address.trim_end_matches('/').ends_with(words.trim_end_matches('/'));
                if !shows_address && !address.starts_with('#') {
                    warnings.add(WarningKind::LinkAddressLeftOut, self.context.line);
                }
            }
            TagEnd::CodeBlock => self.end_code(),
            TagEnd::TableCell => {
                let cell = take(&mut self.words).trimmed();
                self.table.iter_mut().for_each(|(_, cells)| cells.push(cell.clone()));
            }
            TagEnd::Table => self.end_table(),
            TagEnd::Item => {
                self.end_words();
                self.end_item();
            }
            TagEnd::List(_) => drop(self.lists.pop()),
            _ if is_span(tag) || self.table.is_some() => {}
            _ => {
                self.end_words();
                self.heading = None;
            }
        }
        (self.context, self.emphasis) = self.outer.pop().unwrap_or_default();
    }

    fn end_words(&mut self) {
        // A footnote's name waits for its paragraph.
        if self.words.len() > 0
            && self.words.pieces().all(|it| it.1.role == Role::Aside && it.0.ends_with(' '))
        {
            return;
        }
        let words = take(&mut self.words).trimmed();
        match self.heading {
            _ if words.is_blank() => {}
            Some(level) => self.push(Content::Heading(level, words)),
            None => self.push(Content::Paragraph(words)),
        }
    }

    /// An item with no words of its own still has its bullet or its number.
    fn end_item(&mut self) {
        if self.marker.is_some() {
            self.push(Content::Paragraph(Words::default()));
        }
    }

    fn end_code(&mut self) {
        let (language, code) = self.code.take().unwrap_or_default();
        if language == "mermaid" {
            self.push(Content::Mermaid(code));
        } else {
            let place = self.block(Content::Rule);
            self.blocks.extend(place.with_code(&language, &code));
        }
    }

    fn end_table(&mut self) {
        let (aligns, mut cells) = self.table.take().unwrap_or_default();
        let body = cells.split_off(aligns.len().min(cells.len()));
        let head = Rc::new(TableHead { cells, aligns });
        if body.is_empty() {
            self.push(Content::Row(Rc::clone(&head), Vec::new()));
        }
        for row in body.chunks(head.aligns.len().max(1)) {
            self.push(Content::Row(Rc::clone(&head), row.to_vec()));
        }
    }

    fn end_picture(&mut self, warnings: &mut Warnings) {
        let (address, description) = self.pictures.pop().unwrap_or_default();
        let picture = picture(address, &description);
        let is_in_line =
            self.table.is_some() || self.heading.is_some() || !self.pictures.is_empty();
        if is_in_line {
            warnings.add(WarningKind::PictureMissing, self.context.line);
            self.write(&format!("[{}]", picture.name), Role::Aside);
        } else {
            self.end_words();
            self.push(Content::Picture(picture));
        }
    }

    fn push(&mut self, content: Content) {
        let block = self.block(content);
        self.blocks.push(block);
    }

    fn block(&mut self, content: Content) -> Block {
        Block { content, context: self.context, marker: self.marker.take() }
    }
}

fn is_span(tag: TagEnd) -> bool {
    use TagEnd::{Emphasis, Image, Link, Strikethrough, Strong};
    matches!(tag, Emphasis | Strong | Strikethrough | Link | Image)
}

fn align(alignment: Alignment) -> Align {
    match alignment {
        Alignment::None | Alignment::Left => Align::Left,
        Alignment::Center => Align::Center,
        Alignment::Right => Align::Right,
    }
}

fn alert_title(kind: BlockQuoteKind) -> &'static str {
    match kind {
        BlockQuoteKind::Note => "Note",
        BlockQuoteKind::Tip => "Tip",
        BlockQuoteKind::Important => "Important",
        BlockQuoteKind::Warning => "Warning",
        BlockQuoteKind::Caution => "Caution",
    }
}
