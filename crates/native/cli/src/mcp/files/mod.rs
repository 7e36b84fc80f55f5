//! Files as boards: `file_open`, `file_export`, and the board tools on a file, with no browser.
//!
//! This module decides whether a call is for a file. The files themselves are on a thread of their
//! own, since a board is not `Send`, and a layout or a slow disk must not hold up other calls.

mod board_file;
mod export;
mod local_board;
mod open_files;
mod worker;

use std::sync::Arc;

use inkgate_catalogue::files::{BoardCopy, FileExport, FileOpen};
use inkgate_catalogue::{Route, Tool, read_arguments};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult, failure_code, success, to_json};
use serde_json::{Value, json};

use self::export::Destination;
use self::open_files::{CANVAS_PREFIX, Chat};
use self::worker::Worker;
use super::arguments::Arguments;
use super::paths::Workspace;
use super::route::{self, Request};
use crate::browsers::Browsers;
use crate::home::Home;
use crate::open::{self, Shown};

/// The files that one client has opened.
pub(super) struct Files {
    home: Home,
    worker: Worker,
}

/// The `canvasId` of a file.
pub(super) struct FileCanvas(String);

impl Files {
    pub(super) fn new(home: Home) -> Self {
        Self { worker: Worker::new(home.clone()), home }
    }

    /// The file that a call is for, unless it is for a browser.
    pub(super) async fn meant(
        &self,
        browsers: &Arc<Browsers>,
        request: Request<'_>,
        arguments: &Arguments,
    ) -> ToolResult<Option<FileCanvas>> {
        let tool = Tool::from_name(request.tool);
        if !tool.is_some_and(|tool| tool.route() == Route::Board || tool == Tool::FileExport) {
            return Ok(None);
        }
        if let Some(id) = route::named_board(arguments) {
            return Ok(id.starts_with(CANVAS_PREFIX).then_some(FileCanvas(id)));
        }
        if arguments.get("view") == "page" || list_field(request, arguments).is_some() {
            return Ok(None);
        }
        if !self.worker.has_started() {
            return Ok(None);
        }
        let browsers = browsers.settled().await;
        let boards = browsers.iter().flat_map(|browser| &browser.holdings.canvases);
        let boards: Vec<_> = boards.map(|board| board.0.as_str()).collect();
        if boards.is_empty() {
            // It can only be for a file, perhaps one that is still being opened.
            self.worker.run(|_| Ok(())).await?;
        }
        let mut files = self.worker.list(&chat(request));
        let Some(last) = files.last().map(|file| file.canvas_id.clone()) else { return Ok(None) };
        files.retain(|file| !file.is_in_browser);
        match (&files[..], &boards[..]) {
            // Its refusal says how to reach the board that has it.
            ([], []) => Ok(Some(FileCanvas(last))),
            ([], _) => Ok(None),
            ([only], []) => Ok(Some(FileCanvas(only.canvas_id.clone()))),
            _ => {
                let ids: Vec<_> = files.iter().map(|it| &*it.canvas_id).chain(boards).collect();
                let message = "You have several boards and files. Pass one of these as canvasId.";
                Err(ToolError::new(ErrorCode::AmbiguousTarget, message).with("canvasIds", ids))
            }
        }
    }

    /// Refuses a `canvasId` that no `file_open` has given.
    pub(super) fn check_open(
        &self,
        FileCanvas(canvas): &FileCanvas,
        request: Request<'_>,
    ) -> ToolResult<()> {
        let is_open = self.worker.list(&chat(request)).iter().any(|file| file.canvas_id == *canvas);
        is_open.then_some(()).ok_or_else(open_files::not_open)
    }

    /// Runs a board's tool on a file.
    pub(super) async fn call(
        &self,
        FileCanvas(canvas): FileCanvas,
        request: Request<'_>,
        arguments: &Arguments,
    ) -> ToolResult<String> {
        let (chat, tool, json) = (chat(request), request.tool.to_owned(), arguments.json());
        self.worker.run(move |files| files.call(&chat, &canvas, &tool, &json)).await
    }

