//! Literal text, terminal output and Markdown as cells.
//!
//! Typesetting is a pure function of its source. It knows no board, and makes all of its cells or
//! none.

mod ansi;
mod literal;
mod markdown;
mod sheet;
mod stream;

use std::sync::Arc;

use inkgate_cells::{CellPoint, CellRect, Grid, InvalidRect, MAX_EDIT_CELLS, MAX_EDIT_ROWS, Style};
use inkgate_document::Measure;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::markdown::MAX_DEPTH;
pub use crate::markdown::{HtmlTranslator, expand_tabs, highlight};
pub use crate::stream::{Stream, Update};

/// The most columns that a terminal or a line of prose may have.
pub const MAX_WIDTH: usize = 10_000;
const TERMINAL_WIDTH: usize = 400;

/// How a source is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
#[expect(missing_docs, reason = "docs here would turn the schema from a list into a union")]
pub enum Format {
    Raw,
    Ansi,
    Markdown,
}

impl Format {
    /// The format of a file, by its name and, since logs go by any name, by its text.
    pub fn of_file(name: &str, text: &str) -> Self {
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        match extension.to_ascii_lowercase().as_str() {
            "md" | "markdown" => Self::Markdown,
            "ans" | "ansi" => Self::Ansi,
            _ if text.contains(literal::is_forbidden) => Self::Ansi,
            _ => Self::Raw,
        }
    }
}

/// The cells made from a source.
#[derive(Debug)]
pub struct Typeset {
    /// The cells. Gaps in them are transparent.
    pub cells: Grid,
    /// From the starting point to the end of the last cell or whitespace, if there is any.
    pub footprint: Option<CellRect>,
    /// The columns of whitespace that were passed over.
    pub skipped_whitespace: u64,
    /// What could not be drawn as its author meant.
    pub diagnostics: Vec<Diagnostic>,
}

/// A part of the source that was not drawn as its author meant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    /// The kind of trouble, for programs.
    pub code: &'static str,
    /// What happened instead, for people.
    pub message: &'static str,
    /// The line of the source, from 1.
    pub line: usize,
    /// What is wrong there, if that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
}

/// Why a source made no cells.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TypesetError {
    /// Literal text holds a control character.
    #[error("control character U+{code:04X} at line {line}, column {column}")]
    Control {
        /// Its code point.
        code: u32,
        /// Its line, from 1.
        line: usize,
        /// Its place among the code points of that line, from 1.
        column: usize,
    },
    /// The width is out of range.
    #[error("width must be from 1 to {MAX_WIDTH}")]
    Width,
    /// The cells would leave the grid.
    #[error(transparent)]
    Position(#[from] InvalidRect),
    /// There would be too many cells for one edit.
    #[error(
        "the text has more than {MAX_EDIT_CELLS} cells or {MAX_EDIT_ROWS} rows; write it in parts"
    )]
    TooManyCells,
    /// Markdown is nested beyond reason.
    #[error("lists and quotes nest more than {MAX_DEPTH} deep at line {0}")]
    TooDeep(usize),
    /// Escapes ask for far more work than any real program's do.
    #[error("the escapes repeat, shift or erase too many cells")]
    TooMuchWork,
}

/// Sets `text` as it is, in one style. Whitespace is always transparent.
pub fn write(text: &str, at: CellPoint, style: Style) -> Result<Typeset, TypesetError> {
    literal::typeset(without_byte_order_mark(text), at, &Arc::new(style))
}

/// Sets `source` by its format. `width` is that of the terminal (400) or of prose (80).
pub fn render(
    source: &str,
    format: Format,
    at: CellPoint,
    width: Option<usize>,
) -> Result<Typeset, TypesetError> {
    render_with_dictionary(source, format, at, width, None)
}

/// Knows where [words break](Measure::word_breaks) in scripts such as Thai. With none, those
/// break only where a line is full.
pub type Dictionary<'a> = Option<&'a dyn Measure>;

/// As [`render`], and Markdown wraps between the words that `dictionary` tells apart.
pub fn render_with_dictionary(
    source: &str,
    format: Format,
    at: CellPoint,
    width: Option<usize>,
    dictionary: Dictionary<'_>,
) -> Result<Typeset, TypesetError> {
    if width.is_some_and(|width| !(1..=MAX_WIDTH).contains(&width)) {
        return Err(TypesetError::Width);
    }
    let source = without_byte_order_mark(source);
    match format {
        Format::Raw => literal::typeset(source, at, &Arc::default()),
        Format::Ansi => ansi::typeset(source, at, width.unwrap_or(TERMINAL_WIDTH)),
        Format::Markdown => markdown::typeset(source, at, width.unwrap_or(80), dictionary),
    }
}

fn without_byte_order_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}
