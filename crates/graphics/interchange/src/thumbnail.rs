//! A project's picture in the list of projects.

use std::sync::Arc;

use inkgate_cells::CellRect;
use inkgate_document::{Asset, Project};
use inkgate_render::{Fonts, PictureOptions, Scene};

const SIDE: u32 = 320;
const MARGIN: f64 = 24.0;
/// More objects than this only darken a thumbnail, and would make the board stutter.
const MAX_OBJECTS: usize = 5_000;
/// Decoding a larger picture would too, so it shows as a grey box.
const MAX_PIXELS: u64 = 16_000_000;

/// A small picture of the first page, as a `data:` URL.
pub fn thumbnail(project: &Project, fonts: &Fonts) -> Option<String> {
    let page = project.first_page();
    let is_quick = |it: &&Asset| u64::from(it.width) * u64::from(it.height) <= MAX_PIXELS;
    let assets = |id: &_| project.asset(id).filter(is_quick);
    let stride = page.objects().len().div_ceil(MAX_OBJECTS).max(1);
    let scene = Scene::new(fonts, &assets, page.objects().step_by(stride).map(Arc::as_ref))
        .with_cells(page.cells(), CellRect::EVERYTHING);
    let blank = page.settings().canvas.frame().into();
    let frame = scene.bounds().map_or(blank, |frame| frame.padded(MARGIN));
    Some(scene.png(frame, PictureOptions::within(SIDE)).ok()?.data_url())
}
