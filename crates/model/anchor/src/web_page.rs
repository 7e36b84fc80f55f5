//! Whether the page under a board is the one that a mark was made on.
//!
//! One board lies over all the fragments of an address, and stays over other addresses while an AI
//! has access to it. Where the addresses cannot tell, the text around the mark decides.

use inkgate_document::{Anchor, Area, Fingerprint, Hold, PageStamp, Presence, Reflow};
use kurbo::Point;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use crate::address::{Address, Meaning, item_query, parameters, sorted_query, without_secrets};
use crate::text::{hash, is_relative_time, without_numbers};

const STORED_HEADINGS: usize = 4;
/// Of the texts near a mark.
const STORED_TEXTS: usize = 16;
/// Of those at the top of the page, for a whole project.
const PROJECT_TEXTS: usize = 48;

/// The page, as its script describes it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PageSummary {
    /// The scheme, host and port.
    pub origin: String,
    /// The path, query and fragment.
    pub route: String,
    /// Whether the fragment names a part of the page.
    pub has_anchor: bool,
    /// The document's title.
    pub title: String,
    /// Its first stretches of text, apart from lists, controls and navigation.
    pub texts: Vec<PageText>,
}

/// A stretch of a page's text.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PageText {
    /// The way down to its element.
    pub slot: String,
    /// Its first words.
    pub words: String,
    /// Whether it is a heading of the first or second level.
    pub is_heading: bool,
    /// Its middle, in the document.
    pub at: (f64, f64),
}

/// The page under the board now.
#[derive(Debug)]
pub struct WebPage {
    /// Its address, [without secrets](without_secrets).
    pub url: String,
    /// Its title.
    pub title: String,
    /// With all its headings, and no texts.
    stamp: PageStamp,
    has_no_route: bool,
    /// By slot, the words and where they are.
    texts: FxHashMap<u32, (u32, Point)>,
    words: FxHashSet<u32>,
}

impl From<PageSummary> for WebPage {
    fn from(PageSummary { origin, route, has_anchor, title, texts }: PageSummary) -> Self {
        let headings = texts.iter().filter(|it| it.is_heading);
        let headings = headings.map(|it| [hash(&it.words), hash(&without_numbers(&it.words))]);
        let stamp = PageStamp { headings: headings.collect(), ..stamp_of(&route, has_anchor) };
        let lasting = texts.iter().filter(|it| !is_relative_time(&it.words));
        let texts: FxHashMap<_, _> =
            lasting.map(|it| (hash(&it.slot), (hash(&it.words), it.at.into()))).collect();
        let words = texts.values().map(|(words, _)| *words).collect();
        let has_no_route = stamp.route == stamp_of(&route, true).route;
        Self { url: without_secrets(&(origin + &route)), title, stamp, has_no_route, texts, words }
    }
}

impl WebPage {
    /// Notes in the anchor of a mark at `spot` that it was made on this page, which may be
    /// [taken](PageStamp::taken).
    pub fn stamp(&self, anchor: &mut Anchor, spot: Point, taken: bool) {
        if let Some(hold) = &mut anchor.hold {
            hold.page = Some(PageStamp { taken, ..self.stamp_near(spot, STORED_TEXTS) }.into());
        }
    }

    /// What a project that is drawn on this page is found by under another address.
    pub fn project_stamp(&self) -> PageStamp {
        self.stamp_near(Point::ZERO, PROJECT_TEXTS)
    }

    fn stamp_near(&self, spot: Point, most_texts: usize) -> PageStamp {
        let mut texts: Vec<_> = self.texts.iter().collect();
        texts.sort_unstable_by_key(|(slot, (_, at))| (at.distance(spot) as u64, **slot));
        let texts = texts.iter().take(most_texts).map(|(slot, (words, _))| [**slot, *words]);
        let mut stamp = PageStamp { texts: texts.collect(), ..self.stamp.clone() };
        stamp.headings.truncate(STORED_HEADINGS);
        stamp
    }

    /// The anchor, yet to be stamped, of a mark on the bare background.
    pub fn background() -> Anchor {
        let hold = Hold {
            passage: None,
            reflow: Reflow::default(),
            fingerprint: Fingerprint::default(),
            position: String::new(),
            page: None,
            grip: Area::default(),
            at: (0.0, 0.0),
            drift: (0.0, 0.0),
            presence: Presence::InFlow,
            is_waiting: false,
            is_elsewhere: false,
        };
        Anchor { hold: Some(hold), ..Anchor::default() }
    }

