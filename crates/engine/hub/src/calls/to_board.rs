//! Calls to a board: finding the grant, and checking it again before the edit and the result.

use std::time::Duration;

use inkgate_access::{ClientId, Grant, ProjectId, TabId};
use inkgate_protocol::activity::Edited;
use inkgate_protocol::board::ToBoard;
use inkgate_protocol::{CallId, ErrorCode, Frame, ToolError, ToolResult, success};
use inkgate_tools::Tool;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Call, Caller, Pass, Stage, Step, tab_asleep};
use crate::{Effect, Hub, PortId};

/// A board gets so few of a client's calls at once that a flood waits here, where Stop can drop
/// it, and never in front of the person's input or another client's call.
const MOST_AT_BOARD: usize = 2;
/// How long a board may take to load or reconnect.
const BOARD_RETURN: Duration = Duration::from_secs(10);
/// Under the minute after which MCP clients give up with no word of why.
pub(crate) const BOARD_PATIENCE: Duration = Duration::from_secs(50);

/// The only arguments that the hub reads. The board checks them all.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Target {
    canvas_id: Option<ProjectId>,
    document_id: Option<ProjectId>,
}

impl Hub {
    pub(super) fn queue_for_board(
        &mut self,
        caller: &Caller,
        arguments: String,
    ) -> ToolResult<Step> {
        let passes = self.passes_of(caller);
        if passes.len() > 1 && asks_for_boards(caller, &arguments) {
            return Ok(Step::Answer(self.list_boards(&passes)));
        }
        let pass = self.pick_pass(caller, &passes, &arguments)?.clone();
        if self.tab(pass.tab).is_some_and(|tab| tab.asleep) {
            return Err(tab_asleep());
        }
        self.session.access.renew(&pass.grant, self.now);
        let patience = self.ready_port(pass.tab).map_or(BOARD_RETURN, |_| BOARD_PATIENCE);
        Ok(Step::Wait(Stage::Queued { pass, arguments }, patience))
    }

    /// A pass for each board that is granted to a caller.
    fn passes_of(&self, caller: &Caller) -> Vec<Pass> {
        // A page reaches its own tab's board, and not that of the same site in another tab.
        let own_tab = self.tab_of(caller);
        let grants = (self.grants_of(&caller.client, None))
            .filter(|grant| !grant.client.is_page() || Some(grant.scope.tab) == own_tab);
        grants.filter_map(Pass::of).collect()
    }

