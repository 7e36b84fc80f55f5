//! The list of who called what, when, and how it went. It holds no arguments and no results.

use std::collections::{BTreeMap, VecDeque};

use inkgate_access::{Access, ClientId, ProjectId, TabId, Time};
use inkgate_protocol::ErrorCode;
use inkgate_protocol::activity::{Activity, Edited, Operation};
use serde::{Deserialize, Serialize};

use crate::calls::Caller;
use crate::tab::Tabs;

const MOST_ENTRIES: usize = 200;

/// How a call ended.
pub(crate) struct Ended<'a> {
    pub(crate) caller: &'a Caller,
    pub(crate) error: Option<ErrorCode>,
    pub(crate) edited: Option<Edited>,
    pub(crate) at: Time,
}

/// Oldest first.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Log(VecDeque<Activity>);

impl Log {
    fn add(&mut self, new: Activity) {
        // A client's run of the same read or refusal is one entry, whatever others do in between.
        let last = self.0.iter().rposition(|old| old.client == new.client);
        let run = last.filter(|at| new.repeats(&self.0[*at])).and_then(|at| self.0.remove(at));
        self.0.push_back(Activity { times: run.map_or(1, |run| run.times + 1), ..new });
        if self.0.len() > MOST_ENTRIES {
            self.drop_oldest_of_the_busiest();
        }
    }

    /// Takes in which of a project's edits are undone.
    pub(crate) fn mark_undone(&mut self, project: &ProjectId, undone: &[Operation]) {
        for entry in self.0.iter_mut().filter(|it| it.project.as_ref() == Some(project)) {
            entry.is_undone =
                entry.edited.as_ref().is_some_and(|it| undone.contains(&it.operation));
        }
    }

    /// So that one client cannot wash away what another did.
    fn drop_oldest_of_the_busiest(&mut self) {
        let mut clients = BTreeMap::new();
        for (at, entry) in self.0.iter().enumerate() {
            clients.entry(&entry.client).or_insert((0, at)).0 += 1;
        }
        if let Some((_, oldest)) = clients.into_values().max() {
            self.0.remove(oldest);
        }
    }

    /// Notes a call that has ended.
    pub(crate) fn record(&mut self, ended: Ended<'_>, access: &Access, tabs: &Tabs) {
        let Ended { caller, error, edited, at } = ended;
        let Some(client_name) = access.label(&caller.client) else { return };
        // A client that has lost its access names no tab, and is most likely still at its last one.
        let lost = matches!(error, Some(ErrorCode::AccessNotGranted | ErrorCode::AccessExpired));
        let mut own = self.0.iter().rev().filter(|it| it.client == caller.client);
        let tab = caller.tab.or_else(|| own.find_map(|entry| entry.tab).filter(|_| lost));
        self.add(Activity {
            at,
            client: caller.client.clone(),
            client_name,
            tool: caller.tool.clone(),
            tab,
            title: tab.map(|id| tabs.label(id)).unwrap_or_default(),
            project: tab.and_then(|id| tabs.project(id).cloned()),
            error,
            edited,
            steps: caller.steps.clone(),
            is_undone: false,
            times: 1,
        });
    }

    /// The entries of a tab's board, or all of them, last first.
    pub(crate) fn entries(&self, board: Option<TabId>, tabs: &Tabs) -> Vec<Activity> {
        self.0.iter().rev().filter(|entry| belongs(entry, board, tabs)).cloned().collect()
    }

    /// A client's last entry. A site's tabs share one id for "This page", so `tab` picks among them.
    pub(crate) fn last_call(&self, client: &ClientId, tab: Option<TabId>) -> Option<&Activity> {
        self.0.iter().rfind(|it| it.client == *client && (!client.is_page() || it.tab == tab))
    }

    pub(crate) fn clear(&mut self, board: Option<TabId>, tabs: &Tabs) {
        self.0.retain(|entry| !belongs(entry, board, tabs));
    }
}

fn belongs(entry: &Activity, board: Option<TabId>, tabs: &Tabs) -> bool {
    board.is_none_or(|tab| entry.project.is_some() && entry.project.as_ref() == tabs.project(tab))
}
