//! The manifest that tells one browser where the host is, and which extension may start it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use inkgate_protocol::client::HOST_NAME;
use serde_json::{Value, json};

use super::files;
use super::locations::{Family, Location};
use super::settings::ExtensionId;
use crate::home::Home;

/// The id that follows from the `key` in `manifest/chrome.json`.
const CHROMIUM_ID: &str = "igioenpcmadmohmnnlbghfphdpfooiie";
const FIREFOX_ID: &str = "inkgate@inkgate.invalid";

/// A manifest, and where it belongs.
pub(crate) struct Registration {
    location: Location,
    manifest: Value,
}

impl Registration {
    pub(super) fn new(location: Location, home: &Home, more_ids: &BTreeSet<ExtensionId>) -> Self {
        let mut manifest = json!({
            "name": HOST_NAME,
            "description": "Connects AI tools on this computer to Inkgate",
            "path": home.host_program().to_string_lossy(),
            "type": "stdio",
        });
        match location.family {
            Family::Chromium => {
                let ids = [CHROMIUM_ID].into_iter().chain(more_ids.iter().map(|id| id.0.as_str()));
                manifest["allowed_origins"] =
                    ids.map(|id| format!("chrome-extension://{id}/")).collect();
            }
            Family::Firefox => manifest["allowed_extensions"] = json!([FIREFOX_ID]),
        }
        Self { location, manifest }
    }

    /// The browser or profile that it is for.
    pub(crate) fn name(&self) -> &str {
        &self.location.name
    }

    pub(super) fn write(&self) -> Result<()> {
        files::write(self.path(), format!("{:#}\n", self.manifest).as_bytes())?;
        #[cfg(windows)]
        super::registry::write(&self.location)?;
        Ok(())
    }

    pub(super) fn remove(&self) -> Result<()> {
        #[cfg(windows)]
        super::registry::remove(&self.location)?;
        files::unless_absent(self.path(), fs::remove_file)?;
        // The folders that were made for a browser which is not there: only empty ones go.
        let folders = self.path().ancestors().skip(1).take_while(|it| *it != self.location.base);
        folders.map_while(|folder| fs::remove_dir(folder).ok()).for_each(drop);
        Ok(())
    }

    /// Whether the browser will find the manifest as [`Self::write`] left it.
    pub(crate) fn check(&self) -> Result<()> {
        let path = self.path().display();
        let bytes = fs::read(self.path()).with_context(|| format!("cannot read {path}"))?;
        let found: Value =
            serde_json::from_slice(&bytes).with_context(|| format!("{path} is not JSON"))?;
        for (field, expected) in self.manifest.as_object().into_iter().flatten() {
            ensure!(
                found[field] == *expected,
                "{path} has {} as its {field}, not {expected}",
                found[field]
            );
        }
        #[cfg(windows)]
        super::registry::check(&self.location)?;
        Ok(())
    }

    fn path(&self) -> &Path {
        &self.location.manifest
    }
}
