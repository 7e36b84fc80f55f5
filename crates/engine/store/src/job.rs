//! Each use of the store, as reads and writes.

use inkgate_access::ProjectId;
use inkgate_protocol::board::{JOURNAL_FORMAT, ProjectSummary};

use crate::address::look_up;
use crate::{Record, Save, SaveKey, Transaction, Write};

/// One atomic use of the store.
#[derive(Debug)]
pub enum Job {
    /// Gives [`JobResult::Found`]: the project that belongs to an address.
    Find(String),
    /// Makes a project the one that belongs to an address.
    Bind(String, ProjectId),
    /// Gives [`JobResult::Journal`], or nothing if the project was never saved.
    Read(ProjectId),
    /// Stores text, or gives [`JobResult::Missing`] or [`JobResult::Outdated`]. It takes the place
    /// of a save of the same number, which its board never heard was stored.
    Save(Save),
    /// Removes the pieces of text that will not be completed. It only deletes, so it can work on a
    /// full disk.
    AbandonUpload(ProjectId),
    /// Gives [`JobResult::Sequence`].
    LastSequence(ProjectId),
    /// Keeps a saved project's picture.
    Thumbnail(ProjectId, String),
    /// Gives [`JobResult::Projects`], in any order.
    List,
    /// Renames a project that no board edits. Gives [`JobResult::Sequence`].
    Rename {
        /// Which one.
        project: ProjectId,
        /// Its new name.
        name: String,
        /// The journal line that gives it that name.
        line: String,
    },
    /// Removes every trace of a project.
    Delete(ProjectId),
}

/// What a job gives.
#[derive(Debug)]
pub enum JobResult {
    /// It has nothing to tell.
    Nothing,
    /// The project of an address.
    Found(ProjectId),
    /// A saved project.
    Journal {
        /// Its name in the list.
        name: String,
        /// The number of its last save.
        sequence: u64,
        /// All its lines.
        lines: String,
    },
    /// The number of a project's last save, or 0.
    Sequence(u64),
    /// The journal lacks what this save follows, so it was not stored.
    Missing,
    /// The project has later saves than this one, so it was not stored.
    Outdated,
    /// The saved projects.
    Projects(Vec<ProjectSummary>),
}

impl Job {
    /// Whether its transaction must be one that can write.
    pub fn writes(&self) -> bool {
        !matches!(self, Self::Find(_) | Self::Read(_) | Self::LastSequence(_) | Self::List)
    }

    /// Does the job.
    pub async fn run(self, database: impl Transaction) -> Result<JobResult, String> {
        let mut result = JobResult::Nothing;
        let writes = match self {
            Self::Find(address) => {
                let (project, _) = look_up(&database, &address).await?;
                return Ok(project.map_or(result, JobResult::Found));
            }
            Self::Read(project) => return read(&database, &project).await,
            Self::LastSequence(project) => {
                let record = database.record(&project).await?;
                return Ok(JobResult::Sequence(record.map_or(0, |record| record.sequence)));
            }
            Self::List => return list(&database).await,
            Self::Bind(address, project) => {
                let (_, binding) = look_up(&database, &address).await?;
                vec![Write::Bind(binding.to_owned(), project)]
            }
            Self::Save(save) => return save.store(database).await,
            Self::AbandonUpload(project) => {
                let upload = database.record(&project).await?.and_then(|record| record.upload);
                Vec::from_iter(upload.map(|it| Write::DeleteSaves(project, SaveKey::pieces(it))))
            }
            Self::Thumbnail(project, picture) => match database.record(&project).await? {
                Some(_) => vec![Write::Thumbnail(project, picture)],
                None => return Ok(result),
            },
            Self::Rename { project, name, line } => {
                let record = database.record(&project).await?.ok_or(GONE)?;
                let sequence = last_sequence(&database, &record).await? + 1;
                result = JobResult::Sequence(sequence);
                // These formats keep the name in the journal, and have the same line for it.
                let line = (2..=JOURNAL_FORMAT)
                    .contains(&record.format)
                    .then(|| Write::Save(project, SaveKey::whole(sequence), line));
                line.into_iter()
                    .chain([Write::Record(Record { name, sequence, ..record })])
                    .collect()
            }
            Self::Delete(project) => {
                let unbound = database.addresses(&project).await?.into_iter().map(Write::Unbind);
                let journal = Write::DeleteSaves(project.clone(), SaveKey::ALL);
                unbound.chain([journal, Write::DeleteRecord(project)]).collect()
            }
        };
        database.commit(writes).await?;
        Ok(result)
    }
}

const GONE: &str = "the project is no longer stored";

/// The journal knows the number where its row is unreadable.
async fn last_sequence(database: &impl Transaction, record: &Record) -> Result<u64, String> {
    if record.sequence > 0 {
        return Ok(record.sequence);
    }
    Ok(database.saves(&record.id).await?.last().map_or(0, |(key, _)| key.sequence))
}

async fn read(database: &impl Transaction, project: &ProjectId) -> Result<JobResult, String> {
    let Some(record) = database.record(project).await? else { return Ok(JobResult::Nothing) };
    let (mut lines, mut last_whole) = (String::new(), None);
    for (key, text) in database.saves(project).await? {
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
    let sequence = last_sequence(database, &record).await?;
    Ok(JobResult::Journal { name: record.name, sequence, lines })
}

async fn list(database: &impl Transaction) -> Result<JobResult, String> {
    let mut projects = Vec::new();
    for Record { id, name, address, changed_at, .. } in database.records().await? {
        let (thumbnail, is_open_elsewhere) = (database.thumbnail(&id).await?, false);
        let pages = database.addresses(&id).await?;
        projects.push(ProjectSummary {
            pages,
            id,
            name,
            address,
            changed_at,
            thumbnail,
            is_open_elsewhere,
        });
    }
    Ok(JobResult::Projects(projects))
}
