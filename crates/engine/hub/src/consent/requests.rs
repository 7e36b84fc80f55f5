//! The open requests for access.
//!
//! A request outlives the call that made it: a client that has stopped waiting finds the person's
//! answer when it asks again.

use std::collections::BTreeSet;

use inkgate_access::{Access, Choice, ClientId, GrantId, Parts, Permission, TabId, Time, one_line};
use inkgate_catalogue::bridge::RequestAccess;
use inkgate_protocol::board::{ProjectKind, ProjectSummary};
use inkgate_protocol::popup::RecentProject;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use serde::{Deserialize, Serialize};

use super::QUESTION_LIFETIME;
use super::pauses::Pauses;
use crate::Location;

const LONGEST_REASON: usize = 300;
/// The person is shown all of it.
const LONGEST_URL: usize = 2_000;
/// Each conversation has one request, and a client can invent conversations.
const MOST_PER_CONNECTION: usize = 4;
const MOST_RECENT_PROJECTS: usize = 8;

/// What a client asks for.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Asked {
    pub(super) permissions: BTreeSet<Permission>,
    pub(super) open: Option<ProjectKind>,
    pub(super) url: Option<Location>,
}

impl Asked {
    pub(super) fn parts(&self) -> Parts {
        let page = self.permissions.iter().any(|it| it.is_of_page());
        let board =
            self.permissions.iter().any(|it| *it != Permission::PageTools && !it.is_of_page());
        Parts { board, page, tools: self.permissions.contains(&Permission::PageTools) }
    }

    pub(super) fn is_about_the_page(&self) -> bool {
        self.parts().tools || self.parts().page
    }

    pub(super) fn needs_no_board(&self) -> bool {
        !self.parts().board && self.open.is_none()
    }
}

/// A client's one open request.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Request {
    pub(super) client: ClientId,
    pub(super) asked: Asked,
    pub(super) reason: Option<String>,
    pub(super) lapses_at: Time,
    pub(super) recent: Vec<RecentProject>,
    stage: Stage,
}

/// How far a request is on its way to the person.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Stage {
    /// It waits to learn which tab is in front.
    Front,
    /// It waits for the board that is opening at this address.
    Opening(String),
    /// It has its tab, where a remembered choice may yet answer it.
    Placed(TabId),
    Shown(TabId),
    /// The person has allowed this on its `url`, whose tab is opening.
    Loading {
        tab: Option<TabId>,
        choice: Choice,
        until: Time,
    },
}

impl Request {
    pub(super) fn new(
        client: &ClientId,
        input: RequestAccess,
        parse_url: fn(&str) -> Option<Location>,
        now: Time,
    ) -> ToolResult<Self> {
        if input.permissions.is_empty() {
            let names: Vec<_> = Permission::ALL.iter().map(|it| it.name()).collect();
            let message = format!("permissions: name at least one of {}.", names.join(", "));
            return Err(ToolError::new(ErrorCode::InvalidInput, message));
        }
        let reason = input.reason.map(|reason| one_line(&reason, LONGEST_REASON));
        let url = input.url.map(|url| web_address(&url, parse_url)).transpose()?;
        let asked =
            Asked { permissions: input.permissions.into_iter().collect(), open: input.open, url };
        if asked.url.is_some() && (asked.open.is_some() || !asked.parts().page) {
            return Err(ToolError::invalid(
                "url",
                "needs pageRead, pageAct or notes, and cannot go with open",
            ));
        }
        Ok(Self {
            client: client.clone(),
            asked,
            reason: reason.filter(|reason| !reason.is_empty()),
            lapses_at: now + QUESTION_LIFETIME,
            recent: Vec::new(),
            stage: Stage::Front,
        })
    }

    pub(crate) fn tab(&self) -> Option<TabId> {
        match self.stage {
            Stage::Placed(tab) | Stage::Shown(tab) => Some(tab),
            Stage::Loading { tab, .. } => tab,
            Stage::Front | Stage::Opening(_) => None,
        }
    }

    pub(super) fn stage(&self) -> &Stage {
        &self.stage
    }
}

fn web_address(url: &str, parse_url: fn(&str) -> Option<Location>) -> ToolResult<Location> {
    let location = parse_url(url).filter(|it| it.origin.0.starts_with("http"));
    let location = location.filter(|location| location.url().len() <= LONGEST_URL);
    let problem = "must be a whole http or https address, of at most 2,000 characters";
    location.ok_or_else(|| ToolError::invalid("url", problem))
}

/// Oldest first.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Requests {
    open: Vec<Request>,
    /// Those that the person allowed, in this tab, after their clients had stopped waiting.
    uncollected: Vec<(ClientId, Asked, TabId)>,
    /// The grants that came from memory, and have answered no request since.
    recalled: BTreeSet<GrantId>,
    pauses: Pauses,
}

impl Requests {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Request> + Clone {
        self.open.iter()
    }

    pub(super) fn of(&self, client: &ClientId) -> Option<&Request> {
        self.iter().find(|request| request.client == *client)
    }

