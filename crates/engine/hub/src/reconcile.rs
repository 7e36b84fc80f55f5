//! Reconciling: bringing everything else into line with the grants as they now are.
//!
//! Handlers only change the state. What follows from it (calls that fail, questions that lapse,
//! what boards, clients and popups are told, what is stored) is worked out here from that state
//! alone, so no way of ending a grant can forget a step.

use std::collections::BTreeMap;

use inkgate_access::Memory;
use inkgate_protocol::to_json;

use crate::hub::SessionState;
use crate::store::Purpose;
use crate::{Badge, Effect, Hub, JobId, Slot};

/// What the browser was last told, so that it hears only of changes.
#[derive(Default)]
pub(crate) struct Published {
    kept: BTreeMap<Slot, String>,
    badge: Option<Badge>,
    watching: Option<bool>,
    stop: Stop,
}

/// How far the person's last Stop has come. It is in force from the first moment.
#[derive(Clone, Copy, Default, PartialEq)]
enum Stop {
    #[default]
    Shown,
    Pressed,
    /// Shown once the writes that started before this one have ended. From then on no edit can
    /// land, and no restart can bring the grant back.
    Draining(JobId),
}

impl Published {
    pub(crate) fn start_from(
        &mut self,
        session: &SessionState,
        memory: &Memory,
        board_tabs: &[String],
    ) {
        self.kept = [
            (Slot::Session, to_json(session)),
            (Slot::Memory, to_json(memory)),
            (Slot::BoardTabs, to_json(&board_tabs)),
        ]
        .into();
    }

    pub(crate) fn press_stop(&mut self) {
        self.stop = Stop::Pressed;
    }

    pub(crate) fn is_stopping(&self) -> bool {
        self.stop != Stop::Shown
    }
}

impl Hub {
    pub(crate) fn reconcile(&mut self) {
        if self.host.restart_at().is_some_and(|due| due <= self.now) {
            self.connect_host();
        }
        self.recover_boards();
        self.leave_lost_sites();
        self.finish_take_overs();
        self.show_placed_requests();
        self.publish_holdings();
        self.publish_board_grants();
        self.decline_lapsed_requests();
        self.drop_void_approvals();
        self.end_hopeless_calls();
        self.open_and_close_prompt_windows();
        self.forget_the_departed();
        self.keep(Slot::Session, to_json(&self.session));
        self.keep(Slot::Memory, to_json(&self.memory));
        self.keep(Slot::BoardTabs, to_json(&self.board_tabs()));
        self.keep_watch();
        if self.stop_has_drained() {
            self.publish_overviews();
            self.publish_badge();
        }
        self.reconcile_at = None;
    }

    fn keep(&mut self, slot: Slot, json: String) {
        if self.published.kept.get(&slot) != Some(&json) {
            self.published.kept.insert(slot, json.clone());
            let id = self.register_job(Purpose::Keep);
            self.effects.push(Effect::Keep(id, slot, json));
        }
    }

    fn stop_has_drained(&mut self) -> bool {
        if self.published.stop == Stop::Pressed {
            self.published.stop = Stop::Draining(self.next_job_id());
        }
        let is_write = |purpose: &Purpose| matches!(purpose, Purpose::Keep | Purpose::Save(_));
        if let Stop::Draining(end) = self.published.stop
            && self.jobs.range(..end).any(|(_, purpose)| is_write(purpose))
        {
            return false;
        }
        self.published.stop = Stop::Shown;
        true
    }

    fn forget_the_departed(&mut self) {
        let SessionState { access, requests, listed, .. } = &mut self.session;
        listed.keep_granted(access);
        requests.forget_old(self.now, |client, tab| access.grant(client, tab).is_some());
        self.forget_idle_tabs();
    }

    /// Only the browser can wake a stopped background, and grants must run out and the host be
    /// started again even if nothing else happens.
    fn keep_watch(&mut self) {
        let has_grants = !self.session.access.grants().is_empty();
        let watching = has_grants || self.host.may_be_installed();
        if self.published.watching.replace(watching) != Some(watching) {
            self.effects.push(Effect::KeepWatch(watching));
        }
    }

    fn publish_badge(&mut self) {
        let is_asking = self.session.tabs.keys().any(|tab| self.asker_in(*tab).is_some());
        let badge = match (self.session.access.grants().len(), is_asking) {
            (0, false) => Badge::Idle,
            (0, true) => Badge::Asking,
            (count, false) => Badge::Live(count),
            (count, true) => Badge::LiveAndAsking(count),
        };
        if self.published.badge.replace(badge) != Some(badge) {
            self.effects.push(Effect::Badge(badge));
        }
    }
}
