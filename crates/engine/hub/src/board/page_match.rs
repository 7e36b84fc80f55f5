//! Asking a board whether an address with no project leads to a page that has one.
//!
//! Swagger UI writes `#/pets/addPet` as a row opens, and another app writes `#/users` for a new page.

use inkgate_access::{ProjectId, TabId};
use inkgate_protocol::board::{NearbyProject, PageMatch, ToBoard};
use inkgate_store::without_route;

use super::Boards;
use crate::Location;

/// The last such question, and the board's latest answer.
pub(crate) struct PageQuery {
    /// The tab's address when it was asked.
    address: String,
    nearby: Vec<NearbyProject>,
    answer: Option<PageMatch>,
    /// Whether the board has yet to be brought to the project that the answer leads to.
    pub(super) is_answer_new: bool,
}

/// The project of an address that has none bound to it.
pub(super) enum Unbound {
    /// The board has yet to answer.
    Pending,
    /// That of another address, or else one that was never saved.
    Project(Option<ProjectId>),
}

impl PageQuery {
    /// Whether the route of `address` has turned out to be only a part of the page.
    pub(crate) fn has_no_route(&self, address: &str) -> bool {
        self.address == address && self.answer.as_ref().is_some_and(|it| it.has_no_route)
    }
}

impl Boards<'_> {
    pub(super) fn project_of_unbound(
        &mut self,
        tab: TabId,
        address: &str,
        nearby: Vec<NearbyProject>,
    ) -> Unbound {
        let is_nearby = |project: &ProjectId| nearby.iter().any(|it| it.project == *project);
        let unsaved = self.tabs.unsaved_project_at(address).filter(|it| !is_nearby(it));
        if nearby.is_empty() && without_route(address) == address {
            return Unbound::Project(unsaved);
        }
        let (Some(here), Some(link)) = (self.written_address(tab), self.tabs.link_mut(tab)) else {
            return Unbound::Pending;
        };
        let asked = link.page_query.as_ref().filter(|it| it.address == here && it.nearby == nearby);
        if let Some(PageQuery { answer, .. }) = asked {
            return answer.as_ref().map_or(Unbound::Pending, |answer| {
                Unbound::Project(answer.project.clone().filter(is_nearby).or(unsaved))
            });
        }
        link.page_query = Some(PageQuery {
            address: here,
            nearby: nearby.clone(),
            answer: None,
            is_answer_new: false,
        });
        self.tell_board(tab, ToBoard::MatchPage { nearby }.into());
        Unbound::Pending
    }

    pub(super) fn page_matched(&mut self, tab: TabId, answer: PageMatch) {
        let here = self.written_address(tab);
        let query = self.tabs.link_mut(tab).and_then(|link| link.page_query.as_mut());
        let Some(query) = query else { return };
        query.answer = Some(answer);
        if Some(&query.address) == here.as_ref() {
            query.is_answer_new = true;
            self.show_address_project(tab);
        }
    }

    /// The tab's address, with its route whatever the board has answered.
    fn written_address(&self, tab: TabId) -> Option<String> {
        self.tabs.get(tab)?.location.as_ref().map(Location::address)
    }
}
