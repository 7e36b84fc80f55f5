//! One line of text, divided between a bundled face and the fallback and set left to right.

use std::ops::Range;

use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::face::{Glyph, LoadedFace};
use crate::{Face, Snippet};

/// The most bytes in a snippet, which bounds its sprite. No word is this long.
const MAX_SNIPPET: usize = 256;

/// A shaped line. All measures are in ems.
#[derive(Debug, Default)]
pub(crate) struct Line {
    pub(crate) width: f32,
    pub(crate) glyphs: Vec<Glyph>,
    /// What the fallback draws, each with its distance from the left end.
    pub(crate) snippets: Vec<(f32, Snippet)>,
}

/// Who draws a grapheme.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Bundled,
    /// The fallback, together with its neighbours, as scripts that join or reorder need.
    Joined,
    /// The fallback, alone. Ideographs and emoji recur, so their sprites are worth keeping.
    Alone,
}

impl Line {
    pub(crate) fn shape(
        text: &str,
        face: Face,
        loaded: &LoadedFace,
        advance: impl Fn(&Snippet) -> f32,
    ) -> Self {
        let mut line = Self::default();
        if text.is_ascii() {
            line.width = loaded.shape(text, false, 0.0, &mut line.glyphs);
            return line;
        }
        let bidi = ParagraphBidiInfo::new(text, None);
        let (levels, runs) = bidi.visual_runs(0..text.len());
        for run in runs {
            let right_to_left = levels[run.start].is_rtl();
            let mut pieces = divide(&text[run.clone()], |grapheme| source(grapheme, loaded));
            if right_to_left {
                pieces.reverse();
            }
            for (source, range) in pieces {
                let text = &text[run.clone()][range];
                if source == Source::Bundled {
                    line.width = loaded.shape(text, right_to_left, line.width, &mut line.glyphs);
                } else {
                    let snippet = Snippet { text: text.into(), face, right_to_left };
                    let start = line.width;
                    line.width += advance(&snippet);
                    line.snippets.push((start, snippet));
                }
            }
        }
        line
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(self) + size_of_val(&*self.glyphs) + size_of_val(&*self.snippets)
    }
}

/// Whether a line starts at the right, which its first letter decides.
pub fn is_right_to_left(text: &str) -> bool {
    !text.is_ascii() && unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl
}

fn source(grapheme: &str, face: &LoadedFace) -> Source {
    if grapheme.width() > 1 && !grapheme.chars().any(needs_neighbours) {
        Source::Alone
    } else if grapheme.chars().all(|character| face.has(character) || is_invisible(character)) {
        Source::Bundled
    } else {
        Source::Joined
    }
}

/// Direction marks and the like, for which shaping needs no glyph.
fn is_invisible(character: char) -> bool {
    matches!(character,
        '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}

/// The alphabets from Hebrew to Myanmar, and Khmer, whose clusters can also count as wide.
fn needs_neighbours(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
}

fn divide(text: &str, source: impl Fn(&str) -> Source) -> Vec<(Source, Range<usize>)> {
    let mut pieces: Vec<(Source, Range<usize>)> = Vec::new();
    for (start, grapheme) in text.grapheme_indices(true) {
        let source = source(grapheme);
        let end = start + grapheme.floor_char_boundary(MAX_SNIPPET);
        match pieces.last_mut() {
            Some((last, range))
                if *last == source && range.end == start && joins(source, range) =>
            {
                range.end = end;
            }
            _ => pieces.push((source, start..end)),
        }
    }
    pieces
}

fn joins(source: Source, piece: &Range<usize>) -> bool {
    source == Source::Bundled || (source == Source::Joined && piece.len() < MAX_SNIPPET)
}
