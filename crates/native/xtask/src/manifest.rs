//! Each browser's `manifest.json`: `manifest/base.json` with that browser's file laid over it.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use serde_json::{Map, Value};

/// A family of browsers that takes one build of the extension.
#[derive(Clone, Copy)]
pub(crate) enum Browser {
    Chrome,
    Firefox,
}

impl Browser {
    pub(crate) const ALL: [Self; 2] = [Self::Chrome, Self::Firefox];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Chrome => "chrome",
            Self::Firefox => "firefox",
        }
    }
}

pub(crate) type Manifest = Map<String, Value>;

/// A key in the browser's file replaces the base's whole value for that key.
pub(crate) fn read(folder: &Path, browser: Browser) -> Result<Manifest> {
    let mut manifest = Manifest::new();
    for name in ["base", browser.name()] {
        let path = folder.join(name).with_extension("json");
        let part: Manifest = serde_json::from_slice(&fs::read(&path)?)
            .with_context(|| format!("{} is not a JSON object", path.display()))?;
        manifest.extend(part);
    }
    manifest.insert("version".into(), env!("CARGO_PKG_VERSION").into());
    Ok(manifest)
}
