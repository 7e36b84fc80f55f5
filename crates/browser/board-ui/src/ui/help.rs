//! The sheet of shortcuts.

use inkgate_document::{Arrangement, Order};
use inkgate_editor::{Command, Direction, Tool};
use sycamore::prelude::*;
use sycamore::web::tags::{dd, div, dl, dt, h3, kbd, section};

use super::{find, note_list, object_list};
use crate::context::Context;
use crate::files;
use crate::widgets::{icon_button, icons, keeps_focus, shortcut_text, with_shortcut};

pub(super) const NAME: &str = "Help";
pub(super) const SHORTCUT: &str = "?";

enum Row {
    /// A command, with the keys that the editor has for it.
    Keys(Command),
    /// A command that each arrow key has one of.
    Arrows(&'static str, Command),
    /// Something that is no command, and how it is done.
    Other(&'static str, &'static str),
}

use Row::{Arrows, Keys, Other};

const TOOLS: &[Row] = &[
    Keys(Command::Use(Tool::Hand)),
    Keys(Command::Use(Tool::Select)),
    Keys(Command::Use(Tool::Rectangle)),
    Keys(Command::Use(Tool::Diamond)),
    Keys(Command::Use(Tool::Ellipse)),
    Keys(Command::Use(Tool::Arrow)),
    Keys(Command::Use(Tool::Line)),
    Keys(Command::Use(Tool::Pen)),
    Keys(Command::Use(Tool::Highlighter)),
    Keys(Command::Use(Tool::Text)),
    Keys(Command::Use(Tool::Marker)),
    Keys(Command::Use(Tool::Cells)),
    Keys(Command::Use(Tool::Eraser)),
    Keys(Command::ToggleKeepTool),
    Other("Use the tool mid-view", "Enter"),
];

const DRAWING: &[Row] = &[
    Keys(Command::Confirm),
    Other("Write anywhere", "Double click"),
    Other("Marker on a page: parent or child", "ArrowUp / ArrowDown"),
    Arrows("Add a connected shape", Command::Extend(Direction::Left)),
    Other("Square, straight or in steps", "Shift+drag"),
    Other("From the centre", "Alt+drag"),
    Other("Neither snap nor bind", "Ctrl+drag"),
    Keys(Command::ToggleSnapping),
    Keys(Command::Undo),
    Keys(Command::Redo),
];

const SELECTING: &[Row] = &[
    Keys(Command::SelectAll),
    Other("Add to the selection", "Shift+click"),
    Other("Select inside a group", "Ctrl+click"),
    Arrows("Select the next object", Command::SelectNext(Direction::Left)),
    Other("Object list", object_list::SHORTCUT),
    Other("Notes", note_list::SHORTCUT),
    Other("Actions", "Shift+F10"),
];

const EDITING: &[Row] = &[
    Arrows("Move", Command::Nudge(Direction::Left, 1)),
    Arrows("Move by 10", Command::Nudge(Direction::Left, 10)),
    Arrows("Resize", Command::Grow(Direction::Left)),
    Keys(Command::Turn(-15)),
    Keys(Command::Turn(15)),
    Other("Cut", "Ctrl+X"),
    Other("Copy", "Ctrl+C"),
    Other("Paste", "Ctrl+V"),
    Keys(Command::Duplicate),
    Other("Drag a copy", "Alt+drag"),
    Keys(Command::Delete),
    Keys(Command::ToggleLock),
    Keys(Command::ToggleHidden),
];

const ARRANGING: &[Row] = &[
    Keys(Command::Group),
    Keys(Command::Ungroup),
    Keys(Command::PutInZone),
    Keys(Command::ToggleZone),
    Keys(Command::Reorder(Order::Front)),
    Keys(Command::Reorder(Order::Forward)),
    Keys(Command::Reorder(Order::Backward)),
    Keys(Command::Reorder(Order::Back)),
    Arrows("Align", Command::Arrange(Arrangement::Left)),
    Keys(Command::Arrange(Arrangement::DistributeX)),
    Keys(Command::Arrange(Arrangement::DistributeY)),
    Keys(Command::FlipAcross),
    Keys(Command::FlipDown),
];

const STYLE: &[Row] = &[
    Other("Stroke colour", "S"),
    Other("Fill colour", "G"),
    Keys(Command::CopyStyle),
    Keys(Command::PasteStyle),
    Keys(Command::LargerText),
    Keys(Command::SmallerText),
];

const VIEW: &[Row] = &[
    Other(find::NAME, find::SHORTCUT),
    Other("Pan", "Space+drag"),
    Other("Zoom", "Ctrl+wheel"),
    Keys(Command::ZoomIn),
    Keys(Command::ZoomOut),
    Keys(Command::ResetZoom),
    Keys(Command::ZoomToFit),
    Keys(Command::ZoomToSelection),
];

const FILES: &[Row] = &[
    Other("Open", files::OPEN.shortcut),
    Other(files::SAVE.name, files::SAVE.shortcut),
    Other("Export", files::EXPORT.shortcut),
    Other(files::INSERT.name, files::INSERT.shortcut),
    Other("Reference image", files::REFERENCE.shortcut),
];

const CELLS: &[Row] = &[
    Other("Select", "Shift+arrows"),
    Other("Move the selection", "Alt+arrows"),
    Other("Draw across the selection", "Enter"),
    Other("Bold, italic, underline", "Ctrl+B, I, U"),
    Other("Open a link", "Ctrl+click"),
];

const SECTIONS: &[(&str, &[Row])] = &[
    ("Tools", TOOLS),
    ("Drawing", DRAWING),
    ("Selecting", SELECTING),
    ("Editing", EDITING),
    ("Style", STYLE),
    ("Arranging", ARRANGING),
    ("View", VIEW),
    ("Files", FILES),
    ("Text cells", CELLS),
];

pub(super) fn opener(cx: Context) -> View {
    let button = icon_button(NAME, icons::HELP, move || open(cx));
    keeps_focus(div().class("panel bar")).children(with_shortcut(button, NAME, SHORTCUT)).into()
}

pub(super) fn open(cx: Context) {
    cx.dialogs.open("Shortcuts", || {
        let sections = SECTIONS.iter().map(|(title, rows)| {
            let rows = dl().children(rows.iter().map(row).collect::<Vec<_>>());
            section().children((h3().children(*title), rows)).into()
        });
        // It scrolls, so the keyboard must be able to reach it.
        let sheet = div().class("help").attr("tabindex", "0").bool_attr("autofocus", true);
        let columns = div().children(sections.collect::<Vec<View>>());
        sheet.attr("role", "group").attr("aria-label", "Shortcuts").children(columns).into()
    });
}

fn row(row: &Row) -> View {
    let (name, chords): (_, Vec<String>) = match *row {
        Keys(command) => {
            let is_tool = matches!(command, Command::Use(_));
            let shown = command.shortcuts().iter().take(if is_tool { 2 } else { 1 });
            (command.name(), shown.map(|chord| (*chord).to_owned()).collect())
        }
        Arrows(name, left) => {
            (name, left.shortcuts().iter().map(|it| it.replace("ArrowLeft", "arrows")).collect())
        }
        Other(name, chord) => (name, vec![chord.to_owned()]),
    };
    let keys = chords.iter().map(|chord| kbd().children(shortcut_text(chord)).into());
    div().children((dt().children(name), dd().children(keys.collect::<Vec<View>>()))).into()
}
