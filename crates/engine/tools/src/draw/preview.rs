//! `getPreview`: a picture of what the grant shows.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use inkgate_anchor::{PageQuestion, PageReport};
use inkgate_cells::CellRect;
use inkgate_document::{Area, Object, PageId};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use inkgate_render::{Fonts, Frame, Painting, PictureOptions, Scene};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::definition::{BoardTool, Definition};
use crate::{Context, ToolState};

pub(super) const DEFAULT_SIDE: u32 = 1_024;
pub(super) const MAX_SIDE: u32 = 4_096;
/// Around framed objects, in the page's pixels.
const MARGIN: f64 = 16.0;

/// Makes a picture.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct GetPreview {
    view: View,
    #[serde(default)]
    include_reference: bool,
    #[schemars(range(min = 1, max = MAX_SIDE))]
    max_size: Option<u32>,
    page_id: Option<PageId>,
    #[serde(rename = "canvasId")]
    _canvas: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum View {
    Selection,
    Canvas,
    Page,
}

impl Definition for GetPreview {
    const NAME: &str = "draw_get_preview";
    const METHOD: Option<&str> = Some("getPreview");
    const DESCRIPTION: &str = "A PNG (1024 px by default) to check your work. selection: the \
        objects that you may edit. canvas: everything (needs canvasRead). page: the web page in view (pageRead).";
    const UNTRUSTED: bool = true;
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Preview {
    mime_type: &'static str,
    width: u32,
    height: u32,
    /// The part of the page that the picture covers.
    bounds: Area,
    data_url: String,
}

impl BoardTool for GetPreview {
    fn run(self, context @ Context { board, fonts, .. }: Context<'_>) -> ToolResult<ToolState> {
        let side = super::count("/maxSize", self.max_size.unwrap_or(DEFAULT_SIDE), MAX_SIDE)?;
        let page = board.page(self.page_id.as_ref())?;
        let (cells, objects): (_, Vec<&Object>) = match self.view {
            View::Page => {
                return ToolState::ask(
                    context,
                    "The page view",
                    PageQuestion::Capture,
                    move |context, report| over_page(context, report?, side),
                );
            }
            View::Selection => (None, page.covered().map(Arc::as_ref).collect()),
            View::Canvas => (Some(page.canvas_cells()?), page.shown().map(Arc::as_ref).collect()),
        };
        let reference = if self.include_reference { page.reference()? } else { None };
        let images = objects.iter().filter(|object| object.geometry.asset().is_some());
        let mut assets: BTreeMap<_, _> = images.filter_map(|image| page.picture(image)).collect();
        assets.extend(reference.map(|(reference, asset)| (&reference.image.asset, asset)));
        let find_asset = |id: &_| assets.get(id).copied();

        let mut scene = Scene::new(fonts, &find_asset, objects);
        let artwork = scene.bounds();
        scene = scene.with_reference(reference.map(|(reference, _)| reference));
        if let Some(cells) = cells {
            scene = scene.with_cells(cells, CellRect::EVERYTHING);
        }
        let canvas = page.canvas().frame();
        let frame = match (self.view, artwork, scene.bounds()) {
            (View::Selection, Some(framed), _) | (View::Selection, None, Some(framed)) => {
                framed.padded(MARGIN)
            }
            (View::Canvas, _, Some(all)) if !canvas.contains_rect(all.rect()) => {
                Frame::from(canvas.union(all.padded(MARGIN).rect()))
            }
            _ => canvas.into(),
        };
        // A small drawing is enlarged to the size that was asked for, as a vector picture can be.
        let options = PictureOptions { max_scale: f64::INFINITY, ..PictureOptions::within(side) };
        paint(scene.begin(frame, options).map_err(too_large)?, frame.rect().into(), fonts)
    }
}

/// The capture has none of the board in it, so that only what the grant shows can be put back.
fn over_page(context: Context<'_>, report: PageReport, side: u32) -> ToolResult<ToolState> {
    let missing = || ToolError::new(ErrorCode::CaptureUnavailable, "The browser took no picture.");
    let (capture, page) = (report.picture.ok_or_else(missing)?, context.board.page(None)?);
    let assets: BTreeMap<_, _> = page.shown().filter_map(|image| page.picture(image)).collect();
    let find_asset = |id: &_| assets.get(id).copied();
    let mut scene = Scene::new(context.fonts, &find_asset, page.shown().map(Arc::as_ref));
    if let Some((cells, within)) = page.shown_cells() {
        scene = scene.with_cells(cells, within);
    }
    paint(
        scene.begin_over(&capture, report.view, side).map_err(too_large)?,
        report.view,
        context.fonts,
    )
}

/// Between the turns of a heavy picture the person's input is handled, Stop included.
fn paint(painting: Painting, bounds: Area, fonts: &Fonts) -> ToolResult<ToolState> {
    if !painting.is_complete() {
        return Ok(ToolState::Pause(Box::new(move |Context { fonts, .. }| {
            paint(painting.carry_on(fonts), bounds, fonts)
        })));
    }
    let picture = painting.finish(fonts).map_err(too_large)?;
    let (width, height, data_url) = (picture.width, picture.height, picture.data_url());
    Ok(ToolState::answer(&Preview { mime_type: "image/png", width, height, bounds, data_url }))
}

fn too_large(error: impl Display) -> ToolError {
    ToolError::new(ErrorCode::LimitExceeded, format!("{error}. Ask for a smaller maxSize."))
}
