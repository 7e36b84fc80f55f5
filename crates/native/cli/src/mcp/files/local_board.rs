//! A board's session in this process, with this module in the place of the background.

use std::rc::Rc;

use inkgate_access::{
    BoardGrant, CapturedAt, CellAccess, ClientId, GrantId, Permissions, ProjectId,
};
use inkgate_board::{Board, journal_of};
use inkgate_document::{Edit, Project};
use inkgate_interchange::lay_out_chart;
use inkgate_protocol::board::{Content, FromBoard, SaveFailure, Storage, ToBoard};
use inkgate_protocol::{CallId, ErrorCode, Frame, ToolError, ToolResult};
use inkgate_render::Fonts;
use inkgate_session::{Progress, Session};
use uuid::Uuid;

use crate::charts;

/// The same in every process, so that a group keeps the name that a client gave it.
const CLIENT: &str = "inkgate-mcp";

pub(super) struct LocalBoard {
    session: Session,
    grant: BoardGrant,
    fonts: Rc<Fonts>,
}

impl LocalBoard {
    pub(super) fn new(id: &str, project: &Project, fonts: Rc<Fonts>) -> Self {
        let mut session = Session::new(None, fonts.clone(), || random_id().into());
        let load = ToBoard::Load {
            id: CallId(0),
            project: ProjectId(id.into()),
            name: project.name().to_owned(),
            content: Content::Stored,
            sequence: 1,
            storage: Storage::Stored,
        };
        session.receive(Frame { message: load, body: journal_of(project) });
        Self { session, grant: new_grant(), fonts }
    }

    pub(super) fn project(&self) -> ToolResult<&Project> {
        self.session.board().map(Board::project).ok_or_else(|| unavailable(&self.session))
    }

    /// Makes an edit as the person would, so that revisions and conflicts work as on any board.
    pub(super) fn take_in(&mut self, edit: Edit) -> ToolResult<()> {
        let Some(board) = self.session.board_mut() else { return Err(unavailable(&self.session)) };
        board.commit(edit)?;
        // A grant goes on showing what its client drew, hidden or not. A new one does not.
        if board.project().unseen().hidden {
            self.grant = new_grant();
        }
        Ok(())
    }

    /// Runs a tool, and returns its envelope. An edit that `save` refuses is taken back.
    pub(super) fn call<Refusal>(
        &mut self,
        tool: &str,
        arguments: &str,
        mut save: impl FnMut(&Project) -> Result<(), Refusal>,
    ) -> Result<String, Refusal> {
        self.session.take_invalidations();
        let call =
            ToBoard::Call { call: CallId(0), grant: self.grant.clone(), tool: tool.to_owned() };
        self.session.receive(Frame { message: call, body: arguments.to_owned() });
        let mut refusal = None;
        loop {
            let progress = self.session.step();
            if let Some((call, source)) = self.session.take_chart() {
                let chart = lay_out_chart(source, &self.fonts, charts::render);
                self.session.hear_chart(call, Ok(chart));
                continue;
            }
            let frames = self.session.take_outbox();
            if frames.is_empty() && progress == Progress::Idle {
                return Ok(unavailable(&self.session).envelope());
            }
            let mut reply = None;
            for Frame { message, body } in frames {
                match message {
                    // The journal is kept nowhere: the file is saved in its place.
                    FromBoard::Save(header) => {
                        let is_edit =
                            header.call.is_some() && !self.session.take_invalidations().is_empty();
                        if let Some(board) = self.session.board().filter(|_| is_edit) {
                            refusal = save(board.project()).err();
                        }
                        let failure =
                            refusal.as_ref().filter(|_| is_edit).map(|_| SaveFailure::Refused);
                        let (project, sequence) = (header.project, header.sequence);
                        self.session.receive(ToBoard::Saved { project, sequence, failure }.into());
                    }
                    FromBoard::Reply { .. } => reply = Some(body),
                    _ => {}
                }
            }
            if let Some(envelope) = reply {
                return refusal.map_or(Ok(envelope), Err);
            }
        }
    }
}

/// Everything that is visible. New objects' ids are made from the grant's, so that is random.
fn new_grant() -> BoardGrant {
    BoardGrant {
        id: GrantId(random_id().into()),
        version: 1,
        captured_at: CapturedAt::default(),
        client: ClientId(CLIENT.into()),
        client_name: CLIENT.to_owned(),
        permissions: Permissions {
            create: true,
            edit_all: true,
            canvas_read: true,
            cells: Some(CellAccess::All),
            ..Permissions::default()
        },
        is_fenced: false,
        shows_title: true,
        expires_at: None,
    }
}

fn random_id() -> String {
    format!("{:016x}", Uuid::new_v4().as_u64_pair().1)
}

fn unavailable(session: &Session) -> ToolError {
    let cause = session.status().load_error.unwrap_or_else(|| "The board has stopped.".to_owned());
    ToolError::new(ErrorCode::RuntimeUnavailable, cause)
}
