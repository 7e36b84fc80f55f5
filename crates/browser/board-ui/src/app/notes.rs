//! The notes of the whole site, which are in several projects.

use inkgate_session::Session;

use super::{Answer, App};

impl App {
    /// Looks at the site's notes and their mail. Reading the mail is tracked.
    pub(crate) fn read_notes<T>(&self, look: impl FnOnce(&Session) -> T) -> Option<T> {
        self.mail.track();
        Some(look(&*self.shared.session.try_borrow().ok()?))
    }

    /// Reads the boards of the other pages at `origin`, as far as they have changed.
    pub(crate) async fn read_other_pages(&self, origin: &str) {
        let failure = self.try_reading_other_pages(origin).await.err();
        self.shared.scope.run_in(|| self.unread_page.set(failure));
        self.pump();
    }

    /// What to tell a person who takes all the notes, if some page's could not be read.
    pub(crate) fn missing_notes(&self) -> Option<String> {
        self.unread_page.get_clone_untracked()
    }

    async fn try_reading_other_pages(&self, origin: &str) -> Answer<()> {
        let session = &self.shared.session;
        let projects = (self.projects().await)
            .map_err(|why| format!("Any notes on other pages are left out: {why}."))?;
        let projects = session.borrow_mut().pages_to_read(origin, projects);
        let mut outcome = Ok(());
        for project in projects {
            let read = self.stored_journal(project.id.clone()).await.and_then(|journal| {
                session
                    .borrow_mut()
                    .read_other_page(&project, &journal)
                    .map_err(|it| it.to_string())
            });
            let words = |why| format!("Any notes on “{}” are left out: {why}.", project.name);
            outcome = outcome.and(read.map_err(words));
        }
        outcome
    }
}
