//! A line of a label: collecting, wrapping and measuring its styled text.

use std::ops::Range;

use inkgate_color::Color;
use inkgate_document::{Align, FontFamily, LINE_HEIGHT, TextBlock};
use inkgate_render::escape_xml;

use super::style::Style;
use crate::sketch::Sketch;

/// Text with no line break, and the style of each stretch of it.
#[derive(Default)]
pub(super) struct Line {
    pub(super) text: String,
    pub(super) runs: Vec<(Range<usize>, Style)>,
}

impl Line {
    /// Appends text, with its white space collapsed as HTML does.
    pub(super) fn push(&mut self, text: &str, style: &Style) {
        let start = self.text.len();
        for character in text.chars() {
            if !character.is_ascii_whitespace() {
                self.text.extend((!character.is_control()).then_some(character));
            } else if !self.text.is_empty() && !self.text.ends_with(' ') {
                self.text.push(' ');
            }
        }
        if self.text.len() > start {
            self.runs.push((start..self.text.len(), style.clone()));
        }
    }

    /// Its lines, with letters at `scale` times their size.
    pub(super) fn wrap(&self, width: f64, scale: f64, sketch: &Sketch<'_>) -> Vec<Self> {
        let Some((_, style)) = self.runs.first() else { return Vec::new() };
        let (size, Style { bold, italic, .. }) = (scale * style.size, style);
        let family = if style.mono { FontFamily::Mono } else { FontFamily::Sans };
        // A browser lets a long word stick out, and never breaks it.
        let words = self.text.split(' ').filter(|word| word.is_ascii());
        let longest =
            words.map(|word| sketch.fonts.width(word, style.face()) * size).fold(0.0, f64::max);
        let max_width = (style.wraps && width > 1.0).then_some(width.max(longest));
        let block = TextBlock {
            text: self.text.trim_end(),
            size,
            family,
            bold: *bold,
            italic: *italic,
            max_width,
            spans: &[],
        };
        let (mut lines, mut done) = (Vec::<Self>::new(), 0);
        sketch.fonts.lines(&block, |text| {
            if let Some(offset) = self.text[done..].find(text) {
                lines.push(self.slice(done + offset..done + offset + text.len()));
                done += offset + text.len();
            }
        });
        for (_, style) in lines.iter_mut().flat_map(|line| &mut line.runs) {
            style.size *= scale;
            // At our own spacing, lines become one text, which is worth more than their exact places.
            if style.line_height != LINE_HEIGHT {
                style.line_height /= scale;
            }
        }
        lines
    }

    fn slice(&self, range: Range<usize>) -> Self {
        let inside = |at: usize| at.clamp(range.start, range.end) - range.start;
        let first = self.runs.partition_point(|(run, _)| run.end < range.start);
        let touching = self.runs[first..].iter().take_while(|(run, _)| run.start <= range.end);
        let runs = touching.map(|(run, style)| (inside(run.start)..inside(run.end), style.clone()));
        let runs = runs.filter(|(run, _)| !run.is_empty() || range.is_empty()).collect();
        Self { text: self.text[range].to_owned(), runs }
    }

    pub(super) fn size(&self) -> f64 {
        self.runs.iter().map(|(_, style)| style.size).fold(0.0, f64::max)
    }

    pub(super) fn height(&self) -> f64 {
        self.runs.iter().map(|(_, style)| style.size * style.line_height).fold(0.0, f64::max)
    }

    pub(super) fn width(&self, sketch: &Sketch<'_>) -> f64 {
        let width = |(run, style): &(Range<usize>, Style)| {
            sketch.fonts.width(&self.text[run.clone()], style.face()) * style.size
        };
        self.runs.iter().map(width).sum()
    }

    pub(super) fn to_svg(&self, x: f64, baseline: f64, align: Align) -> String {
        let spans = self.runs.iter().map(|(run, style)| {
            let (fill, size) = (Color::from_rgba(style.color.rgba()), style.size);
            let family = if style.mono { "monospace" } else { "sans-serif" };
            let weight = if style.bold { "bold" } else { "normal" };
            let slant = if style.italic { "italic" } else { "normal" };
            let line = if style.underline { "underline" } else { "none" };
            let text = escape_xml(&self.text[run.clone()]);
            format!(
                "<tspan style=\"fill:{fill};stroke:none;font-size:{size}px;font-family:{family};\
                 font-weight:{weight};font-style:{slant};text-decoration:{line}\">{text}</tspan>"
            )
        });
        let spans: String = spans.collect();
        let anchor = match align {
            Align::Left => "start",
            Align::Center => "middle",
            Align::Right => "end",
        };
        format!(r#"<text x="{x}" y="{baseline}" style="text-anchor:{anchor}">{spans}</text>"#)
    }
}
