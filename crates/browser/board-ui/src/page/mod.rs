//! The web page under the board: following it, asking it, and getting out of its way.

mod bar;
mod changes;
mod dialogs;
mod following;
mod lost;
mod mode;
mod notice;
mod other_pages;
mod picker;
mod positions;
mod questions;
mod recorder;
mod sheets;
mod sightings;
mod surface;
mod words;

pub(crate) use bar::movable_bar;
pub(crate) use lost::lost_marks;
pub(crate) use mode::mode_switch;
pub(crate) use other_pages::replies_elsewhere;
pub(crate) use picker::picker;
pub(crate) use recorder::Recorder;
pub(crate) use surface::Surface;
