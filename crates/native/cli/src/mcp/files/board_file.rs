//! One file and its board, kept the same.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use inkgate_catalogue::{Diagnostic, Tool};
use inkgate_document::{Change, Id, Project};
use inkgate_interchange::{BoardFormat, ExportError, Imported, MAX_FILE_BYTES};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult, success, to_json};
use inkgate_render::Fonts;
use inkgate_sync::LineEnds;
use serde_json::json;

use super::local_board::LocalBoard;
use crate::disk::{self, Claim, Lock, Version, WriteError};
use crate::home::Home;
use crate::mcp::route;

/// How often a call starts over because another program wrote the file meanwhile.
const TRIES: usize = 5;
/// How many objects a notice of a change names.
const MAX_CHANGED_IDS: usize = 100;

/// What all files are read and written with.
pub(super) struct Tools {
    pub(super) home: Home,
    pub(super) fonts: Rc<Fonts>,
}

pub(super) struct BoardFile {
    pub(super) stored: Stored,
    board: LocalBoard,
    /// Whether it was imported, and so must not take in a file that another program gives its name.
    is_import: bool,
    untold: Untold,
    /// The version that was last searched for what its picture does not show, and what that was.
    unshown: (Option<Version>, Option<&'static str>),
}

/// What no answer that has reached the client has said yet.
#[derive(Default)]
struct Untold {
    /// What other programs have changed.
    changed: Option<BTreeSet<Id>>,
    /// What the file holds beyond its picture.
    unshown: Option<&'static str>,
    is_in_answer: bool,
}

/// A file as it was last read or written.
pub(super) struct Stored {
    pub(super) path: PathBuf,
    /// `None` until there is a file.
    pub(super) version: Option<Version>,
    format: BoardFormat,
    line_ends: LineEnds,
}

enum NotSaved {
    Changed,
    Refused(ToolError),
}

impl From<ToolError> for NotSaved {
    fn from(error: ToolError) -> Self {
        Self::Refused(error)
    }
}

impl Tools {
    /// Keeps other processes from the file, unless a board in the browser has it. `None` if its
    /// folder is not there.
    pub(super) fn lock(&self, path: &Path) -> ToolResult<Option<Lock>> {
        // The rules on paths were applied to where it led then.
        if disk::real_path(path).is_ok_and(|real| real != path) {
            return Err(unreadable(path, "its path now has a link in it; call file_open again"));
        }
        let lock = match Lock::acquire(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            lock => lock.map_err(|error| unreadable(path, error))?,
        };
        if Claim::exists(&self.home, &lock).map_err(|error| unreadable(path, error))? {
            let message = format!(
                "The person has {} open in the browser, and that board owns it until they close it. \
                 Call request_access, and use the canvasId that it gives.",
                path.display()
            );
            return Err(ToolError::new(ErrorCode::AccessNotGranted, message));
        }
        Ok(Some(lock))
    }

    /// The same for a write, which makes the folder.
    pub(super) fn lock_new(&self, path: &Path) -> ToolResult<Lock> {
        if let Some(lock) = self.lock(path)? {
            return Ok(lock);
        }
        disk::create_folders(path).map_err(|error| unwritten(path, error))?;
        self.lock(path)?.ok_or_else(|| unwritten(path, "its folder has been removed"))
    }

    pub(super) fn import(&self, path: &Path, bytes: &[u8]) -> ToolResult<Imported> {
        inkgate_sync::import(path, bytes, &self.fonts, Some(crate::charts::render))
            .map_err(|cause| unreadable(path, cause))
    }
}

impl Stored {
    /// `bytes` is what the file holds, if there is one.
    pub(super) fn new(path: PathBuf, format: BoardFormat, bytes: Option<&[u8]>) -> Self {
        Self {
            path,
            version: bytes.map(Version::of),
            format,
            line_ends: LineEnds::of(format, bytes),
        }
    }

