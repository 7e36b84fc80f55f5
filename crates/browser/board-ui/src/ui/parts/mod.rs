//! The small pieces that the controls are made of.

mod button;
mod dialog;
mod element;
mod focus;
pub(crate) mod icons;
mod menu;
mod progress;
mod toast;

pub(crate) use button::{
    button, command_button, icon_button, pressed, shortcut_text, with_shortcut,
};
pub(crate) use dialog::Dialog;
pub(super) use dialog::dialogs;
pub(crate) use element::{opaque, place, value_of};
pub(crate) use focus::{comes_from, keeps_focus, step_focus, toolbar};
pub(crate) use inkgate_consent::{icon, keyed, when};
pub(super) use menu::menus;
pub(crate) use menu::{Item, Menu, separator};
pub(crate) use progress::ProgressTask;
pub(super) use progress::progress;
pub(crate) use toast::Toast;
pub(super) use toast::toasts;
