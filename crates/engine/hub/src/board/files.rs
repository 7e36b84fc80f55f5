//! Boards that are saved to files: opening their tabs, and relaying between them and the host.

use std::collections::BTreeMap;
use std::time::Duration;

use inkgate_access::{ProjectId, TabId, Time};
use inkgate_protocol::board::ToBoard;
use inkgate_protocol::client::ToHost;
use inkgate_protocol::file::{FromFile, Problem, ToFile, Write, is_file};
use inkgate_protocol::{CallId, Frame};

use super::Boards;
use crate::link::BOARD_PAGE;
use crate::{Effect, PortId};

/// How long a tab that was opened for a file may take to connect.
const TAB_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(crate) struct OpenFiles {
    /// The files that the host has been told to open, and the board that it was last told for.
    told: BTreeMap<ProjectId, Option<(PortId, Option<CallId>)>>,
    /// Whether there was a host then.
    has_host: bool,
    /// The files whose tabs are on their way.
    opening: BTreeMap<ProjectId, Time>,
}

impl Boards<'_> {
    fn address_of_file(&self, project: &ProjectId) -> String {
        format!("{}{BOARD_PAGE}#/{}", self.tabs.own_origin(), project.0)
    }

    /// The project of a file's tab, which needs no database to be found.
    pub(super) fn file_at(&self, address: &str) -> Option<ProjectId> {
        let project = ProjectId(address.rsplit_once("#/")?.1.into());
        (is_file(&project) && self.address_of_file(&project) == address).then_some(project)
    }

    /// Brings the tab of a file to the front, or opens one if it `may_open`. Says whether it did either.
    pub(crate) fn show_file(&mut self, project: ProjectId, may_open: bool) -> bool {
        if !is_file(&project) {
            return false;
        }
        self.files.opening.retain(|_, due| *due > self.now);
        if let Some(tab) = self.tabs.holder_of(&project) {
            self.outbox.push(Effect::Raise(tab));
        } else if !self.files.opening.contains_key(&project) {
            if !may_open {
                return false;
            }
            self.outbox.push(Effect::OpenTab(self.address_of_file(&project)));
            self.files.opening.insert(project, self.now + TAB_PATIENCE);
        }
        true
    }

    /// A private window stores nothing, so a file's tab that has opened in one goes to another.
    pub(super) fn move_file_out_of_private_tab(&mut self, tab: TabId, address: &str) {
        if self.tabs.is_private(tab)
            && self.file_at(address).is_some_and(|it| self.files.opening.contains_key(&it))
        {
            self.outbox.extend([Effect::ReopenTab(address.to_owned()), Effect::CloseTab(tab)]);
        }
    }

    /// Has the host hold just the files whose boards are open and awake, and tell each board that is
    /// new to it what its file holds. `has_host` is `None` while the host is starting.
    pub(crate) fn publish_files(&mut self, has_host: Option<bool>) {
        let tabs = self.tabs.iter().filter(|(_, tab)| !tab.asleep);
        let boards = tabs.filter_map(|(_, tab)| tab.board.as_ref().filter(|it| it.is_stored()));
        let open: BTreeMap<_, _> = boards
            .filter_map(|board| {
                let project = board.project.clone().filter(is_file)?;
                Some((project, board.ready_port().map(|port| (port, board.load))))
            })
            .collect();
        for (project, _) in self.files.opening.extract_if(.., |it, _| open.contains_key(it)) {
            self.outbox.extend(self.tabs.holder_of(&project).map(Effect::Raise));
        }
        let Some(has_host) = has_host else { return self.files.told.clear() };
        if std::mem::replace(&mut self.files.has_host, has_host) != has_host {
            self.files.told.clear();
        }
        let told = std::mem::replace(&mut self.files.told, open);
        let to_host = |project: &ProjectId, message| {
            Effect::Host(ToHost::File(project.clone(), message).into())
        };
        let closed = told.keys().filter(|it| has_host && !self.files.told.contains_key(it));
        self.outbox.extend(closed.map(|project| to_host(project, ToFile::Close)));
        for (project, board) in &self.files.told {
            let Some((port, _)) = board.filter(|_| told.get(project) != Some(board)) else {
                continue;
            };
            let no_host = FromFile::Unavailable { path: None, problem: Problem::NoHost };
            self.outbox.push(match has_host {
                true => to_host(project, ToFile::Open),
                false => Effect::Board(port, ToBoard::File { message: no_host }.into()),
            });
        }
    }

    /// Only the board that may store a project may write its file.
    pub(super) fn write_file(
        &mut self,
        port: PortId,
        project: ProjectId,
        write: Write,
        body: String,
    ) {
        if self.files.told.contains_key(&project)
            && self.writers.by_project.get(&project).is_some_and(|writer| writer.port == port)
        {
            let message = ToHost::File(project, ToFile::Write(write));
            self.outbox.push(Effect::Host(Frame { message, body }));
        }
    }

    pub(crate) fn hear_file(&mut self, project: &ProjectId, message: FromFile, body: String) {
        if let Some(port) = self.tabs.holder_of(project).and_then(|tab| self.tabs.ready_port(tab)) {
            self.outbox
                .push(Effect::Board(port, Frame { message: ToBoard::File { message }, body }));
        }
    }
}
