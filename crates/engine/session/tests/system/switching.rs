//! Leaving, deleting and renaming projects, and what outlasts a reload.

use inkgate_access::TabId;
use inkgate_board::journal_of;
use inkgate_protocol::board::{FromBoard, Question};
use inkgate_session::Session;
use serde_json::json;

use crate::person::{PAGE, ids, rect};
use crate::system::{FULL, System};

/// A board in its own tab, with "stored" in the database and "unsaved" refused by a full disk.
fn with_full_disk() -> (System, TabId) {
    let mut system = System::new();
    let tab = system.open_own_tab();
    system.draw(tab, "stored");
    system.run();
    system.room = 0;
    system.draw(tab, "unsaved");
    system.run();
    assert_eq!(system.status(tab).save_error.as_deref(), Some(FULL));
    (system, tab)
}

#[test]
fn the_last_stroke_before_a_switch_lands_in_its_own_project() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    let first = system.project_id(tab);
    system.new_project(tab);
    system.draw(tab, "last");
    assert!(system.shown(tab).is_empty());
    assert_eq!(ids(&system.stored(&first).project), ["last"]);
}

#[test]
fn a_switch_waits_for_a_file_that_is_being_read() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    let first = system.project_id(tab);
    system.in_session(tab, Session::expect_edit);
    assert!(system.board(tab).session.would_lose_work());
    system.new_project(tab);
    system.run();
    assert!(system.draw(tab, "picture"));
    system.in_session(tab, Session::end_expected_edit);
    assert!(system.shown(tab).is_empty());
    assert_eq!(ids(&system.stored(&first).project), ["picture"]);
}

#[test]
fn a_deletion_that_fails_leaves_the_board_saving_its_project() {
    let (mut system, tab) = with_full_disk();
    let project = system.project_id(tab);
    assert_eq!(system.ask(tab, Question::Delete(project.clone())), Err(FULL.into()));
    system.room = usize::MAX;
    system.wait(2);
    assert_eq!((system.project_id(tab), system.status(tab).save_error), (project.clone(), None));
    assert_eq!(ids(&system.stored(&project).project), ["stored", "unsaved"]);
}

#[test]
fn a_board_whose_project_is_deleted_with_unsaved_work_goes_on_saving_a_new_one() {
    let (mut system, tab) = with_full_disk();
    let project = system.project_id(tab);
    system.room = 1;
    system.ask(tab, Question::Delete(project)).unwrap();
    system.room = usize::MAX;
    system.draw(tab, "new");
    system.wait(2);
    assert_eq!(system.status(tab).save_error, None);
    assert_eq!(Vec::from_iter(system.all_stored()), ["new"]);
}

#[test]
fn every_way_of_leaving_unsaved_work_asks_first() {
    type Leave = fn(&mut System, TabId);
    let ways: [Leave; 4] = [
        System::new_project,
        |system, tab| system.open_project(tab, inkgate_access::ProjectId("other".into()), false),
        |system, tab| {
            let file = journal_of(&inkgate_document::Project::freeform("A file"));
            system.in_session(tab, |session| session.import(file));
        },
        |system, tab| system.send(tab, FromBoard::Close),
    ];
    for leave in ways {
        let (mut system, tab) = with_full_disk();
        let project = system.project_id(tab);
        for answer in [false, true] {
            leave(&mut system, tab);
            assert_eq!(system.shown(tab), ["stored", "unsaved"]);
            assert!(system.status(tab).must_confirm_leaving);
            system.in_session(tab, |session| session.confirm_leaving(answer));
            system.run();
        }
        let board = system.tab(tab).board.as_ref();
        assert!(board.is_none_or(|it| it.session.board().unwrap().identity().project != project));
    }
}

#[test]
fn a_route_change_leaves_unsaved_work_on_the_board_and_offers_the_other() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.room = 0;
    system.draw(tab, "unsaved");
    system.route(tab, "/other");
    assert_eq!(system.shown(tab), ["unsaved"]);
    let status = system.status(tab);
    assert!(status.offer.is_some() && !status.must_confirm_leaving);
    system.room = usize::MAX;
    system.wait(2);
    assert!(system.all_stored().contains("unsaved"));
}

#[test]
fn undo_and_redo_outlast_a_reload_and_a_route_change() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    for id in ["a", "b", "c"] {
        system.draw(tab, id);
    }
    system.edit(tab, |board| board.undo().is_ok());
    system.run();
    system.reload(tab);
    assert_eq!(system.shown(tab), ["a", "b"]);
    system.edit(tab, |board| board.undo().is_ok());
    system.route(tab, "/other");
    assert!(system.shown(tab).is_empty());
    system.route(tab, "/page");
    assert_eq!(system.shown(tab), ["a"]);
    system.edit(tab, |board| board.redo().is_ok() && board.redo().is_ok());
    assert_eq!(system.shown(tab), ["a", "b", "c"]);
}

