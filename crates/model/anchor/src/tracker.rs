//! Knowing an element again, and taking its marks along.

use std::rc::Rc;

use inkgate_document::{Anchor, Area, Faults, Fingerprint, Hold, Measure, Object, Presence};
use kurbo::{Point, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::passage::{self, PassageState, PassageStates, Passages};
use crate::pin::TALLEST_LINE;
use crate::{
    Certainty, Element, Match, PassageReport, PassageWatch, Target, Viewport, Watch, WebPage,
    best_match,
};

/// An element that may be the one that a mark was tied to.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Candidate {
    /// The same for as long as the page keeps this very node.
    pub node: u32,
    /// Whether the selector of a fingerprint without signals matches it.
    pub selected: bool,
    /// Whether it can stay in the window while the document scrolls.
    pub fixed: bool,
    /// The part of the document that the panels around it let show.
    pub clip: Option<Area>,
    /// What and where it is.
    pub element: Element,
}

/// Where a [`Candidate`] is now.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Placing {
    node: u32,
    fixed: bool,
    clip: Option<Area>,
    #[serde(rename = "box")]
    frame: Area,
    grip: Area,
}

/// What the page last said of each element that a mark is tied to.
#[derive(Debug, Default)]
pub struct Tracker {
    keys: FxHashMap<Fingerprint, u32>,
    watched: FxHashMap<u32, Watched>,
    last_key: u32,
    /// From before the page was loaded again.
    earlier: Sightings,
    viewport: Option<Viewport>,
    page: Option<Rc<WebPage>>,
    passages: Passages,
}

/// For each element that has changed since it was marked, what it was then and what it was last.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Sightings(Vec<(Fingerprint, Fingerprint)>);

#[derive(Debug)]
struct Watched {
    fingerprint: Fingerprint,
    /// The element as it was last found, so that small changes do not add up to a large one.
    latest: Option<Fingerprint>,
    state: ElementState,
}

/// What is known of one element. Until the page has answered, that is nothing.
#[derive(Clone, Debug, Default)]
struct ElementState {
    /// The element when it was last found.
    last: Option<Rc<Candidate>>,
    is_missing: bool,
    is_waiting: bool,
}

/// What a [`Tracker`] knew of its elements at one moment.
#[derive(Debug, Default)]
pub(crate) struct ElementStates {
    elements: FxHashMap<Fingerprint, ElementState>,
    passages: PassageStates,
    pub(crate) page: Option<Rc<WebPage>>,
}

impl Tracker {
    /// One that goes on from what [another had seen](Tracker::sightings).
    pub fn resume(earlier: Sightings) -> Self {
        Self { earlier, ..Self::default() }
    }

    /// What a tracker needs after a reload, so that it has only the reload's changes to bridge.
    pub fn sightings(&self) -> Sightings {
        let pairs = self.watched.values().map(|it| Some((it.fingerprint.clone(), it.change()?)));
        Sightings(pairs.flatten().collect())
    }

