//! Which file each project's id stands for. A host reads and writes no other path.

use std::path::{Path, PathBuf};
use std::{fs, io};

use inkgate_access::ProjectId;
use inkgate_protocol::file::{is_file, project_id};
use inkgate_sync::{Record, Start};
use uuid::Uuid;

use crate::disk::{self, Expected, Lock};
use crate::home::Home;

/// A folder with one small file for each.
pub(super) struct Records(PathBuf);

impl Records {
    pub(super) fn of(home: &Home) -> Self {
        Self(home.open_files())
    }

    pub(super) fn get(&self, project: &ProjectId) -> Option<Record> {
        let path = is_file(project).then(|| self.path(project))?;
        serde_json::from_slice(&fs::read(path).ok()?).ok()
    }

    pub(super) fn keep(&self, project: &ProjectId, record: &Record) -> io::Result<()> {
        write(&Lock::acquire(&self.path(project))?, record)
    }

    /// The id of `file`. It stays the same even while the file is missing, since the browser's
    /// project may have edits that the file never got.
    pub(super) fn enter(&self, file: &Path, start: Option<Start>) -> io::Result<ProjectId> {
        let fresh = project_id(Uuid::new_v4().as_u128());
        disk::create_folders(&self.path(&fresh))?;
        let lock = Lock::acquire(&self.path(&fresh))?;
        let Some((project, record)) = self.find(file) else {
            write(&lock, &Record { path: file.to_owned(), start, last_write: None })?;
            return Ok(fresh);
        };
        drop(lock);
        // A file that has been emptied is a blank board again.
        if start == Some(Start::Blank) && record.start.is_none() && file.exists() {
            self.keep(&project, &Record { start, ..record })?;
        }
        Ok(project)
    }

    /// Whether a new file can be made at `path`, and take no other board's place. A board that has
    /// yet to save this very `import` there is no other.
    pub(super) fn is_free(&self, path: &Path, import: Option<&Start>) -> bool {
        let is_same = |record: Record| import.is_some() && record.start.as_ref() == import;
        path.symlink_metadata().is_err()
            && self.find(path).is_none_or(|(_, record)| is_same(record))
    }

    pub(super) fn find(&self, file: &Path) -> Option<(ProjectId, Record)> {
        let entries = fs::read_dir(&self.0).ok()?.flatten();
        let projects = entries.map(|entry| ProjectId(entry.file_name().to_string_lossy().into()));
        let mut records =
            projects.filter_map(|project| Some((project.clone(), self.get(&project)?)));
        records.find(|(_, record)| record.path == file)
    }

    fn path(&self, project: &ProjectId) -> PathBuf {
        self.0.join(project.0.as_str())
    }
}

fn write(lock: &Lock, record: &Record) -> io::Result<()> {
    lock.write(&serde_json::to_vec(record)?, Expected::Anything).map(drop).map_err(io::Error::other)
}
