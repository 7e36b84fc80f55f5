//! The questions for the page's script, and the answers that are only text.

use inkgate_anchor::without_secrets;
use inkgate_document::{Area, Evidence};
use serde::{Deserialize, Serialize};

const LONGEST_URL: usize = 2_000;
const LONGEST_TITLE: usize = 200;
const LONGEST_CONTEXT: usize = 200;
const LONGEST_HTML: usize = 1_000;

/// Each is answered with JSON, which is `null` if the page has no answer. A `node` is the number
/// that the board's tracker knows an element by.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "EvidenceStep"))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Step {
    /// An [`Address`].
    Address,
    /// An [`Excerpt`].
    Excerpt {
        /// The element.
        node: u32,
    },
    /// A list of [`Site`](crate::Site)s, from the script that was just put into the page's own world.
    Trace {
        /// The element.
        node: u32,
    },
    /// The text of a script or a source map, if that is of the page's origin.
    Fetch {
        /// Its address.
        url: String,
    },
    /// The [`HiddenParts`](crate::HiddenParts).
    Hidden,
    /// A list of the dialogs and menus that are open.
    Dialogs,
    /// Begins a picture: an [`Aim`](crate::Aim).
    Aim {
        /// The element, or `None` for the bare background.
        node: Option<u32>,
        /// Where the marker is in the document.
        spot: (f64, f64),
        /// Whether to scroll there, until [`Step::Finish`].
        scrolls: bool,
    },
    /// Hides the board over an area: the layout that the background needs to capture and mask that.
    Frame {
        /// In the document.
        area: Area,
    },
    /// Ends the picture: whether the page has stayed still since [`Step::Aim`].
    Finish,
}

/// Which page is shown, and which part of it.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "PageAddress"))]
pub struct Address {
    pub(crate) url: String,
    title: String,
    pub(crate) view: Area,
}

impl Address {
    /// Writes it into a marker's evidence.
    pub fn add_to(&self, evidence: &mut Evidence) {
        evidence.url = self.shown_url();
        evidence.title = cut(&self.title, LONGEST_TITLE);
        evidence.viewport = self.view;
    }

    /// Whether `evidence` was recorded at this address.
    pub fn is_that_of(&self, evidence: &Evidence) -> bool {
        evidence.url == self.shown_url()
    }

    fn shown_url(&self) -> String {
        cut(&without_secrets(&self.url), LONGEST_URL)
    }
}

/// What a person can see of an element and around it, with no field's value.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ElementExcerpt"))]
pub struct Excerpt {
    context: String,
    html: String,
    /// Its box in the document.
    pub(crate) element: Area,
}

impl Excerpt {
    /// Writes it into a marker's evidence.
    pub fn add_to(&self, evidence: &mut Evidence) {
        evidence.context = cut(&self.context, LONGEST_CONTEXT);
        evidence.html = cut(&self.html, LONGEST_HTML);
    }
}

fn cut(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
