//! Whether a row is still the same row.
//!
//! What tells a row from the others is learnt from its list when the mark is made. In a list of
//! "Order 7" and "Order 8" the number does. Beside "Shipping" and "Returns", the number in
//! "Items in cart: 0" only counts something.

use std::slice;

use inkgate_document::{Phrase, RowDigest, RowSignals};

use super::Score;
use super::list::ListChange;
use crate::RowContext;
use crate::text::{
    align, first_number, has_letters, hash, is_relative_time, similarity, without_numbers,
};

/// A share of a row that is all of it.
const WHOLE: f64 = 0.999;
/// The support that a changed row needs, from its words, its id and the rows beside it.
const ENOUGH: f64 = 0.8;
/// The weight of an amount, and of words that some other rows have too.
const MINOR: u8 = 2;
/// The most that a phrase with other letters counts for.
const EDITED: f64 = 0.6;
/// A list this short is part of a layout, and not a window on more rows.
const SHORT_LIST: u32 = 4;

/// What is known of the element in the row.
#[derive(Clone, Copy)]
pub(super) struct Circumstances {
    pub(super) is_same_node: bool,
    /// Whether its own words have changed.
    pub(super) is_reworded: bool,
    /// Whether this row is inside another that is matched too.
    pub(super) is_nested: bool,
}

/// Weighs a row's phrases by how well they tell it from the others of its list.
pub(crate) fn phrases_of(
    RowContext { phrases: row, others, index, .. }: &RowContext,
) -> Vec<Phrase> {
    let patterns: Vec<_> = others.iter().flatten().map(|it| without_numbers(it)).collect();
    let mut labels = 0;
    let weigh = |(at, text): (usize, &String)| {
        let sharing = others.iter().filter(|other| other.contains(text)).count();
        let counts = has_letters(text) && !patterns.contains(&without_numbers(text));
        let weight = match sharing {
            _ if is_relative_time(text) => 0,
            0 if has_letters(text) && (counts || labels == 0) => {
                labels += 1;
                [16, 8, 8].get(labels - 1).copied().unwrap_or(4)
            }
            // A number that comes first is the row's position, or more often an id than an amount.
            0 if at == 0 && text.parse() == Ok(u64::from(*index) + 1) => 1,
            0 if at == 0 => 8,
            _ if sharing == others.len() && sharing > 0 => 1,
            _ => MINOR,
        };
        Phrase { text: text.clone(), weight, counts }
    };
    row.iter().enumerate().map(weigh).collect()
}

/// From 0 to 1: how much of what told a row from others another has.
pub(crate) fn share_kept(was: &[Phrase], now: &[String]) -> f64 {
    let total: f64 = was.iter().map(|it| f64::from(it.weight)).sum();
    let patterns: Vec<_> = now.iter().map(|it| (it, without_numbers(it))).collect();
    let was: Vec<_> = was.iter().map(|it| (it, without_numbers(&it.text))).collect();
    let kept = align(&was, &patterns, |(from, (was, pattern)), (to, (now, now_pattern))| {
        let share = match pattern == now_pattern {
            _ if was.text == **now => 1.0,
            true if !was.counts => 0.0,
            true if pattern.contains(": 0") || pattern.contains("(0)") => 0.85,
            true => 0.65,
            false if from != to || !has_letters(&was.text) => 0.0,
            false => share_after_edit(&was.text, now),
        };
        share * f64::from(was.weight)
    });
    let added = now.len().saturating_sub(was.len()).min(3);
    (if total == 0.0 { 1.0 } else { kept / total }) * (1.0 - 0.04 * added as f64)
}

/// What a phrase still counts for with other letters. A long number that it has kept counts most.
fn share_after_edit(was: &str, now: &str) -> f64 {
    match (similarity(was, now), first_number(was), first_number(now)) {
        (..0.5, ..) => 0.0,
        (_, Some(was), Some(now)) if was != now => 0.0,
        (0.8.., Some(number), Some(_)) if number.len() >= 3 => 0.9,
        (similarity, ..) => EDITED * similarity,
    }
}

