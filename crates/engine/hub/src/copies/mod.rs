//! The host's copies of the stored projects: what the host is told, and what boards ask it.
//!
//! Only the store's jobs and a board's own questions lead here. No client's message does.

mod journals;

use std::collections::{BTreeMap, VecDeque};

use inkgate_access::{Origin, ProjectId, Time};
use inkgate_protocol::client::ToHost;
use inkgate_protocol::copies::{CopiesQuestion, Stamp, ToCopies};
use inkgate_protocol::{Frame, to_json};
use inkgate_store::{Job, JobResult};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use self::journals::Journals;
use crate::board::{Asker, hide_own_addresses};
use crate::ids::Ids;
use crate::outbox::Outbox;
use crate::store::Store;
use crate::{Effect, JobId};

const NO_HOST: &str = "no copies are kept; run `inkgate setup`";

/// Keeps the host's copies up with the store.
#[derive(Default)]
pub(crate) struct Copier {
    kept: Kept,
    host: Host,
    /// Questions that wait for the host to hear what is stored.
    questions: Vec<(Asker, CopiesQuestion)>,
}

/// What outlasts the browser.
#[derive(Default, Serialize, Deserialize)]
struct Kept {
    /// Names this install's copies. It has none until it meets a host.
    profile: Option<SmolStr>,
    /// The projects that the person has deleted, until the host has heard of it.
    deleted: Vec<ProjectId>,
}

#[derive(Default)]
enum Host {
    #[default]
    Starting,
    Absent,
    Ready(Box<Link>),
}

/// All that ends with a host.
#[derive(Default)]
struct Link {
    browser: String,
    /// The job that lists the projects for a hello.
    listing: Option<JobId>,
    journals: Journals,
    /// What each unanswered message was sent for, oldest first.
    awaited: VecDeque<Awaited>,
}

enum Awaited {
    Hello,
    Journal(ProjectId),
    Deleted(ProjectId),
    Question(Asker),
}

impl Link {
    fn send(&mut self, frame: Frame<ToCopies>, awaited: Awaited, outbox: &mut Outbox) {
        self.awaited.push_back(awaited);
        outbox
            .push(Effect::Host(Frame { message: ToHost::Copies(frame.message), body: frame.body }));
    }
}

impl Copier {
    pub(crate) fn restored(json: Option<&str>) -> Self {
        let kept = json.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
        Self { kept, ..Self::default() }
    }

    /// What [`Copier::restored`] reads.
    pub(crate) fn kept(&self) -> String {
        to_json(&self.kept)
    }

    pub(crate) fn next_deadline(&self) -> Option<Time> {
        match &self.host {
            Host::Ready(link) => link.journals.due_at(),
            Host::Starting | Host::Absent => None,
        }
    }

    pub(crate) fn host_started(
        &mut self,
        browser: String,
        ids: &mut Ids,
        store: &mut Store,
        outbox: &mut Outbox,
    ) {
        self.kept.profile.get_or_insert_with(|| ids.random_id());
        let listing = Some(store.start_for_copies(Job::ListBriefly, outbox));
        let mut link = Link { browser, listing, ..Link::default() };
        self.kept.deleted.iter().for_each(|project| link.journals.deleted(project.clone()));
        self.host = Host::Ready(link.into());
    }

    /// There is no host, or none that keeps copies.
    pub(crate) fn host_absent(&mut self, outbox: &mut Outbox) {
        if let Host::Ready(link) = std::mem::replace(&mut self.host, Host::Absent) {
            for awaited in link.awaited {
                if let Awaited::Question(asker) = awaited {
                    asker.answer(Err("Inkgate's host restarted; try again".to_owned()), outbox);
                }
            }
        }
    }

