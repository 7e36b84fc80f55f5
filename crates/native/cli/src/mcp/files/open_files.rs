//! The files that a client has opened, by their `canvasId`.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use inkgate_catalogue::Tool;
use inkgate_document::Project;
use inkgate_interchange::{BoardFormat, Imported, name_of_file};
use inkgate_protocol::board::ProjectKind;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use inkgate_render::Fonts;
use inkgate_sync::{file_name, project_file_names};
use serde::Serialize;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::board_copy;
use super::board_file::{BoardFile, Stored, Tools, read};
use super::export::Destination;
use crate::disk::Version;
use crate::home::Home;
use crate::mcp::route;
use crate::system_fonts::SystemFonts;

/// No project in a browser has an id that starts with this.
pub(super) const CANVAS_PREFIX: &str = "file:";
/// With one more, the file that was used longest ago must be opened again.
const MAX_OPEN: usize = 64;

/// The conversation that a call is part of, if its client names one. Each opens its own files.
pub(super) type Chat = Option<String>;

pub(super) struct OpenFiles {
    tools: Tools,
    /// In the order of their last use.
    entries: Vec<Entry>,
}

struct Entry {
    chat: Chat,
    canvas_id: String,
    file: BoardFile,
    /// The file that it was imported from, as it was then.
    source: Option<(PathBuf, Version)>,
}

/// The answer to `file_open`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Opened {
    canvas_id: String,
    /// Where edits go.
    #[serde(serialize_with = "as_text")]
    pub(super) file: PathBuf,
    /// Whether that is there yet.
    exists: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    imported_from: Option<String>,
    diagrams: Value,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) notes: Vec<String>,
    #[serde(skip_serializing_if = "Value::is_null")]
    file_changed: Value,
    #[serde(skip_serializing_if = "Value::is_null")]
    file_warning: Value,
}

/// An open file, as `canvas_manage` and `list_access` list it.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Listed {
    #[serde(skip)]
    pub(super) chat: Chat,
    pub(super) canvas_id: String,
    name: String,
    kind: ProjectKind,
    read_only: bool,
    #[serde(serialize_with = "as_text")]
    pub(super) file: PathBuf,
    #[serde(rename = "inBrowser")]
    pub(super) is_in_browser: bool,
}

impl OpenFiles {
    pub(super) fn new(home: Home) -> anyhow::Result<Self> {
        let fonts = Rc::new(Fonts::bundled(SystemFonts::default())?);
        Ok(Self { tools: Tools { home, fonts }, entries: Vec::new() })
    }

    pub(super) fn tools(&self) -> &Tools {
        &self.tools
    }

    /// A new file or an import is written with its first edit, or now if it `must_exist`.
    pub(super) fn open(
        &mut self,
        chat: &Chat,
        path: &Path,
        must_exist: bool,
    ) -> ToolResult<Opened> {
        let mut notes = Vec::new();
        let canvas_id = self.find_or_add(chat, path, &mut notes)?;
        // No objects: the client must not count as having read them.
        let mut state = route::succeeded(&self.call(
            chat,
            &canvas_id,
            Tool::GetState.name(),
            r#"{"ids":[]}"#,
        )?)?;
        notes.extend(state["hint"].as_str().map(str::to_owned));
        let (Entry { file, source, .. }, tools) = self.entry(chat, &canvas_id)?;
        if must_exist && file.stored.version.is_none() {
            file.create(tools)?;
        }
        Ok(Opened {
            canvas_id,
            file: file.stored.path.clone(),
            exists: file.stored.version.is_some(),
            imported_from: source.as_ref().map(|(path, _)| path.display().to_string()),
            diagrams: state["diagrams"].take(),
            notes,
            file_changed: state["fileChanged"].take(),
            file_warning: state["fileWarning"].take(),
        })
    }

    pub(super) fn call(
        &mut self,
        chat: &Chat,
        canvas: &str,
        tool: &str,
        arguments: &str,
    ) -> ToolResult<String> {
        let (Entry { file, .. }, tools) = self.entry(chat, canvas)?;
        let outcome = file.call(tool, arguments, tools);
        Ok(file.tell(outcome.unwrap_or_else(|error| error.envelope()), tools))
    }

    pub(super) fn export(
        &mut self,
        chat: &Chat,
        canvas: &str,
        arguments: &str,
        to: &Destination,
    ) -> ToolResult<String> {
        let (Entry { file, source, .. }, tools) = self.entry(chat, canvas)?;
        if file.stored.path == to.path {
            return Err(ToolError::invalid(
                "file",
                "that is this board's own file, which each edit is saved to",
            ));
        }
        if source.as_ref().is_some_and(|(path, _)| *path == to.path) {
            return Err(ToolError::invalid(
                "file",
                "an import is never saved over its source; give a new name",
            ));
        }
        let copy = board_copy(&file.call(Tool::FileExport.name(), arguments, tools)?)?;
        Ok(file.tell(to.write(&copy, tools)?, tools))
    }

