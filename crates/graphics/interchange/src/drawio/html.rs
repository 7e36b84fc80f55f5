//! The words of an HTML label, as lines that each have one font.

use inkgate_color::Color;
use inkgate_document::{Align, FontFamily};
use inkgate_html::{Element, Token, tokens};

use super::style::{color, number};
use crate::sketch::Sketch;
use crate::svg::is_mono;

/// Elements inside one another whose styles count.
const MAX_DEPTH: usize = 100;
/// Of `<font size>` from 1 to 7, in pixels.
const FONT_SIZES: [f64; 7] = [10.0, 13.0, 16.0, 18.0, 24.0, 32.0, 48.0];
const BLOCKS: [&str; 17] = [
    "blockquote",
    "center",
    "dd",
    "div",
    "dt",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "li",
    "ol",
    "p",
    "pre",
    "tr",
    "ul",
];

#[derive(Clone, PartialEq)]
pub(super) struct Font {
    pub(super) size: f64,
    pub(super) family: FontFamily,
    pub(super) bold: bool,
    pub(super) italic: bool,
    pub(super) color: Color,
    pub(super) align: Align,
}

/// A part of a label, from one side to the other.
pub(super) enum Block {
    Lines(String, Font),
    Rule,
}

impl Block {
    pub(super) fn into_lines(self) -> Option<(String, Font)> {
        match self {
            Self::Lines(text, font) => Some((text, font)),
            Self::Rule => None,
        }
    }
}

/// An element that has not ended.
struct Open {
    name: String,
    font: Font,
    /// The number of the last item, in a numbered list.
    items: Option<usize>,
}

struct Reader<'a, 'fonts> {
    sketch: &'a mut Sketch<'fonts>,
    base: &'a Font,
    open: Vec<Open>,
    blocks: Vec<Block>,
    line: String,
    /// The font of the line's longest run, and that run's length.
    longest: Option<(Font, usize)>,
    is_mixed: bool,
}

pub(super) fn read(html: &str, base: &Font, sketch: &mut Sketch<'_>) -> Vec<Block> {
    let (open, blocks, line, longest, is_mixed) = Default::default();
    let mut reader = Reader { sketch, base, open, blocks, line, longest, is_mixed };
    for (token, _) in tokens(html) {
        match token {
            Token::Open(tag) => reader.start(&tag),
            Token::Close(name) => reader.end(&name),
            Token::Text(text) => reader.text(&text),
            Token::Other => {}
        }
    }
    // A newline at the very end leaves an empty line, where a last `br` does not.
    if html.ends_with('\n') {
        reader.end_line();
    }
    reader.end_paragraph();
    if reader.is_mixed {
        reader.sketch.note("Labels whose style changes inside a line have one style to a line");
    }
    reader.blocks
}

impl Reader<'_, '_> {
    fn font(&self) -> &Font {
        self.open.last().map_or(self.base, |element| &element.font)
    }

    fn start(&mut self, tag: &Element) {
        let name = tag.name.clone();
        match &*name {
            "br" => return self.end_line(),
            "hr" => {
                self.end_paragraph();
                return self.blocks.push(Block::Rule);
            }
            "img" => return self.sketch.note("Pictures inside labels were left out"),
            "a" => self.sketch.note("Links were dropped"),
            "td" | "th" if !self.line.is_empty() => self.line.push_str("  "),
            block if BLOCKS.contains(&block) => self.end_paragraph(),
            _ => {}
        }
        if name == "li" {
            let list = self.open.iter_mut().rfind(|it| matches!(&*it.name, "ol" | "ul"));
            self.line = list.and_then(|list| list.items.as_mut()).map_or("• ".into(), |count| {
                *count += 1;
                format!("{count}. ")
            });
        }
        if self.open.len() < MAX_DEPTH {
            let (font, items) = (self.font().inside(&name, tag), (name == "ol").then_some(0));
            self.open.push(Open { name, font, items });
        }
    }

    fn end(&mut self, name: &str) {
        if BLOCKS.contains(&name) {
            self.end_paragraph();
        }
        if let Some(depth) = self.open.iter().rposition(|element| element.name == name) {
            self.open.truncate(depth);
        }
    }

