//! `page_act`: checking a call's steps, taking them one at a time, and wording what came of them.

mod answer;
mod input;
mod key;
mod run;
mod step;
mod wording;

pub use answer::ActAnswer;
pub(crate) use run::ActJob;
pub use step::{Pin, Step};
