//! Reading a journal back. There is one replay, for opening, live views, backups and exports.

use std::borrow::Cow;
use std::rc::Rc;

use inkgate_document::{Applied, Measure, Placed, Project};
use inkgate_protocol::board::JOURNAL_FORMAT;

use super::salvage::{METADATA_START, salvage};
use super::{Entry, HEADER, Losses, Provenance, format_1};
use crate::authors::Authors;
use crate::history::StepKind;
use crate::metadata::Metadata;
use crate::{Board, Identity};

/// Why a stored project does not open at all.
#[derive(Debug, thiserror::Error)]
#[error("a newer Inkgate stored it; update Inkgate to open it")]
pub struct JournalError;

/// All that is sound in a journal.
#[derive(Debug)]
pub struct Replayed {
    /// The project.
    pub project: Project,
    /// What is not in it.
    pub losses: Losses,
    /// Whether the journal should be replaced by a snapshot before lines follow it: it has an older
    /// format, a gap, or history that the person has cleared.
    pub needs_snapshot: bool,
    /// How much of the journal is its snapshot.
    pub snapshot_bytes: usize,
    metadata: Metadata,
}

/// Reads a journal of any format so far. Format 1 kept a project's name in the list of projects,
/// which `listed_name` is for.
pub fn replay(journal: &str, listed_name: &str) -> Result<Replayed, JournalError> {
    let mut lines = journal.lines().filter(|line| !line.is_empty()).peekable();
    let format = lines.peek().and_then(|line| line.strip_prefix(HEADER)?.parse::<u32>().ok());
    if format.is_some_and(|format| format > JOURNAL_FORMAT) {
        return Err(JournalError);
    }
    lines.next_if(|_| format.is_some());
    let (mut project, mut metadata) = (Project::freeform(listed_name), Metadata::default());
    let mut replay = Replay::new(&mut project, &mut metadata);
    replay.has_project = false;
    let mut snapshot_bytes = 0;
    for (index, line) in lines.enumerate() {
        if index == 0 || (index == 1 && line.starts_with(METADATA_START)) {
            snapshot_bytes += line.len();
        }
        match format {
            Some(1) => {
                for entry in
                    format_1::read(line, index == 0).unwrap_or_else(|| replay.salvage(line))
                {
                    replay.enter(entry);
                }
            }
            _ => drop(replay.line(line)),
        }
    }
    let Replay { mut losses, has_project, has_cleared_history, .. } = replay;
    losses.damaged_lines = losses.damaged_lines.max(usize::from(!has_project));
    if format == Some(1) || (losses.is_damaged() && !listed_name.is_empty()) {
        project.adopt_name(listed_name);
    }
    if format.is_some_and(|format| format < 3) && project.objects().any(has_diagram) {
        let editors = metadata.history.operations().map(|(client, _)| client);
        metadata.earlier_clients = metadata.clients.keys().chain(editors).cloned().collect();
    }
    // After a lost line, a change to someone's object looks like its creation.
    if losses.is_damaged() {
        metadata.authors = Authors::default();
    }
    if !losses.is_empty() {
        project.repair();
        metadata.history.clear();
    }
    let needs_snapshot =
        format != Some(JOURNAL_FORMAT) || !losses.is_empty() || has_cleared_history;
    Ok(Replayed { project, losses, needs_snapshot, snapshot_bytes, metadata })
}

fn has_diagram(placed: &Placed) -> bool {
    placed.object.drawn.is_some()
}

impl Replayed {
    /// Takes in lines that were added to the journal since.
    pub fn extend(&mut self, lines: &str) {
        let mut replay = Replay::new(&mut self.project, &mut self.metadata);
        replay.losses = std::mem::take(&mut self.losses);
        lines.lines().filter(|line| !line.is_empty()).for_each(|line| drop(replay.line(line)));
        self.losses = replay.losses;
        if !self.losses.is_empty() {
            self.project.repair();
        }
    }

    /// Migrates marks that an earlier release stored, in a journal or in a file, where following had
    /// taken them. Their connectors need `fonts`, which is why [`replay`] cannot do it.
    pub fn remove_drift(&mut self, fonts: &dyn Measure) {
        let edit = inkgate_anchor::remove_drift(&self.project, fonts);
        self.needs_snapshot |= !edit.is_empty();
        self.project.replay(edit, |_| ());
    }
}

struct Replay<'a> {
    project: &'a mut Project,
    metadata: &'a mut Metadata,
    losses: Losses,
    /// Whether the snapshot, or what is left of it, has been read.
    has_project: bool,
    has_cleared_history: bool,
}

impl<'a> Replay<'a> {
    fn new(project: &'a mut Project, metadata: &'a mut Metadata) -> Self {
        Self {
            project,
            metadata,
            losses: Losses::default(),
            has_project: true,
            has_cleared_history: false,
        }
    }

    fn line(&mut self, line: &str) -> Option<Applied> {
        let entry = Entry::from_line(line).or_else(|| self.salvage(line).pop())?;
        self.enter(entry)
    }

    fn salvage(&mut self, line: &str) -> Vec<Entry<'static>> {
        self.losses.damaged_lines += 1;
        let changes = salvage(line, &mut self.losses);
        let provenance = Cow::Owned(Provenance::person(StepKind::Unlisted));
        Vec::from_iter((!changes.is_empty()).then(|| match self.has_project {
            true => Entry::Edit { changes: Cow::Owned(changes), provenance },
            false => Entry::Project { changes, next_serial: 0, next_page: 0 },
        }))
    }

    /// Returns what it did to the project.
    fn enter(&mut self, entry: Entry<'_>) -> Option<Applied> {
        let skipped = |change: &_| self.losses.skip(change);
        match entry {
            Entry::Project { changes, next_serial, next_page } => {
                *self.project = Project::from_stored(changes, skipped);
                self.project.reserve_serials(next_serial);
                self.project.reserve_page_numbers(next_page);
                self.has_project = true;
            }
            Entry::Metadata(metadata) => {
                *self.metadata = metadata.into_owned();
                self.metadata.history.edits().for_each(|edit| self.project.reserve_ranks(edit));
            }
            Entry::Edit { changes, provenance } => {
                let applied = self.project.replay(changes.into_owned(), skipped);
                self.metadata.record(&applied, provenance.into_owned());
                return Some(applied);
            }
            Entry::Unfinished { next_serial, next_page } => {
                self.project.reserve_serials(next_serial);
                self.project.reserve_page_numbers(next_page);
                self.losses.is_unfinished = true;
            }
            entry => {
                self.has_cleared_history |= matches!(entry, Entry::HistoryCleared);
                self.metadata.enter(entry);
            }
        }
        None
    }
}

impl Board {
    /// Opens a stored project, with its history, its clients and their proposals.
    pub fn from_replay(identity: Identity, replayed: Replayed, fonts: Rc<dyn Measure>) -> Self {
        let mut board = Self::new(identity, replayed.project, fonts);
        board.metadata = replayed.metadata;
        board
    }

    /// Takes in lines that another board has added to this project's journal.
    pub fn replay_lines(&mut self, lines: &str) {
        for line in lines.lines() {
            if let Some(applied) = Replay::new(&mut self.project, &mut self.metadata).line(line) {
                self.invalidate(&applied);
                self.refocus(&applied);
            }
        }
    }
}
