//! The folder of one browser profile: its copies, its bin and its record.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};
use inkgate_access::{ProjectId, Time};
use inkgate_document::Project;
use inkgate_interchange::{BACKUP_EXTENSION, BackedUp, BackupHead};
use inkgate_protocol::copies::{CopyId, CopySummary, DAYS_IN_BIN, Stamp};
use serde::{Deserialize, Serialize};

use super::now;
use crate::disk::{self, Expected};

const RECORD: &str = "profile.json";
const BIN: &str = "bin";
const TIME_IN_BIN: Duration = Duration::from_hours(24 * DAYS_IN_BIN);

pub(super) struct Profile {
    pub(super) id: String,
    folder: PathBuf,
    pub(super) record: Record,
}

/// What `profile.json` holds. Without it no copy is lost, but some may be offered again.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Record {
    pub(super) browser: String,
    /// The other profiles, and this one's own lost projects, whose offer the person has answered.
    pub(super) answered: BTreeSet<String>,
    pub(super) restored: Vec<Restored>,
    /// The number of the save that each copy was made from.
    sequences: BTreeMap<ProjectId, u64>,
}

/// Another profile's copy that was brought in.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Restored {
    pub(super) copy: CopyId,
    /// The date that it had then.
    pub(super) changed_at: Time,
    /// What it became, unless an equal project was stored already.
    pub(super) project: Option<ProjectId>,
    pub(super) restored_at: Time,
}

/// A copy on the disk.
pub(super) struct CopyFile {
    pub(super) path: PathBuf,
    pub(super) profile: String,
    pub(super) project: ProjectId,
    pub(super) summary: CopySummary,
}

impl Profile {
    /// Its folder is made when there is something to keep in it.
    pub(super) fn open(root: &Path, id: &str) -> Result<Self> {
        let folder = root.join(file_name(id)?);
        let record = fs::read(folder.join(RECORD)).ok();
        let record = record.and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default();
        Ok(Self { id: id.to_owned(), folder, record })
    }

    pub(super) fn all(root: &Path) -> Vec<Self> {
        let open = |path: PathBuf| Self::open(root, path.file_name()?.to_str()?).ok();
        entries(root).filter_map(open).collect()
    }

    /// Its copies, with those in the bin. What has had its time there is deleted on the way.
    pub(super) fn copies(&self) -> Vec<CopyFile> {
        let paths = entries(&self.folder).chain(entries(&self.folder.join(BIN)));
        let is_expired = |copy: &CopyFile| {
            copy.summary.deleted_at.is_some_and(|deleted_at| deleted_at + TIME_IN_BIN <= now())
                && fs::remove_file(&copy.path).is_ok()
        };
        paths.filter_map(|path| self.copy_at(path)).filter(|copy| !is_expired(copy)).collect()
    }

    fn copy_at(&self, path: PathBuf) -> Option<CopyFile> {
        let stem = path.file_name()?.to_str()?.strip_suffix(BACKUP_EXTENSION)?.strip_suffix('.')?;
        let (project, deleted_at) = match path.parent() == Some(&self.folder) {
            true => (stem, None),
            false => {
                let (project, time) = stem.split_once('.')?;
                (project, Some(Time(time.parse::<u64>().ok().filter(|it| *it < 1 << 53)?)))
            }
        };
        let damaged = || Stamp { name: "Damaged copy".into(), address: None, changed_at: Time(0) };
        let summary = CopySummary {
            id: CopyId(format!("{}/{stem}", self.id)),
            stamp: stamp_of(&path).unwrap_or_else(damaged),
            browser: self.record.browser.clone(),
            deleted_at,
        };
        Some(CopyFile {
            profile: self.id.clone(),
            project: ProjectId(project.into()),
            summary,
            path,
        })
    }

    /// The stamp of a project's copy, if it has one.
    pub(super) fn stamp(&self, project: &ProjectId) -> Option<Stamp> {
        stamp_of(&self.path_of(project).ok()?)
    }

