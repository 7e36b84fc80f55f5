//! Zoom, undo and redo.

use inkgate_editor::Command;
use sycamore::prelude::*;

use super::Studio;
use super::parts::{button, command_button, icons, keeps_focus, toolbar, with_shortcut};

pub(super) fn controls(studio: Studio) -> View {
    let command = |command, icon| command_button(studio, command, icon);
    let zoom = studio.watch_view(|editor, _| Some((editor.camera().zoom() * 100.0).round() as u32));
    let percent = move || zoom.get().unwrap_or(100);
    let reset = button(move || format!("{}%", percent()), move || studio.run(Command::ResetZoom))
        .class("quiet zoom")
        .attr("aria-label", move || format!("Reset zoom from {}%", percent()));
    let zoom = keeps_focus(toolbar("Zoom")).class("panel bar zooming").children((
        command(Command::ZoomOut, icons::MINUS),
        with_shortcut(reset, Command::ResetZoom.name(), Command::ResetZoom.shortcuts()[0]),
        command(Command::ZoomIn, icons::PLUS),
        command(Command::ZoomToFit, icons::FIT),
    ));
    let history = keeps_focus(toolbar("History"))
        .class("panel bar")
        .children((command(Command::Undo, icons::UNDO), command(Command::Redo, icons::REDO)));
    (zoom, history).into()
}
