//! Pictures of a page, and what a board needs of its page for a client's call.

use inkgate_access::Grant;
use inkgate_automation::job_for_board;
use inkgate_catalogue::Tool;
use inkgate_catalogue::draw::GetPreview;
use inkgate_protocol::board::{PageRequest, ToBoard};
use inkgate_protocol::{CallId, ErrorCode, Frame, ToolError, ToolResult};

use super::runs::{Run, Stage};
use crate::calls::{Admission, Caller, Gate, GrantVersion};
use crate::{Effect, PortId};

impl Caller {
    /// Whether it wants a picture of the web page, which needs no board.
    pub(crate) fn asks_for_page_view(&self, arguments: &str) -> bool {
        self.tool == Tool::GetPreview.name()
            && !self.client.is_page()
            && GetPreview::is_of_page(arguments)
    }
}

impl Gate<'_> {
    /// The picture goes by way of the board only if that may have marks to put on it.
    pub(crate) fn admit_page_view(
        &mut self,
        id: CallId,
        caller: &Caller,
        arguments: String,
    ) -> ToolResult<Admission> {
        let call = self.read_page_call(&caller.client, Tool::GetPreview, &arguments)?;
        let grant = self.grants().page_grant(&caller.client, Tool::GetPreview, call.place())?;
        let has_marks =
            self.board_sees_page(grant) && !grant.choice.permissions.of_board().is_empty();
        match GrantVersion::of(grant).filter(|_| has_marks) {
            Some(granted) => self.queue_under(granted, arguments),
            None => self.admit_automation(id, &caller.client, Tool::GetPreview, call),
        }
    }

    fn board_sees_page(&self, grant: &Grant) -> bool {
        self.access.for_board(grant).is_some_and(|it| it.reads_page())
    }

    /// Runs `request` under the grant of a call that is at the board on `port`, and answers as `id`.
    pub(crate) fn ask_page_for_board(
        &mut self,
        port: PortId,
        id: CallId,
        call: CallId,
        request: PageRequest,
    ) {
        let grant = self.calls.grant_at_board(call, port, self.access);
        let Some(grant) = grant.filter(|grant| self.board_sees_page(grant)) else {
            let message = "The person stopped or changed your access.";
            let error = ToolError::new(ErrorCode::AccessNotGranted, message);
            return self.answer_board((port, id), error.envelope());
        };
        let run = Run { board: Some((port, id)), ..Run::new(job_for_board(request), grant) };
        self.runs.insert(call, run);
        self.advance_run(call);
    }

    pub(super) fn answer_board(&mut self, (port, id): (PortId, CallId), body: String) {
        let message = ToBoard::Answer { id, error: None };
        self.outbox.push(Effect::Board(port, Frame { message, body }));
    }

    pub(crate) fn pictured(&mut self, id: CallId, png: Result<Vec<u8>, String>) {
        if self.may_go_on(id)
            && let Some(run) =
                self.runs.get_mut(id).filter(|it| matches!(it.stage, Stage::Picturing))
        {
            let next = run.job.pictured(png);
            self.follow(id, next);
            self.advance_runs();
        }
    }
}
