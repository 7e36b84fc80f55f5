//! Takes each call to the browser that it is meant for.

use std::sync::Arc;
use std::time::Duration;

use futures::future::join_all;
use inkgate_catalogue::bridge::PageToolsList;
use inkgate_catalogue::{Listed, Paging, Route, Tool, read_arguments};
use inkgate_protocol::{ErrorCode, MAX_BYTES_WITH_A_FILE, ToolError, ToolResult};
use serde_json::{Value, json};

use super::arguments::Arguments;
use crate::browsers::{self, Browser, Browsers};

/// How long one browser may hold up a list that others have answered.
const LIST_TIME: Duration = Duration::from_secs(5);
const TO_ASK_FOR: &str = "toAskFor";

/// A call, apart from its arguments.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub(super) tool: &'a str,
    /// The chat that makes it, if the client names one.
    pub(super) conversation: Option<&'a str>,
}

impl Request<'_> {
    /// `None` if the link dropped.
    async fn send(self, browser: &Browser, body: String) -> Option<String> {
        browser.connection.call(self.tool, self.conversation, body).await
    }
}

/// Runs a tool, and returns its envelope.
pub(super) async fn call(
    browsers: &Arc<Browsers>,
    request: Request<'_>,
    arguments: &Arguments,
) -> ToolResult<String> {
    let tool = Tool::from_name(request.tool);
    if tool == Some(Tool::RequestAccess) {
        // The person may have just started the browser in which they expect to be asked.
        browsers.scan();
    }
    let board = named_board(arguments);
    let send = async || {
        let all =
            browsers.settled_or(|browser| board.as_ref().is_some_and(|id| holds(browser, id)));
        attempt(&all.await, request, arguments).await
    };
    if let Some(envelope) = send().await? {
        return Ok(envelope);
    }
    // The link dropped. Where asking again is safe, a worker restart need not show at all.
    let repeated = match tool {
        Some(Tool::RequestAccess | Tool::NoteReply | Tool::FileExport) => send().await?,
        Some(tool) if !tool.edits() => send().await?,
        // Only a success settles it: a refusal now does not say what became of the first try.
        // The background's receipt says how far the first try got, and no step runs twice.
        Some(tool) if tool.route() == Route::Page && arguments.get("requestId").is_string() => {
            send().await.ok().flatten().filter(|envelope| {
                parse(envelope)["error"]["code"] != json!(ErrorCode::AccessNotGranted)
            })
        }
        Some(tool) if tool.route() == Route::Board && arguments.get("requestId").is_string() => {
            send().await.ok().flatten().filter(|envelope| parse(envelope)["ok"] == true)
        }
        _ => None,
    };
    let message = "The link to the browser dropped during the call, which may or may not have \
        run. Send an edit again with the same requestId; for anything else, check first.";
    repeated.ok_or_else(|| ToolError::new(ErrorCode::OutcomeUnknown, message))
}

/// The fields of a success, or else the error.
pub(super) fn succeeded(envelope: &str) -> ToolResult<Value> {
    let mut envelope = parse(envelope);
    serde_json::from_value(envelope["error"].take()).map_or(Ok(envelope), Err)
}

/// `None` if the link dropped.
async fn attempt(
    all: &[Browser],
    request: Request<'_>,
    arguments: &Arguments,
) -> ToolResult<Option<String>> {
    let body = arguments.json();
    if body.len() > MAX_BYTES_WITH_A_FILE {
        let message = "The file has too many control characters for its size. Split it.";
        return Err(ToolError::new(ErrorCode::LimitExceeded, message));
    }
    let front = browsers::in_front(all).ok_or_else(unavailable)?;
    let meant = match Tool::from_name(request.tool) {
        _ if all.len() == 1 => None,
        Some(Tool::RequestAccess) => None,
        Some(Tool::ListAccess) => {
            return Ok(gather(all, request, &body, "grants").await.map(|it| it.to_string()));
        }
        Some(Tool::PageToolsList) => return list_page_tools(all, request, &body).await,
        Some(Tool::CanvasManage)
            if arguments.get("action") == "list" && arguments.get("canvasId").is_null() =>
        {
            return Ok(gather(all, request, &body, "canvases").await.map(|it| it.to_string()));
        }
        Some(Tool::PageToolCall) => with_page_tool(all, request, arguments).await?,
        Some(tool) if tool.is_for_notes() => with_notes(all)?,
        Some(Tool::PageOutline | Tool::GetPreview) if named_board(arguments).is_some() => {
            with_board(all, arguments)?
        }
        Some(Tool::GetPreview) if arguments.get("view") == "page" => with_page(all, arguments)?
            .map_or_else(|| with_board(all, arguments), |it| Ok(Some(it)))?,
        Some(tool) if tool.route() == Route::Page => with_page(all, arguments)?,
        Some(_) => with_board(all, arguments)?,
        None => listing(all, request.tool)?,
    };
    // If no browser has what the call names, any of them gives the right error.
    Ok(request.send(meant.unwrap_or(front), body).await)
}

fn unavailable() -> ToolError {
    let message = "No browser with the Inkgate extension is connected. To draw without one, call \
        file_open with the path of a .svg file. Otherwise ask the person to start \
        their browser. If it is running, try again in half a minute, by when it has restarted an \
        extension that it had stopped; then `inkgate doctor` in a terminal says what is wrong.";
    ToolError::new(ErrorCode::BrowserUnavailable, message)
}

