//! "Share this site's tools". A site is shared while the person wants it and the browser's host
//! permission for it is held.

use std::time::Duration;

use inkgate_access::{Ending, Origin, TabId, Time};
use inkgate_protocol::page::ToPage;
use serde::{Deserialize, Serialize};

use crate::grants::Grants;
use crate::{Effect, FrameId, Hub};

/// How long the browser's own prompt for a host permission may stay up.
const PROMPT_PATIENCE: Duration = Duration::from_mins(2);

/// A site that the person turned on, whose host permission is not yet known to be held.
#[derive(Serialize, Deserialize)]
pub(crate) struct WantedSite {
    origin: Origin,
    until: Time,
}

impl Grants<'_> {
    pub(crate) fn is_shared(self, tab: TabId) -> bool {
        self.tabs.site(tab).is_some_and(|site| self.memory.shared.contains(site))
    }

    /// A frame's tools count only if both its own site and the tab's are shared.
    pub(super) fn shares(self, tab: TabId, frame_origin: &Origin) -> bool {
        self.is_shared(tab) && self.memory.shared.contains(frame_origin)
    }
}

impl Hub {
    pub(crate) fn share(&mut self, tab: TabId, on: bool) {
        let Some(origin) = self.session.tabs.site(tab).cloned() else { return };
        let until = self.now + PROMPT_PATIENCE;
        self.session.wanted_site = on.then(|| WantedSite { origin: origin.clone(), until });
        if on {
            return self.outbox.push(Effect::CheckSite(origin));
        }
        self.unshare(&origin);
        // A board on the site needs the same permission to come back after a reload.
        let boards = self.session.tabs.values().filter(|tab| tab.board.is_some());
        let mut in_use = self.memory.shared.iter().chain(boards.filter_map(|tab| tab.origin()));
        if !in_use.any(|site| site.match_pattern() == origin.match_pattern()) {
            self.outbox.push(Effect::ReleaseSite(origin));
        }
    }

    /// Browsers drop registered scripts when the extension updates.
    pub(crate) fn restore_sites(&mut self) {
        if !self.memory.shared.is_empty() {
            self.outbox.push(Effect::RegisterSites(self.memory.shared.clone()));
            self.outbox.extend(self.memory.shared.iter().cloned().map(Effect::InjectSite));
            self.check_sites();
        }
    }

    pub(crate) fn check_sites(&mut self) {
        let wanted = self.session.wanted_site.iter().map(|wanted| &wanted.origin);
        self.outbox.extend(self.memory.shared.iter().chain(wanted).cloned().map(Effect::CheckSite));
    }

    pub(crate) fn site_checked(&mut self, origin: Origin, held: bool) {
        if !held {
            return self.unshare(&origin);
        }
        let wanted = self.session.wanted_site.take_if(|wanted| wanted.origin == origin);
        if wanted.is_some_and(|wanted| self.now < wanted.until) {
            self.memory.shared.insert(origin.clone());
            self.sharing_changed();
            self.outbox.push(Effect::InjectSite(origin));
        }
    }

    fn unshare(&mut self, origin: &Origin) {
        if self.memory.shared.remove(origin) {
            self.session.access.end(Ending::Unshared(origin));
            self.published.start_revocation();
            self.sharing_changed();
        }
    }

    fn sharing_changed(&mut self) {
        self.outbox.push(Effect::RegisterSites(self.memory.shared.clone()));
        let tabs = self.session.tabs.iter();
        let frames = tabs.flat_map(|(id, tab)| tab.frames.keys().map(|frame| (*id, *frame)));
        for (tab, frame) in frames.collect::<Vec<_>>() {
            self.announce_sharing(tab, frame);
        }
    }

    pub(super) fn announce_sharing(&mut self, tab: TabId, id: FrameId) {
        let Some(frame) = self.session.tabs.get(tab).and_then(|tab| tab.frames.get(&id)) else {
            return;
        };
        let on = self.grants().shares(tab, &frame.origin);
        self.outbox.push(Effect::Page(frame.port, ToPage::Share { on }.into()));
    }
}
