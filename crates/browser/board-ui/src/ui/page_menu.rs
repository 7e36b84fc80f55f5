//! What the person can do with the page and its marks together.

use inkgate_document::{Area, Asset};
use inkgate_session::Session;
use sycamore::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::clipboard;
use super::page_exports::{EXPORT_NOTES, export_notes, export_window, with_capture};
use crate::context::Context;
use crate::widgets::{Item, icons};

/// Their lines in the main menu.
pub(super) fn items(cx: Context) -> View {
    let on_page = |name, is_possible: bool, then: fn(Context, Asset, Area)| {
        let item = Item::new(name, move || with_capture(cx, then));
        item.icon(icons::CAMERA).enabled(is_possible && cx.surface.is_following.get()).if_enabled()
    };
    let has_notes = untrack(|| cx.app.read_notes(Session::notes_markdown)).flatten().is_some();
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
        on_page("Export the page with its marks", true, export_window),
        on_page("Capture page as reference", is_editable, set_reference),
        Item::new("Copy notes", move || copy_notes(cx))
            .icon(icons::MARKER)
            .enabled(has_notes)
            .into(),
        Item::new(EXPORT_NOTES, move || export_notes(cx))
            .icon(icons::EXPORT)
            .enabled(has_notes)
            .if_enabled(),
    ];
    items.into()
}

fn copy_notes(cx: Context) {
    spawn_local(async move {
        cx.surface.read_other_pages().await;
        let Some(text) = cx.app.read_notes(Session::notes_markdown).flatten() else { return };
        clipboard::write(cx, text, move || match cx.app.missing_notes() {
            Some(missing) => cx.toasts.warn(format!("Copied the notes as Markdown. {missing}")),
            None => cx.toasts.show("Copied the notes as Markdown"),
        });
    });
}
