//! What an author says about how a part of a diagram looks.

use inkgate_color::Color;
use inkgate_document::{Arrowheads, Dash, Form, Head, Paint, Rows};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::{DiagramError, limits};

/// What a block of a diagram is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Symbol {
    /// A rectangle.
    #[default]
    Box,
    /// A rectangle with rounder corners.
    Rounded,
    /// A rectangle with round ends.
    Stadium,
    /// A circle, or an ellipse where the text is long.
    Circle,
    /// A decision.
    Diamond,
    /// One of the other symbols of flowcharts.
    Form(Form),
    /// An entity or a class: a header, and any rows under it.
    Table,
    /// Text with no outline.
    Text,
    /// Where a state machine starts.
    Start,
    /// Where a state machine ends.
    End,
    /// A small diamond with no text.
    Choice,
    /// A dot at which lines meet.
    Junction,
    /// A bar across the flow, at which it forks or joins.
    Bar,
    /// A titled area around other blocks.
    Zone,
    /// The line under a participant.
    Lifeline,
    /// A stretch of a lifeline in which its participant is active.
    Activation,
    /// The border around a loop or a branch of a sequence.
    Fragment,
    /// The caption in a fragment's corner.
    Tag,
}

impl Symbol {
    /// Whether it lies behind other blocks, and lines may cross it.
    pub fn is_backdrop(self) -> bool {
        matches!(self, Self::Zone | Self::Fragment | Self::Lifeline | Self::Activation)
    }

    /// Whether it is too small for text, and for more than one port on a side.
    pub fn is_dot(self) -> bool {
        matches!(self, Self::Start | Self::End | Self::Choice | Self::Junction)
    }
}

/// The choices that an author made. The rest come from the palette.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// The inside.
    pub fill: Option<Paint>,
    /// The outline or the line.
    pub stroke: Option<Paint>,
    /// The text's colour.
    pub text: Option<Color>,
    /// The line's width, in pixels.
    pub width: Option<f64>,
    /// The line's pattern.
    pub dash: Option<Dash>,
    /// The text's size, in pixels.
    pub font_size: Option<f64>,
    /// Whether the text is bold.
    pub bold: Option<bool>,
    /// Whether the text is italic.
    pub italic: Option<bool>,
}

impl Look {
    /// The width of a thick line.
    pub const THICK: f64 = 3.0;

    /// This look, with what it leaves open taken from `under`.
    pub(crate) fn over(&self, under: &Self) -> Self {
        let (top, under) = (self.clone(), under.clone());
        Self {
            fill: top.fill.or(under.fill),
            stroke: top.stroke.or(under.stroke),
            text: top.text.or(under.text),
            width: top.width.or(under.width),
            dash: top.dash.or(under.dash),
            font_size: top.font_size.or(under.font_size),
            bold: top.bold.or(under.bold),
            italic: top.italic.or(under.italic),
        }
    }
}

/// A part's words, and how it looks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// Plain text. A newline starts a line.
    pub text: String,
    /// The rows under a table's text.
    pub rows: Rows,
    /// The words at a line's start and at its end.
    pub ends: [String; 2],
    /// The look of the text and of the part.
    pub look: Look,
}

impl Label {
    pub(crate) fn plain(text: &str) -> Result<Self> {
        DiagramError::check(text.chars().count(), limits::TEXT, "characters in a label or an id")?;
        Ok(Self { text: text.to_owned(), ..Self::default() })
    }

    pub(crate) fn add_row(&mut self, row: &str) -> Result<()> {
        let separator = if self.rows.is_empty() { "" } else { "\n" };
        self.rows.0.extend([separator, row]);
        DiagramError::check(self.rows.0.len(), limits::ROW_BYTES, "bytes in the rows of one box")
    }

    pub(crate) fn set_end(&mut self, end: usize, text: &str) -> Result<()> {
        text.clone_into(&mut self.ends[end]);
        DiagramError::check(text.chars().count(), limits::END_TEXT, "characters at a line's end")
    }
}

/// The ends of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tips {
    /// Which have a head.
    pub at: Arrowheads,
    /// What kind.
    pub head: Head,
    /// The kind at the start, if the two differ.
    pub start: Option<Head>,
}

impl Tips {
    pub(crate) const ARROW: Self = Self { at: Arrowheads::End, ..Self::NONE };
    pub(crate) const NONE: Self = Self { at: Arrowheads::None, head: Head::Triangle, start: None };

    pub(crate) fn new(heads @ [from, to]: [Option<Head>; 2]) -> Self {
        let (at, head) = (Arrowheads::at(heads.map(|it| it.is_some())), to.or(from));
        Self { at, head: head.unwrap_or(Self::NONE.head), start: from.filter(|_| from != head) }
    }

    /// The head at the start, and at the end.
    pub fn heads(self) -> [Option<Head>; 2] {
        let [from, to] = self.at.ends();
        [from.then_some(self.start.unwrap_or(self.head)), to.then_some(self.head)]
    }
}