    pub(crate) fn ask(
        &mut self,
        asker: Asker,
        question: CopiesQuestion,
        store: &mut Store,
        outbox: &mut Outbox,
    ) {
        if let (Host::Ready(link), CopiesQuestion::List) = (&mut self.host, &question) {
            link.listing = Some(store.start_for_copies(Job::ListBriefly, outbox));
        }
        self.questions.push((asker, question));
    }

    /// The next job deletes `project`, whose last edits belong in the bin too.
    pub(crate) fn deleting(&mut self, project: &ProjectId, store: &mut Store, outbox: &mut Outbox) {
        if let Host::Ready(link) = &mut self.host {
            link.journals.read_for_the_last_time(project, store, outbox);
        }
    }

    /// The person has deleted `project`.
    pub(crate) fn deleted(&mut self, project: &ProjectId) {
        self.kept.deleted.extend(self.kept.profile.is_some().then(|| project.clone()));
        if let Host::Ready(link) = &mut self.host {
            link.journals.deleted(project.clone());
        }
    }

    pub(crate) fn job_done(
        &mut self,
        job: JobId,
        result: Result<JobResult, String>,
        own: &Origin,
        outbox: &mut Outbox,
    ) {
        let (Host::Ready(link), Some(profile)) = (&mut self.host, &self.kept.profile) else {
            return;
        };
        if link.listing.take_if(|listing| *listing == job).is_none() {
            return link.journals.job_done(job, result, own);
        }
        // A database that cannot be read holds nothing to copy.
        let projects =
            if let Ok(JobResult::Projects(projects)) = result { projects } else { vec![] };
        let stamp = |mut project| {
            hide_own_addresses(&mut project, own);
            (project.id.clone(), Stamp::from(project))
        };
        let stamps: BTreeMap<_, _> = projects.into_iter().map(stamp).collect();
        stamps.iter().for_each(|(project, stamp)| link.journals.note_page(project, stamp));
        let message = ToCopies::Hello { profile: profile.clone(), browser: link.browser.clone() };
        link.send(Frame { message, body: to_json(&stamps) }, Awaited::Hello, outbox);
    }

    pub(crate) fn answered(&mut self, answer: Result<String, String>, outbox: &mut Outbox) {
        let Host::Ready(link) = &mut self.host else { return };
        match (link.awaited.pop_front(), answer) {
            (Some(Awaited::Question(asker)), answer) => asker.answer(answer, outbox),
            (Some(Awaited::Hello), Ok(json)) => {
                link.journals.copy_at_once(serde_json::from_str(&json).unwrap_or_default());
            }
            (Some(Awaited::Journal(project)), Err(_)) => link.journals.start_over(project),
            (Some(Awaited::Deleted(project)), Ok(_)) => {
                self.kept.deleted.retain(|other| *other != project);
                outbox.reconcile_now();
            }
            _ => {}
        }
    }

    /// Does whatever can be done now. It follows each event.
    pub(crate) fn advance(&mut self, now: Time, store: &mut Store, outbox: &mut Outbox) {
        let changes = store.take_changes();
        let link = match &mut self.host {
            Host::Starting => return,
            Host::Absent => {
                let askers = self.questions.drain(..);
                return askers.for_each(|(asker, _)| asker.answer(Err(NO_HOST.to_owned()), outbox));
            }
            Host::Ready(link) => link,
        };
        link.journals.note(changes, now);
        if link.listing.is_some() {
            return;
        }
        // One part at a time, so that the host sets the pace and no client's reply waits long.
        let is_sending = |it: &Awaited| matches!(it, Awaited::Journal(_));
        while !link.awaited.iter().any(is_sending)
            && let Some((frame, awaited)) = link.journals.next_message(store, outbox)
        {
            link.send(frame, awaited, outbox);
        }
        // A list must show what was deleted before it was asked for.
        if !link.journals.has_deletion() {
            for (asker, question) in std::mem::take(&mut self.questions) {
                link.send(ToCopies::Ask(question).into(), Awaited::Question(asker), outbox);
            }
        }
    }
}
