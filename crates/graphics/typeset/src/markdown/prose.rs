//! Styled text, and its wrapping.

use std::ops::Range;
use std::sync::Arc;

use inkgate_cells::{Style, clusters, text_width};
use unicode_linebreak::{BreakOpportunity, linebreaks};

use crate::Dictionary;
use crate::sheet::Sheet;

/// A paragraph, a heading or a table cell.
#[derive(Debug, Default)]
pub(super) struct Prose {
    text: String,
    /// Each style, with the offset at which it ends.
    spans: Vec<(usize, Arc<Style>)>,
    /// The offsets between words that no space or sign separates.
    word_breaks: Vec<usize>,
}

/// One wrapped line of some [`Prose`].
#[derive(Debug)]
pub(super) struct Line {
    bytes: Range<usize>,
    pub(super) width: usize,
}

impl Prose {
    pub(super) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub(super) fn push(&mut self, text: &str, style: &Arc<Style>) {
        // A cluster has one style: that of its first character.
        let start = self.text.len();
        self.text.extend(text.chars().map(|c| if c == '\t' { ' ' } else { c }));
        if let Some((end, _)) = self.spans.last_mut()
            && !text.starts_with(|first: char| first.is_ascii())
        {
            let last = self.text.floor_char_boundary(start.saturating_sub(1));
            let joined =
                clusters(&self.text[last..]).next().map_or(0, |cluster| cluster.text.len());
            *end = start.max(last + joined);
        }
        self.spans.push((self.text.len(), style.clone()));
    }

    /// Call it once all of the text is there.
    pub(super) fn with_word_breaks(self, dictionary: Dictionary<'_>) -> Self {
        let word_breaks = dictionary.map(|it| it.word_breaks(&self.text)).unwrap_or_default();
        Self { word_breaks, ..self }
    }

    pub(super) fn text_of(&self, line: &Line) -> &str {
        &self.text[line.bytes.clone()]
    }

    /// The width of its longest word, and that of its longest line when nothing wraps.
    pub(super) fn width_range(&self) -> (usize, usize) {
        let word = self.words().map(|(bytes, _)| text_width(self.text[bytes].trim_end())).max();
        let line = self.text.lines().map(|line| text_width(line.trim_end())).max();
        (word.unwrap_or(0), line.unwrap_or(0))
    }

    /// Breaks it where Unicode allows, and inside words that are longer than `width`.
    pub(super) fn wrap(&self, width: usize) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut line = Line { bytes: 0..0, width: 0 };
        let mut break_at = |line: &mut Line, start| {
            lines.push(std::mem::replace(line, Line { bytes: start..start, width: 0 }));
        };
        let mut spaces = 0;
        for (bytes, opportunity) in self.words() {
            let word = self.text[bytes.clone()].trim_end_matches([' ', '\n']);
            if line.width > 0 && line.width + spaces + text_width(word) > width {
                break_at(&mut line, bytes.start);
                spaces = 0;
            }
            let mut offset = bytes.start;
            for cluster in clusters(word) {
                let columns = usize::from(cluster.width);
                if line.width > 0 && line.width + columns > width {
                    break_at(&mut line, offset);
                }
                offset += cluster.text.len();
                line.bytes.end = offset;
                line.width += std::mem::take(&mut spaces) + columns;
            }
            spaces += bytes.len() - word.len();
            if opportunity == BreakOpportunity::Mandatory {
                break_at(&mut line, bytes.end);
                spaces = 0;
            }
        }
        lines
    }

    pub(super) fn typeset(&self, line: &Line, sheet: &mut Sheet) {
        let mut start = line.bytes.start;
        for (end, style) in &self.spans[self.spans.partition_point(|&(end, _)| end <= start)..] {
            let end = line.bytes.end.min(*end);
            sheet.text(&self.text[start..end], style);
            start = end;
            if end == line.bytes.end {
                break;
            }
        }
    }

    /// The pieces between the places where a line may break, each with its trailing spaces.
    fn words(&self) -> impl Iterator<Item = (Range<usize>, BreakOpportunity)> {
        // The line-breaking tables lag behind Unicode, and would cut some newer emoji apart.
        let mut ends = clusters(&self.text).scan(0, |end, cluster| {
            *end += cluster.text.len();
            Some(*end)
        });
        let (mut start, mut boundary) = (0, 0);
        self.breaks().filter_map(move |(end, opportunity)| {
            while boundary < end {
                boundary = ends.next()?;
            }
            (boundary == end).then(|| (std::mem::replace(&mut start, end)..end, opportunity))
        })
    }

    /// Unicode's places for a break and the dictionary's, in rising order.
    fn breaks(&self) -> impl Iterator<Item = (usize, BreakOpportunity)> {
        let mut by_rule = linebreaks(&self.text).peekable();
        let mut by_dictionary = self.word_breaks.iter().peekable();
        std::iter::from_fn(move || {
            let &(next, _) = by_rule.peek()?;
            match by_dictionary.next_if(|at| **at <= next) {
                Some(&at) if at < next => Some((at, BreakOpportunity::Allowed)),
                _ => by_rule.next(),
            }
        })
    }
}
