//! Sending jobs to a worker, so that the board and Stop go on working meanwhile.

use std::pin::pin;

use futures::FutureExt;
use futures::channel::oneshot;
use futures::future::{Either, Shared, select};
use gloo_events::EventListener;
use gloo_timers::future::sleep;
use inkgate_board::{journal_of, replay};
use inkgate_diagram::{DiagramError, limits};
use inkgate_document::Project;
use inkgate_interchange::{ExportJob, FileJob, ImportError, MAX_FILE_BYTES, Report};
use inkgate_protocol::to_json;
use js_sys::{Array, Uint8Array};
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, ErrorEvent, MessageEvent, Worker, WorkerOptions, WorkerType};

use super::transfer::typed;
use crate::app::Answer;

const OUT_OF_MEMORY: &str = "the browser may be short of memory";

/// A file that has been read.
pub(super) struct Imported {
    pub(super) report: Report,
    pub(super) journal: String,
}

impl Imported {
    fn new((report, journal): (Report, JsValue)) -> Answer<Self> {
        Ok(Self { report, journal: text_of(&journal)? })
    }

    pub(super) fn project(&self) -> Answer<Project> {
        replay(&self.journal, "").map(|it| it.project).map_err(|why| why.to_string())
    }
}

/// Reads a file. The error follows "NAME could not be opened: ".
pub(super) async fn import(name: String, file: &Blob) -> Answer<Imported> {
    let worker = reader_of(file)?;
    let read = match worker.run(&FileJob::Import { name: name.clone() }, Input::File(file)).await? {
        (Some(report), journal) => (report, journal),
        (None, _) => {
            let job = FileJob::ImportWithCharts { name };
            let read = within_chart_time(worker.run(&job, Input::File(file))).await;
            read.map_err(|refusal| refusal.to_string())??
        }
    };
    Imported::new(read)
}

/// Reads a picture as one image, whatever it has inside.
pub(super) async fn import_picture(file: &Blob) -> Answer<Imported> {
    Imported::new(reader_of(file)?.run(&FileJob::ImportPicture, Input::File(file)).await?)
}

fn reader_of(file: &Blob) -> Answer<FileWorker> {
    if file.size() > MAX_FILE_BYTES as f64 {
        return Err(ImportError::TooLarge(MAX_FILE_BYTES).to_string());
    }
    FileWorker::start()
}

/// Gives up on a job that lays charts out, which a few lines can keep busy for hours. Its worker
/// must then be dropped.
pub(super) async fn within_chart_time<T>(job: impl Future<Output = T>) -> Result<T, DiagramError> {
    match select(pin!(job), sleep(limits::CHART_TIME)).await {
        Either::Left((done, _)) => Ok(done),
        Either::Right(_) => Err(DiagramError::slow_chart()),
    }
}

/// Makes a file of `project` as it is now.
pub(super) fn export(
    project: &Project,
    job: ExportJob,
) -> impl Future<Output = Answer<(Report, Blob)>> + use<> {
    let journal = Input::Journal(journal_of(project));
    async move {
        let mime_type = job.format.map_or("image/png", |format| format.mime_type());
        let (report, bytes) = FileWorker::start()?.run(&FileJob::Export(job), journal).await?;
        let file = Blob::new_with_buffer_source_sequence(&Array::of1(&bytes));
        Ok((report, file.and_then(|file| typed(&file, mime_type)).or(Err(OUT_OF_MEMORY))?))
    }
}

/// The text in a job's output.
pub(super) fn text_of(output: &JsValue) -> Answer {
    String::from_utf8(Uint8Array::new(output).to_vec()).map_err(|error| error.to_string())
}

/// What a job works on.
pub(super) enum Input<'a> {
    None,
    File(&'a Blob),
    Journal(String),
}

/// A worker of its own. Dropping it ends its work at once.
pub(super) struct FileWorker {
    worker: Worker,
    /// Why it stopped. It can do so between two jobs, if its script does not load.
    stopped: Shared<oneshot::Receiver<String>>,
    _on_error: EventListener,
}

impl FileWorker {
    pub(super) fn start() -> Answer<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options("/file-worker.js", &options)
            .or(Err("the browser did not start Inkgate's file worker"))?;
        let (sender, stopped) = oneshot::channel();
        let on_error = EventListener::once(&worker, "error", |event| {
            let cause = match event.dyn_ref::<ErrorEvent>() {
                Some(error) => format!("stopped ({}); {OUT_OF_MEMORY}", error.message()),
                None => "did not load; reload the page".to_owned(),
            };
            sender.send(format!("Inkgate's file worker {cause}")).ok();
        });
        Ok(Self { worker, stopped: stopped.shared(), _on_error: on_error })
    }

    /// Whether it can do no more jobs. It outlasts a job that fails with a reason of its own.
    pub(super) fn has_failed(&self) -> bool {
        self.stopped.peek().is_some()
    }

    /// Gives the job's answer and its output. One job runs at a time.
    pub(super) async fn run<T: DeserializeOwned>(
        &self,
        job: &FileJob,
        input: Input<'_>,
    ) -> Answer<(T, JsValue)> {
        let (sender, reply) = oneshot::channel();
        let _on_message = EventListener::once(&self.worker, "message", |event| {
            sender.send(event.unchecked_ref::<MessageEvent>().data()).ok();
        });
        self.post(job, input).or(Err(OUT_OF_MEMORY))?;
        let reply: Array = match select(self.stopped.clone(), reply).await {
            Either::Left((cause, _)) => return Err(cause.unwrap_or_default()),
            Either::Right((reply, _)) => reply.unwrap_or_default().unchecked_into(),
        };
        let json = reply.get(0).as_string().unwrap_or_default();
        let answer: Answer<T> = serde_json::from_str(&json).map_err(|error| error.to_string())?;
        Ok((answer?, reply.get(1)))
    }

    fn post(&self, job: &FileJob, input: Input<'_>) -> Result<(), JsValue> {
        let (input, transfer) = match input {
            Input::None => (JsValue::UNDEFINED, Array::new()),
            Input::File(file) => (file.into(), Array::new()),
            Input::Journal(journal) => {
                let bytes: JsValue = Uint8Array::from(journal.as_bytes()).buffer().into();
                (bytes.clone(), Array::of1(&bytes))
            }
        };
        self.worker.post_message_with_transfer(&Array::of2(&to_json(job).into(), &input), &transfer)
    }
}

impl Drop for FileWorker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
