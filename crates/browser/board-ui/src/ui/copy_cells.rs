//! Copying cells as Unicode, ASCII or ANSI.

use inkgate_cells::TextFormat;
use inkgate_consent::wording::count;

use super::clipboard;
use crate::context::Context;

/// Each format, with the name of its button and of its line in a menu.
pub(super) const FORMATS: [(TextFormat, &str, &str); 3] = [
    (TextFormat::Unicode, "Unicode", "Copy as Unicode"),
    (TextFormat::Ascii, "ASCII", "Copy as ASCII"),
    (TextFormat::Ansi, "ANSI", "Copy as ANSI"),
];

pub(super) fn text(cx: Context, format: TextFormat, prefix: &str) -> Option<String> {
    let text = cx.editor.read_mut(|editor, board| editor.copy_cells(board, format, prefix));
    text?
        .map_err(|why| cx.toasts.warn(format!("Nothing was copied: {why}.")))
        .ok()
        .filter(|it| !it.is_empty())
}

/// Copies the selection, or all of the page's cells, behind the prefix that the person has chosen.
pub(super) fn copy_as(cx: Context, format: TextFormat) {
    let prefix = cx.view_options.comment_prefix.get_clone();
    let spaced = if prefix.is_empty() || prefix.ends_with(' ') { prefix } else { prefix + " " };
    if let Some(text) = text(cx, format, &spaced) {
        let lines = count(text.lines().count(), "line");
        let done = move || cx.toasts.show(format!("Copied {lines}"));
        clipboard::write(cx, text, done);
    }
}
