//! The menu for what is under the pointer.

use inkgate_document::Order;
use inkgate_editor::Command;
use kurbo::Point;
use sycamore::prelude::*;

use super::clipboard;
use super::commands::command_item;
use super::copy_cells::{FORMATS, copy_as};
use super::links::open_link;
use crate::context::Context;
use crate::widgets::{Item, separator, viewport};

pub(super) fn open_at(cx: Context, at: Point) {
    // A finger that rests in the middle of a drag asks for the menu too.
    if cx.editor.read(|editor, _| editor.is_dragging()) == Some(false) {
        cx.editor.update(move |editor, board| editor.choose_at(board, at));
        open(cx, at);
    }
}

/// Opens it for the selection as it is.
pub(super) fn open_by_key(cx: Context) {
    let middle = cx.editor.read(|editor, board| editor.selection_centre(board)).flatten();
    open(cx, middle.unwrap_or(viewport().to_rect().center()));
}

fn open(cx: Context, at: Point) {
    let is_for_selection =
        cx.editor.read(|_, board| !board.focus().objects().is_empty()) == Some(true);
    let items = match cx.editor.read(|editor, _| editor.cell_mode().is_some()) {
        Some(true) => for_cells,
        _ if is_for_selection => for_selection,
        _ => for_board,
    };
    cx.menus.open("Actions", at, move || items(cx));
}

fn for_board(cx: Context) -> Vec<View> {
    let command = |command| command_item(cx, command);
    vec![
        paste(cx),
        command(Command::SelectAll).into(),
        separator(),
        command(Command::ZoomToFit).into(),
        command(Command::ResetZoom).into(),
    ]
}

fn for_selection(cx: Context) -> Vec<View> {
    let command = |command| command_item(cx, command);
    let any = |holds: fn(&inkgate_document::Object) -> bool| {
        let found = cx.editor.read(|_, board| {
            let selected = board.focus().objects().iter().filter_map(|id| board.project().get(id));
            selected.map(|placed| &*placed.object).any(holds)
        });
        found == Some(true)
    };
    let can_delete = cx.editor.read(|editor, board| editor.can_run(board, Command::Delete));
    let cut = Item::new("Cut", move || clipboard::copy(cx, Some(Command::Cut)));
    vec![
        cut.shortcut("Ctrl+X").enabled(can_delete == Some(true)).into(),
        Item::new("Copy", move || clipboard::copy(cx, None)).shortcut("Ctrl+C").into(),
        paste(cx),
        command(Command::Duplicate).into(),
        separator(),
        command(Command::Confirm).if_enabled(),
        command(Command::EditRows).if_enabled(),
        command(Command::CopyStyle).into(),
        command(Command::PasteStyle).if_enabled(),
        command(Command::Group).if_enabled(),
        command(Command::Ungroup).if_enabled(),
        command(Command::PutInZone).if_enabled(),
        command(Command::ToggleZone)
            .named(if any(inkgate_document::Object::is_zone) {
                "Use as a plain shape"
            } else {
                "Use as a zone"
            })
            .if_enabled(),
        separator(),
        command(Command::Reorder(Order::Front)).into(),
        command(Command::Reorder(Order::Forward)).into(),
        command(Command::Reorder(Order::Backward)).into(),
        command(Command::Reorder(Order::Back)).into(),
        command(Command::FlipAcross).into(),
        command(Command::FlipDown).into(),
        separator(),
        command(Command::ToggleLock)
            .named(if any(|it| it.locked) { "Unlock" } else { "Lock" })
            .into(),
        command(Command::ToggleHidden)
            .named(if any(|it| !it.visible) { "Show" } else { "Hide" })
            .into(),
        command(Command::Delete).into(),
    ]
}

fn paste(cx: Context) -> View {
    let is_editable = cx.editor.read(|_, board| !board.is_read_only()) == Some(true);
    Item::new("Paste", move || clipboard::paste(cx)).shortcut("Ctrl+V").enabled(is_editable).into()
}

fn for_cells(cx: Context) -> Vec<View> {
    let state = cx.editor.read(|editor, board| {
        let link = editor.link_at_cursor(board).map(str::to_owned);
        (
            link,
            !board.page().cells().is_empty(),
            board.focus().cells().is_some(),
            !board.is_read_only(),
        )
    });
    let (link, has_cells, has_selection, is_editable) = state.unwrap_or_default();
    let mut items: Vec<View> = Vec::new();
    items.extend(link.map(|link| Item::new("Open link", move || open_link(&link)).into()));
    items.extend(FORMATS.map(|(format, _, name)| {
        Item::new(name, move || copy_as(cx, format)).enabled(has_cells).into()
    }));
    items.extend([
        paste(cx),
        separator(),
        command_item(cx, Command::SelectAll).enabled(has_cells).into(),
        command_item(cx, Command::Delete).enabled(is_editable && has_selection).into(),
    ]);
    items
}
