//! `sourceRef`: a file's text in place of a cell tool's inline text.

use std::path::{Path, PathBuf};

use inkgate_catalogue::Tool;
use inkgate_protocol::{ToolError, ToolResult};
use serde_json::Value;

use super::arguments::Arguments;
use crate::text_file;

const FIELD: &str = "sourceRef";

/// The tool that [`probe`] gives the arguments of.
pub(super) const PROBE_TOOL: Tool = Tool::CanvasWrite;

/// An empty write to the place that `arguments` name. It changes nothing, and succeeds only under
/// a grant that lets the caller write cells there.
pub(super) fn probe(arguments: &Arguments) -> ToolResult<Arguments> {
    let mut probe = arguments.only(&["canvasId", "pageId", "at"]);
    probe.set("content", &"")?;
    Ok(probe)
}

/// A file that a call names, not yet looked for.
pub(super) struct Reference {
    path: PathBuf,
    inline_field: &'static str,
}

impl Reference {
    /// Takes the reference out of a call's arguments, if it has one.
    pub(super) fn take(tool: Option<Tool>, arguments: &mut Arguments) -> ToolResult<Option<Self>> {
        let inline_field = match tool {
            Some(Tool::CanvasWrite) => "content",
            Some(Tool::CanvasRender) => "source",
            _ => return Ok(None),
        };
        let path = arguments.get(FIELD);
        arguments.remove(FIELD);
        match path {
            Value::Null => Ok(None),
            _ if !arguments.get(inline_field).is_null() => {
                Err(invalid(&format!("give it or {inline_field}, not both")))
            }
            Value::String(path) => Ok(Some(Self { path: path.into(), inline_field })),
            _ => Err(invalid("must be the path of a file")),
        }
    }

    /// Reads the file, which must be under one of the canonical `roots`, into the arguments.
    pub(super) fn insert(self, roots: &[PathBuf], arguments: &mut Arguments) -> ToolResult<()> {
        let text = text_file::read(&self.resolve(roots)?)
            .map_err(|error| invalid(&format!("cannot use {}: {error}", self.path.display())))?;
        arguments.set(self.inline_field, &text)
    }

    /// A file outside the roots and a file that is not there give the same error.
    fn resolve(&self, roots: &[PathBuf]) -> ToolResult<PathBuf> {
        if roots.is_empty() {
            return Err(invalid(
                "no folder is open to it, since the server runs in the home folder or above. \
                Ask the person to add `--root DIR` after `inkgate mcp`",
            ));
        }
        let found = roots
            .iter()
            .filter(|_| !is_on_network(&self.path))
            .filter_map(|root| root.join(&self.path).canonicalize().ok())
            .find(|file| roots.iter().any(|root| file.starts_with(root)));
        found.ok_or_else(|| {
            let roots: Vec<_> = roots.iter().map(|root| root.to_string_lossy()).collect();
            invalid(&format!(
                "there is no file {} under {}. To use another folder, ask the person to add \
                `--root DIR` after `inkgate mcp`",
                self.path.display(),
                roots.join(" or ")
            ))
        })
    }
}

/// Merely resolving `\\server\share` makes Windows sign in to that server.
fn is_on_network(path: &Path) -> bool {
    use std::path::{Component, Prefix};
    matches!(path.components().next(), Some(Component::Prefix(prefix))
        if !matches!(prefix.kind(), Prefix::Disk(_) | Prefix::VerbatimDisk(_)))
}

fn invalid(cause: &str) -> ToolError {
    ToolError::invalid(FIELD, cause)
}
