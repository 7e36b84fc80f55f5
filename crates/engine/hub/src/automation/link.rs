//! Keeping a script in each page that a grant may read or a form has parts of, and in no other.

use inkgate_access::TabId;
use inkgate_protocol::automation::ToAutomation;
use inkgate_protocol::fence::PageAccess;

use super::FenceState;
use crate::{Effect, Hub, PortId};

/// A tab's link to the script in its top document.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum ScriptLink {
    #[default]
    Absent,
    Injected,
    Connected(PortId),
}

impl ScriptLink {
    pub(crate) fn port(self) -> Option<PortId> {
        match self {
            Self::Connected(port) => Some(port),
            Self::Absent | Self::Injected => None,
        }
    }

    /// An injection can fail, or meet a document that is leaving. Tells whether one is needed.
    pub(crate) fn try_again(&mut self) -> bool {
        if *self == Self::Injected {
            *self = Self::Absent;
        }
        *self == Self::Absent
    }
}

impl Hub {
    pub(crate) fn script_connected(&mut self, id: TabId, port: PortId) {
        let tab = self.session.tabs.get_mut(id);
        let replaced = tab.map(|tab| {
            tab.fence = FenceState::default();
            std::mem::replace(&mut tab.script, ScriptLink::Connected(port))
        });
        if let Some(replaced) = replaced.and_then(ScriptLink::port) {
            self.refuse(replaced);
        }
    }

    pub(crate) fn script_closed(&mut self, id: TabId, port: PortId) {
        if let Some(tab) = self.session.tabs.get_mut(id).filter(|it| it.script.port() == Some(port))
        {
            // The script goes into the next document only once that is known to be this site's.
            (tab.script, tab.fence) = (ScriptLink::Injected, FenceState::default());
            self.outbox.push(Effect::DescribeTab(id));
        }
        self.gate().document_left(port);
    }

    pub(crate) fn inject_and_retire_scripts(&mut self) {
        let needs_script = |id: &TabId| self.grants().fences_in(*id).next().is_some();
        let wanted: Vec<_> = self.session.tabs.ids().filter(needs_script).collect();
        let mut unwanted = Vec::new();
        for (id, tab) in self.session.tabs.iter_mut() {
            let is_wanted = wanted.contains(id);
            match tab.script {
                ScriptLink::Absent if is_wanted && !tab.asleep => {
                    tab.script = ScriptLink::Injected;
                    self.outbox.push(Effect::InjectAutomation(*id));
                }
                link if !is_wanted => {
                    (tab.script, tab.fence) = (ScriptLink::Absent, FenceState::default());
                    unwanted.extend(link.port());
                }
                _ => {}
            }
        }
        for port in unwanted {
            let nothing = ToAutomation::Show(PageAccess::default());
            self.outbox.push(Effect::Automation(port, nothing.into()));
            self.refuse(port);
        }
    }
}
