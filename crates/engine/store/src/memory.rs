//! A database that never reaches a disk.

use std::collections::BTreeMap;
use std::ops::Range;

use futures::FutureExt;
use inkgate_access::ProjectId;

use crate::{Job, JobResult, Record, SaveKey, Transaction, Write};

/// Projects in memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryDatabase {
    /// Each project's row.
    pub records: BTreeMap<ProjectId, Record>,
    /// Each project's journal.
    pub saves: BTreeMap<ProjectId, BTreeMap<SaveKey, String>>,
    /// Each project's picture.
    pub thumbnails: BTreeMap<ProjectId, String>,
    /// The project of each address.
    pub addresses: BTreeMap<String, ProjectId>,
}

impl MemoryDatabase {
    /// Does a job, at once.
    pub fn run(&mut self, job: Job) -> Result<JobResult, String> {
        #[expect(clippy::expect_used, reason = "nothing in its transaction waits")]
        job.run(self).now_or_never().expect("a job in memory ends at once")
    }
}

impl Transaction for &mut MemoryDatabase {
    async fn record(&self, project: &ProjectId) -> Result<Option<Record>, String> {
        Ok(self.records.get(project).cloned())
    }

    async fn records(&self) -> Result<Vec<Record>, String> {
        Ok(self.records.values().cloned().collect())
    }

    async fn saves(
        &self,
        project: &ProjectId,
        keys: Range<SaveKey>,
    ) -> Result<Vec<(SaveKey, String)>, String> {
        let saves = self.saves.get(project).map(|saves| saves.range(keys)).unwrap_or_default();
        Ok(saves.map(|(key, text)| (*key, text.clone())).collect())
    }

    async fn save_keys(
        &self,
        project: &ProjectId,
        from: SaveKey,
        count: u32,
    ) -> Result<Vec<SaveKey>, String> {
        let saves = self.saves.get(project).map(|saves| saves.range(from..)).unwrap_or_default();
        Ok(saves.map(|(key, _)| *key).take(count as usize).collect())
    }

    async fn has_save(&self, project: &ProjectId, key: SaveKey) -> Result<bool, String> {
        Ok(self.saves.get(project).is_some_and(|saves| saves.contains_key(&key)))
    }

    async fn thumbnail(&self, project: &ProjectId) -> Result<Option<String>, String> {
        Ok(self.thumbnails.get(project).cloned())
    }

    async fn project_at(&self, address: &str) -> Result<Option<ProjectId>, String> {
        Ok(self.addresses.get(address).cloned())
    }

    async fn addresses(&self, project: &ProjectId) -> Result<Vec<String>, String> {
        let bound = self.addresses.iter().filter(|(_, bound)| *bound == project);
        Ok(bound.map(|(address, _)| address.clone()).collect())
    }

    async fn commit(self, writes: Vec<Write>) -> Result<(), String> {
        for write in writes {
            match write {
                Write::Record(record) => drop(self.records.insert(record.id.clone(), record)),
                Write::Save(project, key, text) => {
                    self.saves.entry(project).or_default().insert(key, text);
                }
                Write::DeleteSaves(project, keys) => {
                    if let Some(saves) = self.saves.get_mut(&project) {
                        saves.retain(|key, _| !keys.contains(key));
                    }
                }
                Write::Thumbnail(project, picture) => {
                    self.thumbnails.insert(project, picture);
                }
                Write::Bind(address, project) => drop(self.addresses.insert(address, project)),
                Write::Unbind(address) => drop(self.addresses.remove(&address)),
                Write::DeleteRecord(project) => {
                    self.records.remove(&project);
                    self.saves.remove(&project);
                    self.thumbnails.remove(&project);
                }
            }
        }
        Ok(())
    }
}
