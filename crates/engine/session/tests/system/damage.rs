//! Journals that are damaged, or that an earlier version wrote.

use inkgate_access::{ProjectId, TabId, Time};
use inkgate_board::replay;
use inkgate_document::Keep;
use inkgate_protocol::board::Question;
use inkgate_store::{Record, SaveKey};
use proptest::prelude::*;
use serde_json::json;

use crate::person::{PAGE, ids};
use crate::system::System;

const FORMAT_1: &str = include_str!("../fixtures/journal-1.txt");

/// A system whose database has `journal` as the board of [`PAGE`], written by format 1's rules.
fn holding(journal: &str) -> (System, ProjectId) {
    let (mut system, id) = (System::new(), ProjectId("old".into()));
    let row = json!({ "id": id, "name": "Listed", "address": PAGE, "changedAt": 7, "sequence": 1 });
    let record = serde_json::from_value(row).unwrap();
    system.database.records.insert(id.clone(), record);
    system.database.saves.insert(id.clone(), [(SaveKey::whole(1), journal.to_owned())].into());
    system.database.addresses.insert(PAGE.to_owned(), id.clone());
    (system, id)
}

/// Three objects in a snapshot, one of them deleted and so only in the history, and two after it.
fn drawn() -> (System, TabId, ProjectId) {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.add_picture(tab, "picture", 300_000);
    for id in ["a", "b", "deleted"] {
        system.draw(tab, id);
    }
    system.edit(tab, |board| {
        let mut draft = board.draft();
        draft.remove(&"deleted".into());
        board.commit(draft.finish()).is_ok()
    });
    system.wait(2);
    for id in ["c", "d"] {
        system.draw(tab, id);
        system.run();
    }
    let project = system.project_id(tab);
    (system, tab, project)
}

#[test]
fn a_damaged_line_costs_only_what_cannot_be_read_and_the_original_is_kept() {
    for (lost, rest) in [("a", ["picture", "b", "c", "d"]), ("c", ["picture", "a", "b", "d"])] {
        let (mut system, tab, project) = drawn();
        for text in system.database.saves.get_mut(&project).unwrap().values_mut() {
            *text = text.replacen(&format!(r#""id":"{lost}""#), r#""id":?"#, 1);
        }
        let damaged = system.journal(&project);
        system.reload(tab);
        assert_eq!(system.shown(tab), rest);
        assert_eq!(system.project(tab).name(), "A page (recovered)");
        let notice = system.status(tab).notice.unwrap();
        assert!(notice.contains("Missing or out of date: 1 object."), "{notice}");
        system.draw(tab, "later");
        system.run();
        system.reload(tab);
        assert_eq!((system.shown(tab).len(), system.status(tab).notice), (5, None));
        assert_eq!((system.journal(&project), system.list(tab).len()), (damaged, 2));
    }
}

#[test]
fn a_journal_opens_whatever_today_s_limits_are() {
    let beyond = FORMAT_1.replacen(r#""x":10,"y":400"#, r#""x":1e9,"y":400"#, 1);
    assert_ne!(beyond, FORMAT_1);
    assert!(replay(&beyond, "").unwrap().losses.is_empty());
}

#[test]
fn a_migration_that_is_cut_off_at_any_moment_loses_nothing() {
    let whole = replay(FORMAT_1, "Listed").unwrap().project.to_file(Keep::ALL);
    for (steps, committed) in (0..40).flat_map(|steps| [(steps, 0), (steps, 1)]) {
        let (mut system, project) = holding(FORMAT_1);
        system.room = 0;
        let tab = system.open_page(PAGE);
        assert_eq!(
            (system.journal(&project), system.status(tab).save_error),
            (FORMAT_1.into(), None)
        );
        system.room = usize::MAX;
        system.reload(tab);
        for _ in 0..steps {
            system.step(0);
        }
        system.restart(committed);
        assert_eq!(system.stored(&project).project.to_file(Keep::ALL), whole);
        system.reload(tab);
        system.run();
        assert!(system.journal(&project).starts_with("inkgate journal 3\n"));
        assert_eq!(system.stored(&project).project.to_file(Keep::ALL), whole);
        assert_eq!(system.list(tab)[0].changed_at, Time(7));
    }
}

#[test]
fn a_project_of_format_1_can_be_renamed_before_it_is_opened() {
    let (mut system, project) = holding(FORMAT_1);
    let list = system.open_own_tab();
    system.ask(list, Question::Rename(project.clone(), "Renamed".into())).unwrap();
    assert_eq!(system.journal(&project), FORMAT_1);
    let tab = system.open_page(PAGE);
    assert_eq!(system.project(tab).name(), "Renamed");
}

#[test]
fn a_journal_whose_row_is_unreadable_opens_and_saves() {
    let (mut system, tab, project) = drawn();
    system.database.records.insert(project.clone(), Record::unreadable(project.clone()));
    system.reload(tab);
    system.run();
    system.draw(tab, "e");
    system.run();
    assert_eq!(ids(&system.stored(&project).project), ["picture", "a", "b", "c", "d", "e"]);
    assert_eq!(system.list(tab)[0].name, "A page");
}

thread_local! {
    /// The journal of [`drawn`], with a short picture so that damage falls on every part.
    static SOUND: String = {
        let mut system = System::new();
        let tab = system.open_page(PAGE);
        system.add_picture(tab, "picture", 30);
        for id in ["a", "b", "undone"] {
            system.draw(tab, id);
        }
        let snapshot = system.in_session(tab, |session| {
            let board = session.board_mut().unwrap();
            board.undo().unwrap();
            board.snapshot()
        });
        system.run();
        let project = system.project_id(tab);
        let before = system.journal(&project).len();
        system.draw(tab, "c");
        system.draw(tab, "d");
        system.run();
        snapshot + &system.journal(&project)[before..]
    };
}

proptest! {
    #[test]
    fn damage_anywhere_is_noticed_costs_little_and_brings_nothing_back(
        at: prop::sample::Index,
        length in 1..60usize,
    ) {
        let mut journal = SOUND.with(String::clone);
        let at = at.index(journal.len() - length);
        journal.replace_range(at..at + length, &"#".repeat(length));
        let replayed = replay(&journal, "").unwrap();
        prop_assert!(replayed.losses.is_damaged());
        let found = ids(&replayed.project);
        prop_assert!(!found.contains(&"undone".to_owned()), "{found:?}");
        // The damage may lie across two objects.
        prop_assert!(found.len() >= 3, "{found:?} in {journal}");
    }
}

#[test]
fn renaming_a_newer_project_leaves_its_journal_alone_and_is_always_answered() {
    let (mut system, project) = holding("inkgate journal 4\n");
    system.database.records.get_mut(&project).unwrap().format = 4;
    let list = system.open_own_tab();
    system.ask(list, Question::Rename(project.clone(), "Closed".into())).unwrap();
    system.open_page(PAGE);
    system.ask(list, Question::Rename(project.clone(), "Open".into())).unwrap_err();
    assert_eq!(system.journal(&project), "inkgate journal 4\n");
}

#[test]
fn a_closed_project_of_format_2_can_be_renamed() {
    let lines: Vec<_> = include_str!("../fixtures/journal-2.txt").split_inclusive('\n').collect();
    let (mut system, project) = holding(&lines[..lines.len() - 2].concat());
    system.database.records.get_mut(&project).unwrap().format = 2;
    let list = system.open_own_tab();
    system.ask(list, Question::Rename(project.clone(), "Closed".into())).unwrap();
    let replayed = inkgate_board::replay(&system.journal(&project), "").unwrap();
    assert_eq!(replayed.project.name(), "Closed");
}