    pub(super) fn write(
        &mut self,
        id: &ProjectId,
        stamp: &Stamp,
        sequence: u64,
        project: &Project,
    ) -> Result<()> {
        let path = self.path_of(id)?;
        self.create()?;
        // A database that was put back has an earlier date or, once edited, a number that was used.
        // The later work is kept, and offered as a lost project.
        let is_used = self.record.sequences.get(id).is_some_and(|last| *last >= sequence);
        let is_lost = |copy: &Stamp| {
            copy.changed_at > stamp.changed_at || (is_used && copy.changed_at != stamp.changed_at)
        };
        if let Some(later) = stamp_of(&path).filter(is_lost) {
            let aside = ProjectId(format!("{}-{}", id.0, later.changed_at.0).into());
            fs::rename(&path, self.path_of(&aside)?)?;
        }
        let changed_at = Some(stamp.changed_at.0).filter(|time| *time > 0);
        let copy =
            BackedUp { address: stamp.address.clone(), changed_at, project: project.clone() };
        write_privately(&path, copy.to_line(1).as_bytes())?;
        self.record.sequences.insert(id.clone(), sequence);
        self.write_record()
    }

    /// Makes `copy` this project's copy too. They share their bytes until either is written again.
    pub(super) fn adopt(&self, copy: &CopyFile, project: &ProjectId) -> Result<()> {
        self.create()?;
        match fs::hard_link(&copy.path, self.path_of(project)?) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
            outcome => Ok(outcome?),
        }
    }

    /// Moves a project's copy to the bin, if it has one.
    pub(super) fn move_to_bin(&mut self, project: &ProjectId) -> Result<()> {
        self.record.sequences.remove(project);
        let (path, bin) = (self.path_of(project)?, self.folder.join(BIN));
        if path.exists() {
            create_private_folder(&bin)?;
            fs::rename(path, bin.join(format!("{}.{}.{BACKUP_EXTENSION}", project.0, now().0)))?;
        }
        Ok(())
    }

    pub(super) fn empty_bin(&self) -> Result<()> {
        Ok(entries(&self.folder.join(BIN)).try_for_each(fs::remove_file)?)
    }

    pub(super) fn write_record(&self) -> Result<()> {
        self.create_folder()?;
        write_privately(&self.folder.join(RECORD), &serde_json::to_vec_pretty(&self.record)?)
    }

    /// Notes that the browser profile still exists, in the date of its record.
    pub(super) fn note_in_use(&self) {
        // There is no record until there is a copy.
        let record = File::options().write(true).open(self.folder.join(RECORD));
        let _ = record.and_then(|record| record.set_modified(SystemTime::now()));
    }

    pub(super) fn was_used_after(&self, time: Time) -> bool {
        let used_at = fs::metadata(self.folder.join(RECORD)).and_then(|it| it.modified());
        used_at.is_ok_and(|at| at > SystemTime::UNIX_EPOCH + Duration::from_millis(time.0))
    }

    fn create(&self) -> Result<()> {
        if self.folder.join(RECORD).exists() { self.create_folder() } else { self.write_record() }
    }

    fn create_folder(&self) -> Result<()> {
        self.folder.parent().map_or(Ok(()), create_private_folder)?;
        Ok(create_private_folder(&self.folder)?)
    }

    fn path_of(&self, project: &ProjectId) -> Result<PathBuf> {
        Ok(self.folder.join(file_name(&project.0)?).with_extension(BACKUP_EXTENSION))
    }
}

/// An id as a file's name, which it must not lead out of its folder.
fn file_name(id: &str) -> Result<&str> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    ensure!(!id.is_empty() && id.bytes().all(is_plain), "{id:?} is not an id");
    Ok(id)
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn stamp_of(path: &Path) -> Option<Stamp> {
    let mut start = Vec::new();
    File::open(path).ok()?.take(BackupHead::BYTES as u64).read_to_end(&mut start).ok()?;
    let BackupHead { name, address, changed_at } = BackupHead::of(&start)?;
    Some(Stamp { name, address, changed_at: Time(changed_at.unwrap_or(0)) })
}

fn write_privately(path: &Path, bytes: &[u8]) -> Result<()> {
    disk::write(path, bytes, Expected::Anything)?;
    Ok(set_mode(path, 0o600)?)
}

fn create_private_folder(folder: &Path) -> io::Result<()> {
    disk::create_folders(&folder.join(RECORD))?;
    set_mode(folder, 0o700)
}

#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

/// A user's folder is closed to other users, and all in it inherits that.
#[cfg(windows)]
fn set_mode(_: &Path, _: u32) -> io::Result<()> {
    Ok(())
}
