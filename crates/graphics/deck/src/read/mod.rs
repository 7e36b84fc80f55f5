//! Cutting Marp's Markdown into sections, each with what its directives say.

mod blocks;
mod columns;
mod directives;
mod html;
mod picture;

use std::ops::Range;

use inkgate_typeset::HtmlTranslator;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use self::blocks::Blocks;
use self::columns::Columns;
use self::directives::{Directive, front_matter};
use self::html::{Unseen, take_unseen, without_tags};
use crate::content::{Block, Content, Section, Settings};
use crate::warning::Warnings;
use crate::{DeckError, WarningKind, limits};

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_GFM);
/// Comments that start with one of these speak to a program.
const FOR_PROGRAMS: [&str; 3] = ["prettier-ignore", "markdownlint", "lint "];
/// The characters of a header or a footer.
const MARGIN_TEXT: usize = 500;

/// Whether Markdown has `marp: true` in its front matter.
pub fn is_marp(markdown: &str) -> bool {
    let directives = front_matter(markdown.trim_start_matches('\u{feff}'));
    directives.is_some_and(|(all, _)| all.iter().any(|it| it.is("marp") && it.is_true()))
}

/// A deck as its Markdown has it.
pub(crate) struct Outline {
    /// The `title` directive.
    pub(crate) title: Option<String>,
    /// None of them is empty.
    pub(crate) sections: Vec<Section>,
    pub(crate) warnings: Warnings,
}

pub(crate) fn read(markdown: &str) -> Result<Outline, DeckError> {
    DeckError::check(markdown.len(), limits::SOURCE_BYTES, "bytes of Markdown")?;
    let source = markdown.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let is_data = |it: char| it.is_ascii_alphanumeric() || "+/=;,%.-".contains(it);
    let addresses = source.split("data:image/").skip(1);
    let pictures = addresses.map(|rest| rest.len() - rest.trim_start_matches(is_data).len());
    let length = source.len() - pictures.sum::<usize>();
    DeckError::check(length, limits::TEXT_BYTES, "bytes of text")?;

    let (directives, start) = front_matter(&source).unwrap_or_default();
    let body = &source[start..];
    let events = Vec::from_iter(Parser::new_ext(body, EXTENSIONS).into_offset_iter());
    let mut reader = Reader {
        source: body,
        line_ends: body.match_indices('\n').map(|(at, _)| at).collect(),
        first_line: 1 + source[..start].matches('\n').count(),
        is_marp: is_marp(&source),
        dividers: dividing_levels(&directives, &events),
        outline: Outline { title: None, sections: Vec::new(), warnings: Warnings::default() },
        html: HtmlTranslator::new(body),
        blocks: Blocks::default(),
        columns: Columns::default(),
        start: 0,
        shown: String::new(),
        targets: 0,
        inherited: Settings::default(),
        spot: Vec::new(),
    };
    reader.follow(directives, 1);
    reader.read(events);
    let sections = &reader.outline.sections;
    let blocks = || sections.iter().flat_map(|section| &section.blocks).map(|it| &it.content);
    let cells = blocks().map(|it| if let Content::Row(_, cells) = it { cells.len() } else { 1 });
    let diagrams = blocks().filter(|it| matches!(it, Content::Mermaid(_)));
    let text = sections.iter().flat_map(|section| &section.blocks).map(Block::len);
    DeckError::check(text.sum(), limits::TEXT_BYTES, "bytes of text")?;
    DeckError::check(sections.len(), limits::SLIDES, "slides")?;
    DeckError::check(cells.sum(), limits::BLOCKS, "paragraphs, items, cells and lines of code")?;
    DeckError::check(diagrams.count(), limits::DIAGRAMS, "diagrams")?;
    if sections.is_empty() { Err(DeckError::Empty) } else { Ok(reader.outline) }
}

