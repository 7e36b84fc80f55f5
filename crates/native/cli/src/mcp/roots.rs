//! The folders whose files a client may name.
#![expect(deprecated, reason = "MCP has deprecated roots, and clients still have nothing else")]

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use percent_encoding::percent_decode_str;
use rmcp::RoleServer;
use rmcp::model::{
    InputRequest, InputRequiredResult, InputResponses, ListRootsRequest, ListRootsResult,
};
use rmcp::service::RequestContext;
use serde::Deserialize;

/// How long a client may take to list its roots.
const LIST_TIME: Duration = Duration::from_secs(10);
/// The name of the question for them, and so of its answer.
const QUESTION: &str = "roots";

/// The canonical folders of `--root`.
pub(super) struct Roots(Vec<PathBuf>);

impl Roots {
    pub(super) fn new(folders: &[PathBuf]) -> Result<Self> {
        let canonical = |folder: &PathBuf| {
            folder.canonicalize().with_context(|| format!("cannot use --root {}", folder.display()))
        };
        folders.iter().map(canonical).collect::<Result<_>>().map(Self)
    }

    /// These and the client's own roots as they are now; without any, the working folder.
    /// `None` if the client has roots, and gives them only in its `responses` to [`question`].
    pub(super) async fn for_client(
        &self,
        context: &RequestContext<RoleServer>,
        responses: Option<&InputResponses>,
    ) -> Option<Vec<PathBuf>> {
        let revision = context.protocol_version().unwrap_or_default();
        let listed = if context.client_capabilities().is_none_or(|it| it.roots.is_none()) {
            None
        } else if inkgate_mcp::has_initialize(revision.as_str()) {
            let answer = tokio::time::timeout(LIST_TIME, context.peer.list_roots()).await;
            answer.ok().and_then(Result::ok)
        } else {
            responses?.get(QUESTION).and_then(|answer| ListRootsResult::deserialize(answer).ok())
        };
        let own = listed.iter().flat_map(|listed| &listed.roots);
        let mut roots = self.0.clone();
        roots.extend(own.filter_map(|root| folder_of(&root.uri)?.canonicalize().ok()));
        if roots.is_empty() {
            roots.extend(working_folder().and_then(|folder| folder.canonicalize().ok()));
        }
        Some(roots)
    }
}

/// Without `initialize` a server sends no requests. It answers a call with this, and is called again.
pub(super) fn question() -> InputRequiredResult {
    let request = InputRequest::ListRoots(ListRootsRequest::default());
    InputRequiredResult::from_input_requests([(QUESTION.to_owned(), request)].into())
}

fn folder_of(uri: &str) -> Option<PathBuf> {
    let rest = uri.strip_prefix("file://")?;
    let path = percent_decode_str(rest.trim_start_matches("localhost")).decode_utf8().ok()?;
    let relative = path.strip_prefix('/')?;
    // In `file:///C:/work` the drive is what makes the path absolute.
    Some(if cfg!(windows) { relative } else { &path }.into())
}

/// The folder that the client started the server in, if that is one of its own choosing. Desktop
/// clients use `/` or the home folder, where all of a person's files are.
pub(super) fn working_folder() -> Option<PathBuf> {
    let folder = env::current_dir().ok()?;
    let real = folder.canonicalize().ok()?;
    let home = env::home_dir().and_then(|home| home.canonicalize().ok());
    let holds_home = home.is_some_and(|home| home.starts_with(&real));
    (real.parent().is_some() && !holds_home).then_some(folder)
}
