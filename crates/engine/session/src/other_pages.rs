//! The notes on the site's other pages, which are sent, exported and listed with this board's.
//!
//! Each is read from a copy of its stored project, which is never saved.

use std::collections::BTreeMap;

use inkgate_access::{ProjectId, Time};
use inkgate_board::{Board, Identity, JournalError, replay};
use inkgate_protocol::board::{ProjectSummary, Storage};
use inkgate_protocol::notes::SiteMail;

use crate::Session;
use crate::mail::Correspondence;

/// The board of another page of the site.
pub struct OtherPage {
    /// The page's address.
    pub address: String,
    /// Its marks, with the replies that it has yet to store.
    pub board: Board,
    pub(crate) correspondence: Correspondence,
}

#[derive(Default)]
pub(crate) struct OtherPages {
    pub(crate) origin: String,
    /// Each project that was read, with when it had last changed. Only one with notes is kept.
    read: BTreeMap<ProjectId, (Time, Option<OtherPage>)>,
}

impl OtherPages {
    pub(crate) fn receive(&mut self, mail: &SiteMail) {
        for page in self.read.values_mut().filter_map(|(_, page)| page.as_mut()) {
            page.correspondence.receive(mail, &mut page.board);
        }
    }

    pub(crate) fn forget(&mut self, project: &ProjectId) {
        self.read.remove(project);
    }

    fn address_of<'a>(&self, project: &'a ProjectSummary) -> Option<&'a String> {
        let is_here =
            |it: &str| it.strip_prefix(&self.origin).is_some_and(|it| it.starts_with('/'));
        // Files share no site.
        project.pages.iter().find(|page| page.starts_with("http") && is_here(page))
    }
}

impl Session {
    /// The site's other pages that have notes, by their addresses.
    pub fn other_pages(&self) -> Vec<&OtherPage> {
        let mut pages: Vec<_> = self.others.read.values().flat_map(|(_, page)| page).collect();
        pages.sort_by_key(|page| &page.address);
        pages
    }

    /// Takes in the list of stored projects. Returns those at `origin` that are new or have changed,
    /// for [`Session::read_other_page`]. A private window has no part in them.
    pub fn pages_to_read(
        &mut self,
        origin: &str,
        mut projects: Vec<ProjectSummary>,
    ) -> Vec<ProjectSummary> {
        origin.clone_into(&mut self.others.origin);
        projects.retain(|it| self.is_other(&it.id) && self.others.address_of(it).is_some());
        let read = &mut self.others.read;
        let gone = read.extract_if(.., |id, _| projects.iter().all(|it| it.id != *id)).count();
        self.mail_revision += gone as u64;
        projects.retain(|it| read.get(&it.id).is_none_or(|(then, _)| *then != it.changed_at));
        projects
    }

    /// Takes in the stored journal of one of those.
    pub fn read_other_page(
        &mut self,
        project: &ProjectSummary,
        journal: &str,
    ) -> Result<(), JournalError> {
        let address = self.others.address_of(project).filter(|_| self.is_other(&project.id));
        let Some(address) = address.cloned() else { return Ok(()) };
        let identity = Identity { project: project.id.clone(), session: (self.random_id)() };
        let board =
            Board::from_replay(identity, replay(journal, &project.name)?, self.fonts.clone());
        let has_notes = board.page().markers().next().is_some() || !board.notes().is_empty();
        let page = (has_notes && !board.project().is_slides()).then(|| {
            let (mut board, mut correspondence) =
                (board.into_elsewhere(), Correspondence::default());
            correspondence.receive(&self.mail, &mut board);
            OtherPage { address, board, correspondence }
        });
        self.others.read.insert(project.id.clone(), (project.changed_at, page));
        self.mail_revision += 1;
        Ok(())
    }

    fn is_other(&self, project: &ProjectId) -> bool {
        self.open.as_ref().is_some_and(|open| {
            matches!(open.storage, Storage::Stored | Storage::OtherTab)
                && open.board.identity().project != *project
        })
    }
}