    /// draw.io breaks a line at a newline too.
    fn text(&mut self, text: &str) {
        let around = self.open.last().map(|element| &*element.name);
        let is_layout = matches!(around, Some("ol" | "table" | "tbody" | "thead" | "tr" | "ul"));
        if matches!(around, Some("script" | "style")) || (is_layout && text.trim().is_empty()) {
            return;
        }
        let keeps_spaces = self.open.iter().any(|element| element.name == "pre");
        for (index, run) in text.split('\n').enumerate() {
            if index > 0 {
                self.end_line();
            }
            for character in run.chars() {
                if !character.is_ascii_whitespace() {
                    self.line.extend((!character.is_control()).then_some(character));
                } else if keeps_spaces || !(self.line.is_empty() || self.line.ends_with(' ')) {
                    self.line.push(' ');
                }
            }
            let (font, length) = (self.font().clone(), run.trim().len());
            let longest = self.longest.as_ref();
            self.is_mixed |= length > 0 && longest.is_some_and(|(other, _)| *other != font);
            if length > longest.map_or(0, |(_, length)| *length) {
                self.longest = Some((font, length));
            }
        }
    }

    fn end_paragraph(&mut self) {
        if self.longest.is_some() {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        let line = std::mem::take(&mut self.line).replace('\u{a0}', " ");
        let font = self.longest.take().map(|(font, _)| font);
        let own = font.clone().unwrap_or_else(|| self.font().clone());
        match self.blocks.last_mut() {
            Some(Block::Lines(text, last))
                if font.is_none() || text.trim_end().is_empty() || *last == own =>
            {
                text.extend(["\n", line.trim_end()]);
                *last = font.unwrap_or(last.clone());
            }
            _ => self.blocks.push(Block::Lines(line.trim_end().to_owned(), own)),
        }
    }
}

impl Font {
    fn inside(&self, name: &str, tag: &Element) -> Self {
        let mut font = self.clone();
        match name {
            "b" | "strong" | "th" | "h4" | "h5" | "h6" => font.bold = true,
            "h1" => (font.bold, font.size) = (true, 2.0 * font.size),
            "h2" => (font.bold, font.size) = (true, 1.5 * font.size),
            "h3" => (font.bold, font.size) = (true, 1.17 * font.size),
            "i" | "em" => font.italic = true,
            "code" | "pre" | "tt" => font.family = FontFamily::Mono,
            "center" => font.align = Align::Center,
            _ => {}
        }
        let attribute = |name| tag.attribute(name);
        let size = attribute("size").and_then(|it| it.parse::<usize>().ok()?.checked_sub(1));
        font.size = size.and_then(|it| FONT_SIZES.get(it).copied()).unwrap_or(font.size);
        let attributes = [("color", "color"), ("face", "font-family"), ("align", "text-align")];
        let attributes = attributes.into_iter().filter_map(|(it, css)| Some((css, attribute(it)?)));
        let declarations = attribute("style").unwrap_or_default().split(';');
        for (property, value) in attributes.chain(declarations.filter_map(|it| it.split_once(':')))
        {
            // Only a block aligns its lines.
            if property.trim() != "text-align" || BLOCKS.contains(&name) {
                font.set(property.trim(), value.trim(), self.size);
            }
        }
        font
    }

    pub(super) fn set(&mut self, property: &str, value: &str, inherited_size: f64) {
        match (property, value) {
            (_, "inherit" | "initial") => {}
            ("font-size", _) => {
                let units = [
                    ("px", 1.0),
                    ("pt", 4.0 / 3.0),
                    ("em", inherited_size),
                    ("%", inherited_size / 100.0),
                ];
                let size = units
                    .iter()
                    .find_map(|(unit, it)| Some(number(value.strip_suffix(unit)?)? * it));
                self.size = size.unwrap_or(self.size);
            }
            ("font-family", _) if is_mono(value) => self.family = FontFamily::Mono,
            ("font-family", _) => self.family = FontFamily::Sans,
            ("font-weight", _) => {
                self.bold = value.starts_with("bold") || number(value) >= Some(600.0);
            }
            ("font-style", _) => self.italic = value != "normal",
            ("color", _) => self.color = color(value).unwrap_or(self.color.clone()),
            ("text-align", "center") => self.align = Align::Center,
            ("text-align", "right" | "end") => self.align = Align::Right,
            ("text-align", _) => self.align = Align::Left,
            _ => {}
        }
    }
}
