//! Clients, tabs, reloads, navigation, expiry, restarts and Stop in any order, with calls in
//! flight and a slow store, against a plain table of who may do what.
//!
//! Boards and pages here are heedless of grants, and popups send clicks that are long out of date.
//! Only the hub stands in their way. `PROPTEST_CASES` sets how many sequences are tried.

mod action;
mod calls;
mod grants;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use inkgate_access::{BoardGrant, TabId, Time, ToolAccess};
use inkgate_hub::{FrameId, PortId};
use inkgate_protocol::CallId;
use inkgate_protocol::popup::FromPopup;
use proptest::prelude::*;

use self::action::{action, allow};
use crate::world::{Client, Work, World, tool};
use inkgate_store::Job;

const TABS: usize = 2;
/// A local client and a sidebar.
const OUTSIDERS: usize = 2;
const LIFETIME: Duration = Duration::from_mins(30);

/// A client and a tab, by index. The client after the outsiders is the tab's page.
type Pair = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Allowed {
    board: bool,
    tools: Option<ToolAccess>,
}

/// What a call is for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Edit,
    Picture,
    /// An edit that its board puts to the person.
    Proposal,
    PageTool,
}

/// A call that is not answered yet.
#[derive(Debug)]
struct Flight {
    pair: Pair,
    kind: Kind,
    /// What it was made under has held ever since.
    covered: bool,
    /// Its caller is gone.
    abandoned: bool,
    /// It waits for the person's yes.
    asks: bool,
    /// A proposal that was accepted after its caller had stopped waiting.
    unattended: bool,
}

/// An edit that waits at a board.
struct Proposal {
    /// The caller's id for its call, and the hub's.
    calls: (CallId, CallId),
    pair: Pair,
    grant: BoardGrant,
}

struct Model {
    world: World,
    tabs: [TabId; TABS],
    outsiders: [Client; OUTSIDERS],
    /// A toolbar popup for each tab.
    popups: [PortId; TABS],
    held: BTreeMap<Pair, (Allowed, Time)>,
    /// What was held when Stop was pressed, for as long as it still shows.
    stopping: BTreeMap<Pair, (Allowed, Time)>,
    flights: BTreeMap<CallId, Flight>,
    proposals: [VecDeque<Proposal>; TABS],
    /// The last call that each tab's popup asked about: the question's id, and the arguments.
    asked: [Option<(CallId, String)>; TABS],
    /// The edits whose callers were told that nothing changed.
    denied_edits: Vec<CallId>,
    /// The edits that were being stored when Stop was pressed, and how many grants then showed.
    draining: Option<(BTreeSet<String>, usize)>,
    /// The runs that have reached a page.
    runs: BTreeSet<CallId>,
}

/// Stands for a call in its arguments.
fn marker(call: CallId) -> String {
    format!("<{}>", call.0)
}

fn marked_call(arguments: &str) -> CallId {
    CallId(arguments.split(['<', '>']).nth(1).unwrap().parse().unwrap())
}

impl Allowed {
    fn covers(self, kind: Kind) -> bool {
        if kind == Kind::PageTool { self.tools.is_some() } else { self.board }
    }
}

impl Flight {
    fn is_live(&self) -> bool {
        self.covered && !self.abandoned
    }
}

impl Model {
    fn new() -> Self {
        let mut world = World::new();
        let outsiders = [world.start_client(), world.connect_sidebar()];
        let tabs = ["https://a.test/0", "https://a.test/1"].map(|address| world.open(address));
        let popups = tabs.map(|tab| world.toolbar(tab));
        let (held, flights, proposals, asked, denied_edits, draining, runs) = Default::default();
        let mut model = Self {
            world,
            tabs,
            outsiders,
            popups,
            held,
            stopping: BTreeMap::new(),
            flights,
            proposals,
            asked,
            denied_edits,
            draining,
            runs,
        };
        (0..TABS).for_each(|tab| model.furnish(tab));
        model
    }

