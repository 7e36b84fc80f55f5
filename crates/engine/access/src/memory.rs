//! The person's choices that outlast the browser. None of them is a grant.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use crate::{Choice, Identity, Origin, ToolAccess};

const MOST_LAST_CHOICES: usize = 50;

/// The page tools that the person had remembered for one site and client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RememberedTools {
    /// The site.
    pub origin: Origin,
    /// The client.
    pub identity: Identity,
    /// As in [`Choice::tools`].
    pub tools: BTreeMap<String, ToolAccess>,
    /// Set by Stop, which would mean nothing if asking again brought the tools straight back.
    /// The next Allow clears it.
    pub stopped: bool,
}

/// Shared sites, remembered page tools and each client's last choice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// The sites whose tools are shared.
    pub shared: BTreeSet<Origin>,
    remembered: Vec<RememberedTools>,
    /// Latest first.
    last_choices: VecDeque<(Identity, Choice)>,
}

impl Memory {
    /// Notes what the person has just allowed.
    pub fn record(&mut self, origin: &Origin, identity: &Identity, choice: &Choice) {
        self.last_choices.retain(|(known, _)| known != identity);
        self.last_choices.push_front((identity.clone(), choice.clone()));
        self.last_choices.truncate(MOST_LAST_CHOICES);
        if choice.tools.is_empty() {
            return;
        }
        self.forget(origin, identity);
        if choice.remember {
            self.remembered.push(RememberedTools {
                origin: origin.clone(),
                identity: identity.clone(),
                tools: choice.tools.clone(),
                stopped: false,
            });
        }
    }

    /// What the person last allowed a client like this one.
    pub fn last_choice(&self, identity: &Identity) -> Option<&Choice> {
        self.last_choices.iter().find(|(known, _)| known == identity).map(|(_, choice)| choice)
    }

    /// Every remembered choice.
    pub fn remembered(&self) -> &[RememberedTools] {
        &self.remembered
    }

    /// The choice remembered for a site and client.
    pub fn recall(&self, origin: &Origin, identity: &Identity) -> Option<&RememberedTools> {
        self.remembered.iter().find(|tools| tools.origin == *origin && tools.identity == *identity)
    }

    /// Marks remembered choices as [stopped](RememberedTools::stopped).
    pub fn stop(&mut self, affected: impl Fn(&RememberedTools) -> bool) {
        for tools in &mut self.remembered {
            tools.stopped |= affected(tools);
        }
    }

    /// Forgets the choice remembered for a site and client.
    pub fn forget(&mut self, origin: &Origin, identity: &Identity) {
        self.remembered.retain(|tools| tools.origin != *origin || tools.identity != *identity);
    }
}
