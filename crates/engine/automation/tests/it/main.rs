//! The jobs, with the scripts' answers given by hand.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod act;
mod read;

use inkgate_access::Origin;
use inkgate_automation::{Job, PageCall, PageGrant};
use inkgate_catalogue::Tool;
use inkgate_protocol::ToolResult;

fn grant() -> PageGrant {
    PageGrant {
        origin: Origin("https://shop.test".into()),
        may_act: true,
        asks_first: false,
        has_picked_parts: false,
        has_hidden_parts: false,
    }
}

fn job_for(tool: Tool, arguments: &str, grant: PageGrant) -> ToolResult<Box<dyn Job>> {
    PageCall::read(tool, arguments)?.into_job(grant)
}
