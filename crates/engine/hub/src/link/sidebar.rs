//! Other extensions as MCP clients: one JSON-RPC message in each port message.

use inkgate_access::{ClientId, ClientKind, Identity};
use inkgate_catalogue::Audience;
use inkgate_mcp::{self as mcp, OfferedTools, RpcError};
use inkgate_protocol::{ToolDefinition, to_json, well_formed};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::Peer;
use crate::calls::ReplyTo;
use crate::{Effect, Hub, PortId};

const MOST_PORTS: usize = 32;

/// A port of another extension. All its ports are one client.
pub(crate) struct Sidebar {
    /// Its id, as the browser vouches.
    extension: String,
    revision: &'static str,
    offered: OfferedTools,
    /// The page tools that it knows of. A port that is new after a restart is taken to be current.
    listed: Option<Vec<ToolDefinition>>,
}

impl Sidebar {
    /// The response to the call with this id.
    pub(crate) fn answer(&self, id: &Value, envelope: String) -> String {
        response(id, &mcp::tool_result(envelope, self.revision))
    }
}

fn response(id: &Value, result: &Value) -> String {
    format!(r#"{{"jsonrpc":"2.0","id":{id},"result":{}}}"#, to_json(result))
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
    #[serde(default)]
    client_info: Value,
    request_id: Option<Value>,
    cursor: Option<String>,
    name: Option<String>,
    #[serde(borrow)]
    arguments: Option<&'a RawValue>,
    #[serde(rename = "_meta")]
    meta: Option<Map<String, Value>>,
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
            return self.outbox.push(Effect::Close(port));
        }
        // It may reconnect after a restart without initializing again.
        let client = ClientId::extension(&extension);
        if let Some(identity) = self.session.access.identity(&client) {
            self.session.access.admit(&client, identity, self.now);
        }
        let sidebar = Sidebar {
            extension,
            revision: mcp::LATEST_WITH_INITIALIZE,
            offered: OfferedTools::default(),
            listed: None,
        };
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
                return self.fail(port, &id.into(), &RpcError::invalid_request(&error));
            }
        };
        let params: Params<'_> = match serde_json::from_str(params.map_or("{}", RawValue::get)) {
            Ok(params) => params,
            Err(error) if let Some(id) = id => {
                return self.fail(port, &id, &RpcError::invalid_params(&error));
            }
            // A notification is never answered.
            Err(_) => return,
        };
        let outcome = match (method.as_deref(), &id) {
            (Some("initialize"), Some(_)) => Ok(self.initialize(port, &extension, &params)),
            (Some("ping"), Some(_)) => Ok(json!({})),
            (Some("tools/list"), Some(_)) => {
                let page_tools = self.listed_tools(&ClientId::extension(&extension));
                mcp::tool_list(Audience::Extension, page_tools, params.cursor.as_deref())
            }
            (Some("tools/call"), Some(id)) => match self.start_call(port, id, &extension, params) {
                Ok(()) => return,
                Err(error) => Err(error),
            },
            (Some(_), Some(_)) => Err(RpcError::method_not_found()),
            (Some("notifications/cancelled"), None) => {
                return self.gate().cancel(&ReplyTo::Sidebar(port, params.request_id.into()));
            }
            _ => return,
        };
        match outcome {
            Ok(result) => self.outbox.push(Effect::Sidebar(port, response(&id.into(), &result))),
            Err(error) => self.fail(port, &id.into(), &error),
        }
    }

    fn start_call(
        &mut self,
        port: PortId,
        id: &Value,
        extension: &str,
        params: Params<'_>,
    ) -> Result<(), RpcError> {
        let tool =
            params.name.ok_or_else(|| RpcError::invalid_params("tools/call needs a name."))?;
        let client = ClientId::extension(extension);
        if let Some(sidebar) = self.sidebar(port)
            && !self.session.listed.has(&client, &tool)
        {
            sidebar.offered.check(&tool)?;
        }
        if self.session.access.identity(&client).is_none() {
            self.admit_sidebar(extension, mcp::client_name(&Value::Null));
        }
        let arguments = params.arguments.map_or("{}", RawValue::get).to_owned();
        let conversation = params.meta.as_ref().and_then(mcp::conversation);
        self.call(&client, conversation, ReplyTo::Sidebar(port, id.clone()), &tool, arguments);
        Ok(())
    }

    fn admit_sidebar(&mut self, extension: &str, name: &str) {
        let identity = Identity::claimed(name, ClientKind::Extension(extension.to_owned()));
        self.session.access.admit(&ClientId::extension(extension), identity, self.now);
        self.outbox.reconcile_now();
    }

    fn initialize(&mut self, port: PortId, extension: &str, params: &Params<'_>) -> Value {
        self.admit_sidebar(extension, mcp::client_name(&params.client_info));
        let revision = mcp::negotiate(params.protocol_version.as_deref().unwrap_or_default());
        if let Some(Peer::Sidebar(sidebar)) = self.peers.get_mut(&port) {
            sidebar.revision = revision;
        }
        mcp::initialize_result(revision, &self.version)
    }

    fn fail(&mut self, port: PortId, id: &Value, error: &RpcError) {
        let mut response = json!({ "jsonrpc": "2.0", "error": error });
        // Where JSON-RPC writes null for an id that could not be read, MCP leaves it out.
        if !id.is_null() {
            response["id"] = id.clone();
        }
        self.outbox.push(Effect::Sidebar(port, response.to_string()));
    }

    pub(super) fn publish_sidebar_tools(&mut self) {
        let sidebars = self.peers.iter().filter_map(|(port, peer)| match peer {
            Peer::Sidebar(sidebar) => Some((*port, ClientId::extension(&sidebar.extension))),
            _ => None,
        });
        for (port, client) in sidebars.collect::<Vec<_>>() {
            let tools = self.listed_tools(&client);
            let Some(Peer::Sidebar(sidebar)) = self.peers.get_mut(&port) else { continue };
            sidebar.offered.add(&tools);
            if sidebar.listed.replace(tools.clone()).is_some_and(|known| known != tools) {
                let notice =
                    json!({ "jsonrpc": "2.0", "method": "notifications/tools/list_changed" });
                self.outbox.push(Effect::Sidebar(port, notice.to_string()));
            }
        }
    }
}
