//! Buttons.

use inkgate_consent::icon;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{self, HtmlButton};

use super::keys::{is_mac, shortcut_text};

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
