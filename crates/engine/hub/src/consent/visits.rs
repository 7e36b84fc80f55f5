//! A request with a `url`. The form is about a tab that does not exist yet, and Allow opens it.

use std::time::Duration;

use inkgate_access::{ClientId, Ending, NewSelection, TabId};

use super::requests::Stage;
use crate::{Effect, Hub, Location, TabInfo, TabStatus};

/// After this the page is taken to have gone where Inkgate may not look.
const LOAD_PATIENCE: Duration = Duration::from_secs(15);

impl Hub {
    /// Follows a page as if a tab showed it, so that the form and the memory are those of its site.
    pub(super) fn plan_visit(&mut self, location: Location) -> TabId {
        // Never an earlier one's id, whose window may still be closing.
        let id = TabId(-2 - i32::try_from(self.ids.next_number() % (1 << 30)).unwrap_or_default());
        let (title, location) = (Some(location.url()), Some(location));
        let info = TabInfo { id, location, title, private: false, status: TabStatus::Asleep };
        self.session.tabs.track(&info, &mut self.ids);
        id
    }

    /// Opens the page that the person has allowed. The grant waits until the browser says where it is.
    pub(super) fn begin_visit(&mut self, client: &ClientId, unopened: TabId) {
        let choice = self.session.access.grant(client, unopened).map(|grant| grant.choice.clone());
        self.session.access.end(Ending::Left(unopened));
        let request = self.session.requests.of(client).filter(|it| it.tab() == Some(unopened));
        let Some((url, choice)) = request.and_then(|it| it.asked.url.as_ref()).zip(choice) else {
            return;
        };
        self.outbox.push(Effect::OpenPage(client.clone(), url.url()));
        let stage = Stage::Loading { tab: None, choice, until: self.now + LOAD_PATIENCE };
        self.session.requests.advance(client, stage);
    }

    pub(crate) fn page_opened(&mut self, client: &ClientId, info: TabInfo) {
        let stage = self.session.requests.of(client).map(|request| request.stage().clone());
        if let Some(Stage::Loading { tab: None, choice, until }) = stage {
            let tab = Some(info.id);
            self.session.requests.advance(client, Stage::Loading { tab, choice, until });
            // It may have loaded before the hub knew of it.
            self.outbox.push(Effect::DescribeTab(info.id));
            self.tab_described(info);
        }
    }

    /// Gives each page that has come its grant. One that led to another site is asked about anew.
    pub(crate) fn finish_visits(&mut self) {
        for request in self.session.requests.iter().cloned().collect::<Vec<_>>() {
            let (client, Stage::Loading { tab, choice, until }) =
                (&request.client, request.stage())
            else {
                continue;
            };
            let site = tab.and_then(|tab| self.session.tabs.site(tab));
            let is_there =
                site.is_some() && site == request.asked.url.as_ref().map(|it| &it.origin);
            match *tab {
                Some(tab) if is_there => {
                    self.grant(tab, client, choice.clone(), NewSelection::default());
                    self.answer_granted(client, tab);
                }
                _ if site.is_none() && self.now < *until => {}
                Some(tab) => self.session.requests.advance(client, Stage::Placed(tab)),
                None => self.decline_where(|other| other.client == *client),
            }
        }
    }
}
