//! The web pages that a project was drawn on, which must lead back to it.

use std::rc::Rc;

use inkgate_access::one_line;
use inkgate_anchor::WebPage;
use inkgate_document::{Anchor, Applied, Change, PageStamp, Placed, Project, limits};
use kurbo::Point;

use crate::{Board, replay};

/// What a board knows of them.
#[derive(Debug, Default)]
pub(crate) struct PagesDrawnOn {
    /// A [bare](PageStamp::bare) stamp of each.
    all: Vec<PageStamp>,
    last: Option<Rc<WebPage>>,
    /// Whether the page that is under the board now may have a project of its own.
    is_page_taken: bool,
    /// The name of a new project, until the person draws on it or names it.
    pub(crate) provisional_name: Option<String>,
}

impl PagesDrawnOn {
    /// Those that a project's marks name.
    pub(crate) fn of(project: &Project) -> Self {
        let mut pages = Self::default();
        for stamp in project.anchored().filter_map(stamp_of).filter(|it| !it.taken) {
            pages.add(stamp);
        }
        pages
    }

    fn add(&mut self, stamp: &PageStamp) {
        if !self.all.iter().any(|it| it.has_board_of(stamp)) {
            self.all.push(stamp.bare());
        }
    }
}

fn stamp_of(placed: &Placed) -> Option<&PageStamp> {
    placed.object.hold()?.page.as_deref()
}

/// The [`Board::pages_drawn_on`] of a project that is not open.
pub fn pages_in_journal(journal: &str) -> Vec<PageStamp> {
    replay(journal, "").map(|it| PagesDrawnOn::of(&it.project).all).unwrap_or_default()
}

impl Board {
    /// The web page that an object or cells were last put on, since the project was loaded.
    pub fn drawn_on(&self) -> Option<&WebPage> {
        self.drawn_on.last.as_deref()
    }

    /// The web pages that its marks were made on, apart from those of other projects.
    pub fn pages_drawn_on(&self) -> &[PageStamp] {
        &self.drawn_on.all
    }

    /// Says whether the web page may have a project of its own. What is drawn on such a page is
    /// hidden on no other.
    pub fn set_page_taken(&mut self, is_taken: bool) {
        self.drawn_on.is_page_taken = is_taken;
    }

    /// The same board, whose name gives way to its web page's title at the person's first edit. An
    /// app sets a route's title some time after the address has changed.
    #[must_use]
    pub fn with_provisional_name(mut self) -> Self {
        self.drawn_on.provisional_name = Some(self.project.name().to_owned());
        self
    }

    /// Replaces a provisional name, unless the project is also another page's.
    pub(crate) fn name_after_page(&mut self) {
        let name = self.drawn_on.provisional_name.take();
        let is_unnamed = name.is_some_and(|it| it == self.project.name());
        let page = self.web_page().filter(|page| {
            is_unnamed
                && !self.drawn_on.is_page_taken
                && self.drawn_on.all.iter().all(|it| page.has_address_of(it))
        });
        let title = page.map(|it| one_line(&it.title, limits::NAME_LENGTH));
        if let Some(title) = title.filter(|it| !it.is_empty() && it != self.project.name()) {
            // The earlier name will do.
            self.rename(&title).ok();
        }
    }

    pub(crate) fn note_web_page(&mut self, applied: &Applied) {
        let page = self.overlay.web_page().filter(|_| !self.drawn_on.is_page_taken);
        let Some(page) = page else { return };
        let is_drawing = applied.steps().any(|(before, after)| match (before.placed(), after) {
            (Some(was), Change::Put(now)) => {
                stamp_of(now).is_some_and(|stamp| stamp_of(was) != Some(stamp))
            }
            (_, change) => matches!(change, Change::Put(_) | Change::Cells(..)),
        });
        if is_drawing {
            self.drawn_on.add(&page.project_stamp());
            self.drawn_on.last = Some(page.clone());
        }
    }

    /// The anchor of a mark at `spot`, with the page that it is made on.
    pub(crate) fn stamped(&self, mut anchor: Anchor, spot: Point) -> Anchor {
        self.web_page().inspect(|page| page.stamp(&mut anchor, spot, self.drawn_on.is_page_taken));
        anchor
    }
}
