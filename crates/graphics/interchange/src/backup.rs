//! Every project in one file: a line of JSON for each, holding that project's own file.

use inkgate_document::{FileError, Keep, Project};
use serde::Deserialize;
use serde_json::value::RawValue;

/// The ending of a backup's name.
pub const BACKUP_EXTENSION: &str = "inkgate-backup";

/// One project of a backup.
#[derive(Clone, Debug, PartialEq)]
pub struct BackedUp {
    /// The page that it belongs to.
    pub address: Option<String>,
    /// The project.
    pub project: Project,
}

#[derive(Deserialize)]
struct Line<'a> {
    address: Option<String>,
    #[serde(borrow)]
    project: &'a RawValue,
}

/// Why one line of a backup gave no project. The other lines are not affected.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BackupError {
    line: usize,
    cause: FileError,
}

impl BackedUp {
    /// Its line of a backup, with hidden objects and reference images.
    pub fn to_line(&self) -> String {
        let (address, file) = (serde_json::json!(self.address), self.project.to_file(Keep::ALL));
        format!("{{\"address\":{address},\"project\":{}}}\n", file.trim_end())
    }

    /// Reads a backup, one project at a time.
    pub fn read_all(text: &str) -> impl Iterator<Item = Result<Self, BackupError>> {
        let lines = (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty());
        lines.map(|(line, text)| Self::read(text).map_err(|cause| BackupError { line, cause }))
    }

    fn read(line: &str) -> Result<Self, FileError> {
        let Line { address, project } = serde_json::from_str(line)?;
        Ok(Self { address, project: Project::from_file(project.get())? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_line_costs_only_its_own_project() {
        let [first, last] =
            [(Some("https://a.test/\"x\""), "One\nline"), (None, "Two")].map(|(address, name)| {
                BackedUp { address: address.map(Into::into), project: Project::slides(name) }
            });
        let text = format!("{}\n{{\"address\":\n{}", first.to_line(), last.to_line())
            .replace("}\n", "}\r\n");
        let read: Vec<_> =
            BackedUp::read_all(&text).map(|it| it.map_err(|error| error.line)).collect();
        assert_eq!(read, [Ok(first), Err(3), Ok(last)]);
    }
}
