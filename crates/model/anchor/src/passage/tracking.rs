//! What the page last said of each marked passage.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use inkgate_document::{Area, Fingerprint, Hold, Object, Passage};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::locate::{describe, locate};

/// An element whose text is wanted, and the parts of that to measure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PassageWatch {
    /// Its [number](crate::Candidate::node).
    pub node: u32,
    /// Which of the texts that the page has sent the spans are in. 0 until it has sent one.
    pub edition: u32,
    /// For each passage its number, its start and its end, in UTF-16 code units.
    pub spans: Vec<(u32, usize, usize)>,
}

/// What has changed about the elements of [`PassageWatch`]es.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PassageReport {
    /// For each element with a new text: its number, that text's, and the text.
    pub texts: Vec<(u32, u32, String)>,
    /// By a passage's number, its box on each line, from the corner of its element's box.
    pub lines: Vec<(u32, Vec<Area>)>,
}

/// Where a passage was last measured.
#[derive(Debug)]
pub(crate) struct Lines {
    /// From the corner of its element's box.
    pub(super) boxes: Vec<Area>,
    pub(super) is_edited: bool,
}

/// What is known of one passage. Until the page has answered, that is nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct PassageState {
    pub(crate) last: Option<Rc<Lines>>,
    pub(crate) is_missing: bool,
}

/// What is known of all passages. A copy shares it until one of them changes.
#[derive(Clone, Debug, Default)]
pub(crate) struct PassageStates {
    /// Several elements can have the same passage, as the rows of a list do.
    numbers: Rc<FxHashMap<Arc<Passage>, FxHashMap<Fingerprint, u32>>>,
    by_number: Rc<FxHashMap<u32, PassageState>>,
}

/// The passages that marks are tied to.
#[derive(Debug, Default)]
pub(crate) struct Passages {
    states: PassageStates,
    tracked: BTreeMap<u32, Tracked>,
    last_number: u32,
    /// By element, its text and the number of that.
    texts: FxHashMap<u32, (u32, Rc<str>)>,
    watches: Vec<PassageWatch>,
}

#[derive(Debug)]
struct Tracked {
    element: Fingerprint,
    marked: Arc<Passage>,
    /// As it was last found, so that small edits do not add up to a large one.
    latest: Option<Passage>,
    /// The text in which it was last sought.
    edition: u32,
    /// Where it is in that, in UTF-16 code units.
    span: Option<Range<usize>>,
    is_edited: bool,
}

impl Passages {
    /// Keeps track of these marks' passages and no others.
    pub(crate) fn watch<'a>(&mut self, marks: impl Iterator<Item = &'a Object>) {
        let mut earlier = std::mem::take(&mut self.tracked);
        for hold in marks.filter_map(Object::hold) {
            let Some(marked) = &hold.passage else { continue };
            let number = self.states.number_of(hold).unwrap_or_else(|| {
                self.last_number += 1;
                let elements =
                    Rc::make_mut(&mut self.states.numbers).entry(marked.clone()).or_default();
                elements.insert(hold.fingerprint.clone(), self.last_number);
                self.last_number
            });
            let new = || Tracked::new(hold.fingerprint.clone(), marked.clone());
            self.tracked
                .entry(number)
                .or_insert_with(|| earlier.remove(&number).unwrap_or_else(new));
        }
        if earlier.is_empty() {
            return;
        }
        Rc::make_mut(&mut self.states.by_number).retain(|number, _| !earlier.contains_key(number));
        Rc::make_mut(&mut self.states.numbers).retain(|_, elements| {
            elements.retain(|_, number| self.tracked.contains_key(number));
            !elements.is_empty()
        });
    }

    /// Seeks each passage whose element has a new text. Returns what the page is to watch, if that
    /// has changed.
    pub(crate) fn locate(
        &mut self,
        node_of: impl Fn(&Fingerprint) -> Option<u32>,
    ) -> Option<Vec<PassageWatch>> {
        let mut watches = BTreeMap::new();
        for (&number, tracked) in &mut self.tracked {
            let Some(node) = node_of(&tracked.element) else { continue };
            let new = PassageWatch { node, edition: 0, spans: Vec::new() };
            let watch = watches.entry(node).or_insert(new);
            let Some((edition, text)) = self.texts.get(&node) else { continue };
            if std::mem::replace(&mut tracked.edition, *edition) != *edition {
                tracked.seek(text);
                if tracked.span.is_none() {
                    self.states.state_mut(number).is_missing = true;
                }
            }
            watch.edition = *edition;
            watch.spans.extend(tracked.span.iter().map(|span| (number, span.start, span.end)));
        }
        self.texts.retain(|node, _| watches.contains_key(node));
        let watches: Vec<_> = watches.into_values().collect();
        (watches != self.watches).then(|| {
            self.watches.clone_from(&watches);
            watches
        })
    }

    pub(crate) fn hear(&mut self, PassageReport { texts, lines }: PassageReport) {
        let texts = texts.into_iter().map(|(node, edition, text)| (node, (edition, text.into())));
        self.texts.extend(texts);
        for (number, boxes) in lines {
            if let Some(tracked) = self.tracked.get(&number).filter(|it| it.span.is_some()) {
                let last = Some(Lines { boxes, is_edited: tracked.is_edited }.into());
                *self.states.state_mut(number) = PassageState { last, is_missing: false };
            }
        }
    }

    pub(crate) fn states(&self) -> PassageStates {
        self.states.clone()
    }
}

impl PassageStates {
    pub(crate) fn state_of(&self, hold: &Hold) -> Option<&PassageState> {
        self.by_number.get(&self.number_of(hold)?)
    }

    fn state_mut(&mut self, number: u32) -> &mut PassageState {
        Rc::make_mut(&mut self.by_number).entry(number).or_default()
    }

    fn number_of(&self, hold: &Hold) -> Option<u32> {
        self.numbers.get(hold.passage.as_ref()?)?.get(&hold.fingerprint).copied()
    }
}

impl Tracked {
    fn new(element: Fingerprint, marked: Arc<Passage>) -> Self {
        Self { element, marked, latest: None, edition: 0, span: None, is_edited: false }
    }

    /// The words as they were marked come first, since they correct an earlier guess.
    fn seek(&mut self, text: &str) {
        let is_edited = |range: &Range<usize>| text[range.clone()] != self.marked.text;
        let found = match locate(&self.marked, text) {
            Some(range) if !is_edited(&range) => Some(range),
            guess => self.latest.as_ref().and_then(|latest| locate(latest, text)).or(guess),
        };
        self.is_edited = found.as_ref().is_some_and(is_edited);
        let units = |at: usize| text[..at].encode_utf16().count();
        self.span = found.as_ref().map(|range| units(range.start)..units(range.end));
        if let Some(range) = found.filter(|range| !range.is_empty()) {
            self.latest = Some(describe(text, range, self.marked.fit));
        }
    }
}
