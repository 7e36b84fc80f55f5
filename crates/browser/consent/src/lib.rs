//! Where the person gives, sees and stops access: one popup, on the board and in the toolbar.
//!
//! The background holds all that the popup shows. The popup's own duty is to send an answer only
//! when it is the person's, by the rule in [`ClickGuard`].

pub mod activity;

mod bar;
mod click_guard;
mod corner;
#[cfg(target_arch = "wasm32")]
mod ui;

pub use bar::{BarPlace, BarSearch};
pub use click_guard::{ClickGuard, ClickVerdict, PopupKind, STEADY_MS};
pub use corner::Corner;
pub use inkgate_form::wording;
#[cfg(target_arch = "wasm32")]
pub use ui::controls_moved;
#[cfg(target_arch = "wasm32")]
pub use ui::{
    AccessControl, NoteSource, Oversight, icon, keyed, move_popup_into, pass_on_stop, start_popup,
    when,
};
