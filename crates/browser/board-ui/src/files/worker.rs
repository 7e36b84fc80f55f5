//! Sending a job to a worker of its own, so that the board and Stop go on working meanwhile.

use futures::channel::oneshot;
use futures::future::select;
use gloo_events::EventListener;
use inkgate_board::{journal_of, replay};
use inkgate_document::Project;
use inkgate_interchange::{ExportJob, FileJob, ImportError, MAX_FILE_BYTES, Report};
use inkgate_protocol::to_json;
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, MessageEvent, Worker, WorkerOptions, WorkerType};

use super::transfer::{blob, typed};
use crate::app::Answer;

/// A worker fails as a whole only if it cannot get at the file, or if it traps.
const FAILED: &str = "the browser could not work through it; it may be a folder, or too large";

/// A file that has been read.
pub(super) struct Imported {
    pub(super) report: Report,
    pub(super) journal: String,
}

impl Imported {
    pub(super) fn project(&self) -> Answer<Project> {
        Ok(replay(&self.journal, "").map_err(|why| why.to_string())?.project)
    }
}

/// Reads a file. The error follows "NAME could not be opened: ".
pub(super) async fn import(name: String, file: &Blob) -> Answer<Imported> {
    if file.size() > MAX_FILE_BYTES as f64 {
        return Err(ImportError::TooLarge(MAX_FILE_BYTES).to_string());
    }
    let (report, journal) = run(&FileJob::Import { name }, file).await?;
    let journal = JsFuture::from(journal.text()).await.ok().and_then(|text| text.as_string());
    Ok(Imported { report, journal: journal.ok_or(FAILED)? })
}

/// Makes a file of `project` as it is now.
pub(super) fn export(
    project: &Project,
    job: ExportJob,
) -> impl Future<Output = Answer<(Report, Blob)>> + use<> {
    let journal = blob(journal_of(project).as_bytes());
    async move {
        let mime_type = job.format.map_or("image/png", |format| format.mime_type());
        let (report, file) = run(&FileJob::Export(job), &journal.or(Err(FAILED))?).await?;
        Ok((report, typed(&file, mime_type).or(Err(FAILED))?))
    }
}

/// Dropping the future ends the work at once.
async fn run(job: &FileJob, input: &Blob) -> Answer<(Report, Blob)> {
    let worker = WorkerGuard::start(&Array::of2(&to_json(job).into(), input)).or(Err(FAILED))?;
    let [(_on_message, message), (_on_error, error)] = ["message", "error"].map(|kind| {
        let (sender, event) = oneshot::channel();
        (EventListener::once(&worker.0, kind, |event| drop(sender.send(event.clone()))), event)
    });
    let (event, _) = select(message, error).await.factor_first();
    let message = event.ok().and_then(|event| event.dyn_into::<MessageEvent>().ok());
    let parts: Array = message.ok_or(FAILED)?.data().unchecked_into();
    let report: Answer<Report> =
        serde_json::from_str(&parts.get(0).as_string().ok_or(FAILED)?).or(Err(FAILED))?;
    Ok((report?, parts.get(1).unchecked_into()))
}

struct WorkerGuard(Worker);

impl WorkerGuard {
    fn start(message: &JsValue) -> Result<Self, JsValue> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Self(Worker::new_with_options("/file-worker.js", &options)?);
        worker.0.post_message(message)?;
        Ok(worker)
    }
}

impl Drop for WorkerGuard {
    fn drop(&mut self) {
        self.0.terminate();
    }
}
