//! Storing journal text, so that no order of repeats and failures can damage what is there.

use inkgate_access::Time;
use inkgate_document::PageStamp;
use inkgate_protocol::board::{JOURNAL_FORMAT, SaveHeader, SaveMode};

use crate::{JobResult, Record, SaveKey, Transaction, Write};

/// Each save writes them all again, so earlier ones keep only their addresses.
const MOST_WHOLE_STAMPS: usize = 12;

/// Journal text on its way to the store.
#[derive(Debug)]
pub struct Save {
    /// Whose it is, and where it goes.
    pub header: SaveHeader,
    /// The text.
    pub text: String,
    /// A project's first save binds it to this address, so an untouched board leaves no trace.
    pub address: Option<String>,
    /// Whether it does so in place of a project that is bound there.
    pub claims_address: bool,
    /// When it was made.
    pub at: Time,
}

impl Save {
    pub(crate) async fn store(self, database: impl Transaction) -> Result<JobResult, String> {
        let Self { header, text, address, claims_address, at } = self;
        let record = database.record(&header.project).await?;
        if record.as_ref().is_some_and(|record| record.sequence > header.sequence) {
            return Ok(JobResult::Outdated);
        }
        if !follows(&header, record.as_ref(), &database).await? {
            return Ok(JobResult::Missing);
        }
        let SaveHeader { project, sequence, mode, is_edit, name, drawn_on, pages, .. } = header;
        let mut writes = Vec::new();
        if let Some(address) = address.as_ref().filter(|_| record.is_none())
            && (claims_address || database.project_at(address).await?.is_none())
        {
            writes.push(Write::Bind(address.clone(), project.clone()));
        }
        let first = || Record {
            address,
            changed_at: at,
            is_for_one_item: drawn_on.is_some(),
            ..Record::unreadable(project.clone())
        };
        let mut record =
            Record { name, sequence, format: JOURNAL_FORMAT, ..record.unwrap_or_else(first) };
        if is_edit {
            record.changed_at = at;
        }
        add_stamps(&mut record.stamps, drawn_on, pages);
        let mut delete = |saves| writes.push(Write::DeleteSaves(project.clone(), saves));
        let mut key = SaveKey::whole(sequence);
        match mode {
            SaveMode::Append => {}
            SaveMode::Replace => {
                delete(SaveKey::ALL);
                (record.snapshot, record.upload) = (sequence, None);
            }
            SaveMode::Piece { placeholder, index, is_last, is_snapshot } => {
                // A save of this number that was stored unheard must not stay.
                delete(key..SaveKey::whole(sequence + 1));
                if let Some(abandoned) = record.upload.filter(|other| *other != placeholder) {
                    delete(SaveKey::pieces(abandoned));
                }
                record.upload = (!is_last).then_some(placeholder);
                if is_last {
                    let start = if is_snapshot { 0 } else { placeholder };
                    delete(SaveKey::whole(start)..SaveKey::pieces(placeholder).start);
                }
                key = SaveKey { sequence: placeholder, piece: Some(index) };
            }
        }
        writes.extend([Write::Save(project, key, text), Write::Record(record)]);
        database.commit(writes).await.map(|()| JobResult::Nothing)
    }
}

/// No address is ever dropped, since the marks that were made there show nowhere else.
fn add_stamps(stamps: &mut Vec<PageStamp>, latest: Option<PageStamp>, pages: Vec<PageStamp>) {
    if let Some(latest) = latest {
        stamps.retain(|it| it.address() != latest.address());
        stamps.insert(0, latest);
    }
    let earlier = stamps.split_off(stamps.len().min(MOST_WHOLE_STAMPS));
    for page in earlier.into_iter().chain(pages) {
        if !stamps.iter().any(|it| it.has_board_of(&page)) {
            stamps.push(page.bare());
        }
    }
}

/// Whether all that a save comes after is stored, and stays so.
async fn follows(
    header: &SaveHeader,
    record: Option<&Record>,
    database: &impl Transaction,
) -> Result<bool, String> {
    // Taking the place of a snapshot that was stored unheard would lose the whole project.
    let is_next = |it: &Record| it.sequence + 1 >= header.sequence && it.snapshot < header.sequence;
    match header.mode {
        SaveMode::Replace => Ok(true),
        _ if !record.is_some_and(is_next) => Ok(false),
        SaveMode::Piece { placeholder, index: index @ 1.., .. } => {
            let before = SaveKey { sequence: placeholder, piece: Some(index - 1) };
            database.has_save(&header.project, before).await
        }
        SaveMode::Append | SaveMode::Piece { .. } => Ok(true),
    }
}
