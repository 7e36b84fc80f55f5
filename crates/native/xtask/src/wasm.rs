//! The wasm modules: the `cdylib` package `inkgate-NAME` becomes `wasm/NAME.js` and its binary.

use std::{fs, path::Path, time::SystemTime};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::{
    cargo::{self, Profile, Workspace},
    files::Files,
};

const TARGET: &str = "wasm32-unknown-unknown";
const CHARTS: &str = "inkgate-chart-module";

/// Compiles every module but that for charts, and adds it, with its bindings, to `files`.
pub(crate) fn build(workspace: &Workspace, profile: Profile, files: &mut Files) -> Result<()> {
    let packages: Vec<_> = workspace.wasm_packages().filter(|it| *it != CHARTS).collect();
    add(workspace, profile, &packages, files)
}

/// In a run of its own, or the features that merman asks of serde_json would reach every module.
pub(crate) fn build_charts(
    workspace: &Workspace,
    profile: Profile,
    files: &mut Files,
) -> Result<()> {
    add(workspace, profile, &[CHARTS], files)
}

fn add(
    workspace: &Workspace,
    profile: Profile,
    packages: &[&str],
    files: &mut Files,
) -> Result<()> {
    let options = packages.iter().flat_map(|package| ["--package", package]);
    cargo::run(workspace.build(profile).args(["--target", TARGET]).args(options))?;

    let artifacts = workspace.target.join(TARGET).join(profile.folder());
    let bindings = artifacts.join("bindings");
    for package in packages {
        let name = package.trim_start_matches("inkgate-");
        let input = artifacts.join(package.replace('-', "_")).with_extension("wasm");
        let binary = format!("{name}_bg.wasm");
        if modified(&bindings.join(&binary)) < modified(&input) {
            bind(&input, name, profile, &bindings)
                .with_context(|| format!("cannot bind {package}"))?;
        }
        for file in [format!("{name}.js"), binary] {
            files.insert(format!("wasm/{file}"), fs::read(bindings.join(file))?);
        }
        // `tsconfig.json` looks here, to check the extension's JavaScript against the exports.
        let types = workspace.target.join("types/wasm");
        let declarations = format!("{name}.d.ts");
        fs::create_dir_all(&types)?;
        fs::copy(bindings.join(&declarations), types.join(declarations))?;
    }
    Ok(())
}

/// Compiles the cell engine alone, into `dist/engine`. It is no part of the extension.
pub(crate) fn build_engine(workspace: &Workspace) -> Result<()> {
    let example = ["--target", TARGET, "--package", "inkgate-typeset", "--example", "engine"];
    cargo::run(workspace.build(Profile::Wasm).args(example))?;
    let input = workspace.target.join(TARGET).join("wasm/examples/engine.wasm");
    bind(&input, "engine", Profile::Wasm, &workspace.dist().join("engine"))
}

fn bind(input: &Path, name: &str, profile: Profile, output: &Path) -> Result<()> {
    Bindgen::new()
        .input_path(input)
        .out_name(name)
        .web(true)?
        // A page reloads after a panic. A worker cannot, so it makes a new instance.
        .reset_state_function(name == "background")
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(matches!(profile, Profile::Wasm))
        .remove_producers_section(true)
        .generate(output)
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}
