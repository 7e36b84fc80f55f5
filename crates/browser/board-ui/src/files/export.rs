//! The dialog that exports a page as a picture, as text or as another editor's file.

use futures::future::abortable;
use futures::{FutureExt, TryFutureExt};
use inkgate_board::Board;
use inkgate_interchange::{ExportFormat, ExportJob};
use js_sys::{Array, Object, Promise, Reflect};
use sycamore::prelude::*;
use sycamore::web::tags::{div, img, input, label, option, p, select};
use sycamore::web::{bind, events};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, future_to_promise, spawn_local};
use web_sys::{Blob, ClipboardItem, Url};

use super::save::checkbox;
use super::transfer::download_blob;
use super::worker;
use crate::context::Context;
use crate::widgets::{button, when};

const CUT_OFF: &str = "Something reaches past the edge of the slide, and a picture cuts it off there. \
    Move it or make it smaller to keep all of it.";

/// What the person has chosen in the dialog.
#[derive(Clone, Copy)]
struct ExportChoices {
    cx: Context,
    selection_only: Signal<bool>,
    transparent: Signal<bool>,
    scale: Signal<String>,
    /// Until the person chooses, a picture is editable if it shows all that its objects hold.
    editable: Signal<Option<bool>>,
    shows_all: Signal<bool>,
    is_cut_off: Signal<bool>,
}

pub(super) fn open(cx: Context) {
    cx.dialogs.open("Export", move || form(cx));
}

fn form(cx: Context) -> View {
    let has_selection = cx
        .editor
        .read(|_, board| !board.focus().objects().is_empty() || board.focus().cells().is_some());
    let form = ExportChoices {
        cx,
        selection_only: create_signal(false),
        transparent: create_signal(false),
        scale: create_signal("2".to_owned()),
        editable: create_signal(None),
        shows_all: create_signal(true),
        is_cut_off: create_signal(false),
    };
    let preview = form.preview();
    let scales = ["1", "2", "4"].map(|scale| {
        option().value(scale).selected(scale == "2").children(format!("{scale}×")).into()
    });
    let has_cells = move || form.has_cells();
    let saves = |name, format| button(name, move || form.save(format));
    div()
        .class("file-form export")
        .children((
            img().class("file-picture").alt("The picture that will be exported").attr("src", move || preview.get_clone()),
            when(move || form.is_cut_off.get(), || p().class("cut-off").attr("role", "alert").children(CUT_OFF)),
            div().class("file-options").children((
                (has_selection == Some(true)).then(|| checkbox("Only the selection", form.selection_only)),
                checkbox("Transparent background", form.transparent),
                form.editable_choice(),
                label().children(("PNG size", select().children(Vec::<View>::from(scales)).bind(bind::value, form.scale))),
            )),
            p().class("muted").children(move || form.explanation()),
            p().class("muted").children("Hidden objects and the reference image are left out. Text and ANSI hold only cells. Files for draw.io, Excalidraw and Mermaid have what is covered too."),
            div().class("actions").children((
                saves("draw.io", ExportFormat::Drawio),
                saves("Excalidraw", ExportFormat::Excalidraw),
                saves("Mermaid", ExportFormat::Mermaid),
            )),
            div().class("actions").children((
                saves("Text", ExportFormat::Text).disabled(move || !has_cells()),
                saves("ANSI", ExportFormat::Ansi).disabled(move || !has_cells()),
                button("Copy PNG", move || form.copy()),
                saves("SVG", ExportFormat::Svg),
                saves("PNG", ExportFormat::Png).class("primary").bool_attr("autofocus", true),
            )),
        ))
        .into()
}

impl ExportChoices {
    fn job(self, board: &Board, format: Option<ExportFormat>) -> ExportJob {
        let selection =
            || (board.focus().objects().iter().cloned().collect(), board.focus().cells());
        ExportJob {
            page: board.page().id().clone(),
            selection: self.selection_only.get().then(selection),
            scale: self.scale.with_untracked(|scale| scale.parse()).unwrap_or(1.0),
            transparent: self.transparent.get(),
            // A preview looks the same either way.
            editable: format
                .and_then(|_| self.editable.get().or((!self.shows_all.get()).then_some(false))),
            format,
        }
    }

    fn is_editable(self) -> bool {
        self.editable.get().unwrap_or(self.shows_all.get())
    }

