//! Anything in any order, with frames and jobs in flight: no work is lost without a question.

use std::collections::BTreeMap;

use inkgate_access::{ProjectId, TabId};
use inkgate_protocol::CallId;
use inkgate_protocol::board::{FromBoard, Question, Storage};
use proptest::prelude::*;

use crate::person::{PAGE, ids};
use crate::system::System;

const TABS: usize = 3;
/// The one in a tab of its own, which may delete.
const OWN_TAB: usize = 2;

#[derive(Clone, Debug)]
enum Action {
    Draw,
    Picture,
    ClientEdit,
    Reload,
    ReloadFrame,
    Route(bool),
    New,
    Open(usize, bool),
    Close,
    Answer(bool),
    Rename(usize),
    Delete(usize),
    ClearHistory,
    Room(usize),
    Freeze,
    Restart(usize),
    Wait(u64),
}

fn action() -> impl Strategy<Value = Action> {
    use Action::*;
    let room = prop::sample::select(&[0, 1, 100_000, usize::MAX, usize::MAX]);
    prop_oneof![
        16 => Just(Draw),
        1 => Just(Picture),
        2 => Just(ClientEdit),
        3 => Just(Reload),
        2 => Just(ReloadFrame),
        3 => any::<bool>().prop_map(Route),
        2 => Just(New),
        6 => (0..4usize, any::<bool>()).prop_map(|(project, take)| Open(project, take)),
        1 => Just(Close),
        3 => any::<bool>().prop_map(Answer),
        2 => (0..4usize).prop_map(Rename),
        1 => (0..4usize).prop_map(Delete),
        1 => Just(ClearHistory),
        4 => room.prop_map(Room),
        2 => Just(Freeze),
        3 => (0..3usize).prop_map(Restart),
        3 => (1..15u64).prop_map(Wait),
    ]
}

struct Model {
    system: System,
    tabs: [TabId; TABS],
    /// What must be stored in the end: by id, its tab and its project.
    owed: BTreeMap<String, (TabId, ProjectId)>,
    calls: Vec<(CallId, String, TabId, ProjectId)>,
}

impl Model {
    fn new() -> Self {
        let mut system = System::new();
        let tabs = [system.open_page(PAGE), system.open_page(PAGE), system.open_own_tab()];
        Self { system, tabs, owed: BTreeMap::new(), calls: Vec::new() }
    }

    fn stored_project(&self, index: usize) -> Option<ProjectId> {
        let records = &self.system.database.records;
        records.keys().nth(index % records.len().max(1)).cloned()
    }

    /// The person was asked, and gave up what this tab had not stored.
    fn forgive(&mut self, tab: TabId) {
        let stored = self.system.all_stored();
        self.owed.retain(|id, (owner, _)| *owner != tab || stored.contains(id));
    }

    fn act(&mut self, index: usize, action: &Action) {
        let (tab, name) = (self.tabs[index], format!("object-{}", self.system.number()));
        let system = &mut self.system;
        match *action {
            Action::Room(room) => system.room = room,
            Action::Freeze => system.tab(tab).is_frozen ^= true,
            Action::Restart(committed) => system.restart(committed),
            Action::Wait(seconds) => system.wait(seconds),
            _ if system.tab(tab).is_frozen => {}
            _ if system.tab(tab).board.is_none() && index != OWN_TAB => system.draw_on_page(tab),
            _ if system.tab(tab).board.is_none() => {}
            Action::Reload => {
                if system.board(tab).session.would_lose_work() {
                    self.forgive(tab);
                }
                self.system.reload(tab);
            }
            // Nobody is asked. Only a worker that stops while it holds the work can lose it.
            Action::ReloadFrame if index != OWN_TAB => {
                system.run();
                if system.tab(tab).board.is_some() {
                    system.reload_frame(tab);
                }
                system.run();
            }
            Action::Route(other) if index != OWN_TAB => {
                system.route(tab, if other { "/other" } else { "/page" });
            }
            Action::Close if index != OWN_TAB => system.send(tab, FromBoard::Close),
            Action::Answer(leave) => {
                if leave && system.status(tab).must_confirm_leaving {
                    self.forgive(tab);
                }
                self.system.in_session(tab, |session| session.confirm_leaving(leave));
            }
            Action::New => system.new_project(tab),
            _ => self.act_on_project(index, action, name),
        }
    }

