//! Passing on a page with its marks: as a PNG of the window, or as a file of all the notes.

use inkgate_anchor::{Notes, PageReport};
use inkgate_cells::CellRect;
use inkgate_consent::wording::count;
use inkgate_document::{Area, Asset, Object};
use inkgate_protocol::board::CAPTURE_REFUSED;
use inkgate_render::Scene;
use inkgate_session::Session;
use sycamore::prelude::*;
use sycamore::web::tags::{div, p};
use wasm_bindgen_futures::spawn_local;

use crate::context::Context;
use crate::files::download;
use crate::widgets::button;

pub(super) const EXPORT_NOTES: &str = "Export notes with pictures";

/// No screen has more pixels on a side, so an export keeps them all.
const LONGEST_SIDE: u32 = 8_192;
/// Only a tab of the extension's own can ask the browser for a permission.
const PERMISSION_PAGE: &str = "/pictures.html";

/// Takes a picture of the window for `then`, or says why there is none.
pub(super) fn with_capture(cx: Context, then: fn(Context, Asset, Area)) {
    spawn_local(async move {
        match cx.surface.capture().await {
            Ok(PageReport { picture, view, .. }) => {
                picture.into_iter().for_each(|it| then(cx, it, view));
            }
            Err(error) if error.message.contains(CAPTURE_REFUSED) => {
                offer_remedy(cx, move || with_capture(cx, then), None);
            }
            Err(error) => cx.toasts.warn(error.message),
        }
    });
}

/// `without` goes on with no more pictures.
fn offer_remedy(cx: Context, again: impl Fn() + Copy + 'static, without: Option<fn(Context)>) {
    cx.dialogs.open("Allow pictures of this page", move || {
        let allow = || drop(window().open_with_url_and_target(PERMISSION_PAGE, "_blank"));
        let retry = move || {
            cx.dialogs.close();
            again();
        };
        let skip = without.map(|without| {
            View::from(button("Export without them", move || {
                cx.dialogs.close();
                without(cx);
            }))
        });
        let cause = "The browser allows pictures of a tab once you have clicked Inkgate's toolbar \
            button there. Firefox forgets that at each reload.";
        let actions = (
            skip,
            button("Allow on all sites…", allow),
            button("Try again", retry).class("primary").bool_attr("autofocus", true),
        );
        let remedy = "Click that button, or allow pictures for good. Then try again.";
        let parts =
            (p().children(cause), p().children(remedy), div().class("actions").children(actions));
        div().class("file-form").children(parts).into()
    });
}

pub(super) fn export_window(cx: Context, capture: Asset, view: Area) {
    let saved = cx.editor.read(move |_, board| {
        let (project, page, fonts) = (board.project(), board.page(), &**cx.app.fonts());
        let assets = |id: &_| project.asset(id);
        let scene = Scene::new(fonts, &assets, board.objects());
        let scene = scene.with_cells(page.cells(), CellRect::EVERYTHING);
        let picture = scene.begin_over(&capture, view, LONGEST_SIDE);
        let picture = picture.and_then(|it| it.finish(fonts)).map_err(|it| it.to_string())?;
        download(project.name(), "png", "image/png", &picture.png)
            .map_err(|_| "the browser refused the download".to_owned())?;
        let is_left_out = |it: &&Object| {
            let is_in_view = it.is_present() && view.rect().contains(it.bounds(fonts).center());
            !is_in_view && !it.is_elsewhere()
        };
        let notes = Notes::of(project.name(), board.web_page(), board.objects());
        Ok::<_, String>(notes.map_or(0, |it| it.objects().filter(is_left_out).count()))
    });
    match saved {
        Some(Ok(0)) | None => {}
        Some(Ok(left_out)) => tell_of_left_out(cx, left_out),
        Some(Err(why)) => cx.toasts.warn(format!("The page was not exported: {why}.")),
    }
}

fn tell_of_left_out(cx: Context, left_out: usize) {
    cx.dialogs.open("Not every note is in the picture", move || {
        let words = format!(
            "The picture shows only what is in the window, and leaves out {}. You can export all \
             notes as one file, each with its own picture.",
            count(left_out, "note")
        );
        let export = move || {
            cx.dialogs.close();
            export_notes(cx);
        };
        let actions = (
            button("Not now", move || cx.dialogs.close()),
            button(EXPORT_NOTES, export).class("primary").bool_attr("autofocus", true),
        );
        let parts = (p().children(words), div().class("actions").children(actions));
        div().class("file-form").children(parts).into()
    });
}

pub(super) fn export_notes(cx: Context) {
    spawn_local(async move {
        cx.surface.read_other_pages().await;
        let missing = cx.recorder.take_missing_pictures().await;
        if missing > 0 && cx.recorder.was_refused() {
            offer_remedy(cx, move || export_notes(cx), Some(write_notes));
        } else {
            write_notes(cx);
        }
    });
}

fn write_notes(cx: Context) {
    let Some(file) = cx.app.read_notes(Session::notes_file).flatten() else { return };
    if download(&file.title, "html", "text/html", file.html.as_bytes()).is_err() {
        return cx.toasts.warn("The browser could not make the file. It may be short of memory.");
    }
    let words = format!("Exported {}", count(file.notes, "note"));
    match (cx.app.missing_notes(), file.without_picture) {
        (Some(missing), _) => cx.toasts.warn(format!("{words}. {missing}")),
        (None, 0) => cx.toasts.show(words),
        (None, missing) => cx.toasts.warn(format!(
            "{words}, {missing} with no picture. Inkgate can take one only of an open note whose \
             element is on the page."
        )),
    }
}
