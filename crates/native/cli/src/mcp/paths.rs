//! Which paths a client may read and write.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf, Prefix};

use inkgate_protocol::{ToolError, ToolResult};

use crate::disk::real_path;
use crate::home::Home;

const ADD_A_ROOT: &str = "ask the person to add `--root DIR` after `inkgate mcp`";
const NO_DOTS: &str = "work on files never reaches a file or folder whose name starts with a dot";

/// A client's roots, without Inkgate's own folder: the projects there need a grant.
pub(super) struct Workspace {
    roots: Vec<PathBuf>,
    own_folder: PathBuf,
    reads_dot_files: bool,
}

impl Workspace {
    /// The `roots` are canonical.
    pub(super) fn new(roots: Vec<PathBuf>, home: &Home) -> Self {
        let own_folder = real_path(home.path()).unwrap_or_else(|_| home.path().to_owned());
        Self { roots, own_folder, reads_dot_files: true }
    }

    /// For a call that needs no grant. Secrets are kept in such files as `.env` and `.git/config`.
    pub(super) fn without_dot_files(self) -> Self {
        Self { reads_dot_files: false, ..self }
    }

    /// The real path of the file that `sourceRef` names. One that is outside and one that is not
    /// there give the same error.
    pub(super) fn to_read(&self, path: &Path) -> ToolResult<PathBuf> {
        let (open, barred): (Vec<_>, Vec<_>) = (self.candidates(path).into_iter())
            .partition(|file| self.reads_dot_files || self.is_plain(file));
        if open.is_empty() && !barred.is_empty() {
            return Err(ToolError::invalid("sourceRef", NO_DOTS));
        }
        open.into_iter().find(|file| file.exists()).ok_or_else(|| {
            self.refusal("sourceRef", &format!("there is no file {}", path.display()))
        })
    }

    /// The real path of a file that may not exist yet. Of several roots, a relative path goes to the
    /// first that has the file, or else its folder, or else to the first.
    pub(super) fn to_write(&self, path: &str) -> ToolResult<PathBuf> {
        let invalid = |cause: &str| ToolError::invalid("file", cause);
        // A shell would expand these. Here they would make a folder called `~` or `file:`.
        if path.starts_with("~/") || path.contains("://") {
            return Err(invalid("give a plain path, absolute or relative to the workspace"));
        }
        let candidates = self.candidates(path.as_ref()).into_iter();
        let found =
            candidates.min_by_key(|it| (!it.exists(), !it.parent().is_some_and(Path::exists)));
        let file =
            found.ok_or_else(|| self.refusal("file", &format!("{path:.300} names no place")))?;
        if self.is_plain(&file) { Ok(file) } else { Err(invalid(NO_DOTS)) }
    }

    /// Whether it is no dot file, and in no dot folder. A root may itself lie in one.
    fn is_plain(&self, file: &Path) -> bool {
        let mut below_roots = self.roots.iter().filter_map(|root| file.strip_prefix(root).ok());
        below_roots.any(|path| !path.iter().any(starts_with_dot))
    }

    /// What `path` means under each root, as far as that lies in the workspace.
    fn candidates(&self, path: &Path) -> Vec<PathBuf> {
        let roots = self.roots.iter().filter(|_| !is_on_network(path));
        let is_inside = |file: &PathBuf| {
            self.roots.iter().any(|root| file.starts_with(root))
                && !file.starts_with(&self.own_folder)
        };
        roots.filter_map(|root| real_path(&root.join(path)).ok()).filter(is_inside).collect()
    }

    fn refusal(&self, field: &str, problem: &str) -> ToolError {
        let roots: Vec<_> = self.roots.iter().map(|root| root.to_string_lossy()).collect();
        let cause = match roots.join(" or ") {
            roots if roots.is_empty() => format!(
                "no folder is open to it, since the server runs in the home folder or above; {ADD_A_ROOT}"
            ),
            roots => format!("{problem} under {roots}. To use another folder, {ADD_A_ROOT}"),
        };
        ToolError::invalid(field, cause)
    }
}

fn starts_with_dot(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Merely resolving `\\server\share` makes Windows sign in to that server.
fn is_on_network(path: &Path) -> bool {
    matches!(path.components().next(), Some(Component::Prefix(prefix))
        if !matches!(prefix.kind(), Prefix::Disk(_) | Prefix::VerbatimDisk(_)))
}
