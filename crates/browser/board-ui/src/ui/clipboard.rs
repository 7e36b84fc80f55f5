//! Cut, copy and paste.

use gloo_events::{EventListener, EventListenerOptions};
use inkgate_editor::{Command, Editor};
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ClipboardEvent, DataTransfer, Event};

use crate::context::Context;
use crate::files;
use crate::widgets::{is_for_drawing, shortcut_text};

const TEXT: &str = "text/plain";

/// Answers the keys. Their events need no permission, unlike the clipboard's own methods.
pub(super) fn listen(cx: Context) {
    let on = |name, handle: fn(Context, &DataTransfer)| {
        let listener = move |event: &Event| {
            let data = event.unchecked_ref::<ClipboardEvent>().clipboard_data();
            if let Some(data) = data.filter(|_| is_for_drawing(event)) {
                event.prevent_default();
                cx.root_scope.run_in(|| handle(cx, &data));
            }
        };
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&document(), name, options, listener).forget();
    };
    on("copy", |cx, data| {
        copy_into(cx, data);
    });
    on("cut", |cx, data| {
        if copy_into(cx, data) {
            cx.editor.run(Command::Cut);
        }
    });
    on("paste", |cx, data| {
        if !files::paste_files(cx, data) {
            paste_text(cx, data.get_data(TEXT).unwrap_or_default());
        }
    });
}

fn copy_into(cx: Context, data: &DataTransfer) -> bool {
    cx.editor.read(Editor::copy).flatten().is_some_and(|text| data.set_data(TEXT, &text).is_ok())
}

fn paste_text(cx: Context, text: String) {
    if !Editor::can_paste(&text) && files::paste_text(cx, &text) {
        return;
    }
    cx.editor.update(move |editor, board| match Editor::can_paste(&text) {
        true => editor.paste(board, &text),
        false if editor.cell_mode().is_some() => editor.paste_cells(board, &text),
        false => editor.insert_text(board, &text),
    });
}

/// Copies from a menu, and then runs `next` if that worked.
pub(super) fn copy(cx: Context, next: Option<Command>) {
    let Some(text) = cx.editor.read(Editor::copy).flatten() else { return };
    write(cx, text, move || next.into_iter().for_each(|command| cx.editor.run(command)));
}

/// Puts text on the clipboard from a button or a menu, and then calls `done` if that worked.
pub(super) fn write(cx: Context, text: String, done: impl FnOnce() + 'static) {
    spawn_local(async move {
        match JsFuture::from(window().navigator().clipboard().write_text(&text)).await {
            Ok(_) => done(),
            Err(_) => refused(cx, "Ctrl+C"),
        }
    });
}

/// Pastes from a menu.
pub(super) fn paste(cx: Context) {
    spawn_local(async move {
        match JsFuture::from(window().navigator().clipboard().read_text()).await {
            Ok(text) => paste_text(cx, text.as_string().unwrap_or_default()),
            Err(_) => refused(cx, "Ctrl+V"),
        }
    });
}

fn refused(cx: Context, chord: &str) {
    let keys = shortcut_text(chord);
    cx.toasts
        .warn(format!("The browser keeps the clipboard from this menu. Press {keys} instead."));
}
