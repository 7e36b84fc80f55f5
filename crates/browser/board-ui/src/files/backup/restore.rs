//! Restore, which adds the projects that are not here yet, and replaces nothing.

use std::sync::LazyLock;

use futures::lock::Mutex;
use inkgate_access::{ProjectId, Time};
use inkgate_consent::wording::count;
use inkgate_interchange::{
    BACKUP_EXTENSION, Candidate, Destination, FileJob, NextInBackup, RestorePlan,
};
use inkgate_protocol::board::{ProjectSummary, Question};
use inkgate_protocol::copies::{CopiesQuestion, CopyId, CopySummary};
use js_sys::{Array, Date};
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

use super::report::Problems;
use crate::app::{Answer, App};
use crate::context::Context;
use crate::files::transfer::{blob, choose};
use crate::files::worker::{FileWorker, Input, text_of};
use crate::widgets::Task;

/// Two restores at once would each add what the other is about to.
static RUNNING: LazyLock<Mutex<()>> = LazyLock::new(Mutex::default);

pub(crate) fn choose_to_restore(cx: Context) {
    choose(&format!(".{BACKUP_EXTENSION},.inkgate"), false, move |mut files| {
        if let Some(file) = files.pop() {
            spawn_local(restore(cx, file));
        }
    });
}

/// Restores from a backup or from a project's file, and tells the person how it went.
pub(in crate::files) async fn restore(cx: Context, file: File) {
    restore_from(cx, format!("Restoring from {}…", file.name()), Backups::File(file)).await;
}

/// Restores from some of the host's copies, each of which is a backup of one project.
pub(crate) fn restore_copies(cx: Context, copies: Vec<CopySummary>) {
    spawn_local(restore_from(cx, "Restoring…".to_owned(), Backups::Copies(copies)));
}

enum Backups {
    File(File),
    Copies(Vec<CopySummary>),
}

async fn restore_from(cx: Context, label: String, backups: Backups) {
    cx.toasts.clear();
    let task = cx.tasks.start(label);
    let mut restore = Restore { app: cx.app, task, tally: Tally::default() };
    let outcome = restore.run(backups).await;
    let Tally { added, renamed, present, problems } = restore.tally;
    let added = added.len();
    let mut summary = match added {
        0 => "Nothing was restored.".to_owned(),
        _ => format!("Restored {}.", count(added, "project")),
    };
    if renamed > 0 {
        summary += &match renamed {
            1 => {
                " 1 differs from a project of the same name, and is marked “(restored)”.".to_owned()
            }
            _ => format!(
                " {renamed} differ from projects of the same name, and are marked “(restored)”."
            ),
        };
    }
    if present > 0 {
        let verb = if present == 1 { "was" } else { "were" };
        summary += &format!(" {} {verb} already here.", count(present, "project"));
    }
    match &outcome {
        Ok(()) => {}
        Err(Stop::Cancelled) => summary += " The rest was cancelled.",
        Err(Stop::Failed(why)) => summary += &format!("\n{why}"),
    }
    problems.report(cx.toasts, summary, matches!(outcome, Err(Stop::Failed(_))));
}

struct Restore {
    app: &'static App,
    task: Task,
    tally: Tally,
}

#[derive(Default)]
struct Tally {
    added: Vec<ProjectId>,
    /// Those of the added that got another name.
    renamed: usize,
    present: usize,
    problems: Problems,
}

impl Tally {
    /// How many projects have been dealt with.
    fn done(&self) -> usize {
        self.added.len() + self.present
    }
}

/// Why a restore ended before its file did.
enum Stop {
    Cancelled,
    /// With a sentence.
    Failed(String),
}

impl Stop {
    /// For a cause that fits after a colon.
    fn at(self, place: &str) -> Self {
        match self {
            Self::Failed(cause) => Self::Failed(format!("{place}: {cause}.")),
            Self::Cancelled => self,
        }
    }
}

impl From<String> for Stop {
    fn from(cause: String) -> Self {
        Self::Failed(cause)
    }
}

impl Restore {
    async fn run(&mut self, backups: Backups) -> Result<(), Stop> {
        let _only_one = self.task.unless_cancelled(RUNNING.lock()).await.ok_or(Stop::Cancelled)?;
        let worker = FileWorker::start();
        let worker = worker.map_err(|cause| Stop::from(cause).at("The restore could not start"))?;
        let stored = self.step(self.app.projects()).await;
        let mut plan = RestorePlan::default();
        for summary in stored.map_err(|stop| stop.at("The stored projects could not be listed"))? {
            let (name, address) = (summary.name.clone(), summary.address.clone());
            plan.add_stored(&name, address.as_deref(), summary);
        }
        match backups {
            Backups::File(file) => self.restore_file(&worker, &mut plan, &file, None).await,
            Backups::Copies(copies) => {
                let count = copies.len() as f64;
                for (index, copy) in copies.into_iter().enumerate() {
                    self.restore_copy(&worker, &mut plan, copy, index as f64 / count).await?;
                }
                Ok(())
            }
        }
    }

