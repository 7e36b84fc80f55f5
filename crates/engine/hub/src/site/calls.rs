//! `page_tools_list`, `page_tool_call`, and calls by a page tool's listed name.

use std::borrow::Cow;
use std::time::Duration;

use inkgate_access::{ClientId, Grant, TabId, ToolAccess, ToolId};
use inkgate_catalogue::bridge::{PageToolCall, PageToolsList};
use inkgate_catalogue::{Listed, Paging, Tool, read_arguments};
use inkgate_protocol::page::{RunOutcome, ToPage};
use inkgate_protocol::{
    CallId, ErrorCode, Frame, ToolError, ToolResult, success, to_json, well_formed,
};
use serde::de::IgnoredAny;
use serde_json::json;

use super::Offered;
use crate::calls::Gate;
use crate::calls::{Admission, CallState, Caller, result_too_large, tab_asleep};
use crate::grants::Grants;
use crate::{Effect, FrameId, PortId};

/// A tool may wait for the person, as a form does.
const RUN_PATIENCE: Duration = Duration::from_mins(5);
const LONGEST_ERROR: usize = 4 << 10;

/// The tool that a call asks for.
pub(super) struct Wanted<'a> {
    pub(super) name: &'a str,
    pub(super) tab: Option<TabId>,
    pub(super) frame: Option<FrameId>,
}

/// The tool that a call was found to mean.
pub(crate) struct Run {
    pub(crate) tab: TabId,
    pub(crate) frame: FrameId,
    port: PortId,
    pub(crate) key: String,
    is_foreign: bool,
    name: String,
}

impl From<Offered<'_>> for Run {
    fn from(offered: Offered<'_>) -> Self {
        let Offered { tab, frame, port, is_foreign, tool, .. } = offered;
        Self {
            tab,
            frame,
            port,
            key: tool.key.clone(),
            is_foreign,
            name: tool.definition.name.clone(),
        }
    }
}

impl<'a> Grants<'a> {
    /// The tools that a client may call now, and how each runs.
    pub(crate) fn granted_tools(
        self,
        client: &'a ClientId,
        tab: Option<TabId>,
    ) -> impl Iterator<Item = (Offered<'a>, ToolAccess)> {
        self.access.grants_of(client, tab).flat_map(move |grant| {
            let offered = self.offered(grant.scope.tab);
            offered.filter_map(|it| Some((it, grant.choice.tools.access(it.id())?)))
        })
    }

    /// How many tools a grant's tab has that the person has neither allowed nor left off.
    pub(crate) fn undecided_tools(self, grant: &Grant) -> usize {
        let offered = self.offered(grant.scope.tab);
        offered.filter(|offered| grant.choice.tools.is_undecided(offered.id())).count()
    }

    /// Whether a client holds the tool that the arguments of `page_tool_call` name.
    pub(crate) fn holds_named_tool(self, client: &ClientId, arguments: &str) -> bool {
        read_arguments::<PageToolCall>(arguments).is_ok_and(|input| {
            let mut granted = self.granted_tools(client, input.tab_id.map(TabId));
            granted.any(|(offered, _)| offered.name() == input.name)
        })
    }

    /// The tabs in which a client holds page tools, of which there must be one.
    fn tabs_with_tools(self, client: &ClientId, tab: Option<TabId>) -> ToolResult<Vec<TabId>> {
        let grants =
            self.access.grants_of(client, tab).filter(|grant| !grant.choice.tools.is_empty());
        let tabs: Vec<_> = grants.map(|grant| grant.scope.tab).collect();
        if tabs.is_empty() {
            return Err(self.no_access(client, tab, "page tools"));
        }
        Ok(tabs)
    }

    /// How much longer one of these tabs may take to list a tool that is granted and missing.
    /// A call waits for that, so that a reload or a restart does not fail it. Another page of the site
    /// may have other tools, so there, and under "All tools", `lacks` says whether to wait.
    fn time_for_tools(
        self,
        client: &ClientId,
        tabs: &[TabId],
        lacks: impl Fn(TabId) -> bool,
    ) -> Option<Duration> {
        let is_short = |id: TabId| {
            let Some(grant) = self.access.grant(client, id) else { return false };
            let is_missing = |key: &String| self.offered(id).all(|it| it.tool.key != *key);
            let tools = &grant.choice.tools;
            let has_missing = tools.allowed.keys().any(is_missing);
            (has_missing && self.tabs.get(id).is_some_and(|tab| !tab.is_on_a_new_path))
                || ((has_missing || tools.all.is_some()) && lacks(id))
        };
        let due = tabs.iter().filter_map(|id| {
            let due = self.tabs.get(*id).filter(|tab| !tab.asleep)?.tools_due?;
            (due > self.now && is_short(*id)).then_some(due)
        });
        let due = due.chain(tabs.iter().filter_map(|id| self.tools_pending_until(*id)));
        Some(Duration::from_millis(due.max()?.0 - self.now.0))
    }

