//! What a board asks of the worker that reads and writes its files, and what it hears back.

use inkgate_cells::CellRect;
use inkgate_diagram::ChartSource;
use inkgate_document::{Id, PageId, Project};
use inkgate_render::Fonts;
use serde::{Deserialize, Serialize};

use crate::{
    BoardFormat, Candidate, Export, ExportError, ExportFormat, Exported, Source, WhyImported,
};

/// One piece of work. A worker does them in turn, and keeps a backup open between them.
///
/// Each takes some input, and gives an answer and some output.
#[derive(Debug, Serialize, Deserialize)]
pub enum FileJob {
    /// Takes a file, and gives a [`Report`] and a project's journal, or nothing if it needs a chart
    /// laid out.
    Import {
        /// The file's name.
        name: String,
    },
    /// The same, with the module for charts. That may never end, so the board has to time it.
    ImportWithCharts {
        /// The file's name.
        name: String,
    },
    /// The same, for a picture that is wanted as one image even if it has a board inside.
    ImportPicture,
    /// Gives a [`Chart`](inkgate_diagram::Chart), or the error that its Mermaid is refused with.
    LayOutChart(ChartSource),
    /// Takes a project's journal, and gives a [`Report`] and a file.
    Export(ExportJob),
    /// Takes a project's journal, and gives the file of the whole board.
    Save(BoardFormat),
    /// Takes a stored journal, and adds its project to the backup that is being written. Gives
    /// a sentence on what is missing from it, if anything is.
    AddToBackup {
        /// The project's name in the list.
        name: String,
        /// The page that it belongs to.
        address: Option<String>,
        /// When it was last changed, in milliseconds since 1970.
        changed_at: Option<u64>,
        /// How many projects there are to export.
        count: usize,
    },
    /// Gives the backup that was written, as a file.
    FinishBackup,
    /// Takes a file, and starts to read it as a backup.
    OpenBackup {
        /// The file's name.
        name: String,
    },
    /// Reads on in that backup, and gives [`NextInBackup`].
    ReadNext,
    /// Gives the thumbnail and the journal of the project that was read last.
    TakeProject {
        /// The name that it is to have.
        name: String,
    },
    /// Takes a stored journal, and gives its project's [`Fingerprint`](crate::Fingerprint).
    Fingerprint,
}

/// What comes next in a backup.
#[derive(Debug, Serialize, Deserialize)]
pub enum NextInBackup {
    /// A project.
    Project {
        /// What decides whether it is restored.
        candidate: Candidate,
        /// When it was last changed, in milliseconds since 1970.
        changed_at: Option<u64>,
        /// How much of the file has been read, from 0 to 1.
        progress: f64,
    },
    /// Something that cannot be restored, as a sentence.
    Problem(String),
    /// Nothing.
    End,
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
    /// Whether a picture has its objects inside, if the person has chosen.
    pub editable: Option<bool>,
    /// The format, or none for a preview.
    pub format: Option<ExportFormat>,
}

/// What there is to say of a job that worked.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    /// What to call the project or the file.
    pub title: String,
    /// What an imported file was.
    pub source: Option<Source>,
    /// How to save over an imported file, if that may be done.
    pub format: Option<Result<BoardFormat, WhyImported>>,
    /// Whether a preview [shows all](Export::shows_all) that its objects hold.
    pub shows_all: bool,
    /// Whether a preview [is cut off](Export::is_cut_off).
    pub is_cut_off: bool,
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
            editable: self.editable,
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
