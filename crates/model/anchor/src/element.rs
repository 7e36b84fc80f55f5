//! An element, as the page's script describes it.

use inkgate_document::{Anchor, Area, Fingerprint, Hold, Presence, Reflow};
use kurbo::Point;
use serde::Deserialize;

use crate::{Context, Excerpt, RowContext};

/// A taller element is a container, which grows at its foot and leaves its contents in place.
const TALLEST_THAT_STRETCHES: f64 = 300.0;

/// An element that is on the page.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "PageElement"))]
pub struct Element {
    /// What it is now, without [signals](Fingerprint::signals).
    pub fingerprint: Fingerprint,
    /// What is around it, if a mark may be tied to it.
    pub context: Option<Box<Context>>,
    /// Its ARIA role, or else its tag.
    pub role: String,
    /// Whether it is there to be clicked or filled in.
    pub control: bool,
    /// Its box.
    #[serde(rename = "box")]
    pub frame: Area,
    /// See [`Hold::grip`].
    pub grip: Area,
    /// Its text, if words of it were asked for.
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub excerpt: Option<Box<Excerpt>>,
}

impl Element {
    /// All that a client may know of it.
    pub fn summary(&self) -> Anchor {
        Anchor {
            selector: self.fingerprint.selector.clone(),
            quote: None,
            role: self.role.clone(),
            text: self.fingerprint.text.clone(),
            frame: Some(self.frame),
            lost: false,
            changed: false,
            hold: None,
        }
    }

    /// All that it can be known again by.
    pub fn full_fingerprint(&self) -> Fingerprint {
        let signals = self.context.as_ref().map(|context| context.signals().into());
        Fingerprint { signals, ..self.fingerprint.clone() }
    }

    /// The anchor of a mark that points at `spot`.
    pub fn anchor(&self, spot: Point) -> Anchor {
        // Without its words, nothing tells a row from the one that takes its place.
        let placed = self.context.as_ref().filter(|it| !it.rows.iter().any(RowContext::is_record));
        let hold = Hold {
            fingerprint: self.full_fingerprint(),
            position: placed.map(|it| it.position.clone()).unwrap_or_default(),
            page: None,
            grip: self.grip,
            at: share_of(self.grip, spot),
            drift: (0.0, 0.0),
            passage: None,
            reflow: Reflow::default(),
            presence: Presence::InFlow,
            is_waiting: false,
            is_elsewhere: false,
        };
        Anchor { hold: Some(hold), ..self.summary() }
    }
}

/// See [`Hold::at`].
pub(crate) fn share_of(Area { x, y, width, height }: Area, spot: Point) -> (f64, f64) {
    let share = |offset: f64, side: f64| (offset / side.max(1.0)).clamp(0.0, 1.0);
    let down = if height > TALLEST_THAT_STRETCHES { 0.0 } else { share(spot.y - y, height) };
    (share(spot.x - x, width), down)
}
