//! The kinds of Mermaid that a library lays out, such as gantt and pie.
//!
//! That library is large, so only `inkgate-charts` links it. This crate recognises such Mermaid,
//! and places the objects that were made of it.

use std::collections::BTreeMap;

use inkgate_document::Object;
use serde::{Deserialize, Serialize};

use crate::{CardGraph, DiagramError, mermaid};

/// The Mermaid of a chart, without a byte-order mark, CRLF, a code fence or a margin.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChartSource {
    /// Its first word, such as `gantt`.
    pub header: String,
    /// From the front matter, or else the first line that is not blank.
    pub text: String,
    /// How many lines came before that.
    pub skipped_lines: usize,
    /// How many lines of `text` come before the header, such as those of front matter.
    pub preamble_lines: usize,
    /// The chart's title.
    pub title: Option<String>,
}

impl ChartSource {
    /// `None` unless `text` is Mermaid of such a kind. An error if it is too long.
    pub fn of(text: &str) -> Result<Option<Self>, DiagramError> {
        mermaid::chart::read(text)
    }
}

/// All that is needed to lay a chart out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChartRequest {
    /// The chart.
    pub source: ChartSource,
    /// The width in ems of each character that it may show: regular, and bold.
    pub advances: BTreeMap<char, [f64; 2]>,
}

/// Reads a chart with the library.
pub type ChartRenderer = fn(&ChartRequest) -> Result<RenderedChart, DiagramError>;

/// What the library made of a chart.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RenderedChart {
    /// What there is to draw.
    pub body: ChartBody,
    /// The words of the Mermaid that the picture should show, in their order there, each with its
    /// line. The library drops some in silence.
    pub words: Vec<(usize, String)>,
    /// What else is not drawn as it is written, a sentence each.
    pub notes: Vec<String>,
}

/// A chart before it is objects.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ChartBody {
    /// As the library lays it out.
    Svg(String),
    /// For a kind that the layout of flowcharts suits better.
    Cards(CardGraph),
}

/// A chart as objects. Its top left corner is the origin.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chart {
    /// From the back to the front.
    pub objects: Vec<Object>,
    /// Its title.
    pub title: Option<String>,
    /// What could not be kept, a sentence each.
    pub notes: Vec<String>,
}

impl Chart {
    /// The colour of the words that an author gave none, as `0xRRGGBB`.
    pub const INK: u32 = 0x1e293b;
}
