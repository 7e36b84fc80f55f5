//! What the store needs of a database.

use std::ops::Range;

use inkgate_access::{ProjectId, Time};
use inkgate_document::PageStamp;
use serde::{Deserialize, Serialize};

/// A project's row in the list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    /// Its id.
    pub id: ProjectId,
    /// An index of the journal's name, written together with the line that gives it.
    pub name: String,
    /// The page that it was made on.
    pub address: Option<String>,
    /// When it was last edited.
    pub changed_at: Time,
    /// The number of its last save.
    pub sequence: u64,
    /// The format of its journal, or 0 if that is not known. In format 1 `name` is the name itself.
    #[serde(default = "first_format")]
    pub format: u32,
    /// The number of the last save that replaced its whole journal in one piece.
    #[serde(default)]
    pub snapshot: u64,
    /// The placeholder of the text whose pieces are coming in.
    #[serde(default)]
    pub upload: Option<u64>,
    /// The web pages that something was put on, the latest first.
    #[serde(default)]
    pub stamps: Vec<PageStamp>,
    /// Whether it was begun on a page by a release that gives each item a project of its own.
    #[serde(default)]
    pub is_for_one_item: bool,
}

fn first_format() -> u32 {
    1
}

impl Record {
    /// Stands in for a row that cannot be read, so that its journal can still be opened.
    pub fn unreadable(id: ProjectId) -> Self {
        let (name, changed_at) = ("Damaged project".to_owned(), Time(0));
        let (address, sequence, format, snapshot, upload) = Default::default();
        let (stamps, is_for_one_item) = Default::default();
        Self {
            id,
            name,
            address,
            changed_at,
            sequence,
            format,
            snapshot,
            upload,
            stamps,
            is_for_one_item,
        }
    }
}

/// The place of some text in a journal. Keys are in the order of the journal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SaveKey {
    /// The number of the save, or of a piece's placeholder.
    pub sequence: u64,
    /// Which piece it is, if it is one.
    pub piece: Option<u32>,
}

impl SaveKey {
    /// Every key. A JavaScript number holds no greater whole number exactly.
    pub const ALL: Range<Self> = Self::whole(0)..Self::whole(1 << 53);

    /// The keys of the pieces that belong to a placeholder.
    pub fn pieces(placeholder: u64) -> Range<Self> {
        Self { sequence: placeholder, piece: Some(0) }..Self::whole(placeholder + 1)
    }

    /// The key of a save that is no piece.
    pub const fn whole(sequence: u64) -> Self {
        Self { sequence, piece: None }
    }
}

/// One change to the database.
#[derive(Debug)]
pub enum Write {
    /// Sets a project's row.
    Record(Record),
    /// Sets a part of a journal.
    Save(ProjectId, SaveKey, String),
    /// Removes parts of a journal.
    DeleteSaves(ProjectId, Range<SaveKey>),
    /// Sets a project's picture.
    Thumbnail(ProjectId, String),
    /// Makes a project the one that belongs to an address.
    Bind(String, ProjectId),
    /// Leaves an address with no project.
    Unbind(String),
    /// Removes a project's row and picture.
    DeleteRecord(ProjectId),
}

/// Reads that see no other transaction's writes, then writes that are made together or not at all.
///
/// An error is in words for the person, which fit after a colon.
#[expect(async_fn_in_trait, reason = "the background has one thread, so no future need be Send")]
pub trait Transaction {
    /// A project's row.
    async fn record(&self, project: &ProjectId) -> Result<Option<Record>, String>;
    /// Every project's row.
    async fn records(&self) -> Result<Vec<Record>, String>;
    /// These parts of a project's journal, in order.
    async fn saves(
        &self,
        project: &ProjectId,
        keys: Range<SaveKey>,
    ) -> Result<Vec<(SaveKey, String)>, String>;
    /// The first `count` keys of a project's journal, from this one on.
    async fn save_keys(
        &self,
        project: &ProjectId,
        from: SaveKey,
        count: u32,
    ) -> Result<Vec<SaveKey>, String>;
    /// Whether a project's journal has this part.
    async fn has_save(&self, project: &ProjectId, key: SaveKey) -> Result<bool, String>;
    /// A project's picture.
    async fn thumbnail(&self, project: &ProjectId) -> Result<Option<String>, String>;
    /// The project that belongs to an address.
    async fn project_at(&self, address: &str) -> Result<Option<ProjectId>, String>;
    /// The addresses that a project belongs to.
    async fn addresses(&self, project: &ProjectId) -> Result<Vec<String>, String>;
    /// Resolves once the writes would outlast a power cut.
    async fn commit(self, writes: Vec<Write>) -> Result<(), String>;
}
