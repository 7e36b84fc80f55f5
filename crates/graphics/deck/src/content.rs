//! What a slide says, as a flat list, so that it can go on to another slide after any block.

use std::rc::Rc;

use hl_lite::Kind;
use inkgate_color::Color;
use inkgate_document::Align;
use inkgate_typeset::{expand_tabs, highlight};
use pulldown_cmark::BlockQuoteKind;

use crate::figure::Figure;
use crate::words::{Role, Words};

/// The Markdown between two rulers.
#[derive(Debug, Default)]
pub(crate) struct Section {
    pub(crate) blocks: Vec<Block>,
    pub(crate) settings: Settings,
    /// Differs if its Markdown or its settings do, comments aside.
    pub(crate) digest: u64,
}

/// What directives say of a slide.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub(crate) has_number: bool,
    pub(crate) header: String,
    pub(crate) footer: String,
    pub(crate) is_lead: bool,
    pub(crate) is_inverted: bool,
    pub(crate) paper: Option<Color>,
    pub(crate) ink: Option<Color>,
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub(crate) content: Content,
    pub(crate) context: Context,
    /// What stands before the first block of a list's item.
    pub(crate) marker: Option<Marker>,
}

/// What a block is part of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Context {
    /// Its line in the source, from 1. The rows of a table and the lines of code share one.
    pub(crate) line: usize,
    /// Numbers the outermost lists, quotes, tables and paragraphs of a slide.
    pub(crate) element: usize,
    /// How many lists it is in.
    pub(crate) depth: usize,
    /// The room that those take on its left, in ems.
    pub(crate) indent: f64,
    pub(crate) quote: Option<Quote>,
    pub(crate) column: Option<ColumnId>,
}

/// One of the columns that an author has set side by side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ColumnId {
    pub(crate) set: usize,
    pub(crate) index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quote {
    pub(crate) line: usize,
    pub(crate) alert: Option<BlockQuoteKind>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Marker {
    Bullet,
    Number(u64),
    Task { is_done: bool },
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Heading(usize, Words),
    Paragraph(Words),
    /// One line.
    Code(Words),
    /// A table with nothing under its head has one row with no cells.
    Row(Rc<TableHead>, Vec<Words>),
    Rule,
    /// Becomes a figure or code before the slide is set.
    Mermaid(String),
    /// Becomes a figure if it is at hand, and is otherwise shown as a frame with its name.
    Picture(Picture),
    Figure(Rc<Figure>),
}

#[derive(Debug)]
pub(crate) struct TableHead {
    pub(crate) cells: Vec<Words>,
    pub(crate) aligns: Vec<Align>,
}

#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub(crate) address: String,
    /// Its description, or else the name of its file.
    pub(crate) name: String,
    pub(crate) place: PicturePlace,
    /// The width and the height that its author asks for, in the pixels of Marp's slides.
    pub(crate) size: [Option<f64>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PicturePlace {
    Inline,
    Background,
    Left,
    Right,
}

impl Block {
    /// A block for each line of `code`, in this one's place.
    pub(crate) fn with_code(&self, language: &str, code: &str) -> Vec<Self> {
        let code = expand_tabs(code.trim_end());
        let (mut blocks, mut line, mut marker) = (Vec::new(), Words::default(), self.marker);
        for (kind, text) in highlight(language, &code) {
            for piece in text.split_inclusive('\n') {
                let is_plain = matches!(kind, Kind::Operator | Kind::Punctuation);
                let kind = if is_plain { Kind::Plain } else { kind };
                line.push(piece.trim_end_matches('\n'), Role::Token(kind));
                if piece.ends_with('\n') {
                    let content = Content::Code(std::mem::take(&mut line));
                    blocks.push(Self { content, context: self.context, marker: marker.take() });
                }
            }
        }
        blocks
    }

    /// Whether it is the next line of the same code, or the next row of the same table.
    pub(crate) fn continues(&self, previous: &Self) -> bool {
        match (&previous.content, &self.content) {
            (Content::Code(_), Content::Code(_)) => previous.context == self.context,
            (Content::Row(one, _), Content::Row(other, _)) => Rc::ptr_eq(one, other),
            _ => false,
        }
    }

    pub(crate) fn is_heading(&self) -> bool {
        matches!(self.content, Content::Heading(..))
    }

    pub(crate) fn is_figure(&self) -> bool {
        matches!(self.content, Content::Figure(_))
    }

    /// Whether it is in no list and no quote.
    pub(crate) fn stands_alone(&self) -> bool {
        self.context.depth == 0 && self.context.quote.is_none()
    }

    /// The same as two shorter blocks, if it can be cut.
    pub(crate) fn halves(&self) -> Option<[Self; 2]> {
        let [first, second] = match &self.content {
            Content::Heading(level, words) => {
                words.halves()?.map(|it| Content::Heading(*level, it.trimmed()))
            }
            Content::Paragraph(words) => words.halves()?.map(|it| Content::Paragraph(it.trimmed())),
            Content::Code(words) => words.halves()?.map(Content::Code),
            Content::Row(head, cells) => {
                row_halves(head, cells)?.map(|it| Content::Row(Rc::clone(head), it))
            }
            _ => return None,
        };
        let Self { context, marker, .. } = *self;
        Some([(first, marker), (second, None)].map(|(content, marker)| Self {
            content,
            context,
            marker,
        }))
    }

    /// The bytes of its text.
    pub(crate) fn len(&self) -> usize {
        match &self.content {
            Content::Heading(_, words) | Content::Paragraph(words) | Content::Code(words) => {
                words.len()
            }
            Content::Row(head, cells) => head.cells.iter().chain(cells).map(Words::len).sum(),
            _ => 0,
        }
    }
}

/// A row as two, with each long cell cut. That is no help if the head is what is long.
fn row_halves(head: &TableHead, cells: &[Words]) -> Option<[Vec<Words>; 2]> {
    const SHORTEST_TO_CUT: usize = 80;
    let longest = |cells: &[Words]| cells.iter().map(Words::len).max().unwrap_or(0);
    let cut = |cell: &Words| {
        let halves = cell.halves().filter(|_| cell.len() >= SHORTEST_TO_CUT);
        halves.map_or_else(
            || (cell.clone(), Words::default()),
            |[one, other]| (one.trimmed(), other.trimmed()),
        )
    };
    let (first, second) = cells.iter().map(cut).unzip();
    (longest(cells) >= longest(&head.cells).max(SHORTEST_TO_CUT)).then_some([first, second])
}
