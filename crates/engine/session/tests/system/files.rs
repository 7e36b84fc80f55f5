//! Boards that are saved to files.

use std::cell::RefMut;
use std::collections::BTreeSet;
use std::path::Path;

use inkgate_access::{Permissions, TabId};
use inkgate_document::{Draft, Object, PageId, Project};
use inkgate_hub::Event;
use inkgate_interchange::{BoardFormat, import};
use inkgate_protocol::CallId;
use inkgate_protocol::client::FromClient;
use inkgate_protocol::file::{Problem, project_id};
use inkgate_session::FileProgress;
use inkgate_store::SaveKey;
use inkgate_sync::{Record, Start};
use proptest::prelude::*;
use serde_json::json;

use crate::host::Computer;
use crate::person::{PAGE, from_client, ids, rect};
use crate::system::{FONTS, System};

const FILE: &str = "/repo/plan.inkgate";
const PICTURE: &str = "/repo/plan.svg";

fn add(id: &str) -> impl Fn(&mut Draft<'_>, &PageId) {
    move |draft, page| draft.insert(page, serde_json::from_value(rect(id)).unwrap())
}

fn set(id: &str, change: impl Fn(&mut Object)) -> impl Fn(&mut Draft<'_>, &PageId) {
    move |draft, _| draft.update(&id.into(), &change)
}

fn label(id: &str, text: &str) -> impl Fn(&mut Draft<'_>, &PageId) {
    set(id, move |object| text.clone_into(&mut object.label))
}

fn labels(project: &Project) -> Vec<&str> {
    project.first_page().objects().map(|object| object.label.as_str()).collect()
}

impl System {
    /// With a file that has the object "a", open in the tab.
    fn with_file(path: &str) -> (Self, TabId) {
        let mut system = Self::new();
        system.change_file(path, add("a"));
        let tab = system.open_file(path, None);
        (system, tab)
    }

