//! The person's editor: a state machine from input to edits, with no screen of its own.
//!
//! An [`Editor`] takes [`Input`] and [`Command`]s, and works on the board that it is handed. A
//! gesture changes nothing until it ends. Until then it is planned anew for every [`Preview`],
//! against the board as it is by then, so a client may edit or delete what is under the pointer,
//! and what the person sees is what they get.

mod actions;
mod camera;
mod cells;
mod clipboard;
mod command;
mod context;
mod decorations;
mod editor;
mod find;
mod fitting;
mod frame;
mod gestures;
mod groups;
mod hit;
mod input;
mod joints;
mod key;
mod notes;
mod object_tree;
mod palette;
mod pointing;
mod preview;
mod property;
mod proposal;
mod quoting;
mod reshape;
mod saved_view;
mod shortcuts;
mod slide_fit;
mod slides;
mod snap;
mod text_diagram;
mod tool;
mod typing;
mod zones;

pub use actions::Direction;
pub use camera::Camera;
pub use cells::{CellCommand, CellMode, Motion};
pub use command::Command;
pub use decorations::{Decorations, Ink};
pub use editor::{Editor, Setting};
pub use find::SearchProgress;
pub use input::{Button, Device, Input, Modifiers, Pointer};
pub use key::Key;
pub use notes::{clearable_markers, listed_marks};
pub use object_tree::{ObjectTree, TreeItem, TreeRow};
pub use preview::{Cursor, Preview};
pub use property::{Properties, Property};
pub use saved_view::SavedView;
pub use slides::SlideCommand;
pub use tool::Tool;
pub use typing::TextField;
