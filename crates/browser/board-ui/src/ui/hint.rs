//! One line that says what can be done next.

use inkgate_board::Board;
use inkgate_document::TextPart;
use inkgate_editor::{Editor, Tool};
use sycamore::prelude::*;
use sycamore::web::tags::p;

use crate::context::Context;
use crate::editor::Each;
use crate::widgets::shortcut_text;

pub(super) fn hint(cx: Context) -> View {
    let is_on_page = cx.app.is_on_page();
    let words = cx.editor.watch(Each::Frame, move |editor, board| words(editor, board, is_on_page));
    p().id("hint")
        .class("hint")
        .bool_attr("hidden", move || words.get().is_empty())
        .children(move || shortcut_text(words.get()))
        .into()
}

fn words(editor: &Editor, board: &Board, is_on_page: bool) -> &'static str {
    if let Some(field) = editor.text_field(board) {
        return match field.part {
            _ if field.is_note => "Enter to finish, Shift+Enter for a new line",
            TextPart::Rows => "Tab for the next column, --- for a divider, Escape to finish",
            _ if field.has_card => "Escape to finish, Tab for the text at an end",
            _ if field.has_next => "Escape to finish, Tab for rows",
            _ => "Escape to finish",
        };
    }
    match editor.tool() {
        _ if editor.awaits_click() => "Click to add a bend, Enter to finish",
        _ if editor.is_dragging() => "",
        Tool::Rectangle | Tool::Diamond | Tool::Ellipse => {
            "Drag to draw, or click for a standard size"
        }
        Tool::Arrow => "Drag from one shape to another, or click for each bend",
        Tool::Line => "Drag to draw, or click for each bend",
        Tool::Pen if is_on_page && board.page().objects().len() == 0 => {
            "Draw anywhere. To use the page again, choose “Browse the page” in the corner bar"
        }
        Tool::Text => "Click to write, on the board or in a shape",
        Tool::Marker if is_on_page && !board.project().is_slides() => {
            "Click to mark the outlined element. ↑ and ↓, or Alt+wheel, choose its parent or child"
        }
        Tool::Marker => "Click to place the next number and add a note",
        Tool::Cells => super::cells::hint(editor, board),
        Tool::Select if editor.is_group_selected(board) => {
            "Double click or Enter to go inside the group"
        }
        Tool::Select if editor.is_inside_group(board) => "Escape to leave the group",
        Tool::Select => for_selection(board),
        _ => "",
    }
}

fn for_selection(board: &Board) -> &'static str {
    let selection = board.focus().objects();
    let only = selection.first().filter(|_| selection.len() == 1 && !board.is_read_only());
    match only.and_then(|id| board.project().get(id)).map(|placed| &placed.object) {
        Some(object) if object.locked => "Locked for you and for AI tools. Ctrl+Shift+L unlocks it",
        Some(object) if !object.visible => "Hidden. The object list shows it again",
        Some(object) if object.is_zone() => {
            "A zone carries what it holds. Enter to give it a title"
        }
        Some(object) if object.geometry.as_shape().is_some() => {
            "Enter to add text, Ctrl+arrow key for a connected shape"
        }
        Some(object) if object.geometry.as_connector().is_some() => {
            "Drag an end to a shape or the middle to bend it, Enter to add text"
        }
        _ => "",
    }
}
