//! Large edits and snapshots, which small edits pass.

use inkgate_access::TabId;

use crate::person::{PAGE, ids};
use crate::system::{FULL, System};

const PICTURE: usize = 3 << 20;

fn with_picture_under_way() -> (System, TabId) {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.add_picture(tab, "picture", PICTURE);
    system.draw(tab, "stroke");
    (system, tab)
}

#[test]
fn a_stroke_is_stored_before_the_picture_that_came_first() {
    let (mut system, tab) = with_picture_under_way();
    while system.all_stored().is_empty() {
        assert!(system.step(0));
    }
    assert_eq!(Vec::from_iter(system.all_stored()), ["stroke"]);
    assert!(system.board(tab).session.would_lose_work());
    system.run();
    assert!(!system.board(tab).session.would_lose_work());
    system.reload(tab);
    assert_eq!(system.shown(tab), ["picture", "stroke"]);
    assert_eq!(system.status(tab).notice, None);
}

#[test]
fn leaving_at_any_moment_keeps_the_stroke_and_says_if_the_picture_is_missing() {
    for steps in 0.. {
        let (mut system, tab) = with_picture_under_way();
        let is_over = !(0..steps).all(|_| system.step(0));
        let was_asked = system.board(tab).session.would_lose_work();
        system.reload(tab);
        let shown = system.shown(tab);
        let is_missing = shown == ["stroke"];
        assert!(is_missing || shown == ["picture", "stroke"], "after {steps} steps: {shown:?}");
        assert_eq!(system.status(tab).notice.is_some(), is_missing);
        assert!(was_asked || !is_missing);
        assert_eq!(system.database.records.len(), 1, "nothing is damaged, so there is no copy");
        if is_over {
            return assert!(steps > 10 && !is_missing);
        }
    }
}

#[test]
fn strokes_are_stored_while_the_picture_does_not_fit() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.room = 100_000;
    system.add_picture(tab, "picture", PICTURE);
    system.run();
    system.draw(tab, "stroke");
    system.run();
    assert_eq!(system.status(tab).save_error.as_deref(), Some(FULL));
    assert_eq!(Vec::from_iter(system.all_stored()), ["stroke"]);

    system.edit(tab, |board| {
        let mut draft = board.draft();
        draft.remove(&"picture".into());
        board.commit(draft.finish()).unwrap();
        board.clear_history();
        true
    });
    system.wait(2);
    assert_eq!(system.status(tab).save_error, None);
    let project = system.project_id(tab);
    assert!(system.stored(&project).losses.is_empty());
}

#[test]
fn a_client_s_edit_is_not_acknowledged_ahead_of_a_picture_that_is_not_stored() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.allow(tab, false);
    system.room = 100_000;
    system.add_picture(tab, "picture", PICTURE);
    let batch = system.batch("client's");
    for (room, code) in [(100_000, Some("storage_failed")), (usize::MAX, None)] {
        system.room = room;
        let call = system.call("draw_apply_batch", &batch);
        system.run();
        assert_eq!(system.replies[&call]["error"]["code"].as_str(), code);
    }
    assert_eq!(Vec::from_iter(system.all_stored()), ["client's", "picture"]);
}

#[test]
fn a_snapshot_that_is_cut_off_at_any_moment_loses_nothing() {
    for steps in 0.. {
        let (mut system, tab) = with_picture_under_way();
        system.run();
        system.in_session(tab, inkgate_session::Session::idle);
        assert!(
            system.board(tab).session.has_saves() && !system.board(tab).session.would_lose_work()
        );
        let is_over = !(0..steps).all(|_| system.step(0));
        system.draw(tab, "meanwhile");
        system.reload(tab);
        system.run();
        let project = system.project_id(tab);
        let stored = system.stored(&project);
        assert_eq!(ids(&stored.project), ["picture", "stroke", "meanwhile"]);
        assert!(stored.losses.is_empty());
        if is_over {
            return assert!(system.journal(&project).len() < PICTURE * 3 / 2, "the old lines stay");
        }
    }
}
