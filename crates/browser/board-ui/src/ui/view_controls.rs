//! Zoom, undo and redo.

use inkgate_editor::Command;
use sycamore::prelude::*;

use super::commands::command_button;
use crate::context::Context;
use crate::editor::Each;
use crate::widgets::{button, icons, keeps_focus, toolbar, with_shortcut};

pub(super) fn controls(cx: Context) -> View {
    let command = |command, icon| command_button(cx, command, icon);
    let zoom = cx
        .editor
        .watch(Each::Frame, |editor, _| Some((editor.camera().zoom() * 100.0).round() as u32));
    let percent = move || zoom.get().unwrap_or(100);
    let reset =
        button(move || format!("{}%", percent()), move || cx.editor.run(Command::ResetZoom))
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
