//! Buttons and menu items for the editor's commands, and the way to hand it input.

use inkgate_editor::{Command, Input, Key};
use sycamore::prelude::*;
use sycamore::web::tags::HtmlButton;

use crate::context::Context;
use crate::editor::Each;
use crate::widgets::{Item, icon_button, with_shortcut};

/// A button for one of the editor's commands. It is greyed out while that would do nothing, and
/// stays focusable, so that the keyboard does not lose its place.
pub(super) fn command_button(cx: Context, command: Command, outline: &'static str) -> HtmlButton {
    let can_run =
        cx.editor.watch(Each::Revision, move |editor, board| editor.can_run(board, command));
    let button = icon_button(command.name(), outline, move || cx.editor.run(command))
        .attr("aria-disabled", move || (!can_run.get()).then_some("true"));
    match command.shortcuts().first() {
        Some(chord) => with_shortcut(button, command.name(), chord),
        None => button,
    }
}

/// A menu item for one of the editor's commands, greyed out if it would do nothing.
pub(super) fn command_item(cx: Context, command: Command) -> Item {
    let can_run = cx.editor.read(|editor, board| editor.can_run(board, command)) == Some(true);
    let item = Item::new(command.name(), move || cx.editor.run(command)).enabled(can_run);
    match command.shortcuts().first() {
        Some(chord) => item.shortcut(chord),
        None => item,
    }
}

/// The command that a key stands for. While the board follows a page, the browser does the zooming.
pub(super) fn command_of(cx: Context, key: &Key) -> Option<Command> {
    let is_zoom = |it: &_| matches!(it, Command::ZoomIn | Command::ZoomOut | Command::ResetZoom);
    Command::of(key).filter(|it| !(is_zoom(it) && cx.surface.is_following.get_untracked()))
}

pub(super) fn send(cx: Context, input: Input) {
    cx.editor.update(move |editor, board| editor.input(board, input));
}
