//! `list_access`: a client's own grants, and nothing of any other tab.

use inkgate_access::{ClientId, Grant, Permission, Permissions};
use inkgate_catalogue::bridge::ListAccess;
use inkgate_catalogue::read_arguments;
use inkgate_protocol::{ToolResult, success};
use serde_json::{Value, json};

use crate::Hub;
use crate::calls::Admission;

impl Hub {
    pub(crate) fn list_access(&self, client: &ClientId, arguments: &str) -> ToolResult<Admission> {
        let ListAccess {} = read_arguments(arguments)?;
        let grants = self.grants_of(client, None).map(|grant| self.describe_grant(grant));
        Ok(Admission::Answer(success(&json!({ "grants": grants.collect::<Vec<_>>() }))))
    }

    pub(super) fn describe_grant(&self, grant: &Grant) -> Value {
        let tab = grant.scope.tab;
        json!({
            "tabId": tab,
            "origin": self.site(tab),
            "title": self.tab(tab).map(|tab| &tab.title),
            "canvasId": grant.scope.project,
            "permissions": names(grant.choice.permissions, !grant.choice.tools.is_empty()),
            "expiresAt": grant.expires_at,
        })
    }
}

/// Permissions by the names that a client asks for them by.
pub(super) fn names(board: Permissions, page_tools: bool) -> Vec<Permission> {
    let all = [
        (board.edit_selected, Permission::EditSelected),
        (board.edit_all, Permission::EditAll),
        (board.create, Permission::Create),
        (board.canvas_read, Permission::CanvasRead),
        (board.reference_read, Permission::ReferenceRead),
        (board.cells.is_some(), Permission::Cells),
        (board.page_read, Permission::PageRead),
        (page_tools, Permission::PageTools),
    ];
    all.into_iter().filter_map(|(on, name)| on.then_some(name)).collect()
}
