//! Which of a site's own tools the person allows.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// How a granted page tool runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ToolAccess {
    /// After the person has seen the arguments.
    Ask,
    /// At once.
    Allow,
}

impl ToolAccess {
    /// How a tool runs unless the person chooses otherwise.
    pub fn usual(claims_read_only: bool) -> Self {
        if claims_read_only { Self::Allow } else { Self::Ask }
    }
}

/// What a choice has to know of a page tool.
#[derive(Clone, Copy, Debug)]
pub struct ToolId<'a> {
    /// Stands for its origin and its whole definition, so a changed tool is another tool.
    pub key: &'a str,
    /// Whether it belongs to a frame of another origin than the tab's.
    pub is_foreign: bool,
}

/// The page tools of a [`Choice`](crate::Choice), by their keys. They may be on any page of the site.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ToolChoice {
    /// Those that are ticked one by one.
    #[serde(rename = "tools")]
    pub allowed: BTreeMap<String, ToolAccess>,
    /// How every other tool of the tab's own origin runs, also a new one.
    #[serde(rename = "allTools")]
    pub all: Option<ToolAccess>,
    /// Those that the person saw and left off. A request does not tick them, nor ask for them again.
    #[serde(rename = "declinedTools")]
    pub declined: BTreeSet<String>,
}

impl ToolChoice {
    /// Whether it allows no tool.
    pub fn is_empty(&self) -> bool {
        self.allowed.is_empty() && self.all.is_none()
    }

    /// How a tool runs, if it is allowed.
    pub fn access(&self, tool: ToolId<'_>) -> Option<ToolAccess> {
        self.allowed.get(tool.key).copied().or(self.all.filter(|_| !tool.is_foreign))
    }

    /// Whether the person has neither allowed a tool nor left it off.
    pub fn is_undecided(&self, tool: ToolId<'_>) -> bool {
        self.access(tool).is_none() && !self.declined.contains(tool.key)
    }

    /// Allows one tool, or declines it.
    pub fn set(&mut self, key: &str, access: Option<ToolAccess>) {
        if let Some(access) = access {
            self.declined.remove(key);
            self.allowed.insert(key.to_owned(), access);
        } else {
            self.allowed.remove(key);
            self.declined.insert(key.to_owned());
        }
    }

    /// Each tool that is allowed by itself, or declined.
    fn settings(&self) -> impl Iterator<Item = (&str, Option<ToolAccess>)> {
        let allowed = self.allowed.iter().map(|(key, access)| (key.as_str(), Some(*access)));
        allowed.chain(self.declined.iter().map(|key| (key.as_str(), None)))
    }

    pub(crate) fn fill_from(&mut self, remembered: &Self) {
        if remembered.is_empty() {
            return;
        }
        if self.is_empty() {
            return self.clone_from(remembered);
        }
        // "All tools" has no exceptions.
        self.all = self.all.or(remembered.all.filter(|_| self.declined.is_empty()));
        for (key, access) in remembered.settings() {
            if self.is_undecided(ToolId { key, is_foreign: false }) {
                self.set(key, access);
            }
        }
    }

    pub(crate) fn narrow(&mut self, before: &Self, after: &Self) {
        self.all.take_if(|_| before.all.is_some() && after.all.is_none());
        for key in before.allowed.keys().filter(|key| !after.allowed.contains_key(*key)) {
            // "All tools" has no exceptions.
            self.all.take_if(|_| after.all.is_none());
            self.set(key, None);
        }
    }
}
