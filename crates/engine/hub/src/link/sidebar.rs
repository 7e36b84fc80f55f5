//! Other extensions as MCP clients: one JSON-RPC message in each port message.

use std::collections::BTreeSet;

use inkgate_access::{ClientId, ClientKind, Identity};
use inkgate_catalogue::{Audience, Tool, definitions};
use inkgate_protocol::{ToolDefinition, mcp, to_json, well_formed};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::Peer;
use crate::calls::ReplyTo;
use crate::{Effect, Hub, PortId};

/// The revisions that begin with `initialize`, latest first.
const REVISIONS: [&str; 4] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const MOST_PORTS: usize = 32;

const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;

/// A port of another extension. All its ports are one client.
pub(crate) struct Sidebar {
    /// Its id, as the browser vouches.
    extension: String,
    revision: &'static str,
    /// Every page tool that it has been offered, also under a grant that has ended.
    offered: BTreeSet<String>,
    /// The page tools that it knows of. A port that is new after a restart is taken to be current.
    listed: Option<Vec<ToolDefinition>>,
}

#[derive(Deserialize)]
struct Message<'a> {
    id: Option<Value>,
    method: Option<String>,
    #[serde(borrow)]
    params: Option<&'a RawValue>,
}

/// The parameters of every method that is served.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Params<'a> {
    protocol_version: Option<String>,
    client_info: Option<Value>,
    request_id: Option<Value>,
    cursor: Option<String>,
    name: Option<String>,
    #[serde(borrow)]
    arguments: Option<&'a RawValue>,
}

impl Hub {
    fn sidebar(&self, port: PortId) -> Option<&Sidebar> {
        match self.peers.get(&port)? {
            Peer::Sidebar(sidebar) => Some(sidebar),
            _ => None,
        }
    }

    fn ports_of(&self, extension: &str) -> usize {
        let is_its = |peer: &&Peer| matches!(peer, Peer::Sidebar(it) if it.extension == extension);
        self.peers.values().filter(is_its).count()
    }

    pub(crate) fn sidebar_connected(&mut self, port: PortId, extension: String) {
        if self.ports_of(&extension) >= MOST_PORTS {
            return self.effects.push(Effect::Close(port));
        }
        // It may reconnect after a restart without initializing again.
        let client = ClientId::extension(&extension);
        if let Some(identity) = self.session.access.identity(&client) {
            self.session.access.admit(&client, identity, None);
        }
        let sidebar =
            Sidebar { extension, revision: REVISIONS[0], offered: BTreeSet::new(), listed: None };
        self.peers.insert(port, Peer::Sidebar(sidebar));
    }

    pub(crate) fn sidebar_closed(&mut self, sidebar: &Sidebar) {
        if self.ports_of(&sidebar.extension) == 0 {
            self.client_exited(&ClientId::extension(&sidebar.extension));
        }
    }

