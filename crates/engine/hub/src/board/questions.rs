//! What the list of projects asks of the store.

use std::cmp::Reverse;

use inkgate_access::ProjectId;
use inkgate_protocol::board::{ProjectKind, Question, Storage, ToBoard};
use inkgate_protocol::{CallId, Frame, to_json};

use crate::link::Embedding;
use crate::store::Purpose;
use crate::{Effect, Hub, Job, JobResult, PortId, Save};

impl Hub {
    pub(super) fn ask_store(
        &mut self,
        embedding: Embedding,
        port: PortId,
        id: CallId,
        question: Question,
        lines: String,
    ) {
        let Some(tab) = embedding.tab() else { return };
        let mut body = String::new();
        let job = match question {
            Question::List => Job::List,
            Question::Read(project) => Job::Read(project),
            Question::Rename(project, name) => {
                // Each save carries the name, so a board that was not told would put the old one back.
                let holder = self.holder_of(&project).filter(|holder| *holder != tab);
                if let Some(port) = holder.and_then(|holder| self.board(holder)?.ready_port()) {
                    let renamed = ToBoard::Renamed { name: name.clone() };
                    self.effects.push(Effect::Board(port, renamed.into()));
                }
                Job::Rename(project, name)
            }
            Question::Add { name, address } => {
                let project = ProjectId(self.random_id());
                body = project.0.to_string();
                if self.usual_storage(tab) == Storage::Private {
                    if let Some(link) = self.link_mut(tab) {
                        link.unstored = Some((project, name, lines));
                    }
                    return self.answer_board(port, id, body, Ok(JobResult::Nothing));
                }
                let (sequence, replace, at) = (1, true, self.now);
                Job::Save(Save { project, sequence, replace, lines, name, address, at })
            }
            Question::Delete(_) if embedding != Embedding::OwnTab(tab) => {
                let reason = "Projects can be deleted only from a board in a tab of its own.";
                return self.answer_board(port, id, body, Err(reason.to_owned()));
            }
            Question::Delete(project) => {
                if let Some(holder) = self.holder_of(&project) {
                    self.new_project(holder, ProjectKind::default());
                }
                self.dismiss_writer(&project);
                Job::Delete(project)
            }
        };
        self.start_job(job, Purpose::Answer { port, id, body });
    }

    pub(crate) fn answer_board(
        &mut self,
        port: PortId,
        id: CallId,
        body: String,
        result: Result<JobResult, String>,
    ) {
        let (body, error) = match result {
            Ok(JobResult::Journal { lines, .. }) => (lines, None),
            Ok(JobResult::Projects(mut projects)) => {
                projects.sort_by_key(|project| Reverse(project.changed_at));
                let own = self.browser.own_origin.0.as_str();
                for project in &mut projects {
                    project.address.take_if(|address| address.starts_with(own));
                }
                (to_json(&projects), None)
            }
            Ok(_) => (body, None),
            Err(reason) => (String::new(), Some(reason)),
        };
        let message = ToBoard::Answer { id, error };
        self.effects.push(Effect::Board(port, Frame { message, body }));
    }
}
