//! The workspace as cargo sees it, and running cargo in it.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

/// The profiles in `Cargo.toml`, which says what each is for.
#[derive(Clone, Copy)]
pub(crate) enum Profile {
    Dev,
    Release,
    Wasm,
}

impl Profile {
    fn name(self) -> &'static str {
        match self {
            Self::Dev => "dev",
            Self::Release => "release",
            Self::Wasm => "wasm",
        }
    }

    /// The folder in which cargo leaves this profile's artifacts.
    pub(crate) fn folder(self) -> &'static str {
        match self {
            Self::Dev => "debug",
            _ => self.name(),
        }
    }
}

/// What the build needs of `cargo metadata`.
#[derive(Deserialize)]
pub(crate) struct Workspace {
    #[serde(rename = "workspace_root")]
    pub(crate) root: PathBuf,
    #[serde(rename = "target_directory")]
    pub(crate) target: PathBuf,
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
}

impl Workspace {
    pub(crate) fn read() -> Result<Self> {
        let output = cargo(Path::new(env!("CARGO_MANIFEST_DIR")))
            .args(["metadata", "--no-deps", "--format-version=1"])
            .stderr(Stdio::inherit())
            .output()?;
        serde_json::from_slice(&output.stdout).context("cargo could not describe the workspace")
    }

    pub(crate) fn dist(&self) -> PathBuf {
        self.root.join("dist")
    }

    /// Where cargo leaves a program that it built for this machine.
    pub(crate) fn program(&self, name: &str, profile: Profile) -> PathBuf {
        self.target.join(profile.folder()).join(name).with_extension(env::consts::EXE_EXTENSION)
    }

    /// The packages that link to a wasm module of their own.
    pub(crate) fn wasm_packages(&self) -> impl Iterator<Item = &str> {
        let is_module = |target: &Target| target.kind.iter().any(|kind| kind == "cdylib");
        self.packages
            .iter()
            .filter(move |package| package.targets.iter().any(is_module))
            .map(|package| package.name.as_str())
    }

    /// A `cargo build` to add arguments to, and then [`run`].
    pub(crate) fn build(&self, profile: Profile) -> Command {
        let mut command = cargo(&self.root);
        command.args(["build", "--profile", profile.name()]);
        command
    }
}

fn cargo(folder: &Path) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(folder);
    // Build scripts that watch these would run again whenever cargo is next started by hand.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

/// Runs a command to its end, and fails if it does.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().to_owned();
    let status = command.status().with_context(|| format!("cannot start {}", program.display()))?;
    ensure!(status.success(), "{} failed", program.display());
    Ok(())
}