    pub(crate) fn hear_sidebar(&mut self, port: PortId, json: &str) {
        let Some(sidebar) = self.sidebar(port) else { return };
        let (extension, json) = (sidebar.extension.clone(), well_formed(json));
        let Message { id, method, params } = match serde_json::from_str(&json) {
            Ok(message) => message,
            Err(error) => {
                let id =
                    serde_json::from_str::<Value>(&json).unwrap_or_default().get("id").cloned();
                return self.fail(port, &id.into(), INVALID_REQUEST, &error.to_string());
            }
        };
        let params: Params<'_> = match serde_json::from_str(params.map_or("{}", RawValue::get)) {
            Ok(params) => params,
            Err(error) if let Some(id) = id => {
                return self.fail(port, &id, INVALID_PARAMS, &error.to_string());
            }
            // A notification is never answered.
            Err(_) => return,
        };
        match (method.as_deref(), id) {
            (Some("initialize"), Some(id)) => self.initialize(port, &id, &extension, &params),
            (Some("ping"), Some(id)) => self.respond(port, &id, &json!({})),
            (Some("tools/list"), Some(id)) if params.cursor.is_some() => {
                self.fail(port, &id, INVALID_PARAMS, "The list has one page, and no cursor.");
            }
            (Some("tools/list"), Some(id)) => {
                let mut tools = definitions(Audience::Extension);
                tools.extend(self.listed_tools(&ClientId::extension(&extension)));
                self.respond(port, &id, &json!({ "tools": tools }));
            }
            (Some("tools/call"), Some(id)) => {
                let Some(tool) = params.name else {
                    return self.fail(port, &id, INVALID_PARAMS, "tools/call needs a name.");
                };
                let client = ClientId::extension(&extension);
                if !self.was_offered(port, &client, &tool) {
                    return self.fail(port, &id, INVALID_PARAMS, &mcp::unknown_tool(&tool));
                }
                if self.session.access.identity(&client).is_none() {
                    self.admit_sidebar(&extension, "");
                }
                let arguments = params.arguments.map_or("{}", RawValue::get).to_owned();
                self.call(client, ReplyTo::Sidebar(port, id), &tool, arguments);
            }
            (Some(_), Some(id)) => self.fail(port, &id, METHOD_NOT_FOUND, "Method not found"),
            (Some("notifications/cancelled"), None) => {
                self.cancel(&ReplyTo::Sidebar(port, params.request_id.into()));
            }
            _ => {}
        }
    }

    fn was_offered(&self, port: PortId, client: &ClientId, tool: &str) -> bool {
        Tool::from_name(tool).is_some()
            || self.session.listed.has(client, tool)
            || self.sidebar(port).is_some_and(|sidebar| sidebar.offered.contains(tool))
    }

    fn admit_sidebar(&mut self, extension: &str, name: &str) {
        let identity = Identity::claimed(name, ClientKind::Extension(extension.to_owned()));
        self.session.access.admit(&ClientId::extension(extension), identity, None);
        self.reconcile_now();
    }

    fn initialize(&mut self, port: PortId, id: &Value, extension: &str, params: &Params<'_>) {
        let info = params.client_info.as_ref();
        let name = info.and_then(|info| info["title"].as_str().or(info["name"].as_str()));
        self.admit_sidebar(extension, name.unwrap_or_default());
        let wanted = params.protocol_version.as_deref();
        let revision = REVISIONS.into_iter().find(|it| Some(*it) == wanted).unwrap_or(REVISIONS[0]);
        if let Some(Peer::Sidebar(sidebar)) = self.peers.get_mut(&port) {
            sidebar.revision = revision;
        }
        let result = json!({
            "protocolVersion": revision,
            "capabilities": { "tools": { "listChanged": true } },
            "serverInfo": { "name": "inkgate", "version": self.browser.version },
            "instructions": mcp::INSTRUCTIONS,
        });
        self.respond(port, id, &result);
    }

    pub(crate) fn answer_sidebar(&mut self, port: PortId, id: &Value, envelope: String) {
        if let Some(sidebar) = self.sidebar(port) {
            self.respond(port, id, &mcp::tool_result(envelope, sidebar.revision));
        }
    }

    fn respond(&mut self, port: PortId, id: &Value, result: &Value) {
        let json = format!(r#"{{"jsonrpc":"2.0","id":{id},"result":{}}}"#, to_json(result));
        self.effects.push(Effect::Sidebar(port, json));
    }

    fn fail(&mut self, port: PortId, id: &Value, code: i32, message: &str) {
        let mut error = json!({ "jsonrpc": "2.0", "error": { "code": code, "message": message } });
        // Where JSON-RPC writes null for an id that could not be read, MCP leaves it out.
        if !id.is_null() {
            error["id"] = id.clone();
        }
        self.effects.push(Effect::Sidebar(port, error.to_string()));
    }

    pub(super) fn publish_sidebar_tools(&mut self) {
        let sidebars = self.peers.iter().filter_map(|(port, peer)| match peer {
            Peer::Sidebar(sidebar) => Some((*port, ClientId::extension(&sidebar.extension))),
            _ => None,
        });
        for (port, client) in sidebars.collect::<Vec<_>>() {
            let tools = self.listed_tools(&client);
            let Some(Peer::Sidebar(sidebar)) = self.peers.get_mut(&port) else { continue };
            sidebar.offered.extend(tools.iter().map(|tool| tool.name.clone()));
            if sidebar.listed.replace(tools.clone()).is_some_and(|known| known != tools) {
                let notice =
                    json!({ "jsonrpc": "2.0", "method": "notifications/tools/list_changed" });
                self.effects.push(Effect::Sidebar(port, notice.to_string()));
            }
        }
    }
}