    fn computer(&self) -> RefMut<'_, Computer> {
        self.host.computer.borrow_mut()
    }

    fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        self.computer().files.get(Path::new(path)).cloned()
    }

    fn file(&self, path: &str) -> Project {
        let Some(bytes) = self.bytes(path) else { return Project::freeform("plan") };
        FONTS.with(|fonts| import(path, &bytes, fonts)).unwrap().project
    }

    /// Another program edits a file, and the host has yet to see that.
    fn change_file(&mut self, path: &str, change: impl Fn(&mut Draft<'_>, &PageId)) {
        let mut project = self.file(path);
        let bytes = FONTS.with(|fonts| {
            let mut draft = Draft::new(&project, &**fonts);
            change(&mut draft, project.first_page().id());
            project.apply(draft.finish()).unwrap();
            BoardFormat::of_file(path).unwrap().write(&project, fonts).unwrap()
        });
        self.computer().files.insert(path.into(), bytes);
    }

    fn change_board(&mut self, tab: TabId, change: impl Fn(&mut Draft<'_>, &PageId)) -> bool {
        self.edit(tab, |board| {
            let mut draft = board.draft();
            change(&mut draft, board.page().id());
            board.commit(draft.finish()).is_ok()
        })
    }

    /// `inkgate open`. Returns the last tab.
    fn open_file(&mut self, path: &str, start: Option<Start>) -> TabId {
        let (project, record) =
            (project_id(1), Record { path: path.into(), start, last_write: None });
        self.computer().records.entry(project.clone()).or_insert(record);
        let show = FromClient::ShowFile { call: CallId(0), project, may_open: true };
        self.events.push_back(from_client(show, String::new()));
        self.wait(1);
        *self.tabs.keys().next_back().unwrap()
    }

    /// Time passes, in which the host looks at its files.
    fn settle(&mut self) {
        for _ in 0..4 {
            self.host.look();
            self.wait(1);
        }
    }

    /// A slow host takes one frame and answers it.
    fn let_host_answer(&mut self) {
        assert!(self.host.step().is_none());
        self.events.extend(self.host.step());
        self.run();
    }

    fn close_tab(&mut self, tab: TabId) {
        self.unload_board(tab);
        self.tabs.remove(&tab);
        self.events.push_back(Event::TabClosed(tab));
    }

    fn restart_browser(&mut self) {
        self.tabs.clear();
        self.kept.session = None;
        self.restart(0);
        self.kept.session = None;
        self.events.push_back(Event::Started);
    }

    fn problem(&mut self, tab: TabId) -> Option<Problem> {
        match self.status(tab).file.unwrap().state {
            FileProgress::Stopped(problem) => Some(problem),
            _ => None,
        }
    }
}

#[test]
fn edits_reach_the_file_and_looking_changes_no_byte() {
    for path in [FILE, PICTURE] {
        let mut system = System::new();
        system.change_file(path, add("a"));
        let text = String::from_utf8(system.bytes(path).unwrap()).unwrap().replace('\n', "\r\n");
        system.computer().files.insert(path.into(), text.into());
        let tab = system.open_file(path, None);
        assert_eq!(system.shown(tab), ["a"]);
        assert!(!system.edit(tab, |board| board.can_undo()));
        system.reload(tab);
        system.restart(0);
        system.settle();
        assert_eq!((system.open_file(path, None), system.tabs.len()), (tab, 1));
        assert_eq!(system.computer().writes, 0);

        system.draw(tab, "b");
        assert!(system.status(tab).file.unwrap().is_behind);
        system.run();
        assert_eq!(ids(&system.file(path)), ["a", "b"]);
        assert!(!system.status(tab).file.unwrap().is_behind);
        let text = String::from_utf8(system.bytes(path).unwrap()).unwrap();
        assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
    }
}

#[test]
fn a_change_to_the_file_is_one_undo_step() {
    let (mut system, tab) = System::with_file(FILE);
    system.change_file(FILE, add("b"));
    system.change_file(FILE, |draft, _| draft.remove(&"a".into()));
    system.settle();
    assert_eq!(system.shown(tab), ["b"]);
    assert_eq!((system.status(tab).notice, system.computer().writes), (None, 0));
    system.edit(tab, |board| board.undo().is_ok());
    system.run();
    assert_eq!(ids(&system.file(FILE)), ["a"]);
}

#[test]
fn a_write_that_crosses_a_change_keeps_both() {
    let (mut system, tab) = System::with_file(FILE);
    system.change_file(FILE, label("a", "theirs"));
    system.change_board(tab, label("a", "ours"));
    system.run();
    assert_eq!(labels(&system.file(FILE)), ["ours", "theirs"]);
    assert!(system.status(tab).notice.unwrap().contains("both versions are on the board"));
}

#[test]
fn a_damaged_file_is_told_of_and_left_alone_until_it_is_mended() {
    let (mut system, tab) = System::with_file(FILE);
    let (sound, damaged) = (system.bytes(FILE).unwrap(), b"{\n<<<<<<< HEAD\n".to_vec());
    system.computer().files.insert(FILE.into(), damaged.clone());
    system.draw(tab, "ours");
    system.run();
    assert_eq!(system.problem(tab), None, "it may be only half written");
    system.settle();
    let cause = "it has conflict markers; resolve them, or check out one side";
    assert_eq!(system.problem(tab), Some(Problem::Unreadable(cause.into())));
    assert_eq!(system.bytes(FILE), Some(damaged));

    system.computer().files.insert(FILE.into(), sound);
    system.change_file(FILE, add("theirs"));
    system.settle();
    assert_eq!(ids(&system.file(FILE)), ["a", "theirs", "ours"]);
    assert_eq!(system.problem(tab), None);
}

#[test]
fn a_deleted_file_comes_back_only_when_the_person_says_so() {
    let (mut system, tab) = System::with_file(FILE);
    system.computer().files.clear();
    system.draw(tab, "b");
    system.settle();
    assert_eq!((system.problem(tab), system.bytes(FILE)), (Some(Problem::Missing), None));
    system.in_session(tab, |session| session.recreate_file());
    system.run();
    assert_eq!(ids(&system.file(FILE)), ["a", "b"]);
    assert_eq!(system.problem(tab), None);
}

#[test]
fn edits_that_never_reached_the_file_outlast_the_browser_and_meet_its_changes() {
    let (mut system, tab) = System::with_file(FILE);
    system.computer().is_full = true;
    system.change_board(tab, label("a", "ours"));
    system.run();
    assert_eq!(system.problem(tab), Some(Problem::Unwritable("the disk is full".into())));
    system.restart_browser();
    system.computer().is_full = false;
    system.change_file(FILE, set("a", |object| object.opacity = 0.5));
    let tab = system.open_file(FILE, None);
    let file = system.file(FILE);
    assert_eq!((labels(&file), file.objects().next().unwrap().object.opacity), (vec!["ours"], 0.5));
    assert_eq!(system.status(tab).notice, None);
}

#[test]
fn a_write_whose_answer_was_lost_is_no_conflict_with_later_changes() {
    let (mut system, tab) = System::with_file(FILE);
    system.change_board(tab, label("a", "first"));
    system.close_tab(tab);
    system.run();
    assert_eq!(labels(&system.file(FILE)), ["first"]);
    assert!(system.computer().claims.is_empty());
    system.change_file(FILE, label("a", "second"));
    let tab = system.open_file(FILE, None);
    assert_eq!(labels(system.project(tab)), ["second"]);
}

#[test]
fn an_undo_is_kept_when_only_the_write_before_it_is_made() {
    for is_answered in [false, true] {
        let (mut system, tab) = System::with_file(FILE);
        system.host.is_slow = true;
        system.change_board(tab, label("a", "undone"));
        system.run();
        system.edit(tab, |board| board.undo().is_ok());
        system.in_session(tab, |session| session.hurry_file());
        system.run();
        assert_eq!(system.host.incoming.len(), 2);
        match is_answered {
            true => system.let_host_answer(),
            false => drop(system.host.step()),
        }
        assert_eq!(labels(&system.file(FILE)), ["undone"]);
        system.restart_browser();
        system.host.is_slow = false;
        let tab = system.open_file(FILE, None);
        assert_eq!(labels(system.project(tab)), [""]);
        assert_eq!(labels(&system.file(FILE)), [""]);
    }
}

#[test]
fn a_reply_does_not_wait_for_later_edits() {
    let (mut system, tab) = System::with_file(FILE);
    system.allow(tab, false);
    let batch = system.batch("b");
    system.host.is_slow = true;
    system.draw(tab, "before");
    system.run();
    let call = system.call("draw_apply_batch", &batch);
    system.run();
    system.let_host_answer();
    assert!(!system.replies.contains_key(&call));
    system.draw(tab, "after");
    system.run();
    system.let_host_answer();
    assert_eq!(ids(&system.file(FILE)), ["a", "before", "b"]);
    assert_eq!(system.replies[&call]["ok"], true);
}

#[test]
fn a_failure_shows_again_once_the_picture_can_hold_the_board() {
    let (mut system, tab) = System::with_file(PICTURE);
    system.computer().is_full = true;
    system.draw(tab, "b");
    system.run();
    system.change_board(tab, set("a", |object| object.visible = false));
    system.run();
    assert!(matches!(system.problem(tab), Some(Problem::CannotHold(_))));
    system.edit(tab, |board| board.undo().is_ok());
    system.run();
    assert_eq!(system.problem(tab), Some(Problem::Unwritable("the disk is full".into())));
}

#[test]
fn a_stored_journal_of_format_3_knows_each_write_that_may_have_been_made() {
    for (write, in_file) in [("first", "1"), ("second", "2"), ("third", "3")] {
        let (mut system, tab) = System::with_file(FILE);
        system.close_tab(tab);
        system.run();
        let journal = include_str!("../fixtures/journal-3-writes.txt").to_owned();
        system.database.saves.insert(project_id(1), [(SaveKey::whole(1), journal)].into());
        system.change_file(FILE, label("a", in_file));
        system.computer().records.get_mut(&project_id(1)).unwrap().last_write = Some(write.into());
        system.open_file(FILE, None);
        assert_eq!(labels(&system.file(FILE)), ["4"]);
    }
}

#[test]
fn a_stored_journal_of_format_3_knows_what_its_file_lacks() {
    let (mut system, tab) = System::with_file(FILE);
    system.close_tab(tab);
    system.run();
    let journal = include_str!("../fixtures/journal-3-file.txt").to_owned();
    system.database.saves.insert(project_id(1), [(SaveKey::whole(1), journal)].into());
    system.change_file(FILE, label("a", "changed since"));
    let tab = system.open_file(FILE, None);
    assert_eq!(system.shown(tab), ["a", "unwritten"]);
    assert_eq!(labels(&system.file(FILE)), ["changed since", ""]);
}

#[test]
fn a_board_waits_for_a_host_and_for_another_browser() {
    let (mut system, tab) = System::with_file(FILE);
    system.host.is_missing = true;
    system.restart(0);
    system.run();
    system.draw(tab, "b");
    assert_eq!(system.problem(tab), Some(Problem::NoHost));
    system.computer().claims.insert(FILE.into());
    system.host.is_missing = false;
    system.events.push_back(Event::Focused);
    system.settle();
    assert_eq!((system.problem(tab), system.computer().writes), (Some(Problem::OtherBrowser), 0));
    system.computer().claims.clear();
    system.settle();
    assert_eq!(ids(&system.file(FILE)), ["a", "b"]);
}

#[test]
fn a_new_file_and_an_import_are_written_at_the_first_edit() {
    let source = "/repo/plan.mmd";
    for start in [Start::Blank, Start::Import(source.into())] {
        let mut system = System::new();
        system.computer().files.insert(source.into(), b"flowchart LR\n a --> b".into());
        let tab = system.open_file(FILE, Some(start.clone()));
        assert_eq!(system.status(tab).file.unwrap().state, FileProgress::New);
        assert_eq!(
            (system.shown(tab).is_empty(), system.bytes(FILE)),
            (start == Start::Blank, None)
        );
        system.draw(tab, "note");
        system.run();
        assert_eq!(&system.file(FILE), system.project(tab));
        assert_eq!(system.computer().writes, 1);
    }
}

#[test]
fn what_a_picture_cannot_hold_is_refused_to_a_client_and_takes_the_person_to_a_project_file() {
    let (mut system, tab) = System::with_file(PICTURE);
    let picture = system.bytes(PICTURE);
    system.start_allowing(tab, Permissions { edit_all: true, ..Permissions::default() });
    system.run();
    let hide =
        json!({ "operations": [{ "op": "update", "id": "a", "changes": { "visible": false } }] });
    let call = system.call("draw_apply_batch", &hide);
    system.run();
    assert!(
        system.replies[&call]["error"]["message"].as_str().unwrap().contains(".inkgate"),
        "{}",
        system.replies[&call]
    );

    system.change_board(tab, set("a", |object| object.visible = false));
    system.settle();
    assert!(matches!(system.problem(tab), Some(Problem::CannotHold(_))));
    system.in_session(tab, |session| session.move_to_project_file());
    system.run();
    system.restart(0);
    system.run();
    system.draw(tab, "b");
    system.run();
    assert_eq!(
        (ids(&system.file(FILE)), system.bytes(PICTURE)),
        (vec!["a".into(), "b".into()], picture)
    );
    assert_eq!(system.computer().claims, [FILE.into()].into());
}

#[test]
fn a_client_needs_a_grant_and_hears_ok_only_once_the_file_has_its_edit() {
    let (mut system, tab) = System::with_file(FILE);
    system.allow(tab, false);
    assert!(system.granted().is_empty());
    let batch = system.batch("b");
    system.host.is_slow = true;
    let call = system.call("draw_apply_batch", &batch);
    system.run();
    assert!(!system.replies.contains_key(&call));

    (system.host.is_slow, system.host.computer.borrow_mut().is_full) = (false, true);
    system.run();
    let refused = system.batch("c");
    let [again, refused] = [&batch, &refused].map(|batch| system.call("draw_apply_batch", batch));
    system.run();
    let codes = [call, again, refused].map(|call| &system.replies[&call]["error"]["code"]);
    assert_eq!(codes, ["outcome_unknown", "outcome_unknown", "storage_failed"]);

    system.computer().is_full = false;
    system.settle();
    let call = system.call("draw_apply_batch", &batch);
    system.run();
    assert_eq!(system.replies[&call]["ok"], true);
    assert_eq!(ids(&system.file(FILE)), ["a", "b"]);
}

#[test]
fn an_edit_that_the_gate_refuses_never_reaches_the_file() {
    let (mut system, tab) = System::with_file(FILE);
    system.allow(tab, false);
    let batch = system.batch("b");
    system.call("draw_apply_batch", &batch);
    while !system.board(tab).session.is_staging() {
        system.step(0);
    }
    system.in_session(tab, |session| session.hurry_file());
    let save = std::mem::take(&mut system.board(tab).outgoing);
    system.stop_all(tab);
    system.board(tab).outgoing.extend(save);
    system.settle();
    assert_eq!(system.shown(tab), ["a"]);
    assert_eq!(system.computer().writes, 0);
}

#[test]
fn a_file_opens_neither_over_a_page_nor_in_a_private_window() {
    let (mut system, tab) = System::with_file(FILE);
    system.close_tab(tab);
    let page = system.open_page(PAGE);
    system.host.opens_private_tabs = true;
    system.open_project(page, project_id(1), false);
    system.wait(1);
    let last = *system.tabs.keys().next_back().unwrap();
    assert!(!system.tab(last).is_private && system.status(page).file.is_none());
    assert_eq!(system.shown(last), ["a"]);
}

#[derive(Clone, Copy, Debug)]
enum Happening {
    Draw,
    ClientDraws,
    FileChanges,
    Look,
    Reload,
    WorkerRestarts,
    HostDies,
    DiskFills,
    Step(usize),
}

fn happenings() -> impl Strategy<Value = Vec<Happening>> {
    use Happening::*;
    let faults = prop::sample::select(&[Reload, WorkerRestarts, HostDies, DiskFills][..]);
    let work = prop::sample::select(&[Draw, ClientDraws, FileChanges, Look][..]);
    prop::collection::vec(
        prop_oneof![1 => faults, 4 => work, 20 => (0..6_usize).prop_map(Step)],
        0..200,
    )
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn the_board_and_the_file_end_the_same_with_everyones_work_once(happenings in happenings()) {
        let (mut system, tab) = System::with_file(FILE);
        system.allow(tab, false);
        let (mut made, mut calls) = (BTreeSet::from(["a".to_owned()]), Vec::new());
        for (number, happening) in happenings.into_iter().enumerate() {
            let id = format!("o{number}");
            let has_board = system.tab(tab).board.is_some();
            match happening {
                Happening::Draw => made.extend((has_board && system.draw(tab, &id)).then_some(id)),
                Happening::ClientDraws => {
                    let batch = json!({ "operations": [{ "op": "create", "object": rect(&id) }] });
                    calls.push((system.call("draw_apply_batch", &batch), id));
                }
                Happening::FileChanges => {
                    system.change_file(FILE, add(&id));
                    made.insert(id);
                }
                Happening::Look => system.host.look(),
                Happening::Reload => {
                    // The browser asks the person first, if the board has work that is not stored.
                    system.run();
                    system.reload(tab);
                }
                Happening::WorkerRestarts => system.restart(number % 2),
                Happening::HostDies => {
                    system.host.exit();
                    system.events.push_back(Event::HostClosed(None));
                    system.wait(2);
                }
                Happening::DiskFills => system.computer().is_full ^= true,
                Happening::Step(choice) => drop(system.step(choice)),
            }
            for (call, id) in &calls {
                if system.replies.remove(call).is_some_and(|reply| reply["ok"] == true) {
                    prop_assert!(ids(&system.file(FILE)).contains(id));
                    made.insert(id.clone());
                }
            }
        }
        system.computer().is_full = false;
        system.settle();
        let file = system.file(FILE);
        prop_assert_eq!(&file, system.project(tab));
        let found = BTreeSet::from_iter(ids(&file));
        prop_assert!(found.is_superset(&made));
        prop_assert!(found.difference(&made).all(|extra| calls.iter().any(|(_, id)| id == extra)));
    }
}
