//! Each use of the store, as reads and writes.

use inkgate_access::ProjectId;
use inkgate_protocol::board::{JOURNAL_FORMAT, NearbyProject, ProjectSummary, SaveMode};

use crate::address::find;
use crate::reading::{excerpt, join, summary};
use crate::{Excerpt, Record, Save, SaveKey, Transaction, Write};

/// One atomic use of the store.
#[derive(Debug)]
pub enum Job {
    /// Gives [`JobResult::Found`], the project that belongs to an address, or [`JobResult::Unbound`].
    Find {
        /// Which address.
        address: String,
        /// Its path, as a stamp has it.
        path: u32,
    },
    /// Makes a project the one that belongs to an address.
    Bind(String, ProjectId),
    /// Gives [`JobResult::Journal`], or nothing if the project was never saved.
    Read(ProjectId),
    /// Gives [`JobResult::Excerpt`], or nothing if the project is not stored.
    Excerpt {
        /// Whose journal to read.
        project: ProjectId,
        /// Where to start.
        from: SaveKey,
        /// Whether to read to the end, however far that is.
        is_unlimited: bool,
    },
    /// Stores text, or gives [`JobResult::Missing`] or [`JobResult::Outdated`]. It takes the place
    /// of a save of the same number, which its board never heard was stored.
    Save(Box<Save>),
    /// Removes the pieces of text that will not be completed. It only deletes, so it can work on a
    /// full disk.
    AbandonUpload(ProjectId),
    /// Gives [`JobResult::Sequence`].
    LastSequence(ProjectId),
    /// Keeps a saved project's picture.
    Thumbnail(ProjectId, String),
    /// Gives [`JobResult::Projects`], in any order.
    List,
    /// The same without the pictures.
    ListBriefly,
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
    /// The address has no project, though it may lead to the page of one of these.
    Unbound(Vec<NearbyProject>),
    /// A saved project.
    Journal {
        /// Its name in the list.
        name: String,
        /// The number of its last save.
        sequence: u64,
        /// All its lines.
        lines: String,
    },
    /// A part of a journal.
    Excerpt(Excerpt),
    /// The number of a project's last save, or 0.
    Sequence(u64),
    /// The journal lacks what this save follows, so it was not stored.
    Missing,
    /// The project has later saves than this one, so it was not stored.
    Outdated,
    /// The saved projects.
    Projects(Vec<ProjectSummary>),
}

/// What a job does to a project, for whoever reads its journal in [`Excerpt`]s.
#[derive(Debug)]
pub struct Change {
    /// Which project.
    pub project: ProjectId,
    /// The journal stays as it is before the save of this number.
    pub from: u64,
    /// Whether the project's content, name or page is another afterwards.
    pub is_edit: bool,
}

impl Job {
    /// What it changes, if it succeeds. A deletion leaves nothing to read.
    pub fn change(&self) -> Option<Change> {
        let (project, from, is_edit) = match self {
            Self::Save(save) => match save.header.mode {
                SaveMode::Append => {
                    (&save.header.project, save.header.sequence, save.header.is_edit)
                }
                SaveMode::Piece { is_last: false, .. } => {
                    (&save.header.project, save.header.sequence, false)
                }
                SaveMode::Piece { placeholder, is_snapshot: false, .. } => {
                    (&save.header.project, placeholder, save.header.is_edit)
                }
                SaveMode::Piece { .. } | SaveMode::Replace => {
                    (&save.header.project, 0, save.header.is_edit)
                }
            },
            // A journal of format 1 gets no line for it, and has to be read again under its new name.
            Self::Rename { project, .. } => (project, 0, true),
            Self::Bind(_, project) => (project, u64::MAX, true),
            _ => return None,
        };
        Some(Change { project: project.clone(), from, is_edit })
    }

    /// Whether its transaction must be one that can write.
    pub fn writes(&self) -> bool {
        !matches!(
            self,
            Self::Find { .. }
                | Self::Read(_)
                | Self::Excerpt { .. }
                | Self::LastSequence(_)
                | Self::List
                | Self::ListBriefly
        )
    }

    /// Does the job.
    pub async fn run(self, database: impl Transaction) -> Result<JobResult, String> {
        let mut result = JobResult::Nothing;
        let writes = match self {
            Self::Find { address, path } => return find(&database, &address, path).await,
            Self::Read(project) => return read(&database, &project).await,
            Self::LastSequence(project) => {
                let record = database.record(&project).await?;
                return Ok(JobResult::Sequence(record.map_or(0, |record| record.sequence)));
            }
            Self::Excerpt { project, from, is_unlimited } => {
                let excerpt = excerpt(&database, &project, from, is_unlimited).await?;
                return Ok(excerpt.map_or(result, JobResult::Excerpt));
            }
            Self::List => return list(&database, true).await,
            Self::ListBriefly => return list(&database, false).await,
            Self::Bind(address, project) => vec![Write::Bind(address, project)],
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
    Ok(database.saves(&record.id, SaveKey::ALL).await?.last().map_or(0, |(key, _)| key.sequence))
}

async fn read(database: &impl Transaction, project: &ProjectId) -> Result<JobResult, String> {
    let Some(record) = database.record(project).await? else { return Ok(JobResult::Nothing) };
    let lines = join(database.saves(project, SaveKey::ALL).await?);
    let sequence = last_sequence(database, &record).await?;
    Ok(JobResult::Journal { name: record.name, sequence, lines })
}

async fn list(database: &impl Transaction, with_pictures: bool) -> Result<JobResult, String> {
    let mut projects = Vec::new();
    for record in database.records().await? {
        let thumbnail = if with_pictures { database.thumbnail(&record.id).await? } else { None };
        projects.push(ProjectSummary { thumbnail, ..summary(database, record).await? });
    }
    Ok(JobResult::Projects(projects))
}
