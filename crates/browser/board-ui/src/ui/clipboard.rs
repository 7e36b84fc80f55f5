//! Cut, copy and paste.

use gloo_events::{EventListener, EventListenerOptions};
use inkgate_editor::{Command, Editor};
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ClipboardEvent, DataTransfer, Event};

use super::Studio;
use super::keyboard::TAKES_KEYS;
use super::parts::{comes_from, shortcut_text};
use crate::files;

const TEXT: &str = "text/plain";

/// Answers the keys. Their events need no permission, unlike the clipboard's own methods.
pub(super) fn listen(studio: Studio) {
    let on = |name, handle: fn(Studio, &DataTransfer)| {
        let listener = move |event: &Event| {
            let data = event.unchecked_ref::<ClipboardEvent>().clipboard_data();
            if let Some(data) = data.filter(|_| !comes_from(event, TAKES_KEYS)) {
                event.prevent_default();
                studio.outlive(|| handle(studio, &data));
            }
        };
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&document(), name, options, listener).forget();
    };
    on("copy", |studio, data| {
        copy_into(studio, data);
    });
    on("cut", |studio, data| {
        if copy_into(studio, data) {
            studio.run(Command::Delete);
        }
    });
    on("paste", |studio, data| {
        if !files::paste_files(studio, data) {
            paste_text(studio, data.get_data(TEXT).unwrap_or_default());
        }
    });
}

fn copy_into(studio: Studio, data: &DataTransfer) -> bool {
    studio.read(Editor::copy).flatten().is_some_and(|text| data.set_data(TEXT, &text).is_ok())
}

fn paste_text(studio: Studio, text: String) {
    if !Editor::can_paste(&text) && files::paste_text(studio, &text) {
        return;
    }
    studio.act(move |editor, board| match Editor::can_paste(&text) {
        true => editor.paste(board, &text),
        false if editor.cell_mode().is_some() => editor.paste_cells(board, &text),
        false => editor.insert_text(board, &text),
    });
}

/// Copies from a menu, and then runs `next` if that worked.
pub(super) fn copy(studio: Studio, next: Option<Command>) {
    let Some(text) = studio.read(Editor::copy).flatten() else { return };
    write(studio, text, move || next.into_iter().for_each(|command| studio.run(command)));
}

/// Puts text on the clipboard from a button or a menu, and then calls `done` if that worked.
pub(crate) fn write(studio: Studio, text: String, done: impl FnOnce() + 'static) {
    spawn_local(async move {
        match JsFuture::from(window().navigator().clipboard().write_text(&text)).await {
            Ok(_) => done(),
            Err(_) => refused(studio, "Ctrl+C"),
        }
    });
}

/// Pastes from a menu.
pub(super) fn paste(studio: Studio) {
    spawn_local(async move {
        match JsFuture::from(window().navigator().clipboard().read_text()).await {
            Ok(text) => paste_text(studio, text.as_string().unwrap_or_default()),
            Err(_) => refused(studio, "Ctrl+V"),
        }
    });
}

fn refused(studio: Studio, chord: &str) {
    let keys = shortcut_text(chord);
    studio.warn(format!("The browser keeps the clipboard from this menu. Press {keys} instead."));
}
