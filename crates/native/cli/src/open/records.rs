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
        let lock = Lock::acquire(&self.path(project))?;
        // The board has gone over to a new file, whose name a deleted one may have had.
        if self.get(project).is_some_and(|old| old.path != record.path)
            && let Some((former, _)) = self.find(&record.path)
        {
            fs::remove_file(self.path(&former))?;
        }
        write(&lock, record)
    }

    /// The id of `file`. It stays the same, so that a browser finds its project again, until a new
    /// file takes the name. The project of the old one then stays in the browser as it is.
    pub(super) fn enter(&self, file: &Path, start: Option<Start>) -> io::Result<ProjectId> {
        let fresh = project_id(Uuid::new_v4().as_u128());
        disk::create_folders(&self.path(&fresh))?;
        let lock = Lock::acquire(&self.path(&fresh))?;
        match self.find(file) {
            Some((project, record)) if start.is_none() || start == record.start => {
                return Ok(project);
            }
            Some((former, _)) => fs::remove_file(self.path(&former))?,
            None => {}
        }
        write(&lock, &Record { path: file.to_owned(), start, last_write: None })?;
        Ok(fresh)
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
