//! `sourceRef`: a file's text in place of a tool's inline text, or its bytes in an upload.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use inkgate_access::Permission;
use inkgate_catalogue::Tool;
use inkgate_catalogue::page::{MAX_UPLOAD_BYTES, UploadedFile};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use serde_json::{Value, json};

use super::arguments::Arguments;
use super::paths::Workspace;
use super::route::{self, Request};
use crate::browsers::Browsers;
use crate::text_file;

const FIELD: &str = "sourceRef";
const MERMAID: &str = "mermaid";
const MARKDOWN: &str = "markdown";

/// The files that a call names, not yet looked for.
pub(super) enum Reference {
    Text {
        path: PathBuf,
        inline_field: &'static str,
    },
    /// The steps of `page_act`, of which some name a file.
    Uploads(Vec<Value>),
}

impl Reference {
    /// Takes the reference out of a call's arguments, if it has one.
    pub(super) fn take(tool: Option<Tool>, arguments: &mut Arguments) -> ToolResult<Option<Self>> {
        let inline_field = match tool {
            Some(Tool::CanvasWrite) => "content",
            Some(Tool::CanvasRender) => "source",
            Some(Tool::DrawDiagram) => MERMAID,
            Some(Tool::DrawSlides) => MARKDOWN,
            Some(Tool::PageAct) => {
                let Value::Array(steps) = arguments.get("steps") else { return Ok(None) };
                let names_file = steps.iter().any(|step| path_to_upload(step).is_some());
                return Ok(names_file.then_some(Self::Uploads(steps)));
            }
            _ => return Ok(None),
        };
        let path = arguments.get(FIELD);
        arguments.remove(FIELD);
        match path {
            Value::Null => Ok(None),
            _ if !arguments.get(inline_field).is_null() => {
                Err(invalid(&format!("give it or {inline_field}, not both")))
            }
            Value::String(path) => Ok(Some(Self::Text { path: path.into(), inline_field })),
            _ => Err(invalid("must be the path of a file")),
        }
    }

    /// Makes a call that changes nothing, and succeeds only under the grant that `arguments` need: an
    /// empty write to the same place, no steps in the same tab, or a look at the grant itself.
    pub(super) async fn check_grant(
        &self,
        browsers: &Arc<Browsers>,
        request: Request<'_>,
        arguments: &Arguments,
    ) -> ToolResult<()> {
        let (tool, kept, field, empty): (_, &[_], _, _) = match self {
            Self::Text { inline_field: MERMAID | MARKDOWN, .. } => {
                (Tool::GetState, &["canvasId", "pageId"], "ids", json!([]))
            }
            Self::Text { .. } => {
                (Tool::CanvasWrite, &["canvasId", "pageId", "at"], "content", json!(""))
            }
            Self::Uploads(_) => (Tool::PageAct, &["tabId"], "steps", json!([])),
        };
        let mut probe = arguments.only(kept);
        probe.set(field, &empty)?;
        let request = Request { tool: tool.name(), ..request };
        let answer = route::succeeded(&route::call(browsers, request, &probe).await?)?;
        let has =
            |it: Permission| it.state_flag().is_some_and(|flag| answer["grant"][flag] == true);
        let may_draw = [Permission::Create, Permission::EditAll, Permission::EditSelected]
            .into_iter()
            .any(has);
        let is_allowed = tool != Tool::GetState || may_draw;
        is_allowed.then_some(()).ok_or_else(|| ToolError::denied("Creating", Permission::Create))
    }

    /// Reads each file, which must be in the `workspace`, into the arguments.
    pub(super) fn insert(self, workspace: &Workspace, arguments: &mut Arguments) -> ToolResult<()> {
        match self {
            Self::Text { path, inline_field } => {
                let text = text_file::read(&workspace.to_read(&path)?);
                arguments.set(inline_field, &text.map_err(|error| unusable(&path, &error))?)
            }
            Self::Uploads(mut steps) => {
                let mut room = MAX_UPLOAD_BYTES;
                for (index, step) in steps.iter_mut().enumerate() {
                    let Some(path) = path_to_upload(step) else { continue };
                    let file = read_upload(path, workspace, &mut room);
                    step["file"] =
                        json!(file.map_err(|it| it.with("step", index).with("done", 0))?);
                    step[FIELD] = Value::Null;
                }
                arguments.set("steps", &steps)
            }
        }
    }
}

fn path_to_upload(step: &Value) -> Option<&Path> {
    step[FIELD].as_str().filter(|_| step["action"] == "upload").map(Path::new)
}

/// `room` is how many more bytes the call may have.
fn read_upload(path: &Path, workspace: &Workspace, room: &mut usize) -> ToolResult<UploadedFile> {
    let found = workspace.to_read(path)?;
    let bytes =
        text_file::read_bytes(&found, MAX_UPLOAD_BYTES).map_err(|error| unusable(path, &error))?;
    *room = room.checked_sub(bytes.len()).ok_or_else(|| {
        let message = format!("A call can upload {} MiB. Split it.", MAX_UPLOAD_BYTES >> 20);
        ToolError::new(ErrorCode::LimitExceeded, message)
    })?;
    Ok(UploadedFile {
        // The person is shown this name, so it is the file's own and not that of a link to it.
        name: found.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        media_type: mime_guess::from_path(&found).first_raw().unwrap_or_default().to_owned(),
        base64: BASE64_STANDARD.encode(bytes),
    })
}

fn unusable(path: &Path, cause: &anyhow::Error) -> ToolError {
    invalid(&format!("cannot use {}: {cause}", path.display()))
}

fn invalid(cause: &str) -> ToolError {
    ToolError::invalid(FIELD, cause)
}
