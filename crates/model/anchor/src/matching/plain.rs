//! Fingerprints without signals, as earlier releases stored them. They allow only exact rules.

use inkgate_document::Fingerprint;

use super::{Certainty, Match};
use crate::Candidate;

pub(super) fn best_match<'a>(
    was: &Fingerprint,
    node: Option<u32>,
    candidates: &'a [Candidate],
) -> Option<Match<'a>> {
    // Lists hand one node from row to row, so not even the same node may be in another row.
    let possible = candidates.iter().filter(|it| {
        let now = &it.element.fingerprint;
        (&now.tag, &now.row) == (&was.tag, &was.row)
    });
    let kept = possible.clone().find(|it| Some(it.node) == node);
    let candidate = kept.or_else(|| {
        let mut fitting = possible.filter(|it| {
            let now = &it.element.fingerprint;
            let looks_the_same = (&now.text, now.twins) == (&was.text, was.twins);
            (was.named && it.selected) || (looks_the_same && (was.twins == 0 || it.selected))
        });
        fitting.next().filter(|_| fitting.next().is_none())
    })?;
    let is_certain = was.named && candidate.selected;
    Some(Match {
        candidate,
        certainty: if is_certain { Certainty::Certain } else { Certainty::Guess },
    })
}
