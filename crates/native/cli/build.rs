//! Provides the zipped extension that the binary carries.
//!
//! `scripts/build` has made it already. `cargo install` has not, so it is built from here. A debug
//! build carries none, which keeps `cargo check` and `cargo test` quick.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const WASM: &str = "wasm32-unknown-unknown";

fn main() {
    println!("cargo::rerun-if-env-changed=INKGATE_BUNDLE");
    match bundle() {
        Ok(path) => println!("cargo::rustc-env=EXTENSION_ZIP={}", path.display()),
        Err(error) => println!("cargo::error={error}"),
    }
}

fn bundle() -> io::Result<PathBuf> {
    if let Some(path) = env::var_os("INKGATE_BUNDLE") {
        return Ok(path.into());
    }
    let output = variable("OUT_DIR")?;
    let path = output.join("extension.zip");
    if variable("PROFILE")? == Path::new("release") {
        build_extension(&path, &output.join("target"))?;
    } else {
        fs::write(&path, [])?;
    }
    Ok(path)
}

/// Builds in a `target` folder of its own, since the cargo that runs this script has locked the usual one.
fn build_extension(bundle: &Path, target: &Path) -> io::Result<()> {
    check_wasm_target()?;
    let root = variable("CARGO_MANIFEST_DIR")?.join("../../..");
    for input in ["Cargo.lock", "assets", "crates", "extension", "manifest"] {
        println!("cargo::rerun-if-changed={}", root.join(input).display());
    }
    let status = Command::new(variable("CARGO")?)
        .current_dir(root)
        .args(["run", "--locked", "--package", "xtask", "--", "--bundle"])
        .arg(bundle)
        .env("CARGO_TARGET_DIR", target)
        .env("CARGO_BUILD_BUILD_DIR", target)
        // These are meant for this machine's code, and would displace the wasm target's own.
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_BUILD_TARGET")
        .status()?;
    if status.success() { Ok(()) } else { Err(io::Error::other("the extension failed to build")) }
}

/// Cargo would say so too, but only after it has built the build tool.
fn check_wasm_target() -> io::Result<()> {
    let mut rustc = Command::new(variable("RUSTC")?);
    let folder = rustc.args(["--print", "target-libdir", "--target", WASM]).output()?.stdout;
    if Path::new(String::from_utf8_lossy(&folder).trim()).is_dir() {
        return Ok(());
    }
    let advice = format!("Inkgate needs Rust's wasm32 target. Run: rustup target add {WASM}");
    Err(io::Error::other(advice))
}

fn variable(name: &str) -> io::Result<PathBuf> {
    let unset = || io::Error::other(format!("cargo did not set {name}"));
    env::var_os(name).map(PathBuf::from).ok_or_else(unset)
}