    pub(crate) fn list_page_tools(
        self,
        client: &ClientId,
        arguments: String,
    ) -> ToolResult<Admission> {
        let input: PageToolsList = read_arguments(&arguments)?;
        let tab = input.tab_id.map(TabId);
        let (tabs, has_none) =
            (self.tabs_with_tools(client, tab)?, |tab| self.offered(tab).next().is_none());
        if let Some(time) = self.time_for_tools(client, &tabs, has_none) {
            return Ok(Admission::Wait(CallState::Parked { arguments }, time));
        }
        let tools = self.granted_tools(client, tab).map(|(offered, access)| {
            let mut tool = json!(offered.tool.definition);
            tool["origin"] = json!(offered.origin);
            tool["tabId"] = json!(offered.tab);
            tool["frameId"] = json!(offered.frame);
            tool["access"] = json!(access);
            tool
        });
        let Listed { items, next_offset } =
            Paging::for_model(input.offset, input.limit).list(tools);
        let mut fields = json!({ "nextOffset": next_offset, "tools": items });
        let grants = tabs.iter().filter_map(|tab| self.access.grant(client, *tab));
        if let new @ 1.. = grants.map(|grant| self.undecided_tools(grant)).sum::<usize>() {
            let message = "The page has tools that you were not granted yet. Call request_access \
                with pageTools to ask for them.";
            (fields["toAskFor"], fields["message"]) = (json!(new), json!(message));
        }
        Ok(Admission::Answer(success(&fields)))
    }

    fn find_tool(
        self,
        client: &'a ClientId,
        wanted: &Wanted<'_>,
    ) -> ToolResult<Option<(Offered<'a>, ToolAccess)>> {
        let mut matches: Vec<_> = (self.granted_tools(client, wanted.tab))
            .filter(|(it, _)| {
                it.name() == wanted.name && wanted.frame.is_none_or(|id| id == it.frame)
            })
            .collect();
        if matches.len() < 2 {
            return Ok(matches.pop());
        }
        let places = matches.iter().map(|(offered, _)| {
            json!({ "tabId": offered.tab, "frameId": offered.frame, "origin": offered.origin })
        });
        let message = "Several frames have a tool of that name. Pass one's tabId and frameId.";
        let error = ToolError::new(ErrorCode::AmbiguousTarget, message);
        Err(error.with("candidates", places.collect::<Vec<_>>()))
    }

    /// The same for a tool that is not granted as for one that does not exist.
    fn why_missing(self, tabs: &[TabId]) -> ToolError {
        let mut tabs = tabs.iter().filter_map(|id| self.tabs.get(*id));
        if tabs.any(|tab| tab.asleep || tab.frames.is_empty()) {
            let message = "The tab is frozen, discarded or not loaded, and the tool did not run. \
                 Ask the person to switch to it.";
            return ToolError::new(ErrorCode::TabUnavailable, message);
        }
        no_such_tool()
    }
}

