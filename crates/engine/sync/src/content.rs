//! What a file is to a board.

use std::path::{Path, PathBuf};

use inkgate_diagram::ChartRenderer;
use inkgate_document::{Keep, Project};
use inkgate_interchange::{BoardFormat, Imported, WhyImported, name_of_file};
use inkgate_protocol::file::MAX_BODY_BYTES;
use inkgate_render::Fonts;

/// A file, as a project.
pub struct Content {
    /// What it holds.
    pub project: Project,
    /// The same, as it is sent to a board.
    pub text: String,
    /// How to save over it, or why that must not be done.
    pub format: Result<BoardFormat, WhyImported>,
    /// What an import could not keep, a sentence each.
    pub notes: Vec<String>,
}

impl Content {
    pub(crate) fn blank(path: &Path) -> Self {
        let name = file_name(path);
        let project = Project::freeform(name_of_file(&name));
        let format = BoardFormat::of_file(&name).ok_or(WhyImported::OtherFormat);
        Self { text: project.to_file(Keep::ALL), project, format, notes: Vec::new() }
    }
}

/// Imports the bytes of the file at `path`, unless git has left a conflict in them. An error fits
/// after a colon.
pub fn import(
    path: &Path,
    bytes: &[u8],
    fonts: &Fonts,
    charts: Option<ChartRenderer>,
) -> Result<Imported, String> {
    let imported = inkgate_interchange::import_with_charts(&file_name(path), bytes, fonts, charts);
    let is_board = imported.as_ref().is_ok_and(|it| it.format.is_ok());
    if !is_board && bytes.split(|byte| *byte == b'\n').any(|line| line.starts_with(b"<<<<<<< ")) {
        return Err("it has conflict markers; resolve them, or check out one side".to_owned());
    }
    imported.map_err(|error| error.to_string())
}

/// The same, for a board in the browser.
pub fn read(
    path: &Path,
    bytes: &[u8],
    fonts: &Fonts,
    charts: Option<ChartRenderer>,
) -> Result<Content, String> {
    let Imported { project, notes, format, .. } = import(path, bytes, fonts, charts)?;
    let text = project.to_file(Keep::ALL);
    if text.len() > MAX_BODY_BYTES {
        return Err(format!("a file that is open can hold {} MiB", MAX_BODY_BYTES >> 20));
    }
    Ok(Content { project, text, format, notes })
}

/// The names for an `.inkgate` file beside `path`, the best first.
pub fn project_file_names(path: &Path) -> impl Iterator<Item = PathBuf> {
    let name = file_name(path);
    (1_u32..).map(move |number| match (name_of_file(&name), number) {
        (stem, 1) => path.with_file_name(format!("{stem}.inkgate")),
        (stem, _) => path.with_file_name(format!("{stem}-{number}.inkgate")),
    })
}

/// A file keeps the line ends that git or an editor gave it, so that a diff shows only the edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEnds {
    /// As Inkgate writes them.
    Lf,
    /// As on Windows.
    Crlf,
}

impl LineEnds {
    /// Those of a file with these bytes, if there is one.
    pub fn of(format: BoardFormat, bytes: Option<&[u8]>) -> Self {
        let text = bytes.filter(|_| !matches!(format, BoardFormat::Png { .. })).unwrap_or_default();
        let first_line = text.split_inclusive(|byte| *byte == b'\n').next().unwrap_or_default();
        if first_line.ends_with(b"\r\n") { Self::Crlf } else { Self::Lf }
    }

    /// Gives them to bytes that Inkgate has written.
    pub fn apply(self, bytes: Vec<u8>) -> Vec<u8> {
        match self {
            Self::Lf => bytes,
            Self::Crlf => bytes.split(|byte| *byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]),
        }
    }
}

/// The bytes of `project`, with the line ends of the `old` ones.
pub(crate) fn write(
    project: &Project,
    format: BoardFormat,
    old: Option<&[u8]>,
    fonts: &Fonts,
) -> Result<Vec<u8>, String> {
    let bytes = format.write(project, fonts).map_err(|error| error.to_string())?;
    Ok(LineEnds::of(format, old).apply(bytes))
}

/// The last part of `path`.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
