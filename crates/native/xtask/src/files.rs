//! A tree of files in memory, and the two forms that it is written in.

use std::{
    collections::BTreeMap,
    fs,
    io::{Cursor, Write},
    path::{Path, PathBuf},
    rc::Rc,
};

use anyhow::{Context, Result};
use walkdir::WalkDir;
use zip::{ZipWriter, write::SimpleFileOptions};

/// File contents by relative path, with `/` between folders.
#[derive(Clone, Default)]
pub(crate) struct Files(BTreeMap<String, Rc<Vec<u8>>>);

impl Files {
    pub(crate) fn insert(&mut self, path: impl Into<String>, contents: Vec<u8>) {
        self.0.insert(path.into(), Rc::new(contents));
    }

    /// Adds everything in `folder`, with `prefix` before each path.
    pub(crate) fn add_folder(&mut self, prefix: &str, folder: &Path) -> Result<()> {
        for (name, path) in list(folder)? {
            // Type declarations are for `tsc`, not for the browser.
            if !name.ends_with(".d.ts") {
                self.insert(format!("{prefix}{name}"), fs::read(path)?);
            }
        }
        Ok(())
    }

    /// Adds another tree, with `prefix` before each path.
    pub(crate) fn add_tree(&mut self, prefix: &str, tree: Self) {
        self.0.extend(tree.0.into_iter().map(|(name, bytes)| (format!("{prefix}{name}"), bytes)));
    }

    /// Makes `folder` hold exactly these files, touching only the ones that differ.
    pub(crate) fn write_folder(&self, folder: &Path) -> Result<()> {
        for (name, path) in list(folder)? {
            if !self.0.contains_key(&name) {
                fs::remove_file(path)?;
            }
        }
        self.0
            .iter()
            .try_for_each(|(name, contents)| write_if_changed(&folder.join(name), contents))
    }

    /// A zip archive whose bytes depend on the files alone.
    pub(crate) fn zip(&self) -> Result<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, contents) in &self.0 {
            archive.start_file(name, SimpleFileOptions::DEFAULT)?;
            archive.write_all(contents)?;
        }
        Ok(archive.finish()?.into_inner())
    }
}

/// Leaves an equal file alone, so that whatever watches its time is not built again.
pub(crate) fn write_if_changed(path: &Path, contents: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|existing| existing == contents) {
        return Ok(());
    }
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// The relative name and the path of each file below `folder`, if there is such a folder.
fn list(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    if !folder.exists() {
        return Ok(files);
    }
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            files.push((name, entry.into_path()));
        }
    }
    Ok(files)
}
