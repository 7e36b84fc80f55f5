//! Reading and writing a person's files, beside their editor, git and other Inkgate processes.

mod claim;
mod lock;
mod path;
mod replace;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use xxhash_rust::xxh3::xxh3_128;

pub(crate) use self::claim::Claim;
pub(crate) use self::lock::Lock;
pub(crate) use self::path::{create_folders, real_path};

/// Tells one content of a file from another. A time and a size do not: two saves can share both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Version(u128);

impl Version {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self(xxh3_128(bytes))
    }
}

/// What a write may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expected {
    Anything,
    Absent,
    Version(Version),
}

impl From<Option<Version>> for Expected {
    fn from(version: Option<Version>) -> Self {
        version.map_or(Self::Absent, Self::Version)
    }
}

/// Why a write failed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WriteError {
    #[error("another program has changed it")]
    Changed,
    #[error("it has the new content, but the disk has not confirmed that it is stored: {0}")]
    Unsynced(io::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A regular file of at most `limit` bytes, or `None` if there is no file.
pub(crate) fn read(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let Some(metadata) = regular_file(path)? else { return Ok(None) };
    let too_large = || {
        io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than {} MiB", limit >> 20))
    };
    let size = usize::try_from(metadata.len()).ok().filter(|size| *size <= limit);
    let mut bytes = Vec::with_capacity(size.ok_or_else(too_large)?);
    File::open(path)?.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(too_large()) } else { Ok(Some(bytes)) }
}

/// [`Lock::write`], under a lock of its own.
pub(crate) fn write(path: &Path, bytes: &[u8], expected: Expected) -> Result<Version, WriteError> {
    Lock::acquire(path)?.write(bytes, expected)
}

/// Asked before opening a file, since opening a named pipe waits for a writer.
fn regular_file(path: &Path) -> io::Result<Option<fs::Metadata>> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => Ok(Some(metadata)),
        Ok(_) => Err(io::Error::new(ErrorKind::InvalidInput, "it is not a regular file")),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}
