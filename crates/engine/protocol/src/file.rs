//! The link between a board and the file that it is saved to, through the background and the host.
//!
//! The browser never names a path. `inkgate open` gives the file a random project id, and only the
//! host knows which path that stands for. A body is the text of an `.inkgate` file, whatever the
//! file's own format is.

use inkgate_access::ProjectId;
use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, format_smolstr};

const PREFIX: &str = "file-";

/// The most bytes in a body.
pub const MAX_BODY_BYTES: usize = crate::MAX_BYTES_WITH_A_FILE;

/// The id of a file's project, made from `random`.
pub fn project_id(random: u128) -> ProjectId {
    ProjectId(format_smolstr!("{PREFIX}{random:032x}"))
}

/// Whether a project is saved to a file.
pub fn is_file(project: &ProjectId) -> bool {
    let digits = project.0.strip_prefix(PREFIX);
    digits.is_some_and(|it| it.len() == 32 && it.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

/// From the background to the host, about one file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ToFile {
    /// A board has loaded or connected again. Claim the file, and tell what it holds.
    Open,
    /// The board says this.
    Write(Write),
    /// No board has the file any longer.
    Close,
}

/// A board wants the body in its file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Write {
    /// Random.
    pub id: SmolStr,
    /// What it may take the place of.
    pub target: Target,
}

/// Where a [`Write`] goes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Target {
    /// Over the content that the [`FromFile::Read`] with this id told of, and the board's own writes
    /// since. If the host has told of anything else by now, it drops the write.
    Over(SmolStr),
    /// To the file's path, where there is no file. The host answers with a [`FromFile::Read`].
    Missing,
    /// Likewise to a new `.inkgate` file beside it, which is the board's file from then on.
    NewProjectFile,
}

/// From the host to a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FromFile {
    /// The body is what the file holds now.
    Read {
        /// Random.
        id: SmolStr,
        /// For the person.
        path: String,
        /// False if the first edit will make the file.
        exists: bool,
        /// The last [`Write`] that was made, which its board may not have heard of.
        last_write: Option<SmolStr>,
    },
    /// This [`Write`] is on the disk.
    Written(SmolStr),
    /// The last write failed for this reason. The host keeps trying, until another comes.
    NotWritten(String),
    /// The file that the person asked for could not be made, for this reason.
    NotCreated(String),
    /// Nothing is written until the next [`FromFile::Read`].
    Unavailable {
        /// For the person.
        path: Option<String>,
        /// Why.
        problem: Problem,
    },
}

/// Why a board cannot be saved to its file. A reason fits after a colon.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Problem {
    /// The host is not running.
    NoHost,
    /// The host does not know the project's id.
    Unknown,
    /// A board in another browser has the file.
    OtherBrowser,
    /// The file has been deleted or moved.
    Missing,
    /// The file cannot be read as a board.
    Unreadable(String),
    /// Writing it fails.
    Unwritable(String),
    /// Its format cannot hold the board.
    CannotHold(String),
}
