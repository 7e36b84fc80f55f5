//! The `inkgate` binary.

use std::{env::consts::EXE_SUFFIX, fs, path::Path};

use anyhow::Result;

use crate::cargo::{self, Profile, Workspace};

pub(crate) const PACKAGE: &str = "inkgate";

/// Builds the binary around an extension that is already bundled.
pub(crate) fn build_with(workspace: &Workspace, profile: Profile, bundle: &Path) -> Result<()> {
    let mut build = workspace.build(profile);
    cargo::run(build.args(["--package", PACKAGE]).env("INKGATE_BUNDLE", bundle))
}

/// Puts the built binary in `dist`.
pub(crate) fn publish(workspace: &Workspace, profile: Profile) -> Result<()> {
    let dist = workspace.dist();
    fs::create_dir_all(&dist)?;
    // The old binary may be running, and then it can be replaced but not written to.
    let staged = dist.join("inkgate.new");
    fs::copy(workspace.program(PACKAGE, profile), &staged)?;
    Ok(fs::rename(staged, dist.join(format!("{PACKAGE}{EXE_SUFFIX}")))?)
}
