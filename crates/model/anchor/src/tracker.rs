//! Knowing an element again, and taking its marks along.

use std::rc::Rc;

use inkgate_document::{Anchor, Area, Faults, Fingerprint, Hold, Measure, Object, Presence};
use kurbo::{Point, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use crate::{Element, Target, Watch};

/// An element that may be the one that a mark was tied to.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Candidate {
    /// The same for as long as the page keeps this very node.
    pub node: u32,
    /// Whether the mark's selector matches it.
    pub selected: bool,
    /// Whether it can stay in the window while the document scrolls.
    pub fixed: bool,
    /// The part of the document that the panels around it let show.
    pub clip: Option<Area>,
    /// What and where it is.
    pub element: Element,
}

/// What the page last said of each element that a mark is tied to.
#[derive(Debug, Default)]
pub struct Tracker {
    keys: FxHashMap<Fingerprint, u32>,
    watched: FxHashMap<u32, Watched>,
    last_key: u32,
}

#[derive(Debug)]
struct Watched {
    fingerprint: Fingerprint,
    state: ElementState,
}

/// What is known of one element. Until the page has answered, that is nothing.
#[derive(Clone, Debug, Default)]
struct ElementState {
    /// The element when it was last found.
    last: Option<Rc<Candidate>>,
    is_missing: bool,
}

/// What a [`Tracker`] knew of its elements at one moment.
#[derive(Debug, Default)]
pub(crate) struct ElementStates(FxHashMap<Fingerprint, ElementState>);

impl Tracker {
    /// Keeps track of these objects' elements and no others. Returns the list, if it has changed.
    pub fn watch<'a>(&mut self, objects: impl Iterator<Item = &'a Object>) -> Option<Vec<Watch>> {
        let wanted: FxHashSet<_> =
            objects.filter_map(Object::hold).map(|hold| &hold.fingerprint).collect();
        if wanted.len() == self.keys.len() && wanted.iter().all(|it| self.keys.contains_key(it)) {
            return None;
        }
        self.keys.retain(|fingerprint, _| wanted.contains(fingerprint));
        self.watched.retain(|_, watched| wanted.contains(&watched.fingerprint));
        for fingerprint in wanted {
            if !self.keys.contains_key(fingerprint) {
                self.last_key += 1;
                self.keys.insert(fingerprint.clone(), self.last_key);
                let (fingerprint, state) = (fingerprint.clone(), ElementState::default());
                self.watched.insert(self.last_key, Watched { fingerprint, state });
            }
        }
        let watches = self.keys.iter().map(|(it, &key)| Watch { key, fingerprint: it.clone() });
        Some(watches.collect())
    }

    /// Takes in what the page has that may be one of the elements.
    pub fn hear(&mut self, key: u32, candidates: &[Candidate]) {
        let Some(watched) = self.watched.get_mut(&key) else { return };
        let found = watched.recognise(candidates);
        watched.state.is_missing = found.is_none();
        if let Some(found) = found {
            watched.state.last = Some(found.clone().into());
        }
    }

    pub(crate) fn states(&self) -> ElementStates {
        let all = self.watched.values().map(|it| (it.fingerprint.clone(), it.state.clone()));
        ElementStates(all.collect())
    }
}

impl ElementStates {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// An object as its element has it now, or had it last, if that is not how it is.
    pub(crate) fn follow(&self, object: &Object, fonts: &dyn Measure) -> Option<Object> {
        let hold = object.hold()?;
        let ElementState { last, is_missing } = self.0.get(&hold.fingerprint)?;
        let mut followed = object.clone();
        if let Some(last) = last {
            last.carry(&mut followed, hold, fonts);
        }
        if *is_missing {
            followed.anchor.as_mut()?.hold.as_mut()?.presence = Presence::Lost;
        }
        // A mark stays behind if its element is beyond the limit of coordinates.
        let mut faults = Faults::default();
        followed.check(&mut faults);
        (followed != *object && faults.into_vec().is_empty()).then_some(followed)
    }
}

impl Watched {
    /// In doubt it is none of them: a mark on the wrong element would mislead without a sign.
    fn recognise<'a>(&self, candidates: &'a [Candidate]) -> Option<&'a Candidate> {
        let was = &self.fingerprint;
        // Lists hand one node from row to row, so not even the same node may be in another row.
        let possible = candidates.iter().filter(|it| {
            let now = &it.element.fingerprint;
            (&now.tag, &now.row) == (&was.tag, &was.row)
        });
        let node = self.state.last.as_ref().map(|last| last.node);
        let kept = possible.clone().find(|it| Some(it.node) == node);
        kept.or_else(|| {
            let mut fitting = possible.filter(|it| {
                let now = &it.element.fingerprint;
                let looks_the_same = (&now.text, now.twins) == (&was.text, was.twins);
                (was.named && it.selected) || (looks_the_same && (was.twins == 0 || it.selected))
            });
            fitting.next().filter(|_| fitting.next().is_none())
        })
    }
}

impl Candidate {
    fn carry(&self, object: &mut Object, hold: &Hold, fonts: &dyn Measure) {
        let mut now = Hold { grip: self.element.grip, ..hold.clone() };
        let by = now.spot() - hold.spot();
        if by != Vec2::ZERO {
            object.translate(by);
        }
        now.presence = self.presence(Target::of(object, fonts).spot);
        object.anchor = Some(Anchor { hold: Some(now), ..self.element.summary() }.into());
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
