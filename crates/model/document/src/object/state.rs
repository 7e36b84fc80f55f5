//! How a mark stands, for the list of notes, a client and an export alike.

use super::{Object, Presence};

/// How a mark stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NoteState {
    /// It is tied to no element.
    #[default]
    Untied,
    /// It is on its element.
    Attached,
    /// Its element has other words than when it was marked.
    Changed,
    /// Its element is hidden, or is in a dialog or a menu that is closed.
    Waiting,
    /// It was made on another page than the one under the board.
    Elsewhere,
    /// Its element is gone.
    Lost,
    /// It has been dealt with, whatever has become of its element.
    Resolved,
}

impl NoteState {
    /// The state of a mark that follows its page.
    pub fn of(object: &Object) -> Self {
        match object.geometry.as_marker().is_some_and(|it| it.resolved) {
            true => Self::Resolved,
            false => Self::of_element(object),
        }
    }

    /// The same, whether or not it is resolved.
    pub fn of_element(object: &Object) -> Self {
        match object.hold() {
            Some(hold) if hold.is_elsewhere => Self::Elsewhere,
            _ if object.element_anchor().is_none() => Self::Untied,
            None => Self::Untied,
            Some(hold) if hold.presence == Presence::Lost && hold.is_waiting => Self::Waiting,
            Some(hold) if hold.presence == Presence::Lost => Self::Lost,
            Some(_) if object.has_changed_element() => Self::Changed,
            Some(_) => Self::Attached,
        }
    }
}
