//! What the list of projects asks of the store.

use std::cmp::Reverse;

use inkgate_access::{Origin, ProjectId, TabId};
use inkgate_protocol::board::{
    IfUnsaved, NewProject, ProjectKind, ProjectSummary, Question, SaveHeader, SaveMode, Storage,
    ToBoard,
};
use inkgate_protocol::{CallId, Frame, to_json};
use inkgate_store::{Job, JobResult, Save};

use super::Boards;
use super::switching::Next;
use crate::link::Embedding;
use crate::outbox::Outbox;
use crate::store::Purpose;
use crate::{Effect, PortId};

/// A board that waits for an answer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Asker {
    pub(super) tab: TabId,
    pub(super) port: PortId,
    pub(super) id: CallId,
}

impl Asker {
    pub(crate) fn answer(self, answer: Result<String, String>, outbox: &mut Outbox) {
        let message = ToBoard::Answer { id: self.id, error: answer.as_ref().err().cloned() };
        outbox.push(Effect::Board(self.port, Frame { message, body: answer.unwrap_or_default() }));
    }
}

/// The address of a board's own tab means nothing to the person, or to another install.
pub(crate) fn hide_own_addresses(project: &mut ProjectSummary, own: &Origin) {
    project.address.take_if(|address| address.starts_with(own.0.as_str()));
    project.pages.retain(|address| !address.starts_with(own.0.as_str()));
}

impl Boards<'_> {
    pub(super) fn ask_store(
        &mut self,
        asker: Asker,
        embedding: Embedding,
        question: Question,
        body: String,
    ) {
        let mut answer = String::new();
        let job = match question {
            Question::List => Job::List,
            Question::Read(project) if let Some(held) = self.writers.unstored.get(&project) => {
                return self.answer_board(asker, held.clone(), Ok(JobResult::Nothing));
            }
            Question::Read(project) => Job::Read(project),
            Question::Thumbnail(project) => Job::Thumbnail(project, body),
            Question::Add { .. } | Question::Copies(_)
                if self.tabs.usual_storage(asker.tab) == Storage::Private =>
            {
                let reason = "a private window stores no projects; use an ordinary window";
                return self.refuse_question(asker, reason);
            }
            Question::Add { name, address, changed_at, pages } => {
                let project = ProjectId(self.ids.random_id());
                answer = project.0.to_string();
                let (sequence, call, mode, is_edit) = (1, None, SaveMode::Replace, true);
                let header = SaveHeader {
                    project,
                    sequence,
                    call,
                    mode,
                    is_edit,
                    is_parting: false,
                    name,
                    drawn_on: None,
                    pages,
                };
                let at = changed_at.unwrap_or(self.now);
                Job::Save(Box::new(Save { header, text: body, address, claims_address: false, at }))
            }
            Question::Rename(project, name) => return self.rename(asker, project, name, body),
            Question::Delete(_) if embedding != Embedding::OwnTab(asker.tab) => {
                let reason = "projects can be deleted only from a board in a tab of its own";
                return self.refuse_question(asker, reason);
            }
            Question::Delete(project) => {
                // A save that came after the deletion would bring the project back.
                self.dismiss_writer(&project);
                self.copier.deleting(&project, self.store, self.outbox);
                self.start_job(Job::Delete(project.clone()), Purpose::Delete(asker, project));
                return;
            }
            Question::Copies(question)
                if question.needs_own_tab() && embedding != Embedding::OwnTab(asker.tab) =>
            {
                let reason = "the copies can be used only from a board in a tab of its own";
                return self.refuse_question(asker, reason);
            }
            Question::Copies(question) => {
                return self.copier.ask(asker, question, self.store, self.outbox);
            }
        };
        self.start_job(job, Purpose::Answer(asker, answer));
    }

    fn rename(&mut self, asker: Asker, project: ProjectId, name: String, line: String) {
        let holder =
            self.tabs.holder_of(&project).and_then(|tab| Some((tab, self.tabs.board(tab)?)));
        let Some((tab, board)) = holder.filter(|(_, board)| board.link.is_some()) else {
            self.dismiss_writer(&project);
            // A board that is only disconnected must not go on from the journal as it was.
            if let Some(board) =
                self.tabs.holder_of(&project).and_then(|tab| self.tabs.board_mut(tab))
            {
                board.load = None;
            }
            if let Some(held) = self.writers.unstored.get_mut(&project) {
                *held += &line;
            }
            self.memory.rename_project(&project, &name);
            let job = Job::Rename { project: project.clone(), name, line };
            self.start_job(job, Purpose::Rename(asker, project));
            return;
        };
        if board.name() == Some(&name) {
            return self.answer_board(asker, String::new(), Ok(JobResult::Nothing));
        }
        let is_awake = board.ready_port().and(board.name()).is_some()
            && self.tabs.get(tab).is_some_and(|it| !it.asleep);
        match self
            .writers
            .by_project
            .get_mut(&project)
            .filter(|it| is_awake && it.renamed.is_none())
        {
            Some(writer) => {
                writer.renamed = Some((asker, name.clone()));
                self.tell_board(tab, ToBoard::Rename { name }.into());
            }
            None => self.refuse_question(asker, "the tab that has it open cannot rename it now"),
        }
    }

    /// Boards leave a project only once it is gone. If it stays, so does their unsaved work.
    pub(crate) fn deleted(
        &mut self,
        asker: Asker,
        project: &ProjectId,
        result: Result<JobResult, String>,
    ) {
        let holder = self.tabs.holder_of(project);
        if result.is_ok() {
            self.writers.unstored.remove(project);
            self.memory.forget_project(project);
            self.mailbox.forget_project(project);
            self.copier.deleted(project);
            for tab in holder.into_iter().chain(self.tabs.viewers_of(project)) {
                let blank = NewProject::Blank(ProjectKind::default());
                let start = if tab == asker.tab { blank } else { NewProject::AfterDeletion };
                self.switch(tab, Next::New(start), IfUnsaved::Discard);
            }
        } else if let Some(tab) = holder.filter(|tab| self.tabs.ready_port(*tab).is_some()) {
            self.appoint_writer(tab, project.clone());
        }
        self.answer_board(asker, String::new(), result);
    }

    fn refuse_question(&mut self, asker: Asker, reason: &str) {
        self.answer_board(asker, String::new(), Err(reason.to_owned()));
    }

    pub(crate) fn answer_board(
        &mut self,
        asker: Asker,
        body: String,
        result: Result<JobResult, String>,
    ) {
        let answer = result.map(|result| match result {
            JobResult::Journal { lines, .. } => lines,
            JobResult::Projects(mut projects) => {
                projects.sort_by_key(|project| Reverse(project.changed_at));
                for project in &mut projects {
                    hide_own_addresses(project, self.tabs.own_origin());
                    let holder = self.tabs.holder_of(&project.id);
                    project.is_open_elsewhere = holder.is_some_and(|holder| holder != asker.tab);
                }
                to_json(&projects)
            }
            _ => body,
        });
        asker.answer(answer, self.outbox);
    }
}
