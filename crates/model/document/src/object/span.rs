//! Parts of a text that look different from the rest.

use inkgate_color::Color;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Text, is_default};

/// A part of a text, with what it adds to the object's style. It counts code points, and ends with
/// the text at the latest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Span {
    /// How many code points come before it.
    pub start: usize,
    /// How many come before its end.
    pub end: usize,
    /// Whether it is bold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bold: bool,
    /// Whether it is italic.
    #[serde(default, skip_serializing_if = "is_default")]
    pub italic: bool,
    /// Whether it has the typeface of fixed width.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mono: bool,
    /// Whether it is struck through.
    #[serde(default, skip_serializing_if = "is_default")]
    pub struck: bool,
    /// Its own colour.
    #[serde(skip_serializing_if = "is_default")]
    pub color: Option<Color>,
}

impl Text {
    /// Keeps the spans on their words, if the text has changed since `earlier` and they have not.
    /// What is typed inside a span, or over a part of it, joins it.
    pub(crate) fn carry_spans(&mut self, earlier: &Self) {
        if self.spans.is_empty() || self.spans != earlier.spans || self.text == earlier.text {
            return;
        }
        let (old, new) = (&earlier.text, &self.text);
        let (old_length, new_length) = (old.chars().count(), new.chars().count());
        let head = shared_length(old.chars(), new.chars());
        let tail = shared_length(old.chars().rev(), new.chars().rev())
            .min(old_length.min(new_length) - head);
        let (old_tail, new_tail) = (old_length - tail, new_length - tail);
        let shifted = |place: usize| place.min(old_length) - old_tail + new_tail;
        self.spans.retain_mut(|Span { start, end, .. }| {
            *end = match *end {
                end if end <= head => end,
                end if end < old_tail => head,
                end => shifted(end),
            };
            *start = match *start {
                start if start >= old_tail => shifted(start),
                start if start <= head => start,
                _ => new_tail,
            };
            start < end
        });
    }
}

fn shared_length(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).count()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn text(words: &str, spans: &[(usize, usize)]) -> Text {
        let spans = spans.iter().map(|&(start, end)| Span { start, end, ..Span::default() });
        Text { spans: spans.collect(), ..Text::new(kurbo::Point::ZERO, words, 16.0) }
    }

    fn after(old: &str, new: &str, spans: &[(usize, usize)]) -> Vec<String> {
        let mut edited = text(new, spans);
        edited.carry_spans(&text(old, spans));
        let words = |it: &Span| new.chars().take(it.end).skip(it.start).collect();
        edited.spans.iter().map(words).collect()
    }

    #[test]
    fn a_span_stays_on_its_words() {
        for (new, expected) in [
            ("認証 a bold move", &["bold"][..]),
            ("a bo-ld move", &["bo-ld"]),
            ("a bold, new move", &["bold"]),
            ("a very bold move", &["bold"]),
            ("a calm move", &["calm"]),
            ("a move", &[]),
            ("Quite different", &[]),
        ] {
            assert_eq!(after("a bold move", new, &[(2, 6)]), expected, "{new}");
        }
    }

    proptest! {
        #[test]
        fn spans_stay_in_order(old in "[ab]{0,8}", new in "[ab]{0,8}", cuts in prop::collection::btree_set(0..12_usize, 0..6)) {
            let cuts = Vec::from_iter(cuts);
            let spans: Vec<_> = cuts.windows(2).map(|it| (it[0], it[1])).collect();
            let mut edited = text(&new, &spans);
            edited.carry_spans(&text(&old, &spans));
            prop_assert!(edited.spans.iter().flat_map(|it| [it.start, it.end]).is_sorted());
        }
    }
}
