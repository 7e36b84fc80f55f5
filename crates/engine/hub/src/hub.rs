//! The hub's state, and the one way in.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use inkgate_access::{Access, Memory, Origin, ProjectId, TabId, Time};
use inkgate_protocol::CallId;
use inkgate_protocol::board::FromBoard;
use inkgate_protocol::client::{FromClient, FromHost};
use inkgate_protocol::page::FromPage;
use inkgate_store::{JobResult, MemoryDatabase};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::activity::Log;
use crate::board::{View, Writer};
use crate::calls::Call;
use crate::consent::{Approvals, Requests};
use crate::link::{Host, Peer};
use crate::reconcile::Published;
use crate::reload::Recovery;
use crate::site::{ListedNames, WantedSite};
use crate::store::Purpose;
use crate::tab::Tab;
use crate::{Effect, Event, JobId, PortId};

/// The browser that the hub runs in.
pub struct Browser {
    /// Its name, for `inkgate doctor`.
    pub name: String,
    /// The extension's version.
    pub version: String,
    /// The origin of the extension's own pages.
    pub own_origin: Origin,
    /// Makes ids that cannot be guessed.
    pub random_id: Box<dyn FnMut() -> SmolStr>,
}

/// What an earlier hub kept in each [`Slot`](crate::Slot).
#[derive(Clone, Debug, Default)]
pub struct StoredState {
    /// Absent when the browser or the extension has just started.
    pub session: Option<String>,
    /// Absent after installing.
    pub memory: Option<String>,
    /// Absent until a board has had a tab of its own.
    pub board_tabs: Option<String>,
}

/// All that outlasts a restart of the background, and ends with the browser.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SessionState {
    pub(crate) access: Access,
    /// Only the tabs that something refers to.
    pub(crate) tabs: BTreeMap<TabId, Tab>,
    pub(crate) requests: Requests,
    pub(crate) approvals: Approvals,
    pub(crate) listed: ListedNames,
    pub(crate) activity: Log,
    pub(crate) views: Vec<View>,
    pub(crate) wanted_site: Option<WantedSite>,
    pub(crate) focused_at: Option<Time>,
    /// Whether the browser has an update that waits.
    pub(crate) has_update: bool,
}

/// The background's state machine.
pub struct Hub {
    pub(crate) browser: Browser,
    pub(crate) session: SessionState,
    pub(crate) memory: Memory,
    pub(crate) peers: BTreeMap<PortId, Peer>,
    pub(crate) host: Host,
    /// The one port that may save each open project.
    pub(crate) writers: BTreeMap<ProjectId, Writer>,
    /// Snapshots that boards could not store as they were unloaded, each for the next to open it.
    pub(crate) unstored: BTreeMap<ProjectId, String>,
    /// The calls that await an answer, oldest first.
    pub(crate) calls: BTreeMap<CallId, Call>,
    pub(crate) jobs: BTreeMap<JobId, Purpose>,
    /// The projects of private windows, each for as long as a board shows it.
    pub(crate) private_projects: MemoryDatabase,
    /// Jobs on those, whose results wait until the event in hand is dealt with.
    pub(crate) finished_jobs: VecDeque<(JobId, Result<JobResult, String>)>,
    pub(crate) published: Published,
    pub(crate) recovery: Option<Recovery>,
    pub(crate) effects: Vec<Effect>,
    /// The time of the event in hand.
    pub(crate) now: Time,
    /// When to [reconcile](Hub::reconcile) next.
    pub(crate) reconcile_at: Option<Time>,
    last_number: u64,
}

impl Hub {
    /// Takes up where an earlier hub stopped. Its first effects come with the first event.
    pub fn new(browser: Browser, restored: &StoredState, now: Time) -> Self {
        let session = read::<SessionState>(restored.session.as_deref());
        let is_first = session.is_none();
        let board_tabs: Vec<String> = read(restored.board_tabs.as_deref()).unwrap_or_default();
        let mut hub = Self {
            browser,
            session: session.unwrap_or_default(),
            memory: read(restored.memory.as_deref()).unwrap_or_default(),
            peers: BTreeMap::new(),
            host: Host::default(),
            writers: BTreeMap::new(),
            unstored: BTreeMap::new(),
            calls: BTreeMap::new(),
            jobs: BTreeMap::new(),
            private_projects: MemoryDatabase::default(),
            finished_jobs: VecDeque::new(),
            published: Published::default(),
            recovery: None,
            effects: Vec::new(),
            now,
            reconcile_at: Some(now),
            // Boards outlive a hub, and must not see its numbers again from the next one.
            last_number: now.0 * 1000,
        };
        hub.published.start_from(&hub.session, &hub.memory, &board_tabs);
        hub.session.access.cut_off(now, |_| true);
        hub.session.tabs.values_mut().for_each(|tab| tab.restore(now));
        // An earlier hub may have stopped before it heard that a tab had left or closed.
        hub.effects.extend(hub.session.tabs.keys().copied().map(Effect::DescribeTab));
        hub.connect_host();
        hub.effects.extend(hub.session.requests.awaits_front_tab().then_some(Effect::FindFrontTab));
        if is_first {
            hub.restore_sites();
            hub.recovery = Some(Recovery::new(board_tabs, now));
        }
        hub
    }

