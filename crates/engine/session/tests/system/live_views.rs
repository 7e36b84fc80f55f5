//! A second tab on a project.

use inkgate_access::TabId;
use inkgate_protocol::board::{Question, Storage};

use crate::person::PAGE;
use crate::system::System;

fn editor_and_view() -> (System, TabId, TabId) {
    let mut system = System::new();
    let first = system.open_page(PAGE);
    let second = system.open_page(PAGE);
    system.draw(first, "a");
    assert_eq!(system.shown(second), ["a"]);
    (system, first, second)
}

fn edit_here(system: &mut System, tab: TabId) {
    let project = system.project_id(tab);
    system.open_project(tab, project, true);
}

#[test]
fn a_view_shows_each_edit_without_loading_again_and_takes_none() {
    let (mut system, first, second) = editor_and_view();
    let loads = system.status(second).loads;
    system.draw(first, "b");
    system.allow(first, false);
    let batch = system.batch("client's");
    system.call("draw_apply_batch", &batch);
    assert_eq!(system.shown(second), ["a", "b", "client's"]);
    assert_eq!(system.status(second).loads, loads);
    assert!(!system.draw(second, "refused"));
    assert!(system.list(second)[0].is_open_elsewhere && !system.list(first)[0].is_open_elsewhere);
}

#[test]
fn a_view_gets_large_edits_and_those_that_it_missed_in_a_restart() {
    let (mut system, first, second) = editor_and_view();
    system.add_picture(first, "picture", 2 << 20);
    system.draw(first, "b");
    assert_eq!(system.shown(second), ["a", "picture", "b"]);
    system.tab(second).is_frozen = true;
    system.restart(0);
    system.draw(first, "c");
    system.run();
    system.tab(second).is_frozen = false;
    assert_eq!(system.shown(second), ["a", "picture", "b", "c"]);
}

#[test]
fn edit_here_swaps_the_two_with_the_last_stroke_and_the_history() {
    let (mut system, first, second) = editor_and_view();
    edit_here(&mut system, second);
    system.draw(first, "last");
    assert_eq!(system.shown(second), ["a", "last"]);
    assert_eq!(system.status(first).storage, Some(Storage::OtherTab));
    assert!(system.edit(second, |board| board.undo().is_ok()));
    assert_eq!(system.shown(first), ["a"]);
}

#[test]
fn a_tab_with_work_that_it_cannot_store_keeps_its_project() {
    let (mut system, first, second) = editor_and_view();
    system.room = 0;
    system.draw(first, "unsaved");
    edit_here(&mut system, second);
    system.wait(60);
    assert!(system.status(second).notice.unwrap().contains("could not save"));
    assert_eq!(system.status(second).storage, Some(Storage::OtherTab));
    assert_eq!(system.shown(first), ["a", "unsaved"]);
}

#[test]
fn a_frozen_tab_loses_its_project_and_keeps_its_unsaved_work_as_a_copy() {
    let (mut system, first, second) = editor_and_view();
    let project = system.project_id(first);
    system.room = 0;
    system.draw(first, "unsaved");
    system.run();
    (system.room, system.tab(first).is_frozen) = (usize::MAX, true);
    edit_here(&mut system, second);
    system.wait(10);
    assert!(system.draw(second, "b"));
    system.tab(first).is_frozen = false;
    assert_eq!(system.shown(first), ["a", "unsaved"]);
    assert_eq!(system.project(first).name(), "A page (unsaved changes)");
    assert!(system.status(first).notice.is_some());
    assert_eq!(Vec::from_iter(system.all_stored()), ["a", "b", "unsaved"]);
    assert_eq!(system.database.addresses[PAGE], project);
}

#[test]
fn deleting_a_project_takes_it_from_its_views_too() {
    let (mut system, first, second) = editor_and_view();
    let (list, project) = (system.open_own_tab(), system.project_id(first));
    system.ask(list, Question::Delete(project)).unwrap();
    assert!(system.shown(first).is_empty() && system.shown(second).is_empty());
    assert!(system.all_stored().is_empty());
    for tab in [first, second] {
        assert!(system.status(tab).notice.unwrap().contains("deleted in another tab"));
    }
}