/// `headingDivider` holds for the whole deck wherever it stands, and the last one counts.
fn dividing_levels(front: &[Directive<'_>], events: &[(Event<'_>, Range<usize>)]) -> [bool; 6] {
    let html = events.iter().filter_map(|(event, _)| match event {
        Event::Html(html) | Event::InlineHtml(html) => Some(&**html),
        _ => None,
    });
    let html = String::from_iter(html);
    let comments = take_unseen(&html).1.into_iter().filter_map(|(_, part)| match part {
        Unseen::Comment(comment) => directives::read(comment),
        Unseen::Style | Unseen::Script => None,
    });
    let later = Vec::from_iter(comments.flatten());
    let last = front.iter().chain(&later).rfind(|it| it.is("headingDivider"));
    last.map(Directive::dividing_levels).unwrap_or_default()
}

/// The words of a line of Markdown.
fn plain_words(markdown: &str) -> String {
    let (mut words, mut pictures) = (String::new(), 0);
    for event in Parser::new_ext(markdown, Options::empty()) {
        match event {
            Event::Start(Tag::Image { .. }) => pictures += 1,
            Event::End(TagEnd::Image) => pictures -= 1,
            Event::Start(Tag::List(Some(number))) => words += &format!("{number}. "),
            Event::Text(text) | Event::Code(text) if pictures == 0 => words += &text,
            Event::Html(html) => words += &without_tags(&html),
            _ => {}
        }
    }
    words.trim().chars().take(MARGIN_TEXT).collect()
}

