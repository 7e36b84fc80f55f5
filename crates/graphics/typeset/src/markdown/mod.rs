//! CommonMark, with GitHub's tables, task lists, strikethrough, footnotes and alerts.

mod code;
mod column;
mod diagram;
mod fit;
mod highlight;
mod html;
mod notation;
mod prose;
mod table;
mod theme;

use std::mem;
use std::sync::Arc;

use inkgate_cells::{CellPoint, GridBuilder, Style};
use inkgate_diagram::ErrorLocation;
use pulldown_cmark::{
    BlockQuoteKind, CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd,
};

pub use self::code::expand_tabs;
use self::column::{Column, Margin};
use self::diagram::Picture;
pub use self::highlight::highlight;
pub use self::html::HtmlTranslator;
use self::prose::Prose;
use self::table::Table;
use self::theme::{BLUE, CODE_BACKGROUND, GREEN, MUTED, ORANGE, PURPLE, RED, RULE, color, colored};
use crate::literal::is_forbidden;
use crate::sheet::Sheet;
use crate::{Diagnostic, Dictionary, Typeset, TypesetError};

pub(crate) const MAX_DEPTH: usize = 100;
const MAX_DIAGNOSTICS: usize = 20;
const BULLETS: [&str; 3] = ["•", "◦", "▪"];

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_GFM);

pub(crate) fn typeset(
    source: &str,
    at: CellPoint,
    width: usize,
    dictionary: Dictionary<'_>,
) -> Result<Typeset, TypesetError> {
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let mut writer = Writer {
        source: &source,
        dictionary,
        offset: 0,
        column: Column::new(Sheet::new(GridBuilder::default(), at), width),
        prose: Prose::default(),
        style: Arc::default(),
        outer_styles: Vec::new(),
        lists: Vec::new(),
        table: None,
        verbatim: None,
        diagram_parts: diagram::MAX_PARTS,
        diagnostics: Vec::new(),
    };
    if let Some(offset) = source.find(is_forbidden) {
        writer.offset = offset;
        writer.report("control_removed", "Control characters were left out.");
    }
    // Elsewhere the parser would take any two rules with text between them for front matter.
    let mut options = EXTENSIONS;
    options.set(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS, source.starts_with("---\n"));
    let mut html = HtmlTranslator::new(&source);
    for (event, bytes) in Parser::new_ext(&source, options).into_offset_iter() {
        writer.offset = bytes.start;
        html.translate(event).try_for_each(|event| writer.event(event))?;
    }
    writer.column.sheet.finish(writer.diagnostics)
}

