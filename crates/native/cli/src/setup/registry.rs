//! On Windows a browser finds the manifest through the default value of a registry key.

use anyhow::{Context, Result, ensure};
use windows_registry::CURRENT_USER;

use super::locations::Location;

pub(super) fn write(location: &Location) -> Result<()> {
    let Some(key) = &location.registry_key else { return Ok(()) };
    let manifest = location.manifest.to_string_lossy();
    let written = CURRENT_USER.create(key).and_then(|key| key.set_string("", &manifest));
    written.with_context(|| format!(r"cannot write HKEY_CURRENT_USER\{key}"))
}

pub(super) fn remove(location: &Location) -> Result<()> {
    let present = location.registry_key.iter().find(|key| CURRENT_USER.open(key).is_ok());
    let Some(key) = present else { return Ok(()) };
    CURRENT_USER.remove_tree(key).with_context(|| format!(r"cannot remove HKEY_CURRENT_USER\{key}"))
}

pub(super) fn check(location: &Location) -> Result<()> {
    let Some(key) = &location.registry_key else { return Ok(()) };
    let found = CURRENT_USER.open(key).and_then(|key| key.get_string(""));
    let is_ours = found.is_ok_and(|path| path == location.manifest.to_string_lossy());
    ensure!(is_ours, r"HKEY_CURRENT_USER\{key} does not name {}", location.manifest.display());
    Ok(())
}
