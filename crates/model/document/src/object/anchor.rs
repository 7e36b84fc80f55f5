//! What ties an object to an element of a web page.

use std::sync::Arc;

use kurbo::{Point, Rect};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{PageStamp, Passage, Reflow, Signals, is_default};

/// The element that an object moves with.
///
/// It says where the element was when the object was where it is. So any copy of the object, from
/// undo or from storage, can be taken to wherever the element is by now.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Anchor {
    /// A CSS selector. ` >>> ` steps into an open shadow root or a frame. A quote needs none.
    #[serde(default)]
    pub selector: String,
    /// The words in the element that the object is on, as they were when it was tied to them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quote: Option<String>,
    /// The element's ARIA role, or else its tag.
    #[serde(default)]
    pub role: String,
    /// Its name or its first words. Never the value of a field.
    #[serde(default)]
    pub text: String,
    /// Its box in the document.
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub frame: Option<Area>,
    /// Tells a client that the element is not on the page now.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lost: bool,
    /// Tells a client that the element, or the place of the quote, has other words by now.
    #[serde(default, skip_serializing_if = "is_default")]
    pub changed: bool,
    /// Clients neither read nor set this.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub hold: Option<Hold>,
}

/// How an object finds its element again, and where it sits on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hold {
    /// What the element was when the object was tied to it.
    pub fingerprint: Fingerprint,
    /// A selector of tags and places alone, for a file without the page's words. A row has none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub position: String,
    /// The page that it was tied on. A mark of an earlier release shows wherever its element does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<Arc<PageStamp>>,
    /// The box of the element's own words, or else of the element. A paragraph grows with the
    /// window, while its words keep to one side.
    pub grip: Area,
    /// The spot of `grip` that the object moves with, in shares of its sides.
    pub at: (f64, f64),
    /// How far following had moved the object when an earlier release stored it. It is zero on
    /// an open board.
    pub drift: (f64, f64),
    /// The words that the object is on. `grip` is then a box of theirs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passage: Option<Arc<Passage>>,
    /// How those lie at this moment. A stored object has the default.
    #[serde(skip)]
    pub reflow: Reflow,
    /// What the page shows at this moment. A stored object has the default.
    #[serde(skip)]
    pub presence: Presence,
    /// Whether a lost element is only hidden, or went with a dialog or a menu that has closed.
    #[serde(skip)]
    pub is_waiting: bool,
    /// Whether it is [lost](Presence::Lost) only because another page is under the board.
    #[serde(skip)]
    pub is_elsewhere: bool,
}

impl Hold {
    /// The point that the object moves with.
    pub fn spot(&self) -> Point {
        let Area { x, y, width, height } = self.grip;
        Point::new(x + self.at.0 * width, y + self.at.1 * height)
    }
}

/// What tells an element from those that a selector may match later.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Fingerprint {
    /// The selector that matched it alone.
    pub selector: String,
    /// Its tag.
    pub tag: String,
    /// Its name or its first words.
    pub text: String,
    /// Without `signals`: the first words of the row or card that it is in.
    pub row: Option<String>,
    /// Whether its author gave it a name of its own, such as an id.
    pub named: bool,
    /// Without `signals`: how many others had the same tag, text and row.
    pub twins: u32,
    /// Whether it is in a dialog, a menu or the like, which the page shows only at times.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    pub transient: bool,
    /// What was around it. A project of format 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub signals: Option<Arc<Signals>>,
}

/// How an object's element shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    /// It scrolls with the document.
    #[default]
    InFlow,
    /// It can stay in the window while the document scrolls.
    Fixed,
    /// It is scrolled out of its panel.
    Clipped,
    /// The mark is kept off the screen: a dialog lies over its place, or its note is resolved.
    Hidden,
    /// It is not on the page.
    Lost,
}

/// A box, in the document's CSS pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Area {
    /// The left edge.
    pub x: f64,
    /// The top edge.
    pub y: f64,
    /// At least 0.
    pub width: f64,
    /// At least 0.
    pub height: f64,
}

impl Area {
    /// The same box, to reckon with.
    pub fn rect(self) -> Rect {
        Rect::from_origin_size((self.x, self.y), (self.width, self.height))
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self { x: rect.x0, y: rect.y0, width: rect.width(), height: rect.height() }
    }
}

impl super::Object {
    /// How it holds on to an element, if it does.
    pub fn hold(&self) -> Option<&Hold> {
        self.anchor.as_ref()?.hold.as_ref()
    }

    /// Its anchor, unless that only keeps it to its page: a mark on the background has no element.
    pub fn element_anchor(&self) -> Option<&Anchor> {
        self.anchor.as_deref().filter(|it| !it.selector.is_empty() || it.frame.is_some())
    }

    /// Whether it was made on another page than the one that is under the board.
    pub fn is_elsewhere(&self) -> bool {
        self.hold().is_some_and(|hold| hold.is_elsewhere)
    }

    /// What was around its element when it was tied.
    pub(crate) fn signals(&self) -> Option<&Signals> {
        self.hold()?.fingerprint.signals.as_deref()
    }

    /// Whether its element is there, with other words than when it was tied.
    pub fn has_changed_element(&self) -> bool {
        let both = self.anchor.as_ref().zip(self.hold());
        both.is_some_and(|(now, hold)| {
            let is_changed = match hold.passage {
                Some(_) => hold.reflow.is_edited,
                None => now.text != hold.fingerprint.text,
            };
            hold.presence != Presence::Lost && is_changed
        })
    }

    /// How its element shows. One with no element lies in the document.
    pub fn presence(&self) -> Presence {
        self.hold().map(|hold| hold.presence).unwrap_or_default()
    }

    /// Whether it has a place on the web page now.
    pub fn is_present(&self) -> bool {
        matches!(self.presence(), Presence::InFlow | Presence::Fixed)
    }
}