/// Whether two letters side by side have changed places, as when a typo is mended.
fn has_letters_swapped(was: &str, now: &str) -> bool {
    let [mut was, now] = [was, now].map(|it| Vec::from_iter(it.chars()));
    let first = was.iter().zip(&now).position(|(was, now)| was != now);
    let Some(pair) = first.and_then(|at| was.get_mut(at..at + 2)) else { return false };
    pair.reverse();
    pair.iter().all(|it| it.is_alphabetic()) && was == now
}

pub(crate) fn row_digest(phrases: &[impl AsRef<str>]) -> RowDigest {
    let lasting = || phrases.iter().map(AsRef::as_ref).filter(|it| !is_relative_time(it));
    let words: Vec<_> = lasting().map(without_numbers).collect();
    let number = lasting().find_map(first_number).unwrap_or_default();
    RowDigest { words: hash(&words.join("\n")), number: hash(number) }
}

/// From 0 to 1, unless it is another row or may well be.
pub(super) fn score(was: &RowSignals, now: &RowContext, element: Circumstances) -> Option<Score> {
    let pair = Pair::of(was, now, element);
    let certain = |is_certain| Some(Score { points: 1.0, is_certain });
    let guess = Score { points: pair.support().clamp(0.3, 1.2) * 0.6, is_certain: false };
    let rival = f64::from(was.rival) / 1000.0;
    // An id with a digit may only be the row's position, and one like `current` goes from row to row.
    if pair.is_same_key == Some(true) && first_number(&was.key).is_none() {
        if pair.kept >= WHOLE || pair.kept > rival.max(0.5) {
            return certain(true);
        } else if pair.has_not_moved() {
            return Some(guess);
        }
    }
    if rival >= WHOLE {
        return (pair.is_the_same_twin() || pair.is_edited() || pair.is_in_its_slot())
            .then_some(guess);
    }
    if pair.kept >= WHOLE {
        let has_twin = now.others.iter().any(|other| share_kept(&was.phrases, other) >= WHOLE);
        let has_other_id = pair.is_same_key == Some(false) && !pair.may_key_be_position();
        if has_other_id && pair.neighbors() == 0.0 {
            return None;
        }
        return certain(!has_twin && !has_other_id && (was.declared || pair.has_letters()));
    }
    // No row that was there beside it can come up to this.
    let stands_out = pair.kept >= 0.3 && pair.kept > rival + (1.0 - rival) / 4.0;
    // On the next page of a list there can be a like name with the same id, and all else the same.
    let has_footing = pair.company() > 0.0 || pair.has_a_label_left();
    ((stands_out && has_footing && pair.support() >= ENOUGH)
        || pair.is_edited()
        || pair.is_in_its_slot())
    .then_some(guess)
}

/// A row as it was, beside one that may be it.
struct Pair<'a> {
    was: &'a RowSignals,
    now: &'a RowContext,
    element: Circumstances,
    kept: f64,
    /// `None` unless both have one.
    is_same_key: Option<bool>,
    /// Whether the same row, or still none, is before it and after it.
    sides: [bool; 2],
    /// How many of the two rows that were beside it are still near it.
    near: usize,
    list: ListChange,
    digest: RowDigest,
}

impl<'a> Pair<'a> {
    fn of(was: &'a RowSignals, now: &'a RowContext, element: Circumstances) -> Self {
        let digest = row_digest(&was.phrases.iter().map(|it| &it.text).collect::<Vec<_>>());
        // Numbers tell rows apart only where words do not.
        let is_numbered =
            was.phrases.iter().chain(&phrases_of(now)).any(|it| it.weight > MINOR && !it.counts);
        let is_same = |then: RowDigest, now: &Vec<String>| {
            let now = row_digest(now);
            then == now || (!is_numbered && then.words == now.words && now.words != digest.words)
        };
        let is_kept = |then: Option<RowDigest>, now: &Option<Vec<String>>| match (then, now) {
            (Some(then), Some(now)) => is_same(then, now),
            (then, now) => then.is_none() && now.is_none(),
        };
        let is_near = |then: &&RowDigest| now.others.iter().any(|now| is_same(**then, now));
        Self {
            was,
            now,
            element,
            kept: share_kept(&was.phrases, &now.phrases),
            is_same_key: (!was.key.is_empty() && !now.key.is_empty()).then(|| was.key == now.key),
            sides: [is_kept(was.neighbors[0], &now.before), is_kept(was.neighbors[1], &now.after)],
            near: was.neighbors.iter().flatten().filter(is_near).count(),
            list: ListChange::of(was, now),
            digest,
        }
    }