    /// Gives a tab its board and its tool, as far as it lacks them.
    fn furnish(&mut self, tab: usize) {
        let tab = self.tabs[tab];
        self.world.release_store();
        self.world.in_toolbar(tab, FromPopup::Share { on: true });
        self.world.in_toolbar(tab, FromPopup::DrawOnPage);
        self.world.set_tools(tab, FrameId::TOP, &[tool("find")]);
    }

    fn client(&self, (client, tab): Pair) -> Client {
        self.outsiders.get(client).copied().unwrap_or(Client::Page(self.tabs[tab]))
    }

    fn flights_where(&mut self, picks: impl Fn(&Flight) -> bool, change: fn(&mut Flight)) {
        self.flights.values_mut().filter(|flight| picks(flight)).for_each(change);
    }

    fn saves_under_way(&self) -> BTreeSet<String> {
        let saves = self.world.store.jobs.iter().filter_map(|(_, job)| match job {
            Work::Projects(Job::Save(save)) => Some(save.text.clone()),
            _ => None,
        });
        saves.collect()
    }

    /// The grants that the person is shown.
    fn shown(&self) -> BTreeMap<Pair, (Allowed, Time)> {
        let grants = self.world.overviews[&self.popups[0]].grants.iter().map(|grant| {
            let tab = self.tabs.iter().position(|tab| *tab == grant.tab.id).unwrap();
            let client =
                (0..=OUTSIDERS).find(|it| self.client((*it, tab)).name() == grant.client_name);
            let (board, tools) = (grant.choice.permissions.create, &grant.choice.tools);
            let allowed = Allowed { board, tools: tools.allowed.values().next().copied() };
            ((client.unwrap(), tab), (allowed, grant.expires_at.unwrap()))
        });
        grants.collect()
    }

    fn check(&mut self) {
        let now = self.world.now;
        self.held.retain(|_, (it, until)| (it.board || it.tools.is_some()) && *until > now);
        for flight in self.flights.values_mut() {
            flight.covered &=
                self.held.get(&flight.pair).is_some_and(|it| it.0.covers(flight.kind));
        }
        let shown = &self.shown();
        self.stopping
            .retain(|pair, _| shown.contains_key(pair) && !self.world.store.jobs.is_empty());
        self.check_runs();
        let replies = &self.world.replies;
        for (call, flight) in self.flights.extract_if(.., |call, _| replies.contains_key(call)) {
            match self.world.outcome(call) {
                "ok" => assert!(flight.is_live(), "a result left after its grant: {flight:?}"),
                "outcome_unknown" => {}
                _ => self.denied_edits.push(call),
            }
        }
        let is_stuck = |it: &&Flight| !it.covered && !it.abandoned && !it.unattended;
        let stuck = self.flights.values().find(is_stuck);
        assert!(stuck.is_none(), "a call was left waiting: {stuck:?}");
        assert!(!self.denied_edits.iter().any(|call| self.world.store.holds(&marker(*call))));

        match &self.draining {
            Some((edits, before)) if !edits.is_disjoint(&self.saves_under_way()) => {
                assert_eq!(shown.len(), *before, "Stop was shown before an edit had landed");
            }
            _ if self.world.store.jobs.is_empty() => {
                let allowed = |(pair, (allowed, _)): (Pair, (Allowed, Time))| (pair, allowed);
                let [shown, held] = [shown.clone(), self.held.clone()]
                    .map(|grants| grants.into_iter().map(allowed).collect::<Vec<_>>());
                assert_eq!(shown, held);
            }
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn nothing_commits_or_leaves_outside_a_live_grant(
        start in prop::collection::vec(allow(), 0..8),
        actions in prop::collection::vec(action(), 1..80),
    ) {
        let mut model = Model::new();
        for action in start.into_iter().chain(actions) {
            model.act(action);
            model.check();
        }
        model.world.wait(Duration::from_mins(10));
        model.check();
        let is_over = |flight: &Flight| flight.abandoned || flight.unattended;
        prop_assert!(model.flights.values().all(is_over), "a call was never answered");
    }
}
