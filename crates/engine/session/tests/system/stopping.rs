//! A reload of the extension stops a board, and the next one takes its work over.

use inkgate_access::TabId;
use inkgate_session::{Handover, Session, UnstoredWork};

use crate::person::PAGE;
use crate::system::System;

fn replace(system: &mut System, tab: TabId, stopped: &Session) -> Option<Handover> {
    system.draw_on_page(tab);
    system.run();
    let work = stopped.unstored_work()?;
    let handover = system.in_session(tab, |session| session.take_over_work(work));
    system.run();
    Some(handover)
}

#[test]
fn a_stopped_board_takes_no_edit_and_has_nothing_to_hand_over_once_all_is_stored() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.draw(tab, "stored");
    system.run();
    let mut stopped = system.reload_extension(tab, 0);
    assert!(stopped.board_mut().is_none() && !stopped.would_lose_work());
    assert_eq!(replace(&mut system, tab, &stopped), None);
    assert_eq!(system.shown(tab), ["stored"]);
}

#[test]
fn an_edit_comes_back_wherever_its_save_was_cut_off_and_is_copied_only_if_need_be() {
    let mut handovers = Vec::new();
    for (steps, committed) in (0..6).flat_map(|steps| [(steps, 0), (steps, 1)]) {
        let mut system = System::new();
        let tab = system.open_page(PAGE);
        system.draw(tab, "a");
        system.run();
        system.draw(tab, "b");
        for _ in 0..steps {
            system.step(0);
        }
        let stopped = system.reload_extension(tab, committed);
        let handover = replace(&mut system, tab, &stopped);
        system.reload(tab);
        assert_eq!(system.shown(tab), ["a", "b"]);
        let copies = usize::from(handover == Some(Handover::Importing));
        assert_eq!(system.list(tab).len(), 1 + copies);
        handovers.push(handover);
    }
    assert!(handovers.contains(&Some(Handover::Stored)));
    assert!(handovers.contains(&Some(Handover::Importing)));
}

#[test]
fn work_that_a_full_disk_refuses_is_held_by_the_next_board_until_there_is_room() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.draw(tab, "a");
    system.run();
    let room = std::mem::take(&mut system.room);
    system.draw(tab, "b");
    system.run();
    let stopped = system.reload_extension(tab, 0);
    replace(&mut system, tab, &stopped);
    assert!(system.board(tab).session.would_lose_work());
    system.room = room;
    system.wait(5);
    system.reload(tab);
    assert_eq!(system.shown(tab), ["a", "b"]);
    assert_eq!(system.project(tab).name(), "A page (unsaved changes)");
}

#[test]
fn work_that_comes_back_on_another_route_does_not_replace_the_board_of_that_route() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.route(tab, "/other");
    system.run();
    system.draw(tab, "other");
    system.run();
    system.route(tab, "/page");
    system.run();
    system.draw(tab, "a");
    system.run();
    system.draw(tab, "b");
    let stopped = system.reload_extension(tab, 0);
    system.route(tab, "/other");
    assert_eq!(replace(&mut system, tab, &stopped), Some(Handover::Importing));
    assert_eq!(system.shown(tab), ["a", "b"]);
    let next = system.open_page(&PAGE.replace("/page", "/other"));
    assert_eq!(system.shown(next), ["other"]);
    assert!(system.all_stored().contains("b"));
}

#[test]
fn a_private_drawing_comes_back_under_its_name_and_never_reaches_the_disk() {
    let mut system = System::new();
    let tab = system.open_in(PAGE, true);
    system.draw(tab, "private");
    system.run();
    let stopped = system.reload_extension(tab, 0);
    replace(&mut system, tab, &stopped);
    assert_eq!(system.shown(tab), ["private"]);
    assert_eq!(system.project(tab).name(), "A page");
    assert_eq!(system.database, Default::default());
}

#[test]
fn work_of_a_newer_format_is_left_with_the_stopped_board() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    let work = UnstoredWork { original: None, journal: "inkgate journal 99\n".to_owned() };
    let handover = system.in_session(tab, |session| session.take_over_work(work));
    assert_eq!(handover, Handover::Unreadable);
}
