//! From keys to commands.

use gloo_events::{EventListener, EventListenerOptions};
use inkgate_editor::{Command, Input, Key, Modifiers};
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent};

use super::parts::comes_from;
use super::{Studio, context_menu, help, object_list, style};

/// Where every key is the element's own.
pub(super) const TAKES_KEYS: &str = "textarea, select, dialog, [role=dialog], [role=menu], \
    input:not([type=range], [type=color], [type=checkbox], [type=radio])";
/// The key code of every key that an input method has taken.
const COMPOSING: u32 = 229;

pub(super) fn listen(studio: Studio) {
    let options = EventListenerOptions::enable_prevent_default();
    let on = |name, handle: fn(Studio, &KeyboardEvent)| {
        let handle = move |event: &Event| studio.outlive(|| handle(studio, event.unchecked_ref()));
        EventListener::new_with_options(&window(), name, options, handle).forget();
    };
    on("keydown", key_down);
    on("keyup", |studio, event| match &*event.key() {
        " " => studio.input(Input::Space(false)),
        _ => follow_modifiers(studio, &key(event)),
    });
    // The key may come up in another window.
    EventListener::new(&window(), "blur", move |_| studio.input(Input::Space(false))).forget();
}

fn key_down(studio: Studio, event: &KeyboardEvent) {
    let is_browsing = studio.surface().is_browsing.get();
    if is_browsing || event.default_prevented() || comes_from(event, TAKES_KEYS) {
        return;
    }
    let key = key(event);
    follow_modifiers(studio, &key);
    let chord = key.chord();
    let operates_control =
        matches!(&*chord, " " | "Enter" | "PageUp" | "PageDown") || chord.starts_with("Arrow");
    let is_on_control = comes_from(event, "button, input, a");
    match &*chord {
        _ if is_on_control && operates_control => return,
        "Escape" if is_on_control => studio.focus_stage(),
        " " => studio.input(Input::Space(true)),
        help::SHORTCUT => help::open(studio),
        object_list::SHORTCUT => object_list::open_or_close(studio),
        "S" => style::focus(studio, "Stroke"),
        "G" => style::focus(studio, "Fill"),
        "ContextMenu" | "Shift+F10" => context_menu::open_by_key(studio),
        _ if let Some(action) = crate::files::action_for(studio, &chord) => (action.run)(studio),
        _ => {
            let Some(command) = Command::of(&key) else { return };
            // A key that waited behind a client's edit may have been meant for the text field.
            studio.act(move |editor, board| {
                if editor.typed_in().is_none() {
                    editor.run(board, command);
                }
            });
        }
    }
    event.prevent_default();
}

fn follow_modifiers(studio: Studio, key: &Key) {
    if matches!(&*key.name, "Shift" | "Control" | "Meta" | "Alt") {
        studio.input(Input::Modifiers(key.modifiers));
    }
}

pub(crate) fn key(event: &KeyboardEvent) -> Key {
    // AltGr is reported as Control with Alt, and only types a character.
    let is_held =
        |is_down: bool| is_down && !(event.get_modifier_state("AltGraph") && event.ctrl_key());
    Key {
        name: event.key().into(),
        code: event.code().into(),
        modifiers: Modifiers {
            shift: event.shift_key(),
            control: is_held(event.ctrl_key() || event.meta_key()),
            alt: is_held(event.alt_key()),
        },
        composing: event.is_composing() || event.key_code() == COMPOSING,
    }
}