    /// The oldest that a tab puts to the person.
    pub(super) fn shown_in(&self, tab: TabId) -> Option<&Request> {
        self.iter().find(|request| request.stage == Stage::Shown(tab))
    }

    pub(crate) fn awaits_front_tab(&self) -> bool {
        self.iter().any(|request| request.stage == Stage::Front)
    }

    pub(crate) fn next_deadline(&self) -> Option<Time> {
        let deadline = |request: &Request| match request.stage {
            Stage::Loading { until, .. } => until.min(request.lapses_at),
            _ => request.lapses_at,
        };
        self.iter().map(deadline).min()
    }

    pub(super) fn add(&mut self, request: Request) -> ToolResult<()> {
        let own = self.iter().filter(|other| other.client.belongs_to(&request.client));
        if own.count() >= MOST_PER_CONNECTION {
            let message = "Four of this program's chats already wait for the person. Tell them to \
                look at their browser, then ask again.";
            return Err(ToolError::new(ErrorCode::LimitExceeded, message));
        }
        self.open.push(request);
        Ok(())
    }

    fn of_mut(&mut self, client: &ClientId) -> Option<&mut Request> {
        self.open.iter_mut().find(|request| request.client == *client)
    }

    pub(super) fn advance(&mut self, client: &ClientId, stage: Stage) {
        if let Some(request) = self.of_mut(client) {
            request.stage = stage;
        }
    }

    /// Gives a request the tab that has opened for it, and tells whose it is and for what.
    pub(crate) fn claim(&mut self, address: &str, tab: TabId) -> Option<(ClientId, ProjectKind)> {
        let stage = Stage::Opening(address.to_owned());
        let request = self.open.iter_mut().find(|request| request.stage == stage)?;
        request.stage = Stage::Placed(tab);
        Some((request.client.clone(), request.asked.open.unwrap_or_default()))
    }

    /// Sets the projects that a request offers beside its new board.
    pub(crate) fn offer(&mut self, client: &ClientId, mut projects: Vec<ProjectSummary>) {
        projects.sort_by_key(|project| std::cmp::Reverse(project.changed_at));
        let recent = projects.into_iter().take(MOST_RECENT_PROJECTS).map(|project| {
            let ProjectSummary { id, name, changed_at, .. } = project;
            RecentProject { id, name, changed_at, is_shown: false }
        });
        if let Some(request) = self.of_mut(client) {
            request.recent = recent.collect();
        }
    }

    /// Has a tab's requests lapse at once, since there is nothing left to ask about.
    pub(crate) fn withdraw(&mut self, tab: TabId, now: Time) {
        for request in self.open.iter_mut().filter(|request| request.tab() == Some(tab)) {
            request.lapses_at = now;
        }
    }

    /// Ends a request at no cost to its client.
    pub(super) fn take(&mut self, client: &ClientId) -> Option<Request> {
        self.open.extract_if(.., |request| request.client == *client).next()
    }

    /// Ends requests with no grant, whether the person refused them, ignored them or closed their
    /// tab, or the client left. Each costs a pause, or it could be raised again at once.
    pub(super) fn decline(&mut self, now: Time, picks: impl Fn(&Request) -> bool) -> Vec<ClientId> {
        let declined = self.open.extract_if(.., |request| picks(request));
        let clients: Vec<_> = declined.map(|request| request.client).collect();
        for client in &clients {
            self.pauses.impose(&client.connection(), now);
        }
        clients
    }

    pub(super) fn pause_left(&self, client: &ClientId, now: Time) -> Option<u64> {
        self.pauses.seconds_left(&client.connection(), now)
    }

    pub(super) fn lift_pause(&mut self, client: &ClientId) {
        self.pauses.lift(&client.connection());
    }

    /// Keeps an Allow for the client's next request.
    pub(super) fn keep_answer(&mut self, request: Request, tab: TabId) {
        self.uncollected.push((request.client, request.asked, tab));
    }

    /// The tab in which the person has already answered this very request, once.
    pub(super) fn collect_answer(&mut self, request: &Request) -> Option<TabId> {
        let kept = self.uncollected.extract_if(.., |(client, ..)| *client == request.client).last();
        kept.filter(|(_, asked, _)| *asked == request.asked).map(|(.., tab)| tab)
    }

    pub(super) fn note_recall(&mut self, grant: GrantId) {
        self.recalled.insert(grant);
    }

    pub(super) fn note_answer(&mut self, grant: &GrantId) {
        self.recalled.remove(grant);
    }

    pub(super) fn is_first_since_recall(&self, grant: &GrantId) -> bool {
        self.recalled.contains(grant)
    }

    pub(crate) fn forget_old(&mut self, now: Time, access: &Access) {
        self.pauses.forget_old(now);
        self.uncollected.retain(|(client, _, tab)| access.grant(client, *tab).is_some());
        self.recalled.retain(|grant| access.by_id(grant).is_some());
    }
}
