//! The list of who called what, when, and how it went. It holds no arguments and no results.

use std::collections::{BTreeMap, VecDeque};

use inkgate_access::{ClientId, ProjectId, TabId};
use inkgate_protocol::ErrorCode;
use inkgate_protocol::activity::{Activity, Edited, Operation};
use serde::{Deserialize, Serialize};

use crate::Hub;
use crate::calls::Caller;

const MOST_ENTRIES: usize = 200;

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
}

impl Hub {
    pub(crate) fn log(
        &mut self,
        caller: &Caller,
        error: Option<ErrorCode>,
        edited: Option<Edited>,
    ) {
        let Some(client_name) = self.session.access.label(&caller.client) else { return };
        // A client that has lost its access names no tab, and is most likely still at its last one.
        let lost = matches!(error, Some(ErrorCode::AccessNotGranted | ErrorCode::AccessExpired));
        let mut own = self.session.activity.0.iter().rev().filter(|it| it.client == caller.client);
        let id = caller.tab.or_else(|| own.find_map(|entry| entry.tab).filter(|_| lost));
        let tab = id.and_then(|id| self.tab(id));
        let entry = Activity {
            at: self.now,
            client: caller.client.clone(),
            client_name,
            tool: caller.tool.clone(),
            tab: id,
            title: id.map(|id| self.tab_label(id)).unwrap_or_default(),
            project: tab.and_then(|tab| tab.project().cloned()),
            error,
            edited,
            is_undone: false,
            times: 1,
        };
        self.session.activity.add(entry);
    }

    /// The entries of a tab's board, or all of them, last first.
    pub(crate) fn activity(&self, board: Option<TabId>) -> Vec<Activity> {
        let belongs = self.belongs_to(board);
        self.session.activity.0.iter().rev().filter(|entry| belongs(entry)).cloned().collect()
    }

    /// A client's last entry. A site's tabs share one id for "This page", so `tab` picks among them.
    pub(crate) fn last_call(&self, client: &ClientId, tab: Option<TabId>) -> Option<&Activity> {
        let mut entries = self.session.activity.0.iter();
        entries.rfind(|entry| entry.client == *client && (!client.is_page() || entry.tab == tab))
    }

    pub(crate) fn clear_activity(&mut self, board: Option<TabId>) {
        let belongs = self.belongs_to(board);
        self.session.activity.0.retain(|entry| !belongs(entry));
    }

    fn belongs_to(&self, board: Option<TabId>) -> impl Fn(&Activity) -> bool + use<> {
        let project = board.and_then(|tab| self.tab(tab)?.project().cloned());
        move |entry| board.is_none() || (project.is_some() && entry.project == project)
    }
}
