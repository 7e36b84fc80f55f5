//! A call's arguments, read once for the hub and for the job.

use inkgate_access::{ProjectId, TabId};
use inkgate_catalogue::draw::GetPreview;
use inkgate_catalogue::page::{PageAct, PageOutline, PageRead};
use inkgate_catalogue::{Arguments, Tool, check_size};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};

use crate::act::ActJob;
use crate::picture::PictureJob;
use crate::read::ReadJob;
use crate::{Job, PageGrant, outline};

/// A call for the page, before its grant is known.
pub struct PageCall {
    input: Input,
    fingerprint: u64,
}

enum Input {
    Read(PageRead),
    Act(PageAct),
    Outline(PageOutline),
    Picture(GetPreview),
}

impl PageCall {
    /// Checks the form of its arguments.
    pub fn read(tool: Tool, json: &str) -> ToolResult<Self> {
        check_size(json)?;
        let arguments = Arguments::new(json)?;
        let input = match tool {
            Tool::PageRead => Input::Read(arguments.read()?),
            Tool::PageAct => Input::Act(arguments.read()?),
            Tool::PageOutline => Input::Outline(arguments.read()?),
            Tool::GetPreview => Input::Picture(arguments.read()?),
            _ => {
                let message = "That tool does not use the page.";
                return Err(ToolError::new(ErrorCode::InvalidInput, message));
            }
        };
        Ok(Self { input, fingerprint: arguments.fingerprint_without_request_id() })
    }

    /// The tab and the board that it names.
    pub fn place(&self) -> (Option<TabId>, Option<ProjectId>) {
        let (tab, board) = match &self.input {
            Input::Read(it) => (it.tab_id, None),
            Input::Act(it) => (it.tab_id, None),
            Input::Outline(it) => (it.tab_id, it.canvas_id.as_deref()),
            Input::Picture(it) => (it.tab_id, it.canvas_id.as_deref()),
        };
        (tab.map(TabId), board.map(|id| ProjectId(id.into())))
    }

    /// If it can change the page: its `requestId`, and a fingerprint of its other arguments.
    pub fn request(&self) -> Option<(Option<&str>, u64)> {
        let Input::Act(input) = &self.input else { return None };
        Some((input.request_id.as_deref(), self.fingerprint))
    }

    /// Checks it against its grant, and makes its job.
    pub fn into_job(self, grant: PageGrant) -> ToolResult<Box<dyn Job>> {
        Ok(match self.input {
            Input::Read(input) => Box::new(ReadJob::new(input, grant)?),
            Input::Act(input) => Box::new(ActJob::new(input, grant)?),
            Input::Outline(input) => outline::outline(input),
            Input::Picture(input) => {
                let side = input.side()?;
                Box::new(PictureJob::new(input.target, side))
            }
        })
    }
}