    async fn restore_copy(
        &mut self,
        worker: &FileWorker,
        plan: &mut RestorePlan<ProjectSummary>,
        copy: CopySummary,
        progress: f64,
    ) -> Result<(), Stop> {
        let name = format!("“{:.60}”", copy.stamp.name);
        let file = match self.step(fetch(self.app, &copy.id)).await {
            Err(Stop::Failed(cause)) => {
                self.tally.problems.add(format!("{name} was not restored: {cause}."));
                return Ok(());
            }
            file => file?,
        };
        let (added, done) = (self.tally.added.len(), self.tally.done());
        let outcome = self.restore_file(worker, plan, &file, Some(progress)).await;
        if self.tally.done() > done {
            let project = self.tally.added.get(added).cloned();
            if let Err(cause) = self.app.ask_host(CopiesQuestion::Restored { copy, project }).await
            {
                self.tally.problems.add(format!("{name} is here, but is still offered: {cause}."));
            }
        }
        outcome
    }

    /// `progress` is that of the whole restore, if the file is one of several.
    async fn restore_file(
        &mut self,
        worker: &FileWorker,
        plan: &mut RestorePlan<ProjectSummary>,
        file: &File,
        progress: Option<f64>,
    ) -> Result<(), Stop> {
        let name = file.name();
        let unreadable = |stop: Stop| stop.at(&format!("{name} could not be read"));
        let job = FileJob::OpenBackup { name: name.clone() };
        let ((), _) = self.step(worker.run(&job, Input::File(file))).await.map_err(unreadable)?;
        loop {
            let next = self.step(worker.run(&FileJob::ReadNext, Input::None)).await;
            match next.map_err(unreadable)?.0 {
                NextInBackup::End => return Ok(()),
                NextInBackup::Problem(problem) => self.tally.problems.add(problem),
                NextInBackup::Project { candidate, changed_at, progress: in_file } => {
                    let label = format!("Restoring project {}…", self.tally.done() + 1);
                    self.task.set_progress(label, progress.unwrap_or(in_file));
                    let restored = self.restore_one(worker, plan, &candidate, changed_at).await;
                    let place = format!("The restore stopped at “{:.60}”", candidate.name);
                    restored.map_err(|stop| stop.at(&place))?;
                }
            }
        }
    }

    async fn restore_one(
        &mut self,
        worker: &FileWorker,
        plan: &mut RestorePlan<ProjectSummary>,
        candidate: &Candidate,
        changed_at: Option<u64>,
    ) -> Result<(), Stop> {
        while let Some(ProjectSummary { id, name, address, .. }) = plan.next_unread(&candidate.name)
        {
            let fingerprint = async {
                let journal = self.app.stored_journal(id).await?;
                worker.run(&FileJob::Fingerprint, Input::Journal(journal)).await
            };
            match self.step(fingerprint).await {
                Ok((fingerprint, _)) => plan.note_content(&name, address, fingerprint),
                // A project that does not open is no reason to leave its backup out.
                Err(Stop::Failed(_)) if !worker.has_failed() => {}
                Err(stop) => return Err(stop),
            }
        }
        let Some(Destination { name, address }) = plan.place(candidate) else {
            self.tally.present += 1;
            return Ok(());
        };
        let job = FileJob::TakeProject { name: name.clone() };
        let (thumbnail, journal): (Option<String>, _) =
            self.step(worker.run(&job, Input::None)).await?;
        // With no date it goes after all current work, and with a future one it would stay before.
        let changed_at = Some(Time(changed_at.unwrap_or(0).min(Date::now() as u64)));
        let is_renamed = name != candidate.name;
        // Cancel waits from here on, so that the count is true and the project has its picture.
        let id =
            self.app.add_project(name.clone(), text_of(&journal)?, address, changed_at).await?;
        self.tally.added.push(id.clone());
        self.tally.renamed += usize::from(is_renamed);
        if let Some(thumbnail) = thumbnail
            && let Err(cause) = self.app.ask(Question::Thumbnail(id), thumbnail).await
        {
            self.tally
                .problems
                .add(format!("“{name:.60}” is restored, but has no preview: {cause}."));
        }
        Ok(())
    }

    async fn step<T>(&self, work: impl Future<Output = Answer<T>>) -> Result<T, Stop> {
        Ok(self.task.unless_cancelled(work).await.ok_or(Stop::Cancelled)??)
    }
}

/// A copy's file, which comes in parts so that the background never holds much of it.
async fn fetch(app: &App, copy: &CopyId) -> Answer<File> {
    const NO_ROOM: &str = "the browser may be short of memory";
    let (parts, mut offset) = (Array::new(), 0);
    loop {
        let part = app.ask_host(CopiesQuestion::Read { copy: copy.clone(), offset }).await?;
        if part.is_empty() {
            let name = format!("copy.{BACKUP_EXTENSION}");
            return Ok(File::new_with_blob_sequence(&parts, &name).or(Err(NO_ROOM))?);
        }
        offset += part.len() as u64;
        parts.push(&blob(part.as_bytes()).or(Err(NO_ROOM))?.into());
    }
}
