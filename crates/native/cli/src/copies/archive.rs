//! All profiles' copies together, and which of them are worth bringing in.
//!
//! A project that was brought in has a copy in two folders. One of them stands for both until
//! both have changed, so a third install gets the project once.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

use inkgate_access::ProjectId;
use inkgate_protocol::copies::Stamp;
use inkgate_protocol::file::is_file;

use super::profile::{CopyFile, Profile, Restored};

pub(super) struct Archive {
    profiles: Vec<Profile>,
    /// Last changed first.
    pub(super) copies: Vec<CopyFile>,
}

impl Archive {
    pub(super) fn read(root: &Path) -> Self {
        let profiles = Profile::all(root);
        let mut copies: Vec<_> = profiles.iter().flat_map(Profile::copies).collect();
        copies.sort_by_key(|copy| (Reverse(copy.summary.stamp.changed_at), copy.path.clone()));
        Self { profiles, copies }
    }

    /// A profile's bin, last deleted first.
    pub(super) fn bin(&self, profile: &str) -> Vec<&CopyFile> {
        let is_in_bin = |it: &&CopyFile| it.profile == profile && it.summary.deleted_at.is_some();
        let mut bin: Vec<_> = self.copies.iter().filter(is_in_bin).collect();
        bin.sort_by_key(|copy| Reverse(copy.summary.deleted_at));
        bin
    }

    /// One copy of each project that is in no bin.
    pub(super) fn current(&self) -> Vec<&CopyFile> {
        self.missing_from("", &BTreeMap::new())
    }

    /// Those of them to offer to a profile with these stored projects. A board that is saved to a
    /// file comes back by opening that, and its copy would be a second board that no file follows.
    pub(super) fn offered_to(
        &self,
        profile: &str,
        stored: &BTreeMap<ProjectId, Stamp>,
    ) -> Vec<&CopyFile> {
        let mut missing = self.missing_from(profile, stored);
        missing.retain(|copy| !is_file(&copy.project));
        missing
    }

    fn missing_from(&self, profile: &str, stored: &BTreeMap<ProjectId, Stamp>) -> Vec<&CopyFile> {
        let superseded = self.superseded(profile, stored);
        let binned = self.bin(profile).into_iter().map(|copy| &copy.project);
        let mut projects: BTreeSet<_> = stored.keys().chain(binned).collect();
        // Two profiles that restored one backup have the same projects under different ids.
        let key = |stamp: &Stamp| (stamp.changed_at, stamp.name.clone(), stamp.address.clone());
        let mut owners: BTreeMap<_, _> = stored.values().map(|it| (key(it), profile)).collect();
        let mut missing = Vec::new();
        for copy in self.copies.iter().filter(|copy| copy.summary.deleted_at.is_none()) {
            let stamp = &copy.summary.stamp;
            let is_doubled = |owner: &&str| *owner != copy.profile && stamp.changed_at.0 > 0;
            let has_stand_in =
                superseded.contains(&*copy.path) || owners.get(&key(stamp)).is_some_and(is_doubled);
            if (copy.profile == profile || !has_stand_in) && projects.insert(&copy.project) {
                owners.insert(key(stamp), &copy.profile);
                missing.push(copy);
            }
        }
        missing
    }

    /// Of each copy that was brought in and what it became, the one that adds nothing.
    fn superseded(&self, profile: &str, stored: &BTreeMap<ProjectId, Stamp>) -> HashSet<&Path> {
        let kept = || self.copies.iter().filter(|copy| copy.summary.deleted_at.is_none());
        let by_id: BTreeMap<_, _> = kept().map(|copy| (&copy.summary.id.0, copy)).collect();
        let by_project: BTreeMap<_, _> = kept().map(|copy| (&copy.project, copy)).collect();
        let of_pair = |owner: &Profile, restored: &Restored| {
            let is_unchanged = |it: &&CopyFile| it.summary.stamp.changed_at == restored.changed_at;
            let source = *by_id.get(&restored.copy.0)?;
            let result = restored.project.as_ref().and_then(|it| by_project.get(it).copied());
            if !is_unchanged(&source) || stored.contains_key(&source.project) {
                return result.filter(is_unchanged);
            }
            // A deletion counts for an install that is gone, but not for a browser that is in use.
            let is_in_use =
                |it: &Profile| it.id == source.profile && it.was_used_after(restored.restored_at);
            (result.is_some() || owner.id == profile || !self.profiles.iter().any(is_in_use))
                .then_some(source)
        };
        let pairs = self.profiles.iter().flat_map(|owner| {
            owner.record.restored.iter().filter_map(move |restored| of_pair(owner, restored))
        });
        pairs.map(|copy| &*copy.path).collect()
    }
}
