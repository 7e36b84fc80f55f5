//! `tools.json` and `schemas/`, which a small program in the catalogue crate writes.
//!
//! Running that program, and not linking the crate, keeps this one from being built again
//! whenever a tool changes.

use std::{path::PathBuf, process::Command};

use anyhow::Result;

use crate::cargo::{self, Profile, Workspace};

const PACKAGE: &str = "inkgate-catalogue";
const PROGRAM: &str = "write-schemas";

/// Where the files are kept between builds.
pub(crate) fn folder(workspace: &Workspace) -> PathBuf {
    workspace.target.join("tools")
}

/// Writes the files. The packages in `alongside` are built in the same run of cargo, so that
/// they share its dependencies.
pub(crate) fn generate(workspace: &Workspace, alongside: &[&str]) -> Result<()> {
    let packages = [PACKAGE].iter().chain(alongside).flat_map(|package| ["--package", package]);
    cargo::run(workspace.build(Profile::Dev).args(packages))?;
    cargo::run(Command::new(workspace.program(PROGRAM, Profile::Dev)).arg(folder(workspace)))
}
