//! Notes on their way from a board to a client, and replies on their way back.
//!
//! The background keeps a copy of each note as it was sent, so a client can read and answer it
//! while its page reloads, or after the person has gone on to another.

use std::collections::BTreeMap;
use std::sync::Arc;

use inkgate_access::ProjectId;
use inkgate_document::{Area, Id, Reply, SourceLocation};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

/// How many sent notes are kept, and so how many can be sent at once.
pub const MOST_NOTES: usize = 200;

/// The notes that one click on "Send notes" is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    /// The project of the board that sends them.
    pub project: ProjectId,
    /// Its own by their numbers, and then those of the site's other pages.
    pub notes: Vec<Note>,
    /// The ids of the hidden parts of the page that they leave out.
    pub hidden_parts: Vec<SmolStr>,
}

/// How many notes wait to be sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unsent {
    /// On the page under the board.
    pub here: usize,
    /// On the site's other pages.
    pub elsewhere: usize,
}

/// All that is shared of a marker, or of a text that the person wrote on the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    /// The project that it is in.
    pub project: ProjectId,
    /// Its id there.
    pub id: Id,
    /// A marker's number.
    pub number: Option<u32>,
    /// The person's words.
    pub words: String,
    /// Changes when the marker has to be sent again.
    pub digest: u64,
    /// What may change after it is sent.
    pub status: Status,
    /// The address at which it was made.
    pub url: Option<String>,
    /// The window's width and height then.
    pub viewport: Option<[f64; 2]>,
    /// What it points at.
    pub element: NotedElement,
    /// That element with the person's drawing, as a `data:` URL.
    pub picture: Option<Arc<str>>,
}

impl Note {
    /// Whether it was made on another page than the one that it is sent from.
    pub fn is_elsewhere(&self) -> bool {
        self.status.state.is_none() && !self.status.is_hidden
    }
}

/// A note's element, as a client reads it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NotedElement {
    /// A CSS selector.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    /// Its ARIA role, or else its tag.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<String>,
    /// Its name or its first words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The marked words, if the mark is on a stretch of text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quote: Option<String>,
    /// The first words of the row or section around it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<String>,
    /// An excerpt of its markup.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub html: Option<String>,
    /// Where it comes from in the app's code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<SourceLocation>,
}

/// What a board goes on telling of a note that was sent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    /// How its element is, unless that is hidden or another page is under the board.
    pub state: Option<ElementState>,
    /// Whether its element does not show, as in a dialog or a menu that is closed.
    pub is_hidden: bool,
    /// The replies so far.
    pub thread: Vec<Reply>,
    /// Whether it has been dealt with.
    pub resolved: bool,
}

/// How a note's element is now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ElementState {
    /// It is as it was marked.
    #[default]
    Attached,
    /// It is there with other words.
    Changed,
    /// It is not on the page.
    Lost,
}

/// What the background holds for a board's site.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SiteMail {
    /// That of each project that has any.
    pub projects: BTreeMap<ProjectId, Mail>,
    /// Whether a fence in any tab hides a part of the site, which a note of another page may show.
    pub has_hidden_parts: bool,
}

/// What the background holds for one project.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mail {
    /// The notes that were sent.
    pub sent: Vec<Sent>,
    /// The replies that the project has yet to store, oldest first.
    pub replies: Vec<PendingReply>,
}

/// A note that was sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sent {
    /// The marker's id.
    pub id: Id,
    /// [`Note::digest`] then.
    pub digest: u64,
    /// The name of the client that can read it now, if one can.
    pub reader: Option<String>,
}

/// A client's reply, on its way to the marker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PendingReply {
    /// Later replies have greater numbers.
    pub serial: u64,
    /// The marker's id.
    pub id: Id,
    /// What it says.
    pub reply: Reply,
    /// Whether it resolves the note or reopens it, if it does either.
    pub resolved: Option<bool>,
}

/// A board's answer to its [`Mail`], as far as that is stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// The [`PendingReply::serial`] up to which it has taken in the replies.
    pub last_reply: u64,
    /// Each note that was sent. One that has been deleted or hidden has no status.
    pub notes: Vec<(Id, Option<Status>)>,
}

/// A dialog or a menu that is open on the page.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageDialog {
    /// Its box in the document.
    pub area: Area,
    /// The marked nodes that it is in front of.
    pub behind: Vec<u32>,
}