struct Reader<'a> {
    /// What follows the front matter.
    source: &'a str,
    line_ends: Vec<usize>,
    first_line: usize,
    is_marp: bool,
    dividers: [bool; 6],
    outline: Outline,
    html: HtmlTranslator<'a>,
    blocks: Blocks,
    columns: Columns,
    /// The present section's Markdown up to `start`, without the parts that are not seen.
    shown: String,
    start: usize,
    /// A hash of what its links, pictures and footnotes refer to, which any section may define.
    targets: u64,
    /// What holds from here on.
    inherited: Settings,
    /// What holds for the present section only.
    spot: Vec<Directive<'a>>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, events: Vec<(Event<'a>, Range<usize>)>) {
        let (mut events, mut depth) = (events.into_iter(), 0);
        while let Some((event, bytes)) = events.next() {
            let line = self.line_at(bytes.start);
            match event {
                Event::Rule if depth == 0 => self.end_section(bytes),
                Event::Start(Tag::Heading { .. }) if depth == 0 && self.ends_in_ruler(&bytes) => {
                    let words = events
                        .by_ref()
                        .take_while(|it| !matches!(it.0, Event::End(TagEnd::Heading(_))));
                    self.emit(Event::Start(Tag::Paragraph), line);
                    words.for_each(|(event, bytes)| self.inline(event, bytes));
                    self.emit(Event::End(TagEnd::Paragraph), line);
                    let ruler = self.source[..bytes.end].trim_end().trim_end_matches('-').len();
                    self.end_section(ruler..bytes.end);
                }
                Event::Start(Tag::HtmlBlock) => {
                    events.find(|(event, _)| *event == Event::End(TagEnd::HtmlBlock));
                    let html = self.seen_part(bytes);
                    self.html_block(&html, line);
                }
                Event::Start(tag) => {
                    if let (0, Tag::Heading { level, .. }) = (depth, &tag)
                        && self.dividers[*level as usize - 1]
                        && !self.blocks.is_empty()
                    {
                        self.end_section(bytes.start..bytes.start);
                    }
                    depth += 1;
                    self.emit(Event::Start(tag), line);
                }
                event => {
                    depth -= usize::from(matches!(event, Event::End(_)));
                    self.inline(event, bytes);
                }
            }
        }
        self.end_section(self.source.len()..self.source.len());
    }

    fn html_block(&mut self, html: &str, line: usize) {
        let pieces = self.columns.cut(html);
        let is_for_columns = pieces.len() > 1 || self.columns.is_open();
        for (piece, column) in pieces {
            self.blocks.set_column(column);
            if !piece.trim().is_empty() {
                self.emit(Event::Start(Tag::HtmlBlock), line);
                self.emit(Event::Html(piece.to_owned().into()), line);
                self.emit(Event::End(TagEnd::HtmlBlock), line);
            }
        }
        if !is_for_columns && (html.contains(" class=") || html.contains(" style=")) {
            self.outline.warnings.add(WarningKind::StyleIgnored, line);
        }
    }

    fn inline(&mut self, event: Event<'a>, bytes: Range<usize>) {
        match event {
            Event::InlineHtml(html) if html.starts_with("<!--") => drop(self.seen_part(bytes)),
            event => self.emit(event, self.line_at(bytes.start)),
        }
    }

    /// Whether the three dashes that make these bytes a heading are meant to end a slide, as they are
    /// if it has other content. Marp itself makes the heading, and so a deck for Marp only gets a warning.
    fn ends_in_ruler(&mut self, bytes: &Range<usize>) -> bool {
        let heading = self.source[bytes.clone()].trim_end();
        let is_doubtful = heading.ends_with("\n---") && !self.blocks.is_empty();
        if is_doubtful && self.is_marp {
            let line = self.line_at(bytes.start + heading.len());
            self.outline.warnings.add(WarningKind::RulerIsUnderline, line);
        }
        is_doubtful && !self.is_marp
    }

    /// Some HTML without its comments and style sheets, which are taken in.
    fn seen_part(&mut self, bytes: Range<usize>) -> String {
        let source = self.source;
        let (seen, unseen) = take_unseen(&source[bytes.clone()]);
        for (offset, part) in unseen {
            let line = self.line_at(bytes.start + offset);
            match part {
                Unseen::Comment(comment) => self.comment(comment, line),
                Unseen::Style => self.outline.warnings.add(WarningKind::StyleIgnored, line),
                Unseen::Script => self.outline.warnings.add(WarningKind::HtmlSimplified, line),
            }
        }
        self.shown.extend([source.get(self.start..bytes.start).unwrap_or_default(), &seen]);
        self.start = bytes.end;
        seen
    }

    fn comment(&mut self, comment: &'a str, line: usize) {
        let words = comment.trim();
        if let Some(directives) = directives::read(comment) {
            self.follow(directives, line);
        } else if !matches!(words, "" | "fit")
            && !FOR_PROGRAMS.iter().any(|it| words.starts_with(it))
        {
            self.outline.warnings.add(WarningKind::NotesLeftOut, line);
        }
    }

    fn follow(&mut self, directives: Vec<Directive<'a>>, line: usize) {
        if directives.iter().any(Directive::needs_css) {
            self.outline.warnings.add(WarningKind::StyleIgnored, line);
        }
        for directive in directives {
            if (directive.is("header") || directive.is("footer"))
                && directive.value().contains("![")
            {
                self.outline.warnings.add(WarningKind::PictureMissing, line);
            }
            if directive.is("title") {
                self.outline.title = Some(directive.value().to_owned()).filter(|it| !it.is_empty());
            } else if directive.is_spot {
                self.spot.push(directive);
            } else {
                directive.apply(&mut self.inherited);
            }
        }
    }

    fn emit(&mut self, event: Event<'a>, line: usize) {
        if let Event::Start(
            Tag::Link { dest_url: target, .. } | Tag::Image { dest_url: target, .. },
        )
        | Event::FootnoteReference(target) = &event
        {
            self.targets = xxh3_64_with_seed(target.as_bytes(), self.targets);
        }
        // Marp keeps the line breaks of a paragraph. Those that HTML gives stand for spaces.
        let event = if event == Event::SoftBreak { Event::HardBreak } else { event };
        for event in self.html.translate(event) {
            self.blocks.take(event, line, &mut self.outline.warnings);
        }
    }

    fn end_section(&mut self, ruler: Range<usize>) {
        let mut settings = self.inherited.clone();
        self.spot.drain(..).for_each(|directive| directive.apply(&mut settings));
        let blocks = std::mem::take(&mut self.blocks).finish();
        let markdown = self.source.get(self.start..ruler.start).unwrap_or_default();
        let shown = std::mem::take(&mut self.shown) + markdown;
        let targets = std::mem::take(&mut self.targets);
        let digest = xxh3_64_with_seed(format!("{}{settings:?}", shown.trim()).as_bytes(), targets);
        if !blocks.is_empty() {
            self.outline.sections.push(Section { blocks, settings, digest });
        }
        (self.start, self.columns) = (ruler.end, Columns::default());
    }

    fn line_at(&self, offset: usize) -> usize {
        self.first_line + self.line_ends.partition_point(|end| *end < offset)
    }
}
