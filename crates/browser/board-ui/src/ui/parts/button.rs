//! Buttons, and how their shortcuts are written.

use inkgate_editor::Command;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{self, HtmlButton};

use super::icon;
use crate::ui::Studio;

pub(crate) fn button(content: impl Into<View>, mut click: impl FnMut() + 'static) -> HtmlButton {
    tags::button().r#type("button").children(content).on(events::click, move |_| click())
}

/// A button that shows an icon, and has its name as a tooltip.
pub(crate) fn icon_button(
    name: &'static str,
    outline: &'static str,
    click: impl FnMut() + 'static,
) -> HtmlButton {
    button(icon(outline), click).class("icon").attr("aria-label", name).attr("title", name)
}

/// A button for one of the editor's commands. It is greyed out while that would do nothing, and
/// stays focusable, so that the keyboard does not lose its place.
pub(crate) fn command_button(
    studio: Studio,
    command: Command,
    outline: &'static str,
) -> HtmlButton {
    let can_run = studio.watch(move |editor, board| editor.can_run(board, command));
    let button = icon_button(command.name(), outline, move || studio.run(command))
        .attr("aria-disabled", move || (!can_run.get()).then_some("true"));
    match command.shortcuts().first() {
        Some(chord) => with_shortcut(button, command.name(), chord),
        None => button,
    }
}

/// Names the shortcut in the tooltip, and to assistive technology.
pub(crate) fn with_shortcut(button: HtmlButton, name: &str, chord: &str) -> HtmlButton {
    let control = if is_mac() { "Meta" } else { "Control" };
    button
        .attr("title", format!("{name} ({})", shortcut_text(chord)))
        .attr("aria-keyshortcuts", chord.replace("++", "+Plus").replace("Ctrl", control))
}

pub(crate) fn pressed(button: HtmlButton, is_on: impl Fn() -> bool + 'static) -> HtmlButton {
    button.attr("aria-pressed", move || if is_on() { "true" } else { "false" })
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

fn is_mac() -> bool {
    window().navigator().platform().is_ok_and(|platform| platform.starts_with("Mac"))
}
