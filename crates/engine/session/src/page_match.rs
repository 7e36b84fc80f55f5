//! Telling the background which page is under the board, where the address cannot.

use std::rc::Rc;

use inkgate_anchor::WebPage;
use inkgate_protocol::board::{FromBoard, NearbyProject, PageMatch};

/// Compares the web page with the projects that the background last asked about.
#[derive(Default)]
pub(crate) struct PageMatcher {
    page: Option<Rc<WebPage>>,
    nearby: Vec<NearbyProject>,
    /// `None` until the background has asked.
    told: Option<PageMatch>,
}

impl PageMatcher {
    pub(crate) fn answer(&mut self, nearby: Vec<NearbyProject>) -> FromBoard {
        self.nearby = nearby;
        FromBoard::PageMatch(self.told.insert(self.compare()).clone())
    }

    /// A new answer, if the last one is no longer right. An app shows a route some time after its
    /// address has changed.
    pub(crate) fn hear(&mut self, page: &Rc<WebPage>) -> Option<FromBoard> {
        if self.page.replace(page.clone()).is_some_and(|last| Rc::ptr_eq(&last, page)) {
            return None;
        }
        let now = self.compare();
        let told = self.told.as_mut().filter(|told| **told != now)?;
        told.clone_from(&now);
        Some(FromBoard::PageMatch(now))
    }

    fn compare(&self) -> PageMatch {
        let Some(page) = &self.page else { return PageMatch::default() };
        let found = [WebPage::has_address_of, WebPage::looks_like].into_iter().find_map(|is| {
            self.nearby.iter().find(|it| it.stamps.iter().any(|stamp| is(page, stamp)))
        });
        PageMatch { has_no_route: page.has_no_route(), project: found.map(|it| it.project.clone()) }
    }
}
