//! The file that `file_export` writes.

use std::path::PathBuf;

use inkgate_catalogue::files::BoardCopy;
use inkgate_document::{Keep, Project};
use inkgate_interchange::{BoardFormat, Export, ExportFormat, Exported, name_of_file};
use inkgate_protocol::{ToolError, ToolResult, success};
use inkgate_sync::file_name;
use serde::Serialize;

use super::board_file::{Tools, unfit, unwritten, write_failure};
use crate::disk::{Expected, WriteError};

pub(super) struct Destination {
    pub(super) path: PathBuf,
    /// `None` for a project file.
    format: Option<ExportFormat>,
    expected: Expected,
}

#[derive(Serialize)]
struct Written {
    file: String,
    bytes: usize,
    /// How many it has, from which a client can tell that its grant left some out.
    objects: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

impl Destination {
    pub(super) fn new(path: PathBuf, overwrite: bool) -> ToolResult<Self> {
        let name = file_name(&path);
        let format = ExportFormat::of_file(&name);
        if format.is_none() && BoardFormat::of_file(&name).is_none() {
            let cause = format!("{name} must end in {}", ExportFormat::extensions_in_words());
            return Err(ToolError::invalid("file", cause));
        }
        let expected = if overwrite { Expected::Anything } else { Expected::Absent };
        Ok(Self { path, format, expected })
    }

    /// Returns the envelope of `file_export`.
    pub(super) fn write(&self, copy: &BoardCopy, tools: &Tools) -> ToolResult<String> {
        let path = &self.path;
        let mut project = Project::from_file(&copy.project).map_err(|it| unwritten(path, it))?;
        if project.is_untitled() {
            project.adopt_name(name_of_file(&file_name(path)));
        }
        let page = project.page(&copy.page_id).unwrap_or_else(|| project.first_page());
        let (Exported { file, mut notes }, objects) = match self.format {
            Some(format) => {
                let exported = Export::of(&project, page).write(format, &tools.fonts);
                (exported.map_err(|error| unfit(path, &error))?, page.objects().len())
            }
            None => {
                let file = project.to_file(Keep::VISIBLE).into_bytes();
                (Exported { file, notes: Vec::new() }, project.object_count())
            }
        };
        if self.format.is_some() && project.pages().len() > 1 {
            notes.push(format!("It has only the page {}; pageId chooses another.", page.id()));
        }
        tools.lock_new(path)?.write(&file, self.expected).map_err(|error| match error {
            WriteError::Changed => {
                let cause = format!("{} exists; give true to replace it", path.display());
                ToolError::invalid("overwrite", cause)
            }
            error => write_failure(path, &error),
        })?;
        Ok(success(&Written {
            file: path.display().to_string(),
            bytes: file.len(),
            objects,
            notes,
        }))
    }
}
