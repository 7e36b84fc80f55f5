//! The popup's views.

mod activity;
mod approval;
mod board_control;
mod controls;
mod fence;
mod grants;
mod notes;
mod over_dialogs;
mod panel;
mod permissions;
mod popup;
mod proposal;
mod remembered;
mod rows;
mod site;
mod status;
mod toolbar;
mod visibility;
mod waiting;

pub use activity::Oversight;
pub use board_control::AccessControl;
pub use controls::{icon, keyed, when};
pub use notes::NoteSource;
pub use over_dialogs::{move_popup_into, pass_on_stop};
pub use toolbar::start_popup;
pub use visibility::controls_moved;
