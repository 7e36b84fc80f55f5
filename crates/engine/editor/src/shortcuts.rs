//! The keys of each command.

use inkgate_document::{Arrangement, Order};

use crate::{Command, Direction, Key, Tool};

/// The keys are Excalidraw's wherever it has the command. A command's first one is shown.
const SHORTCUTS: &[(Command, &[&str])] = {
    use Command::*;
    use Direction::{Down, Left, Right, Up};
    &[
        (Use(Tool::Hand), &["H"]),
        (Use(Tool::Select), &["V", "1"]),
        (Use(Tool::Rectangle), &["R", "2"]),
        (Use(Tool::Diamond), &["D", "3"]),
        (Use(Tool::Ellipse), &["O", "4"]),
        (Use(Tool::Arrow), &["A", "5"]),
        (Use(Tool::Line), &["L", "6"]),
        (Use(Tool::Pen), &["P", "7", "X"]),
        (Use(Tool::Highlighter), &["Shift+P"]),
        (Use(Tool::Text), &["T", "8"]),
        (Use(Tool::Marker), &["M"]),
        (Use(Tool::Eraser), &["E", "0"]),
        (Use(Tool::Cells), &["C"]),
        (ToggleKeepTool, &["Q"]),
        (ToggleSnapping, &["Alt+S"]),
        (Confirm, &["Enter"]),
        (Cancel, &["Escape"]),
        (Undo, &["Ctrl+Z"]),
        (Redo, &["Ctrl+Shift+Z", "Ctrl+Y"]),
        (SelectAll, &["Ctrl+A"]),
        (SelectNext(Left), &["Alt+ArrowLeft"]),
        (SelectNext(Right), &["Alt+ArrowRight"]),
        (SelectNext(Up), &["Alt+ArrowUp"]),
        (SelectNext(Down), &["Alt+ArrowDown"]),
        (Delete, &["Delete", "Backspace"]),
        (Duplicate, &["Ctrl+D"]),
        (Extend(Left), &["Ctrl+ArrowLeft"]),
        (Extend(Right), &["Ctrl+ArrowRight"]),
        (Extend(Up), &["Ctrl+ArrowUp"]),
        (Extend(Down), &["Ctrl+ArrowDown"]),
        (Nudge(Left, 1), &["ArrowLeft"]),
        (Nudge(Right, 1), &["ArrowRight"]),
        (Nudge(Up, 1), &["ArrowUp"]),
        (Nudge(Down, 1), &["ArrowDown"]),
        (Nudge(Left, 10), &["Shift+ArrowLeft"]),
        (Nudge(Right, 10), &["Shift+ArrowRight"]),
        (Nudge(Up, 10), &["Shift+ArrowUp"]),
        (Nudge(Down, 10), &["Shift+ArrowDown"]),
        (Grow(Left), &["Alt+Shift+ArrowLeft"]),
        (Grow(Right), &["Alt+Shift+ArrowRight"]),
        (Grow(Up), &["Alt+Shift+ArrowUp"]),
        (Grow(Down), &["Alt+Shift+ArrowDown"]),
        (Turn(15), &[">"]),
        (Turn(-15), &["<"]),
        (Group, &["Ctrl+G"]),
        (Ungroup, &["Ctrl+Shift+G"]),
        (PutInZone, &["F"]),
        (ToggleZone, &["Shift+F"]),
        (Reorder(Order::Front), &["Ctrl+Shift+]", "Ctrl+Alt+]"]),
        (Reorder(Order::Forward), &["Ctrl+]"]),
        (Reorder(Order::Backward), &["Ctrl+["]),
        (Reorder(Order::Back), &["Ctrl+Shift+[", "Ctrl+Alt+["]),
        (Arrange(Arrangement::Left), &["Ctrl+Shift+ArrowLeft"]),
        (Arrange(Arrangement::Right), &["Ctrl+Shift+ArrowRight"]),
        (Arrange(Arrangement::Top), &["Ctrl+Shift+ArrowUp"]),
        (Arrange(Arrangement::Bottom), &["Ctrl+Shift+ArrowDown"]),
        (Arrange(Arrangement::DistributeX), &["Alt+H"]),
        (Arrange(Arrangement::DistributeY), &["Alt+V"]),
        (FlipAcross, &["Shift+H"]),
        (FlipDown, &["Shift+V"]),
        (ToggleLock, &["Ctrl+Shift+L"]),
        (ToggleHidden, &["Ctrl+Shift+H"]),
        (CopyStyle, &["Ctrl+Alt+C"]),
        (PasteStyle, &["Ctrl+Alt+V"]),
        (LargerText, &["Ctrl+>"]),
        (SmallerText, &["Ctrl+<"]),
        (ZoomIn, &["Ctrl++", "Ctrl+="]),
        (ZoomOut, &["Ctrl+-"]),
        (ResetZoom, &["Ctrl+0"]),
        (ZoomToFit, &["Shift+1"]),
        (ZoomToSelection, &["Shift+2", "Shift+3"]),
        (Scroll(Up), &["PageUp"]),
        (Scroll(Down), &["PageDown"]),
        (Scroll(Left), &["Shift+PageUp"]),
        (Scroll(Right), &["Shift+PageDown"]),
    ]
};

impl Command {
    /// The command that a key asks for.
    pub fn of(key: &Key) -> Option<Self> {
        let chord = key.chord();
        SHORTCUTS.iter().find(|(_, chords)| chords.contains(&&*chord)).map(|(command, _)| *command)
    }

    /// Its keys, as [`Key::chord`] writes them.
    pub fn shortcuts(self) -> &'static [&'static str] {
        SHORTCUTS.iter().find(|(command, _)| *command == self).map_or(&[], |(_, chords)| chords)
    }
}