    fn pick_pass<'a>(
        &self,
        caller: &Caller,
        passes: &'a [Pass],
        arguments: &str,
    ) -> ToolResult<&'a Pass> {
        let target = match passes {
            [] => return Err(self.no_access(&caller.client, self.tab_of(caller), "a board")),
            // The usual case, in which a batch of megabytes need not be parsed here.
            [only] if !arguments.contains("canvasId") => return Ok(only),
            _ => serde_json::from_str::<Target>(arguments).unwrap_or_default(),
        };
        match (target.canvas_id, target.document_id, passes) {
            (None, _, [only]) => Ok(only),
            (Some(id), ..) | (None, Some(id), _) => {
                let message =
                    "No such board is granted to you. Call list_access for those that are.";
                let pass = passes.iter().find(|pass| pass.project == id);
                pass.ok_or_else(|| ToolError::new(ErrorCode::CanvasNotFound, message))
            }
            (None, None, _) => {
                let ids: Vec<_> = passes.iter().map(|pass| &pass.project).collect();
                let message = "Several boards are granted to you. Pass one of these as canvasId.";
                Err(ToolError::new(ErrorCode::AmbiguousTarget, message).with("canvasIds", ids))
            }
        }
    }

    /// What `canvas_manage` lists, for more boards than one of them can speak for.
    fn list_boards(&self, passes: &[Pass]) -> String {
        let canvases = passes.iter().filter_map(|pass| {
            let (board, grant) = (self.board(pass.tab)?, self.grant_behind(pass)?);
            let name = grant.choice.permissions.show_all_pages().then_some(&board.name);
            let (id, kind, read_only) = (&pass.project, board.kind, board.is_source());
            Some(json!({ "canvasId": id, "name": name, "kind": kind, "readOnly": read_only }))
        });
        success(&json!({ "canvases": canvases.collect::<Vec<_>>() }))
    }

    pub(super) fn ready_port(&self, tab: TabId) -> Option<PortId> {
        self.board(tab)?.ready_port()
    }

    /// The grant behind a pass, if it is still just as it was.
    pub(super) fn grant_behind(&self, pass: &Pass) -> Option<&Grant> {
        let grant = self.session.access.grants().iter().find(|grant| grant.id == pass.grant)?;
        (grant.version == pass.version && grant.scope.project.is_some()).then_some(grant)
    }

    /// Sends a board the next of a client's queued calls, as far as it has room.
    pub(super) fn feed_board(&mut self, tab: TabId, client: &ClientId) {
        let Some(port) = self.ready_port(tab) else { return };
        let turns = self.calls.iter().filter_map(|(id, call)| match &call.stage {
            Stage::Queued { pass, .. } | Stage::AtBoard { pass, .. } => {
                (pass.tab == tab && call.caller.client == *client).then_some((*id, pass))
            }
            _ => None,
        });
        let turns = turns.take(MOST_AT_BOARD).filter_map(|(id, pass)| {
            Some((id, self.session.access.for_board(self.grant_behind(pass)?)?))
        });
        for (id, grant) in turns.collect::<Vec<_>>() {
            if let Some(call) = self.calls.get_mut(&id)
                && let Stage::Queued { pass, arguments } = &mut call.stage
            {
                let message = ToBoard::Call { call: id, grant, tool: call.caller.tool.to_string() };
                let body = std::mem::take(arguments);
                call.stage = Stage::AtBoard { pass: pass.clone(), port, stored: false };
                call.deadline = self.now + BOARD_PATIENCE;
                self.effects.push(Effect::Board(port, Frame { message, body }));
            }
        }
    }

    /// The grant of a call that is at the board on `port`, if the call may go on.
    fn grant_at_board(&self, id: CallId, port: PortId) -> Option<&Grant> {
        match &self.calls.get(&id)?.stage {
            Stage::AtBoard { pass, port: sent_to, .. } if *sent_to == port => {
                self.grant_behind(pass)
            }
            _ => None,
        }
    }

    /// The check before a save: whether a call's edit may be stored in `project`.
    pub(crate) fn admit_edit(&mut self, port: PortId, id: CallId, project: &ProjectId) -> bool {
        let grant = self.grant_at_board(id, port);
        let admitted = grant.is_some_and(|grant| grant.scope.project.as_ref() == Some(project));
        if admitted {
            self.set_stored(id, true);
        }
        admitted
    }

    pub(crate) fn edit_failed(&mut self, id: CallId) {
        self.set_stored(id, false);
    }

    fn set_stored(&mut self, id: CallId, value: bool) {
        if let Some(Call { stage: Stage::AtBoard { stored, .. }, .. }) = self.calls.get_mut(&id) {
            *stored = value;
        }
    }

    /// The check before a result leaves.
    pub(crate) fn board_replied(
        &mut self,
        port: PortId,
        id: CallId,
        envelope: String,
        edited: Option<Edited>,
    ) {
        if let Some(tab) = self.grant_at_board(id, port).map(|grant| grant.scope.tab)
            && let Some(call) = self.calls.remove(&id)
        {
            self.conclude(&call.caller, envelope, edited);
            self.feed_board(tab, &call.caller.client);
        }
    }
}

fn asks_for_boards(caller: &Caller, arguments: &str) -> bool {
    caller.tool == Tool::CanvasManage.name()
        && serde_json::from_str::<Value>(arguments)
            .is_ok_and(|it| it == json!({ "action": "list" }))
}
