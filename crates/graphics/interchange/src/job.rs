//! What a board asks of the worker that reads and writes its files, and what it hears back.

use inkgate_cells::CellRect;
use inkgate_document::{Id, PageId, Project};
use inkgate_render::Fonts;
use serde::{Deserialize, Serialize};

use crate::{Export, ExportError, ExportFormat, Exported, Source};

/// One piece of work.
#[derive(Debug, Serialize, Deserialize)]
pub enum FileJob {
    /// Takes a file, and makes a project's journal.
    Import {
        /// The file's name.
        name: String,
    },
    /// Takes a project's journal, and makes a file.
    Export(ExportJob),
}

/// An [`Export`] that names its page, and so can travel.
#[derive(Debug, Serialize, Deserialize)]
pub struct ExportJob {
    /// The page.
    pub page: PageId,
    /// Just these objects and cells, and not the whole page.
    pub selection: Option<(Vec<Id>, Option<CellRect>)>,
    /// A PNG's pixels for each of the page's.
    pub scale: f64,
    /// Whether a picture has no paper behind it.
    pub transparent: bool,
    /// The format, or none for a preview.
    pub format: Option<ExportFormat>,
}

/// What there is to say of a job that worked.
#[derive(Debug, Serialize, Deserialize)]
pub struct Report {
    /// What to call the project or the file.
    pub title: String,
    /// What an imported file was.
    pub source: Option<Source>,
    /// What could not be carried over, a sentence each.
    pub notes: Vec<String>,
}

impl ExportJob {
    /// What it asks of `project`, if that has the page.
    pub fn of<'a>(&'a self, project: &'a Project) -> Option<Export<'a>> {
        Some(Export {
            project,
            page: project.page(&self.page)?,
            selection: self.selection.as_ref().map(|(ids, cells)| (&**ids, *cells)),
            scale: self.scale,
            transparent: self.transparent,
        })
    }

    /// Makes the file or the preview.
    pub fn fill(&self, export: &Export<'_>, fonts: &Fonts) -> Result<Exported, ExportError> {
        /// The longer side of a preview, in pixels.
        const PREVIEW_SIDE: u32 = 880;
        match self.format {
            Some(format) => export.write(format, fonts),
            None => Ok(Exported { file: export.preview(PREVIEW_SIDE, fonts)?.png, notes: vec![] }),
        }
    }
}
