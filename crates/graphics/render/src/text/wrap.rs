//! Breaking a paragraph into lines, by Unicode's rules, so that text with no spaces wraps too.

use unicode_linebreak::{BreakClass, break_property, linebreaks};
use unicode_segmentation::UnicodeSegmentation;

/// Forgives the rounding in a width that was itself measured from this text, in ems.
const SLACK: f64 = 0.002;

/// Whether `character` is of a script whose words only a dictionary can tell apart, such as Thai.
pub(crate) fn needs_dictionary(character: char) -> bool {
    !character.is_ascii() && break_property(character.into()) == BreakClass::ComplexContext
}

/// Whether the text on both sides of the offset `at` [needs a dictionary](needs_dictionary).
pub(crate) fn is_in_dictionary_script(paragraph: &str, at: usize) -> bool {
    paragraph.split_at_checked(at).is_some_and(|(before, after)| {
        before.ends_with(needs_dictionary) && after.starts_with(needs_dictionary)
    })
}

/// The pieces between the places where a line may break, each with its trailing spaces.
/// `boundaries` are those between the words of scripts that [need a dictionary](needs_dictionary).
pub(crate) fn words<'a>(paragraph: &'a str, boundaries: &[usize]) -> impl Iterator<Item = &'a str> {
    let is_between_words = |at: &usize| is_in_dictionary_script(paragraph, *at);
    let mut boundaries = boundaries.iter().copied().filter(is_between_words).peekable();
    let mut breaks = linebreaks(paragraph).map(|(end, _)| end).peekable();
    let mut start = 0;
    std::iter::from_fn(move || {
        let next = *breaks.peek()?;
        let end = boundaries.next_if(|at| *at <= next).unwrap_or(next);
        breaks.next_if_eq(&end);
        paragraph.get(std::mem::replace(&mut start, end)..end)
    })
}

/// Passes each line of `paragraph` to `emit`. `limit` and the results of `width` are in ems.
pub(crate) fn wrap<'a>(
    paragraph: &'a str,
    boundaries: &[usize],
    limit: f64,
    width: impl Fn(&str) -> f64,
    mut emit: impl FnMut(&'a str),
) {
    let limit = limit + SLACK;
    if width(paragraph.trim_end()) <= limit {
        return emit(paragraph.trim_end());
    }
    let (mut line_start, mut used) = (0, 0.0);
    let mut place = |start: usize, piece: &str| {
        let ink = piece.trim_end();
        let ink_width = width(ink);
        if start > line_start && !ink.is_empty() && used + ink_width > limit {
            emit(paragraph[line_start..start].trim_end());
            (line_start, used) = (start, 0.0);
        }
        used += ink_width + width(&piece[ink.len()..]);
    };
    let mut start = 0;
    for word in words(paragraph, boundaries) {
        if width(word.trim_end()) <= limit {
            place(start, word);
        } else {
            // A word that no line can hold breaks anywhere; nothing is ever clipped.
            for (offset, grapheme) in word.grapheme_indices(true) {
                place(start + offset, grapheme);
            }
        }
        start += word.len();
    }
    emit(paragraph[line_start..].trim_end());
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthStr;

    fn lines(text: &str, columns: u32) -> Vec<&str> {
        let mut lines = Vec::new();
        super::wrap(text, &[], columns.into(), |text| text.width() as f64, |line| lines.push(line));
        lines
    }

    #[test]
    fn words_move_down_whole() {
        assert_eq!(lines("one two three", 7), ["one two", "three"]);
    }

    #[test]
    fn japanese_wraps_without_spaces_and_keeps_its_full_stop() {
        assert_eq!(lines("認証する。次へ", 8), ["認証す", "る。次へ"]);
    }

    #[test]
    fn a_dictionary_adds_breaks_only_between_its_own_scripts_words() {
        let words = super::words("(ระบบงาน) a.b", &[0, 1, 13, 22, 25, 26, 99]);
        assert_eq!(Vec::from_iter(words), ["(ระบบ", "งาน) ", "a.b"]);
    }

    #[test]
    fn a_word_longer_than_the_line_is_broken() {
        assert_eq!(lines("abcdefgh", 3), ["abc", "def", "gh"]);
    }

    #[test]
    fn a_line_too_narrow_for_anything_takes_one_grapheme() {
        assert_eq!(lines("👩‍👩‍👧a", 0), ["👩‍👩‍👧", "a"]);
    }
}
