//! Sending the host what the journals have gained, a moment after they gained it.
//!
//! The text comes from the store, in excerpts, and never from a save on its way there. So a copy
//! holds only what was stored, a save costs nothing more, and little is in memory at a time.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use inkgate_access::{Origin, ProjectId, Time};
use inkgate_protocol::Frame;
use inkgate_protocol::copies::{Stamp, ToCopies};
use inkgate_store::{Change, Excerpt, Job, JobResult, SaveKey};

use super::Awaited;
use crate::JobId;
use crate::board::hide_own_addresses;
use crate::outbox::Outbox;
use crate::store::Store;

/// Edits that come within this time share one write of their copy.
const DELAY: Duration = Duration::from_secs(2);
const PART_BYTES: usize = 512 << 10;
const START: SaveKey = SaveKey::ALL.start;

#[derive(Default)]
pub(super) struct Journals {
    /// How far the host has each journal. It has nothing of one that is not here.
    cursors: BTreeMap<ProjectId, Cursor>,
    /// The page that each copy names.
    pages: BTreeMap<ProjectId, String>,
    /// The projects that were edited, and when they join those that are due.
    edited: BTreeSet<ProjectId>,
    due_at: Option<Time>,
    /// The first of these is being copied.
    due: VecDeque<ProjectId>,
    /// The jobs that read an excerpt, with its project and whether it starts the journal.
    reading: BTreeMap<JobId, (ProjectId, bool)>,
    outgoing: VecDeque<Outgoing>,
}

struct Cursor {
    next: SaveKey,
    /// The lowest save that has changed since the last excerpt was asked for.
    changed_from: u64,
}

enum Outgoing {
    Text {
        project: ProjectId,
        is_first: bool,
        stamp: Option<Stamp>,
        sequence: u64,
        text: String,
        sent: usize,
    },
    Deleted(ProjectId),
}

impl Journals {
    pub(super) fn due_at(&self) -> Option<Time> {
        self.due_at
    }

    /// Takes in what the store was asked to do, and the time.
    pub(super) fn note(&mut self, changes: Vec<Change>, now: Time) {
        for Change { project, from, is_edit } in changes {
            if let Some(cursor) = self.cursors.get_mut(&project) {
                cursor.changed_from = cursor.changed_from.min(from);
            }
            self.edited.extend(is_edit.then_some(project));
        }
        if self.due_at.take_if(|due| *due <= now).is_some() {
            // One that is being copied comes again: its last excerpt may be from before the edit.
            for project in std::mem::take(&mut self.edited) {
                if !self.due.iter().skip(1).any(|other| *other == project) {
                    self.due.push_back(project);
                }
            }
        }
        if !self.edited.is_empty() {
            self.due_at.get_or_insert(now + DELAY);
        }
    }

    pub(super) fn copy_at_once(&mut self, mut projects: Vec<ProjectId>) {
        projects.retain(|project| !self.due.contains(project) && !self.edited.contains(project));
        self.due.extend(projects);
    }

    /// The host has let go of what it had of this journal.
    pub(super) fn start_over(&mut self, project: ProjectId) {
        if let Some(cursor) = self.cursors.get_mut(&project) {
            cursor.changed_from = 0;
            self.due.push_back(project);
        }
    }

    pub(super) fn note_page(&mut self, project: &ProjectId, stamp: &Stamp) {
        match &stamp.address {
            Some(page) => self.pages.insert(project.clone(), page.clone()),
            None => self.pages.remove(project),
        };
    }

    /// Reads all of a journal whose copy is behind, since there will be no second excerpt.
    pub(super) fn read_for_the_last_time(
        &mut self,
        project: &ProjectId,
        store: &mut Store,
        outbox: &mut Outbox,
    ) {
        let is_behind = self.edited.remove(project) | self.due.contains(project);
        self.due.retain(|other| other != project);
        self.reading.retain(|_, (other, _)| other != project);
        self.cursors.remove(project);
        // Text that is on its way may still turn out to lack its start.
        let is_its_text =
            |it: &Outgoing| matches!(it, Outgoing::Text { project: p, .. } if p == project);
        if is_behind || self.outgoing.iter().any(is_its_text) {
            let job = Job::Excerpt { project: project.clone(), from: START, is_unlimited: true };
            self.reading.insert(store.start_for_copies(job, outbox), (project.clone(), true));
        }
    }

    pub(super) fn deleted(&mut self, project: ProjectId) {
        self.pages.remove(&project);
        self.outgoing.push_back(Outgoing::Deleted(project));
    }

    pub(super) fn has_deletion(&self) -> bool {
        self.outgoing.iter().any(|it| matches!(it, Outgoing::Deleted(_)))
    }

    pub(super) fn job_done(&mut self, job: JobId, result: Result<JobResult, String>, own: &Origin) {
        let Some((project, is_first)) = self.reading.remove(&job) else { return };
        let Ok(JobResult::Excerpt(Excerpt { mut summary, sequence, text, next, is_last })) = result
        else {
            // The copy stays as it is, until the next edit or the next hello.
            self.cursors.remove(&project);
            self.due.pop_front_if(|first| *first == project);
            return;
        };
        if let Some(cursor) = self.cursors.get_mut(&project) {
            cursor.next = next;
        }
        hide_own_addresses(&mut summary, own);
        let stamp = is_last.then(|| Stamp::from(summary));
        if let Some(stamp) = &stamp {
            self.due.pop_front_if(|first| *first == project);
            // A page has one board, so any other copy that names this page is out of date.
            let displaced = self
                .pages
                .iter()
                .filter(|(other, page)| **other != project && stamp.address.as_ref() == Some(page));
            self.edited.extend(displaced.map(|(other, _)| other.clone()));
            self.note_page(&project, stamp);
        }
        self.outgoing.push_back(Outgoing::Text {
            project,
            is_first,
            stamp,
            sequence,
            text,
            sent: 0,
        });
    }

    /// What to send now. If there is nothing, it starts to read what comes next.
    pub(super) fn next_message(
        &mut self,
        store: &mut Store,
        outbox: &mut Outbox,
    ) -> Option<(Frame<ToCopies>, Awaited)> {
        match self.outgoing.pop_front() {
            None => {
                self.read_on(store, outbox);
                None
            }
            Some(Outgoing::Deleted(project)) => {
                Some((ToCopies::Deleted(project.clone()).into(), Awaited::Deleted(project)))
            }
            Some(Outgoing::Text { project, is_first, mut stamp, sequence, text, sent }) => {
                let end = text.ceil_char_boundary(sent + PART_BYTES);
                let body = text[sent..end].to_owned();
                if end < text.len() {
                    let (project, is_first, stamp) = (project.clone(), false, stamp.take());
                    let rest =
                        Outgoing::Text { project, is_first, stamp, sequence, text, sent: end };
                    self.outgoing.push_front(rest);
                }
                let message =
                    ToCopies::Journal { project: project.clone(), is_first, stamp, sequence };
                Some((Frame { message, body }, Awaited::Journal(project)))
            }
        }
    }

    fn read_on(&mut self, store: &mut Store, outbox: &mut Outbox) {
        let Some(project) = self.due.front().filter(|_| self.reading.is_empty()) else { return };
        let cursor = self.cursors.get(project).filter(|it| it.changed_from >= it.next.sequence);
        let from = cursor.map_or(START, |cursor| cursor.next);
        self.cursors.insert(project.clone(), Cursor { next: from, changed_from: u64::MAX });
        let job = Job::Excerpt { project: project.clone(), from, is_unlimited: false };
        self.reading.insert(store.start_for_copies(job, outbox), (project.clone(), from == START));
    }
}
