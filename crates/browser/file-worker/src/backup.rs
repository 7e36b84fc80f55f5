//! A backup that is being restored.

use std::io::{self, BufReader};

use inkgate_document::Project;
use inkgate_interchange::{BackedUp, BackupReader, Candidate, Fingerprint, NextInBackup};
use web_sys::File;

use crate::blob::BlobReader;

/// Each read is a round trip to another process.
const READ_BYTES: usize = 4 << 20;

pub(crate) struct OpenBackup {
    file: File,
    reader: BackupReader<BufReader<BlobReader>>,
    /// The project that was read last, until the board has decided on it.
    project: Option<Project>,
}

impl OpenBackup {
    pub(crate) fn new(name: &str, file: File) -> io::Result<Self> {
        let bytes = BufReader::with_capacity(READ_BYTES, BlobReader::new(file.clone().into()));
        Ok(Self { file, reader: BackupReader::new(name, bytes)?, project: None })
    }

    pub(crate) fn next(&mut self) -> NextInBackup {
        self.project = None;
        let BackedUp { address, changed_at, project } = match self.reader.next() {
            Some(Ok(backed_up)) => backed_up,
            Some(Err(problem)) => return NextInBackup::Problem(problem.to_string()),
            None => return NextInBackup::End,
        };
        let saved_at = self.reader.is_project_file().then(|| self.file.last_modified() as u64);
        let (name, fingerprint) = (project.name().to_owned(), Fingerprint::of(&project));
        self.project = Some(project);
        NextInBackup::Project {
            candidate: Candidate { name, address, fingerprint },
            changed_at: changed_at.or(saved_at),
            progress: (self.reader.position() as f64 / self.file.size()).min(1.0),
        }
    }

    pub(crate) fn take_project(&mut self) -> Option<Project> {
        self.project.take()
    }
}
