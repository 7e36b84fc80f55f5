//! What the person should know about their work.

use inkgate_access::ProjectId;
use inkgate_protocol::CallId;
use inkgate_protocol::board::Storage;

use crate::FileStatus;

/// The state of a session, for its controls to show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// How many projects this session has loaded.
    pub loads: u64,
    /// Where the open project is kept.
    pub storage: Option<Storage>,
    /// The file that it is also saved to.
    pub file: Option<FileStatus>,
    /// Whether the stored journal is behind the board.
    pub unsaved: bool,
    /// Whether a client's call is at work on something long.
    pub is_working: bool,
    /// Why the person's work could not be stored.
    pub save_error: Option<String>,
    /// Why the project that was to be shown did not open.
    pub load_error: Option<String>,
    /// What happened to the project that is shown, in whole sentences.
    pub notice: Option<String>,
    /// Whether leaving the project would lose work, and waits for the person to say so.
    pub must_confirm_leaving: bool,
    /// Names the proposal that waits for the person.
    pub proposal: Option<CallId>,
    /// The project of the page's new route.
    pub offer: Option<ProjectId>,
}

/// The part of a [`Status`] that the last load started and that nothing else tells.
#[derive(Clone, Debug, Default)]
pub(crate) struct Messages {
    pub(crate) storage: Option<Storage>,
    pub(crate) load_error: Option<String>,
    pub(crate) notice: Option<String>,
    pub(crate) offer: Option<ProjectId>,
}
