//! Which files belong to a board in the browser.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::lock::{Lock, is_taken, open_for, stand_in};
use crate::home::Home;

/// A board owns a file until this is dropped, or the process dies.
///
/// Claims are taken and looked for under the file's [`Lock`]. So an edit that found none is
/// written before the board reads the file.
pub(crate) struct Claim {
    _locked: File,
}

impl Claim {
    /// `None` if another board has the file.
    pub(crate) fn take(home: &Home, file: &Path) -> io::Result<Option<Self>> {
        let lock = Lock::acquire(file)?;
        let claim = open_for(lock.file(), &home.claims())?;
        while !is_taken(claim.try_lock())? {
            // Whoever only looks holds it shared, and for an instant.
            if !is_taken(claim.try_lock_shared())? {
                return Ok(None);
            }
            claim.unlock()?;
            std::thread::yield_now();
        }
        Ok(Some(Self { _locked: claim }))
    }

    pub(crate) fn exists(home: &Home, lock: &Lock) -> io::Result<bool> {
        Self::is_on(home, lock.file())
    }

    /// The same for a real path, with no lock, so that the answer may be out of date at once.
    pub(crate) fn is_on(home: &Home, file: &Path) -> io::Result<bool> {
        match File::open(stand_in(file, &home.claims())) {
            Ok(claim) => Ok(!is_taken(claim.try_lock_shared())?),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
            Err(error) => Err(error),
        }
    }
}
