//! The tools that read and use a web page, without I/O.
//!
//! Each call is a [`Job`], which puts [`Question`]s to the scripts in `extension/automation` until it
//! can reply. The scripts gather and dispatch, and the hub checks the grant at every turn.

mod act;
mod answer;
mod call;
mod job;
mod outline;
mod picture;
mod question;
mod read;

use inkgate_protocol::board::PageRequest;

pub use act::{ActAnswer, Pin, Step};
pub use answer::Located;
pub use call::PageCall;
pub use inkgate_protocol::popup::StepView;
pub use job::{Job, Next, PageGrant};
pub use picture::{Collage, Framing, PictureLayout, PictureWork, Pixels, Strip};
pub use question::Question;
pub use read::{Batch, RawChanges, ReadAnswer, describe_changes};

/// The job for what a board needs of its page.
pub fn job_for_board(request: PageRequest) -> Box<dyn Job> {
    match request {
        PageRequest::Find { targets } => outline::find(targets),
        PageRequest::Marked { nodes } => outline::marked(nodes),
        PageRequest::Picture { target, max_side } => {
            Box::new(picture::PictureJob::new(target, max_side))
        }
    }
}
