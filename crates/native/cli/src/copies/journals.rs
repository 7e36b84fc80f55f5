//! From the journals that the browser sends to copies, which hold no history.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use inkgate_access::ProjectId;
use inkgate_board::{Replayed, replay};
use inkgate_protocol::copies::Stamp;

use super::profile::Profile;

/// A project stays in memory for so long after its last edit, so that only new lines need be sent.
const HELD_FOR: Duration = Duration::from_mins(5);
/// And no more projects than this do, besides those whose copy could not be written.
const MOST_HELD: usize = 8;
const HOST_IS_OLDER: &str =
    "the extension is newer than the `inkgate` program; update that, and run `inkgate setup`";

#[derive(Default)]
pub(super) struct Journals {
    /// The parts so far of text that is still coming, and whether it starts its journal.
    incoming: BTreeMap<ProjectId, (bool, String)>,
    held: BTreeMap<ProjectId, Held>,
    /// Why a journal cannot be replayed, as a sentence. Lines that are added do not change that.
    unreadable: BTreeMap<ProjectId, String>,
}

struct Held {
    replayed: Replayed,
    stamp: Stamp,
    sequence: u64,
    at: Instant,
    /// Why its copy is out of date.
    failure: Option<String>,
}

impl Journals {
    /// Takes a part of a journal, and writes the copy if it comes with a stamp and its save's
    /// number. It fails only if the parts before it are no longer held.
    pub(super) fn take(
        &mut self,
        profile: &mut Profile,
        project: &ProjectId,
        is_first: bool,
        text: String,
        end: Option<(Stamp, u64)>,
    ) -> Result<()> {
        if !is_first && self.unreadable.contains_key(project) {
            return Ok(());
        }
        self.unreadable.remove(project);
        let (is_whole, text) = match self.incoming.remove(project).filter(|_| !is_first) {
            Some((is_whole, earlier)) => (is_whole, earlier + &text),
            None => (is_first, text),
        };
        let Some((stamp, sequence)) = end else {
            self.incoming.insert(project.clone(), (is_whole, text));
            return Ok(());
        };
        let replayed = match self.held.remove(project).filter(|_| !is_whole) {
            Some(Held { mut replayed, .. }) => {
                replayed.extend(&text);
                replayed
            }
            None => {
                is_whole.then_some(()).context("the start of the journal is needed again")?;
                let Ok(replayed) = replay(&text, &stamp.name) else {
                    self.unreadable.insert(project.clone(), out_of_date(&stamp, HOST_IS_OLDER));
                    return Ok(());
                };
                replayed
            }
        };
        drop(text);
        let mut held = Held { replayed, stamp, sequence, at: Instant::now(), failure: None };
        if !is_whole || profile.stamp(project).as_ref() != Some(&held.stamp) {
            held.write(profile, project);
        }
        self.held.insert(project.clone(), held);
        self.let_go();
        Ok(())
    }

    /// Tries once more to write what could not be written.
    pub(super) fn retry(&mut self, profile: &mut Profile) {
        for (project, held) in self.held.iter_mut().filter(|(_, held)| held.failure.is_some()) {
            held.write(profile, project);
        }
        self.let_go();
    }

    pub(super) fn forget(&mut self, project: &ProjectId) {
        self.incoming.remove(project);
        self.held.remove(project);
        self.unreadable.remove(project);
    }

    /// Why a copy is out of date, as a sentence.
    pub(super) fn problem(&self) -> Option<String> {
        let unwritten = |held: &Held| Some(out_of_date(&held.stamp, held.failure.as_ref()?));
        self.held.values().find_map(unwritten).or_else(|| self.unreadable.values().next().cloned())
    }

    fn let_go(&mut self) {
        let mut times: Vec<_> = self.held.values().map(|held| held.at).collect();
        times.sort_unstable();
        let too_old = times.into_iter().nth_back(MOST_HELD);
        let is_recent = |at: Instant| Some(at) > too_old && at.elapsed() < HELD_FOR;
        self.held.retain(|_, held| held.failure.is_some() || is_recent(held.at));
    }
}

impl Held {
    fn write(&mut self, profile: &mut Profile, project: &ProjectId) {
        // What is left of a damaged project is better than no copy, but never replaces one.
        let would_harm = self.replayed.losses.is_damaged() && profile.stamp(project).is_some();
        let written = (!would_harm)
            .then(|| profile.write(project, &self.stamp, self.sequence, &self.replayed.project));
        self.failure = written.and_then(Result::err).map(|error| format!("{error:#}"));
    }
}

fn out_of_date(stamp: &Stamp, cause: &str) -> String {
    format!("The copy of “{:.60}” is out of date: {cause}.", stamp.name)
}
