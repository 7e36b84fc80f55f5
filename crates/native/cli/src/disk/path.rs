//! Paths to files that may not exist yet.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{self, Component, Path, PathBuf};

use super::replace::sync_folder;

/// The absolute path with every link resolved, as far as it exists. A link to a missing file
/// gives that file's path. So two names of one file give one path, before and after it is made.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    let path = path::absolute(path)?;
    // A circle of links is another error, so the recursion ends.
    let missing = match path.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => error,
        found => return found,
    };
    let mut components = path.components();
    let Some(Component::Normal(name)) = components.next_back() else { return Err(missing) };
    let folder = real_path(components.as_path())?;
    match fs::read_link(folder.join(name)) {
        Ok(target) => real_path(&folder.join(target)),
        Err(_) => Ok(folder.join(name)),
    }
}

/// Makes the folders that the absolute path `file` lies in, and waits until they are on the disk.
pub(crate) fn create_folders(file: &Path) -> io::Result<()> {
    let missing: Vec<_> = file.ancestors().skip(1).take_while(|it| !it.exists()).collect();
    let Some(innermost) = missing.first() else { return Ok(()) };
    fs::create_dir_all(innermost)?;
    missing.iter().filter_map(|folder| folder.parent()).try_for_each(sync_folder)
}
