//! Where the person gives, sees and stops access: one popup, on the board and in the toolbar.
//!
//! The background holds all that the popup shows. The popup's own duty is to send an answer only
//! when it is the person's, by the rule in [`Vigil`].

pub mod activity;
pub mod wording;

mod form;
mod trust;
#[cfg(target_arch = "wasm32")]
mod ui;

pub use form::{Checkbox, Form};
pub use trust::{Place, STEADY_MS, Verdict, Vigil};
#[cfg(target_arch = "wasm32")]
pub use ui::{AccessControl, Oversight, follow, icon, start_popup, when};
