//! Calls, on their way through boards, pages and the person.

use inkgate_access::ToolAccess;
use inkgate_hub::{Event, FrameId};
use inkgate_protocol::CallId;
use inkgate_protocol::activity::Proposed;
use inkgate_protocol::board::FromBoard;
use inkgate_protocol::client::FromClient;
use inkgate_protocol::popup::{Decision, FromPopup, Prompt};
use serde_json::json;

use super::{Flight, Kind, LIFETIME, Model, OUTSIDERS, Pair, Proposal, TABS, marked_call, marker};

impl Model {
    pub(super) fn call(&mut self, pair: Pair, kind: Kind) {
        let (client, tab, call) = (self.client(pair), self.tabs[pair.1], self.world.next_call());
        let allowed = self.held.get(&pair).map(|it| it.0).filter(|it| it.covers(kind));
        let asks =
            kind == Kind::PageTool && allowed.is_some_and(|it| it.tools == Some(ToolAccess::Ask));
        let (covered, abandoned, unattended) = (allowed.is_some(), false, false);
        if covered && kind != Kind::PageTool {
            self.renew(pair);
        }
        self.flights.insert(call, Flight { pair, kind, covered, abandoned, asks, unattended });
        let (project, mark) = (self.world.board(tab).project.clone(), marker(call));
        let (name, arguments) = match kind {
            Kind::PageTool => (
                "page_tool_call",
                json!({ "name": "find", "tabId": tab, "arguments": { "n": mark } }),
            ),
            Kind::Picture => ("draw_get_preview", json!({ "canvasId": project, "picture": mark })),
            Kind::Edit => ("draw_apply_batch", json!({ "canvasId": project, "edit": mark })),
            Kind::Proposal => {
                ("draw_apply_batch", json!({ "canvasId": project, "proposal": mark }))
            }
        };
        self.world.call_as(call, client, name, &arguments);
        let outcome = self.world.outcome(call);
        assert!(
            (outcome == "waiting") == covered || (asks && outcome == "limit_exceeded"),
            "{outcome}"
        );
    }

    fn renew(&mut self, pair: Pair) {
        if let Some((_, until)) = self.held.get_mut(&pair).filter(|_| pair.0 < OUTSIDERS) {
            *until = self.world.now + LIFETIME;
        }
    }

    pub(super) fn cancel(&mut self) {
        let is_waited_for = |it: &Flight| it.pair.0 == 0 && !it.unattended;
        if let Some((&call, flight)) = self.flights.iter_mut().rfind(|(_, it)| is_waited_for(it)) {
            flight.abandoned = true;
            self.world.send(self.outsiders[0].says(FromClient::Cancel { call }, String::new()));
        }
    }

    /// The board takes the next step of its oldest call.
    pub(super) fn board_works(&mut self, index: usize) {
        let tab = self.tabs[index];
        let Some((id, arguments)) = self.world.board(tab).calls.front().cloned() else { return };
        let call = marked_call(&arguments);
        let is_live = self.flights.get(&call).is_some_and(Flight::is_live);
        if arguments.contains("proposal") {
            self.propose(index, (call, id));
        } else if arguments.contains("picture") || self.world.store.holds(&arguments) {
            self.world.board_replies(tab);
            assert!(!is_live || self.flights[&call].unattended || self.world.outcome(call) == "ok");
        } else if !self.saves_under_way().contains(&arguments) {
            self.world.board_edits(tab);
            assert_eq!(self.saves_under_way().contains(&arguments), is_live);
            if !is_live {
                self.world.board_replies(tab);
            }
        }
    }

    fn propose(&mut self, index: usize, calls @ (call, id): (CallId, CallId)) {
        let tab = self.tabs[index];
        self.world.board(tab).calls.pop_front();
        let grant = self.world.board(tab).passes[&id].clone();
        self.world.board_says(tab, FromBoard::Reviewing { call: id, proposal: id }, "");
        self.flights.entry(call).and_modify(|flight| flight.asks = true);
        let client =
            (0..=OUTSIDERS).find(|it| self.client((*it, index)).name() == grant.client_name);
        let proposal = client.map(|client| Proposal { calls, pair: (client, index), grant });
        self.proposals[index].extend(proposal);
    }

    pub(super) fn decide(&mut self, index: usize, yes: bool) {
        let Some(Proposal { calls: (call, id), pair, grant }) = self.proposals[index].pop_front()
        else {
            return;
        };
        let (tab, client, tool) = (self.tabs[index], grant.client, "draw_apply_batch".into());
        let proposal = Some(Proposed { id, client, tool, tally: Default::default() });
        self.world.board_says(tab, FromBoard::Proposal { proposal }, "");
        self.click(index, id, yes);
        self.world.board_says(tab, FromBoard::Proposal { proposal: None }, "");
        let verdict = self.world.board(tab).verdict.take();
        assert_eq!(verdict.is_some(), self.held.get(&pair).is_some_and(|it| it.0.board));
        let Some((id, now, verdict)) = verdict else { return };
        let is_waited_for = self.flights.get(&call).is_some_and(Flight::is_live);
        assert_eq!((verdict.accepted, verdict.unattended), (yes, !is_waited_for));
        // The one check that is the board's: a proposal dies with the grant that made it.
        if !yes || now.id != grant.id {
            let refusal = r#"{"ok":false,"error":{"code":"review_rejected"}}"#;
            return self.world.board_says(
                tab,
                FromBoard::Reply { call: id, edited: None },
                refusal,
            );
        }
        let call = if is_waited_for { call } else { self.world.next_call() };
        let (kind, unattended) = (Kind::Edit, !is_waited_for);
        let flight =
            Flight { pair, kind, covered: true, abandoned: false, asks: false, unattended };
        self.flights.insert(call, flight);
        self.world.board(tab).calls.push_back((id, marker(call)));
    }

    pub(super) fn approve(&mut self, tab: usize, yes: bool) {
        let Some((question, arguments)) = self.asked[tab].take() else { return };
        let flight = self.flights.get_mut(&marked_call(&arguments)).filter(|it| it.asks && yes);
        let must_run = flight.is_some_and(|flight| {
            flight.asks = false;
            flight.is_live()
        });
        self.click(tab, question, yes);
        let runs = &self.world.frame(self.tabs[tab], FrameId::TOP).runs;
        assert!(
            !must_run || runs.iter().any(|run| run.1 == arguments),
            "an approved call did not run"
        );
    }

    fn click(&mut self, tab: usize, call: CallId, yes: bool) {
        let click = FromPopup::Decide(Decision::Approve { call, yes });
        self.world.send(Event::Popup(self.popups[tab], click));
    }

    /// A page's tool runs only under a grant, and after a yes if it is set to ask.
    pub(super) fn check_runs(&mut self) {
        for tab in 0..TABS {
            for (id, arguments) in self.world.frame(self.tabs[tab], FrameId::TOP).runs.clone() {
                if self.runs.insert(id) {
                    let flight = &self.flights[&marked_call(&arguments)];
                    assert!(
                        flight.is_live() && !flight.asks && flight.pair.1 == tab,
                        "{flight:?} ran"
                    );
                    self.renew(flight.pair);
                }
            }
            let prompt =
                self.world.overviews.get(&self.popups[tab]).and_then(|it| it.prompt.as_ref());
            if let Some(Prompt::Call { call, arguments, .. }) = prompt {
                self.asked[tab] = Some((*call, arguments.clone()));
            }
        }
    }
}
