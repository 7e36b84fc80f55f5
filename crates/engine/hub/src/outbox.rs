//! What comes of the event in hand.

use inkgate_protocol::Frame;
use inkgate_protocol::client::{LinkId, ToClient, ToHost};

use crate::Effect;

/// The effects so far, in their order, and whether the state has changed in a way that others
/// must be brought into line with.
#[derive(Default)]
pub(crate) struct Outbox {
    effects: Vec<Effect>,
    wants_reconciling: bool,
}

impl Outbox {
    pub(crate) fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(crate) fn extend(&mut self, effects: impl IntoIterator<Item = Effect>) {
        self.effects.extend(effects);
    }

    pub(crate) fn tell_local(&mut self, link: LinkId, message: ToClient, body: String) {
        self.push(Effect::Host(Frame { message: ToHost::Client(link, message), body }));
    }

    /// Asks for a reconciling once the event in hand is dealt with.
    pub(crate) fn reconcile_now(&mut self) {
        self.wants_reconciling = true;
    }

    /// Whether one was asked for since the last time.
    pub(crate) fn take_wish_to_reconcile(&mut self) -> bool {
        std::mem::take(&mut self.wants_reconciling)
    }

    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }
}