    /// Keeps track of these objects' elements and no others. Returns the list, if it has changed.
    pub fn watch<'a>(&mut self, objects: impl Iterator<Item = &'a Object>) -> Option<Vec<Watch>> {
        let tied = objects.filter(|it| it.element_anchor().is_some()).filter_map(Object::hold);
        let wanted: FxHashSet<_> = tied.map(|hold| &hold.fingerprint).collect();
        if wanted.len() == self.keys.len() && wanted.iter().all(|it| self.keys.contains_key(it)) {
            return None;
        }
        self.keys.retain(|fingerprint, _| wanted.contains(fingerprint));
        self.watched.retain(|_, watched| wanted.contains(&watched.fingerprint));
        for fingerprint in wanted {
            if !self.keys.contains_key(fingerprint) {
                self.last_key += 1;
                self.keys.insert(fingerprint.clone(), self.last_key);
                let earlier = self.earlier.0.iter().find(|(marked, _)| marked == fingerprint);
                let latest = earlier.map(|(_, latest)| latest.clone());
                let (fingerprint, state) = (fingerprint.clone(), ElementState::default());
                self.watched.insert(self.last_key, Watched { fingerprint, latest, state });
            }
        }
        let watches = self.watched.iter().map(|(&key, it)| Watch {
            key,
            fingerprint: it.fingerprint.clone(),
            latest: it.change(),
        });
        Some(watches.collect())
    }

    /// Takes in what the page has that may be one of the elements. Returns the node that is.
    pub fn hear(&mut self, key: u32, candidates: &[Candidate]) -> Option<u32> {
        let watched = self.watched.get_mut(&key)?;
        let found = watched.recognise(candidates);
        watched.state.is_missing = found.is_none();
        let mut found = found?.clone();
        watched.latest = Some(found.element.full_fingerprint()).filter(|it| it.signals.is_some());
        found.element.context = None;
        Some(watched.state.last.insert(found.into()).node)
    }

    /// Takes in where an element has moved to.
    pub fn hear_move(&mut self, key: u32, to: Placing) {
        let last = self.watched.get_mut(&key).and_then(|it| it.state.last.as_mut());
        if let Some(last) = last.filter(|last| last.node == to.node).map(Rc::make_mut) {
            (last.fixed, last.clip) = (to.fixed, to.clip);
            (last.element.frame, last.element.grip) = (to.frame, to.grip);
        }
    }

    /// Takes in whether an element that is missing is expected back.
    pub fn hear_waiting(&mut self, key: u32, is_waiting: bool) {
        if let Some(watched) = self.watched.get_mut(&key) {
            watched.state.is_waiting = is_waiting;
        }
    }

    /// Takes in where the window is. Returns whether markers may have other room than before, which
    /// scrolling down alone does not give them.
    pub fn hear_viewport(&mut self, now: Viewport) -> bool {
        self.viewport.replace(now).is_none_or(|then| Viewport { y: now.y, ..then } != now)
    }

    pub(crate) fn viewport(&self) -> Option<Viewport> {
        self.viewport
    }

    /// Takes in which page is under the board.
    pub fn hear_page(&mut self, page: WebPage) {
        self.page = Some(page.into());
    }

    /// The page that it last heard of.
    pub fn page(&self) -> Option<&Rc<WebPage>> {
        self.page.as_ref()
    }

    /// Keeps track of the words that these objects are on, and no others.
    pub fn watch_passages<'a>(&mut self, objects: impl Iterator<Item = &'a Object>) {
        self.passages.watch(objects);
    }

    /// Finds marked words in their elements' texts. Returns what to measure, if that has changed.
    pub fn locate_passages(&mut self) -> Option<Vec<PassageWatch>> {
        self.passages.locate(|fingerprint| {
            let state = &self.watched.get(self.keys.get(fingerprint)?)?.state;
            Some(state.last.as_ref().filter(|_| !state.is_missing)?.node)
        })
    }

    /// Takes in the texts of elements, and the lines of marked words.
    pub fn hear_passages(&mut self, report: PassageReport) {
        self.passages.hear(report);
    }

    pub(crate) fn states(&self) -> ElementStates {
        let all = self.watched.values().map(|it| (it.fingerprint.clone(), it.state.clone()));
        ElementStates {
            elements: all.collect(),
            passages: self.passages.states(),
            page: self.page.clone(),
        }
    }
}

impl ElementStates {
    pub(crate) fn is_empty(&self) -> bool {
        self.elements.is_empty() && self.page.is_none()
    }

    fn is_elsewhere(&self, hold: &Hold) -> bool {
        self.page.as_ref().zip(hold.page.as_ref()).is_some_and(|(page, stamp)| !page.is(stamp))
    }

    pub(crate) fn node_of(&self, object: &Object) -> Option<u32> {
        let hold = object.hold().filter(|hold| !self.is_elsewhere(hold))?;
        let state = self.elements.get(&hold.fingerprint).filter(|it| !it.is_missing)?;
        Some(state.last.as_ref()?.node)
    }

