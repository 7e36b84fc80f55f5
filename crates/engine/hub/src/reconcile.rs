//! Reconciling: bringing everything else into line with the grants as they now are.
//!
//! Handlers only change the state. What follows from it (calls that fail, questions that lapse,
//! what boards, clients and popups are told, what is stored) is worked out here from that state
//! alone, so no way of ending a grant can forget a step.

use inkgate_protocol::to_json;

use crate::hub::SessionState;
use crate::{Badge, Hub, Slot};

impl Hub {
    pub(crate) fn reconcile(&mut self) {
        if self.host.restart_at().is_some_and(|due| due <= self.now) {
            self.host.connect(&mut self.outbox);
        }
        self.recover_boards();
        self.leave_lost_sites();
        self.boards().finish_take_overs();
        self.decline_lapsed_requests();
        self.finish_visits();
        self.show_placed_requests();
        self.publish_holdings();
        self.boards().publish_board_grants();
        self.boards().publish_mail();
        let has_host = self.host.is_running();
        self.boards().publish_files(has_host);
        self.gate().drop_void_approvals();
        self.gate().end_hopeless_calls();
        self.gate().advance_runs();
        self.inject_and_retire_scripts();
        self.drop_stale_drafts();
        self.drop_stale_offers();
        self.show_fence_questions();
        self.open_and_close_prompt_windows();
        self.publish_page_access();
        self.forget_the_departed();
        if let Some(copy) = &mut self.session.unstored_memory {
            copy.clone_from(&self.memory);
        }
        self.published.retry_if_due(self.now);
        let notes = self.mailbox.take_changes().map(|json| (Slot::Notes, json));
        for (slot, json) in notes.into_iter().chain(self.slots()) {
            self.published.keep(slot, json, &mut self.store, &mut self.outbox);
        }
        self.runs.note_writes(self.store.last_job());
        // Only the browser can wake a stopped background, and grants must run out and the host be
        // started again even if nothing else happens.
        let watching = !self.session.access.grants().is_empty() || self.host.may_be_installed();
        self.published.keep_watch(watching, &mut self.outbox);
        if self.published.drain_revocation(&self.store) {
            self.publish_overviews();
            self.published.show_badge(self.badge(), &mut self.outbox);
        }
        self.outbox.take_wish_to_reconcile();
        self.reconcile_at = None;
        // A receipt that changed nothing in the session has no write to wait for.
        self.gate().advance_runs();
    }

    pub(crate) fn memory_written(&mut self, is_stored: bool) {
        if is_stored && self.session.unstored_memory.is_none() {
            return;
        }
        self.session.unstored_memory = (!is_stored).then(|| self.memory.clone());
        if !is_stored {
            self.published.memory_refused(self.now);
        }
        self.outbox.reconcile_now();
    }

    fn slots(&self) -> [(Slot, String); 5] {
        [
            (Slot::Session, to_json(&self.session)),
            (Slot::Memory, to_json(&self.memory)),
            (Slot::BoardTabs, to_json(&self.board_tabs())),
            (Slot::Replies, self.mailbox.lasting_replies()),
            (Slot::Copies, self.copier.kept()),
        ]
    }

    fn forget_the_departed(&mut self) {
        let SessionState { access, requests, receipts, listed, tabs, .. } = &mut self.session;
        listed.keep_granted(access);
        receipts.forget_departed(access);
        requests.forget_old(self.now, access);
        tabs.forget_idle(|id| {
            access.grants().iter().any(|grant| grant.scope.tab == id)
                || requests.iter().any(|request| request.tab() == Some(id))
                || self.peers.values().any(|peer| peer.tab() == Some(id))
        });
    }

    fn badge(&self) -> Badge {
        let is_asking = self.session.tabs.ids().any(|tab| self.prompts().asker_in(tab).is_some());
        match (self.session.access.grants().len(), is_asking) {
            (0, false) => Badge::Idle,
            (0, true) => Badge::Asking,
            (count, false) => Badge::Live(count),
            (count, true) => Badge::LiveAndAsking(count),
        }
    }
}
