//! The tools that read and use a web page, without I/O.
//!
//! Each call is a [`Job`], which puts [`Question`]s to the scripts in `extension/automation` until it
//! can reply. The scripts gather and dispatch, and the hub checks the grant at every turn.

mod act;
mod job;
mod question;
mod read;

use inkgate_catalogue::Tool;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};

pub use act::{ActAnswer, Pin, Step};
pub use inkgate_protocol::popup::StepView;
pub use job::{Job, Next, PageGrant};
pub use question::Question;
pub use read::{Batch, RawChanges, ReadAnswer, describe_changes};

/// Checks a call's arguments, and makes its job.
pub fn job_for(tool: Tool, arguments: &str, grant: PageGrant) -> ToolResult<Box<dyn Job>> {
    match tool {
        Tool::PageRead => Ok(Box::new(read::ReadJob::new(arguments, grant)?)),
        Tool::PageAct => Ok(Box::new(act::ActJob::new(arguments, grant)?)),
        _ => Err(ToolError::new(ErrorCode::InvalidInput, "That tool does not use the page.")),
    }
}
