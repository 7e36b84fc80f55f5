//! Finding marked words again in their element's text.
//!
//! A place is scored by how many bytes of the text around it are as they were. The words themselves
//! add nothing, so a mended typo keeps its mark although the same typo stands further on.

use std::cmp::Reverse;
use std::ops::Range;

use inkgate_document::{Fit, Passage};

/// How many characters are kept on each side.
const CONTEXT: usize = 32;
/// What it is worth that a side reaches the start or the end of the text, as it did.
const EDGE: usize = 8;
/// The least score for the same words, and for each side of other words.
const SOME_CONTEXT: usize = 4;
/// The least score for other words. Words of this length are also known without any context.
const GOOD_CONTEXT: usize = 16;
/// The least score where one side has gone, and the words with it.
const ONE_SIDE: usize = 24;
/// How many of the words beside the marked ones may have been edited with them.
const MOST_SKIPPED: usize = 3;
/// In bytes: edited words are at most twice as long as they were, and this much more.
const GROWTH: usize = 80;
/// How many places are tried for each side.
const MOST_ENDS: usize = 32;

/// The passage that is at `range` of an element's text.
pub(super) fn describe(text: &str, range: Range<usize>, fit: Fit) -> Passage {
    let (head, tail) = (&text[..range.start], &text[range.end..]);
    let mut passage = Passage {
        before: last_chars(head).to_owned(),
        text: text[range.clone()].to_owned(),
        after: first_chars(tail).to_owned(),
        offsets: (head.len(), tail.len()),
        rival: 0,
        fit,
    };
    let is_apart = |place: &Place| place.range.end <= range.start || place.range.start >= range.end;
    let rivals = Search::new(&passage, text).places().into_iter().filter(is_apart);
    passage.rival = rivals.map(|place| place.score.max(1)).max().unwrap_or(0);
    passage
}

/// Where a passage is in `text`, with whatever words it has now. In doubt it is nowhere.
pub(super) fn locate(passage: &Passage, text: &str) -> Option<Range<usize>> {
    let search = Search::new(passage, text);
    let mut places = search.places();
    places.retain(|place| search.is_credible(place));
    if places.is_empty() {
        places = search.one_sided();
    }
    let best = places.iter().map(|place| place.score).max()?;
    places.retain(|place| place.score == best);
    if places.len() > 1 {
        places.retain(|place| search.is_at_its_offset(&place.range));
    }
    let first = places.first()?.range.clone();
    places.iter().all(|place| place.range == first).then_some(first)
}

struct Place {
    range: Range<usize>,
    score: usize,
}

/// Where the text on one side of the words now ends.
#[derive(Clone, Copy)]
struct End {
    at: usize,
    score: usize,
    /// How many words of that side are left out.
    skipped: usize,
}

/// The text on one side of the words, without the space between.
#[derive(Clone, Copy)]
struct Side<'a> {
    text: &'a str,
    is_before: bool,
    reaches_edge: bool,
    /// Whether it meets the words between two words, and not inside one.
    is_at_break: bool,
}

impl Side<'_> {
    /// How much of it is there, if it ends at `at`.
    fn score(self, text: &str, at: usize) -> usize {
        let same = |(one, other): &(u8, u8)| one == other;
        let (there, count) = if self.is_before {
            let there = text[..at].trim_end();
            (there, there.bytes().rev().zip(self.text.bytes().rev()).take_while(same).count())
        } else {
            let there = text[at..].trim_start();
            (there, there.bytes().zip(self.text.bytes()).take_while(same).count())
        };
        let is_whole = self.reaches_edge && count == self.text.len() && count == there.len();
        count + if is_whole { EDGE } else { 0 }
    }

    fn without_nearest_word(self) -> Option<Self> {
        let text = match self.is_before {
            true => self.text[..words(self.text).next_back()?.start].trim_end(),
            false => self.text[words(self.text).next()?.end..].trim_start(),
        };
        Some(Self { text, is_at_break: true, ..self })
    }

    /// The likeliest places for it to end, and of equals those nearest to `expected`.
    fn ends(self, text: &str, expected: usize) -> Vec<End> {
        let sides = std::iter::successors(Some(self), |side| side.without_nearest_word());
        let mut ends = Vec::new();
        for (skipped, side) in sides.take(1 + MOST_SKIPPED).enumerate() {
            for at in text.char_indices().map(|(at, _)| at).chain([text.len()]) {
                let is_past_space = match side.is_before {
                    true => text[..at].ends_with(' '),
                    false => text[at..].starts_with(' '),
                };
                let score = side.score(text, at).saturating_sub(skipped);
                if score >= SOME_CONTEXT
                    && !is_past_space
                    && (!side.is_at_break || is_break(text, at))
                {
                    ends.push(End { at, score, skipped });
                }
            }
        }
        ends.sort_by_key(|end| (Reverse(end.score), end.at.abs_diff(expected)));
        ends.truncate(MOST_ENDS);
        ends
    }
}

