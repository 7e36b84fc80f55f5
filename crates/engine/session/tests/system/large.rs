//! Large edits and snapshots, which small edits pass.

use inkgate_access::{Permissions, TabId};
use serde_json::json;

use crate::person::{PAGE, ids, rect};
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
fn a_reload_at_any_moment_keeps_the_picture_and_a_crash_says_if_it_is_missing() {
    for (steps, is_crash) in (0..).flat_map(|steps| [(steps, false), (steps, true)]) {
        let (mut system, tab) = with_picture_under_way();
        let is_over = !(0..steps).all(|_| system.step(0));
        let (was_at_risk, had_stroke) =
            (system.board(tab).session.would_lose_work(), system.all_stored().contains("stroke"));
        system.loses_last_saves = is_crash;
        system.reload(tab);
        let shown = system.shown(tab);
        if shown != ["picture", "stroke"] {
            assert!(is_crash && was_at_risk, "after {steps} steps: {shown:?}");
            assert!(!had_stroke || (shown == ["stroke"] && system.status(tab).notice.is_some()));
        }
        assert!(system.database.records.len() <= 1, "nothing is damaged, so there is no copy");
        if is_over {
            return assert!(steps > 10);
        }
    }
}

#[test]
fn a_grant_for_a_picture_that_was_lost_covers_nothing_else() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.room = 100_000;
    system.add_picture(tab, "picture", PICTURE);
    system.select(tab, "picture");
    system.start_allowing(tab, Permissions { edit_selected: true, ..Permissions::default() });
    assert_eq!(system.granted(), ["picture"]);
    (system.room, system.loses_last_saves) = (usize::MAX, true);
    system.reload(tab);
    system.run();
    system.draw(tab, "next");
    assert!(system.granted().is_empty());
}

#[test]
fn a_grant_covers_what_was_selected_at_allow_however_long_a_save_takes() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    for id in ["meant", "later"] {
        system.draw(tab, id);
    }
    system.start_allowing(tab, Permissions { edit_selected: true, ..Permissions::default() });
    system.add_picture(tab, "picture", PICTURE);
    system.select(tab, "meant");
    assert!((0..12).all(|_| system.step(0)) && system.status(tab).unsaved);
    system.select(tab, "later");
    assert_eq!(system.granted(), ["meant"]);
}

#[test]
fn a_snapshot_that_does_not_fit_leaves_the_room_to_strokes() {
    let (mut system, tab) = with_picture_under_way();
    system.run();
    let used = system.used();
    system.capacity = used + (2 << 20) + 100;
    system.wait(2);
    assert_eq!(system.used(), used);
    system.draw(tab, "next");
    system.run();
    assert!(system.all_stored().contains("next"));
}

#[test]
fn snapshots_that_are_cut_off_do_not_pile_up() {
    let (mut system, tab) = with_picture_under_way();
    system.run();
    let used = system.used();
    for _ in 0..3 {
        system.in_session(tab, inkgate_session::Session::idle);
        assert!((0..8).all(|_| system.step(0)));
        system.reload(tab);
        system.run();
    }
    assert!((used + 1..used + (3 << 20)).contains(&system.used()));
}

#[test]
fn a_snapshot_that_was_stored_unheard_is_not_replaced_by_a_stroke() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.add_picture(tab, "picture", 300_000);
    system.draw(tab, "a");
    system.run();
    system.in_session(tab, inkgate_session::Session::idle);
    assert!(system.step(0));
    system.restart(1);
    system.room = 100_000;
    system.run();
    system.room = usize::MAX;
    system.draw(tab, "b");
    system.run();
    assert_eq!(Vec::from_iter(system.all_stored()), ["a", "b", "picture"]);
}

#[test]
fn cleared_history_is_erased_once_there_is_room_and_makes_room_itself() {
    for (bytes, room) in [(PICTURE, 100_000), (300_000, 100_000), (300_000, usize::MAX)] {
        let mut system = System::new();
        let tab = system.open_page(PAGE);
        system.draw(tab, "kept");
        system.room = room;
        system.add_picture(tab, "secret", bytes);
        system.run();
        // Enough for a line, and not for a snapshot.
        system.room = 300;
        system.delete_and_clear_history(tab, "secret");
        system.wait(2);
        system.room = 100_000;
        system.wait(2);
        let project = system.project_id(tab);
        assert!(!system.journal(&project).contains("secret") && !system.status(tab).unsaved);
        assert_eq!(Vec::from_iter(system.all_stored()), ["kept"]);
    }
}

#[test]
fn a_large_proposal_that_does_not_fit_costs_the_person_nothing() {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.draw(tab, "a");
    system.allow(tab, true);
    let mut batch = system.batch("unused");
    let long = |number| {
        let mut object = rect(&format!("long-{number}"));
        object["label"] = "x".repeat(1_000).into();
        json!({ "op": "create", "object": object })
    };
    batch["operations"] = (0..400).map(long).collect();
    system.room = 100_000;
    system.call("draw_apply_batch", &batch);
    system.run();
    assert!(system.status(tab).proposal.is_some() && !system.status(tab).unsaved);
    system.reload(tab);
    system.run();
    assert!(system.status(tab).notice.is_none() && system.edit(tab, |board| board.can_undo()));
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

/// A board whose snapshot has begun, and which is then given something else to do.
fn with_snapshot_interrupted(interrupt: fn(&mut System, TabId)) -> (System, TabId) {
    let mut system = System::new();
    let tab = system.open_page(PAGE);
    system.allow(tab, false);
    system.add_picture(tab, "picture", PICTURE);
    system.run();
    system.in_session(tab, inkgate_session::Session::idle);
    interrupt(&mut system, tab);
    system.run();
    assert!(system.board(tab).session.has_saves() && !system.status(tab).unsaved);
    (system, tab)
}

#[test]
fn a_snapshot_gives_way_to_a_call_or_a_stroke_until_the_next_quiet_moment() {
    let interruptions: [fn(&mut System, TabId); 2] = [
        |system, _| _ = system.call("draw_get_state", &json!({})),
        |system, tab| _ = system.draw(tab, "meanwhile"),
    ];
    for interrupt in interruptions {
        let (mut system, tab) = with_snapshot_interrupted(interrupt);
        system.wait(2);
        assert!(!system.board(tab).session.has_saves());
    }
}

#[test]
fn a_snapshot_that_gave_way_is_finished_by_edits_that_never_pause() {
    let (mut system, tab) = with_snapshot_interrupted(|system, tab| _ = system.draw(tab, "a"));
    for number in 0..8 {
        system.add_picture(tab, &format!("small-{number}"), 500_000);
        system.run();
    }
    assert!(!system.board(tab).session.has_saves());
}

#[test]
fn a_snapshot_that_gave_way_holds_up_no_picture_and_no_erasure() {
    let (mut system, tab) = with_snapshot_interrupted(|system, tab| _ = system.draw(tab, "a"));
    system.add_picture(tab, "second", PICTURE);
    system.run();
    assert!(system.all_stored().contains("second"));

    let (mut system, tab) = with_snapshot_interrupted(|system, tab| _ = system.draw(tab, "secret"));
    system.delete_and_clear_history(tab, "secret");
    system.wait(2);
    let project = system.project_id(tab);
    assert!(!system.journal(&project).contains("secret"));
}
