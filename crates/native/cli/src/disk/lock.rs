//! One Inkgate process at a time in a folder.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use super::replace::{self, Staged};
use super::{Expected, Version, WriteError, read, real_path, regular_file};

const WAIT: Duration = Duration::from_secs(30);
const RETRY: Duration = Duration::from_millis(1);

/// The right to read, change and write a file. It ends when it is dropped, or the process dies.
///
/// A write replaces the file, and would take a lock on it along. So the lock is on its folder.
pub(crate) struct Lock {
    file: PathBuf,
    _folder: File,
}

impl Lock {
    /// Waits for the process that has it, even if that is this one. The folder must exist.
    pub(crate) fn acquire(file: &Path) -> io::Result<Self> {
        let file = real_path(file)?;
        let folder = lockable(file.parent().ok_or(ErrorKind::IsADirectory)?)?;
        let deadline = Instant::now() + WAIT;
        while !is_taken(folder.try_lock())? {
            if Instant::now() > deadline {
                let cause = "another process keeps its folder locked";
                return Err(io::Error::new(ErrorKind::TimedOut, cause));
            }
            thread::sleep(RETRY);
        }
        replace::discard_staged(&file);
        Ok(Self { file, _folder: folder })
    }

    /// The file's real path.
    pub(super) fn file(&self) -> &Path {
        &self.file
    }

    /// Replaces the file whole or not at all, and waits until that is on the disk. The file keeps
    /// its permissions, and another hard link to it keeps the old content.
    pub(crate) fn write(&self, bytes: &[u8], expected: Expected) -> Result<Version, WriteError> {
        let old = regular_file(&self.file)?;
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only").into());
        }
        if old.is_some() {
            // A rename needs only the right to the folder.
            File::options().write(true).open(&self.file)?;
        }
        let staged = Staged::write(&self.file, bytes, old.as_ref())?;
        // Other programs know nothing of the lock, so this comes after the slow part.
        if expected != Expected::Anything {
            let found = read(&self.file, usize::MAX)?.map(|bytes| Version::of(&bytes));
            if expected != found.into() {
                return Err(WriteError::Changed);
            }
        }
        staged.commit()?;
        Ok(Version::of(bytes))
    }
}

/// Whether an attempt to lock got the lock.
pub(super) fn is_taken(attempt: Result<(), TryLockError>) -> io::Result<bool> {
    match attempt {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

#[cfg(unix)]
fn lockable(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Windows cannot lock a folder, so a file among the user's temporary ones stands for it.
#[cfg(windows)]
fn lockable(folder: &Path) -> io::Result<File> {
    folder.metadata()?;
    open_for(folder, &std::env::temp_dir().join("inkgate-locks"))
}

/// The empty file in `folder` that is locked in the place of `path`.
pub(super) fn open_for(path: &Path, folder: &Path) -> io::Result<File> {
    std::fs::create_dir_all(folder)?;
    File::options().write(true).create(true).truncate(false).open(stand_in(path, folder))
}

pub(super) fn stand_in(path: &Path, folder: &Path) -> PathBuf {
    folder.join(format!("{:032x}", Version::of(path.as_os_str().as_encoded_bytes()).0))
}
