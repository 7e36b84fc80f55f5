//! Copying cells as Unicode, ASCII or ANSI.

use inkgate_cells::TextFormat;
use inkgate_consent::wording::count;
use inkgate_editor::Command;
use sycamore::prelude::*;

use crate::ui::parts::{Item, separator};
use crate::ui::{Studio, clipboard};

/// Each format, with the name of its button and of its line in a menu.
pub(super) const FORMATS: [(TextFormat, &str, &str); 3] = [
    (TextFormat::Unicode, "Unicode", "Copy as Unicode"),
    (TextFormat::Ascii, "ASCII", "Copy as ASCII"),
    (TextFormat::Ansi, "ANSI", "Copy as ANSI"),
];

pub(super) fn text(studio: Studio, format: TextFormat, prefix: &str) -> Option<String> {
    let text = studio.tend(|editor, board| editor.copy_cells(board, format, prefix));
    text?
        .map_err(|why| studio.warn(format!("Nothing was copied: {why}.")))
        .ok()
        .filter(|it| !it.is_empty())
}

/// Copies the selection, or all of the page's cells, behind the prefix that the person has chosen.
pub(super) fn copy_as(studio: Studio, format: TextFormat) {
    let prefix = studio.comment_prefix.get_clone();
    let spaced = if prefix.is_empty() || prefix.ends_with(' ') { prefix } else { prefix + " " };
    if let Some(text) = text(studio, format, &spaced) {
        let lines = count(text.lines().count(), "line");
        let done = move || studio.toast(format!("Copied {lines}"));
        clipboard::write(studio, text, done);
    }
}

/// The menu for a right click in the cell mode.
pub(in crate::ui) fn menu_items(studio: Studio) -> Vec<View> {
    let state = studio.read(|editor, board| {
        let link = editor.link_at_cursor(board).map(str::to_owned);
        (
            link,
            !board.page().cells().is_empty(),
            board.focus().cells().is_some(),
            !board.is_read_only(),
        )
    });
    let (link, has_cells, has_selection, is_open) = state.unwrap_or_default();
    let mut items: Vec<View> = Vec::new();
    items.extend(link.map(|link| Item::new("Open link", move || super::open_link(&link)).into()));
    items.extend(FORMATS.map(|(format, _, name)| {
        Item::new(name, move || copy_as(studio, format)).enabled(has_cells).into()
    }));
    items.extend([
        Item::new("Paste", move || clipboard::paste(studio))
            .shortcut("Ctrl+V")
            .enabled(is_open)
            .into(),
        separator(),
        Item::command(studio, Command::SelectAll).enabled(has_cells).into(),
        Item::command(studio, Command::Delete).enabled(is_open && has_selection).into(),
    ]);
    items
}