    fn has_letters(&self) -> bool {
        self.was.phrases.iter().any(|it| it.weight > 0 && has_letters(&it.text))
    }

    /// Whether it still has a phrase that no other row had.
    fn has_a_label_left(&self) -> bool {
        let mut labels = self.was.phrases.iter().filter(|it| it.weight > MINOR);
        labels.any(|label| {
            let is_in = |now| share_kept(slice::from_ref(label), slice::from_ref(now)) > EDITED;
            self.now.phrases.iter().any(is_in)
        })
    }

    fn has_not_moved(&self) -> bool {
        (self.was.index, self.was.count) == (self.now.index, self.now.count)
    }

    fn may_key_be_position(&self) -> bool {
        let number = first_number(&self.was.key).and_then(|it| it.parse::<u32>().ok());
        number.is_some_and(|it| it.abs_diff(self.was.index) <= 1)
    }

    /// The support of the rows beside it. The end of a list counts only with a row on the other side.
    fn neighbors(&self) -> f64 {
        let sides = self.sides.iter().zip(self.was.neighbors);
        match sides.filter(|(is_kept, row)| **is_kept && row.is_some()).count() {
            0 => 0.0,
            1 if self.sides == [true; 2] => 0.4,
            rows => 0.25 * rows as f64,
        }
    }

    /// As [`Pair::neighbors`], or the support of the other rows if the list has only been sorted.
    fn company(&self) -> f64 {
        let may_be_sorted = match self.list {
            ListChange::Sorted | ListChange::Other => true,
            ListChange::Unknown => !self.has_not_moved(),
            ListChange::InOrder | ListChange::OtherRow => false,
        };
        if may_be_sorted && self.may_be_namesake() {
            return 0.0;
        }
        let sorted = match self.list {
            ListChange::Sorted if self.has_one_change() => 0.45,
            ListChange::InOrder | ListChange::OtherRow
                if !self.has_not_moved() && !self.has_a_label_left() =>
            {
                0.0
            }
            _ if self.was.count == self.now.count => 0.2 * self.near as f64,
            _ => 0.0,
        };
        self.neighbors().max(sorted)
    }

    /// Whether it has only a like name. Sorting a list that has pages can take "Jon Berg" away and
    /// bring "Jan Berg" in, and leave all the other rows there.
    fn may_be_namesake(&self) -> bool {
        let Self { was, now, .. } = self;
        let is_retouched = |(label, now): (&Phrase, &String)| {
            let has_more_words =
                now.strip_prefix(&label.text).is_some_and(|it| it.starts_with(' '));
            has_letters_swapped(&label.text, now) || (has_more_words && was.count <= SHORT_LIST)
        };
        let mut labels = was.phrases.iter().zip(&now.phrases).filter(|(it, _)| it.weight > MINOR);
        was.phrases.iter().any(|it| it.weight > MINOR)
            && !labels.any(is_retouched)
            && !self.has_its_id()
            && !self.has_a_label_left()
    }

    fn has_its_id(&self) -> bool {
        self.is_same_key == Some(true) && !self.may_key_be_position()
    }

