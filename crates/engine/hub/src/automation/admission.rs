//! Taking a call for the page in: finding its grant, or the run that it repeats.

use inkgate_access::{ClientId, Grant, Permission, ProjectId, TabId};
use inkgate_automation::{PageCall, PageGrant};
use inkgate_catalogue::Tool;
use inkgate_protocol::{CallId, ErrorCode, ToolError, ToolResult};

use super::receipts::{Request, reused};
use super::runs::Run;
use crate::calls::{Admission, BOARD_PATIENCE, CallState, Gate, no_such_board, tab_asleep};
use crate::grants::Grants;
use crate::site::digest;

impl Request {
    fn new((id, arguments): (Option<&str>, u64)) -> Self {
        const DIGITS: usize = 24;
        Self { id: id.map(|id| digest(id)[..DIGITS].to_owned()), arguments }
    }
}

impl<'a> Grants<'a> {
    /// The one grant that a call for the page can mean.
    pub(super) fn page_grant(
        self,
        client: &'a ClientId,
        tool: Tool,
        (tab_id, canvas_id): (Option<TabId>, Option<ProjectId>),
    ) -> ToolResult<&'a Grant> {
        let needed = if tool.edits() { Permission::PageAct } else { Permission::PageRead };
        let named = || {
            let all = self.access.grants_of(client, tab_id);
            all.filter(|grant| canvas_id.is_none() || grant.scope.project == canvas_id)
        };
        let takes_canvas_id = matches!(tool, Tool::PageOutline | Tool::GetPreview);
        match *named().filter(|grant| grant.choice.has(needed)).collect::<Vec<_>>() {
            [] if takes_canvas_id && named().any(|grant| grant.scope.project.is_some()) => {
                Err(ToolError::denied(tool.name(), needed))
            }
            [] if canvas_id.is_some() && self.has_board(client) => Err(no_such_board()),
            [] => Err(self.no_access(client, tab_id, &format!("a page with {}", needed.name()))),
            [only] => Ok(only),
            ref several => {
                let tabs: Vec<_> = several.iter().map(|grant| grant.scope.tab).collect();
                let message = "Several pages are granted to you. Pass one of these as tabId. \
                    list_access says which is which.";
                let error =
                    ToolError::new(ErrorCode::AmbiguousTarget, message).with("tabIds", tabs);
                let boards: Vec<_> = several.iter().flat_map(|it| &it.scope.project).collect();
                Err(if takes_canvas_id { error.with("canvasIds", boards) } else { error })
            }
        }
    }
}

impl Gate<'_> {
    /// A client that has no page is told that first, whatever is wrong with its arguments.
    pub(crate) fn read_page_call(
        &self,
        client: &ClientId,
        tool: Tool,
        arguments: &str,
    ) -> ToolResult<PageCall> {
        PageCall::read(tool, arguments).map_err(|fault| {
            let refusal = self.grants().page_grant(client, tool, (None, None)).err();
            refusal.filter(|it| it.code != ErrorCode::AmbiguousTarget).unwrap_or(fault)
        })
    }

    pub(crate) fn admit_automation(
        &mut self,
        id: CallId,
        client: &ClientId,
        tool: Tool,
        call: PageCall,
    ) -> ToolResult<Admission> {
        let wait = |run| Ok(Admission::Wait(CallState::Automating(run), BOARD_PATIENCE));
        let request = call.request().map(Request::new);
        if let Some(request) = &request {
            if let Some(run) = self.rejoin(client, request)? {
                return wait(run);
            }
            if let Some(envelope) = self.receipts.collect(client, request) {
                return Ok(Admission::Answer(envelope));
            }
            if let Some(first) = self.receipts.find(client, request, self.access) {
                return first.map(Admission::Answer);
            }
        }
        let grant = self.grants().page_grant(client, tool, call.place())?;
        let job = call.into_job(page_grant_of(grant))?;
        let run = Run { request, ..Run::new(job, grant) };
        if self.tabs.get(run.tab).is_some_and(|tab| tab.asleep) {
            return Err(tab_asleep());
        }
        if run.request.is_some() {
            self.withdraw_abandoned_runs(client, run.tab);
        }
        if self.tabs.get_mut(run.tab).is_some_and(|tab| tab.script.try_again()) {
            self.outbox.reconcile_now();
        }
        self.access.renew(&run.grant.0, self.now);
        self.runs.insert(id, run);
        wait(id)
    }

    /// The run that a call repeats: by its `requestId`, or by its steps if nobody waits for those.
    fn rejoin(&mut self, client: &ClientId, request: &Request) -> ToolResult<Option<CallId>> {
        let found =
            self.runs.iter().filter(|(_, run)| run.client == *client).find_map(|(id, run)| {
                let earlier = run.request.as_ref()?;
                let has_same_steps = earlier.arguments == request.arguments;
                let has_same_id = request.id.is_some() && earlier.id == request.id;
                (has_same_id || (has_same_steps && !self.calls.awaits_run(id)))
                    .then_some((id, has_same_steps))
            });
        match found {
            Some((id, true)) => {
                if let Some(run) = self.runs.get_mut(id) {
                    run.request = Some(request.clone());
                }
                self.outbox.reconcile_now();
                Ok(Some(id))
            }
            Some((_, false)) => Err(reused()),
            None => Ok(None),
        }
    }

    /// A client that sends other steps no longer wants those that it has stopped waiting for.
    fn withdraw_abandoned_runs(&mut self, client: &ClientId, tab: TabId) {
        let own = self.runs.iter().filter(|(_, run)| run.client == *client && run.tab == tab);
        let abandoned = own.map(|(id, _)| id).filter(|id| !self.calls.awaits_run(*id));
        for id in abandoned.collect::<Vec<_>>() {
            let message = "Your later call took this one's place.";
            self.interrupt_run(id, ToolError::new(ErrorCode::ReviewRejected, message));
        }
    }
}

fn page_grant_of(grant: &Grant) -> PageGrant {
    PageGrant {
        origin: grant.scope.origin.clone(),
        may_act: grant.choice.has(Permission::PageAct),
        asks_first: grant.choice.permissions.asks_first(),
        has_picked_parts: grant.choice.fence.only_picked,
        has_hidden_parts: !grant.choice.fence.hidden.is_empty(),
    }
}
