//! Opening a file as a project, and inserting one into the page.

use gloo_events::{EventListener, EventListenerOptions};
use inkgate_document::PageId;
use inkgate_interchange::Source;
use js_sys::Uint8Array;
use kurbo::{Point, Vec2};
use smol_str::SmolStr;
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, DataTransfer, DragEvent, Event, File};

use super::transfer::{blob, choose, list};
use super::{backup, worker};
use crate::app::Answer;
use crate::context::Context;

/// Between files that arrive together, so that none hides another wholly.
const CASCADE: Vec2 = Vec2::new(32.0, 32.0);

pub(super) fn choose_to_open(cx: Context) {
    choose(Source::EXTENSIONS, false, move |files| receive(cx, files, Destination::NewProject));
}

pub(super) fn choose_to_insert(cx: Context) {
    let centre = cx.editor.read(|editor, _| editor.camera().viewport().to_rect().center());
    choose(Source::EXTENSIONS, true, move |files| {
        receive(cx, files, Destination::Page(centre));
    });
}

pub(crate) fn listen_for_drops(cx: Context) {
    let on = |name, handle: fn(Context, &DragEvent, &DataTransfer)| {
        let listener = move |event: &Event| {
            let event: &DragEvent = event.unchecked_ref();
            let data =
                event.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0));
            if let Some(data) = data.filter(|_| !event.default_prevented()) {
                // Left alone, the browser would leave the board to show the file.
                event.prevent_default();
                handle(cx, event, &data);
            }
        };
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&window(), name, options, listener).forget();
    };
    on("dragover", |_, _, data| data.set_drop_effect("copy"));
    on("drop", |cx, event, data| {
        let at = Point::new(event.client_x().into(), event.client_y().into());
        receive(cx, list(data.files()), Destination::Page(Some(at)));
    });
}

/// Inserts the clipboard's files.
pub(crate) fn paste_files(cx: Context, files: Vec<File>) {
    receive(cx, files, Destination::Page(None));
}

/// Inserts text that is a drawing or terminal output, and says whether it was.
pub(crate) fn paste_text(cx: Context, text: &str) -> bool {
    let is_drawing = !matches!(
        Source::of_text("", text),
        Source::Text | Source::Deck | Source::Project | Source::Backup
    );
    let is_ours = is_drawing || text.contains('\x1b');
    if is_ours && let Ok(file) = blob(text.as_bytes()) {
        let target = paste_target(cx);
        spawn_local(async move {
            let work = import_file(cx, String::new(), &file, Destination::Page(None), &target);
            match cx.tasks.run("Pasting…".to_owned(), work).await {
                Some(Ok(notes)) => report_problems(cx, &notes),
                Some(Err(why)) => report_problems(cx, &[format!("Nothing was pasted: {why}.")]),
                None => {}
            }
        });
    }
    is_ours
}

#[derive(Clone, Copy)]
enum Destination {
    NewProject,
    /// Around a point of the viewport, or else under the pointer.
    Page(Option<Point>),
}

/// The project and the page that are open.
type PasteTarget = Option<(SmolStr, PageId)>;

fn paste_target(cx: Context) -> PasteTarget {
    cx.editor.read(|_, board| (board.identity().session.clone(), board.focus().page().clone()))
}

fn receive(cx: Context, files: Vec<File>, mut destination: Destination) {
    let target = paste_target(cx);
    spawn_local(async move {
        let mut messages = Vec::new();
        for (number, file) in (1..).zip(&files) {
            if is_backup(file).await {
                backup::restore(cx, file.clone()).await;
                continue;
            }
            let name = file.name();
            let words = match files.len() {
                1 => format!("Opening {name}…"),
                count => format!("Opening {name} ({number} of {count})…"),
            };
            let work = import_file(cx, name.clone(), file, destination, &target);
            match cx.tasks.run(words, work).await {
                None => break,
                Some(Ok(notes)) if notes.is_empty() => {}
                Some(Ok(notes)) => {
                    messages.push(format!("Not all of {name} could be kept. {}", notes.join(" ")));
                }
                Some(Err(why)) => messages.push(format!("{name} could not be opened: {why}.")),
            }
            if let Destination::Page(Some(at)) = &mut destination {
                *at += CASCADE;
            }
        }
        report_problems(cx, &messages);
    });
}

/// A file that cannot be read is left to the importer, which says why.
async fn is_backup(file: &File) -> bool {
    let Ok(head) = file.slice_with_i32_and_i32(0, Source::HEAD_BYTES as i32) else { return false };
    JsFuture::from(head.array_buffer()).await.is_ok_and(|head| {
        Source::of_head(&file.name(), &Uint8Array::new(&head).to_vec()) == Source::Backup
    })
}

/// Reads a file into its place, and gives the notes of what could not be kept.
async fn import_file(
    cx: Context,
    name: String,
    file: &Blob,
    destination: Destination,
    target: &PasteTarget,
) -> Answer<Vec<String>> {
    let read_and_insert = async {
        let read = worker::import(name, file).await?;
        match destination {
            Destination::Page(at)
                if !matches!(read.report.source, Some(Source::Project | Source::Deck)) =>
            {
                if paste_target(cx) != *target {
                    return Err("another page is open now".to_owned());
                }
                let (file, mut notes) = (read.project()?, read.report.notes);
                if let count @ 2.. = file.pages().len() {
                    notes.push(format!("Only the first of its {count} pages was added; Menu → Open… opens them all."));
                }
                cx.editor.update(move |editor, board| editor.insert_page(board, &file, at));
                Ok((notes, None))
            }
            _ => Ok((read.report.notes, Some(read.journal))),
        }
    };
    let (notes, new_project) = cx.app.expecting_edit(read_and_insert).await?;
    if let Some(journal) = new_project {
        // The project that was open stays stored, and in the list of projects.
        cx.app.open_journal(journal).await;
    }
    Ok(notes)
}

fn report_problems(cx: Context, messages: &[String]) {
    if !messages.is_empty() {
        cx.root_scope.run_in(|| cx.toasts.warn(messages.join("\n")));
    }
}
