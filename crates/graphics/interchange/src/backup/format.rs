//! One line of a backup.

use inkgate_document::{FileError, Keep, Project};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use serde_json::value::RawValue;

/// The ending of a backup's name.
pub const BACKUP_EXTENSION: &str = "inkgate-backup";
/// The format that this version writes, and the newest that it reads. Format 1 has no number.
const VERSION: u32 = 2;

/// One project of a backup.
#[derive(Clone, Debug, PartialEq)]
pub struct BackedUp {
    /// The page that it belongs to.
    pub address: Option<String>,
    /// When it was last changed, in milliseconds since 1970, if that is known.
    pub changed_at: Option<u64>,
    /// The project.
    pub project: Project,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a project")]
struct Line<'a> {
    address: Option<String>,
    changed_at: Option<u64>,
    #[serde(borrow)]
    project: &'a RawValue,
}

/// Why a part of a backup gave no project, as a sentence.
#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    /// One line is unusable. The other lines are not affected.
    #[error("Line {line}{} was not restored: {cause}.", name.iter().map(|name| format!(" (“{name:.60}”)")).collect::<String>())]
    Line {
        /// Its number, from 1.
        line: usize,
        /// The name of its project, if that can still be read.
        name: Option<String>,
        /// What is wrong with it.
        cause: String,
    },
    /// Whole lines are missing.
    #[error(
        "The backup has only {found} of its {expected} projects: it was cut short, or the others could not be exported."
    )]
    Incomplete {
        /// The lines that it has.
        found: usize,
        /// The projects that there were to export.
        expected: usize,
    },
    /// The file as a whole is unusable, from here on.
    #[error("The file could not be read: {0}.")]
    File(String),
}

impl BackedUp {
    /// Its line in a backup of `count` projects, with hidden objects and reference images.
    pub fn to_line(&self, count: usize) -> String {
        let (address, changed_at) = (json!(self.address), json!(self.changed_at));
        let file = self.project.to_file(Keep::ALL);
        format!(
            "{{\"backupVersion\":{VERSION},\"projectCount\":{count},\"changedAt\":{changed_at},\
             \"address\":{address},\"project\":{}}}\n",
            file.replace('\n', "")
        )
    }

    /// The error says what is wrong with the line.
    pub(super) fn from_line(line: &str) -> Result<Self, String> {
        if let Some(version) = peek::<u32>(line, "backupVersion").filter(|it| *it > VERSION) {
            return Err(format!(
                "it has backup format {version}, and this Inkgate reads up to {VERSION}; update Inkgate"
            ));
        }
        let read = || {
            let Line { address, changed_at, project } = serde_json::from_str(line)?;
            Ok(Self { address, changed_at, project: Project::from_file(project.get())? })
        };
        read().map_err(|error| match error {
            // A cut inside a number reads as a wrong number, and not as an early end.
            FileError::Damaged(error)
                if error.is_eof()
                    || (line.starts_with('{') && line.ends_with(['.', '-', '+', 'e'])) =>
            {
                "it is cut short".to_owned()
            }
            // The parser counts lines within this one.
            error => error.to_string().replace(" at line 1 column ", " at column "),
        })
    }
}

/// The first value with this key near the start of a line, which may be damaged further on.
pub(super) fn peek<T: DeserializeOwned>(line: &str, key: &str) -> Option<T> {
    let head = &line[..line.floor_char_boundary(super::BackupHead::BYTES)];
    let (_, value) = head.split_once(&format!("\"{key}\":"))?;
    T::deserialize(&mut serde_json::Deserializer::from_str(value)).ok()
}
