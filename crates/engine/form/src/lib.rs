//! The permission form, without a screen.
//!
//! Its [rows](Sheet::rows) and its [decision](Sheet::decision) are both read from one consent, so
//! what is granted is what was shown.

pub mod wording;

mod changes;
mod form;
mod rows;
mod sheet;
mod switches;

pub use form::PermissionForm;
pub use rows::{Control, Group, Menu, Row};
pub use sheet::Sheet;
pub use switches::Switch;
