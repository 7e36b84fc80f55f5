//! The thread that has the open files.

use std::sync::{OnceLock, mpsc};
use std::thread;

use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use tokio::sync::{oneshot, watch};

use super::open_files::{Chat, Listed, OpenFiles};
use crate::disk::Claim;
use crate::home::Home;

/// As much as a main thread has, on which `inkgate convert` does the same work.
const STACK_BYTES: usize = 8 << 20;

type Job = Box<dyn FnOnce(&mut OpenFiles) + Send>;

/// Runs one job at a time. The thread starts with the first.
pub(super) struct Worker {
    home: Home,
    jobs: OnceLock<mpsc::Sender<Job>>,
    /// The open files as the last job left them.
    listed: watch::Sender<Vec<Listed>>,
}

impl Worker {
    pub(super) fn new(home: Home) -> Self {
        Self { home, jobs: OnceLock::new(), listed: watch::Sender::default() }
    }

    pub(super) fn has_started(&self) -> bool {
        self.jobs.get().is_some()
    }

    /// A conversation's files. This waits for no job and no lock.
    pub(super) fn list(&self, chat: &Chat) -> Vec<Listed> {
        let mut files = self.listed.borrow().clone();
        files.retain(|file| file.chat == *chat);
        for file in &mut files {
            file.is_in_browser = Claim::is_on(&self.home, &file.file).unwrap_or(false);
        }
        files
    }

    /// A job that is cancelled before its turn does not run.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut OpenFiles) -> ToolResult<T> + Send + 'static,
    ) -> ToolResult<T> {
        let ((answer, outcome), listed) = (oneshot::channel(), self.listed.clone());
        // If the thread is not there, the job is dropped, and that closes the channel.
        let _ = self.jobs.get_or_init(|| self.start()).send(Box::new(move |files| {
            if !answer.is_closed() {
                let outcome = job(files);
                listed.send_replace(files.list());
                let has_envelope = outcome.is_ok();
                files.settle(answer.send(outcome).is_ok() && has_envelope);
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