    /// An object as its element has it now, or had it last, if that is not how it is.
    pub(crate) fn follow(&self, object: &Object, fonts: &dyn Measure) -> Option<Object> {
        let hold = object.hold()?;
        if self.is_elsewhere(hold) {
            // Its own page opens another project, so hiding it here would leave it on no page.
            if hold.page.as_ref().is_some_and(|page| page.taken) {
                return None;
            }
            let mut away = object.clone();
            let hold = away.anchor.as_mut()?.hold.as_mut()?;
            (hold.presence, hold.is_elsewhere) = (Presence::Lost, true);
            return Some(away);
        }
        let ElementState { last, is_missing, is_waiting } = self.elements.get(&hold.fingerprint)?;
        let mut followed = object.clone();
        let words = self.passages.state_of(hold);
        if let Some(last) = last {
            last.carry(&mut followed, hold, words, fonts);
        }
        if *is_missing || words.is_some_and(|words| words.is_missing) {
            let hold = followed.anchor.as_mut()?.hold.as_mut()?;
            (hold.presence, hold.is_waiting) = (Presence::Lost, *is_missing && *is_waiting);
        }
        // A mark stays behind if its element is beyond the limit of coordinates.
        let mut faults = Faults::default();
        followed.check(&mut faults);
        (followed != *object && faults.into_vec().is_empty()).then_some(followed)
    }
}

impl Watched {
    fn change(&self) -> Option<Fingerprint> {
        self.latest.clone().filter(|latest| *latest != self.fingerprint)
    }

    /// A certain match with what was marked comes first, since it corrects an earlier guess.
    fn recognise<'a>(&self, candidates: &'a [Candidate]) -> Option<&'a Candidate> {
        let node = self.state.last.as_ref().map(|last| last.node);
        let is_followed = node.is_some() && !self.state.is_missing;
        let find = |was: &Fingerprint| best_match(was, node, candidates);
        let found = match (find(&self.fingerprint), &self.latest) {
            (found @ Some(Match { certainty: Certainty::Certain, .. }), _) | (found, None) => found,
            // The page gathers what the rules without signals need only while the element is lost.
            (_, Some(latest)) if self.fingerprint.signals.is_none() && is_followed => find(latest),
            (guess, Some(latest)) => find(latest).or(guess),
        };
        found.map(|it| it.candidate)
    }
}

impl Candidate {
    fn carry(
        &self,
        object: &mut Object,
        hold: &Hold,
        words: Option<&PassageState>,
        fonts: &dyn Measure,
    ) {
        let moved = if hold.passage.is_some() {
            let Some(lines) = words.and_then(|words| words.last.as_ref()) else { return };
            passage::carry(object, hold, lines, self.element.frame)
        } else {
            let now = Hold { grip: self.element.grip, ..hold.clone() };
            let by = now.spot() - hold.spot();
            if by != Vec2::ZERO {
                object.translate(by);
            }
            Some(now)
        };
        let is_pinned = object.geometry.as_marker().is_some_and(|it| it.side.is_some());
        let is_on_all =
            is_pinned && hold.passage.is_none() && self.element.frame.height <= TALLEST_LINE;
        let spot = match self.clip {
            // A tip on the edge stands for the whole element, so any part of that will do.
            Some(clip) if is_on_all => clip.rect().center(),
            _ => Target::of(object, fonts).spot,
        };
        let now = match moved {
            Some(now) => Hold { presence: self.presence(spot), ..now },
            None => Hold { presence: Presence::Clipped, ..hold.clone() },
        };
        let quote = object.anchor.take().and_then(|anchor| anchor.quote);
        object.anchor = Some(Anchor { quote, hold: Some(now), ..self.element.summary() }.into());
    }

    /// A mark shows for as long as the nearest point of its element does.
    fn presence(&self, spot: Point) -> Presence {
        let frame = self.element.frame.rect();
        let nearest = (spot.x.max(frame.x0).min(frame.x1), spot.y.max(frame.y0).min(frame.y1));
        match self.clip {
            Some(clip) if !clip.rect().inflate(0.5, 0.5).contains(nearest) => Presence::Clipped,
            _ if self.fixed => Presence::Fixed,
            _ => Presence::InFlow,
        }
    }
}
