//! The MCP methods, on both lifecycles: with `initialize`, and from 2026-07-28 on without.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use inkgate_catalogue::{Audience, Route, Tool};
use inkgate_protocol::client::FromClient;
use inkgate_protocol::{ToolDefinition, ToolResult, mcp};
use rmcp::handler::server::common::reject_cursor;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, DiscoverResult, Implementation,
    ListToolsResult, MetaObject, PaginatedRequestParams, ProtocolVersion, ServerCapabilities,
    ServerConfig,
};
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::{ErrorData, Peer, RoleServer, ServerHandler};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::Mutex;
use uuid::Uuid;

use super::arguments::Arguments;
use super::roots::Roots;
use super::transport::RawArguments;
use super::{launcher, route, source};
use crate::VERSION;
use crate::browsers::{Browser, Browsers};

pub(super) struct Server {
    sockets: PathBuf,
    roots: Roots,
    /// Started once the client has given its name, since that is what the person will see.
    browsers: OnceLock<Arc<Browsers>>,
    /// Every page tool that the client has been offered, also under a grant that has ended.
    offered: Mutex<BTreeSet<String>>,
}

impl Server {
    pub(super) fn new(sockets: PathBuf, roots: Roots) -> Self {
        Self { sockets, roots, browsers: OnceLock::new(), offered: Mutex::default() }
    }

    fn browsers(&self, client: impl FnOnce() -> Option<Implementation>) -> &Arc<Browsers> {
        self.browsers.get_or_init(|| {
            let name = client().map(|client| client.title.unwrap_or(client.name));
            let hello = FromClient::Hello {
                secret: Uuid::new_v4().to_string(),
                name: name.unwrap_or_else(|| "MCP client".to_owned()),
                launcher: launcher::program(),
                folder: std::env::current_dir().ok().map(|it| it.to_string_lossy().into_owned()),
            };
            Browsers::start(self.sockets.clone(), hello)
        })
    }

    /// The page tools that the client holds now.
    async fn offer(&self, context: &RequestContext<RoleServer>) -> Vec<ToolDefinition> {
        let tools = page_tools(&self.browsers(|| context.client_info()).settled().await);
        self.offered.lock().await.extend(tools.iter().map(|tool| tool.name.clone()));
        tools
    }

    async fn knows(&self, name: &str, context: &RequestContext<RoleServer>) -> bool {
        let is_known = Tool::from_name(name).is_some() || self.offered.lock().await.contains(name);
        is_known || self.offer(context).await.iter().any(|tool| tool.name == name)
    }

    async fn run(&self, name: &str, context: &RequestContext<RoleServer>) -> ToolResult<String> {
        let browsers = self.browsers(|| context.client_info());
        let json = context.extensions.get().map_or("{}", |RawArguments(json)| json);
        let tool = Tool::from_name(name);
        if tool.is_some_and(|tool| tool.route() == Route::Anyone) {
            return inkgate_catalogue::describe(json);
        }
        inkgate_catalogue::check_size(json)?;
        let mut arguments = Arguments::parse(json)?;
        if let Some(reference) = source::Reference::take(tool, &mut arguments)? {
            // A client without the grant must learn nothing of the file, not even that it exists.
            route::succeed(browsers, source::PROBE_TOOL.name(), &source::probe(&arguments)?)
                .await?;
            reference.insert(&self.roots.for_client(context).await, &mut arguments)?;
        }
        route::call(browsers, name, &arguments).await
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let tools = ServerCapabilities::builder().enable_tools().enable_tool_list_changed();
        configuration(tools.build())
    }

    /// Without `listChanged`: in the revisions that discover, the list is fixed.
    async fn discover(&self, _: RequestContext<RoleServer>) -> Result<DiscoverResult, ErrorData> {
        let fixed = configuration(ServerCapabilities::builder().enable_tools().build());
        Ok(DiscoverResult::from_server_info(self.supported_protocol_versions().into_owned(), fixed))
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        let browsers = self.browsers(|| Some(context.peer.peer_info()?.client_info.clone()));
        tokio::spawn(announce_changes(Arc::clone(browsers), context.peer));
    }

    async fn list_tools(
        &self,
        page: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        reject_cursor(page.as_ref())?;
        // The person can choose a client in the popup from now on.
        self.browsers(|| context.client_info());
        let revision = context.protocol_version().unwrap_or_default();
        let mut tools = inkgate_catalogue::definitions(Audience::Local);
        // Later revisions forbid a list that differs from one connection to another.
        if revision.has_initialize() {
            tools.extend(self.offer(&context).await);
        }
        let mut result = ListToolsResult::with_all_items(convert(json!(tools))?);
        result.meta = signature(&revision);
        Ok(result)
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        if !self.knows(&request.name, &context).await {
            return Err(ErrorData::invalid_params(mcp::unknown_tool(&request.name), None));
        }
        let run = self.run(&request.name, &context);
        let Some(outcome) = context.ct.run_until_cancelled(run).await else {
            return Err(ErrorData::internal_error("The call was cancelled.", None));
        };
        let envelope = outcome.unwrap_or_else(|error| error.envelope());
        let revision = context.protocol_version().unwrap_or_default();
        let mut result: CallToolResult = convert(mcp::tool_result(envelope, revision.as_str()))?;
        result.meta = signature(&revision);
        Ok(result.into())
    }
}

fn implementation() -> Implementation {
    Implementation::new("inkgate", VERSION).with_title("Inkgate")
}

fn configuration(capabilities: ServerCapabilities) -> ServerConfig {
    ServerConfig::new(capabilities)
        .with_server_info(implementation())
        .with_instructions(mcp::INSTRUCTIONS)
}

/// Where there is no `initialize`, each result names its server.
fn signature(revision: &ProtocolVersion) -> Option<MetaObject> {
    (!revision.has_initialize()).then(|| {
        let mut meta = MetaObject::default();
        meta.insert("io.modelcontextprotocol/serverInfo".to_owned(), json!(implementation()));
        meta
    })
}

/// The granted page tools of every browser, each name once.
fn page_tools<'a>(browsers: impl IntoIterator<Item = &'a Browser>) -> Vec<ToolDefinition> {
    let tools = browsers.into_iter().flat_map(|browser| &browser.holdings.page_tools);
    let by_name: BTreeMap<_, _> = tools.map(|tool| (&tool.name, tool)).collect();
    by_name.into_values().cloned().collect()
}

/// Sends a list-changed notice each time that the page tools change.
async fn announce_changes(browsers: Arc<Browsers>, client: Peer<RoleServer>) {
    let mut known = browsers.watch();
    let mut listed = Vec::new();
    loop {
        let tools = page_tools(known.borrow_and_update().ready());
        let told = tools == listed || client.notify_tool_list_changed().await.is_ok();
        listed = tools;
        if !told || known.changed().await.is_err() {
            return;
        }
    }
}

fn convert<Model: DeserializeOwned>(json: Value) -> Result<Model, ErrorData> {
    serde_json::from_value(json).map_err(|error| ErrorData::internal_error(error.to_string(), None))
}
