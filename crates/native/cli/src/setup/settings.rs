//! What earlier runs of `setup` were asked for, so that a later run, `--remove` and `doctor` know.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Registration;
use super::locations::{Location, System};
use crate::home::Home;

/// The id of a Chromium extension.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct ExtensionId(pub(super) String);

impl FromStr for ExtensionId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_id = text.len() == 32 && text.bytes().all(|letter| matches!(letter, b'a'..=b'p'));
        is_id
            .then(|| Self(text.to_owned()))
            .ok_or("an id is 32 letters from a to p, as chrome://extensions shows it")
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Settings {
    /// Whether the host is registered where each browser looks by default.
    pub(super) usual_folders: bool,
    pub(super) profiles: BTreeSet<PathBuf>,
    pub(super) extension_ids: BTreeSet<ExtensionId>,
}

impl Settings {
    /// `None` before the first set-up.
    pub(crate) fn read(home: &Home) -> Option<Self> {
        serde_json::from_slice(&fs::read(Self::path(home)).ok()?).ok()
    }

    pub(super) fn write(&self, home: &Home) -> Result<()> {
        super::files::write(&Self::path(home), &serde_json::to_vec_pretty(self)?)
    }

    /// The registrations that these settings call for.
    pub(crate) fn registrations(&self, home: &Home) -> Result<Vec<Registration>> {
        let system = System::current(home)?;
        let usual = self.usual_folders.then(|| system.usual_locations());
        let profiles = self.profiles.iter().map(|profile| system.profile_location(profile));
        let locations = usual.into_iter().flatten().chain(profiles);
        let register = |location: Location| Registration::new(location, home, &self.extension_ids);
        Ok(locations.map(register).collect())
    }

    fn path(home: &Home) -> PathBuf {
        home.host_folder().join("setup.json")
    }
}
