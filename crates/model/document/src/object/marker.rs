//! The person's numbered notes, with their replies and what the page showed.

use std::sync::Arc;

use kurbo::{Point, Rect, Vec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Area, Room, is_default};
use crate::{AssetId, Faults, Id, limits};

/// A numbered disc with a note beside it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Marker {
    /// The centre's x.
    pub x: f64,
    /// The centre's y.
    pub y: f64,
    /// The number on the disc.
    pub number: u32,
    /// The person's words.
    #[serde(default)]
    pub note: String,
    /// Which way the disc lies from its tip. Without a tip it points at its own centre.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    /// Where its card may go on the web page at this moment. A stored marker has none.
    #[serde(skip)]
    pub room: Option<Arc<Room>>,
    /// The other notes and the dialogs that its card keeps off at this moment. A stored marker has none.
    #[serde(skip)]
    pub obstacles: Option<Arc<[Rect]>>,
    /// What was said after the note, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub thread: Vec<Reply>,
    /// Whether it has been dealt with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resolved: bool,
    /// The marks that were resolved with it, such as a circle. They do not show until it is reopened.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drawing: Vec<Id>,
    /// What the page showed when the marker was tied to its element.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Arc<Evidence>>,
}

impl Marker {
    /// The disc's radius, in pixels.
    pub const RADIUS: f64 = 13.0;

    /// The point that it means.
    pub fn tip(&self) -> Point {
        Point::new(self.x, self.y) - self.side.map_or(Vec2::ZERO, Side::offset)
    }

    /// Leaves what a copy has: the note, with no replies and nothing of the page.
    pub fn clear_for_copy(&mut self) {
        (self.thread, self.evidence) = Default::default();
        self.reopen();
    }

    /// Resolves it with its [`drawing`](Marker::drawing), unless it is resolved already.
    pub fn resolve(&mut self, drawing: Vec<Id>) {
        if !self.resolved {
            (self.resolved, self.drawing) = (true, drawing);
        }
    }

    /// Reopens it, and so brings its drawing back.
    pub fn reopen(&mut self) {
        (self.resolved, self.drawing) = Default::default();
    }

    /// The picture of its element, if one was taken.
    pub fn picture(&self) -> Option<&AssetId> {
        Some(&self.evidence.as_ref()?.picture.as_ref()?.asset)
    }

    pub(super) fn check(&self, faults: &mut Faults) {
        faults.point(Point::new(self.x, self.y));
        for (index, reply) in self.thread.iter().enumerate() {
            faults.within(format_args!("/thread/{index}"), |faults| {
                let client = reply.client.as_deref().unwrap_or_default();
                faults.text("/client", client, limits::NAME_LENGTH);
                faults.text("/text", &reply.text, limits::TEXT_LENGTH);
            });
        }
    }

    /// About how many bytes it takes beside its note.
    pub(crate) fn weight(&self) -> usize {
        let replies = self.thread.iter().map(|reply| size_of::<Reply>() + reply.text.len());
        let evidence = self
            .evidence
            .iter()
            .map(|it| size_of::<Evidence>() + it.url.len() + it.context.len() + it.html.len());
        replies.chain(evidence).sum::<usize>() + self.drawing.len() * size_of::<Id>()
    }
}

/// The way from a marker's tip to its disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Side {
    Top,
    TopRight,
    Right,
    BottomRight,
    Bottom,
    BottomLeft,
    Left,
    TopLeft,
}

impl Side {
    /// From the tip to the disc's centre.
    pub fn offset(self) -> Vec2 {
        Vec2::from(match self {
            Self::Top => (0.0, -20.0),
            Self::TopRight => (14.0, -14.0),
            Self::Right => (20.0, 0.0),
            Self::BottomRight => (14.0, 14.0),
            Self::Bottom => (0.0, 20.0),
            Self::BottomLeft => (-14.0, 14.0),
            Self::Left => (-20.0, 0.0),
            Self::TopLeft => (-14.0, -14.0),
        })
    }
}

/// One message under a note.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reply {
    /// The name that its writer claims. The person's own has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client: Option<String>,
    /// Plain text.
    pub text: String,
}

impl Reply {
    /// Adds a client's reply, unless that is there since the person last wrote. So one that is sent
    /// or delivered again is not doubled.
    pub fn add_to(self, thread: &mut Vec<Self>) {
        if !thread.iter().rev().take_while(|it| it.client.is_some()).any(|it| *it == self) {
            thread.push(self);
        }
    }
}

/// What a page showed of a marked element. All of it is the page's own, untrusted data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    /// The page's address.
    pub url: String,
    /// The page's title.
    pub title: String,
    /// The part of the document that was in the window.
    pub viewport: Area,
    /// The first words of the row or section around the element.
    pub context: String,
    /// A short excerpt of the element's markup, with no field's value.
    pub html: String,
    /// Where a development build said that the element comes from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<SourceLocation>,
    /// The element with some margin, without any marks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<ElementPicture>,
}

/// The place in an app's code that rendered an element.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct SourceLocation {
    /// The app's components around it, outermost first.
    pub components: Vec<String>,
    /// The source file.
    pub file: String,
    /// Counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

impl SourceLocation {
    /// The file, with the line after a colon if that is known.
    pub fn place(&self) -> String {
        self.line.map_or_else(|| self.file.clone(), |line| format!("{}:{line}", self.file))
    }
}

/// A part of a web page, with its secret fields painted over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ElementPicture {
    /// One of the project's pictures.
    pub asset: AssetId,
    /// What it covers of the document.
    pub bounds: Area,
    /// Where the element was in the document.
    pub element: Area,
}