struct Writer<'a> {
    source: &'a str,
    dictionary: Dictionary<'a>,
    /// Where in the source the current event starts.
    offset: usize,
    column: Column,
    /// Text that waits for the end of its block.
    prose: Prose,
    style: Arc<Style>,
    outer_styles: Vec<Arc<Style>>,
    /// For each open list, the number of its next item if it has numbers.
    lists: Vec<Option<u64>>,
    table: Option<Table>,
    /// The language and text of the open block of code or HTML.
    verbatim: Option<(String, String)>,
    /// How many more nodes and edges diagrams may have.
    diagram_parts: usize,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Writer<'a> {
    fn event(&mut self, event: Event<'_>) -> Result<(), TypesetError> {
        match event {
            Event::Start(tag) => self.start(tag)?,
            Event::End(tag) => self.end(tag)?,
            Event::Text(text)
            | Event::Html(text)
            | Event::InlineMath(text)
            | Event::DisplayMath(text) => match &mut self.verbatim {
                Some((_, code)) => code.push_str(&text),
                None => self.prose.push(&text, &self.style),
            },
            Event::Code(code) => {
                self.styled(&code, |style| style.background = color(CODE_BACKGROUND));
            }
            Event::InlineHtml(html) => self.inline_html(&html),
            Event::FootnoteReference(name) => {
                self.styled(&format!("[{name}]"), |style| style.color = color(BLUE));
            }
            Event::SoftBreak => self.prose.push(" ", &self.style),
            Event::HardBreak => self.prose.push("\n", &self.style),
            Event::TaskListMarker(is_done) => {
                let (marker, ink) = if is_done { ("[x]", GREEN) } else { ("[ ]", MUTED) };
                match self.column.margins.last_mut() {
                    Some(margin) if self.lists.last() == Some(&None) => {
                        *margin = Margin::hanging(marker.into(), colored(ink));
                    }
                    _ => self.prose.push(&format!("{marker} "), &colored(ink)),
                }
            }
            Event::Rule => {
                self.flush()?;
                self.rule("─", self.column.width())?;
                self.column.leave_gap();
            }
        }
        Ok(())
    }

    fn start(&mut self, tag: Tag<'_>) -> Result<(), TypesetError> {
        let mut style = Style::clone(&self.style);
        match tag {
            Tag::Emphasis => style.attributes.italic = true,
            Tag::Strong | Tag::TableHead => style.attributes.bold = true,
            Tag::Strikethrough => style.attributes.strike = true,
            Tag::Link { link_type, dest_url, .. } => {
                let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
                style.link = format!("{scheme}{dest_url}").parse().ok();
                (style.color, style.attributes.underline) = (color(BLUE), true);
            }
            Tag::Image { dest_url, .. } => {
                self.report("image_not_drawn", "An image is shown as its description.");
                (style.color, style.link) = (color(MUTED), style.link.or(dest_url.parse().ok()));
                self.prose.push("[image: ", &style.clone().into());
            }
            Tag::TableRow | Tag::TableCell => {}
            block => {
                self.flush()?;
                self.start_block(block, &mut style)?;
            }
        }
        self.outer_styles.push(self.style.clone());
        if style != *self.style {
            self.style = style.into();
        }
        Ok(())
    }

    fn start_block(&mut self, tag: Tag<'_>, style: &mut Style) -> Result<(), TypesetError> {
        match tag {
            Tag::Heading { level, .. } => {
                style.attributes.bold = true;
                style.color = color(if level <= HeadingLevel::H3 { BLUE } else { MUTED });
            }
            Tag::BlockQuote(None) => {
                style.color = color(MUTED);
                self.open(Margin::bar(colored(RULE)))?;
            }
            Tag::BlockQuote(Some(kind)) => self.alert(kind)?,
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
                let language = info.split([' ', ',', '{']).next().unwrap_or_default();
                self.verbatim = Some((language.into(), String::new()));
            }
            Tag::CodeBlock(CodeBlockKind::Indented) => self.verbatim = Some(Default::default()),
            Tag::MetadataBlock(_) => self.verbatim = Some(("yaml".into(), String::new())),
            Tag::HtmlBlock => self.verbatim = Some(("html".into(), String::new())),
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                let bullet = BULLETS[self.lists.len().saturating_sub(1) % BULLETS.len()];
                let marker = match self.lists.last_mut() {
                    Some(Some(number)) => format!("{}.", mem::replace(number, *number + 1)),
                    _ => bullet.into(),
                };
                self.open(Margin::hanging(marker, colored(MUTED)))?;
            }
            Tag::FootnoteDefinition(name) => {
                self.open(Margin::hanging(format!("[{name:.20}]"), colored(BLUE)))?;
            }
            Tag::Table(alignments) => self.table = Some(Table { alignments, cells: Vec::new() }),
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, tag: TagEnd) -> Result<(), TypesetError> {
        let style = mem::replace(&mut self.style, self.outer_styles.pop().unwrap_or_default());
        match tag {
            TagEnd::Image => self.prose.push("]", &style),
            TagEnd::TableCell => {
                if let Some(table) = &mut self.table {
                    table.cells.push(mem::take(&mut self.prose).with_word_breaks(self.dictionary));
                }
            }
            TagEnd::Item => self.close()?,
            TagEnd::List(_) => {
                self.lists.pop();
                if self.lists.is_empty() {
                    self.column.leave_gap();
                }
            }
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link => {}
            TagEnd::TableHead | TagEnd::TableRow => {}
            block => self.end_block(block)?,
        }
        Ok(())
    }

    fn end_block(&mut self, tag: TagEnd) -> Result<(), TypesetError> {
        let width = self.flush()?;
        match tag {
            TagEnd::Heading(_) if width == 0 => {}
            TagEnd::Heading(HeadingLevel::H1) => self.rule("═", width)?,
            TagEnd::Heading(HeadingLevel::H2) => self.rule("─", width)?,
            TagEnd::BlockQuote(_) | TagEnd::FootnoteDefinition => self.close()?,
            _ => {}
        }
        if let Some(table) = self.table.take() {
            table.typeset(&mut self.column)?;
        }
        if let Some((language, code)) = self.verbatim.take() {
            if tag == TagEnd::HtmlBlock {
                self.report("html_not_drawn", "HTML is shown as its source.");
            }
            match language.eq_ignore_ascii_case("mermaid").then(|| self.diagram(&code)).flatten() {
                Some(picture) => picture.typeset(&mut self.column)?,
                None => code::typeset(&language, &code, &mut self.column)?,
            }
        }
        if self.column.sheet.has_rows() {
            self.column.leave_gap();
        }
        Ok(())
    }

    fn diagram(&mut self, mermaid: &str) -> Option<Picture<'a>> {
        let error = match Picture::new(
            mermaid,
            self.column.width(),
            &mut self.diagram_parts,
            self.dictionary,
        ) {
            Ok(picture) => {
                let (needed, width) = (picture.width(), self.column.width());
                let message = "A Mermaid diagram is wider than the text around it.";
                if needed > width
                    && let Some(diagnostic) = self.report("mermaid_too_wide", message)
                {
                    diagnostic.cause = Some(format!("it takes {needed} columns, and has {width}"));
                }
                return Some(picture);
            }
            Err(error) => error,
        };
        if let Some(diagnostic) =
            self.report("mermaid_not_drawn", "A Mermaid diagram is shown as its source.")
        {
            diagnostic.line += if let ErrorLocation::Line(line) = error.place { line } else { 0 };
            diagnostic.cause = Some(error.cause);
        }
        None
    }

    fn inline_html(&mut self, html: &str) {
        self.report("html_not_drawn", "HTML is shown as its source.");
        self.styled(html, |style| style.color = color(MUTED));
    }

    fn alert(&mut self, kind: BlockQuoteKind) -> Result<(), TypesetError> {
        let (title, ink) = match kind {
            BlockQuoteKind::Note => ("Note", BLUE),
            BlockQuoteKind::Tip => ("Tip", GREEN),
            BlockQuoteKind::Important => ("Important", PURPLE),
            BlockQuoteKind::Warning => ("Warning", ORANGE),
            BlockQuoteKind::Caution => ("Caution", RED),
        };
        self.open(Margin::bar(colored(ink)))?;
        self.styled(title, |style| (style.color, style.attributes.bold) = (color(ink), true));
        self.flush().map(drop)
    }

    fn styled(&mut self, text: &str, change: impl FnOnce(&mut Style)) {
        let mut style = Style::clone(&self.style);
        change(&mut style);
        self.prose.push(text, &style.into());
    }

    fn rule(&mut self, character: &str, width: usize) -> Result<(), TypesetError> {
        self.column.row(|sheet| sheet.text(&character.repeat(width), &colored(RULE)))
    }

    /// Sets the text that waits, and returns the width that it took.
    fn flush(&mut self) -> Result<usize, TypesetError> {
        if self.prose.is_empty() {
            return Ok(0);
        }
        self.column.prose(&mem::take(&mut self.prose).with_word_breaks(self.dictionary))
    }

    fn open(&mut self, margin: Margin) -> Result<(), TypesetError> {
        if self.column.margins.len() == MAX_DEPTH {
            return Err(TypesetError::TooDeep(self.line()));
        }
        self.column.margins.push(margin);
        Ok(())
    }

    fn close(&mut self) -> Result<(), TypesetError> {
        self.flush()?;
        if self.column.margins.last().is_some_and(Margin::is_unseen) {
            self.column.row(|_| ())?;
        }
        self.column.close_margin();
        Ok(())
    }

    fn report(&mut self, code: &'static str, message: &'static str) -> Option<&mut Diagnostic> {
        (self.diagnostics.len() < MAX_DIAGNOSTICS).then(|| {
            let diagnostic = Diagnostic { code, message, line: self.line(), cause: None };
            self.diagnostics.push_mut(diagnostic)
        })
    }

    fn line(&self) -> usize {
        self.source[..self.offset].matches('\n').count() + 1
    }
}
