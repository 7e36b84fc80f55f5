//! From keys to commands.

use gloo_events::{EventListener, EventListenerOptions};
use inkgate_editor::{Input, Key};
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent};

use super::commands::{command_of, send};
use super::{context_menu, help, note_list, object_list, pointers, style};
use crate::context::Context;
use crate::widgets::{comes_from, is_for_drawing, key_of};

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
    if is_browsing || event.default_prevented() || !is_for_drawing(event) {
        return;
    }
    let key = key_of(event);
    follow_modifiers(cx, &key);
    let chord = key.chord();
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
        _ if let Some(action) = crate::files::action_for(cx, &chord) => (action.run)(cx),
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

fn follow_modifiers(cx: Context, key: &Key) {
    if matches!(&*key.name, "Shift" | "Control" | "Meta" | "Alt") {
        send(cx, Input::Modifiers(key.modifiers));
    }
}
