//! The host's copies of the stored projects. No client's link carries these messages.
//!
//! The host answers each [`ToCopies`] in its turn, with
//! [`FromHost::Copies`](crate::client::FromHost::Copies).

use inkgate_access::{ProjectId, Time};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::board::ProjectSummary;

/// How long a deleted project stays in the bin.
pub const DAYS_IN_BIN: u64 = 30;

/// From the background to the host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ToCopies {
    /// Comes first, and may come again. The body is a JSON object with the [`Stamp`] of each stored
    /// project. Answered with a JSON array of those whose copy is missing or out of date.
    Hello {
        /// Random, and the same for as long as the extension is installed in this browser profile.
        profile: SmolStr,
        /// The browser's name.
        browser: String,
    },
    /// The body is a part of a journal. Fails if the host no longer holds the parts before it.
    Journal {
        /// Whose.
        project: ProjectId,
        /// Whether the journal starts with this part.
        is_first: bool,
        /// The project's stamp, if the journal ends with this part for now.
        stamp: Option<Stamp>,
        /// The number of the project's last save, which only a database that was put back repeats.
        sequence: u64,
    },
    /// The person has deleted this project.
    Deleted(ProjectId),
    /// A board asks this.
    Ask(CopiesQuestion),
}

/// What a board can ask about the copies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum CopiesQuestion {
    /// Answered with [`Copies`], for the projects that the host has heard of.
    Offer,
    /// The same, after a new look at what is stored.
    List,
    /// The person has accepted or declined the offer, and is not to see it again.
    OfferAnswered,
    /// Answered with a part of a copy's file, and with nothing at its end.
    Read {
        /// Which one.
        copy: CopyId,
        /// How many bytes the parts so far had.
        offset: u64,
    },
    /// A copy has been restored.
    Restored {
        /// Which one, as it was listed.
        copy: CopySummary,
        /// The project that it became, unless an equal one was stored already.
        project: Option<ProjectId>,
    },
    /// Deletes what is in the bin for good.
    EmptyBin,
}

impl CopiesQuestion {
    /// Whether it is only for a board in a tab of its own. A page could trick the person's click.
    pub fn needs_own_tab(&self) -> bool {
        !matches!(self, Self::Offer | Self::List | Self::OfferAnswered)
    }
}

/// What a copy says of its project at its start. An edit, a new name and a new page each change it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stamp {
    /// The project's name.
    pub name: String,
    /// The page whose board it is.
    pub address: Option<String>,
    /// When it was last edited, or 0 if that is not known.
    pub changed_at: Time,
}

impl From<ProjectSummary> for Stamp {
    fn from(summary: ProjectSummary) -> Self {
        Self { address: summary.page(), name: summary.name, changed_at: summary.changed_at }
    }
}

/// The host's name for a copy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CopyId(pub String);

/// One copy in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CopySummary {
    /// Which one.
    pub id: CopyId,
    /// What it is a copy of.
    pub stamp: Stamp,
    /// The browser that stored the project.
    pub browser: String,
    /// When the person deleted it, if it is in a bin.
    pub deleted_at: Option<Time>,
}

/// What the copies hold for one browser profile.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Copies {
    /// The projects that it lacks, last changed first.
    pub missing: Vec<CopySummary>,
    /// Whether the person has yet to answer an offer of some of those.
    pub is_offered: bool,
    /// Its deleted projects, last deleted first.
    pub bin: Vec<CopySummary>,
    /// Why a copy is out of date, as a sentence.
    pub problem: Option<String>,
}
