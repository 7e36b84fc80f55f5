//! Replacing a file in one step, under its folder's lock.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use super::WriteError;

/// One name is enough under the lock, and lets the next process clear away what a killed one left.
const STAGED_NAME: &str = ".inkgate-saving";

/// The next content of a file, on the disk beside it.
pub(super) struct Staged<'a> {
    target: &'a Path,
    file: File,
    has_name: bool,
}

impl<'a> Staged<'a> {
    pub(super) fn write(
        target: &'a Path,
        bytes: &[u8],
        old: Option<&Metadata>,
    ) -> io::Result<Self> {
        let mut staged = match unnamed::create(target.parent().unwrap_or(target)) {
            Some(file) => Self { target, file, has_name: false },
            None => {
                let file = File::create_new(target.with_file_name(STAGED_NAME))?;
                Self { target, file, has_name: true }
            }
        };
        if let Some(old) = old {
            keep_owner(&staged.file, old);
            staged.file.set_permissions(old.permissions())?;
        }
        staged.file.write_all(bytes)?;
        staged.file.sync_all()?;
        Ok(staged)
    }

    pub(super) fn commit(self) -> Result<(), WriteError> {
        let path = self.target.with_file_name(STAGED_NAME);
        if !self.has_name {
            unnamed::link(&self.file, &path)?;
        }
        fs::rename(path, self.target)?;
        // Btrfs does not sync a file while it has no name.
        self.file.sync_all().map_err(WriteError::Unsynced)?;
        sync_folder(self.target.parent().unwrap_or(self.target)).map_err(WriteError::Unsynced)
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        discard_staged(self.target);
    }
}

pub(super) fn discard_staged(target: &Path) {
    // There is nearly always none. One that cannot be removed fails the next write, with the cause.
    let _ = fs::remove_file(target.with_file_name(STAGED_NAME));
}

/// A new or renamed file is on the disk only once its folder is. Windows cannot sync a folder.
pub(super) fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

/// As far as this user may: only root can give a file away.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, None, Some(old.gid()));
    let _ = fchown(file, Some(old.uid()), None);
}

#[cfg(windows)]
fn keep_owner(_: &File, _: &Metadata) {}

/// A file that has no name until it is whole, so that a kill leaves nothing. `atomic-write-file`
/// has this too, but waits for the disk between naming the file and renaming it.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        open(folder, flags, Mode::from(0o666)).ok().map(File::from)
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        let open = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(linkat(CWD, open, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub(super) fn create(_: &Path) -> Option<File> {
        None
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