impl Gate<'_> {
    /// Takes in a call that lists a page's tools, or runs one.
    pub(crate) fn admit_page_call(
        &mut self,
        id: CallId,
        caller: &Caller,
        arguments: String,
    ) -> ToolResult<Admission> {
        match Tool::from_name(&caller.tool) {
            Some(Tool::PageToolsList) => self.grants().list_page_tools(&caller.client, arguments),
            Some(Tool::PageToolCall) => self.call_page_tool(id, &caller.client, &arguments),
            _ => self.call_listed_tool(id, caller, &arguments),
        }
    }

    pub(crate) fn call_page_tool(
        &mut self,
        id: CallId,
        client: &ClientId,
        arguments: &str,
    ) -> ToolResult<Admission> {
        let input: PageToolCall = read_arguments(arguments)?;
        let (tab, frame) = (input.tab_id.map(TabId), input.frame_id.map(FrameId));
        let own_arguments = input.arguments.as_ref().map_or("{}", |raw| raw.get());
        let wanted = Wanted { name: &input.name, tab, frame };
        self.start_run(id, client, &wanted, own_arguments, arguments)
    }

    pub(crate) fn call_listed_tool(
        &mut self,
        id: CallId,
        caller: &Caller,
        arguments: &str,
    ) -> ToolResult<Admission> {
        let Some(listed) = self.listed.find(&caller.client, &caller.tool).cloned() else {
            return Err(self.grants().no_access(
                &caller.client,
                None,
                "a tool of that name, if there is one",
            ));
        };
        self.start_run(id, &caller.client, &listed.wanted(), arguments, arguments)
    }

    /// Runs a tool with `arguments`, unless it must wait. `whole` is what the client sent.
    fn start_run(
        &mut self,
        id: CallId,
        client: &ClientId,
        wanted: &Wanted<'_>,
        arguments: &str,
        whole: &str,
    ) -> ToolResult<Admission> {
        let tabs = self.grants().tabs_with_tools(client, wanted.tab)?;
        if !arguments.trim_start().starts_with('{') {
            let message = "arguments: must be an object, as the tool's schema describes.";
            return Err(ToolError::new(ErrorCode::InvalidInput, message));
        }
        let Some((offered, access)) = self.grants().find_tool(client, wanted)? else {
            let lacks = |tab| self.grants().offered(tab).all(|it| it.name() != wanted.name);
            return match self.grants().time_for_tools(client, &tabs, lacks) {
                Some(time) => {
                    Ok(Admission::Wait(CallState::Parked { arguments: whole.to_owned() }, time))
                }
                None => Err(self.grants().why_missing(&tabs)),
            };
        };
        if self.tabs.get(offered.tab).is_some_and(|tab| tab.asleep) {
            return Err(tab_asleep());
        }
        let (run, view) = (Run::from(offered), (access == ToolAccess::Ask).then(|| offered.view()));
        let Some(view) = view else {
            self.drop_late_approvals(client, &run);
            return Ok(self.run(id, client, run, arguments.to_owned()));
        };
        if let Some(wait) = self.seek_approval(client, &run, view, arguments)? {
            return Ok(wait);
        }
        Ok(self.run(id, client, run, arguments.to_owned()))
    }

    /// Starts a run that has passed every check.
    pub(crate) fn run(
        &mut self,
        id: CallId,
        client: &ClientId,
        run: Run,
        body: String,
    ) -> Admission {
        let Run { tab, port, key, is_foreign, name: tool, .. } = run;
        if let Some(grant) = self.access.grant(client, tab).map(|grant| grant.id.clone()) {
            self.access.renew(&grant, self.now);
        }
        let message = ToPage::Run { call: id, tool };
        self.outbox.push(Effect::Page(port, Frame { message, body }));
        Admission::Wait(CallState::Running { tab, key, is_foreign, port }, RUN_PATIENCE)
    }

    /// The check before a page tool's result leaves.
    pub(super) fn page_tool_ran(
        &mut self,
        from: PortId,
        id: CallId,
        outcome: RunOutcome,
        text: &str,
    ) {
        let may_leave = self.calls.get(id).is_some_and(|call| match &call.state {
            &CallState::Running { tab, ref key, is_foreign, port } if port == from => {
                self.run_obstacle(call, tab, ToolId { key, is_foreign }, from).is_none()
            }
            _ => false,
        });
        if !may_leave {
            return;
        }
        let envelope = match outcome {
            RunOutcome::Navigated => return self.await_destination(id, from, text),
            RunOutcome::Returned => [r#"{"ok":true,"result":"#, &json_or_text(text), "}"].concat(),
            RunOutcome::Threw => tool_failed(text).envelope(),
            RunOutcome::Missing => no_such_tool().envelope(),
            RunOutcome::TooLarge => result_too_large().envelope(),
        };
        if let Some(call) = self.calls.remove(id) {
            self.answer(&call.caller, envelope);
        }
    }
}

fn no_such_tool() -> ToolError {
    let message = "The page has no such tool now, or it is not granted to you; a tool that is new \
         or has changed is off until the person grants it. page_tools_list says whether there are \
         any to ask for.";
    ToolError::new(ErrorCode::PermissionDenied, message)
}

fn tool_failed(message: &str) -> ToolError {
    let words = &message[..message.floor_char_boundary(LONGEST_ERROR)];
    ToolError::new(ErrorCode::ToolFailed, format!("The page's tool failed: {words}"))
}

/// A tool's value as JSON: itself if it is JSON, and else a string.
pub(super) fn json_or_text(text: &str) -> Cow<'_, str> {
    let is_json = serde_json::from_str::<IgnoredAny>(text).is_ok();
    if is_json { well_formed(text) } else { to_json(&text).into() }
}
