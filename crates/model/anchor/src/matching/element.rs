//! Scores one element against a fingerprint.

use inkgate_document::{Fingerprint, Signals};

use super::{Score, row};
use crate::text::{align, has_letters, hash, similarity, without_numbers};
use crate::{Context, Element};

/// What has become of an element's own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Words {
    Same,
    OtherNumbers,
    Edited,
    Other,
}

/// How an element compares with the one that is sought, signal by signal.
struct Evidence {
    words: Words,
    is_same_node: bool,
    is_same_place: bool,
    is_same_selector: bool,
    /// `None` if neither has an address.
    is_same_address: Option<bool>,
    /// On how many sides the words beside it are the same, or there are still none.
    neighbors: usize,
    /// On how many of those there are words.
    worded_neighbors: usize,
    /// From 0 to 1.
    path: f64,
    /// From 0 to 1.
    attributes: f64,
}

pub(super) fn score(
    was: &Fingerprint,
    signals: &Signals,
    element: &Element,
    is_same_node: bool,
) -> Option<Score> {
    let (now, context) = (&element.fingerprint, element.context.as_deref()?);
    let has_its_name = was.named && now.named && signals.name == context.name;
    if (was.tag != now.tag && !has_its_name) || signals.rows.len() != context.rows.len() {
        return None;
    }
    let seen = Evidence::of(was, signals, now, context, is_same_node);
    let is_reworded = seen.words != Words::Same;
    let rows = signals.rows.iter().zip(&context.rows).enumerate().map(|(level, (was, now))| {
        let is_nested = level + 1 < signals.rows.len();
        row::score(was, now, row::Circumstances { is_same_node, is_reworded, is_nested })
    });
    let rows: Vec<Score> = rows.collect::<Option<_>>()?;
    let is_possible = has_its_name
        || (!is_another(signals, element, context, &seen)
            && (is_same_node || is_recognisable(was, signals, element, context, &seen)));
    let is_alone = signals.twins == 0 && context.twins == 0;
    let is_told_apart = match &rows[..] {
        [] => has_letters(&was.text) && (is_same_node || seen.worded_neighbors > 0),
        _ => seen.is_same_place,
    };
    let is_unchanged = !is_reworded && seen.path >= 0.8 && seen.is_same_address != Some(false);
    is_possible.then(|| Score {
        points: seen.points()
            + 6.0 * f64::from(has_its_name)
            + rows.iter().map(|row| 8.0 * row.points).sum::<f64>(),
        is_certain: rows.iter().all(|row| row.is_certain)
            && (has_its_name || (is_unchanged && is_alone && is_told_apart)),
    })
}

/// Whether something shows that it is another element, even if the page has reused the node.
fn is_another(was: &Signals, element: &Element, now: &Context, seen: &Evidence) -> bool {
    let words = hash(&without_numbers(&element.fingerprint.text));
    let is_former_neighbor = matches!(seen.words, Words::Edited | Words::Other)
        && words != 0
        && was.neighbors.contains(&words)
        && seen.neighbors < 2;
    let has_other_name = !was.name.is_empty() && !now.name.is_empty() && was.name != now.name;
    let is_elsewhere = was.region != 0
        && !now.regions.is_empty()
        && !now.regions.iter().any(|it| hash(it) == was.region);
    // A card that is moved to another list is still that card.
    let is_in_unique_row = !was.rows.is_empty() && was.twins == 0;
    is_former_neighbor
        || (has_other_name && !(seen.words == Words::Same && seen.is_same_place))
        || (is_elsewhere && !is_in_unique_row)
}