struct Search<'a> {
    passage: &'a Passage,
    text: &'a str,
    sides: [Side<'a>; 2],
    ends: [Vec<End>; 2],
}

impl<'a> Search<'a> {
    fn new(passage: &'a Passage, text: &'a str) -> Self {
        let Passage { before, text: words, after, offsets: (head, tail), .. } = passage;
        let before = Side {
            text: last_chars(before).trim_end(),
            is_before: true,
            reaches_edge: before.len() == *head,
            is_at_break: !are_joined(before, words),
        };
        let after = Side {
            text: first_chars(after).trim_start(),
            is_before: false,
            reaches_edge: after.len() == *tail,
            is_at_break: !are_joined(words, after),
        };
        let ends = [before.ends(text, *head), after.ends(text, text.len().saturating_sub(*tail))];
        Self { passage, text, sides: [before, after], ends }
    }

    /// Each place that has the same words, or the same text on both sides.
    fn places(&self) -> Vec<Place> {
        let [before, after] = self.sides;
        let same = self.occurrences(0..self.text.len()).map(|range| Place {
            score: before.score(self.text, range.start) + after.score(self.text, range.end),
            range,
        });
        let longest = 2 * self.passage.text.len() + GROWTH;
        let [starts, ends] = &self.ends;
        let pairs = starts.iter().flat_map(|start| ends.iter().map(move |end| (*start, *end)));
        let edited = pairs.filter(|(start, end)| (start.at..=start.at + longest).contains(&end.at));
        let edited = edited.filter_map(|(start, end)| {
            let range = self.between(start, end);
            // Where the words beside them have gone too, the rest must still tell the place.
            let score = start.score + end.score;
            let is_left = !range.is_empty() && score >= GOOD_CONTEXT;
            (is_left || start.skipped + end.skipped == 0).then_some(Place { range, score })
        });
        same.chain(edited).collect()
    }

    /// As many words as were marked, beside the one side that is left.
    fn one_sided(&self) -> Vec<Place> {
        let (text, count) = (self.text, words(&self.passage.text).count().max(1));
        let is_sure = |end: &&End| {
            end.skipped == 0 && end.score >= ONE_SIDE && self.passage.rival < GOOD_CONTEXT
        };
        let [starts, ends] = &self.ends;
        let following = starts.iter().filter(is_sure).filter_map(|&End { at, score, .. }| {
            let end = at + words(&text[at..]).take(count).last()?.end;
            Some(Place { range: trimmed(text, at..end), score })
        });
        let leading = ends.iter().filter(is_sure).filter_map(|&End { at, score, .. }| {
            let start = words(&text[..at]).rev().take(count).last()?.start;
            Some(Place { range: trimmed(text, start..at), score })
        });
        following.chain(leading).collect()
    }

    fn occurrences(&self, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let found = self.text[within.clone()].match_indices(&*self.passage.text);
        let ranges =
            found.map(move |(at, words)| within.start + at..within.start + at + words.len());
        let [before, after] = self.sides;
        ranges.filter(move |range| {
            (!before.is_at_break || is_break(self.text, range.start))
                && (!after.is_at_break || is_break(self.text, range.end))
        })
    }

    /// What stands for the marked words, of all that is between the two sides.
    fn between(&self, start: End, end: End) -> Range<usize> {
        let all = start.at..end.at;
        let mut same = self.occurrences(all.clone());
        // What was skipped may hold the same words, which are then not the marked ones.
        let is_clear =
            |side: Side<'_>, end: End| end.skipped == 0 || !side.text.contains(&*self.passage.text);
        if let (Some(only), None) = (same.next(), same.next())
            && is_clear(self.sides[0], start)
            && is_clear(self.sides[1], end)
        {
            return only;
        }
        let words: Vec<_> = words(&self.text[all.clone()]).collect();
        let inner = words.get(start.skipped..words.len().saturating_sub(end.skipped));
        match inner.and_then(|inner| inner.first().zip(inner.last())) {
            Some((first, last)) => all.start + first.start..all.start + last.end,
            None => trimmed(self.text, all),
        }
    }

    /// Whether a place is more like the marked one than the others were when it was marked.
    fn is_credible(&self, Place { range, score }: &Place) -> bool {
        let Passage { text: words, rival, .. } = self.passage;
        let worth = |side: Side<'_>| side.text.len() + if side.reaches_edge { EDGE } else { 0 };
        let full: usize = self.sides.map(worth).iter().sum();
        let least = match self.text[range.clone()] == **words {
            true if *rival == 0 && words.len() >= GOOD_CONTEXT => 0,
            true => SOME_CONTEXT + if *rival == 0 { 0 } else { EDGE },
            false => GOOD_CONTEXT,
        };
        match *rival {
            rival if rival >= full => *score >= full && self.is_at_its_offset(range),
            rival if rival >= EDGE => *score >= least.max(rival.midpoint(full) + 1).min(full),
            _ => *score >= least.min(full),
        }
    }

