//! The extension's files, and the packages made of them.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg,
};

use crate::{
    cargo::{Profile, Workspace},
    files::{Files, write_if_changed},
    manifest::{self, Browser, Manifest},
    page_scripts, styles, tools, wasm,
};

const ICON_SIZES: [u16; 4] = [16, 32, 48, 128];

/// Everything that the browsers share, which is all but the manifest.
pub(crate) struct Extension {
    files: Files,
    manifests: PathBuf,
}

impl Extension {
    pub(crate) fn build(workspace: &Workspace, profile: Profile) -> Result<Self> {
        let root = &workspace.root;
        let mut files = Files::default();
        files.add_folder("", &root.join("extension"))?;
        for folder in ["automation", "page"] {
            page_scripts::add(&root.join("extension"), folder, &mut files)?;
        }
        styles::add(&root.join("extension"), &mut files)?;
        files.add_folder("fonts/", &root.join("assets/fonts"))?;
        files.add_folder("", &tools::folder(workspace))?;
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            files.insert(licence, fs::read(root.join(licence))?);
        }
        add_icons(&root.join("assets/icon.svg"), &mut files)?;
        wasm::build(workspace, profile, &mut files)?;
        Ok(Self { files, manifests: root.join("manifest") })
    }

    /// Adds the module for charts.
    pub(crate) fn with_charts(mut self, workspace: &Workspace, profile: Profile) -> Result<Self> {
        wasm::build_charts(workspace, profile, &mut self.files)?;
        Ok(self)
    }

    /// Writes a folder per browser, ready to be loaded unpacked.
    pub(crate) fn write_folders(&self, dist: &Path) -> Result<()> {
        Browser::ALL.into_iter().try_for_each(|browser| {
            self.unpacked(browser)?.write_folder(&dist.join(browser.name()))
        })
    }

    /// Writes the archive that the binary carries: the same folders, zipped.
    pub(crate) fn write_bundle(&self, path: &Path) -> Result<()> {
        let mut bundle = Files::default();
        for browser in Browser::ALL {
            bundle.add_tree(&format!("{}/", browser.name()), self.unpacked(browser)?);
        }
        write_if_changed(path, &bundle.zip()?)
    }

    /// The files to upload. Chrome's store assigns an id itself, and refuses a `key`.
    pub(crate) fn for_store(&self, browser: Browser) -> Result<Files> {
        let mut manifest = manifest::read(&self.manifests, browser)?;
        manifest.remove("key");
        self.with_manifest(&manifest)
    }

    fn unpacked(&self, browser: Browser) -> Result<Files> {
        self.with_manifest(&manifest::read(&self.manifests, browser)?)
    }

    fn with_manifest(&self, manifest: &Manifest) -> Result<Files> {
        let mut files = self.files.clone();
        files.insert("manifest.json", serde_json::to_vec_pretty(manifest)?);
        Ok(files)
    }
}

/// Chrome takes no SVG as an icon, so each size is rendered from the one drawing.
fn add_icons(source: &Path, files: &mut Files) -> Result<()> {
    let svg = fs::read(source)?;
    let tree = usvg::Tree::from_data(&svg, &usvg::Options::default(), &usvg::Resolvers::default())?;
    for size in ICON_SIZES {
        let mut pixmap = Pixmap::new(size.into(), size.into()).context("an icon has no size")?;
        let scale = f32::from(size) / tree.size().width();
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        files.insert(format!("icons/{size}.png"), pixmap.encode_png()?);
    }
    files.insert("icons/icon.svg", svg);
    Ok(())
}
