//! What gives a grant, and what ends one.

use inkgate_access::{Choice, Permissions, ToolAccess};
use inkgate_hub::{Event, TabStatus};

use inkgate_protocol::popup::FromPopup;

use super::action::Journey;
use super::{Allowed, Flight, Kind, LIFETIME, Model, OUTSIDERS, Pair, marked_call};
use crate::world::NEW;

impl Model {
    pub(super) fn allow(&mut self, pair: Pair, Allowed { board, tools }: Allowed) {
        let (client, tab) = (self.client(pair), self.tabs[pair.1]);
        self.world.release_store();
        let choice = tools.map(|access| self.world.all_tools(tab, access)).unwrap_or_default();
        let permissions = Permissions { create: board, ..Permissions::default() };
        let decision = self.world.decision(client, tab, Choice { permissions, ..choice });
        self.world.store.held = true;
        self.world.send(Event::Popup(self.popups[0], FromPopup::Decide(decision)));
        // Accepting a proposal checks the grant anew, so a change leaves it up.
        let is_at_board = |it: &Flight| it.pair == pair && it.kind != Kind::PageTool && !it.asks;
        // A change to the page tools alone leaves the board's part of a grant as it was.
        if self.held.get(&pair).is_none_or(|(held, _)| held.board != board) {
            self.flights_where(is_at_board, |it| it.covered = false);
        }
        let allowed = Allowed { board, tools: tools.filter(|_| pair.0 < OUTSIDERS) };
        self.held.insert(pair, (allowed, self.world.now + LIFETIME));
    }

    pub(super) fn stop(&mut self, pair: Option<Pair>) {
        let shown = &self.world.overviews[&self.popups[0]].grants;
        let message = match pair {
            None => FromPopup::StopAll,
            Some(pair) => {
                let place = (self.client(pair).name(), self.tabs[pair.1]);
                let grant = shown.iter().find(|it| (it.client_name.clone(), it.tab.id) == place);
                let Some(grant) = grant else { return };
                FromPopup::Stop { grant: grant.id.clone() }
            }
        };
        self.stopping.extend(self.held.clone());
        self.held.retain(|other, _| pair.is_some_and(|pair| pair != *other));
        self.draining = Some((self.saves_under_way(), shown.len()));
        self.world.send(Event::Popup(self.popups[0], message));
    }

    pub(super) fn go(&mut self, index: usize, journey: Journey) {
        let (tab, site) = (self.tabs[index], format!("https://{}.test/", self.world.next_call().0));
        let sent = self.world.board(tab).calls.iter().map(|(_, arguments)| marked_call(arguments));
        let sent: Vec<_> = sent.collect();
        match journey {
            Journey::Reload => self.world.reload(tab),
            Journey::ReloadUnseen | Journey::Bounce => {
                let has_loaded = journey == Journey::Bounce;
                let status = if has_loaded { TabStatus::Loaded } else { TabStatus::Loading };
                self.world.go_out_of_sight(tab, status);
                self.world.reload(tab);
            }
            Journey::Leave => self.world.navigate(tab, &site),
            Journey::Close => {
                self.world.close(tab);
                self.tabs[index] = self.world.open(&site);
                self.popups[index] = self.world.toolbar(self.tabs[index]);
            }
        }
        let stays = matches!(journey, Journey::Reload | Journey::ReloadUnseen);
        self.held.retain(|pair, _| pair.1 != index || (stays && pair.0 < OUTSIDERS));
        for (call, flight) in self.flights.iter_mut().filter(|(_, it)| it.pair.1 == index) {
            // A call that was still waiting for its turn goes to the board that comes back.
            let is_queued = flight.kind != Kind::PageTool && !flight.asks && !sent.contains(call);
            // So does a proposal, which is stored with the board.
            let is_proposed = flight.kind == Kind::Proposal && flight.asks;
            flight.covered &= stays && (is_queued || is_proposed);
        }
        self.flights_where(|it| it.pair == (OUTSIDERS, index), |it| it.abandoned = true);
        self.proposals[index].retain(|it| stays && it.pair.0 < OUTSIDERS);
        self.furnish(index);
    }

    pub(super) fn new_project(&mut self, tab: usize) {
        self.world.board_says(self.tabs[tab], NEW, "");
        self.world.release_store();
        self.held.iter_mut().filter(|it| it.0.1 == tab).for_each(|(_, it)| it.0.board = false);
        self.flights_where(|it| it.pair.1 == tab && it.asks, |it| it.covered = false);
    }

    pub(super) fn exit(&mut self, client: usize) {
        self.world.exit(self.outsiders[client]);
        self.world.release_store();
        self.outsiders[client] =
            if client == 0 { self.world.start_client() } else { self.world.connect_sidebar() };
        self.held.retain(|pair, _| pair.0 != client);
        self.flights_where(|it| it.pair.0 == client, |it| it.abandoned = true);
        if client == 0 {
            // Another process is another client, for whom no proposal of this one speaks.
            self.proposals.iter_mut().for_each(|all| all.retain(|it| it.pair.0 != client));
        }
    }

    pub(super) fn restart(&mut self) {
        self.world.restart();
        self.outsiders[1] = self.world.connect_sidebar();
        self.popups = self.tabs.map(|tab| self.world.toolbar(tab));
        self.world.release_store();
        self.flights_where(|_| true, |it| it.abandoned = true);
    }

    /// A change that the person has not been shown yet may be lost. One that took access away, and
    /// has shown, never is.
    pub(super) fn crash(&mut self) {
        let earlier = [self.shown(), self.held.clone(), self.stopping.clone()];
        self.restart();
        self.held = self.shown();
        for (pair, (now, _)) in &self.held {
            let was = || earlier.iter().filter_map(|grants| Some(grants.get(pair)?.0));
            let is_free = |it: Allowed| it.tools == Some(ToolAccess::Allow);
            assert!(!now.board || was().any(|it| it.board), "{pair:?} got its board back");
            assert!(now.tools.is_none() || was().any(|it| it.tools.is_some()), "{pair:?}");
            assert!(!is_free(*now) || was().any(is_free), "{pair:?} is no longer asked about");
        }
    }
}
