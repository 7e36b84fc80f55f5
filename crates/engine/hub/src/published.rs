//! What the browser was last told, so that it hears only of changes.

use std::collections::BTreeMap;

use crate::outbox::Outbox;
use crate::store::Store;
use crate::{Badge, Effect, JobId, Slot};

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
    pub(crate) fn press_stop(&mut self) {
        self.stop = Stop::Pressed;
    }

    pub(crate) fn is_stopping(&self) -> bool {
        self.stop != Stop::Shown
    }

    pub(crate) fn stop_has_drained(&mut self, store: &Store) -> bool {
        if self.stop == Stop::Pressed {
            self.stop = Stop::Draining(store.last_job());
        }
        if !matches!(self.stop, Stop::Draining(last) if store.is_writing_up_to(last)) {
            self.stop = Stop::Shown;
        }
        self.stop == Stop::Shown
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
