//! Finding a part of a fence again. A mark may go by a best guess, and a part never does.

use inkgate_document::Fingerprint;
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::text::{first_number, has_letters, without_numbers};
use crate::{Candidate, Certainty, Element, Match, best_match};

/// The elements that may be a part, as the page's script has them now.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PartSighting {
    /// The part's id.
    pub part: String,
    /// The [`Candidate::node`] that it had last in this document.
    pub node: Option<u32>,
    /// Whether that node is still in the document, and does not show.
    pub is_out_of_sight: bool,
    /// That node as it was when it last counted as the part.
    pub latest: Option<Element>,
    /// All that show.
    pub candidates: Vec<Candidate>,
}

/// What a page has of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whereabouts {
    /// This node is it.
    Node(u32),
    /// Something is like it, and may or may not be it.
    Uncertain,
    /// Nothing is even like it.
    Nowhere,
}

impl PartSighting {
    /// Finds the part by its fingerprint, or by its [digest](Element::digest).
    pub fn whereabouts(
        &self,
        fingerprint: Option<&Fingerprint>,
        digest: Option<&Fingerprint>,
    ) -> Whereabouts {
        if let Some(node) = self.identify(fingerprint, digest) {
            return Whereabouts::Node(node);
        }
        let (latest, hashed) = (self.latest.as_ref().map(Element::full_fingerprint), self.hashed());
        // Each on its own, since several that are all like it would match as none.
        let is_like = |was: &Fingerprint, candidates: &[Candidate]| {
            candidates.chunks(1).any(|one| {
                let now = &one[0].element.fingerprint;
                (has_letters(&was.text) && now.text == was.text)
                    || best_match(was, None, one).is_some()
            })
        };
        let has_lookalike =
            latest.iter().chain(fingerprint).any(|it| is_like(it, &self.candidates))
                || digest.is_some_and(|it| is_like(it, &hashed));
        if has_lookalike { Whereabouts::Uncertain } else { Whereabouts::Nowhere }
    }

    fn hashed(&self) -> Vec<Candidate> {
        let hashed = |it: &Candidate| Candidate { element: it.element.hashed(), ..it.clone() };
        self.candidates.iter().map(hashed).collect()
    }

    /// The node that is the part: one that certainly matches, or the very node that it had, unless
    /// the page has used that for something else.
    fn identify(
        &self,
        fingerprint: Option<&Fingerprint>,
        digest: Option<&Fingerprint>,
    ) -> Option<u32> {
        let latest = self.latest.as_ref().map(Element::full_fingerprint);
        let known = latest.iter().chain(fingerprint);
        let matches: Vec<_> = known
            .filter_map(|it| Some((it, best_match(it, self.node, &self.candidates)?)))
            .collect();
        let certain = matches.iter().find(|(was, found)| is_certain(was, found));
        let kept = matches.iter().find(|(_, found)| Some(found.candidate.node) == self.node);
        let found = certain.or(kept).map(|(_, found)| found.candidate.node);
        // While something like it shows elsewhere, the node that is folded away may no longer be it.
        let folded = self.node.filter(|_| self.is_out_of_sight && matches.is_empty());
        found.or(folded).or_else(|| self.by_digest(digest?))
    }

    /// A node that the page has given to another row may differ only in what a digest leaves out.
    fn by_digest(&self, digest: &Fingerprint) -> Option<u32> {
        let candidates = self.hashed();
        let found = best_match(digest, None, &candidates)?;
        let node = found.candidate.node;
        (is_certain(digest, &found) && Some(node) != self.node).then_some(node)
    }
}

/// A mark needs words beside its element to be sure. A part is often all that a page has, so it is
/// enough that it says the same in the same place, is in no list, and has no twin.
fn is_certain(was: &Fingerprint, found: &Match<'_>) -> bool {
    let now = found.candidate.element.full_fingerprint();
    let stands_alone = |it: &Fingerprint| {
        it.signals.as_ref().is_some_and(|it| it.rows.is_empty() && it.twins == 0)
    };
    let surroundings = |it: &Fingerprint| it.signals.as_ref().map(|it| (it.neighbors, it.address));
    let is_unchanged = (&was.selector, &was.text, surroundings(was))
        == (&now.selector, &now.text, surroundings(&now));
    found.certainty == Certainty::Certain
        || (is_unchanged && has_letters(&was.text) && stands_alone(was) && stands_alone(&now))
}

impl Element {
    /// A fingerprint with none of the page's words or numbers. `None` in a list's row that has a
    /// number, which may be all that tells it from another day's row.
    pub fn digest(&self) -> Option<Fingerprint> {
        let mut rows = self.context.as_ref()?.rows.iter().filter(|row| row.declared);
        let is_numbered = rows.any(|row| row.phrases.iter().any(|it| first_number(it).is_some()));
        (!is_numbered).then(|| self.hashed().full_fingerprint())
    }

    fn hashed(&self) -> Self {
        let mut element = self.clone();
        let mut texts = vec![&mut element.fingerprint.text];
        if let Some(context) = element.context.as_deref_mut() {
            texts.extend(context.neighbors.iter_mut().chain(&mut context.regions));
            for row in &mut context.rows {
                if !row.key.is_empty() {
                    // It stays a selector, and one with a digit is still not taken for a name.
                    let digit = if first_number(&row.key).is_some() { "0" } else { "" };
                    row.key = format!("#{}{digit}", letters(&without_numbers(&row.key)));
                }
                let others = row.before.iter_mut().chain(&mut row.after).chain(&mut row.others);
                texts.extend(others.flatten().chain(&mut row.phrases));
            }
        }
        for text in texts {
            let pattern = without_numbers(text);
            *text = if has_letters(&pattern) { letters(&pattern) } else { pattern };
        }
        element
    }
}