    fn act_on_project(&mut self, index: usize, action: &Action, name: String) {
        let tab = self.tabs[index];
        let picked = match *action {
            Action::Open(at, _) | Action::Rename(at) | Action::Delete(at) => {
                self.stored_project(at)
            }
            _ => None,
        };
        let system = &mut self.system;
        let is_drawn = match (action, picked) {
            (Action::Draw, _) => system.draw(tab, &name),
            (Action::Picture, _) => system.add_picture(tab, &name, 800_000),
            (Action::ClearHistory, _) => system.edit(tab, |board| {
                board.clear_history();
                false
            }),
            (Action::ClientEdit, _) if index == 0 => {
                system.allow(tab, false);
                let batch = system.batch(&name);
                let project = ProjectId(batch["documentId"].as_str().unwrap_or_default().into());
                return self.calls.push((
                    system.call("draw_apply_batch", &batch),
                    name,
                    tab,
                    project,
                ));
            }
            (&Action::Open(_, take_over), Some(project)) => {
                return system.open_project(tab, project, take_over);
            }
            (Action::Rename(_), Some(project)) => {
                return system.send_question(tab, Question::Rename(project, name));
            }
            (Action::Delete(_), Some(project)) if index == OWN_TAB => {
                return system.send_question(tab, Question::Delete(project));
            }
            _ => false,
        };
        if is_drawn {
            self.owed.insert(name, (tab, system.project_id(tab)));
        }
    }

    /// All faults end, and every board that can be edited gets one more stroke.
    fn finish(&mut self) {
        self.system.room = usize::MAX;
        self.system.tabs.values_mut().for_each(|tab| tab.is_frozen = false);
        for _ in 0..3 {
            self.system.wait(15);
            (0..TABS).for_each(|index| self.act(index, &Action::Answer(false)));
        }
        self.system.run();
        (0..TABS).for_each(|index| self.act(index, &Action::Draw));
        self.system.wait(2);
    }

    fn check(&mut self) {
        let Self { system, owed, calls, .. } = self;
        for (call, id, tab, project) in calls.drain(..) {
            if system.replies.get(&call).is_some_and(|reply| reply["ok"] == true) {
                owed.insert(id, (tab, project));
            }
        }
        let stored = system.all_stored();
        for (id, (_, project)) in owed {
            assert!(stored.contains(id) || system.deleted.contains(project), "{id} is lost");
        }
        for (id, record) in system.database.records.clone() {
            let stored = system.stored(&id);
            assert!(!stored.losses.is_damaged(), "{}", stored.losses);
            assert_eq!(stored.project.name(), record.name);
        }
        let mut edited = Vec::new();
        for tab in self.tabs {
            let (project, status) = (system.project_id(tab), system.status(tab));
            assert!(!system.board(tab).session.would_lose_work(), "{status:?}");
            if status.storage == Some(Storage::Stored) {
                assert!(!edited.contains(&project), "two tabs edit one project");
                edited.push(project.clone());
            }
            if status.storage == Some(Storage::Stored)
                || system.database.records.contains_key(&project)
            {
                assert_eq!(ids(&system.stored(&project).project), system.shown(tab), "{status:?}");
            }
        }
    }
}

proptest! {
    #[test]
    fn no_work_is_lost_without_a_question_and_hub_and_boards_agree(
        story in prop::collection::vec(
            (0..TABS, action(), prop::collection::vec(0..6usize, 0..8)),
            1..50,
        ),
    ) {
        let mut model = Model::new();
        for (tab, action, steps) in story {
            model.act(tab, &action);
            for choice in steps { model.system.step(choice); }
        }
        model.finish();
        model.check();
    }
}
