//! The hub's state, and the one way in.

use std::collections::BTreeMap;
use std::time::Duration;

use inkgate_access::{Access, Memory, Origin, Time};
use inkgate_protocol::board::{FromBoard, SourcePart};
use inkgate_protocol::client::{FromClient, FromHost};
use inkgate_protocol::page::FromPage;
use inkgate_protocol::to_json;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::activity::Log;
use crate::automation::{Receipts, Runs};
use crate::board::Boards;
use crate::board::{FileViews, OpenFiles, Writers};
use crate::calls::Calls;
use crate::calls::Gate;
use crate::consent::Prompts;
use crate::consent::{Approvals, Requests};
use crate::copies::Copier;
use crate::grants::Grants;
use crate::ids::Ids;
use crate::link::{Host, Peer};
use crate::notes::Mailbox;
use crate::outbox::Outbox;
use crate::published::Published;
use crate::reload::Recovery;
use crate::site::{ListedNames, WantedSite};
use crate::store::Store;
use crate::tab::Tabs;
use crate::{Effect, Event, Location, PortId, Slot};

/// The browser that the hub runs in.
pub struct Browser {
    /// Its name, for `inkgate doctor`.
    pub name: String,
    /// The extension's version.
    pub version: String,
    /// The origin of the extension's own pages.
    pub own_origin: Origin,
    /// Reads an address as the browser would. `None` if it is none that Inkgate can work on.
    pub parse_url: fn(&str) -> Option<Location>,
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
    /// Absent until a note has been sent.
    pub notes: Option<String>,
    /// Absent until a note has been answered.
    pub replies: Option<String>,
    /// Absent until a host has kept copies.
    pub copies: Option<String>,
}

/// All that outlasts a restart of the background, and ends with the browser.
#[derive(Serialize, Deserialize)]
pub(crate) struct SessionState {
    pub(crate) access: Access,
    pub(crate) tabs: Tabs,
    pub(crate) requests: Requests,
    pub(crate) approvals: Approvals,
    pub(crate) receipts: Receipts,
    pub(crate) listed: ListedNames,
    pub(crate) activity: Log,
    pub(crate) views: FileViews,
    pub(crate) wanted_site: Option<WantedSite>,
    pub(crate) focused_at: Option<Time>,
    /// Whether the browser has an update that waits.
    pub(crate) has_update: bool,
    /// A copy of the memory while the disk refuses it, so that no restart of the background undoes a
    /// Stop or a Forget.
    pub(crate) unstored_memory: Option<Memory>,
}

impl SessionState {
    fn new(tabs: Tabs) -> Self {
        let (access, requests, approvals, receipts, listed, activity, views) = Default::default();
        let (wanted_site, focused_at, has_update, unstored_memory) = Default::default();
        Self {
            access,
            tabs,
            requests,
            approvals,
            receipts,
            listed,
            activity,
            views,
            wanted_site,
            focused_at,
            has_update,
            unstored_memory,
        }
    }
}

/// The background's state machine.
///
/// Each field is a part that keeps its own rules. The hub lends some of them to `Boards` and to the
/// `Gate`, and itself does only what needs both: connections, navigation and consent.
pub struct Hub {
    pub(crate) browser_name: String,
    pub(crate) version: String,
    pub(crate) parse_url: fn(&str) -> Option<Location>,
    pub(crate) session: SessionState,
    pub(crate) memory: Memory,
    pub(crate) mailbox: Mailbox,
    pub(crate) peers: BTreeMap<PortId, Peer>,
    pub(crate) host: Host,
    pub(crate) copier: Copier,
    pub(crate) writers: Writers,
    pub(crate) files: OpenFiles,
    pub(crate) calls: Calls,
    pub(crate) runs: Runs,
    pub(crate) store: Store,
    pub(crate) published: Published,
    pub(crate) recovery: Option<Recovery>,
    pub(crate) ids: Ids,
    pub(crate) outbox: Outbox,
    /// The time of the event in hand.
    pub(crate) now: Time,
    /// When to [reconcile](Hub::reconcile) next.
    pub(crate) reconcile_at: Option<Time>,
}

