//! Words of an element as the page's script reads them, and tying a mark to those.

use std::ops::Range;

use inkgate_color::Color;
use inkgate_document::{
    Anchor, Area, Fit, Geometry, Highlight, Hold, Measure, Object, Paint, Style, limits,
};
use kurbo::Point;
use serde::Deserialize;

use super::fit::{choose_fit, grip_of, surround};
use super::locate::describe;
use crate::element::share_of;
use crate::{Element, Target};

/// An element's text, and where some of it lies.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Excerpt {
    /// All that shows in the element, with one space for each stretch of white space.
    pub text: String,
    /// The words that were asked for, in reading order.
    pub runs: Vec<Run>,
    /// The words as a client's grant shows them, which `text` need not agree with.
    pub quote: Option<String>,
}

/// A stretch of an [`Excerpt`]'s text.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "TextRun"))]
pub struct Run {
    /// Where it starts, in UTF-16 code units.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// Its box on each line, in the document.
    pub lines: Vec<Area>,
}

impl Excerpt {
    /// The bytes of the text that a run has.
    pub(super) fn range_of(&self, run: &Run) -> Range<usize> {
        let offset = |units: usize| {
            let mut passed = 0;
            let mut letters = self.text.char_indices();
            let found = letters.find(|(_, letter)| {
                passed += letter.len_utf16();
                passed > units
            });
            found.map_or(self.text.len(), |(at, _)| at)
        };
        offset(run.start)..offset(run.end.max(run.start))
    }
}

impl Element {
    /// The lines of the words that a mark would be tied to, if it has one run of those.
    pub fn quoted_lines(&self) -> Option<&[Area]> {
        match &self.excerpt.as_ref()?.runs[..] {
            [run] if run.start < run.end && !run.lines.is_empty() => Some(&run.lines),
            _ => None,
        }
    }

    /// Ties `mark` to the [quoted words](Element::quoted_lines), or else to the element at `spot`.
    pub fn tie(&self, mark: &mut Object, spot: Point, fonts: &dyn Measure) {
        let anchor = self.quoting_anchor(mark, fonts).unwrap_or_else(|| self.anchor(spot));
        mark.anchor = Some(anchor.into());
    }

    /// As [`Element::tie`] for the person's own mark: a stroke of the highlighter on words becomes
    /// their highlight.
    pub fn tie_drawn(&self, mark: &mut Object, spot: Point, fonts: &dyn Measure) {
        if mark.is_highlighter_stroke() && self.quoted_lines().is_some() {
            mark.geometry = Geometry::Highlight(Highlight::default());
            mark.opacity = (mark.opacity / Highlight::TINT).min(1.0);
        }
        self.tie(mark, spot, fonts);
    }

    /// Gives a highlight the words' lines, and puts a shape that has no extent around them.
    fn quoting_anchor(&self, mark: &mut Object, fonts: &dyn Measure) -> Option<Anchor> {
        let (lines, excerpt) = (self.quoted_lines()?, self.excerpt.as_ref()?);
        let range = excerpt.range_of(&excerpt.runs[0]);
        let fit = if let Geometry::Highlight(highlight) = &mut mark.geometry {
            if highlight.lines.is_empty() && mark.style == Style::default() {
                mark.style.stroke = Paint(Some(Color::from_rgb(Highlight::RGB)));
            }
            highlight.lines = lines.to_vec();
            Fit::FirstLine
        } else if mark.geometry.awaits_words() {
            surround(&mut mark.geometry, lines[0].rect());
            Fit::EachLine
        } else {
            choose_fit(mark, lines, fonts)
        };
        let (grip, spot) = (grip_of(fit, lines)?, Target::of(mark, fonts).spot);
        let quote = excerpt.quote.as_deref().unwrap_or(&excerpt.text[range.clone()]);
        let quote = Some(quote.chars().take(limits::QUOTE_LENGTH).collect());
        let passage = Some(describe(&excerpt.text, range, fit).into());
        let anchor = self.anchor(spot);
        let hold = anchor.hold.map(|hold| Hold { grip, at: share_of(grip, spot), passage, ..hold });
        Some(Anchor { quote, hold, ..anchor })
    }
}