    /// Whether all its cells agree but for counters and one more, which is minor or only edited.
    fn has_one_change(&self) -> bool {
        let Self { was, now, .. } = self;
        let is_counter = |was: &Phrase, now: &str| {
            (was.counts || was.weight <= MINOR)
                && has_letters(now)
                && without_numbers(&was.text) == without_numbers(now)
        };
        let cells = was.phrases.iter().zip(&now.phrases);
        let mut changed =
            cells.filter(|(was, now)| was.weight > 1 && was.text != **now && !is_counter(was, now));
        let is_slight = |(was, now): (&Phrase, &String)| {
            was.weight <= MINOR || share_after_edit(&was.text, now) > 0.0
        };
        was.phrases.len() == now.phrases.len()
            && changed.next().is_none_or(is_slight)
            && changed.next().is_none()
    }

    fn support(&self) -> f64 {
        let is_same_key = self.is_same_key.filter(|_| !self.may_key_be_position());
        let key = is_same_key.map_or(0.0, |is_same| if is_same { 0.3 } else { -0.3 });
        self.kept + self.company() + key + 0.1 * f64::from(self.element.is_same_node)
    }

    /// Of rows that say the same, only an id, the node or the surroundings tell which is which.
    fn is_the_same_twin(&self) -> bool {
        let Self { was, now, element, .. } = self;
        let is_verbatim = was.phrases.iter().map(|it| &it.text).eq(&now.phrases);
        let is_flanked = self.sides == [true; 2];
        let has_other_neighbors = !was.neighbors.contains(&Some(self.digest));
        let is_told_apart = match self.is_same_key {
            Some(true) if !self.may_key_be_position() || was.index != now.index => true,
            Some(true) if self.has_not_moved() && is_flanked => true,
            Some(false) if !self.may_key_be_position() && !self.has_not_moved() => false,
            _ if element.is_same_node => is_verbatim || (self.has_not_moved() && is_flanked),
            _ if self.list == ListChange::OtherRow && self.kept < WHOLE => false,
            _ if has_other_neighbors => {
                is_flanked || (self.has_not_moved() && self.neighbors() > 0.0)
            }
            _ => is_flanked && self.has_not_moved() && is_verbatim,
        };
        is_told_apart && self.kept >= 0.7
    }

    /// Whether one phrase was written anew, in a list that is otherwise as it was.
    fn is_edited(&self) -> bool {
        let Self { was, now, .. } = self;
        let lasting = was.phrases.iter().enumerate().filter(|(_, it)| it.weight > 0);
        let is_counter = |at: usize, it: &Phrase| {
            let now = now.phrases.get(at).map(|now| without_numbers(now));
            at > 0 && it.weight <= MINOR && now == Some(without_numbers(&it.text))
        };
        let mut gone =
            lasting.filter(|(at, it)| !now.phrases.contains(&it.text) && !is_counter(*at, it));
        let (Some((at, old)), None) = (gone.next(), gone.next()) else { return false };
        let new = now.phrases.get(at).map_or("", String::as_str);
        // That is the next order, and not this one with a new name.
        if without_numbers(&old.text) == without_numbers(new) && has_letters(new) && !old.counts {
            return false;
        }
        // At the end of a long list, the next row comes in when the last one goes.
        let is_enclosed =
            was.neighbors.iter().all(Option::is_some) || (2..=SHORT_LIST).contains(&was.count);
        let is_mended = similarity(&old.text, new) >= 0.7;
        let is_plausible =
            self.has_its_id() || (self.element.is_reworded && (is_enclosed || is_mended));
        is_plausible && self.has_not_moved() && self.sides == [true; 2]
    }

    /// Whether it is no record but a part of a layout or a figure in one, and is still in its place.
    fn is_in_its_slot(&self) -> bool {
        let Self { was, element, .. } = self;
        let is_figure = !self.has_letters()
            && !was.phrases.is_empty()
            && !self.now.phrases.iter().any(|it| has_letters(it) && !is_relative_time(it))
            && (was.count <= SHORT_LIST || element.is_nested);
        let is_layout = !was.repeated && (element.is_same_node || self.neighbors() > 0.0);
        !was.declared && self.has_not_moved() && (is_figure || is_layout)
    }
}
