//! From keys to commands.

use gloo_events::{EventListener, EventListenerOptions};
use inkgate_editor::{Input, Key};
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent};

use super::commands::{command_of, send};
use super::{context_menu, find, help, note_list, object_list, pointers, style};
use crate::context::Context;
use crate::widgets::{comes_from, is_for_dialog, is_for_drawing, key_of};

pub(super) fn listen(cx: Context) {
    let options = EventListenerOptions::enable_prevent_default();
    let on = |name, handle: fn(Context, &KeyboardEvent)| {
        let handle =
            move |event: &Event| cx.root_scope.run_in(|| handle(cx, event.unchecked_ref()));
        EventListener::new_with_options(&window(), name, options, handle).forget();
    };
    on("keydown", key_down);
    on("keyup", |cx, event| match &*event.key() {
        " " => send(cx, Input::Space(false)),
        _ => follow_modifiers(cx, &key_of(event)),
    });
    // The key may come up in another window.
    EventListener::new(&window(), "blur", move |_| send(cx, Input::Space(false))).forget();
}

fn key_down(cx: Context, event: &KeyboardEvent) {
    let is_browsing = cx.surface.is_browsing.get();
    if is_browsing || event.default_prevented() || is_for_dialog(event) {
        return;
    }
    let key = key_of(event);
    let chord = key.chord();
    // These type nothing, so they also work in a field.
    if let Some(run) = board_action(cx, &chord).filter(|_| key.modifiers.control) {
        event.prevent_default();
        return run(cx);
    }
    if !is_for_drawing(event) {
        return;
    }
    follow_modifiers(cx, &key);
    if is_text_for_cells(cx, &key) {
        // The browser types the character wherever the focus is after this event.
        return cx.stage.focus();
    }
    let operates_control =
        matches!(&*chord, " " | "Enter" | "PageUp" | "PageDown") || chord.starts_with("Arrow");
    let is_on_control = comes_from(event, "button, input, a");
    let picker = cx.surface.picker_point();
    match &*chord {
        "ArrowUp" if picker.is_some() => cx.surface.step_picker(1),
        "ArrowDown" if picker.is_some() => cx.surface.step_picker(-1),
        "Enter" if let Some(at) = picker.filter(|_| !is_on_control) => pointers::click(cx, at),
        _ if is_on_control && operates_control => return,
        "Escape" if is_on_control => cx.stage.focus(),
        "ArrowUp" | "ArrowDown" if cx.surface.can_pick() => cx.surface.pick_mid_view(),
        " " => send(cx, Input::Space(true)),
        help::SHORTCUT => help::open(cx),
        object_list::SHORTCUT => object_list::open_or_close(cx),
        note_list::SHORTCUT => note_list::open_or_close(cx),
        "S" => style::focus(cx, "Stroke"),
        "G" => style::focus(cx, "Fill"),
        "ContextMenu" | "Shift+F10" => context_menu::open_by_key(cx),
        _ if let Some(run) = board_action(cx, &chord) => run(cx),
        _ => {
            let Some(command) = command_of(cx, &key) else { return };
            // A key that waited behind a client's edit may have been meant for the text field.
            cx.editor.update(move |editor, board| {
                if editor.typed_in().is_none() {
                    editor.run(board, command);
                }
            });
        }
    }
    event.prevent_default();
}

/// What these keys do with the board as a whole.
fn board_action(cx: Context, chord: &str) -> Option<fn(Context)> {
    match chord {
        find::SHORTCUT => Some(find::open),
        _ => crate::files::action_for(cx, chord).map(|action| action.run),
    }
}

/// In the cell mode a character is text, even while a button has the focus.
fn is_text_for_cells(cx: Context, key: &Key) -> bool {
    let is_character = key.name.chars().count() == 1 && key.name != " " || key.name == "Dead";
    is_character
        && !key.modifiers.control
        && !key.modifiers.alt
        && cx.editor.read(|editor, _| editor.cell_mode().is_some()) == Some(true)
}

fn follow_modifiers(cx: Context, key: &Key) {
    if matches!(&*key.name, "Shift" | "Control" | "Meta" | "Alt") {
        send(cx, Input::Modifiers(key.modifiers));
    }
}
