//! The files in the home: the host program and the unpacked extension.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result};
use zip::ZipArchive;

use crate::home::Home;

/// The folders `chrome` and `firefox`, zipped. Empty in a debug build.
static EXTENSION: &[u8] = include_bytes!(env!("EXTENSION_ZIP"));

pub(crate) fn carries_extension() -> bool {
    !EXTENSION.is_empty()
}

pub(super) fn install_host(home: &Home) -> Result<()> {
    let program = home.host_program();
    let (staged, retired) = (program.with_extension("new"), program.with_extension("old"));
    let install = || {
        fs::create_dir_all(home.host_folder())?;
        fs::copy(env::current_exe()?, &staged)?;
        // Windows lets a running program be renamed, but neither replaced nor deleted.
        let _ = fs::rename(&program, &retired);
        fs::rename(&staged, &program)?;
        let _ = fs::remove_file(&retired);
        io::Result::Ok(())
    };
    install().with_context(|| format!("cannot write {}", program.display()))
}

/// Whether the host is a copy of this very binary.
pub(crate) fn is_host_current(home: &Home) -> io::Result<bool> {
    Ok(fs::read(home.host_program())? == fs::read(env::current_exe()?)?)
}

/// Always to the same folder: a browser keeps an unpacked extension by its path.
pub(super) fn unpack_extension(home: &Home) -> Result<()> {
    if !carries_extension() {
        return Ok(());
    }
    let folder = home.extension();
    unless_absent(&folder, fs::remove_dir_all)?;
    let unpacked = ZipArchive::new(Cursor::new(EXTENSION))?.extract(&folder);
    unpacked.with_context(|| format!("cannot unpack the extension to {}", folder.display()))
}

/// Whether every file of the extension that this binary carries is unpacked, and unchanged.
pub(crate) fn is_extension_current(home: &Home) -> Result<bool> {
    let mut archive = ZipArchive::new(Cursor::new(EXTENSION))?;
    for index in 0..archive.len() {
        let (mut file, mut carried) = (archive.by_index(index)?, Vec::new());
        file.read_to_end(&mut carried)?;
        let unpacked =
            file.enclosed_name().and_then(|name| fs::read(home.extension().join(name)).ok());
        if unpacked != Some(carried) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Removes what is ours, and the home itself only if nothing else is in it.
pub(super) fn remove_all(home: &Home) -> Result<()> {
    for folder in [home.extension(), home.sockets(), home.host_folder()] {
        unless_absent(&folder, fs::remove_dir_all).context("close your browsers and try again")?;
    }
    let _ = fs::remove_dir(home.path());
    Ok(())
}

pub(super) fn write(path: &Path, contents: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(path, contents));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Removes `path` with `remove`. That it is not there is no failure.
pub(super) fn unless_absent<'a>(
    path: &'a Path,
    remove: fn(&'a Path) -> io::Result<()>,
) -> Result<()> {
    match remove(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        outcome => outcome.with_context(|| format!("cannot remove {}", path.display())),
    }
}
