//! What a file is to a board.

use std::mem::discriminant;
use std::path::{Path, PathBuf};

use inkgate_document::{Keep, Project};
use inkgate_interchange::{BoardFormat, Imported, WhyImported, import, name_of_file};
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

/// Reads the bytes of the file at `path`. An error fits after a colon.
pub fn read(path: &Path, bytes: &[u8], fonts: &Fonts) -> Result<Content, String> {
    let name = file_name(path);
    let Imported { project, notes, format, .. } = import(&name, bytes, fonts).map_err(|error| {
        let has_markers = bytes.split(|byte| *byte == b'\n').any(|it| it.starts_with(b"<<<<<<< "));
        if has_markers { "it has conflict markers".to_owned() } else { error.to_string() }
    })?;
    // The board knows what its file can hold by the name alone.
    let named = BoardFormat::of_file(&name).as_ref().map(discriminant);
    let format = format.and_then(|format| {
        (named == Some(discriminant(&format))).then_some(format).ok_or(WhyImported::OtherFormat)
    });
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

/// The bytes of `project`, with the line ends of the `old` ones, so that a diff shows only the edit.
pub(crate) fn write(
    project: &Project,
    format: BoardFormat,
    old: Option<&[u8]>,
    fonts: &Fonts,
) -> Result<Vec<u8>, String> {
    let bytes = format.write(project, fonts).map_err(|error| error.to_string())?;
    let first_line = old.and_then(|old| old.split_inclusive(|byte| *byte == b'\n').next());
    let is_text = !matches!(format, BoardFormat::Png { .. });
    Ok(match is_text && first_line.is_some_and(|line| line.ends_with(b"\r\n")) {
        true => bytes.split(|byte| *byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]),
        false => bytes,
    })
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
