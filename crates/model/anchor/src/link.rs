//! The messages between a board's frame and the script that holds it over the page.
//!
//! They go over a port that the page's own scripts cannot reach. Even so, none carries a note or
//! any artwork.

use inkgate_document::{Area, Asset, Fingerprint};
use serde::{Deserialize, Serialize};

use crate::{Candidate, Element, PageSummary, PassageReport, PassageWatch, Placing};

/// From the board to the script.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum ToSurface {
    /// Report on exactly these elements from now on.
    Watch {
        /// All of them.
        watches: Vec<Watch>,
    },
    /// Answers the `matches` of a [`FromSurface::Moved`].
    Follow {
        /// By [`Watch::key`], the [`Candidate::node`] that is the element, if one is.
        choices: Vec<(u32, Option<u32>)>,
    },
    /// Report on the text of exactly these elements from now on.
    WatchPassages {
        /// All of them.
        watches: Vec<PassageWatch>,
    },
    /// Scroll as a wheel would.
    Scroll {
        /// Where the pointer is in the window, or `None` for the page as a whole.
        at: Option<(f64, f64)>,
        /// How far.
        by: (f64, f64),
    },
    /// Scroll the page and its panels until an element shows.
    Reveal {
        /// Its [`Candidate::node`].
        node: u32,
        /// How far below its top edge the mark is, in case it is taller than the window.
        depth: f64,
    },
    /// Which parts of the window take the pointer for the board.
    Cover {
        /// `None` for all of it, and the keys too.
        controls: Option<Vec<Area>>,
    },
    /// Answer with [`FromSurface::Controls`].
    FindControls {
        /// Pairs the two.
        id: u32,
        /// A part of the window.
        area: Area,
    },
    /// Answer with [`FromSurface::Report`].
    Ask {
        /// Pairs the two.
        id: u32,
        /// The question.
        question: PageQuestion,
    },
    /// Show the board again, after [`PageQuestion::Capture`].
    Reappear,
    /// Answer with [`FromSurface::Recorded`].
    Record {
        /// Pairs the two.
        id: u32,
        /// A step in recording a marker's evidence, as JSON.
        step: String,
    },
}

/// An element to keep track of.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Watch {
    /// Names it in reports.
    pub key: u32,
    /// What to look for.
    pub fingerprint: Fingerprint,
    /// What it was when it was last found, if that is not the same.
    pub latest: Option<Fingerprint>,
}

/// What can be asked about the page.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum PageQuestion {
    /// One group: the element that shows at a point of the document, then its ancestors.
    Under {
        /// The point.
        at: (f64, f64),
        /// Leave out selectors and surroundings, which take a search of the page.
        brief: bool,
    },
    /// For each selector, a group of the first two visible elements that it matches.
    Matching {
        /// The selectors.
        selectors: Vec<String>,
    },
    /// One group: the block of text in a part of the document, with a run for each word there.
    Words {
        /// The part.
        area: Area,
    },
    /// One group: the block that has the selected words, if they are in the window, with their run.
    /// They are then no longer selected.
    Selection,
    /// Only where the window is.
    View,
    /// A picture of the window without the board. The script only hides the board for it.
    Capture,
}

/// The answer to a [`PageQuestion`].
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PageReport {
    /// The part of the document that is in the window.
    pub view: Area,
    /// The elements that were asked for.
    pub groups: Vec<Vec<Element>>,
    /// The picture that was asked for.
    #[serde(skip)]
    pub picture: Option<Asset>,
}

/// From the script to the board.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum FromSurface {
    /// What changed in one of the page's frames.
    Moved {
        /// Where the page is scrolled to.
        viewport: Viewport,
        /// By [`Watch::key`], where an element has gone that is otherwise as it was.
        moves: Vec<(u32, Placing)>,
        /// By [`Watch::key`], each element that may be the one.
        matches: Vec<(u32, Vec<Candidate>)>,
    },
    /// Answers [`ToSurface::Record`].
    Recorded {
        /// Which step.
        id: u32,
        /// As JSON.
        answer: String,
    },
    /// Follows a [`ToSurface::Follow`] that chose no element.
    Missing {
        /// By [`Watch::key`], whether the element is only hidden, or its dialog or menu is closed.
        waiting: Vec<(u32, bool)>,
    },
    /// Which page this is. Sent on each change, and before a mark is tied.
    Page(PageSummary),
    /// What has changed in the text that marks are on.
    Passages(PassageReport),
    /// A key that was meant for the board, while the page still had the focus.
    Key(KeyPress),
    /// Which site the page is on. It is said once.
    Site(Site),
    /// The page's controls may be in other places now.
    Rearranged,
    /// Answers [`ToSurface::FindControls`].
    Controls {
        /// Which question.
        id: u32,
        /// In the window, each of the page's controls that reaches into that part.
        boxes: Vec<Area>,
    },
    /// Answers [`ToSurface::Ask`].
    Report {
        /// Which question.
        id: u32,
        /// `None` if its selector is not valid, or the tab went out of sight before a capture.
        report: Option<PageReport>,
    },
}

/// The site that a board lies on.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "typescript", ts(rename = "PageSite"))]
#[serde(rename_all = "camelCase")]
pub struct Site {
    /// Its origin.
    pub origin: String,
    /// Whether it is in a private window, of which nothing may be stored.
    pub is_private: bool,
}

/// Where the window is in the document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "typescript", ts(rename = "PageViewport"))]
pub struct Viewport {
    /// Its left edge.
    pub x: f64,
    /// Its top edge.
    pub y: f64,
    /// The document's left edge, which is below 0 in a wide right-to-left page.
    pub left: f64,
    /// Its width and height, without scroll bars.
    pub window: (f64, f64),
    /// The document's width and height.
    pub document: (f64, f64),
}

/// The fields of a `KeyboardEvent`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct KeyPress {
    key: String,
    code: String,
    shift_key: bool,
    alt_key: bool,
    ctrl_key: bool,
    meta_key: bool,
}
