//! Cuts text into the grapheme clusters that cells hold.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The most that one cell holds. The longest emoji has 35 bytes.
pub const MAX_CLUSTER_BYTES: usize = 127;

/// A grapheme cluster and the room that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cluster<'a> {
    /// Its code points.
    pub text: &'a str,
    /// 1 or 2 columns; 0 for controls and for invisible marks such as a zero-width space.
    pub width: u8,
}

impl Cluster<'_> {
    /// Whether it is whitespace, of any script.
    #[inline]
    pub(crate) fn is_blank(&self) -> bool {
        self.text.chars().all(char::is_whitespace)
    }
}

/// The extended grapheme clusters of `text`.
#[inline]
pub fn clusters(mut text: &str) -> impl Iterator<Item = Cluster<'_>> {
    std::iter::from_fn(move || {
        let mut characters = text.chars();
        let first = characters.next()?;
        // The full rules cost ten times as much, and most text never needs them.
        let cluster = if stands_alone(first) && characters.next().is_none_or(ends_cluster) {
            Cluster { text: &text[..first.len_utf8()], width: first.width().unwrap_or(1) as u8 }
        } else {
            measure(text.graphemes(true).next()?)
        };
        text = &text[cluster.text.len()..];
        Some(cluster)
    })
}

/// The columns that one line of text takes.
pub fn text_width(text: &str) -> usize {
    clusters(text).map(|cluster| usize::from(cluster.width)).sum()
}

fn measure(text: &str) -> Cluster<'_> {
    let width = if text.starts_with(is_invisible) { 0 } else { text.width().clamp(1, 2) as u8 };
    Cluster { text, width }
}

#[inline]
fn ends_cluster(next: char) -> bool {
    next.is_ascii() || stands_alone(next)
}

/// Common characters that are visible, and never join a neighbour of this set.
#[inline]
fn stands_alone(character: char) -> bool {
    matches!(character,
        ' '..='~'
        | '\u{ae}'..='\u{2ff}' // Latin
        | '\u{370}'..='\u{482}' // Greek, Cyrillic
        | '\u{2010}'..='\u{2027}' // punctuation
        | '\u{2100}'..='\u{2bff}' // arrows, boxes, symbols
        | '\u{3000}'..='\u{3029}' | '\u{3041}'..='\u{3096}' | '\u{30a0}'..='\u{30ff}' // kana
        | '\u{3400}'..='\u{9fff}' // ideographs
        | '\u{ac00}'..='\u{d7a3}' // Hangul syllables
        | '\u{ff01}'..='\u{ff9d}' // full-width and half-width forms
        | '\u{1f300}'..='\u{1f3fa}' | '\u{1f400}'..='\u{1faff}' // emoji, less the skin tones
    )
}

/// Controls, and the format characters that form a cluster by themselves.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}' | '\u{200e}' | '\u{200f}'
            | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}'
        )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cut_agrees_with_the_full_rules() {
        for character in ('\0'..=char::MAX).filter(|&character| stands_alone(character)) {
            let text = format!("{character}{character}a{character}가{character}😀{character}\n");
            assert!(clusters(&text).eq(text.graphemes(true).map(measure)), "{character:?}");
        }
    }
}