    /// `file_open`.
    pub(super) async fn open(
        &self,
        browsers: &Arc<Browsers>,
        request: Request<'_>,
        arguments: &Arguments,
        workspace: &Workspace,
    ) -> ToolResult<String> {
        let FileOpen { file, show } = read_arguments(&arguments.json())?;
        let (chat, path) = (chat(request), workspace.to_write(&file)?);
        let mut opened = self.worker.run(move |files| files.open(&chat, &path, show)).await?;
        if show {
            opened.notes.push(match open::show(&self.home, browsers, &opened.file).await {
                Ok(Shown { browser, .. }) => format!(
                    "It is open in {browser}, and that board owns it now. To go on editing, call request_access."
                ),
                Err(error) => format!("It could not be shown: {error:#}. You can still edit the file."),
            });
        }
        Ok(success(&opened))
    }

    /// `file_export`, from a file or else from a browser.
    pub(super) async fn export(
        &self,
        from: Option<FileCanvas>,
        browsers: &Arc<Browsers>,
        request: Request<'_>,
        arguments: &Arguments,
        workspace: &Workspace,
    ) -> ToolResult<String> {
        let (chat, json) = (chat(request), arguments.json());
        let FileExport { file, overwrite, .. } = read_arguments(&json)?;
        let to = Destination::new(workspace.to_write(&file)?, overwrite)?;
        if let Some(FileCanvas(canvas)) = from {
            return self.worker.run(move |files| files.export(&chat, &canvas, &json, &to)).await;
        }
        let envelope = route::call(browsers, request, arguments).await?;
        self.worker.run(move |files| to.write(&board_copy(&envelope)?, files.tools())).await
    }

    /// Runs a tool in the browsers. A list of what the client holds gains its files.
    pub(super) async fn call_browsers(
        &self,
        browsers: &Arc<Browsers>,
        request: Request<'_>,
        arguments: &Arguments,
    ) -> ToolResult<String> {
        let outcome = route::call(browsers, request, arguments).await;
        let Some(field) = list_field(request, arguments) else { return outcome };
        let files = self.worker.list(&chat(request));
        let code = outcome.as_ref().map_or_else(|it| Some(it.code), |it| failure_code(it));
        if files.is_empty() || code == Some(ErrorCode::InvalidInput) {
            return outcome;
        }
        let mut envelope = match outcome {
            Ok(envelope) if code.is_none() => route::parse(&envelope),
            _ if request.tool == Tool::ListAccess.name() => json!({ "ok": true, "grants": [] }),
            _ => json!({ "ok": true }),
        };
        let listed = envelope[field].as_array().into_iter().flatten().cloned();
        envelope[field] = listed.chain(files.iter().map(|file| json!(file))).collect::<Value>();
        Ok(to_json(&envelope))
    }
}

fn chat(request: Request<'_>) -> Chat {
    request.conversation.map(str::to_owned)
}

/// If a call lists what the client holds, the field of its answer in which files belong.
fn list_field(request: Request<'_>, arguments: &Arguments) -> Option<&'static str> {
    match Tool::from_name(request.tool)? {
        Tool::ListAccess => Some("files"),
        Tool::CanvasManage if arguments.get("action") == "list" => {
            arguments.get("canvasId").is_null().then_some("canvases")
        }
        _ => None,
    }
}

/// What a board has answered to `file_export`.
fn board_copy(envelope: &str) -> ToolResult<BoardCopy> {
    serde_json::from_str(envelope).map_err(|_| {
        let message = "The extension is older than inkgate. Ask the person to run `inkgate setup` \
            and to reload the extension.";
        let unread = ToolError::new(ErrorCode::UnsupportedVersion, message);
        route::succeeded(envelope).err().unwrap_or(unread)
    })
}
