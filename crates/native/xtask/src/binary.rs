//! The `inkgate` binary.

use std::{env::consts::EXE_SUFFIX, fs, path::Path};

use anyhow::Result;

use crate::cargo::{self, Profile, Workspace};

const PACKAGE: &str = "inkgate";

/// Reuses all that `scripts/test native` has built: with the examples come the dev-dependencies,
/// and so the same features of every crate.
const EVERY_PROGRAM: [&str; 5] = ["--workspace", "--exclude", "xtask", "--bins", "--examples"];

/// Builds the binary around an extension that is already bundled.
pub(crate) fn build_with(workspace: &Workspace, profile: Profile, bundle: &Path) -> Result<()> {
    let mut build = workspace.build(profile);
    match profile {
        Profile::Dev => build.args(EVERY_PROGRAM),
        _ => build.args(["--package", PACKAGE]),
    };
    cargo::run(build.env("INKGATE_BUNDLE", bundle))
}

/// Builds it unoptimised and with no extension, and with it the program that [`crate::tools`] runs.
pub(crate) fn build_bare(workspace: &Workspace) -> Result<()> {
    cargo::run(workspace.build(Profile::Dev).args(EVERY_PROGRAM))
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
