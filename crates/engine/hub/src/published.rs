//! What the browser was last told, so that it hears only of changes.

use std::collections::BTreeMap;
use std::time::Duration;

use inkgate_access::Time;

use crate::outbox::Outbox;
use crate::store::Store;
use crate::{Badge, Effect, JobId, Slot};

const RETRY_DELAY: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(crate) struct Published {
    kept: BTreeMap<Slot, String>,
    badge: Option<Badge>,
    watching: Option<bool>,
    revocation: Revocation,
    /// When to write the memory again, which the disk has refused.
    retry_at: Option<Time>,
}

/// How far the person's last Stop, Forget or switch has come. It is in force from the first moment.
#[derive(Clone, Copy, Default, PartialEq)]
enum Revocation {
    #[default]
    Shown,
    Made,
    /// Shown once the writes up to this one have ended. From then on no edit can land, and no
    /// restart can bring the grant back.
    Draining(JobId),
}

impl Published {
    /// For a hub that has just read this from its slots.
    pub(crate) fn starting_from(kept: impl Into<BTreeMap<Slot, String>>) -> Self {
        Self { kept: kept.into(), ..Self::default() }
    }

    /// Holds back what popups and the badge show until what the person took away is gone for good.
    pub(crate) fn start_revocation(&mut self) {
        self.revocation = Revocation::Made;
    }

    pub(crate) fn is_revoking(&self) -> bool {
        self.revocation != Revocation::Shown
    }

    /// Moves a revocation on, and tells whether none is left.
    pub(crate) fn drain_revocation(&mut self, store: &Store) -> bool {
        if self.revocation == Revocation::Made {
            self.revocation = Revocation::Draining(store.last_job());
        }
        if !matches!(self.revocation, Revocation::Draining(last) if store.is_writing_up_to(last)) {
            self.revocation = Revocation::Shown;
        }
        !self.is_revoking()
    }

    /// A revocation now has to wait for the session's copy of the memory instead.
    pub(crate) fn memory_refused(&mut self, now: Time) {
        self.retry_at = Some(now + RETRY_DELAY);
        if self.is_revoking() {
            self.start_revocation();
        }
    }

    pub(crate) fn retry_at(&self) -> Option<Time> {
        self.retry_at
    }

    pub(crate) fn retry_if_due(&mut self, now: Time) {
        if self.retry_at.take_if(|due| *due <= now).is_some() {
            self.kept.remove(&Slot::Memory);
        }
    }

    pub(crate) fn keep(
        &mut self,
        slot: Slot,
        json: String,
        store: &mut Store,
        outbox: &mut Outbox,
    ) {
        if self.kept.get(&slot) != Some(&json) {
            self.kept.insert(slot, json.clone());
            store.keep(slot, json, outbox);
        }
    }

    pub(crate) fn keep_watch(&mut self, watching: bool, outbox: &mut Outbox) {
        if self.watching.replace(watching) != Some(watching) {
            outbox.push(Effect::KeepWatch(watching));
        }
    }

    pub(crate) fn show_badge(&mut self, badge: Badge, outbox: &mut Outbox) {
        if self.badge.replace(badge) != Some(badge) {
            outbox.push(Effect::Badge(badge));
        }
    }
}
