//! Reading a journal's saves back as text, at once or a part at a time.

use inkgate_access::ProjectId;
use inkgate_protocol::board::ProjectSummary;

use crate::{Record, SaveKey, Transaction};

/// An excerpt has at most so many saves, and at most one piece of a large one.
const EXCERPT_SAVES: u32 = 256;

/// A part of a journal that is quick to read, so that no save waits long behind it.
#[derive(Debug)]
pub struct Excerpt {
    /// The number of the project's last save.
    pub sequence: u64,
    /// The project as it is now.
    pub summary: ProjectSummary,
    /// The text. It may end inside a line.
    pub text: String,
    /// Where the next excerpt starts.
    pub next: SaveKey,
    /// Whether the journal ends here for now.
    pub is_last: bool,
}

pub(crate) async fn excerpt(
    database: &impl Transaction,
    project: &ProjectId,
    from: SaveKey,
    is_unlimited: bool,
) -> Result<Option<Excerpt>, String> {
    let Some(record) = database.record(project).await? else { return Ok(None) };
    let count = if is_unlimited { u32::MAX } else { EXCERPT_SAVES };
    let found = database.save_keys(project, from, count).await?;
    let first_piece = found.iter().position(|key| key.piece.is_some() && !is_unlimited);
    let keys = &found[..first_piece.map_or(found.len(), |index| index + 1)];
    let next = keys.last().map_or(from, |&SaveKey { sequence, piece }| {
        // Pieces whose placeholder is still there are not complete, and are passed over.
        match piece.filter(|_| !keys.contains(&SaveKey::whole(sequence))) {
            Some(index) => SaveKey { sequence, piece: Some(index + 1) },
            None => SaveKey::whole(sequence + 1),
        }
    });
    let end =
        keys.last().map(|last| SaveKey { piece: Some(last.piece.map_or(0, |it| it + 1)), ..*last });
    let text = match end {
        Some(end) => join(database.saves(project, from..end).await?),
        None => String::new(),
    };
    let is_last = keys.len() == found.len() && found.len() < count as usize;
    let sequence = record.sequence;
    Ok(Some(Excerpt { summary: summary(database, record).await?, sequence, text, next, is_last }))
}

/// The text of saves that follow each other.
pub(crate) fn join(saves: Vec<(SaveKey, String)>) -> String {
    let (mut lines, mut last_whole) = (String::new(), None);
    for (key, text) in saves {
        match key.piece {
            None => last_whole = Some(key.sequence),
            // Its placeholder is still there, so it is not complete.
            Some(_) if last_whole == Some(key.sequence) => continue,
            Some(_) => {}
        }
        // A save that was cut short must not damage the next one.
        if key.piece.is_none_or(|index| index == 0) && !lines.is_empty() && !lines.ends_with('\n') {
            lines.push('\n');
        }
        // The first is the largest by far, and is not copied.
        lines = if lines.is_empty() { text } else { lines + &text };
    }
    lines
}

/// A project's row in the list, without its picture.
pub(crate) async fn summary(
    database: &impl Transaction,
    Record { id, name, address, changed_at, .. }: Record,
) -> Result<ProjectSummary, String> {
    let (pages, thumbnail, is_open_elsewhere) = (database.addresses(&id).await?, None, false);
    Ok(ProjectSummary { id, name, address, pages, changed_at, thumbnail, is_open_elsewhere })
}
