//! The pieces that the controls are made of. They know nothing of the open board.

mod button;
mod dialog;
mod element;
mod focus;
pub(crate) mod icons;
mod keys;
mod menu;
mod naming;
mod progress;
mod toast;

pub(crate) use button::{button, icon_button, pressed, with_shortcut};
pub(crate) use dialog::Dialogs;
pub(crate) use element::{box_of, opaque, place, value_of, viewport};
pub(crate) use focus::{Stage, comes_from, focus, keeps_focus, step_focus, toolbar};
pub(crate) use inkgate_consent::{icon, keyed, when};
pub(crate) use keys::{is_for_dialog, is_for_drawing, key_of, shortcut_text};
pub(crate) use menu::{Item, Menus, separator};
pub(crate) use naming::name_form;
pub(crate) use progress::{Task, Tasks};
pub(crate) use toast::Toasts;
