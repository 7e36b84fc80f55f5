//! Reading a key event, and writing a shortcut.

use inkgate_editor::{Key, Modifiers};
use sycamore::prelude::{document, window};
use web_sys::{Event, KeyboardEvent};

use super::focus::comes_from;

/// Where every key is the element's own.
const TAKES_KEYS: &str = "textarea, select, \
    input:not([type=range], [type=color], [type=checkbox], [type=radio])";
/// The key code of every key that an input method has taken.
const COMPOSING: u32 = 229;

/// Whether a key or a use of the clipboard is meant for the drawing, and not for a control.
pub(crate) fn is_for_drawing(event: &Event) -> bool {
    !comes_from(event, TAKES_KEYS) && !is_for_dialog(event)
}

/// Whether it is meant for a dialog or a menu.
pub(crate) fn is_for_dialog(event: &Event) -> bool {
    // When a dialog removes its focused element, the events go to the body.
    comes_from(event, "dialog, [role=dialog], [role=menu]")
        || document().query_selector("dialog:modal") != Ok(None)
}

pub(crate) fn key_of(event: &KeyboardEvent) -> Key {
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

/// A chord as this system's keys are labelled.
pub(crate) fn shortcut_text(chord: &str) -> String {
    const ARROWS: [(&str, &str); 5] = [
        ("ArrowLeft", "←"),
        ("ArrowRight", "→"),
        ("ArrowUp", "↑"),
        ("ArrowDown", "↓"),
        ("Escape", "Esc"),
    ];
    let mac = [("Ctrl+", "⌘"), ("Alt+", "⌥"), ("Shift+", "⇧")].into_iter().filter(|_| is_mac());
    ARROWS
        .into_iter()
        .chain(mac)
        .fold(chord.to_owned(), |text, (name, sign)| text.replace(name, sign))
}

pub(super) fn is_mac() -> bool {
    window().navigator().platform().is_ok_and(|platform| platform.starts_with("Mac"))
}
