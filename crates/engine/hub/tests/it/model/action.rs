//! All that can happen next.

use std::time::Duration;

use inkgate_access::ToolAccess;
use inkgate_hub::{Event, FrameId};
use proptest::prelude::*;
use proptest::sample::select;

use super::{Allowed, Kind, Model, OUTSIDERS, Pair, TABS};

#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Allow(Pair, Allowed),
    Call(Pair, Kind),
    /// The local client's latest call.
    Cancel,
    BoardWorks(usize),
    ToolReturns(usize),
    /// The person answers a tab's proposal.
    Decide(usize, bool),
    /// The person answers the last question about a page's tool that a tab's popup showed.
    Approve(usize, bool),
    StoreWorks,
    Stop(Pair),
    StopAll,
    Go(usize, Journey),
    NewProject(usize),
    Exit(usize),
    Wait(Duration),
    /// The browser stops an idle background.
    Restart,
    /// The background dies with its writes unfinished.
    Crash,
}

/// How a tab comes to show another document.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Journey {
    Reload,
    /// The browser hides the address in between.
    ReloadUnseen,
    Leave,
    /// To a site that the extension may not see, and back.
    Bounce,
    /// The tab closes, and another opens.
    Close,
}

/// Most of the work is on one tab, so that things meet.
fn tab() -> impl Strategy<Value = usize> {
    prop_oneof![3 => Just(0), 1 => 0..TABS]
}

fn pair() -> impl Strategy<Value = Pair> {
    (0..=OUTSIDERS, tab())
}

fn yes() -> impl Strategy<Value = bool> {
    prop::bool::weighted(0.8)
}

pub(super) fn allow() -> impl Strategy<Value = Action> {
    let tools = select(&[None, Some(ToolAccess::Allow), Some(ToolAccess::Ask)]);
    (pair(), yes(), tools)
        .prop_map(|(who, board, tools)| Action::Allow(who, Allowed { board, tools }))
}

pub(super) fn action() -> impl Strategy<Value = Action> {
    use Journey::{Bounce, Close, Leave, Reload, ReloadUnseen};
    let kinds = select(&[Kind::Edit, Kind::Picture, Kind::Proposal, Kind::PageTool]);
    let journeys = select(&[Reload, ReloadUnseen, Leave, Bounce, Close]);
    let waits = select(&[0, 1, 11, 20]).prop_map(Duration::from_mins);
    prop_oneof![
        10 => allow(),
        24 => (pair(), kinds).prop_map(|(who, kind)| Action::Call(who, kind)),
        16 => tab().prop_map(Action::BoardWorks),
        3 => tab().prop_map(Action::ToolReturns),
        5 => (tab(), yes()).prop_map(|(tab, yes)| Action::Decide(tab, yes)),
        4 => (tab(), yes()).prop_map(|(tab, yes)| Action::Approve(tab, yes)),
        8 => Just(Action::StoreWorks),
        4 => pair().prop_map(Action::Stop),
        2 => waits.prop_map(Action::Wait),
        3 => (tab(), journeys).prop_map(|(tab, journey)| Action::Go(tab, journey)),
        1 => tab().prop_map(Action::NewProject),
        1 => (0..OUTSIDERS).prop_map(Action::Exit),
        4 => select(&[Action::Cancel, Action::StopAll, Action::Restart, Action::Crash]),
    ]
}

impl Model {
    pub(super) fn act(&mut self, action: Action) {
        self.world.store.held = true;
        match action {
            Action::Allow(pair, allowed) => self.allow(pair, allowed),
            Action::Call(pair, kind) => self.call(pair, kind),
            Action::Cancel => self.cancel(),
            Action::BoardWorks(tab) => self.board_works(tab),
            Action::ToolReturns(tab) => {
                if !self.world.frame(self.tabs[tab], FrameId::TOP).runs.is_empty() {
                    self.world.tool_returns(self.tabs[tab], FrameId::TOP, "1");
                }
            }
            Action::Decide(tab, yes) => self.decide(tab, yes),
            Action::Approve(tab, yes) => self.approve(tab, yes),
            Action::StoreWorks => {
                let done = self.world.store.run_next();
                self.world.send(done.unwrap_or(Event::Tick));
            }
            Action::Stop(pair) => self.stop(Some(pair)),
            Action::StopAll => self.stop(None),
            Action::Go(tab, journey) => self.go(tab, journey),
            Action::NewProject(tab) => self.new_project(tab),
            Action::Exit(client) => self.exit(client),
            Action::Wait(time) => {
                self.world.wait(time);
                self.flights_where(|it| it.unattended && !time.is_zero(), |it| it.covered = false);
            }
            Action::Restart => {
                // The clocks have been written by the time that a background is idle.
                self.world.wait(Duration::from_secs(1));
                self.world.release_store();
                self.restart();
            }
            Action::Crash => self.crash(),
        }
    }
}