/// The first success, with the `list` of every browser's, and the sum of the tools that they have
/// to ask for. A failure counts only if all fail.
async fn gather(all: &[Browser], request: Request<'_>, body: &str, list: &str) -> Option<Value> {
    let answers = ask_each(all, request, body).await.into_iter().map(|(_, envelope)| envelope);
    let (lists, failures): (Vec<_>, Vec<_>) = answers.partition(|it| it[list].is_array());
    let to_ask_for: u64 = lists.iter().filter_map(|it| it[TO_ASK_FOR].as_u64()).sum();
    // One that has such tools also says what to do about them.
    let first = lists.iter().find(|it| it[TO_ASK_FOR].is_u64()).or(lists.first());
    let Some(mut joined) = first.cloned() else { return failures.into_iter().next() };
    if to_ask_for > 0 {
        joined[TO_ASK_FOR] = to_ask_for.into();
    }
    joined[list] = lists.iter().filter_map(|it| it[list].as_array()).flatten().cloned().collect();
    Some(joined)
}

/// An offset counts through the tools of all browsers, so each is asked for its whole list.
async fn list_page_tools(
    all: &[Browser],
    request: Request<'_>,
    body: &str,
) -> ToolResult<Option<String>> {
    let PageToolsList { tab_id, offset, limit } = read_arguments(body)?;
    let joined = gather(all, request, &all_tools_of(&tab_id.into()), "tools").await;
    Ok(joined.map(|mut envelope| {
        if let Some(tools) = envelope["tools"].as_array() {
            let Listed { items, next_offset } = Paging::for_model(offset, limit).list(tools);
            (envelope["tools"], envelope["nextOffset"]) = (json!(items), next_offset.into());
        }
        envelope.to_string()
    }))
}

/// The arguments of `page_tools_list` for a list that is not cut.
fn all_tools_of(tab: &Value) -> String {
    json!({ "tabId": tab, "limit": u32::MAX }).to_string()
}

/// The envelopes of the browsers that answer in time.
async fn ask_each<'a>(
    all: &'a [Browser],
    request: Request<'_>,
    body: &str,
) -> Vec<(&'a Browser, Value)> {
    let answers = all.iter().map(async |browser| {
        let reply = tokio::time::timeout(LIST_TIME, request.send(browser, body.to_owned()));
        Some((browser, parse(&reply.await.ok()??)))
    });
    join_all(answers).await.into_iter().flatten().collect()
}

fn with_board<'a>(all: &'a [Browser], arguments: &Arguments) -> ToolResult<Option<&'a Browser>> {
    let named = named_board(arguments);
    let holders = all.iter().filter(|browser| match &named {
        Some(id) => holds(browser, id),
        None => !browser.holdings.canvases.is_empty(),
    });
    let advice = "You have boards in several browsers. Pass a canvasId from list_access.";
    let granter = || browsers::in_front(all.iter().filter(|browser| browser.has_granted));
    Ok(only(holders, advice)?.or_else(granter))
}

fn with_page<'a>(all: &'a [Browser], arguments: &Arguments) -> ToolResult<Option<&'a Browser>> {
    let named = arguments.get("tabId");
    let holders = all.iter().filter(|browser| {
        browser.holdings.pages.iter().any(|tab| named.is_null() || named == tab.0)
    });
    only(holders, "You have pages in several browsers. Pass a tabId from list_access.")
}

fn with_notes(all: &[Browser]) -> ToolResult<Option<&Browser>> {
    let advice =
        "You may get notes in several browsers. Ask the person to stop that in all but one.";
    only(all.iter().filter(|browser| browser.holdings.notes), advice)
}

pub(super) fn named_board(arguments: &Arguments) -> Option<String> {
    ["canvasId", "documentId"]
        .iter()
        .find_map(|field| Some(arguments.get(field).as_str()?.to_owned()))
}

fn holds(browser: &Browser, board: &str) -> bool {
    browser.holdings.canvases.iter().any(|canvas| canvas.0 == board)
}

async fn with_page_tool<'a>(
    all: &'a [Browser],
    request: Request<'_>,
    arguments: &Arguments,
) -> ToolResult<Option<&'a Browser>> {
    let sharing: Vec<_> = all.iter().filter(|browser| !browser.holdings.tabs.is_empty()).collect();
    if sharing.len() < 2 {
        return Ok(sharing.first().copied());
    }
    // Two browsers can use the same number for a tab, so they are asked who has the tool.
    let tab = all_tools_of(&arguments.get("tabId"));
    let answers =
        ask_each(all, Request { tool: Tool::PageToolsList.name(), ..request }, &tab).await;
    let holders = answers.iter().filter(|(_, envelope)| {
        let mut tools = envelope["tools"].as_array().into_iter().flatten();
        tools.any(|tool| tool["name"] == arguments.get("name"))
    });
    let advice =
        "Tabs in several browsers have a tool of this name. Pass a tabId from page_tools_list.";
    only(holders.map(|(browser, _)| *browser), advice)
}

/// The browser that lists a page's tool under `name`.
fn listing<'a>(all: &'a [Browser], name: &str) -> ToolResult<Option<&'a Browser>> {
    let lists = |it: &&Browser| it.holdings.page_tools.iter().any(|tool| tool.name == name);
    let advice = "Tabs in several browsers have this tool. Use page_tool_call with a tabId.";
    only(all.iter().filter(lists), advice)
}

fn only<'a>(
    mut candidates: impl Iterator<Item = &'a Browser>,
    advice: &str,
) -> ToolResult<Option<&'a Browser>> {
    match (candidates.next(), candidates.next()) {
        (first, None) => Ok(first),
        (_, Some(_)) => Err(ToolError::new(ErrorCode::AmbiguousTarget, advice)),
    }
}

pub(super) fn parse(envelope: &str) -> Value {
    serde_json::from_str(envelope).unwrap_or_default()
}
