//! Which of a page's elements is the one that a fingerprint was taken of.
//!
//! Each candidate is scored on several signals, but some signals rule it out whatever its score:
//! a mark on the wrong element would mislead without a sign, so in doubt it is none of them.

mod element;
mod list;
mod plain;
mod row;

use inkgate_document::Fingerprint;
pub(crate) use row::{phrases_of, row_digest, share_kept};

use crate::Candidate;

/// By how many points the best candidate must lead.
const LEAD: f64 = 1.0;

/// How far a match can be relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// Something that told it from others has changed, or only its position tells it from a twin.
    Guess,
    /// It has its own name, or says what it said, in rows that do, and nothing else is like it.
    Certain,
}

/// The candidate that is the element.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match<'a> {
    /// Which one.
    pub candidate: &'a Candidate,
    /// How sure that is.
    pub certainty: Certainty,
}

/// What speaks for something that is not ruled out.
#[derive(Clone, Copy, Debug)]
struct Score {
    points: f64,
    is_certain: bool,
}

/// Finds the element that `was` describes. `node` is the [`Candidate::node`] that it had last.
pub fn best_match<'a>(
    was: &Fingerprint,
    node: Option<u32>,
    candidates: &'a [Candidate],
) -> Option<Match<'a>> {
    let Some(signals) = &was.signals else { return plain::best_match(was, node, candidates) };
    let scored = candidates.iter().filter_map(|candidate| {
        let is_same_node = Some(candidate.node) == node;
        Some((candidate, element::score(was, signals, &candidate.element, is_same_node)?))
    });
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by(|(_, one), (_, other)| other.points.total_cmp(&one.points));
    let [(candidate, best), others @ ..] = &scored[..] else { return None };
    if others.first().is_some_and(|(_, next)| best.points - next.points < LEAD) {
        return None;
    }
    let is_certain = best.is_certain && !others.iter().any(|(_, other)| other.is_certain);
    let certainty = if is_certain { Certainty::Certain } else { Certainty::Guess };
    Some(Match { candidate, certainty })
}
