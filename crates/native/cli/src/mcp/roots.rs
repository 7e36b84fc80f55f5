//! The folders whose files a client may name.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use percent_encoding::percent_decode_str;
use rmcp::RoleServer;
use rmcp::service::RequestContext;

/// How long a client may take to list its roots.
const LIST_TIME: Duration = Duration::from_secs(10);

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
    pub(super) async fn for_client(&self, context: &RequestContext<RoleServer>) -> Vec<PathBuf> {
        let mut roots = self.0.clone();
        roots.extend(of_client(context).await.unwrap_or_default());
        if roots.is_empty() {
            roots.extend(working_folder());
        }
        roots
    }
}

#[expect(deprecated, reason = "clients on the revisions before 2026-07-28 still have roots")]
async fn of_client(context: &RequestContext<RoleServer>) -> Option<Vec<PathBuf>> {
    context.client_capabilities()?.roots?;
    let listed = tokio::time::timeout(LIST_TIME, context.peer.list_roots()).await.ok()?.ok()?;
    Some(listed.roots.iter().filter_map(|root| folder_of(&root.uri)?.canonicalize().ok()).collect())
}

fn folder_of(uri: &str) -> Option<PathBuf> {
    let rest = uri.strip_prefix("file://")?;
    let path = percent_decode_str(rest.trim_start_matches("localhost")).decode_utf8().ok()?;
    let relative = path.strip_prefix('/')?;
    // In `file:///C:/work` the drive is what makes the path absolute.
    Some(if cfg!(windows) { relative } else { &path }.into())
}

/// Desktop clients start their servers in `/` or the home folder, where all of a person's files are.
fn working_folder() -> Option<PathBuf> {
    let folder = Path::new(".").canonicalize().ok()?;
    let home = env::home_dir().and_then(|home| home.canonicalize().ok());
    let holds_home = home.is_some_and(|home| home.starts_with(&folder));
    (folder.parent().is_some() && !holds_home).then_some(folder)
}