#[test]
fn clearing_the_history_erases_what_was_deleted() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.add_picture(tab, "secret", 30);
    system.draw(tab, "kept");
    system.edit(tab, |board| {
        let mut draft = board.draft();
        draft.remove(&"secret".into());
        board.commit(draft.finish()).is_ok()
    });
    system.run();
    let project = system.project_id(tab);
    assert!(system.journal(&project).contains("secret"));
    system.edit(tab, |board| {
        board.clear_history();
        true
    });
    system.run();
    let journal = system.journal(&project);
    assert!(!journal.contains("secret") && !journal.contains("image/png"));
    system.reload(tab);
    assert_eq!(system.shown(tab), ["kept"]);
    assert!(!system.edit(tab, |board| board.can_undo()));
}

#[test]
fn a_proposal_outlasts_reloads_and_ends_with_its_grant() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.allow(tab, true);
    let batch = system.batch("proposed");
    let call = system.call("draw_apply_batch", &batch);
    system.run();
    system.reload(tab);
    system.run();
    system.reload_frame(tab);
    assert!(system.shown(tab).is_empty());
    system.accept_proposal(tab);
    assert_eq!(
        (system.shown(tab), &system.replies[&call]["ok"]),
        (vec!["proposed".into()], &json!(true))
    );

    let batch = system.batch("stopped");
    system.call("draw_apply_batch", &batch);
    system.run();
    assert!(system.status(tab).proposal.is_some());
    system.unload_board(tab);
    system.stop_all(tab);
    system.reload(tab);
    system.allow(tab, true);
    assert_eq!(system.status(tab).proposal, None);
}

#[test]
fn a_project_has_one_name_whether_it_is_renamed_open_or_closed() {
    let mut system = System::new();
    let (page, list) = (system.open_page(PAGE), system.open_own_tab());
    system.draw(page, "a");
    system.run();
    let project = system.project_id(page);
    system.ask(list, Question::Rename(project.clone(), "Open".into())).unwrap();
    assert_eq!(system.list(list)[0].name, "Open");
    system.edit(page, |board| board.undo().is_ok());
    assert!(system.shown(page).is_empty());
    assert_eq!(system.project(page).name(), "Open", "undo leaves the name alone");

    system.route(page, "/other");
    system.run();
    system.ask(list, Question::Rename(project.clone(), "Closed".into())).unwrap();
    assert_eq!(
        inkgate_board::replay(&system.journal(&project), "").unwrap().project.name(),
        "Closed"
    );
    system.route(page, "/page");
    system.run();
    assert_eq!(
        (system.project(page).name().to_owned(), system.list(list).remove(0).name),
        ("Closed".into(), "Closed".into())
    );
}

#[test]
fn only_an_edit_changes_a_project_s_date() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.draw(tab, "a");
    system.wait(60);
    let drawn = system.list(tab)[0].changed_at;
    system.allow(tab, false);
    system.reload(tab);
    system.wait(60);
    assert_eq!(system.list(tab)[0].changed_at, drawn);
    system.draw(tab, "b");
    system.run();
    assert!(system.list(tab)[0].changed_at > drawn);
}

#[test]
fn work_that_a_full_disk_refused_outlasts_a_reload_of_the_frame() {
    for is_first in [true, false] {
        let mut system = System::new();
        let tab = system.open_page(PAGE);
        system.room = if is_first { 0 } else { usize::MAX };
        system.draw(tab, "a");
        system.run();
        system.room = 0;
        system.draw(tab, "b");
        system.run();
        system.reload_frame(tab);
        assert_eq!(system.shown(tab), ["a", "b"]);
        assert_eq!(system.status(tab).save_error.as_deref(), Some(FULL));
        system.room = usize::MAX;
        system.wait(2);
        assert_eq!(Vec::from_iter(system.all_stored()), ["a", "b"]);
    }
}

#[test]
fn a_new_project_becomes_its_page_s_at_its_first_save_and_a_deleted_one_leaves_no_address() {
    let mut system = System::new();
    let (tab, list) = (system.open_page(PAGE), system.open_own_tab());
    system.draw(tab, "old");
    system.run();
    system.room = 0;
    system.new_project(tab);
    system.run();
    system.room = usize::MAX;
    system.draw(tab, "new");
    system.run();
    let project = system.project_id(tab);
    assert_eq!(system.database.addresses[PAGE], project);
    system.ask(list, Question::Delete(project)).unwrap();
    assert!(system.database.addresses.is_empty());
}

#[test]
fn typing_keeps_no_copy_of_the_text_for_each_letter() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    let snapshot = system.in_session(tab, |session| {
        let board = session.board_mut().unwrap();
        for letters in 0..500 {
            let mut draft = board.draft();
            match letters {
                0 => draft.insert(board.page().id(), serde_json::from_value(rect("a")).unwrap()),
                _ => draft.update(&"a".into(), |it| it.label = "x".repeat(letters)),
            }
            board.commit_run(1, draft.finish()).unwrap();
        }
        board.snapshot()
    });
    assert!(snapshot.len() < 3_000, "{}", snapshot.len());
    assert!(system.edit(tab, |board| board.undo().is_ok()) && system.shown(tab).is_empty());
    system.edit(tab, |board| board.redo().is_ok());
    assert_eq!(system.project(tab).get(&"a".into()).unwrap().object.label.len(), 499);
}
