//! Export all.

use inkgate_access::Time;
use inkgate_board::{Board, journal_of};
use inkgate_consent::wording::count;
use inkgate_interchange::{BACKUP_EXTENSION, FileJob};
use inkgate_protocol::board::{ProjectSummary, Storage};
use js_sys::Date;
use wasm_bindgen_futures::spawn_local;

use super::report::Problems;
use crate::app::{Answer, App};
use crate::context::Context;
use crate::files::transfer::{download_blob, typed};
use crate::files::worker::{FileWorker, Input};
use crate::widgets::Task;

pub(crate) fn export_all(cx: Context) {
    cx.toasts.clear();
    spawn_local(async move {
        let task = cx.tasks.start("Exporting…".to_owned());
        let mut problems = Problems::default();
        let outcome = task.unless_cancelled(write_backup(cx.app, &task, &mut problems)).await;
        let summary = match &outcome {
            None => return cx.toasts.show("The export was cancelled."),
            Some(Ok(exported)) => format!(
                "Exported {}, hidden objects and reference images too. A backup also has the addresses \
                 of marked pages, and words and pictures from them, so keep it to yourself.",
                count(*exported, "project")
            ),
            Some(Err(cause)) => format!("Nothing was exported: {cause}."),
        };
        problems.report(cx.toasts, summary, matches!(outcome, Some(Err(_))));
    });
}

/// Gives how many projects the file holds.
async fn write_backup(app: &App, task: &Task, problems: &mut Problems) -> Answer<usize> {
    let mut projects = app.projects().await?;
    let unlisted = unstored_work(app, summary_of)
        .filter(|it| projects.iter().all(|listed| listed.id != it.id));
    projects.splice(..0, unlisted);
    let (worker, count, mut exported) = (FileWorker::start()?, projects.len(), 0);
    for (index, summary) in projects.into_iter().enumerate() {
        let label = format!("Exporting project {} of {count}…", index + 1);
        task.set_progress(label, index as f64 / count as f64);
        let name = summary.name.clone();
        match add_project(app, &worker, summary, count).await {
            Ok(losses) => {
                exported += 1;
                if let Some(losses) = losses {
                    problems.add(format!("“{name}” is in the backup, but is not whole. {losses}"));
                }
            }
            Err(cause) if worker.has_failed() => return Err(format!("at “{name}”, {cause}")),
            Err(cause) => problems.add(format!("“{name}” is left out: {cause}.")),
        }
    }
    if exported == 0 {
        return Err(
            if count == 0 { "no project is stored" } else { "no project could be read" }.into()
        );
    }
    let ((), file) = worker.run(&FileJob::FinishBackup, Input::None).await?;
    typed(&file.into(), "application/octet-stream")
        .and_then(|file| download_blob("All projects", BACKUP_EXTENSION, &file))
        .or(Err("the browser refused the download"))?;
    Ok(exported)
}

/// Gives what is missing from the project, if anything is.
async fn add_project(
    app: &App,
    worker: &FileWorker,
    summary: ProjectSummary,
    count: usize,
) -> Answer<Option<String>> {
    let address = summary.page();
    let ProjectSummary { id, name, changed_at, .. } = summary;
    let journal = match unstored_work(app, |board| {
        (board.identity().project == id).then(|| journal_of(board.project()))
    }) {
        Some(journal) => journal,
        None => app.stored_journal(id).await?,
    };
    if journal.is_empty() {
        return Err("it is no longer stored".to_owned());
    }
    let changed_at = Some(changed_at.0).filter(|time| *time > 0);
    let job = FileJob::AddToBackup { name, address, changed_at, count };
    Ok(worker.run(&job, Input::Journal(journal)).await?.0)
}

/// Looks at the open board if it has work that the store lacks, which may be why the person is
/// exporting.
fn unstored_work<T>(app: &App, look: impl FnOnce(&Board) -> Option<T>) -> Option<T> {
    let is_ahead =
        app.status.with_untracked(|it| it.unsaved || it.storage == Some(Storage::Private));
    app.read(|board| is_ahead.then(|| look(board))).flatten().flatten()
}

/// The board's project as the list would have it, unless it is blank.
fn summary_of(board: &Board) -> Option<ProjectSummary> {
    let project = board.project();
    let has_cells = project.pages().iter().any(|page| !page.cells().is_empty());
    (project.object_count() > 0 || has_cells).then(|| ProjectSummary {
        id: board.identity().project.clone(),
        name: project.name().to_owned(),
        address: None,
        pages: Vec::new(),
        changed_at: Time(Date::now() as u64),
        thumbnail: None,
        is_open_elsewhere: false,
    })
}
