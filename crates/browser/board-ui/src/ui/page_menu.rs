//! What the person can do with the page and its marks together.

use inkgate_anchor::{PageReport, notes};
use inkgate_cells::CellRect;
use inkgate_document::{Area, Asset};
use inkgate_render::Scene;
use sycamore::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::clipboard;
use crate::context::Context;
use crate::files::download;
use crate::widgets::{Item, icons};

/// No screen has more pixels on a side, so an export keeps them all.
const LONGEST_SIDE: u32 = 8_192;

/// Their lines in the main menu.
pub(super) fn items(cx: Context) -> View {
    let on_page = |name, is_possible: bool, then: fn(Context, Asset, Area)| {
        let item = Item::new(name, move || spawn_local(with_capture(cx, then)));
        item.icon(icons::CAMERA).enabled(is_possible && cx.surface.is_following.get()).if_enabled()
    };
    let text = cx.editor.read(|_, it| notes(it.project().name(), it.objects())).flatten();
    let has_notes = text.is_some();
    let copy = move || {
        clipboard::write(cx, text.clone().unwrap_or_default(), move || {
            cx.toasts.show("Copied the notes as Markdown");
        });
    };
    let set_reference = |cx: Context, capture, view| {
        cx.editor.update(move |editor, board| editor.set_capture(board, capture, view));
        cx.toasts.show("The page is now the reference image");
    };
    let (surface, is_slides) = (cx.surface, cx.editor.read(|_, it| it.project().is_slides()));
    let follows = surface.is_following.get();
    let follow = Item::new("Follow the page", move || surface.set_free(follows)).checked(follows);
    let is_editable = cx.editor.read(|_, board| !board.is_read_only()) == Some(true);
    let items: Vec<View> = vec![
        follow.enabled(cx.app.is_on_page() && is_slides == Some(false)).if_enabled(),
        on_page("Export the page with its marks", true, export),
        on_page("Capture page as reference", is_editable, set_reference),
        Item::new("Copy notes", copy).icon(icons::MARKER).enabled(has_notes).into(),
    ];
    items.into()
}

async fn with_capture(cx: Context, then: fn(Context, Asset, Area)) {
    match cx.surface.capture().await {
        Ok(PageReport { picture, view, .. }) => {
            picture.into_iter().for_each(|it| then(cx, it, view));
        }
        Err(error) => cx.toasts.warn(error.message),
    }
}

fn export(cx: Context, capture: Asset, view: Area) {
    let saved = cx.editor.read(move |_, board| {
        let (project, page) = (board.project(), board.page());
        let assets = |id: &_| project.asset(id);
        let scene = Scene::new(cx.app.fonts(), &assets, board.objects());
        let scene = scene.with_cells(page.cells(), CellRect::EVERYTHING);
        let picture = scene.begin_over(&capture, view, LONGEST_SIDE);
        let picture =
            picture.and_then(|it| it.finish(cx.app.fonts())).map_err(|it| it.to_string())?;
        download(project.name(), "png", "image/png", &picture.png)
            .map_err(|_| "the browser refused the download".to_owned())
    });
    if let Some(Err(why)) = saved {
        cx.toasts.warn(format!("The page was not exported: {why}."));
    }
}
