//! Remembered choices. One gives a client its page tools on the tab in front with no question,
//! when it asks for them or simply uses them.

use std::time::Duration;

use inkgate_access::{Choice, ClientId, TabId};

use crate::calls::{Admission, CallState};
use crate::{Effect, Hub};

/// The browser names the tab in front at once; this only bounds a lost answer.
const LOOKUP_PATIENCE: Duration = Duration::from_secs(10);

impl Hub {
    /// Grants what is remembered for a client and a tab's site, and tells whether there was any.
    pub(super) fn recall(&mut self, client: &ClientId, tab: TabId) -> bool {
        self.recalled(client, tab).and_then(|choice| self.grant(tab, client, choice)).is_some()
    }

    fn recalled(&self, client: &ClientId, tab: TabId) -> Option<Choice> {
        let identity = self.session.access.identity(client)?;
        let remembered = self.memory.recall(self.site(tab)?, &identity)?;
        let applies = !remembered.stopped
            && !self.tab(tab)?.private
            && self.session.access.grant(client, tab).is_none()
            && self.offered(tab).any(|offered| remembered.tools.contains_key(&offered.tool.key));
        applies.then(|| Choice {
            tools: remembered.tools.clone(),
            remember: true,
            ..Choice::default()
        })
    }

    /// Whether a client that holds no page tools might be owed some.
    pub(crate) fn may_recall(&self, client: &ClientId) -> bool {
        self.grants_of(client, None).all(|grant| grant.choice.tools.is_empty())
            && self.session.tabs.keys().any(|tab| self.recalled(client, *tab).is_some())
    }

    /// Holds a call until it is known which tab is in front.
    pub(crate) fn await_recall(&mut self, arguments: String) -> Admission {
        self.effects.push(Effect::FindFrontTab);
        Admission::Wait(CallState::Recalling { arguments }, LOOKUP_PATIENCE)
    }

    pub(super) fn recall_for_calls(&mut self, front: Option<TabId>) {
        for (id, call) in self.take_calls(|call| matches!(call.state, CallState::Recalling { .. }))
        {
            let (caller, CallState::Recalling { arguments }) = (call.caller, call.state) else {
                continue;
            };
            if let Some(tab) = front {
                self.recall(&caller.client, tab);
            }
            if self.may_recall(&caller.client) {
                let refusal = self.no_access(&caller.client, None, "page tools");
                self.answer(&caller, refusal.envelope());
            } else {
                self.route(id, caller, arguments);
            }
        }
    }
}
