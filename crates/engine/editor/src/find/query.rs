//! Finding some words in a text, whatever their letter case and the space between them.

use std::ops::Range;

/// What the person is looking for.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Query(String);

impl Query {
    pub(super) fn new(words: &str) -> Self {
        Self(folded(words.trim()).map(|(_, letter)| letter).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn is_in(&self, text: &str) -> bool {
        !self.is_empty() && folded(text).map(|it| it.1).collect::<String>().contains(&self.0)
    }

    /// The bytes of each occurrence in `text`.
    pub(super) fn find_in(&self, text: &str) -> Vec<Range<usize>> {
        if !self.is_in(text) {
            return Vec::new();
        }
        // For each byte of the folded text, the character that it came from.
        let (mut plain, mut sources) = (String::new(), Vec::new());
        for (source, letter) in folded(text) {
            plain.push(letter);
            sources.resize(plain.len(), source);
        }
        let source =
            |(at, found): (usize, &str)| sources[at].start..sources[at + found.len() - 1].end;
        plain.match_indices(&self.0).map(source).collect()
    }
}

/// Lower-case letters with one space for any run of white space, each with the bytes that it came from.
fn folded(text: &str) -> impl Iterator<Item = (Range<usize>, char)> {
    let mut is_after_space = false;
    let kept = text.char_indices().filter(move |(_, character)| {
        let is_space = character.is_whitespace();
        !(std::mem::replace(&mut is_after_space, is_space) && is_space)
    });
    kept.flat_map(|(at, character)| {
        let plain = match character {
            'ς' => 'σ',
            'İ' => 'i',
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            space if space.is_whitespace() => ' ',
            other => other,
        };
        plain.to_lowercase().map(move |letter| (at..at + character.len_utf8(), letter))
    })
}