/// Whether a new node has enough of the old one.
fn is_recognisable(
    was: &Fingerprint,
    signals: &Signals,
    element: &Element,
    now: &Context,
    seen: &Evidence,
) -> bool {
    let is_in_row = !signals.rows.is_empty();
    let is_the_row = signals.rows.first().is_some_and(|row| row.depth == 0);
    let is_in_its_slot = seen.is_same_place && (is_in_row || seen.neighbors == 2);
    // When one of several twins has gone, the others must not stand in for it.
    let is_among_twins = signals.twins == 0
        || (now.twins >= signals.twins && (seen.is_same_place || seen.neighbors == 2))
        || (seen.is_same_selector && seen.neighbors == 2 && seen.worded_neighbors > 0);
    let has_footing = seen.is_same_place || seen.worded_neighbors > 0;
    let fits = match seen.words {
        _ if is_the_row => true,
        Words::Same if has_letters(&was.text) => has_footing || seen.path >= 0.8,
        Words::Same if seen.is_same_address == Some(false) => false,
        Words::Same if seen.is_same_address == Some(true) => true,
        Words::Same | Words::OtherNumbers if is_in_row => is_in_its_slot || seen.neighbors == 2,
        Words::Same | Words::OtherNumbers => has_footing && seen.attributes >= 0.5,
        Words::Edited => {
            (is_in_its_slot || seen.neighbors == 2) && seen.attributes >= 0.3
                || (has_footing && !is_in_row && seen.attributes >= 0.8)
        }
        // "Delete" in the place of "Save" is another button, but a link is known by its address.
        Words::Other if element.control && !is_in_row => {
            is_in_its_slot && seen.is_same_address == Some(true)
        }
        Words::Other => is_in_its_slot && seen.attributes >= 0.3,
    };
    fits && is_among_twins && seen.path >= 0.6
}

impl Evidence {
    fn of(
        was: &Fingerprint,
        signals: &Signals,
        now: &Fingerprint,
        context: &Context,
        is_same_node: bool,
    ) -> Self {
        let words = match (&was.text, &now.text) {
            (was, now) if was == now => Words::Same,
            (was, now) if without_numbers(was) == without_numbers(now) => Words::OtherNumbers,
            (was, now) if similarity(was, now) >= 0.5 => Words::Edited,
            _ => Words::Other,
        };
        let sides = signals.neighbors.into_iter().zip(context.neighbor_hashes());
        let kept_sides = sides.filter(|(was, now)| was == now);
        let address = hash(&context.address);
        let shared = context.attributes.iter().filter(|it| signals.attributes.contains(&hash(it)));
        let attributes = signals.attributes.len() + context.attributes.len();
        Self {
            words,
            is_same_node,
            is_same_place: signals.place == context.place,
            is_same_selector: was.selector == now.selector,
            is_same_address: (signals.address != 0 || address != 0)
                .then_some(signals.address == address),
            neighbors: kept_sides.clone().count(),
            worded_neighbors: kept_sides.filter(|(was, _)| *was != 0).count(),
            path: path_kept(&signals.path, &context.path),
            attributes: match attributes {
                0 => 1.0,
                all => 2.0 * shared.count() as f64 / all as f64,
            },
        }
    }

    fn points(&self) -> f64 {
        let words = match self.words {
            Words::Same => 4.0,
            Words::OtherNumbers => 3.5,
            Words::Edited => 2.0,
            Words::Other => 0.0,
        };
        words
            + 3.0 * f64::from(self.is_same_node)
            + 2.0 * f64::from(self.is_same_place)
            + f64::from(self.is_same_selector)
            + 1.5 * f64::from(self.is_same_address == Some(true))
            + self.neighbors as f64
            + 4.0 * self.path
            + 1.5 * self.attributes
    }
}

/// From 0 to 1: how much of a path of ancestors is in another. A new wrapper costs little.
fn path_kept(was: &[String], now: &[String]) -> f64 {
    let kept = align(was, now, |(from, was), (to, now)| {
        f64::from(was == now) * (1.0 - 0.05 * from.abs_diff(to) as f64)
    });
    if was.is_empty() { 1.0 } else { kept / was.len() as f64 }
}