    /// Ends a call, whose answer may not have reached the client.
    pub(super) fn settle(&mut self, is_delivered: bool) {
        self.entries.iter_mut().for_each(|entry| entry.file.settle(is_delivered));
    }

    /// The files of every conversation. Which are in a browser is left for the reader to find.
    pub(super) fn list(&self) -> Vec<Listed> {
        let listed = |Entry { chat, canvas_id, file, .. }: &Entry| {
            let project = file.project().ok()?;
            Some(Listed {
                chat: chat.clone(),
                canvas_id: canvas_id.clone(),
                name: project.name().to_owned(),
                kind: if project.is_slides() { ProjectKind::Slides } else { ProjectKind::Freeform },
                read_only: false,
                file: file.stored.path.clone(),
                is_in_browser: false,
            })
        };
        self.entries.iter().filter_map(listed).collect()
    }

    fn entry(&mut self, chat: &Chat, canvas: &str) -> ToolResult<(&mut Entry, &Tools)> {
        let found = self.entries.iter().position(|it| it.chat == *chat && it.canvas_id == canvas);
        let index = found.ok_or_else(not_open)?;
        self.entries[index..].rotate_left(1);
        let last = self.entries.len() - 1;
        Ok((&mut self.entries[last], &self.tools))
    }

    /// The `canvasId` of the board for `path`.
    fn find_or_add(
        &mut self,
        chat: &Chat,
        path: &Path,
        notes: &mut Vec<String>,
    ) -> ToolResult<String> {
        let bytes = self.tools.lock(path).and_then(|_lock| read(path))?;
        let as_read = bytes.as_deref().map(|bytes| (path.to_owned(), Version::of(bytes)));
        let is_same =
            |it: &Entry| it.file.stored.path == path || (as_read.is_some() && it.source == as_read);
        if let Some(index) = self.entries.iter().position(|it| it.chat == *chat && is_same(it)) {
            let Entry { file, canvas_id, .. } = &mut self.entries[index];
            if file.refresh(&self.tools).is_ok() {
                return Ok(canvas_id.clone());
            }
            notes.push(
                "Another program has deleted or replaced the file that you had open.".to_owned(),
            );
            self.entries.remove(index);
        }
        let name = file_name(path);
        let (stored, project, source) = match (bytes.as_deref(), BoardFormat::of_file(&name)) {
            (None | Some([]), Some(format)) => {
                let stored = Stored::new(path.to_owned(), format, bytes.as_deref());
                (stored, Project::freeform(name_of_file(&name)), None)
            }
            (None, None) => {
                let cause = format!(
                    "there is no {name}, and a new file must end in .svg, .png or .inkgate"
                );
                return Err(ToolError::invalid("file", cause));
            }
            (Some(bytes), _) => {
                let Imported { project, format, notes: losses, .. } =
                    self.tools.import(path, bytes)?;
                let read = match format {
                    Ok(format) => {
                        (Stored::new(path.to_owned(), format, Some(bytes)), project, None)
                    }
                    Err(why) => {
                        // An earlier import of it that was never edited gives way, and frees its name.
                        self.entries.retain(|it| {
                            let is_earlier =
                                it.source.as_ref().is_some_and(|(source, _)| source == path);
                            !(it.chat == *chat && is_earlier && it.file.stored.version.is_none())
                        });
                        let new = self.new_name(path);
                        notes.push(format!(
                            "{name} is an import, since {why}. It stays as it is, and edits are saved to {}.",
                            file_name(&new)
                        ));
                        (Stored::new(new, BoardFormat::Project, None), project, as_read)
                    }
                };
                notes.extend(losses);
                read
            }
        };
        let hash = xxh3_64(stored.path.as_os_str().as_encoded_bytes());
        let canvas_id =
            format!("{CANVAS_PREFIX}{:.40}:{:08x}", file_name(&stored.path), hash as u32);
        let file = BoardFile::new(&canvas_id, stored, &project, source.is_some(), &self.tools);
        self.entries.drain(..self.entries.len().saturating_sub(MAX_OPEN - 1));
        self.entries.push(Entry { chat: chat.clone(), canvas_id: canvas_id.clone(), file, source });
        Ok(canvas_id)
    }

    /// `flow.inkgate` for `flow.mmd`, or `flow-2.inkgate` if that is taken.
    fn new_name(&self, source: &Path) -> PathBuf {
        let is_free = |path: &PathBuf| {
            path.symlink_metadata().is_err()
                && self.entries.iter().all(|it| it.file.stored.path != *path)
        };
        project_file_names(source).find(is_free).unwrap_or_default()
    }
}

pub(super) fn not_open() -> ToolError {
    let message = "You have no file open with that canvasId. Call file_open.";
    ToolError::new(ErrorCode::CanvasNotFound, message)
}

fn as_text<S: serde::Serializer>(path: &Path, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(&path.display())
}
