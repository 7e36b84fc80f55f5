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

/// Builds the program alone.
pub(crate) fn build(workspace: &Workspace) -> Result<()> {
    cargo::run(workspace.build(Profile::Dev).args(["--package", PACKAGE]))
}

/// Has the built program write the files.
pub(crate) fn generate(workspace: &Workspace) -> Result<()> {
    cargo::run(Command::new(workspace.program(PROGRAM, Profile::Dev)).arg(folder(workspace)))
}