    fn save(
        &mut self,
        project: &Project,
        lock: Option<&Lock>,
        tools: &Tools,
    ) -> Result<(), NotSaved> {
        let bytes =
            self.format.write(project, &tools.fonts).map_err(|it| unfit(&self.path, &it))?;
        let bytes = self.line_ends.apply(bytes);
        if bytes.len() > MAX_FILE_BYTES {
            return Err(unwritten(&self.path, "it would be too large to open again").into());
        }
        let written = match lock {
            Some(lock) => lock.write(&bytes, self.version.into()),
            None => tools.lock_new(&self.path)?.write(&bytes, self.version.into()),
        };
        match written {
            Ok(version) => self.version = Some(version),
            Err(WriteError::Changed) => return Err(NotSaved::Changed),
            Err(error) => return Err(write_failure(&self.path, &error).into()),
        }
        Ok(())
    }
}

impl BoardFile {
    pub(super) fn new(
        id: &str,
        stored: Stored,
        project: &Project,
        is_import: bool,
        tools: &Tools,
    ) -> Self {
        let board = LocalBoard::new(id, project, Rc::clone(&tools.fonts));
        Self { stored, board, is_import, untold: Untold::default(), unshown: (None, None) }
    }

    pub(super) fn project(&self) -> ToolResult<&Project> {
        self.board.project()
    }

    /// Runs a tool on the file as it is now, and returns its envelope once an edit is on the disk.
    pub(super) fn call(
        &mut self,
        tool: &str,
        arguments: &str,
        tools: &Tools,
    ) -> ToolResult<String> {
        let edits = Tool::from_name(tool).is_some_and(|it| it.edits() && it != Tool::FileExport);
        for _ in 0..TRIES {
            let lock = tools.lock(&self.stored.path)?;
            self.refresh(tools)?;
            let lock = lock.filter(|_| edits);
            let save = |project: &Project| self.stored.save(project, lock.as_ref(), tools);
            match self.board.call(tool, arguments, save) {
                Ok(envelope) if tool == Tool::ValidateBatch.name() => {
                    return Ok(self.validate_format(arguments, envelope));
                }
                Ok(envelope) => return Ok(envelope),
                Err(NotSaved::Refused(error)) => return Err(error),
                Err(NotSaved::Changed) => {}
            }
        }
        Err(unwritten(&self.stored.path, "another program keeps changing it"))
    }

    /// Turns a batch's validation into a fault if the file could not hold the outcome. To learn that,
    /// it applies the batch and refuses to save it, which takes it back.
    fn validate_format(&mut self, batch: &str, validation: String) -> String {
        let Stored { path, format, .. } = &self.stored;
        if *format == BoardFormat::Project || route::parse(&validation)["valid"] != true {
            return validation;
        }
        let refuse = |project: &Project| Err(format.check(project));
        let Err(Err(lack)) = self.board.call(Tool::ApplyBatch.name(), batch, refuse) else {
            return validation;
        };
        let fault = Diagnostic { path: "/operations".to_owned(), error: unfit(path, &lack.into()) };
        success(&json!({ "valid": false, "diagnostics": [fault], "warnings": [] }))
    }

    /// Writes a board that has no file yet.
    pub(super) fn create(&mut self, tools: &Tools) -> ToolResult<()> {
        match self.stored.save(self.board.project()?, None, tools) {
            Ok(()) => Ok(()),
            Err(NotSaved::Refused(error)) => Err(error),
            Err(NotSaved::Changed) => Err(unwritten(&self.stored.path, WriteError::Changed)),
        }
    }

