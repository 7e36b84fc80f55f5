//! One tab edits a project, and any other shows it live until it takes it over.

use std::time::Duration;

use inkgate_access::{ProjectId, TabId};
use inkgate_protocol::Frame;
use inkgate_protocol::board::{IfUnsaved, ProjectKind, Storage, ToBoard};
use inkgate_store::JobResult;

use super::Boards;
use super::switching::Next;

/// How long a tab may take to release its project. After that it loses it, and keeps any work that
/// it had not stored as a new project.
const RELEASE_PATIENCE: Duration = Duration::from_secs(10);

impl Boards<'_> {
    pub(super) fn show_live_view(&mut self, tab: TabId, project: ProjectId) {
        // A project that was never saved starts as its editor's kind.
        let editor = self.tabs.holder_of(&project).and_then(|holder| self.tabs.board(holder));
        let kind = editor.map_or(ProjectKind::default(), |board| board.kind);
        self.take_project(tab, project, kind, Storage::OtherTab);
        self.read_journal(tab);
    }

    pub(super) fn refresh_view(&mut self, tab: TabId) {
        if self.tabs.viewed(tab).is_some() {
            self.read_journal(tab);
        }
    }

    /// Tells the views of a stored save, with its text if they can add that to what they have.
    pub(super) fn tell_views(&mut self, project: &ProjectId, sequence: u64, text: Option<&str>) {
        for tab in self.tabs.viewers_of(project) {
            let message = ToBoard::Changed { sequence, is_appended: text.is_some() };
            // One that waits for its journal gets this save in it.
            if self.tabs.link_mut(tab).is_some_and(|link| link.loaded) {
                self.tell_board(tab, Frame { message, body: text.unwrap_or_default().to_owned() });
            }
        }
    }

    pub(crate) fn update_views(&mut self, project: &ProjectId, result: &Result<JobResult, String>) {
        if let Ok(JobResult::Sequence(sequence)) = result {
            self.tell_views(project, *sequence, None);
        }
    }

    /// A live view asks the tab that edits its project to release that.
    pub(super) fn start_take_over(&mut self, tab: TabId) {
        let Some(project) = self.tabs.viewed(tab).cloned() else { return };
        let holder = self.tabs.holder_of(&project);
        let is_awake = holder.and_then(|holder| self.tabs.get(holder)).is_some_and(|it| !it.asleep);
        let due = if is_awake { self.now + RELEASE_PATIENCE } else { self.now };
        if let Some(link) = self.tabs.link_mut(tab) {
            link.take_over_due = Some(due);
        }
        if let Some(holder) = holder {
            self.switch(holder, Next::LiveView(project), IfUnsaved::Stay);
        }
    }

    pub(super) fn refuse_take_overs(&mut self, project: &ProjectId) {
        for tab in self.tabs.viewers_of(project) {
            if self.tabs.link_mut(tab).and_then(|link| link.take_over_due.take()).is_some() {
                self.tell_board(tab, ToBoard::TakeOverRefused.into());
            }
        }
    }

    /// Gives each live view that asked for it its project, once that is free or the wait is over.
    pub(crate) fn finish_take_overs(&mut self) {
        let waiting = self.tabs.iter().filter_map(|(id, tab)| {
            let board = tab.board.as_ref()?;
            Some((*id, board.take_over_due()?, board.viewed.clone()?))
        });
        for (tab, due, project) in waiting.collect::<Vec<_>>() {
            match self.tabs.holder_of(&project) {
                Some(_) if due > self.now => continue,
                Some(holder) => self.show_live_view(holder, project.clone()),
                None => {}
            }
            let kind = self.tabs.board(tab).map(|board| board.kind).unwrap_or_default();
            self.show_stored(tab, project, kind);
        }
    }
}
