//! Calls to a board: finding the grant, and checking it again before the edit and the result.

use std::time::Duration;

use inkgate_access::{ClientId, ProjectId, TabId};
use inkgate_catalogue::Tool;
use inkgate_protocol::activity::Edited;
use inkgate_protocol::board::ToBoard;
use inkgate_protocol::{CallId, ErrorCode, Frame, ToolError, ToolResult, success};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Gate;
use super::{Admission, CallState, Caller, GrantVersion, tab_asleep};
use crate::{Effect, PortId};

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

impl Gate<'_> {
    pub(super) fn queue_for_board(
        &mut self,
        caller: &Caller,
        arguments: String,
    ) -> ToolResult<Admission> {
        let versions = self.board_grants_of(caller);
        if versions.len() > 1 && asks_for_boards(caller, &arguments) {
            return Ok(Admission::Answer(self.list_boards(&versions)));
        }
        let granted = self.pick_grant(caller, &versions, &arguments)?.clone();
        self.queue_under(granted, arguments)
    }

    pub(crate) fn queue_under(
        &mut self,
        granted: GrantVersion,
        arguments: String,
    ) -> ToolResult<Admission> {
        if self.tabs.get(granted.tab).is_some_and(|tab| tab.asleep) {
            return Err(tab_asleep());
        }
        self.access.renew(&granted.grant, self.now);
        let patience = self.tabs.ready_port(granted.tab).map_or(BOARD_RETURN, |_| BOARD_PATIENCE);
        Ok(Admission::Wait(CallState::Queued { granted, arguments }, patience))
    }

    /// The grant of each board that a caller has.
    fn board_grants_of(&self, caller: &Caller) -> Vec<GrantVersion> {
        // A page reaches its own tab's board, and not that of the same site in another tab.
        let own_tab = self.tab_of(caller);
        let grants = (self.access.grants_of(&caller.client, None))
            .filter(|grant| !grant.client.is_page() || Some(grant.scope.tab) == own_tab);
        grants.filter_map(GrantVersion::of).collect()
    }

    fn pick_grant<'a>(
        &self,
        caller: &Caller,
        versions: &'a [GrantVersion],
        arguments: &str,
    ) -> ToolResult<&'a GrantVersion> {
        let target = match versions {
            [] => {
                return Err(self.grants().no_access(
                    &caller.client,
                    self.tab_of(caller),
                    "a board",
                ));
            }
            // The usual case, in which a batch of megabytes need not be parsed here.
            [only] if !arguments.contains("canvasId") => return Ok(only),
            _ => serde_json::from_str::<Target>(arguments).unwrap_or_default(),
        };
        match (target.canvas_id, target.document_id, versions) {
            (None, _, [only]) => Ok(only),
            (Some(id), ..) | (None, Some(id), _) => {
                versions.iter().find(|granted| granted.project == id).ok_or_else(no_such_board)
            }
            (None, None, _) => {
                let ids: Vec<_> = versions.iter().map(|granted| &granted.project).collect();
                let message = "Several boards are granted to you. Pass one of these as canvasId.";
                Err(ToolError::new(ErrorCode::AmbiguousTarget, message).with("canvasIds", ids))
            }
        }
    }

    /// What `canvas_manage` lists, for more boards than one of them can speak for.
    fn list_boards(&self, versions: &[GrantVersion]) -> String {
        let canvases = versions.iter().filter_map(|granted| {
            let (board, grant) = (self.tabs.board(granted.tab)?, granted.grant(self.access)?);
            let choice = &grant.choice;
            let name = board
                .name()
                .filter(|_| choice.permissions.show_all_pages() && choice.shows_title());
            let (id, kind, read_only) = (&granted.project, board.kind, board.is_source());
            Some(json!({ "canvasId": id, "name": name, "kind": kind, "readOnly": read_only }))
        });
        success(&json!({ "canvases": canvases.collect::<Vec<_>>() }))
    }

    /// Sends a board the next of a client's queued calls, as far as it has room.
    pub(super) fn feed_board(&mut self, tab: TabId, client: &ClientId) {
        let Some(port) = self.tabs.ready_port(tab) else { return };
        let turns = self.calls.iter().filter_map(|(id, call)| match &call.state {
            CallState::Queued { granted, .. } | CallState::AtBoard { granted, .. } => {
                (granted.tab == tab && call.caller.client == *client).then_some((*id, granted))
            }
            _ => None,
        });
        let turns = turns.take(MOST_AT_BOARD).filter_map(|(id, granted)| {
            Some((id, self.access.for_board(granted.grant(self.access)?)?))
        });
        for (id, grant) in turns.collect::<Vec<_>>() {
            if let Some(call) = self.calls.get_mut(id)
                && let CallState::Queued { granted, arguments } = &mut call.state
            {
                let message = ToBoard::Call { call: id, grant, tool: call.caller.tool.to_string() };
                let body = std::mem::take(arguments);
                call.state = CallState::AtBoard { granted: granted.clone(), port, stored: false };
                call.deadline = self.now + BOARD_PATIENCE;
                self.outbox.push(Effect::Board(port, Frame { message, body }));
            }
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
        if let Some(tab) =
            self.calls.grant_at_board(id, port, self.access).map(|grant| grant.scope.tab)
            && let Some(call) = self.calls.remove(id)
        {
            self.conclude(&call.caller, envelope, edited);
            self.feed_board(tab, &call.caller.client);
        }
    }
}

pub(crate) fn no_such_board() -> ToolError {
    let message = "No such board is granted to you. Call list_access for those that are.";
    ToolError::new(ErrorCode::CanvasNotFound, message)
}

/// The board that a call's arguments name, if they do.
pub(crate) fn named_board(arguments: &str) -> Option<ProjectId> {
    let target = serde_json::from_str::<Target>(arguments).ok()?;
    target.canvas_id.or(target.document_id)
}

fn asks_for_boards(caller: &Caller, arguments: &str) -> bool {
    caller.tool == Tool::CanvasManage.name()
        && serde_json::from_str::<Value>(arguments)
            .is_ok_and(|it| it == json!({ "action": "list" }))
}
