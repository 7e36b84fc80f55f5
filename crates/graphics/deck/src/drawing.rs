//! Putting a deck on a board, in place of an earlier version if there is one.
//!
//! A slide whose Markdown is the same stays as it is. Any other is drawn again, but never over the
//! person's changes: that slide is kept, and the new version goes before it.

use std::collections::BTreeMap;

use inkgate_document::{Id, Object};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::figure::rename;
use crate::record::{Record, is_untouched, name_hash};
use crate::{Deck, Slide};

/// What is known of one page of a board.
pub struct Site<'a> {
    /// Its name.
    pub name: &'a str,
    /// The objects that may be changed, locks aside.
    pub editable: Vec<&'a Object>,
    /// Whether it has other objects, or cells.
    pub has_more: bool,
}

/// What becomes of one slide of a deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// It is new.
    Added,
    /// It takes the place of an earlier version.
    Redrawn,
    /// The board has it already.
    Unchanged,
}

/// The changes that put one slide on a board.
#[derive(Debug)]
pub struct Placement {
    /// The index of its site, unless it needs a new page.
    pub site: Option<usize>,
    /// What becomes of it.
    pub action: Action,
    /// What its page is to be called.
    pub name: String,
    /// The objects to delete.
    pub removed: Vec<Id>,
    /// The objects to create, from the back to the front.
    pub created: Vec<Object>,
}

/// The changes that put a deck on a board.
#[derive(Debug)]
pub struct Drawing {
    /// Its slides, in order.
    pub slides: Vec<Placement>,
    /// Whether it takes the place of an earlier version.
    pub is_update: bool,
    /// The sites of slides that only the earlier version has, with nothing else known to be there.
    pub dropped: Vec<usize>,
    /// The sites of such slides that someone has worked on.
    pub kept: Vec<usize>,
}

/// A slide of the earlier version.
struct Earlier<'a> {
    site: usize,
    record: Record,
    members: Vec<(&'a Object, Record)>,
    is_edited: bool,
    /// A name that someone gave it counts as one.
    has_additions: bool,
}

impl Deck {
    /// `sites` are the board's pages, in order. `salt` ends the id of each new object, so it must
    /// differ from that of every earlier drawing.
    pub fn draw(&self, sites: &[Site<'_>], salt: u64) -> Drawing {
        let mut earlier = self.earlier_version(sites);
        let (deck, is_update) =
            earlier.first().map_or((u64::from(salt as u32), false), |it| (it.record.deck, true));
        let matches = self.match_slides(&mut earlier);
        let place = |(index, (slide, earlier)): (usize, (&Slide, Option<Earlier<'_>>))| {
            let record = Record {
                deck,
                digest: slide.digest,
                name: name_hash(&slide.name),
                count: (slide.objects.len() + usize::from(slide.number.is_some())) as u64,
                layer: 0,
                is_number: false,
            };
            let stem = format!("slide{}-{:08x}", index + 1, salt as u32);
            slide.place(earlier, sites, record, &stem)
        };
        let slides = self.slides.iter().zip(matches).enumerate().map(place).collect();
        let (kept, dropped): (Vec<_>, Vec<_>) =
            earlier.into_iter().partition(|it| it.is_edited || it.has_additions);
        let [kept, dropped] = [kept, dropped].map(|all| all.iter().map(|it| it.site).collect());
        Drawing { slides, is_update, dropped, kept }
    }

    /// The slides of the deck that starts with the same title, or of which this one has most titles.
    fn earlier_version<'a>(&self, sites: &[Site<'a>]) -> Vec<Earlier<'a>> {
        let mut decks = BTreeMap::<u64, Vec<Earlier<'a>>>::new();
        for slide in sites.iter().enumerate().filter_map(|(index, site)| Earlier::on(site, index)) {
            decks.entry(slide.record.deck).or_default().push(slide);
        }
        let names = Vec::from_iter(self.slides.iter().map(|slide| name_hash(&slide.name)));
        let candidates = decks.into_values().filter_map(|slides| {
            let shared = slides.iter().filter(|it| names.contains(&it.record.name)).count();
            let starts_alike = Some(&slides[0].record.name) == names.first();
            (starts_alike || 2 * shared > slides.len())
                .then_some(((starts_alike, shared, slides[0].site), slides))
        });
        candidates
            .max_by_key(|(likeness, _)| *likeness)
            .map(|(_, slides)| slides)
            .unwrap_or_default()
    }

    /// Takes out of `earlier` the slide that each of this deck's replaces: one with the same Markdown,
    /// or else with the same title, or else the next that holds nobody's work.
    fn match_slides<'a>(&self, earlier: &mut Vec<Earlier<'a>>) -> Vec<Option<Earlier<'a>>> {
        let rules: [fn(&Slide, &Earlier<'_>) -> bool; 3] = [
            |new, old| new.digest == old.record.digest,
            |new, old| !old.is_edited && name_hash(&new.name) == old.record.name,
            |_, old| !old.is_edited && !old.has_additions,
        ];
        let mut matches = Vec::from_iter(self.slides.iter().map(|_| None));
        for rule in rules {
            for (slide, found) in self.slides.iter().zip(&mut matches).filter(|it| it.1.is_none()) {
                *found =
                    earlier.iter().position(|old| rule(slide, old)).map(|at| earlier.remove(at));
            }
        }
        matches
    }
}

