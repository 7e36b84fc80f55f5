//! Reading and using a page: each call is a job, whose questions go to a script in the page.

mod absences;
mod admission;
mod approval;
mod fence;
mod fence_picking;
mod fence_questions;
mod link;
mod progress;
mod receipts;
mod runs;
mod seeing;

pub(crate) use self::absences::Absences;
pub(crate) use self::fence::FenceState;
pub(crate) use self::fence_questions::FenceQuestion;
pub(crate) use self::link::ScriptLink;
pub(crate) use self::receipts::Receipts;
pub(crate) use self::runs::Runs;