    /// Adds to an envelope that another program has changed what the client can see, and that the
    /// file holds more than its picture shows. It does so until an answer is [delivered](Self::settle).
    pub(super) fn tell(&mut self, mut envelope: String, tools: &Tools) -> String {
        self.find_unshown(tools);
        self.untold.is_in_answer = true;
        if let Some(what) = self.untold.unshown {
            let warning = to_json(&format!(
                "The file has the whole board and its name inside, so it gives away {what}. \
                 Tell the person. A PNG from file_export has only what it shows."
            ));
            envelope.insert_str(envelope.len() - 1, &format!(r#","fileWarning":{warning}"#));
        }
        if let Some(ids) = &self.untold.changed {
            let message = "Another program has changed the file since your last call, and may have \
                undone edits of yours. This call saw the file as it is now.";
            let ids: Vec<_> = ids.iter().take(MAX_CHANGED_IDS).collect();
            let notice = to_json(&json!({ "message": message, "changedIds": ids }));
            envelope.insert_str(envelope.len() - 1, &format!(r#","fileChanged":{notice}"#));
        }
        envelope
    }

    /// Ends a call, whose answer may not have reached the client.
    pub(super) fn settle(&mut self, is_delivered: bool) {
        if std::mem::take(&mut self.untold.is_in_answer) && is_delivered {
            self.untold = Untold::default();
        }
    }

    fn find_unshown(&mut self, tools: &Tools) {
        let Stored { version, format, .. } = self.stored;
        let Some(project) = self.board.project().ok().filter(|_| version != self.unshown.0) else {
            return;
        };
        let found = format.unshown(project, &tools.fonts);
        if std::mem::replace(&mut self.unshown, (version, found)).1 != found {
            self.untold.unshown = found;
        }
    }

    /// Takes in what another program has done to the file.
    pub(super) fn refresh(&mut self, tools: &Tools) -> ToolResult<()> {
        let path = self.stored.path.clone();
        let bytes = read(&path)?;
        if bytes.as_deref().map(Version::of) == self.stored.version {
            return Ok(());
        }
        if self.is_import && self.stored.version.is_none() {
            let taken = "another program has made a file of that name meanwhile; call file_open on \
                the source again, which chooses a new name";
            return Err(unreadable(&path, taken));
        }
        let gone = "another program has deleted or moved it; file_open starts it anew";
        let bytes = bytes.ok_or_else(|| unreadable(&path, gone))?;
        let Imported { project, format, .. } = tools.import(&path, &bytes)?;
        let format =
            format.map_err(|why| unreadable(&path, format_args!("{why}; file_open imports it")))?;

        let old = self.board.project()?;
        let edit = old.changes_to(&project);
        let is_visible = |it: &Project, id| it.get(id).is_some_and(|it| it.object.visible);
        let ids = edit.changes().iter().filter_map(Change::object);
        let ids: Vec<_> =
            ids.filter(|id| is_visible(old, id) || is_visible(&project, id)).cloned().collect();
        let outline = |it: &Project| {
            let pages = it.pages().iter().map(|page| (page.id(), &page.settings().name));
            to_json(&(it.name(), Vec::from_iter(pages)))
        };
        let shows = !ids.is_empty()
            || outline(old) != outline(&project)
            || edit.changes().iter().any(|change| matches!(change, Change::Cells(..)));
        self.board.take_in(edit)?;
        if shows {
            self.untold.changed.get_or_insert_default().extend(ids);
        }
        self.stored = Stored::new(path, format, Some(&bytes));
        Ok(())
    }
}

pub(super) fn read(path: &Path) -> ToolResult<Option<Vec<u8>>> {
    disk::read(path, MAX_FILE_BYTES).map_err(|error| unreadable(path, error))
}

pub(super) fn unreadable(path: &Path, cause: impl Display) -> ToolError {
    let message = format!("{} cannot be used as a board: {cause}.", path.display());
    ToolError::new(ErrorCode::InvalidInput, message)
}

pub(super) fn unwritten(path: &Path, cause: impl Display) -> ToolError {
    let message =
        format!("Nothing changed, since {} could not be written: {cause}.", path.display());
    ToolError::new(ErrorCode::StorageFailed, message)
}

pub(super) fn write_failure(path: &Path, error: &WriteError) -> ToolError {
    let WriteError::Unsynced(_) = error else { return unwritten(path, error) };
    let message = format!("{}: {error}. Read it before you try again.", path.display());
    ToolError::new(ErrorCode::OutcomeUnknown, message)
}

/// The error for a board that the format of `path` cannot hold.
pub(super) fn unfit(path: &Path, error: &ExportError) -> ToolError {
    let advice = match error {
        ExportError::CannotHold(_) => " Make one with file_export, and open it with file_open.",
        _ => "",
    };
    let message = format!("Nothing changed in {}: {error}.{advice}", path.display());
    ToolError::new(ErrorCode::InvalidInput, message)
}
