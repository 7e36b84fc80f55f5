//! The stored projects, which the background keeps.

use inkgate_access::{ProjectId, Time};
use inkgate_board::{pages_in_journal, rename_line};
use inkgate_interchange::thumbnail;
use inkgate_protocol::board::{FromBoard, ProjectKind, ProjectSummary, Question, Storage};
use inkgate_protocol::copies::{Copies, CopiesQuestion};
use inkgate_protocol::{CallId, Frame};
use inkgate_session::Session;

use super::{Answer, App};

impl App {
    /// Replaces the project with a new one. This ends the board permissions of its grants.
    pub(crate) fn new_project(&self, kind: ProjectKind) {
        self.send_thumbnail();
        self.with_session(|session| session.new_project(kind));
    }

    /// Replaces the project with a new one that holds `journal`. Resolves once that shows, or the
    /// person has chosen to stay.
    pub(crate) async fn open_journal(&self, journal: String) {
        self.send_thumbnail();
        self.with_session(|session| session.import(journal));
        self.until(|session| !session.is_importing()).await;
    }

    /// Replaces the project with a stored one.
    pub(crate) fn open_project(&self, project: ProjectId, take_over: bool) {
        self.send_thumbnail();
        self.with_session(|session| session.open_stored(project, take_over));
    }

    /// Makes the board's file again, after it has gone.
    pub(crate) fn recreate_file(&self) {
        self.with_session(Session::recreate_file);
    }

    /// Saves the board to a new `.inkgate` file beside its file, from now on.
    pub(crate) fn move_to_project_file(&self) {
        self.with_session(Session::move_to_project_file);
    }

    /// Opens the list of projects in a tab of its own.
    pub(crate) fn open_projects_tab(&self) {
        self.shared.link.send(FromBoard::ShowProjects);
    }

    /// Stores a journal as a new project, and as the board of the page at `address`, if one is
    /// given. It replaces nothing.
    pub(crate) async fn add_project(
        &self,
        name: String,
        journal: String,
        address: Option<String>,
        changed_at: Option<Time>,
    ) -> Answer<ProjectId> {
        let pages = if address.is_some() { pages_in_journal(&journal) } else { Vec::new() };
        self.ask(Question::Add { name, address, changed_at, pages }, journal)
            .await
            .map(|id| ProjectId(id.into()))
    }

    /// Every stored project, last changed first.
    pub(crate) async fn projects(&self) -> Answer<Vec<ProjectSummary>> {
        let list = self.ask(Question::List, String::new()).await?;
        serde_json::from_str(&list).map_err(|error| error.to_string())
    }

    /// A stored project's journal as it is now. It is empty if the project is gone.
    pub(crate) async fn stored_journal(&self, project: ProjectId) -> Answer {
        self.ask(Question::Read(project), String::new()).await
    }

    /// Renames a stored project, whether a board has it open or not.
    pub(crate) async fn rename_project(&self, project: ProjectId, name: String) -> Answer<()> {
        let line = rename_line(&name);
        self.ask(Question::Rename(project, name), line).await.map(drop)
    }

    /// What the host's copies hold for this browser. `question` is one that is answered so.
    pub(crate) async fn copies(&self, question: CopiesQuestion) -> Answer<Copies> {
        serde_json::from_str(&self.ask_host(question).await?).map_err(|error| error.to_string())
    }

    /// Asks the host about its copies.
    pub(crate) async fn ask_host(&self, question: CopiesQuestion) -> Answer {
        self.ask(Question::Copies(question), String::new()).await
    }

    /// Asks the store.
    pub(crate) async fn ask(&self, question: Question, body: String) -> Answer {
        self.request(|id| Frame { message: FromBoard::Ask { id, question }, body }).await
    }

    /// Sends the background a frame that it answers.
    pub(super) async fn request(&self, frame: impl FnOnce(CallId) -> Frame<FromBoard>) -> Answer {
        let (id, answer) = self.shared.requests.add();
        self.shared.link.send(frame(CallId(id.into())));
        answer.await.unwrap_or_else(|_| Err("the extension restarted; try again".to_owned()))
    }

    /// Renews the open project's picture in the list, if anything was stored since the last one.
    pub(crate) fn send_thumbnail(&self) {
        let is_stored = self.status.with_untracked(|it| it.storage == Some(Storage::Stored));
        if !(self.shared.saved.take() && is_stored) {
            return;
        }
        let picture = self.read(|board| {
            let picture = thumbnail(board.project(), self.fonts())?;
            Some((Question::Thumbnail(board.identity().project.clone()), picture))
        });
        if let Some((question, body)) = picture.flatten() {
            // Nothing waits for the answer.
            let (id, _) = self.shared.requests.add();
            let message = FromBoard::Ask { id: CallId(id.into()), question };
            self.shared.link.send(Frame { message, body });
        }
    }
}
