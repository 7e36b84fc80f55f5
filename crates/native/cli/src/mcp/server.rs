//! The MCP methods, on both lifecycles: with `initialize`, and from 2026-07-28 on without.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use inkgate_catalogue::{Audience, Route, Tool};
use inkgate_mcp::{self as mcp, OfferedTools, RpcError};
use inkgate_protocol::client::FromClient;
use inkgate_protocol::{ToolDefinition, ToolResult};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, DiscoverResult, ErrorCode,
    Implementation, InputResponses, ListToolsResult, MetaObject, PaginatedRequestParams,
    ProtocolVersion, ServerConfig,
};
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::{ErrorData, Peer, RoleServer, ServerHandler};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::Mutex;
use uuid::Uuid;

use super::arguments::Arguments;
use super::files::Files;
use super::paths::Workspace;
use super::roots::{self, Roots};
use super::route::Request;
use super::transport::RawArguments;
use super::{launcher, source};
use crate::VERSION;
use crate::browsers::{Browser, Browsers};
use crate::home::Home;

pub(super) struct Server {
    home: Home,
    roots: Roots,
    /// Started once the client has given its name, since that is what the person will see.
    browsers: OnceLock<Arc<Browsers>>,
    offered: Mutex<OfferedTools>,
    files: Files,
}

impl Server {
    pub(super) fn new(home: Home, roots: Roots) -> Self {
        let files = Files::new(home.clone());
        Self { home, roots, browsers: OnceLock::new(), offered: Mutex::default(), files }
    }

    fn browsers(&self, client: impl FnOnce() -> Option<Implementation>) -> &Arc<Browsers> {
        self.browsers.get_or_init(|| {
            let hello = FromClient::Hello {
                secret: Uuid::new_v4().to_string(),
                name: mcp::client_name(&json!(client())).to_owned(),
                launcher: launcher::program(),
                folder: roots::working_folder().map(|it| it.to_string_lossy().into_owned()),
            };
            Browsers::start(self.home.sockets(), hello)
        })
    }

    /// The page tools that the client holds now.
    async fn offer(&self, context: &RequestContext<RoleServer>) -> Vec<ToolDefinition> {
        let tools = page_tools(&self.browsers(|| context.client_info()).settled().await);
        self.offered.lock().await.add(&tools);
        tools
    }

    async fn check_name(
        &self,
        name: &str,
        context: &RequestContext<RoleServer>,
    ) -> Result<(), RpcError> {
        if self.offered.lock().await.check(name).is_err() {
            self.offer(context).await;
        }
        self.offered.lock().await.check(name)
    }

    /// The call's envelope, or `None` if the client must first name its roots and call again.
    async fn run(
        &self,
        name: &str,
        responses: Option<&InputResponses>,
        context: &RequestContext<RoleServer>,
    ) -> ToolResult<Option<String>> {
        let browsers = self.browsers(|| context.client_info());
        let json = context.extensions.get().map_or("{}", |RawArguments(json)| json);
        let tool = Tool::from_name(name);
        if tool.is_some_and(|tool| tool.route() == Route::Anyone) {
            return inkgate_catalogue::describe(json).map(Some);
        }
        inkgate_catalogue::check_size(json)?;
        let mut arguments = Arguments::parse(json)?;
        let request = Request { tool: name, conversation: mcp::conversation(&context.meta) };
        let file = self.files.meant(browsers, request, &arguments).await?;
        let workspace = async || {
            let roots = self.roots.for_client(context, responses).await?;
            Some(Workspace::new(roots, &self.home))
        };
        if tool.is_some_and(|tool| tool.route() == Route::File) {
            let Some(workspace) = workspace().await else { return Ok(None) };
            let envelope = match tool {
                Some(Tool::FileOpen) => {
                    self.files.open(browsers, request, &arguments, &workspace).await
                }
                _ => self.files.export(file, browsers, request, &arguments, &workspace).await,
            };
            return envelope.map(Some);
        }
        if let Some(reference) = source::Reference::take(tool, &mut arguments)? {
            // A client without the grant must learn nothing of the file, not even that it exists.
            match &file {
                Some(file) => self.files.check_open(file, request)?,
                None => reference.check_grant(browsers, request, &arguments).await?,
            }
            let Some(workspace) = workspace().await else { return Ok(None) };
            let workspace = if file.is_some() { workspace.without_dot_files() } else { workspace };
            reference.insert(&workspace, &mut arguments)?;
        }
        if let Some(file) = file {
            return self.files.call(file, request, &arguments).await.map(Some);
        }
        // With one, the call can learn how far it got if the browser's background restarts.
        let takes_steps = tool.is_some_and(|tool| tool.route() == Route::Page && tool.edits());
        if takes_steps && arguments.get("requestId").is_null() {
            arguments.set("requestId", &uuid::Uuid::new_v4().to_string())?;
        }
        self.files.call_browsers(browsers, request, &arguments).await.map(Some)
    }
}

impl ServerHandler for Server {
    fn supported_protocol_versions(&self) -> Cow<'static, [ProtocolVersion]> {
        let known = ProtocolVersion::KNOWN_VERSIONS.iter();
        known.filter(|it| mcp::REVISIONS.contains(&it.as_str())).cloned().collect()
    }

    fn get_info(&self) -> ServerConfig {
        configuration(mcp::LATEST_WITH_INITIALIZE)
    }

    async fn discover(&self, _: RequestContext<RoleServer>) -> Result<DiscoverResult, ErrorData> {
        let configuration = configuration(ProtocolVersion::NO_INITIALIZE.as_str());
        Ok(DiscoverResult::from_server_info(
            self.supported_protocol_versions().into_owned(),
            configuration,
        ))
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
        // The person can choose a client in the popup from now on.
        self.browsers(|| context.client_info());
        let revision = context.protocol_version().unwrap_or_default();
        // Later revisions forbid a list that differs from one connection to another.
        let page_tools = if mcp::has_initialize(revision.as_str()) {
            self.offer(&context).await
        } else {
            Vec::new()
        };
        let cursor = page.and_then(|page| page.cursor);
        let list = mcp::tool_list(Audience::Local, page_tools, cursor.as_deref());
        let mut result: ListToolsResult = convert(list.map_err(protocol_error)?)?;
        result.meta = signature(&revision);
        Ok(result)
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        self.check_name(&request.name, &context).await.map_err(protocol_error)?;
        let run = self.run(&request.name, request.input_responses.as_ref(), &context);
        let Some(outcome) = context.ct.run_until_cancelled(run).await else {
            return Err(ErrorData::internal_error("The call was cancelled.", None));
        };
        let revision = context.protocol_version().unwrap_or_default();
        let Some(envelope) = outcome.unwrap_or_else(|error| Some(error.envelope())) else {
            let mut question = roots::question();
            question.meta = signature(&revision);
            return Ok(question.into());
        };
        let mut result: CallToolResult = convert(mcp::tool_result(envelope, revision.as_str()))?;
        result.meta = signature(&revision);
        Ok(result.into())
    }
}

fn configuration(revision: &str) -> ServerConfig {
    convert(mcp::initialize_result(revision, VERSION)).unwrap_or_default()
}

fn protocol_error(RpcError { code, message }: RpcError) -> ErrorData {
    ErrorData::new(ErrorCode(code), message, None)
}

/// Where there is no `initialize`, each result names its server.
fn signature(revision: &ProtocolVersion) -> Option<MetaObject> {
    (!mcp::has_initialize(revision.as_str())).then(|| {
        let mut meta = MetaObject::default();
        meta.insert("io.modelcontextprotocol/serverInfo".to_owned(), mcp::server_info(VERSION));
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