    fn is_at_its_offset(&self, range: &Range<usize>) -> bool {
        let (head, tail) = self.passage.offsets;
        range.start == head || self.text.len() - range.end == tail
    }
}

fn first_chars(text: &str) -> &str {
    &text[..text.char_indices().nth(CONTEXT).map_or(text.len(), |(at, _)| at)]
}

fn last_chars(text: &str) -> &str {
    &text[text.char_indices().nth_back(CONTEXT - 1).map_or(0, |(at, _)| at)..]
}

fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let start = range.end - text[range.clone()].trim_start().len();
    start..start + text[range].trim().len()
}

/// Whether it is a letter or a digit of a script that has spaces between its words.
fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric()
        && !matches!(letter, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{2e80}'..='\u{9fff}')
}

fn are_joined(left: &str, right: &str) -> bool {
    left.ends_with(is_in_word) && right.starts_with(is_in_word)
}

fn is_break(text: &str, at: usize) -> bool {
    !are_joined(&text[..at], &text[at..])
}

/// The words of a text. Each sign is one, and so is each letter of a script without spaces.
fn words(text: &str) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let starts = text.char_indices().filter(|&(at, letter)| letter != ' ' && is_break(text, at));
    starts.map(|(at, first)| match is_in_word(first) {
        true => at..text[at..].find(|it| !is_in_word(it)).map_or(text.len(), |end| at + end),
        false => at..at + first.len_utf8(),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// `edited`, with brackets around what is found of the bracketed words of `marked`.
    fn follow(marked: &str, edited: &str) -> Option<String> {
        let range = marked.find('[')?..marked.find(']')? - 1;
        let passage = describe(&marked.replace(['[', ']'], ""), range, Fit::default());
        let Range { start, end } = locate(&passage, edited)?;
        Some(format!("{}[{}]{}", &edited[..start], &edited[start..end], &edited[end..]))
    }

    #[test]
    fn words_are_found_where_they_were_whatever_they_have_become() {
        let typo = "We ship [teh] parcel today, and teh invoice follows by mail.";
        for (marked, expected) in [
            (typo, "We ship [teh] parcel today, and teh invoice follows by mail."),
            (typo, "We ship [the] parcel today, and teh invoice follows by mail."),
            (typo, "Good news! We ship [your own] parcel today, and teh invoice follows."),
            (typo, "We ship only [teh] parcel today, and teh invoice follows by mail."),
            (typo, "We send [the] parcel today, and teh invoice follows by mail."),
            (typo, "We ship []parcel today, and teh invoice follows by mail."),
            ("[Recnet] mail", "[Recent] mail"),
            ("[Svae]", "[Save all]"),
            ("It is un[beleiv]able to us", "It is un[believ]able to us"),
            ("no no [no] no no", "no no [yes] no no"),
            (
                "Sent by post on Monday morning [wiht] care.",
                "Sent by post on Monday morning [with love]",
            ),
            (
                "今日は[天汽]がいいので、天汽予報を見ない。",
                "今日は[天気]がいいので、天汽予報を見ない。",
            ),
            ("שלום [עולמ] גדול ויפה", "שלום [עולם] גדול ויפה"),
            ("First. [A whole long sentence] here.", "Elsewhere, [A whole long sentence]!"),
        ] {
            let found = follow(marked, &expected.replace(['[', ']'], ""));
            assert_eq!(found.as_deref(), Some(expected));
        }
    }

    #[test]
    fn a_mark_never_goes_to_the_same_words_elsewhere() {
        for (marked, edited) in [
            ("We ship [teh] parcel today. Then teh invoice follows.", "Then teh invoice follows."),
            ("Price: [10] EUR a month. Price: 10 EUR a month.", "Now free. Price: 10 EUR a year"),
            ("Open [the] door", "Nothing of the kind is left"),
            ("We ship [teh] parcel today.", ""),
        ] {
            assert_eq!(follow(marked, edited), None, "{marked}");
        }
    }

    proptest! {
        #[test]
        fn unchanged_text_keeps_every_mark_and_no_text_panics(
            parts in prop::collection::vec("(ab|a|天|é|,)( ?(ab|a|天|é|,)){0,30}", 3),
            other in "[ab 天é,]{0,60}",
        ) {
            let text = parts.join(" ");
            let range = parts[0].len() + 1..parts[0].len() + 1 + parts[1].len();
            let passage = describe(&text, range.clone(), Fit::default());
            prop_assert_eq!(locate(&passage, &text), Some(range));
            prop_assert!(locate(&passage, &other).is_none_or(|it| other.get(it).is_some()));
        }
    }
}
