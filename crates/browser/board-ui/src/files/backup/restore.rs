//! Restore, which adds the projects that are not here yet, and replaces nothing.

use std::sync::LazyLock;

use futures::lock::Mutex;
use inkgate_access::Time;
use inkgate_consent::wording::count;
use inkgate_interchange::{
    BACKUP_EXTENSION, Candidate, Destination, FileJob, NextInBackup, RestorePlan,
};
use inkgate_protocol::board::{ProjectSummary, Question};
use js_sys::Date;
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

use super::report::Problems;
use crate::app::{Answer, App};
use crate::context::Context;
use crate::files::transfer::choose;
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
    cx.toasts.clear();
    let task = cx.tasks.start(format!("Restoring from {}…", file.name()));
    let mut restore = Restore { app: cx.app, task, tally: Tally::default() };
    let outcome = restore.run(&file).await;
    let Tally { added, renamed, present, problems } = restore.tally;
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
    added: usize,
    /// Those of the added that got another name.
    renamed: usize,
    present: usize,
    problems: Problems,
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
    async fn run(&mut self, file: &File) -> Result<(), Stop> {
        let _only_one = self.task.unless_cancelled(RUNNING.lock()).await.ok_or(Stop::Cancelled)?;
        let name = file.name();
        let unreadable = |stop: Stop| stop.at(&format!("{name} could not be read"));
        let worker = FileWorker::start().map_err(|cause| unreadable(cause.into()))?;
        let job = FileJob::OpenBackup { name: name.clone() };
        let ((), _) = self.step(worker.run(&job, Input::File(file))).await.map_err(unreadable)?;
        let stored = self.step(self.app.projects()).await;
        let mut plan = RestorePlan::default();
        for summary in stored.map_err(|stop| stop.at("The stored projects could not be listed"))? {
            let (name, address) = (summary.name.clone(), summary.address.clone());
            plan.add_stored(&name, address.as_deref(), summary);
        }
        loop {
            let next = self.step(worker.run(&FileJob::ReadNext, Input::None)).await;
            match next.map_err(unreadable)?.0 {
                NextInBackup::End => return Ok(()),
                NextInBackup::Problem(problem) => self.tally.problems.add(problem),
                NextInBackup::Project { candidate, changed_at, progress } => {
                    let Tally { added, present, .. } = self.tally;
                    let label = format!("Restoring project {}…", added + present + 1);
                    self.task.set_progress(label, progress);
                    let restored =
                        self.restore_one(&worker, &mut plan, &candidate, changed_at).await;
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
        self.tally.added += 1;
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
