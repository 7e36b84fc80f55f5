//! Participants, and what happens between them in order.

use serde::{Deserialize, Serialize};

use crate::{Label, Symbol, Tips};

#[derive(Clone, Debug, Default)]
pub(crate) struct Sequence {
    pub(crate) participants: Vec<Participant>,
    pub(crate) teams: Vec<Label>,
    pub(crate) events: Vec<Event>,
}

#[derive(Clone, Debug)]
pub(crate) struct Participant {
    pub(crate) key: String,
    pub(crate) label: Label,
    pub(crate) symbol: Symbol,
    /// The box that it shares with its neighbours.
    pub(crate) team: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) enum Event {
    Message(Message),
    Note(Side, [usize; 2], Label),
    Activate(usize),
    Deactivate(usize),
    /// The participant's lifeline ends here.
    Destroy(usize),
    /// Starts a loop, a branch or a tinted stretch.
    Open(Label),
    /// Starts the next branch.
    Divide(Label),
    Close,
}

#[derive(Clone, Debug)]
pub(crate) struct Message {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) label: Label,
    pub(crate) tips: Tips,
    /// Its receiver first appears with it.
    pub(crate) creates: bool,
    /// Its receiver is active from here on.
    pub(crate) activates: bool,
}

/// Where a note stands to its participants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Side {
    Left,
    Over,
    Right,
}
