//! Cut, copy and paste.

use gloo_events::{EventListener, EventListenerOptions};
use inkgate_editor::{Command, Editor};
use inkgate_interchange::Source;
use js_sys::Array;
use sycamore::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, ClipboardEvent, ClipboardItem, DataTransfer, Event, File};

use crate::context::Context;
use crate::files;
use crate::widgets::{is_for_drawing, shortcut_text};

const TEXT: &str = "text/plain";
/// Browsers hand over every picture as this.
const PICTURE: &str = "image/png";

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
    on("paste", |cx, data| paste_contents(cx, contents_of(data)));
}

/// What the clipboard holds.
#[derive(Default)]
struct Contents {
    text: String,
    files: Vec<File>,
}

impl Contents {
    /// Whether it is something to type. A spreadsheet copies a picture of its text too.
    fn is_words(&self) -> bool {
        match self.text.trim() {
            "" => self.files.is_empty(),
            text => {
                !Editor::can_paste(text)
                    && !matches!(Source::of_text("", text), Source::Excalidraw | Source::Drawio)
            }
        }
    }
}

fn contents_of(data: &DataTransfer) -> Contents {
    Contents { text: data.get_data(TEXT).unwrap_or_default(), files: files::list(data.files()) }
}

/// Answers a paste in the field of a label or of the cells. Shapes and pictures go on the board, and
/// only words in a label are left to the browser.
pub(super) fn paste_in_field(cx: Context, event: &Event) {
    let Some(data) = event.unchecked_ref::<ClipboardEvent>().clipboard_data() else { return };
    let contents = contents_of(&data);
    if is_in_cell_mode(cx) || !contents.is_words() {
        event.prevent_default();
        cx.root_scope.run_in(|| paste_contents(cx, contents));
    }
}

fn paste_contents(cx: Context, contents: Contents) {
    if is_in_cell_mode(cx) && contents.is_words() {
        cx.editor.update(move |editor, board| editor.paste_cells(board, &contents.text));
    } else if contents.files.is_empty() {
        paste_text(cx, contents.text);
    } else {
        files::paste_files(cx, contents.files);
    }
}

fn is_in_cell_mode(cx: Context) -> bool {
    cx.editor.read(|editor, _| editor.cell_mode().is_some()) == Some(true)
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
        match read().await {
            Ok(contents) => paste_contents(cx, contents),
            Err(_) => refused(cx, "Ctrl+V"),
        }
    });
}

async fn read() -> Result<Contents, JsValue> {
    let mut contents = Contents::default();
    for item in Array::from(&JsFuture::from(window().navigator().clipboard().read()).await?) {
        let item: ClipboardItem = item.unchecked_into();
        if item.types().includes(&TEXT.into(), 0) {
            let text: Blob = JsFuture::from(item.get_type(TEXT)).await?.unchecked_into();
            contents.text = JsFuture::from(text.text()).await?.as_string().unwrap_or_default();
        }
        if item.types().includes(&PICTURE.into(), 0) {
            let parts = Array::of1(&JsFuture::from(item.get_type(PICTURE)).await?);
            contents.files.push(File::new_with_blob_sequence(&parts, "image.png")?);
        }
    }
    Ok(contents)
}

fn refused(cx: Context, chord: &str) {
    let keys = shortcut_text(chord);
    cx.toasts
        .warn(format!("The browser keeps the clipboard from this menu. Press {keys} instead."));
}