    /// Takes in what happened at `now`, and returns what to do about it.
    pub fn handle(&mut self, event: Event, now: Time) -> Vec<Effect> {
        self.now = now;
        // First, so that no event ever meets a grant that has run out.
        if self.session.access.expire(now) || self.next_deadline().is_some_and(|due| due <= now) {
            self.reconcile();
        }
        if let Some(delay) = self.reconcile_delay(&event) {
            self.reconcile_within(delay);
        }
        self.dispatch(event);
        loop {
            if let Some((job, result)) = self.finished_jobs.pop_front() {
                self.job_done(job, result);
            } else if self.reconcile_at.is_some_and(|due| due <= now) {
                self.reconcile();
            } else {
                self.update_if_unused();
                return std::mem::take(&mut self.effects);
            }
        }
    }

    /// When the hub next needs an [`Event::Tick`].
    pub fn next_deadline(&self) -> Option<Time> {
        let session = &self.session;
        (self.calls.values().map(|call| call.deadline))
            .chain(session.requests.next_deadline())
            .chain(session.approvals.next_deadline())
            .chain(session.tabs.values().filter_map(|tab| tab.document_due))
            .chain(session.tabs.values().filter_map(|tab| tab.address_due))
            .chain(session.tabs.values().filter_map(|tab| tab.board.as_ref()?.take_over_due()))
            .chain(session.access.next_deadline())
            .chain(self.host.restart_at())
            .chain(self.recovery.as_ref().map(|recovery| recovery.due))
            .chain(self.reconcile_at)
            .min()
    }

    fn dispatch(&mut self, event: Event) {
        match event {
            Event::Connected { port, name, sender } => self.connected(port, &name, sender),
            Event::SidebarConnected(port, extension) => self.sidebar_connected(port, extension),
            Event::Closed(port) => self.closed(port),
            Event::Board(port, frame) => self.hear_board(port, frame),
            Event::Page(port, frame) => self.hear_page(port, frame),
            Event::Popup(port, message) => self.hear_popup(port, message),
            Event::Sidebar(port, json) => self.hear_sidebar(port, &json),
            Event::Host(frame) => self.hear_host(frame),
            Event::HostClosed(reason) => self.host_closed(reason),
            Event::TabUpdated(info) => self.tab_updated(info),
            Event::TabDescribed(info) => self.tab_described(info),
            Event::Shortcut(info) => self.shortcut(info),
            Event::TabClosed(tab) => self.tab_closed(tab),
            Event::FrontTab(info) => self.front_tab_found(info),
            Event::PromptWindowOpened { about, window } => self.prompt_window_opened(about, window),
            Event::Focused => self.focused(),
            Event::HostPermissionsChanged => self.check_sites(),
            Event::SiteChecked(origin, held) => self.site_checked(origin, held),
            Event::Done(job, result) => self.job_done(job, result),
            Event::Failed => self.stop_all(),
            Event::Started => self.recovery = None,
            Event::StoppedBoard { tab, start_mode, hands_over } => {
                self.replace_stopped_board(tab, start_mode, hands_over);
            }
            Event::UpdateAvailable => self.session.has_update = true,
            Event::Tick => {}
        }
    }

    /// How long the consequences of an event may wait.
    ///
    /// Most reconcile at once. Calls, saves and replies only move clocks and status lines, so they share
    /// a later reconciling and cost no storage write of their own. What a page may send in a tight loop
    /// is batched too.
    fn reconcile_delay(&self, event: &Event) -> Option<Duration> {
        const TRAFFIC: Duration = Duration::from_secs(1);
        const BATCHED: Duration = Duration::from_millis(40);
        Some(match event {
            Event::Tick => return None,
            Event::Sidebar(..) => TRAFFIC,
            Event::Host(frame) => match frame.message {
                FromHost::Message(_, FromClient::Call { .. }) => TRAFFIC,
                _ => Duration::ZERO,
            },
            Event::Board(_, frame) => match frame.message {
                FromBoard::Save(_) | FromBoard::Reply { .. } => TRAFFIC,
                FromBoard::Coverage(_) | FromBoard::Title { .. } => BATCHED,
                _ => Duration::ZERO,
            },
            Event::Page(_, frame) => match frame.message {
                FromPage::Call { .. } | FromPage::Ran { .. } => TRAFFIC,
                _ => BATCHED,
            },
            Event::TabUpdated(info) if self.is_only_renamed(info) => BATCHED,
            // Each kind of job asks for what it needs.
            Event::Done(..) => return None,
            _ => Duration::ZERO,
        })
    }

    /// Asks for a [reconciling](Hub::reconcile) once the event in hand is dealt with.
    pub(crate) fn reconcile_now(&mut self) {
        self.reconcile_within(Duration::ZERO);
    }

    fn reconcile_within(&mut self, delay: Duration) {
        let due = self.now + delay;
        self.reconcile_at = Some(self.reconcile_at.map_or(due, |earlier| earlier.min(due)));
    }

    /// A number that no hub of this browser session has used.
    pub(crate) fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    pub(crate) fn random_id(&mut self) -> SmolStr {
        (self.browser.random_id)()
    }
}

/// State that cannot be read is no state: with it goes all access.
fn read<State: DeserializeOwned>(json: Option<&str>) -> Option<State> {
    serde_json::from_str(json?).ok()
}
