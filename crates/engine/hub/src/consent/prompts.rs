//! The one question that each tab has for the person.

use inkgate_access::{CellAccess, ClientId, Consent, Permission, TabId, ToolAccess};
use inkgate_protocol::popup::{AccessPrompt, Prompt, RecentProject};

use super::Answer;
use super::approvals::{Approval, Approvals};
use super::requests::{Request, Requests};
use crate::activity::Log;
use crate::automation::Runs;
use crate::calls::Calls;
use crate::grants::Grants;
use crate::link::Host;

/// What popups are made of. It can only read.
#[derive(Clone, Copy)]
pub(crate) struct Prompts<'a> {
    pub(crate) grants: Grants<'a>,
    pub(crate) requests: &'a Requests,
    pub(crate) approvals: &'a Approvals,
    pub(crate) runs: &'a Runs,
    pub(crate) calls: &'a Calls,
    pub(crate) activity: &'a Log,
    pub(crate) host: &'a Host,
    pub(crate) is_memory_unstored: bool,
}

impl Grants<'_> {
    /// The form as a request ticks it, on top of what the client holds or is always allowed.
    fn ticked_by(self, request: &Request, tab: TabId) -> Consent {
        let mut consent = self.existing(&request.client, tab);
        let (choice, asked) = (&mut consent.choice, &request.asked.permissions);
        // Cells start with the narrower choice, if there is one.
        let has_rectangle = self.tabs.coverage(tab).is_some_and(|it| it.selected.cells.is_some());
        if asked.contains(&Permission::Cells) && has_rectangle {
            choice.permissions.cells.get_or_insert(CellAccess::Selected);
        }
        for permission in asked {
            choice.permissions = choice.permissions.with(*permission, true);
        }
        consent.new_selection.objects = asked.contains(&Permission::EditSelected);
        consent.new_selection.cells = asked.contains(&Permission::Cells);
        let last = self.last_choice(&request.client, tab).unwrap_or_default();
        for offered in self.offered(tab).filter(|_| request.asked.parts().tools) {
            if choice.tools.is_undecided(offered.id()) {
                let usual = ToolAccess::usual(offered.tool.definition.annotations.read_only_hint);
                let was_left_off = last.tools.declined.contains(&offered.tool.key);
                choice.tools.set(&offered.tool.key, (!was_left_off).then_some(usual));
            }
        }
        consent
    }
}

impl<'a> Prompts<'a> {
    /// A draft that was handed over, or else the oldest question. A later one never takes the place
    /// of one that the person is reading.
    pub(crate) fn prompt(self, id: TabId) -> Option<Prompt> {
        let (requests, approvals) = (self.requests, self.approvals);
        if let Some(draft) = &self.grants.tabs.get(id)?.draft {
            let request = requests.of(&draft.client).filter(|request| request.tab() == Some(id));
            let form = || self.access_prompt(id, &draft.client, request, draft.consent.clone());
            return draft.picking.is_none().then(form);
        }
        let (request, approval) = (requests.shown_in(id), approvals.asking_in(id, Answer::is_open));
        let others =
            request.map(|it| it.lapses_at).into_iter().chain(approval.map(|it| it.lapses_at));
        let first = others.min();
        let proposal = self.grants.proposal(id);
        if let Some((call, run)) = self.runs.asking_in(id, Answer::is_open)
            && first.into_iter().chain(proposal.map(|it| it.turn)).all(|it| run.deadline < Some(it))
        {
            return self.steps_prompt(call);
        }
        if let Some(shown) = proposal.filter(|it| first.is_none_or(|other| it.turn < other)) {
            return Some(Prompt::Proposal(shown.proposed.clone()));
        }
        match request.filter(|it| approval.is_none_or(|other| it.lapses_at <= other.lapses_at)) {
            // Until a board has its project, there is nothing to grant on it.
            Some(_) if self.grants.tabs.is_loading(id) => None,
            Some(it) => {
                let mut consent = self.grants.ticked_by(it, id);
                consent.choice.permissions.notes |= self.notes_prompt(id).is_some();
                Some(self.access_prompt(id, &it.client, request, consent))
            }
            None if approval.is_none()
                && let Some(prompt) = self.notes_prompt(id) =>
            {
                Some(prompt)
            }
            None => match approval.or(approvals.asking_in(id, Answer::is_late)) {
                Some(approval) => Some(self.call_prompt(approval)),
                None => self.steps_prompt(self.runs.asking_in(id, Answer::is_late)?.0),
            },
        }
    }

    /// Who waits for the person in a tab.
    pub(crate) fn asker_in(self, id: TabId) -> Option<&'a ClientId> {
        let request = self.requests.shown_in(id).map(|request| &request.client);
        let approval = || self.approvals.asking_in(id, Answer::is_open).map(|it| &it.call.client);
        let run = || self.runs.asking_in(id, Answer::is_open).map(|(_, run)| &run.client);
        let draft = self.grants.tabs.get(id).and_then(|tab| tab.draft.as_ref());
        request
            .or(draft.filter(|draft| draft.grant.is_some()).map(|draft| &draft.client))
            .or_else(approval)
            .or_else(run)
            .or_else(|| Some(&self.grants.proposal(id)?.proposed.client))
    }

    fn access_prompt(
        self,
        tab: TabId,
        client: &ClientId,
        request: Option<&Request>,
        consent: Consent,
    ) -> Prompt {
        let shown = self.grants.tabs.get(tab).and_then(|tab| tab.project());
        let recent = request.iter().flat_map(|request| &request.recent);
        Prompt::Access(AccessPrompt {
            client: client.clone(),
            asked: request.iter().flat_map(|it| &it.asked.permissions).copied().collect(),
            reason: request.and_then(|request| request.reason.clone()),
            url: request
                .and_then(|it| Some(it.asked.url.as_ref()?.url()))
                .filter(|_| tab.is_unopened()),
            consent,
            recent: recent
                .map(|it| RecentProject { is_shown: shown == Some(&it.id), ..it.clone() })
                .collect(),
        })
    }

    fn call_prompt(self, Approval { id, call, answer, .. }: &Approval) -> Prompt {
        let stage = answer.stage(self.calls.is_awaited(*id));
        let (client, tool, arguments) =
            (call.client.clone(), call.tool.clone(), call.arguments.clone());
        Prompt::Call { call: *id, client, tool, arguments, stage }
    }
}
