//! The thread that has the open files.

use std::sync::{OnceLock, mpsc};
use std::thread;

use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use tokio::sync::oneshot;

use super::open_files::OpenFiles;
use crate::home::Home;

/// As much as a main thread has, on which `inkgate convert` does the same work.
const STACK_BYTES: usize = 8 << 20;

type Job = Box<dyn FnOnce(&mut OpenFiles) + Send>;

/// Runs one job at a time. The thread starts with the first.
pub(super) struct Worker {
    home: Home,
    jobs: OnceLock<mpsc::Sender<Job>>,
}

impl Worker {
    pub(super) fn new(home: Home) -> Self {
        Self { home, jobs: OnceLock::new() }
    }

    pub(super) fn has_started(&self) -> bool {
        self.jobs.get().is_some()
    }

    /// A job that is cancelled before its turn does not run.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut OpenFiles) -> ToolResult<T> + Send + 'static,
    ) -> ToolResult<T> {
        let (answer, outcome) = oneshot::channel();
        // If the thread is not there, the job is dropped, and that closes the channel.
        let _ = self.jobs.get_or_init(|| self.start()).send(Box::new(|files| {
            if !answer.is_closed() {
                let _ = answer.send(job(files));
            }
        }));
        let message = "inkgate mcp can no longer work on files. Ask the person to restart it.";
        outcome
            .await
            .unwrap_or_else(|_| Err(ToolError::new(ErrorCode::RuntimeUnavailable, message)))
    }

    fn start(&self) -> mpsc::Sender<Job> {
        let ((jobs, queue), home) = (mpsc::channel::<Job>(), self.home.clone());
        let work = move || match OpenFiles::new(home) {
            Ok(mut files) => queue.into_iter().for_each(|job| job(&mut files)),
            Err(error) => eprintln!("inkgate: {error:#}"),
        };
        if let Err(error) = thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
            eprintln!("inkgate: {error}");
        }
        jobs
    }
}