    /// Whether its fragment, if it has one, only leads to a part of it.
    pub fn has_no_route(&self) -> bool {
        self.has_no_route
    }

    /// Whether `was` was taken at an address that has the same board as its own.
    pub fn has_address_of(&self, was: &PageStamp) -> bool {
        self.stamp.has_board_of(was)
    }

    /// As [`WebPage::is`], but most of the text has to show that, where it only must not differ.
    pub fn looks_like(&self, was: &PageStamp) -> bool {
        let left = was.texts.iter().filter(|[_, words]| self.words.contains(words)).count();
        2 * left > was.texts.len() && self.is(was)
    }

    /// Whether it is the page that `was` was taken of.
    pub fn is(&self, was: &PageStamp) -> bool {
        let now = &self.stamp;
        let has_other_value = |[name, _]: &[u32; 2]| {
            let values = |it: &PageStamp| {
                Vec::from_iter(it.parameters.iter().copied().filter(|[other, _]| other == name))
            };
            !values(now).is_empty() && values(now) != values(was)
        };
        if was.item != now.item
            || (was.parameters != now.parameters && was.parameters.iter().any(has_other_value))
        {
            false
        } else if was.route != now.route {
            !self.has_other_heading(was, |[whole, _]| whole)
                && !self.has_other_text(was)
                && self.has_a_text_left(was)
        } else if (was.filters, &was.parameters) != (now.filters, &now.parameters) {
            // A filter changes what a page counts, and much of what it says.
            !self.has_other_heading(was, |[_, numberless]| numberless) && self.has_a_text_left(was)
        } else {
            true
        }
    }

    /// Whether one heading has gone and another has come.
    fn has_other_heading(&self, was: &PageStamp, words: fn([u32; 2]) -> u32) -> bool {
        let lacks = |these: &[[u32; 2]], those: &[[u32; 2]]| {
            those.iter().any(|that| these.iter().all(|this| words(*this) != words(*that)))
        };
        lacks(&self.stamp.headings, &was.headings) && lacks(&was.headings, &self.stamp.headings)
    }

    /// Whether some words have given way to new ones. A section that opens or closes only adds,
    /// removes and shifts words.
    fn has_other_text(&self, was: &PageStamp) -> bool {
        let is_new = |words: u32| was.texts.iter().all(|[_, old]| *old != words);
        was.texts.iter().any(|[slot, words]| {
            !self.words.contains(words) && self.texts.get(slot).is_some_and(|(now, _)| is_new(*now))
        })
    }

    fn has_a_text_left(&self, was: &PageStamp) -> bool {
        let is_left =
            |[slot, words]: &[u32; 2]| self.words.contains(words) || self.texts.contains_key(slot);
        was.texts.is_empty() || was.texts.iter().any(is_left)
    }
}

/// The [`PageStamp::path`] of the pages at an address, which is given without its origin.
pub fn path_hash(address: &str) -> u32 {
    hash(Address::of(address).path)
}

/// What an address alone says of its page.
fn stamp_of(address: &str, has_anchor: bool) -> PageStamp {
    let Address { path, query, route, route_query } = Address::of(address);
    let name = route.trim_start_matches('!').trim_matches('/');
    let is_route = !has_anchor && route.trim_start_matches('!').starts_with('/');
    let fragment = match has_anchor {
        true => String::new(),
        false => {
            let telling = sorted_query(route_query, &[Meaning::Item, Meaning::Unknown]);
            format!("{name}{telling}")
        }
    };
    let filters =
        [query, route_query].map(|it| sorted_query(it, &[Meaning::Filter, Meaning::Secret]));
    let unknown = parameters(query).filter(|it| it.meaning() == Meaning::Unknown);
    let mut parameters: Vec<_> = unknown.map(|it| [hash(it.name), hash(it.value)]).collect();
    parameters.sort_unstable();
    PageStamp {
        item: hash(&item_query(address)),
        route: hash(&format!("{path}#{fragment}")),
        path: path_hash(address),
        board: hash(&format!("{path}#{}", if is_route { name } else { "" })),
        filters: hash(&filters.concat()) as u16,
        parameters,
        ..PageStamp::default()
    }
}
