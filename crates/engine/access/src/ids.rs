//! Names that must never be mistaken for one another.

use std::ops::Add;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

/// A client, for as long as it lives. Safe to store: it is not the secret that a client resumes with.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ClientId(pub SmolStr);

/// A grant, from Allow until it ends. Random, so it says nothing about other grants.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GrantId(pub SmolStr);

/// A stored project: the `documentId` and `canvasId` of the tools.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ProjectId(pub SmolStr);

/// The browser's number for a tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TabId(pub i32);

impl TabId {
    /// Whether it stands for a tab that a request would open. The browser's own ids are not negative.
    pub fn is_unopened(self) -> bool {
        self.0 < 0
    }
}

/// Milliseconds since the Unix epoch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Time(pub u64);

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0 + duration.as_millis() as u64)
    }
}
