//! The board's style sheets as one file. Each request delays a board by a millisecond or two.

use std::{fs, path::Path};

use anyhow::Result;

use crate::files::Files;

const NAME: &str = "styles.css";

/// Adds the sheet in `folder`, with what it imports written out.
pub(crate) fn add(folder: &Path, files: &mut Files) -> Result<()> {
    let mut joined = Vec::new();
    for line in fs::read_to_string(folder.join(NAME))?.lines() {
        if let Some(name) = line.strip_prefix("@import \"").and_then(|it| it.strip_suffix("\";")) {
            joined.extend(fs::read(folder.join(name))?);
        }
    }
    files.insert(NAME, joined);
    Ok(())
}
