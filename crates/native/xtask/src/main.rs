//! Builds Inkgate with nothing but cargo. `scripts/build` is the way in.

mod binary;
mod cargo;
mod extension;
mod files;
mod manifest;
mod page_scripts;
mod styles;
mod tools;
mod wasm;

use std::{env, fs, path::Path, process::ExitCode};

use anyhow::{Result, bail};

use crate::{
    cargo::{Profile, Workspace},
    extension::Extension,
    manifest::Browser,
};

const USAGE: &str = "\
Usage: scripts/build [--tests | --dev | --wasm]

  (nothing)  The release: dist/chrome, dist/firefox, a zip of each, and dist/inkgate
  --tests    The same with an unoptimised binary and no wasm for charts, which saves minutes
  --dev      The same folders and binary, unoptimised and without the zips
  --wasm     Like --dev, but keeps the binary and the tool definitions of the last build";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let workspace = Workspace::read()?;
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => package(&workspace, &complete(&workspace)?, Profile::Release),
        ["--tests"] => {
            binary::build_bare(&workspace)?;
            tools::generate(&workspace)?;
            package(&workspace, &Extension::build(&workspace, Profile::Wasm)?, Profile::Dev)
        }
        ["--dev"] => {
            binary::build_bare(&workspace)?;
            tools::generate(&workspace)?;
            binary::publish(&workspace, Profile::Dev)?;
            refresh(&workspace)
        }
        ["--wasm"] => refresh(&workspace),
        // What the binary's build script asks for when `cargo install` builds it.
        ["--bundle", path] => complete(&workspace)?.write_bundle(Path::new(path)),
        // What `scripts/bench` asks for.
        ["--engine"] => wasm::build_engine(&workspace),
        _ => bail!(USAGE),
    }
}

fn refresh(workspace: &Workspace) -> Result<()> {
    let extension = Extension::build(workspace, Profile::Dev)?;
    extension.with_charts(workspace, Profile::Dev)?.write_folders(&workspace.dist())
}

fn complete(workspace: &Workspace) -> Result<Extension> {
    tools::build(workspace)?;
    tools::generate(workspace)?;
    Extension::build(workspace, Profile::Wasm)?.with_charts(workspace, Profile::Wasm)
}

fn package(workspace: &Workspace, extension: &Extension, binary_profile: Profile) -> Result<()> {
    let dist = workspace.dist();
    extension.write_folders(&dist)?;
    for browser in Browser::ALL {
        let path = dist.join(format!("inkgate-{}.zip", browser.name()));
        fs::write(path, extension.for_store(browser)?.zip()?)?;
    }
    let bundle = workspace.target.join("extension.zip");
    extension.write_bundle(&bundle)?;
    binary::build_with(workspace, binary_profile, &bundle)?;
    binary::publish(workspace, binary_profile)
}