impl<'a> Earlier<'a> {
    fn on(site: &Site<'a>, index: usize) -> Option<Self> {
        let members =
            site.editable.iter().filter_map(|object| Some((*object, Record::of(object)?)));
        let members = Vec::from_iter(members);
        let record = members.first()?.1;
        let is_renamed = name_hash(site.name) != record.name;
        // An object that is deleted, or hidden and so not editable, leaves a gap.
        let is_stacked_as_drawn = members.iter().map(|(_, its)| its.layer).eq(0..record.count);
        Some(Self {
            site: index,
            record,
            is_edited: !is_stacked_as_drawn
                || !members.iter().all(|(object, _)| is_untouched(object)),
            has_additions: is_renamed || site.has_more || members.len() < site.editable.len(),
            members,
        })
    }
}

impl Slide {
    fn place(
        &self,
        earlier: Option<Earlier<'_>>,
        sites: &[Site<'_>],
        record: Record,
        stem: &str,
    ) -> Placement {
        let mut objects = self.objects(record, stem);
        let Some(Earlier { site, record: old, mut members, .. }) = earlier else {
            let (name, removed) = (self.name.clone(), Vec::new());
            return Placement {
                site: None,
                action: Action::Added,
                name,
                removed,
                created: objects,
            };
        };
        let action = if old.digest == self.digest { Action::Unchanged } else { Action::Redrawn };
        if action == Action::Unchanged {
            let number = self.number.as_ref().and_then(Object::text);
            members.retain(|(object, its)| {
                its.is_number && is_untouched(object) && object.text() != number
            });
            objects
                .retain(|it| !members.is_empty() && Record::of(it).is_some_and(|it| it.is_number));
        }
        let is_renamed = name_hash(sites[site].name) != old.name;
        let name = if is_renamed { sites[site].name } else { &self.name }.to_owned();
        let removed = members.iter().map(|(object, _)| object.id.clone()).collect();
        Placement { site: Some(site), action, name, removed, created: objects }
    }

    /// Its objects with their records, and with ids that start with `stem`.
    fn objects(&self, record: Record, stem: &str) -> Vec<Object> {
        let mut ids = FxHashMap::<Id, Id>::default();
        let all = self
            .objects
            .iter()
            .map(|it| (it, false))
            .chain(self.number.iter().map(|it| (it, true)));
        let finish = |(index, (object, is_number)): (usize, (&Object, bool))| {
            let mut object = object.clone();
            if object.id.as_str().is_empty() {
                object.id = index.to_string().into();
            }
            rename(&mut object, |id| {
                let next = ids.len() + 1;
                ids.entry(id.clone()).or_insert_with(|| format!("{stem}-{next}").into()).clone()
            });
            Record { layer: index as u64, is_number, ..record }.attach(object)
        };
        all.enumerate().map(finish).collect()
    }
}