impl Hub {
    /// Takes up where an earlier hub stopped. Its first effects come with the first event.
    pub fn new(browser: Browser, restored: &StoredState, now: Time) -> Self {
        let Browser { name, version, own_origin, parse_url, random_id } = browser;
        let session = read::<SessionState>(restored.session.as_deref());
        let is_first = session.is_none();
        let session = session.unwrap_or_else(|| SessionState::new(Tabs::new(own_origin)));
        let memory: Memory = read(restored.memory.as_deref()).unwrap_or_default();
        let board_tabs: Vec<String> = read(restored.board_tabs.as_deref()).unwrap_or_default();
        let mailbox = Mailbox::restored(restored.notes.as_deref(), restored.replies.as_deref());
        let copier = Copier::restored(restored.copies.as_deref());
        let mut hub = Self {
            browser_name: name,
            version,
            parse_url,
            published: Published::starting_from([
                (Slot::Session, to_json(&session)),
                (Slot::Memory, to_json(&memory)),
                (Slot::BoardTabs, to_json(&board_tabs)),
                (Slot::Replies, restored.replies.clone().unwrap_or_else(|| "[]".to_owned())),
                (Slot::Copies, copier.kept()),
            ]),
            memory: session.unstored_memory.clone().unwrap_or(memory),
            session,
            mailbox,
            peers: BTreeMap::new(),
            host: Host::default(),
            copier,
            writers: Writers::default(),
            files: OpenFiles::default(),
            calls: Calls::default(),
            runs: Runs::default(),
            store: Store::default(),
            recovery: None,
            ids: Ids::new(now, random_id),
            outbox: Outbox::default(),
            now,
            reconcile_at: Some(now),
        };
        hub.session.access.cut_off(now, |_| true);
        for (id, tab) in hub.session.tabs.iter_mut() {
            tab.restore(now);
            // An earlier hub may have stopped before it heard that a tab had left or closed.
            hub.outbox.push(Effect::DescribeTab(*id));
        }
        hub.host.connect(&mut hub.outbox);
        hub.outbox.extend(hub.session.requests.awaits_front_tab().then_some(Effect::FindFrontTab));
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
            if let Some((job, result)) = self.store.take_finished() {
                self.boards().job_done(job, result);
            } else if self.outbox.take_wish_to_reconcile()
                || self.reconcile_at.is_some_and(|due| due <= now)
            {
                self.reconcile();
            } else {
                self.copier.advance(now, &mut self.store, &mut self.outbox);
                self.update_if_unused();
                return self.outbox.take_effects();
            }
        }
    }

    /// When the hub next needs an [`Event::Tick`].
    pub fn next_deadline(&self) -> Option<Time> {
        let session = &self.session;
        let deadlines = [
            self.calls.next_deadline(),
            self.runs.next_deadline(),
            session.requests.next_deadline(),
            session.approvals.next_deadline(),
            session.tabs.next_deadline(),
            session.access.next_deadline(),
            self.host.restart_at(),
            self.copier.next_deadline(),
            self.recovery.as_ref().map(|recovery| recovery.due),
            self.published.retry_at(),
            self.reconcile_at,
        ];
        deadlines.into_iter().flatten().min()
    }

    fn dispatch(&mut self, event: Event) {
        match event {
            Event::Connected { port, name, sender } => self.connected(port, &name, sender),
            Event::SidebarConnected(port, extension) => self.sidebar_connected(port, extension),
            Event::Closed(port) => self.closed(port),
            Event::Board(port, frame) => self.hear_board(port, frame),
            Event::Page(port, frame) => self.hear_page(port, frame),
            Event::Automation(port, frame) => self.hear_automation(port, frame),
            Event::Popup(port, message) => self.hear_popup(port, message),
            Event::Sidebar(port, json) => self.hear_sidebar(port, &json),
            Event::Host(frame) => self.hear_host(frame),
            Event::HostClosed(reason) => self.host_closed(reason),
            Event::TabUpdated(info) => self.tab_updated(info),
            Event::TabDescribed(info) => self.tab_described(info),
            Event::Shortcut(info) => self.shortcut(info),
            // The browser knows no tab that is yet to open.
            Event::TabClosed(tab) if tab.is_unopened() => {}
            Event::PageOpened(client, info) => self.page_opened(&client, info),
            Event::TabClosed(tab) => self.tab_closed(tab),
            Event::FrontTab(info) => self.front_tab_found(info),
            Event::PromptWindowOpened { about, window } => self.prompt_window_opened(about, window),
            Event::Focused => self.focused(),
            Event::HostPermissionsChanged => self.check_sites(),
            Event::Pictured(run, png) => self.gate().pictured(run, png),
            Event::SiteChecked(origin, held) => self.site_checked(origin, held),
            Event::Done(job, result) => {
                if self.store.writes(job, Slot::Memory) {
                    self.memory_written(result.is_ok());
                }
                if self.store.is_last_write(job, Slot::Replies) && result.is_ok() {
                    self.mailbox.replies_written();
                    self.outbox.reconcile_now();
                }
                self.boards().job_done(job, result);
            }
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
            Event::Sidebar(..) | Event::Automation(..) => TRAFFIC,
            Event::Host(frame) => match frame.message {
                FromHost::Message(_, FromClient::Call { .. }) | FromHost::File(..) => TRAFFIC,
                FromHost::Copies { .. } => return None,
                FromHost::Message(_, FromClient::View { part: SourcePart::Appended, .. }) => {
                    TRAFFIC
                }
                _ => Duration::ZERO,
            },
            Event::Board(_, frame) => match frame.message {
                FromBoard::Save(_)
                | FromBoard::WriteFile { .. }
                | FromBoard::Reply { .. }
                | FromBoard::SourceShown => TRAFFIC,
                FromBoard::Coverage(_) | FromBoard::Title { .. } | FromBoard::Notes { .. } => {
                    BATCHED
                }
                _ => Duration::ZERO,
            },
            Event::Page(_, frame) => match frame.message {
                FromPage::Call { .. } | FromPage::Ran { .. } => TRAFFIC,
                _ => BATCHED,
            },
            Event::TabUpdated(info) if self.session.tabs.is_only_renamed(info) => BATCHED,
            Event::Done(..) if self.published.is_revoking() || self.runs.is_storing() => {
                Duration::ZERO
            }
            // Each kind of job asks for what it needs.
            Event::Done(..) => return None,
            _ => Duration::ZERO,
        })
    }

    fn reconcile_within(&mut self, delay: Duration) {
        let due = self.now + delay;
        self.reconcile_at = Some(self.reconcile_at.map_or(due, |earlier| earlier.min(due)));
    }

    pub(crate) fn boards(&mut self) -> Boards<'_> {
        let Self { session, memory, mailbox, writers, calls, store, ids, outbox, now, .. } = self;
        let SessionState { access, tabs, requests, views, .. } = session;
        Boards {
            copier: &mut self.copier,
            tabs,
            writers,
            views,
            files: &mut self.files,
            store,
            access,
            memory,
            mailbox,
            requests,
            calls,
            ids,
            outbox,
            now: *now,
        }
    }

    pub(crate) fn gate(&mut self) -> Gate<'_> {
        let Self { session, memory, mailbox, peers, calls, runs, store, ids, outbox, now, .. } =
            self;
        let SessionState { access, tabs, approvals, receipts, listed, activity, .. } = session;
        Gate {
            calls,
            runs,
            receipts,
            store,
            approvals,
            activity,
            access,
            tabs,
            mailbox,
            memory,
            listed,
            peers,
            ids,
            outbox,
            now: *now,
        }
    }

    pub(crate) fn grants(&self) -> Grants<'_> {
        let SessionState { access, tabs, .. } = &self.session;
        Grants { access, memory: &self.memory, tabs, now: self.now }
    }

    pub(crate) fn prompts(&self) -> Prompts<'_> {
        let SessionState { requests, approvals, activity, .. } = &self.session;
        let (grants, calls, host) = (self.grants(), &self.calls, &self.host);
        let is_memory_unstored = self.session.unstored_memory.is_some();
        let runs = &self.runs;
        Prompts { grants, requests, approvals, runs, calls, activity, host, is_memory_unstored }
    }
}

/// State that cannot be read is no state: with it goes all access.
fn read<State: DeserializeOwned>(json: Option<&str>) -> Option<State> {
    serde_json::from_str(json?).ok()
}