/// A hash that counts as a word. It is stored, so it must stay the same.
fn letters(text: &str) -> String {
    let hash = xxh3_64(text.as_bytes());
    (0..8).map(|place| char::from(b'a' + (hash >> (4 * place) & 15) as u8)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Context, RowContext};

    fn panel(text: &str) -> Element {
        let fingerprint = Fingerprint {
            selector: "body > div.panel".into(),
            tag: "div".into(),
            text: text.into(),
            ..Fingerprint::default()
        };
        let neighbors = ["Accounts".to_owned(), String::new()];
        let context = Context { path: vec!["body".into()], neighbors, ..Context::default() };
        Element { fingerprint, context: Some(context.into()), ..Element::default() }
    }

    fn order(number: u32, declared: bool) -> Element {
        let phrases = |number: u32| vec![format!("Order {number}")];
        let mut element = panel(&phrases(number)[0]);
        element.context.as_mut().unwrap().rows.push(RowContext {
            kind: "li".into(),
            declared,
            repeated: true,
            index: 1,
            count: 9,
            phrases: phrases(number),
            before: Some(phrases(number - 1)),
            after: Some(phrases(number + 1)),
            others: vec![phrases(number - 1), phrases(number + 1)],
            ..RowContext::default()
        });
        element
    }

    /// The part had node 1, if it had any.
    fn sighting(had_node: bool, now: &[(u32, &Element)]) -> PartSighting {
        let candidate = |(node, element): &(u32, &Element)| Candidate {
            node: *node,
            element: (*element).clone(),
            ..Candidate::default()
        };
        let candidates = now.iter().map(candidate).collect();
        PartSighting { node: had_node.then_some(1), candidates, ..PartSighting::default() }
    }

    fn find(was: &Element, had_node: bool, now: &[(u32, &Element)]) -> Option<u32> {
        sighting(had_node, now).identify(Some(&was.full_fingerprint()), was.digest().as_ref())
    }

    #[test]
    fn a_new_node_is_the_part_only_if_that_is_certain() {
        let (was, edited) = (panel("Savings account"), panel("Savings accounts closed"));
        assert_eq!(find(&was, true, &[(2, &was)]), Some(2));
        assert_eq!(find(&was, true, &[(2, &was), (3, &was)]), None);
        let candidates = sighting(true, &[(2, &edited)]).candidates;
        assert!(best_match(&was.full_fingerprint(), None, &candidates).is_some(), "for a mark");
        assert_eq!(find(&was, true, &[(2, &edited)]), None);
    }

    #[test]
    fn a_part_is_nowhere_only_if_nothing_is_like_it() {
        let (was, edited) = (panel("Savings account"), panel("Savings accounts closed"));
        let find =
            |now: &[_]| sighting(false, now).whereabouts(Some(&was.full_fingerprint()), None);
        assert_eq!(find(&[(2, &edited)]), Whereabouts::Uncertain);
        assert_eq!(find(&[(2, &was), (3, &was)]), Whereabouts::Uncertain);
        assert_eq!(find(&[(2, &order(7, true))]), Whereabouts::Nowhere);
    }

    #[test]
    fn a_part_with_no_words_beside_it_is_found_only_if_it_is_unchanged() {
        let alone = |text| {
            let mut element = panel(text);
            element.context.as_mut().unwrap().neighbors = Default::default();
            element
        };
        let mut moved = alone("Order form");
        moved.fingerprint.selector = "body > aside > div.panel".into();
        let found = [alone("Order form"), alone("Order forms"), moved]
            .map(|now| find(&alone("Order form"), false, &[(2, &now)]));
        assert_eq!(found, [Some(2), None, None]);
    }

    #[test]
    fn a_part_keeps_its_node_when_its_words_change_or_it_is_folded_away() {
        let was = panel("Step one");
        assert_eq!(find(&was, true, &[(1, &panel("Thank you"))]), Some(1));
        let folded = PartSighting { is_out_of_sight: true, ..sighting(true, &[]) };
        assert_eq!(folded.identify(Some(&was.full_fingerprint()), None), Some(1));
    }

    #[test]
    fn a_part_that_is_folded_away_moves_to_its_certain_copy_and_is_lost_beside_a_likely_one() {
        let was = panel("Savings account");
        let find = |now: &Element| {
            let folded = PartSighting { is_out_of_sight: true, ..sighting(true, &[(2, now)]) };
            folded.identify(Some(&was.full_fingerprint()), None)
        };
        assert_eq!((find(&was), find(&panel("Savings accounts closed"))), (Some(2), None));
    }

    #[test]
    fn a_node_that_a_list_gives_to_another_row_is_not_the_part() {
        for declared in [true, false] {
            let (was, other) = (order(7, declared), order(40, declared));
            assert_eq!(find(&was, true, &[(1, &other)]), None);
            assert_eq!(find(&was, false, &[(2, &other)]), None);
            assert_eq!(find(&was, true, &[(1, &other), (2, &was)]), Some(2));
        }
    }

    #[test]
    fn a_digest_has_no_words_or_numbers_and_still_finds_its_part() {
        let digest = panel("Balance 4711").digest();
        let row = order(4711, false).digest().unwrap();
        let stored = format!("{digest:?} {row:?}");
        assert!(["Balance", "4711", "Accounts", "Order"].iter().all(|it| !stored.contains(it)));
        let find = |now| sighting(false, &[(2, &panel(now))]).identify(None, digest.as_ref());
        assert_eq!((find("Balance 12"), find("Balances 4711")), (Some(2), None));
    }
}
