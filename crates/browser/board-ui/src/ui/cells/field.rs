//! The unseen text field on the cursor. It takes the keys, the clipboard and the input method, whose
//! list of candidates opens beside it.

use inkgate_cells::{Run, TextFormat};
use inkgate_editor::{CellCommand, Command};
use sycamore::prelude::*;
use sycamore::web::tags::{div, textarea};
use sycamore::web::{events, queue_microtask};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Event, HtmlTextAreaElement, InputEvent, KeyboardEvent};

use crate::context::Context;
use crate::editor::Each;
use crate::ui::commands::command_of;
use crate::ui::{clipboard, context_menu, copy_cells};
use crate::widgets::{key_of, place};

const TEXT: &str = "text/plain";

pub(super) fn field(cx: Context) -> View {
    let area = move || cx.stage.cell_field.get().unchecked_into::<HtmlTextAreaElement>();
    on_mount(move || cx.stage.focus());
    on_cleanup(move || {
        if document().active_element().is_some_and(|it| it.matches(".cell-field") == Ok(true)) {
            queue_microtask(move || cx.stage.focus());
        }
    });
    // Chromium ends a composition after its last input event, and Firefox before it.
    let take_text = move || {
        let text = area().value();
        area().set_value("");
        cx.editor.update(move |editor, board| match text.contains(char::is_control) {
            true => editor.paste_cells(board, &text),
            false => editor.type_cells(board, &text),
        });
    };
    let style = cx.editor.watch(Each::Frame, |editor, _| {
        let cursor = editor.cell_mode()?.cursor();
        Some(place(editor.camera().transform() * cursor.rect().frame()))
    });
    let input = textarea()
        .r#ref(cx.stage.cell_field)
        .class("cell-field")
        .attr("aria-label", "Cells at the cursor")
        .attr("aria-describedby", "hint")
        .attr("autocapitalize", "off")
        .attr("autocomplete", "off")
        .attr("spellcheck", "false")
        .attr("wrap", "off")
        .attr("style", move || style.get_clone())
        .on(events::keydown, move |event| key_down(cx, &event))
        .on(events::input, move |event: Event| {
            if event.unchecked_ref::<InputEvent>().is_composing() {
                let text = area().value();
                cx.editor.update(move |editor, _| editor.compose_cells(&text));
            } else {
                take_text();
            }
        })
        .on(events::compositionend, move |_| take_text())
        .on(events::copy, move |event: Event| _ = copy(cx, &event))
        .on(events::cut, move |event: Event| {
            if copy(cx, &event) {
                cx.editor.run(Command::Delete);
            }
        })
        .on(events::paste, move |event: Event| clipboard::paste_in_field(cx, &event));
    (input, announcement(cx)).into()
}

fn key_down(cx: Context, event: &KeyboardEvent) {
    let key = key_of(event);
    match (CellCommand::of(&key), command_of(cx, &key)) {
        (Some(command), _) => {
            cx.editor.update(move |editor, board| editor.run_on_cells(board, command));
        }
        (_, Some(command @ (Command::Undo | Command::Redo | Command::Scroll(_))))
        | (_, Some(command @ (Command::ZoomIn | Command::ZoomOut | Command::ResetZoom))) => {
            cx.editor.run(command);
        }
        _ if matches!(&*key.chord(), "ContextMenu" | "Shift+F10") => {
            context_menu::open_by_key(cx);
        }
        _ => return,
    }
    event.prevent_default();
}

/// Copies the selection, and says whether there was one.
fn copy(cx: Context, event: &Event) -> bool {
    event.prevent_default();
    let has_selection = cx.editor.read(|_, board| board.focus().cells().is_some()) == Some(true);
    let text = has_selection.then(|| copy_cells::text(cx, TextFormat::Unicode, "")).flatten();
    let data = event.unchecked_ref::<ClipboardEvent>().clipboard_data();
    data.zip(text).is_some_and(|(data, text)| data.set_data(TEXT, &text).is_ok())
}

/// Tells a screen reader what is under the cursor, and where that is.
fn announcement(cx: Context) -> View {
    let words = cx.editor.watch(Each::Frame, |editor, board| {
        let cursor = editor.cell_mode()?.cursor();
        let here = board.page().cells().runs_touching(cursor.rect());
        let what = match board.focus().cells() {
            Some(selection) => format!("{} by {} selected", selection.width, selection.height),
            None => here.flat_map(Run::cells).next().map_or("Blank", |cell| cell.text).to_owned(),
        };
        Some(format!("{what}, column {}, row {}", cursor.x, cursor.y))
    });
    div()
        .class("visually-hidden")
        .attr("role", "status")
        .children(move || words.get_clone().unwrap_or_default())
        .into()
}