    fn editable_choice(self) -> View {
        let choice = input()
            .r#type("checkbox")
            .prop("checked", move || JsValue::from(self.is_editable()))
            .on(events::change, move |_| self.editable.set(Some(!self.is_editable())));
        label().children((choice, "Editable")).into()
    }

    fn explanation(self) -> &'static str {
        match (self.shows_all.get(), self.is_editable()) {
            (true, true) => "The file has the objects inside, and opens again as a board.",
            (true, false) => "The file is only a picture.",
            (false, true) => {
                "Whoever opens the file can see what is covered or cut off, the images’ originals, and the replies to notes."
            }
            (false, false) => {
                "“Editable” would give away more than the picture shows. Only a PNG hides what is covered."
            }
        }
    }

    fn has_cells(self) -> bool {
        let has_cells =
            |board: &Board| Some(self.job(board, None).of(board.project())?.has_cells());
        self.cx.app.read(has_cells) == Some(Some(true))
    }

    /// The address of a picture that follows the choices.
    fn preview(self) -> Signal<Option<String>> {
        let address = create_signal(None::<String>);
        create_effect(move || {
            let work =
                |board: &Board| worker::export(&board.view().to_project(), self.job(board, None));
            let Some(work) = self.cx.app.read(work) else { return };
            let (work, cancel) = abortable(work.map_ok(move |(report, picture)| {
                self.shows_all.set(report.shows_all);
                self.is_cut_off.set(report.is_cut_off);
                address.set(Url::create_object_url_with_blob(&picture).ok());
            }));
            spawn_local(work.map(drop));
            on_cleanup(move || cancel.abort());
        });
        create_effect(move || {
            let shown = address.get_clone();
            on_cleanup(move || drop(shown.as_deref().map(Url::revoke_object_url)));
        });
        address
    }

    /// Closes the dialog, and makes the file. Gives its title too, and whether it is whole.
    fn finish(self, format: ExportFormat) -> impl Future<Output = Option<(String, Blob, bool)>> {
        let cx = self.cx;
        let work = |board: &Board| {
            worker::export(&board.view().to_project(), self.job(board, Some(format)))
        };
        let work = cx.app.read(work);
        cx.dialogs.close();
        async move {
            let made = cx.tasks.run("Exporting…".to_owned(), work?).await?;
            match &made {
                Ok((report, _)) if report.notes.is_empty() => {}
                Ok((report, _)) => cx.toasts.warn(report.notes.join(" ")),
                Err(why) => cx.toasts.warn(format!("Nothing was exported: {why}.")),
            }
            made.ok().map(|(report, file)| (report.title, file, report.notes.is_empty()))
        }
    }

    fn save(self, format: ExportFormat) {
        let (cx, made) = (self.cx, self.finish(format));
        spawn_local(async move {
            if let Some((title, file, _)) = made.await
                && download_blob(&title, format.extension(), &file).is_err()
            {
                cx.toasts.warn("The browser could not make the file. It may be short of memory.");
            }
        });
    }

    fn copy(self) {
        // What is pasted elsewhere is meant as a picture.
        self.editable.set(Some(false));
        let (cx, made) = (self.cx, self.finish(ExportFormat::Png).shared());
        // The clipboard must be asked during the click, and can then wait for the picture.
        let picture = made.clone().map(|made| Ok(made.ok_or(JsValue::NULL)?.1.into()));
        let writing = write_to_clipboard(&future_to_promise(picture));
        spawn_local(async move {
            let Some((_, _, is_whole)) = made.await else { return };
            match async { JsFuture::from(writing?).await }.await {
                Ok(_) if is_whole => cx.toasts.show("The picture is on the clipboard."),
                Ok(_) => {}
                Err(_) => cx.toasts.warn(
                    "The browser keeps the clipboard from this board. Export a PNG file instead.",
                ),
            }
        });
    }
}

fn write_to_clipboard(png: &Promise) -> Result<Promise, JsValue> {
    let parts = Object::new();
    Reflect::set(&parts, &ExportFormat::Png.mime_type().into(), png)?;
    let item = ClipboardItem::new_with_record_from_str_to_blob_promise(&parts)?;
    Ok(window().navigator().clipboard().write(&Array::of1(&item)))
}
