//! What the person can ask for by a key, a button or a menu.

use inkgate_document::{Arrangement, Order};

use crate::{Direction, Tool};

/// One thing that the editor can be told to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Takes up a tool.
    Use(Tool),
    /// Keeps a tool after it has made its object, or no longer.
    ToggleKeepTool,
    /// Turns snapping off or on.
    ToggleSnapping,
    /// Ends a line, goes inside a group, edits the selection's text, or uses the tool in the middle
    /// of the view.
    Confirm,
    /// Edits the rows of the selected rectangle.
    EditRows,
    /// Ends the typing, else drops the gesture, else the tool, else leaves a group, else drops the
    /// selection.
    Cancel,
    /// Takes back the last edit.
    Undo,
    /// Makes it again.
    Redo,
    /// Selects all that is neither hidden nor locked.
    SelectAll,
    /// Selects the nearest object that way.
    SelectNext(Direction),
    /// Deletes the selection.
    Delete,
    /// Deletes what a copy has taken: the selection, and what its zones hold.
    Cut,
    /// Copies the selection beside itself.
    Duplicate,
    /// Adds a shape like the selected one that way, with an arrow to it.
    Extend(Direction),
    /// Moves the selection by so many pixels, or pans if there is none.
    Nudge(Direction, u8),
    /// Makes the selection wider, narrower, taller or shorter.
    Grow(Direction),
    /// Turns the selection clockwise by so many degrees.
    Turn(i8),
    /// Makes the selection one group.
    Group,
    /// Takes the selected groups apart, by one level, or else the selection out of its group.
    Ungroup,
    /// Draws a zone around the selection.
    PutInZone,
    /// Makes the selected shapes zones, or plain shapes if any of them is a zone.
    ToggleZone,
    /// Moves the selection in the stack.
    Reorder(Order),
    /// Lines the selection up.
    Arrange(Arrangement),
    /// Mirrors the selection from left to right.
    FlipAcross,
    /// Mirrors it from top to bottom.
    FlipDown,
    /// Locks the selection, or unlocks it if any of it is locked.
    ToggleLock,
    /// Hides the selection, or shows it if any of it is hidden.
    ToggleHidden,
    /// Remembers how the selection looks.
    CopyStyle,
    /// Makes the selection look like that.
    PasteStyle,
    /// Makes the selection's text a tenth larger.
    LargerText,
    /// Makes it a tenth smaller.
    SmallerText,
    /// Zooms in a step.
    ZoomIn,
    /// Zooms out a step.
    ZoomOut,
    /// Zooms to 100%.
    ResetZoom,
    /// Shows all of the page's artwork.
    ZoomToFit,
    /// Fills the view with the selection.
    ZoomToSelection,
    /// Pans by a viewful.
    Scroll(Direction),
}

impl Command {
    /// Its name in the interface. Commands that differ only in their direction share one.
    pub fn name(self) -> &'static str {
        match self {
            Self::Use(tool) => tool.name(),
            Self::ToggleKeepTool => "Keep the tool after drawing",
            Self::ToggleSnapping => "Snap to objects",
            Self::Confirm => "Edit text",
            Self::EditRows => "Edit rows",
            Self::Cancel => "Cancel",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::SelectAll => "Select all",
            Self::SelectNext(_) => "Select the next object",
            Self::Delete => "Delete",
            Self::Cut => "Cut",
            Self::Duplicate => "Duplicate",
            Self::Extend(_) => "Add a connected shape",
            Self::Nudge(..) => "Move",
            Self::Grow(_) => "Resize",
            Self::Turn(0..) => "Rotate right",
            Self::Turn(_) => "Rotate left",
            Self::Group => "Group",
            Self::Ungroup => "Ungroup",
            Self::PutInZone => "Put in a zone",
            Self::ToggleZone => "Use as a zone",
            Self::Reorder(Order::Front) => "Bring to front",
            Self::Reorder(Order::Forward) => "Bring forward",
            Self::Reorder(Order::Backward) => "Send backward",
            Self::Reorder(Order::Back) => "Send to back",
            Self::Arrange(Arrangement::Left) => "Align left edges",
            Self::Arrange(Arrangement::Center) => "Align centres",
            Self::Arrange(Arrangement::Right) => "Align right edges",
            Self::Arrange(Arrangement::Top) => "Align top edges",
            Self::Arrange(Arrangement::Middle) => "Align middles",
            Self::Arrange(Arrangement::Bottom) => "Align bottom edges",
            Self::Arrange(Arrangement::DistributeX) => "Distribute horizontally",
            Self::Arrange(Arrangement::DistributeY) => "Distribute vertically",
            Self::FlipAcross => "Flip horizontally",
            Self::FlipDown => "Flip vertically",
            Self::ToggleLock => "Lock",
            Self::ToggleHidden => "Hide",
            Self::CopyStyle => "Copy style",
            Self::PasteStyle => "Paste style",
            Self::LargerText => "Larger text",
            Self::SmallerText => "Smaller text",
            Self::ZoomIn => "Zoom in",
            Self::ZoomOut => "Zoom out",
            Self::ResetZoom => "Reset zoom",
            Self::ZoomToFit => "Zoom to fit",
            Self::ZoomToSelection => "Zoom to selection",
            Self::Scroll(_) => "Scroll",
        }
    }
}
