//! Starting the store's jobs for boards, and carrying on from their results.

use inkgate_protocol::board::Storage;
use inkgate_store::{Job, JobResult};

use super::Boards;
use crate::JobId;
use crate::store::Purpose;

impl Boards<'_> {
    pub(crate) fn start_job(&mut self, job: Job, purpose: Purpose) -> JobId {
        self.start_job_in(Storage::Stored, job, purpose)
    }

    pub(super) fn start_job_in(&mut self, storage: Storage, job: Job, purpose: Purpose) -> JobId {
        self.store.start(storage, job, purpose, self.outbox)
    }

    pub(crate) fn job_done(&mut self, id: JobId, result: Result<JobResult, String>) {
        let purpose = self.store.finish(id);
        let switches =
            matches!(purpose, Some(Purpose::Find(..) | Purpose::Load { .. } | Purpose::Delete(..)));
        if switches {
            self.outbox.reconcile_now();
        }
        match purpose {
            Some(Purpose::Find(tab, address)) => self.found(tab, id, address, result),
            Some(Purpose::Load { tab, is_copy }) => self.journal_read(tab, id, is_copy, result),
            Some(Purpose::Save(save)) => self.saved(*save, result),
            Some(Purpose::UpdateViews(project)) => self.update_views(&project, &result),
            Some(Purpose::Answer(asker, body)) => self.answer_board(asker, body, result),
            Some(Purpose::Rename(asker, project)) => {
                self.update_views(&project, &result);
                self.answer_board(asker, String::new(), result);
            }
            Some(Purpose::Delete(asker, project)) => self.deleted(asker, &project, result),
            Some(Purpose::RecentProjects(client)) => {
                if let Ok(JobResult::Projects(projects)) = result {
                    self.requests.offer(&client, projects);
                    self.outbox.reconcile_now();
                }
            }
            Some(Purpose::Copies) => {
                self.copier.job_done(id, result, self.tabs.own_origin(), self.outbox);
            }
            Some(Purpose::Upkeep | Purpose::Keep(_)) | None => {}
        }
    }
}
