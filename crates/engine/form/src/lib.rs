//! The permission form, without a screen.
//!
//! Its [rows](FormView::rows) and its [decision](FormView::decision) are both read from one consent, so
//! what is granted is what was shown.

pub mod wording;

mod changes;
mod fence;
mod form;
mod rows;
mod switches;
mod view;

pub use fence::{FenceSection, PartRow};
pub use form::PermissionForm;
pub use rows::{Control, Group, Menu, Row};
pub use switches::Switch;
pub use view::FormView;
