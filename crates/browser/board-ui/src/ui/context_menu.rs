//! The menu for what is under the pointer.

use inkgate_document::Order;
use inkgate_editor::Command;
use kurbo::Point;
use sycamore::prelude::*;

use super::parts::{Item, separator};
use super::studio::viewport;
use super::{Studio, clipboard};

pub(super) fn open_at(studio: Studio, at: Point) {
    // A finger that rests in the middle of a drag asks for the menu too.
    if studio.read(|editor, _| editor.is_dragging()) == Some(false) {
        studio.act(move |editor, board| editor.choose_at(board, at));
        open(studio, at);
    }
}

/// Opens it for the selection as it is.
pub(super) fn open_by_key(studio: Studio) {
    let middle = studio.read(|editor, board| editor.selection_centre(board)).flatten();
    open(studio, middle.unwrap_or(viewport().to_rect().center()));
}

fn open(studio: Studio, at: Point) {
    let is_for_selection =
        studio.read(|_, board| !board.focus().objects().is_empty()) == Some(true);
    let items = match studio.read(|editor, _| editor.cell_mode().is_some()) {
        Some(true) => super::cells::menu_items,
        _ if is_for_selection => for_selection,
        _ => for_board,
    };
    studio.open_menu("Actions", at, move || items(studio));
}

fn for_board(studio: Studio) -> Vec<View> {
    let command = |command| Item::command(studio, command);
    vec![
        paste(studio),
        command(Command::SelectAll).into(),
        separator(),
        command(Command::ZoomToFit).into(),
        command(Command::ResetZoom).into(),
    ]
}

fn for_selection(studio: Studio) -> Vec<View> {
    let command = |command| Item::command(studio, command);
    let any = |holds: fn(&inkgate_document::Object) -> bool| {
        let found = studio.read(|_, board| {
            let selected = board.focus().objects().iter().filter_map(|id| board.project().get(id));
            selected.map(|placed| &*placed.object).any(holds)
        });
        found == Some(true)
    };
    let can_delete = studio.read(|editor, board| editor.can_run(board, Command::Delete));
    let cut = Item::new("Cut", move || clipboard::copy(studio, Some(Command::Delete)));
    vec![
        cut.shortcut("Ctrl+X").enabled(can_delete == Some(true)).into(),
        Item::new("Copy", move || clipboard::copy(studio, None)).shortcut("Ctrl+C").into(),
        paste(studio),
        command(Command::Duplicate).into(),
        separator(),
        command(Command::Confirm).if_enabled(),
        command(Command::CopyStyle).into(),
        command(Command::PasteStyle).if_enabled(),
        command(Command::Group).if_enabled(),
        command(Command::Ungroup).if_enabled(),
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

fn paste(studio: Studio) -> View {
    let is_open = studio.read(|_, board| !board.is_read_only()) == Some(true);
    Item::new("Paste", move || clipboard::paste(studio)).shortcut("Ctrl+V").enabled(is_open).into()
}
